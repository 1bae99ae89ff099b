extends Node
## Plays the showcase, and answers its login.

@onready var menu: QuoinControl = $Menu


func _ready() -> void:
	menu.clicked.connect(_on_clicked)
	menu.changed.connect(_on_changed)
	menu.reloaded.connect(func() -> void: print("reloaded"))
	menu.register_function("log_in", _log_in)
	menu.set_data("ship.hull", 82)


func _on_clicked(element: String, _details: Dictionary) -> void:
	print("clicked ", element)
	if element == "quit":
		get_tree().quit()


func _on_changed(element: String, value: Variant, _details: Dictionary) -> void:
	print(element, " is ", JSON.stringify(value))


func _log_in(player: String, password: String) -> void:
	print("a script called log_in with ", JSON.stringify([player, password]))
	menu.send("logged_in", password.length() >= 4)
