@tool
class_name QuoinBundleLoader
extends ResourceFormatLoader
## Makes a [QuoinBundle] of each [code].quoin[/code] file. Godot finds it by its class name.

const Bundle: GDScript = preload("quoin_bundle.gd")


func _get_recognized_extensions() -> PackedStringArray:
	return ["quoin"]


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() == "quoin" else ""


func _get_resource_script_class(path: String) -> String:
	return "QuoinBundle" if _get_resource_type(path) else ""


func _handles_type(type: StringName) -> bool:
	return type in [&"Resource", &"QuoinBundle"]


func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache: int) -> Variant:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	return Bundle.new()
