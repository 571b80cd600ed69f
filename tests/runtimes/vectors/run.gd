# Plays the matches of vectors.json, and prints each one's decisions as a line of JSON. For Godot 3.
extends SceneTree

const Playertwo = preload("res://playertwo.gd")

const METHODS = {
	"features": "func features(state, seat):\n\treturn positions[state].features[seat]",
	"odds": "func odds(state):\n\treturn positions[state].odds",
	"reward": "func reward(_state, _move, after, _style):\n\treturn positions[after].reward",
	"points": "func points(state, seat):\n\treturn positions[state].features[seat].ground",
	"view": "func view(state, _seat):\n\treturn state - state % 2\nfunc deal(seen, _seat, random):\n\treturn seen + random.below(2)",
	"score": "func score(state, move):\n\treturn worth(state, move)",
	"bot": "func bot(state, _seat, _random):\n\tvar best = 0\n\tfor move in moves(state):\n\t\tif worth(state, move) > worth(state, best):\n\t\t\tbest = move\n\treturn best",
}
const RULES = """
var positions
var names
var seats
var style
var max_positions
func start(_random):
	return 0
func turn(state):
	return positions[state].turn
func moves(state):
	return range(positions[state].next.size())
func move_name(move):
	return names[move]
func play(state, move):
	return int(positions[state].next[move])
func outcome(state):
	return positions[state].outcome
func observation(state, _seat):
	return positions[state].observation
func worth(state, move):
	return positions[play(state, move)].reward
"""


func rules_of(game, vectors):
	var script = GDScript.new()
	script.source_code = RULES
	for name in game.methods:
		script.source_code += METHODS[name] + "\n"
	script.reload()
	var rules = script.new()
	rules.positions = game.positions
	rules.names = game.move_names
	rules.seats = game.seats
	rules.style = vectors.style
	rules.max_positions = vectors.max_positions
	return rules


func _init():
	var file = File.new()
	file.open("res://vectors.json", File.READ)
	var vectors = parse_json(file.get_as_text())
	var slice_ms = float(OS.get_cmdline_args()[-1])
	for each in vectors.matches:
		var rules = rules_of(vectors.games[each.game], vectors)
		var opponents = []
		for row in each.players:
			row["learned"] = vectors.learned
			var options = {"seat": opponents.size(), "seed": row["seed"], "slice_ms": slice_ms}
			opponents.append(Playertwo.opponent(rules, row, options))
		print(to_json(play(rules, opponents)))
	quit()


func play(rules, opponents):
	var decisions = []
	var state = 0
	var frame = 0
	while rules.outcome(state) == null and frame < 100000 and not Engine.has_meta(Playertwo.ERROR):
		var moves = []
		for each in opponents:
			moves.append(each.update(state))
		var odds = rules.positions[state].odds
		var seat = int(rules.turn(state))
		if odds.size() > 0:
			state = rules.play(state, state % odds.size())
		elif moves[seat] != null:
			var made = opponents[seat].decision
			decisions.append({
				"state": state, "frame": frame, "move": made.move, "mood": made.mood, "nodes": made.nodes,
				"values": made["values"],
			})
			state = rules.play(state, made.move)
		frame += 1
	return decisions
