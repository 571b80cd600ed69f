# All that ships: a bot's knobs, from the file that this command writes.
# playertwo export game.py --out duel/opponents.json
extends RefCounted


static func knobs(character, level):
	var exported = JSON.parse_string(FileAccess.get_file_as_string("res://opponents.json"))
	return exported.characters[character].levels["%.1f" % level].knobs
