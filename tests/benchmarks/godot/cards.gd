extends SceneTree
## Times 2,000 cards that each move in a loop: as a Quoin bundle, and as Godot's own controls.

const SIZE := Vector2i(2992, 1770)
const ROUNDS := 5
const FRAMES := 7


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 0
	await process_frame
	var views: Array[SubViewport] = [view_of(quoin_cards()), view_of(godot_cards())]
	var cpu: Array[Array] = [[], []]
	var whole: Array[Array] = [[], []]
	for turn in 2 * ROUNDS:
		root.add_child(views[turn % 2])
		for frame in 3 + FRAMES:
			var times: Vector2 = await time_frame(views[turn % 2])
			# The first frames of a turn also draw what has just entered the tree.
			if frame >= 3:
				cpu[turn % 2].append(times.x)
				whole[turn % 2].append(times.y)
		root.remove_child(views[turn % 2])
	if DisplayServer.get_name() != "headless":
		report("on the CPU", cpu)
	report("whole", whole)
	for view in views:
		view.free()
	quit()


## The time up to drawing with that of recording the draw calls, and the whole frame's.
func time_frame(view: SubViewport) -> Vector2:
	var start := Time.get_ticks_usec()
	var taken := 0.0
	if DisplayServer.get_name() != "headless":
		await RenderingServer.frame_pre_draw
		taken = (Time.get_ticks_usec() - start) / 1000.0
	await process_frame
	taken += RenderingServer.viewport_get_measured_render_time_cpu(view.get_viewport_rid())
	return Vector2(taken, (Time.get_ticks_usec() - start) / 1000.0)


func report(what: String, times: Array[Array]) -> void:
	var medians: Array[float] = []
	for own in times:
		own.sort()
		medians.append(own[own.size() >> 1])
	var figures := [what, medians[0], medians[1], medians[1] / medians[0]]
	print("%-12s Quoin %8.2f, Godot's controls %8.2f, ratio %.1f" % figures)


func view_of(cards: Control) -> SubViewport:
	var view := SubViewport.new()
	view.size = SIZE
	view.disable_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.add_child(cards)
	RenderingServer.viewport_set_measure_render_time(view.get_viewport_rid(), true)
	return view


func quoin_cards() -> Control:
	var control := QuoinControl.new()
	control.bundle = load("res://cards.quoin")
	control.screen = "main"
	return control


func godot_cards() -> Control:
	var all := Control.new()
	var box := StyleBoxFlat.new()
	box.bg_color = Color("334455")
	box.set_corner_radius_all(5)
	all.theme = Theme.new()
	all.theme.set_stylebox("panel", "Panel", box)
	all.theme.default_font = load("res://font.otf")
	all.theme.default_font_size = 10
	var icon: Texture2D = load("res://icon.png")
	for line in FileAccess.get_file_as_string("res://cards.tsv").split("\n", false):
		var card := godot_card(line.split("\t"), icon)
		var seconds := 0.5 + all.get_child_count() % 10 / 20.0
		var tween := create_tween().bind_node(card).set_loops()
		tween.tween_property(card, "position", card.position + Vector2(4, 4), seconds)
		tween.tween_property(card, "position", card.position, seconds)
		all.add_child(card)
	return all


func godot_card(fields: PackedStringArray, icon: Texture2D) -> Panel:
	var card := Panel.new()
	card.position = Vector2(float(fields[0]), float(fields[1]))
	card.size = Vector2(84, 26)
	var picture := TextureRect.new()
	picture.texture = icon
	picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	picture.position = Vector2(3, 5)
	picture.size = Vector2(16, 16)
	card.add_child(picture)
	for line in 2:
		var label := Label.new()
		label.text = fields[2 + line]
		label.position = Vector2(22, 1 + 12 * line)
		card.add_child(label)
	return card
