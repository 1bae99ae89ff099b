extends SceneTree
## Saves SCREEN.png for each argument BUNDLE:SCREEN:LOCALE, after ten seconds of the UI's time.


func _initialize() -> void:
	await process_frame
	for view: String in OS.get_cmdline_user_args():
		var parts := view.split(":")
		TranslationServer.set_locale(parts[2])
		var control := QuoinControl.new()
		control.process_mode = Node.PROCESS_MODE_DISABLED
		control.bundle = load("res://%s.quoin" % parts[0])
		control.screen = parts[1]
		root.add_child(control)
		for seconds: float in [0.0, 2.5, 2.5, 2.5, 2.5]:
			control.advance(seconds)
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png("res://%s.png" % parts[1])
		control.free()
	print("drawn with ", RenderingServer.get_current_rendering_method())
	quit()
