# Plays itself frame by frame. Prints its nodes, and the seconds of each update. For Godot 3.
extends SceneTree

const Playertwo = preload("res://playertwo.gd")


func _init():
	var file = File.new()
	file.open("res://opponents.json", File.READ)
	var row = Playertwo.row_of(parse_json(file.get_as_text()), "ace", 10)
	var rules = preload("res://rules.gd").new()
	var nodes = 0
	var times = []
	while times.size() < 2000:
		var cpu = Playertwo.opponent(rules, row, {"seed": times.size()})
		var state = rules.start(null)
		while rules.outcome(state) == null:
			var began = OS.get_ticks_usec()
			var move = cpu.update(state)
			times.append((OS.get_ticks_usec() - began) / 1e6)
			if move != null:
				state = rules.play(state, move)
				nodes += cpu.decision.nodes
	print(to_json([nodes] + times))
	quit()
