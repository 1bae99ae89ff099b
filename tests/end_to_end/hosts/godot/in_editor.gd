@tool
extends Node
## Prints the colour that the editor's view has in the middle of the control, when that changes.

var shown := ""


func _ready() -> void:
	EditorInterface.set_main_screen_editor.call_deferred("2D")


func _process(_seconds: float) -> void:
	var view := EditorInterface.get_editor_viewport_2d()
	var image := view.get_texture().get_image()
	var pixel := Vector2i(view.global_canvas_transform * Vector2(100, 100))
	if image and Rect2i(Vector2i.ZERO, image.get_size()).has_point(pixel):
		var color := image.get_pixelv(pixel).to_html(false)
		if color != shown:
			shown = color
			print("shows ", color)
