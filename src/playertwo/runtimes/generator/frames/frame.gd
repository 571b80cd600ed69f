## playertwo's runtime for games of turns in Godot 3 and 4. MIT licence. It has no dependencies.
##
## It plays the characters that `playertwo export` writes, and decides as the Python toolkit does,
## from whose source most of this file is generated. So do not edit it. See docs/runtimes.md.

## The ways for a game to end with no winner. LOSS is for a solo game.
const DRAW = -1
const LOSS = -2
## GDScript cannot throw. So an error is also kept as the Engine's metadata of this name, until the
## next decision, and the call that met it returns null.
const ERROR = "playertwo_error"

# GENERATED: constants


## Look a row up in an export: all that it takes to play as one character at one level.
## `level` is from 1 to 10, "max", or one of the game's own words for a level.
static func row_of(exported, character, level):
	return Lib.find_row(exported, character, level)


## A CPU player. `rules` is your game, as docs/runtimes.md describes it; `choose` needs none. `row`
## is from `row_of`. With no `seat` among the options, it moves for whoever is to move. A `seed`
## repeats its play, and `slice_ms` bounds the time of one `update`.
static func opponent(rules, row, options = {}):
	var seat = int(options.get("seat", -1))
	var first_seed = int(options.get("seed", 0))
	var slice_ms = options.get("slice_ms", 2)
	return Opponent.new(Player.new(Host.new(rules), row, seat, first_seed, slice_ms))


## For the lab's client: its first message.
static func hello(rules):
	return Lib.hello(Host.new(rules))


## For the lab's client: the result of a match that the lab has asked for.
static func answer(rules, request):
	return Lib.result_for(Host.new(rules), request)


## What `opponent` gives.
class Opponent:
	## The match's latest: its `move`, and that one's `index` among the `moves`; their `values`; the
	## `frames` that it waits; its `mood`; and its `nodes`.
	var decision
	var _player

	func _init(player):
		_player = player

	## Play as another character or level, from the next decision on.
	func set_row(row):
		_player.become(row)

	## Forget the match so far. `update` does this by itself after it has seen a game end.
	func new_match(match_seed = -1):
		_player.new_match(int(match_seed))
		decision = null

	## Think for at most one slice. Call it once a frame, at the game's `fps`. Returns its move, once
	## that is due; otherwise null.
	func update(state):
		Lib.forget_error()
		var choice = Lib.unless_failed(_player.update(state))
		decision = _player.latest
		return null if choice == null else choice.move

	## Make the match's next decision at once, and return it. Moods may read the `frame`.
	func decide(state, frame = 0):
		Lib.forget_error()
		decision = Lib.unless_failed(_player.decide(state, int(frame)))
		return decision

	## Pick one of some options at once, and return the decision. Each option is a score, or a
	## Dictionary of terms for the style to weigh. `signals` are what its moods read.
	func choose(options, signals = {}, frame = 0):
		Lib.forget_error()
		decision = Lib.unless_failed(_player.choose(options, signals, int(frame)))
		return decision


## The random numbers that the rules are given. They follow from the lab's seed.
class Draws:
	var _source
	var _method

	func _init(source, method):
		_source = source
		_method = method

	## From 0 up to 1.
	func fraction():
		return _source.call(_method)

	## A whole number from 0 up to `count`.
	func below(count):
		return int(fraction() * count)


