## What my_game.py runs. The game does not need it.
extends SceneTree

const Lab = preload("res://addons/playertwo/lab_client.gd")
const Rules = preload("res://rules.gd")


func _initialize():
	Lab.new().serve(Rules.new())
	quit()
