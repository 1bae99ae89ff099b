extends SceneTree
## Uses the control as a game would, with input that goes through Godot's own.

const TINT := "vec4 material_v1(Surface surface) { return surface.color * surface.values; }"

var control: QuoinControl
var heard: Array[String] = []
var has_failed := false


func _initialize() -> void:
	await process_frame
	for part: Callable in [data, pointer, keys, focus, locale, textures, stretching, in_the_world]:
		control = QuoinControl.new()
		# The errors that are provoked are known by this name.
		control.name = "Expected"
		control.bundle = load("res://ui.quoin")
		control.screen = "main_menu"
		control.clicked.connect(func(name: String, _details: Dictionary) -> void: heard.append(name))
		root.add_child(control)
		control.advance(0)
		control.advance(5)
		heard.clear()
		await part.call()
		control.free()
	print("failed" if has_failed else "passed")
	quit(int(has_failed))


func expect(found: Variant, expected: Variant) -> void:
	if found != expected:
		has_failed = true
		push_error("%s is not %s" % [found, expected])


func pixel(x: int, y: int) -> String:
	await process_frame
	await RenderingServer.frame_post_draw
	return root.get_texture().get_image().get_pixel(x, y).to_html(false)


func tap(event: InputEvent) -> void:
	for is_down: bool in [true, false]:
		var own: InputEvent = event.duplicate()
		own.set("pressed", is_down)
		root.push_input(own)
	control.advance(0)


func click(at: Vector2) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = at
	tap(event)


func add_box(more: Dictionary) -> void:
	control.add_element("root", {"id": "box", "layout": {"width": 40, "height": 40}}.merged(more))


func data() -> void:
	var value := {"text": "é", "whole": 7, "part": 0.5, "list": [true, null], "inner": {"a": []}}
	control.set_values({"own": value, "color": Color.RED, "names": PackedStringArray(["a"])})
	control.push_item("names", Vector2(1, 2))
	expect(control.get_data("own"), value)
	expect([control.get_data("color"), control.get_data("names")], ["#ff0000ff", ["a", [1, 2]]])
	var endless := []
	endless.append(endless)
	expect([control.set_data("own", endless), control.set_data("own", root)], [false, false])
	endless.clear()
	expect([control.open_screen("absent"), control.get_top_screen()], [false, "main_menu"])


func pointer() -> void:
	var behind := Button.new()
	behind.size = Vector2(1280, 720)
	behind.pressed.connect(func() -> void: heard.append("Godot's"))
	root.add_child(behind)
	root.move_child(behind, 0)
	click(Vector2(900, 100))
	for element: String in ["root", "backdrop", "shade"]:
		control.set_element_property(element, "click_through", true)
	control.advance(0)
	click(Vector2(900, 100))
	click(control.get_element_rect("english").get_center())
	var touch := InputEventScreenTouch.new()
	touch.position = control.get_element_rect("settings").get_center()
	tap(touch)
	expect(heard, ["Godot's", "english", "settings"])
	behind.free()


func keys() -> void:
	expect(control.has_focus(), true)
	control.focus_element("new_voyage")
	var button := InputEventJoypadButton.new()
	for index: JoyButton in [JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A]:
		button.button_index = index
		tap(button)
	expect(heard.size(), 1)
	control.open_screen("login")
	control.advance(0)
	control.focus_element("name")
	var key := InputEventKey.new()
	key.unicode = "海".unicode_at(0)
	tap(key)
	control.release_focus()
	tap(key)
	expect(control.get_data("login.name"), "海")


func focus() -> void:
	var over := QuoinControl.new()
	root.add_child(over)
	for leave: Callable in [over.hide, root.remove_child.bind(over)]:
		over.show()
		expect(over.has_focus(), true)
		leave.call()
		await process_frame
		await process_frame
		expect(control.has_focus(), true)
	over.free()
	control.takes_focus = false
	control.release_focus()
	control.open_screen("hud")
	control.advance(0)
	var key := InputEventKey.new()
	key.keycode = KEY_ESCAPE
	tap(key)
	expect(heard, ["menu"])


func locale() -> void:
	var english := control.get_element_text("settings")
	for tag: String in ["ja_JP", "fi"]:
		TranslationServer.set_locale(tag)
		await process_frame
		control.advance(0)
		expect(control.get_element_text("settings") == english, tag == "fi")
		expect(control.get_locale(), "en" if tag == "fi" else "ja")


func textures() -> void:
	var image := Image.create_empty(4, 4, false, Image.FORMAT_RGBAF)
	image.fill(Color(1, 1, 0, 0.2))
	add_box({"fill": "#000000", "texture": "map"})
	control.set_texture("map", ImageTexture.create_from_image(image))
	expect(await pixel(20, 20), "333300")
	control.set_texture("map", null)
	image.fill(Color.CYAN)
	control.add_image("avatar", image)
	control.set_element_property("box", "image", "avatar")
	expect(await pixel(20, 20), "00ffff")
	expect(control.register_material("tint", TINT), true)
	control.set_element_property("box", "material", {"name": "tint", "values": [1, 0.2, 1, 1]})
	expect(await pixel(20, 20), "0033ff")
	control.set_element_property("root", "fill", null)
	for element: String in ["backdrop", "shade"]:
		control.show_element(element, false)
	control.modulate.a = 0.2
	expect(await pixel(20, 20), "000a33")


func stretching() -> void:
	root.content_scale_size = Vector2i(640, 360)
	add_box({"fill": "#ff0000", "kind": "button"})
	await process_frame
	expect([await pixel(39, 20), await pixel(40, 20) == "ff0000"], ["ff0000", false])
	expect(control.get_element_rect("box"), Rect2(0, 0, 20, 20))
	click(Vector2(36, 36))
	expect(heard, ["box"])
	root.content_scale_size = Vector2i(1280, 720)


func in_the_world() -> void:
	var at := control.get_element_rect("settings").get_center() / Vector2(1280, 720)
	var quad := Transform3D(Basis(Vector3.UP, 0.7), Vector3(1, 2, -5))
	var aim := quad * Vector3((at.x - 0.5) * 4, (0.5 - at.y) * 2, 0)
	expect(control.point_ray(quad, Vector2(4, 2), Vector3.ZERO, -aim), false)
	expect(control.point_ray(quad, Vector2(4, 2), Vector3.ZERO, aim), true)
	control.press_pointer(true)
	control.press_pointer(false)
	control.advance(0)
	expect(heard, ["settings"])
