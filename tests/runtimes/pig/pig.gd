# Pig, whose state is an object. It prints what test_in_use.py looks at. For Godot 3.
extends SceneTree

const Playertwo = preload("res://playertwo.gd")

var exported


class Table:
	var scores = [10, 20]
	var pot = 30
	var turn = 0
	var is_rolling = false
	var _clock = 0


class Pig:
	var style = [{"name": "lead", "default": 1}]
	var copies = true

	func turn(s):
		return s.turn

	func moves(s):
		return [1, 2, 3, 4, 5, 6] if s.is_rolling else ["roll", "hold"] if s.pot > 0 else ["roll"]

	func odds(s):
		return [1, 1, 1, 1, 1, 1] if s.is_rolling else null

	func outcome(s):
		return 0 if s.scores[0] >= 50 else 1 if s.scores[1] >= 50 else null

	func bot(s, _seat, _random):
		return "roll" if s.pot < 10 else "hold"

	func features(s, seat):
		return {"lead": s.scores[seat] - s.scores[1 - seat] + (s.pot if s.turn == seat else -s.pot)}

	func play(s, move):
		var after = Table.new() if copies else s
		after.scores = s.scores.duplicate()
		after.pot = s.pot
		after.turn = s.turn
		after.is_rolling = str(move) == "roll"
		if str(move) == "hold":
			after.scores[s.turn] += s.pot
		if str(move) == "hold" or str(move) == "1":
			after.pot = 0
			after.turn = 1 - s.turn
		elif not after.is_rolling:
			after.pot += move
		return after


func row(level):
	return Playertwo.row_of(exported, "ace", level)


func say(name, value):
	if Engine.has_meta(Playertwo.ERROR):
		value = "error: " + Engine.get_meta(Playertwo.ERROR)
		Engine.remove_meta(Playertwo.ERROR)
	print(name, "=", value)


func first_move(is_rolling):
	var cpu = Playertwo.opponent(Pig.new(), row(10), {"slice_ms": 0.5})
	var table = Table.new()
	table.is_rolling = is_rolling
	for frame in range(5000):
		table._clock = frame
		var move = cpu.update(table)
		if move != null:
			return move
	return "none"


func _init():
	var file = File.new()
	file.open("res://opponents.json", File.READ)
	exported = parse_json(file.get_as_text())
	say("at a roll", first_move(true))
	say("with a clock", first_move(false))
	say("private", Playertwo.opponent(Pig.new(), row(10)).decide(Table.new()).move)
	var changing = Pig.new()
	changing.copies = false
	say("changed", Playertwo.opponent(changing, row(1)).decide(Table.new()))
	say("no such level", row(11))
	for level in [1, "max"]:
		var cpu = Playertwo.opponent(null, row(level))
		var best = 0
		for _round in range(200):
			best += int(cpu.choose([{"lead": 1}, {"lead": 3}, {"lead": 2}]).index == 1)
		say("best at " + str(level), best)
	quit()
