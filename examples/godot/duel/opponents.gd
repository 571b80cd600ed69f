# All that ships: a bot's knobs, from the file that this command writes.
# playertwo export game.py --out duel/opponents.json
extends Reference


static func knobs(character, level):
	var file = File.new()
	file.open("res://opponents.json", File.READ)
	var exported = parse_json(file.get_as_text())
	return exported.characters[character].levels["%.1f" % level].knobs