## The game's rules, as the generated code asks for them.
class Host:
	var _rules

	func _init(rules):
		_rules = rules

	func has(method):
		return _rules != null and _rules.has_method(method)

	func details():
		var found = {"max_positions": 10000}
		var names = ["about", "seats", "fps", "style", "signals", "search", "move_limit"]
		for each in names + ["max_positions"]:
			if _rules != null and not has(each) and _rules.get(each) != null:
				found[each] = _rules.get(each)
		return found

	func start(random):
		return _rules.start(Draws.new(random, "random"))

	func turn(state):
		return int(_rules.turn(state))

	func moves(state):
		var given = _rules.moves(state)
		if typeof(given) < TYPE_ARRAY:
			Lib.fail("moves gave " + str(given) + "; give an Array")
			return []
		return Array(given).duplicate()

	func play(state, move):
		return _rules.play(state, move)

	func outcome(state):
		var result = _rules.outcome(state)
		return null if result == null else int(result)

	func odds(state):
		var given = _rules.odds(state)
		return [] if given == null else Array(given)

	func features(state, seat):
		return _rules.features(state, seat) if has("features") else {}

	func reward(state, move, after, style):
		var given = _rules.reward(state, move, after, style)
		return given if typeof(given) == TYPE_DICTIONARY else {"reward": given}

	func points(state, seat):
		return _rules.points(state, seat)

	func view(state, seat):
		return _rules.view(state, seat)

	func deal(seen, seat, random):
		return _rules.deal(seen, seat, Draws.new(random, "random"))

	func bot(state, seat, luck):
		return _rules.bot(state, seat, Draws.new(luck, "fraction"))

	func score(state, move):
		return Lib.data_number(_rules.score(state, move))

	func observation(state, seat):
		return _rules.observation(state, seat) if has("observation") else state

	func key(state):
		return str(_rules.key(state)) if has("key") else _spelled_out(state, "key(state)", 0)

	func move_name(move):
		if has("move_name"):
			return Lib.data_text(_rules.move_name(move))
		return _spelled_out(move, "move_name(move)", 0)

	func alike(move, other):
		if typeof(move) != typeof(other):
			return false
		if typeof(move) == TYPE_OBJECT or typeof(move) == TYPE_DICTIONARY:
			return move_name(move) == move_name(other)
		return move == other

	func play_match(players, random):
		var opponents = []
		for player in players:
			opponents.append(Opponent.new(player))
		var result = _rules.play_match(opponents, Draws.new(random, "random"))
		return null if result == null else int(result)

	## All that a value holds, as text. An object holds its script's variables.
	func _spelled_out(value, remedy, depth):
		var text = ""
		if depth > 50:
			Lib.fail("an object refers to itself; write " + remedy)
		elif typeof(value) == TYPE_ARRAY:
			for item in value:
				text += _spelled_out(item, remedy, depth + 1) + ","
		elif typeof(value) == TYPE_DICTIONARY:
			for each in value:
				text += str(each) + ":" + _spelled_out(value[each], remedy, depth + 1) + ","
		elif typeof(value) == TYPE_OBJECT and value != null:
			for each in value.get_property_list():
				if each["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
					text += _spelled_out(value.get(each["name"]), remedy, depth + 1) + ","
		else:
			return Lib.data_text(value)
		return "[" + text + "]"


# GENERATED: classes


## The functions: first those for GDScript's own data, and then the generated ones.
class Lib:
	static func fail(message):
		if not Engine.has_meta(ERROR):
			Engine.set_meta(ERROR, message)
			push_error("playertwo: " + message)

	static func forget_error():
		if Engine.has_meta(ERROR):
			Engine.remove_meta(ERROR)

	static func unless_failed(result):
		return null if Engine.has_meta(ERROR) else result

	static func data_kind(data):
		var kind = typeof(data)
		if kind == TYPE_NIL:
			return "null"
		if kind == TYPE_BOOL:
			return "switch"
		if kind == TYPE_INT or kind == typeof(0.5):
			return "number"
		if kind == TYPE_STRING or kind == TYPE_NODE_PATH - 1 and TYPE_ARRAY > 27: # Godot 4's StringName
			return "text"
		return "list" if kind >= TYPE_ARRAY else "object"

	static func data_field(data, name):
		var kind = typeof(data)
		return data.get(name) if kind == TYPE_DICTIONARY or kind == TYPE_OBJECT else null

	static func data_item(data, index):
		return data[index] if index >= 0 and index < data_length(data) else null

	static func data_length(data):
		return data.size() if typeof(data) >= TYPE_ARRAY else 0

	static func data_keys(data):
		var names = []
		if typeof(data) == TYPE_DICTIONARY:
			for each in data:
				names.append(str(each))
		names.sort()
		return names

	static func data_number(data):
		var kind = typeof(data)
		if kind == TYPE_INT or kind == typeof(0.5) or kind == TYPE_BOOL:
			return 1.0 * (int(data) if kind == TYPE_BOOL else data)
		return 0.0 if kind == TYPE_NIL else NAN

	static func number_at(data, name):
		return data_number(data_field(data, name))

	static func data_text(data):
		if typeof(data) == typeof(0.5) and abs(data) < 1e15 and data == floor(data):
			return str(int(data))
		return "" if typeof(data) == TYPE_NIL else str(data)

	static func data_put(data, name, value):
		data[name] = value

	static func codes_of(text):
		var codes = []
		for letter in text:
			codes.append(letter.hash() - 177573) # a one-letter hash is this much more than its code
		return codes

	static func text_of(codes):
		var text = ""
		for code in codes:
			text += char(code)
		return text

	## The clock has moved from OS to Time.
	static func seconds_now():
		var clock = Engine.get_singleton("Time" if Engine.has_singleton("Time") else "OS")
		return clock.get_ticks_usec() / 1000000.0

	## Godot 3's own min, max and abs round to single precision.
	static func lesser(a, b):
		return b if b < a else a

	static func greater(a, b):
		return b if b > a else a

	static func magnitude(number):
		return -number if number < 0 else number

	static func take(items, index):
		var item = items[index]
		for place in range(index + 1, items.size()):
			items[place - 1] = items[place]
		items.pop_back()
		return item

	## A copy of a record, with other values in some fields.
	static func changed(record, fields):
		var copy = record.duplicate()
		for each in fields:
			copy[each] = fields[each]
		return copy

	# GENERATED: functions
