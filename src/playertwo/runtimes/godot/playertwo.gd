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

# The largest below 2**26. It is 2 modulo 3, so cubing loses nothing.
const PRIME = 67108859
# _PRIME over the golden ratio.
const STEP = 41475556
# _PRIME over pi, so that a small seed has no small key.
const SALT = 21361413
const STREAM_LENGTH = 4194304
const STREAM_CHOOSER = 1
const STREAM_DEALS = 9
const STREAM_SEEDS = 0
const STREAM_ERRORS = 4
const STREAM_HESITATION = 5
const STREAM_EFFORT = 3
const STREAM_ORDER = 2
const EXPORT_KIND = "playertwo export"
# What the tables predict: the result; or how the points, or the features' value, will
# change.
const FEATURES = "features"
# What the tables predict: the result; or how the points, or the features' value, will
# change.
const POINTS = "points"
# The outcome that the steps give while the game goes on.
const PLAYING = -3
# The stamp of a table entry that holds nothing yet.
const UNSEEN = -1
const WORD = 4294967295
# 2**32 over the golden ratio; odd, so a counter visits every word.
const RNG_GOLDEN = 2654435769
# From a well-known 32-bit integer hash; products stay inside 63 bits.
const SCRAMBLE = 73244475
const END_LOSS = -2
const END_DRAW = -1
const WORDS = 1073741824
const ORDERS = 64
# Not all of them, or a loop that draws until it is satisfied would never end.
const TYPICAL_DRAWS = 2
# A win in n moves packs to WIN - n, and a loss to -(WIN - n). Doubles hold these
# exactly.
const WIN = 1e15
# A packed score at least this large, either way, is a win or a loss.
const DECISIVE = 5e14
# A larger estimate, even an infinite one, counts as this.
const LARGEST_ESTIMATE = 1e14
# A power of two, so that a lead in points packs and unpacks exactly.
const POINT = 1.2676506002282294e+30
const LEAST_LEAD = 1e-09
# In place of a number of nodes: no limit.
const UNLIMITED = 4611686018427387904
const HORIZON_WITHOUT_FEATURES = 1000
const MOST_AT_ONCE = 1099511627776
# The most moves down the tree, less those that complete a round.
const DEEPEST = 48
const SAMPLING_SEEDS = 1073741824
# Forcing moves are followed at most this far past the depth.
const FORCING_PLIES = 16
# Unless the style gives it, a win is worth this many times the largest estimate so
# far.
const ALPHABETA_WIN_WORTH = 2
const MOST_PLIES = 65535
# With fewer moves to go, the table costs more time than it saves.
const TABLE_DEPTH = 2
# A move's mean is drawn towards that of all the moves, as if by this many more
# simulations. So a level with very few of them plays by instinct, and not by the luck
# of one deal.
const PRIOR_VISITS = 3
# A move that has won at once in every deal is tried in this many before any other is.
const SURE_WINS = 8
# A learned evaluation takes the place of the random moves, which on the card template
# was worth five points in a hundred. It is charged as about so many, so that a budget
# takes the same time.
const JUDGING_NODES = 24
# Standard errors.
const DOUBT = 0.5
# So that instinct still counts when every result is the same.
const LEAST_SPREAD = 0.01
# Closes a line that is shorter than the depth.
const END = -1
# Moves of chance in a row are followed until they have this many outcomes in all.
const MOST_OUTCOMES = 10000
const NOT_MADE = -1
# In place of a node.
const NOWHERE = -1
const ROOT = 0
# In place of a seat.
const CHANCE = -1
# In a solo game that can be won, all that its features can add is half of a win. So a
# win always beats an unfinished game, and that always beats a loss.
const SOLO_GAIN_SPAN = 0.5
# A lead of this many usual ones counts as three quarters of a win.
const EVEN_LEADS = 3
# The steps of a random fraction.
const FINE = 1073741824
const HORIZON_WITH_FEATURES = 8
const HORIZON_WITHOUT = 1000
const MOST_REDRAWS = 3
# What a node keeps of the gains that come through it.
const BEST_GAINS = 2
# What a node keeps of the gains that come through it.
const MEAN_GAINS = 1
# What a node keeps of the gains that come through it.
const NO_GAINS = 0
# As a mean, it has a child tried before any other is tried again.
const UNTRIED = 1e300
const MOST_GAINS_TRIED = 3
# A walk gives up once so many places are at one distance, since then it is no matter
# of walking.
const WIDEST_FRONT = 100
# These were chosen on tactics games with and without dice. Halving or doubling any
# one of them cost under five points in a hundred. Of the nodes that are left.
const ROUND_SHARE = 0.4
const STAGES = 3
const SURVIVORS = 0.3333333333333333
const FIRST_STAGE_SHARE = 0.5
const MOST_FAILED_ROUNDS = 4
# By features; results get as many as there is time for.
const PLANNER_MOST_SAMPLES = 32
const USUAL_HORIZON = 8
# With no luck, play-outs go as far as leaves time for so many of each legal move.
const PLAY_OUTS_A_MOVE = 6
const LEAST_GAP = 1e-06
const DEALS_TO_BE_SURE = 12
# In place of a number of rounds.
const TO_THE_END = 1073741824
# With no more moves than this, the greedy policy looks at all of them afresh for each
# action.
const FEW_MOVES = 10
const SECOND_OPINION_MOST_SAMPLES = 64
# A quicker win, or a slower loss, is no reason to overrule a search.
const CLEAR_GAIN = 0.01
# Each block of so many samples covers the range of every draw evenly.
const BLOCK = 4
# In place of a sample's number: all the dice fall the likeliest way.
const TYPICAL = -1
const SIMULATOR_SEEDS = 1073741824
# In a row; it is only a guard.
const MOST_CHANCE_MOVES = 1000
const MOST_SLIPS = 6
const SURVEYED_MOVES = 120
# A game is wide if so large a share of its turns have several choices, and those can
# typically be played in so many ways. Alpha-beta would then need 10,000 nodes to see
# one reply.
const WIDE_LINES = 100
# A game is wide if so large a share of its turns have several choices, and those can
# typically be played in so many ways. Alpha-beta would then need 10,000 nodes to see
# one reply.
const WIDE_SHARE = 0.4
# Actions; it is only a guard.
const LONGEST_TURN = 50
# Beside the features, a win counts for so many times the largest change in them that
# was seen.
const TRIALS_WIN_WORTH = 2
# What each move takes from a win, so that a quicker one is preferred.
const HASTE = 1e-06
# The evidence, in standard errors, on which a plan that the features judge replaces
# another. On tactics games anything from 0 to 1 did about as well.
const LEAST_EVIDENCE = 0.5
# With fewer, on a slow game of rummy, the changes that it made lost more than they
# won.
const FEWEST_DEALS = 8
const OPENING_DECISIONS = 3
const A_SLIP = "a slip"
# Of the nodes that the turn has left, the share for a check of a choice; and the most
# in any case.
const CHECK_SHARE = 0.3
# Of the nodes that the turn has left, the share for a check of a choice; and the most
# in any case.
const MOST_CHECK_NODES = 3000
# A level with this much more noise than the top one never asks for a second opinion.
const HEEDLESS_NOISE = 0.5
# The most game time that a level means to think for in one turn.
const TURN_SECONDS = 2.7
# People took 0.54 times as long over a forced block as over a quiet move (van
# Opheusden and others, 2023). A tie takes just enough longer than the level's delay
# to keep the mean near it.
const OBVIOUS = 0.55
# People took 0.54 times as long over a forced block as over a quiet move (van
# Opheusden and others, 2023). A tie takes just enough longer than the level's delay
# to keep the mean near it.
const TIED = 1.25
# The most that chance multiplies or divides a wait by.
const VARIETY = 1.5
# A lead is clear at this many times the usual spread of the candidates.
const CLEAR_LEAD = 3
# After so many decisions with a clear lead that has not grown, an opponent starts to
# try harder; and after so many more, it plays as the top of the dial does.
const PATIENCE = 8
# After so many decisions with a clear lead that has not grown, an opponent starts to
# try harder; and after so many more, it plays as the top of the dial does.
const RAMP = 10
const MOST_STALL_FRAMES = 3600
# Scales the difference of two uniform draws to a deviation of 1.
const UNIT_DEVIATION = 2.449489742783178
# The weight of the latest decision in the usual spread.
const MEMORY = 0.2
# A move is ruinous if the gap above it is this many times the range of all the better
# ones. Where those are a minority, they may be close together by chance, so it takes
# more. Where they are all alike, there is only their size to go by.
const RUIN_BELOW_ALIKE = 1000
# A move is ruinous if the gap above it is this many times the range of all the better
# ones. Where those are a minority, they may be close together by chance, so it takes
# more. Where they are all alike, there is only their size to go by.
const RUIN_BELOW_MOST = 10
# A move is ruinous if the gap above it is this many times the range of all the better
# ones. Where those are a minority, they may be close together by chance, so it takes
# more. Where they are all alike, there is only their size to go by.
const RUIN_BELOW_FEW = 100
# A relative difference that may be no more than rounding.
const ALIKE = 1e-09
const SPELL_SECONDS = 2
# Between the actions of a turn, on top of the frames from one press to the next.
const BEAT_SECONDS = 0.05
const USUAL_ACTIONS = 6
const PHASES = 997
# Its multiples spread evenly from 0 to 1.
const PARAMETERS_GOLDEN = 0.6180339887
const BELOW_1 = 0.999999
# (this + u) squared, for u from 0 to 1, averages 1 and runs from 0.2 to 2.1.
const LEAST_BUDGET = 0.457
const REPLANNING_SHARE = 0.5
# The share of a slice that goes to searching. The rest is for noise, hands and
# misjudged chunks.
const SEARCH_SHARE = 0.9
# A chunk aims to take this share of the time left, so that costly nodes cannot
# overrun by much.
const CHUNK_SHARE = 0.3
# Of the search's share: with less than this left, stop.
const ENOUGH = 0.03
# How far past the search's share one more node may be expected to run.
const GRACE = 0.05
# Turns in a row, against a rival who moves about but does not come.
const MOST_PASSES = 6
const PROTOCOL = 1
const COMPARED_DEALS = 8
const USUAL_MOVE_LIMIT = 1000
# A state may hold a clock. So once a decision has been begun again this often, only a
# change in the moves or the features counts; and after as many times more, only one
# in the moves.
const RESTARTS = 2
const OPENING_STATES = 40
const VETTED_DECISIONS = 8
const CHECKSUMS = 67108859
const EXPORT_FORMAT = 1
const TENTHS = 10
const ZERO = 48
const NINE = 57
const CAPITAL_A = 65
const CAPITAL_Z = 90
const SMALL_A = 97
const SMALL_Z = 122
const LAST_ASCII = 127

## Look a row up in an export: all that it takes to play as one character at one level.
## `level` is from 1 to 10, "max", or one of the game's own words for a level.
static func row_of(exported, character, level):
	return P2Lib.find_row(exported, character, level)

## A CPU player. `rules` is your game, as docs/runtimes.md describes it; `choose` needs none. `row`
## is from `row_of`. With no `seat` among the options, it moves for whoever is to move. A `seed`
## repeats its play, and `slice_ms` bounds the time of one `update`.
static func opponent(rules, row, options = {}):
	var seat = int(options.get("seat", -1))
	var first_seed = int(options.get("seed", 0))
	var slice_ms = options.get("slice_ms", 2)
	return P2Opponent.new(P2Player.new(P2Host.new(rules), row, seat, first_seed, slice_ms))

## For the lab's client: its first message.
static func hello(rules):
	return P2Lib.hello(P2Host.new(rules))

## For the lab's client: the result of a match that the lab has asked for.
static func answer(rules, request):
	return P2Lib.result_for(P2Host.new(rules), request)

## What `opponent` gives.
class P2Opponent:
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
		P2Lib.forget_error()
		var choice = P2Lib.unless_failed(_player.update(state))
		decision = _player.latest
		return null if choice == null else choice.move

	## Make the match's next decision at once, and return it. Moods may read the `frame`.
	func decide(state, frame = 0):
		P2Lib.forget_error()
		decision = P2Lib.unless_failed(_player.decide(state, int(frame)))
		return decision

	## Pick one of some options at once, and return the decision. Each option is a score, or a
	## Dictionary of terms for the style to weigh. `signals` are what its moods read.
	func choose(options, signals = {}, frame = 0):
		P2Lib.forget_error()
		decision = P2Lib.unless_failed(_player.choose(options, signals, int(frame)))
		return decision

## The random numbers that the rules are given. They follow from the lab's seed.
class P2Draws:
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
class P2Host:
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
		return _rules.start(P2Draws.new(random, "random"))

	func turn(state):
		return int(_rules.turn(state))

	func moves(state):
		var given = _rules.moves(state)
		if typeof(given) < TYPE_ARRAY:
			P2Lib.fail("moves gave " + str(given) + "; give an Array")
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
		return _rules.deal(seen, seat, P2Draws.new(random, "random"))

	func bot(state, seat, luck):
		return _rules.bot(state, seat, P2Draws.new(luck, "fraction"))

	func score(state, move):
		return P2Lib.data_number(_rules.score(state, move))

	func observation(state, seat):
		return _rules.observation(state, seat) if has("observation") else state

	func key(state):
		return str(_rules.key(state)) if has("key") else _spelled_out(state, "key(state)", 0)

	func move_name(move):
		if has("move_name"):
			return P2Lib.data_text(_rules.move_name(move))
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
			opponents.append(P2Opponent.new(player))
		var result = _rules.play_match(opponents, P2Draws.new(random, "random"))
		return null if result == null else int(result)

	## All that a value holds, as text. An object holds its script's variables.
	func _spelled_out(value, remedy, depth):
		var text = ""
		if depth > 50:
			P2Lib.fail("an object refers to itself; write " + remedy)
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
			return P2Lib.data_text(value)
		return "[" + text + "]"

## Goes through one stream.
class P2CounterRng:
	var _seed
	var _stream
	var _used

	func _init(seed_, stream):
		self._seed = seed_
		self._stream = stream
		self._used = 0

	func take(count):
		self._used += count
		return P2Lib.counter_rng_draws(self._seed, self._stream, self._used - count, count)

	func random():
		self._used += 1
		return P2Lib.counter_rng_draws(self._seed, self._stream, self._used - 1, 1)[0]

# ------------------------------------------------------------------------------------
# A learned evaluation at work on one game's states.

## The feature `learned` is the learned value, less what the other features are worth
## at their default weights. So the default style judges by the learned value alone,
## and any other style differs from it just as it differed from the default.
class P2Judge:
	var _model
	var _learned
	var _reading
	var _codes
	var _total
	var _usual_value

	func _init(model, learned):
		self._model = model
		self._learned = learned
		self._reading = learned.reading
		self._codes = P2Coder.new(model, learned.reading)
		self._total = learned.total
		self._usual_value = P2UsualValue.new(model)

	## What the tables alone say.
	func predicted(state, seat, features):
		if seat != 0 and self._reading.is_zero_sum:
			return -self._learned.unit * self._total.apply(self._codes.apply(state, 0, null))
		return self._learned.unit * self._total.apply(self._codes.apply(state, seat, features))

	## The learned value.
	func whole(state, seat, features):
		var predicts = self._reading.predicts
		if predicts == FEATURES:
			var chosen
			if features == null:
				chosen = self._model.features(state, seat)
			else:
				chosen = features
			features = chosen
			return self._usual_value.apply(features) + self.predicted(state, seat, features)
		var so_far = self._model.lead(state, seat) if predicts == POINTS else 0.0
		return self._learned.scale * (so_far + self.predicted(state, seat, features))

	func feature(state, seat, features):
		if self._reading.predicts == FEATURES:
			return self.predicted(state, seat, features)
		# Which may be infinite, to forbid a position.
		var usual = self._usual_value.apply(features)
		return self.whole(state, seat, features) - (usual if P2Lib.is_finite_(usual) else 0.0)

# Indexing: Where each pattern finds its weight: at its start, plus each slot's code
# times its stride.
# - starts
# - bounds: Pattern n has the slots and strides from `bounds[n]` up to `bounds[n +
# 1]`.
# - slots
# - strides

# Roll: One way for the dice to fall. It can be repeated.
# - seed_
# - sample: Which of so many samples it is. Between them, they cover each draw's range
# evenly.
# - samples
# - is_typical: Whether its first draws fall in the middle of their ranges.

## Draws the numbers of one Roll at a time, and notes what has been drawn.
class P2Luck:
	var roll
	var _state
	var _draws
	## How many of the next draws fall in the middle of their ranges.
	var typical_draws

	func _init():
		self.begin({"seed_": 0, "sample": 0, "samples": 1, "is_typical": false})

	func begin(roll):
		self.roll = roll
		self._state = roll.seed_
		self._draws = 0
		self.typical_draws = TYPICAL_DRAWS * (1 if roll.is_typical else 0)

	func has_drawn():
		return self._draws > 0

	func fraction():
		self._draws = self._draws + 1
		var parts = P2Lib.random_below(self._state, WORDS)
		var word = parts[0]
		self._state = parts[1]
		var sample = self.roll.sample
		var samples = self.roll.samples
		if self.typical_draws != 0:
			self.typical_draws -= 1
			return 0.5
		if samples == 1:
			return 1.0 * word / WORDS
		# A Latin hypercube: each draw deals the strata of its range to the samples in a new
		# order.
		var stratum = (P2Lib.luck_order(samples, word % ORDERS)[sample] + word / ORDERS) % samples
		return 1.0 * (stratum + 1.0 * word / WORDS) / samples

# Score: What a move is worth to the seat that makes it.
# - value: The number to rank it by. For a win in n moves it is 10**15 - n, and for a
# loss the negative.

# ------------------------------------------------------------------------------------
# Scorer: a game's own way of choosing a move, for an opponent that is not one of the
# searches.

# Candidate: One move, and why it is worth what it is.
# - move
# - value: From the searching seat. None if the move has not been scored yet.

# ------------------------------------------------------------------------------------
# Chooser: any way of ranking the moves of a position. The searches are the ones that
# take time.

# Review: Another chooser's ranking, to be checked in this order until so many moves
# are safe.
# - ranking
# - order
# - safe_moves
# - has_long_turns: Whether a turn may have several actions.

# Request: What a chooser is asked. Its ranking depends on nothing else.
# - state
# - style: With a value for every one of its numbers.
# - seat
# - budget: The most nodes that a search may spend, though it always has one for each
# legal move.
# - seed_
# - exact: Unless this is set, a search may settle for showing that a move is not the
# best.
# - shuffles: Whether the moves are taken in a random order, so that their places in
# the list do not count.
# - skips_forced: Whether an only move is made after a single node.
# - plan: What is left of the plan for this turn.
# - review: For a search that checks another's choice.

## Call `start`, then `run` until it returns True. It can then be used for another
## decision.
##
## However the work is cut up, the ranking is the same.
class P2Chooser:
	## Those spent on the present request.
	var nodes

	## Drop any work in progress, and begin on this.
	func start(request):
		pass

	## Spend at most `nodes` more nodes. Returns whether it has finished.
	func run(nodes):
		pass

	func ranking():
		pass

# ------------------------------------------------------------------------------------
# What every search shares: a budget in nodes, stopping and going on, and an answer at
# any time.

## What the catalogue knows of a search of one model.
class P2NamedSearch extends P2Chooser:
	var _model

	func _init_named_search(model):
		self._model = model

## One that walks a stack of states. `ranking` has a legal answer at any point.
class P2Search extends P2NamedSearch:
	var _moves
	var _states
	var _request
	var _budget
	## The root moves' indices: the best so far first, and so in the order that breaks
	## ties.
	var _order

	func _init_search(model):
		self._init_named_search(model)
		self._moves = []
		self._set_up()

	func start(request):
		if request.budget < 1:
			P2Lib.fail("a budget must be at least 1 node, not " + P2Lib.data_text(request.budget))
			return
		self._request = request
		self._restart()

	func run(nodes):
		var limit = P2Lib.lesser(self.nodes + nodes, self._budget)
		var finished = self._work(limit) or self.nodes >= self._budget
		return finished

	## Call `_bind`, and make room.
	func _set_up():
		pass

	func _begin():
		pass

	## Go on until `nodes` reaches `limit`. Returns True if there is nothing more to find.
	func _work(limit):
		pass

	func _bind(plies):
		self._states = self._model.stack(plies)

	func _restart():
		self._moves = self._states.load_(self._request.state, self._request.style)
		self.nodes = 0
		# Every search first makes each move once, so that none is overlooked for its place.
		var is_forced = self._request.skips_forced and self._moves.size() == 1
		self._budget = 1 if is_forced else P2Lib.greater(self._request.budget, self._moves.size())
		self._order = P2Lib.numbers_between(0, self._moves.size())
		if self._request.shuffles:
			self._order = P2Lib.shuffled(self._order, self._request.seed_)
		self._begin()

	## After a pass. A move keeps its place until another is strictly better, so of two
	## that come to the same in the end, the one that gets there sooner is played.
	func _reorder(values):
		var items = self._order
		var found = []
		for each in items:
			found.append(values[each])
		P2Lib.write_into(self._order, 0, P2Lib.sorted_by(items, found, true))

	func _ranking_of(values):
		var ranking = {
			"moves": self._moves,
			"values": values,
			"nodes": self.nodes,
			"tie_order": [],
			"fallback": null,
			"has_all_replies": false,
			"even": null,
			"plan": [],
			"passing": null,
			"slips": null,
			"margin_of_error": 0.0,
			"correction": null
		}
		if values.size() > 0 and values.size() == self._moves.size():
			ranking.tie_order = self._order.duplicate()
			if P2Lib.largest(values) < 0 and P2Lib.is_decisive(P2Lib.largest(values)):
				ranking.fallback = null
		return ranking

# ------------------------------------------------------------------------------------
# What the searches for games with secrets share. They are only ever given the seat's
# view.

## A Monte Carlo search that deals a new state for each simulation.
class P2SamplingSearch extends P2Search:
	var _has_values
	var _scores
	var _walk
	var _tree
	var _root_moves
	var _notes
	var _options

	func simulations():
		return self._walk.simulations[0]

	## The policy's own working memory, for a root with so many moves.
	func _new_notes(moves):
		pass

	## Returns its node.
	func _add_root_move(code):
		pass

	func _set_up():
		self._bind(1)
		var traits = self._model
		self._has_values = self._model.has("features")
		self._scores = P2Lib.new_scores(self._states, traits, self._has_values)
		var longest = DEEPEST + traits.seats + 2
		self._walk = {
			"rng": P2Lib.filled(1, 0),
			"simulations": P2Lib.filled(1, 0),
			"glanced": P2Lib.filled(1, 0),
			"choice": P2Lib.filled(1, 0),
			"played": P2Lib.filled(1, 0),
			"depth": P2Lib.filled(1, 0),
			"in_tree": P2Lib.filled(1, 0),
			"is_judged": P2Lib.filled(1, 0),
			"squares": P2Lib.filled(1, 0.0),
			"path": P2Lib.filled(longest, 0),
			"movers": P2Lib.filled(longest, 0),
			"results": P2Lib.filled(traits.seats, 0.0)
		}
		self._tree = P2Lib.move_tree_new_tree(
			self._states, P2Lib.greater(self._model.max_positions, 2), traits.seats
		)

	func _begin():
		var request = self._request
		var states = self._states
		var count = self._moves.size()
		var room = P2Lib.greater(self._model.max_positions, 2 * count + 2)
		if room != self._tree.parent.size():
			self._tree = P2Lib.move_tree_new_tree(states, room, self._model.seats)
		states.conceal(request.state, request.seat)
		P2Lib.clear_tree(self._tree)
		P2Lib.clear_scores(self._scores)
		var walk = self._walk
		walk.simulations[0] = 0
		walk.glanced[0] = 0
		walk.choice[0] = 0
		walk.played[0] = 0
		walk.depth[0] = 0
		walk.in_tree[0] = 0
		walk.is_judged[0] = 0
		walk.squares[0] = 0.0
		walk.rng[0] = request.seed_ % 4294967296
		self._root_moves = self._new_root_moves(count)
		var found = []
		for m in self._moves:
			found.append(self._add_root_move(states.code_of(m)))
		P2Lib.write_into(self._root_moves.nodes, 0, found)
		self._notes = self._new_notes(count)
		var usual_horizon = 60 if self._has_values else HORIZON_WITHOUT_FEATURES
		var known = int(request.style["horizon"])
		self._options = {
			"seat": request.seat,
			"seed_": request.seed_ % 4294967296,
			"horizon": known if known != 0 else usual_horizon,
			"exploration": request.style["exploration"],
			"instinct": request.style["instinct"],
			"adapts": 0.0
		}

	func _begin_sampling_search():
		var request = self._request
		var states = self._states
		var count = self._moves.size()
		var room = P2Lib.greater(self._model.max_positions, 2 * count + 2)
		if room != self._tree.parent.size():
			self._tree = P2Lib.move_tree_new_tree(states, room, self._model.seats)
		states.conceal(request.state, request.seat)
		P2Lib.clear_tree(self._tree)
		P2Lib.clear_scores(self._scores)
		var walk = self._walk
		walk.simulations[0] = 0
		walk.glanced[0] = 0
		walk.choice[0] = 0
		walk.played[0] = 0
		walk.depth[0] = 0
		walk.in_tree[0] = 0
		walk.is_judged[0] = 0
		walk.squares[0] = 0.0
		walk.rng[0] = request.seed_ % 4294967296
		self._root_moves = self._new_root_moves(count)
		var found = []
		for m in self._moves:
			found.append(self._add_root_move(states.code_of(m)))
		P2Lib.write_into(self._root_moves.nodes, 0, found)
		self._notes = self._new_notes(count)
		var usual_horizon = 60 if self._has_values else HORIZON_WITHOUT_FEATURES
		var known = int(request.style["horizon"])
		self._options = {
			"seat": request.seat,
			"seed_": request.seed_ % 4294967296,
			"horizon": known if known != 0 else usual_horizon,
			"exploration": request.style["exploration"],
			"instinct": request.style["instinct"],
			"adapts": 0.0
		}

	func _work_sampling_search(limit):
		if self._moves.size() > 0:
			self._advance(self._options, P2Lib.lesser(limit - self.nodes, MOST_AT_ONCE))
		return self._moves.size() == 0

	func _advance(options, nodes):
		self.nodes += P2Lib.sampling_advance(
			self._states,
			self._states.moves,
			self._tree,
			self._walk,
			self._root_moves,
			self._notes,
			self._scores,
			options,
			nodes
		)

	func _new_root_moves(count):
		return {
			"nodes": P2Lib.filled(count, 0),
			"judgements": P2Lib.filled(count, 0.0),
			"judged": P2Lib.filled(count, 0),
			"wins": P2Lib.filled(count, 0),
			"weights": P2Lib.filled(count, 0.0)
		}

	## A lead in points, or else a chance of winning.
	func _as_shown(result):
		return result if self._scores.gain_span[0] != 0 else result + 0.5

	## Each move's value is the sum of its terms.
	func _ranking_by(terms):
		var values = []
		for each in terms:
			var found2 = []
			for one in each.keys():
				found2.append(each[one])
			values.append(P2Lib.sum_of(found2))
		return self._ranking_of(values)

# Walk: Where the present simulation is. The first fields have one item each.
# - rng
# - simulations
# - glanced: The root moves that have been made once, to see what the features think
# of them.
# - choice: The index of its root move; the moves that it has made in all, and down
# the tree.
# - played
# - depth
# - in_tree: Whether it is still in the tree, and whether the features have judged its
# root move yet.
# - is_judged
# - squares: The sum of the squares of the searching seat's results.
# - path: For each move down the tree: the node that it was made from, and the seat
# that made it.
# - movers
# - results: Each seat's result, in points or in wins, where 0 is an even game.

# RootMoves: Each field has an item for each of the searching seat's moves.
# - nodes
# - judgements: The value that the features gave the position after it, added up over
# so many deals.
# - judged
# - wins: The simulations in which it won at once.
# - weights: In a mixed strategy, its chance in each simulation, added up.

# SamplingOptions: What stays the same through one search.
# - seat
# - seed_
# - horizon
# - exploration
# - instinct
# - adapts: The share of simulations in which rivals are taken to keep to their
# habits.

# ------------------------------------------------------------------------------------
# A search that is written as a generator, which yields once for each move that it
# makes.

## It is simply stopped when its budget runs out, so `ranking` must hold at every
## yield.
class P2Stepwise extends P2NamedSearch:
	var _request
	var _simulator
	var _budget
	var _steps

	func start(request):
		self._request = request
		self._simulator = P2Simulator.new(self._model, request)
		self.nodes = 0
		self._budget = request.budget
		self._begin()
		self._steps = {"_step": 0, "_method": "_search"}

	func run(nodes):
		var limit = self.nodes + nodes
		while self.nodes < limit and not Engine.has_meta(ERROR):
			if self.nodes >= self._budget or call(self._steps._method, self._steps):
				return true
			self.nodes += 1
		return false

	## Set up whatever `ranking` reads.
	func _begin():
		pass

	func _search(task):
		pass

# ------------------------------------------------------------------------------------
# The base of the searches that check another's choice.

## Its ranking is that of the request's `review`, with a `correction` if it has found
## one.
class P2Reviewer extends P2Stepwise:
	var _given
	var _order
	var _has_long_turns
	var _moves
	var _correction

	func ranking():
		return P2Lib.changed(self._given, {"nodes": self.nodes, "correction": self._correction})

	func _begin():
		self._given = self._request.review.ranking
		self._order = self._request.review.order
		self._has_long_turns = self._request.review.has_long_turns
		self._moves = self._model.moves(self._request.state)
		self._correction = null

	func _begin_reviewer():
		self._given = self._request.review.ranking
		self._order = self._request.review.order
		self._has_long_turns = self._request.review.has_long_turns
		self._moves = self._model.moves(self._request.state)
		self._correction = null

	func _search(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task._inner = {"_step": 0}
				task._step = 1
			if task._step == 1:
				if not self._review(task._inner):
					return false
				return true

	func _review(task):
		pass

# Scored: A root move's packed score and line of bookmarks. With no line, it is an
# upper bound.
# - value
# - line

## Runs the passes, and keeps the root moves' scores between them.
class P2AlphaBeta extends P2Search:
	var _forcing_plies
	var _plies
	## The deepest finished pass, and its depth.
	var _kept
	## By the root move's index.
	var _found
	var _table
	## The root's moves, for the stack's own copy of the state.
	var _tried
	var _depth
	var _finished
	var _is_solved
	var _goal
	var _even
	var _is_lopsided
	## With no budget every pass will finish, and every other one is enough to order the
	## next.
	var _stride
	var _next_depth
	var _pass
	var _cut_short
	## The count of nodes at which the pass's first line has nearly reached the horizon.
	var _sample_at
	var _leader
	var _ply

	func _init(model):
		self.nodes = 0
		self._init_search(model)

	## The deepest finished pass, with any wins and losses that the next one has proved.
	func ranking():
		var scored = self._kept.duplicate()
		for index in self._found.keys():
			var each = self._found[index]
			if scored.size() > 0 and P2Lib.scored_is_proved(each) and not (
				P2Lib.scored_is_proved(scored[index]) and each.line.size() == 0
			):
				scored[index] = each
		var values = []
		for each in scored:
			values.append(P2Lib.unpack(each.value).value)
		var ranking = self._ranking_of(values)
		ranking.has_all_replies = self._depth > 1 or self._is_solved
		var chosen
		if self._model.has_rivals:
			chosen = self._even
		else:
			chosen = null
		ranking.even = chosen
		return ranking

	func _set_up():
		self._forcing_plies = FORCING_PLIES if self._model.has("forcing_moves") else 0
		var width = 64 + self._forcing_plies + 1
		self._bind(width - 1)
		var states = self._states
		self._plies = {
			"tries": P2Lib.filled(width, 0),
			"counts": P2Lib.filled(width, 0),
			"sides": P2Lib.filled(width, 0),
			"lows": P2Lib.filled(width, 0.0),
			"highs": P2Lib.filled(width, 0.0),
			"bests": P2Lib.filled(width, 0.0),
			"best_moves": P2Lib.filled(width, null),
			"killers": P2Lib.filled(width, null),
			"repeats": P2Lib.filled(width, 0),
			"paths": P2Lib.filled(width * width, null),
			"ends": P2Lib.filled(width, 0),
			"by_chance": P2Lib.filled(width, 0),
			"means": P2Lib.new_means(states, width),
			"largest": P2Lib.filled(1, 0.0)
		}

	func _begin():
		var request = self._request
		var rules = self._model
		var plies = self._plies
		self._table = self._states.table(
			P2Lib.lesser(P2Lib.greater(rules.max_positions, 0), self._budget)
		)
		self._tried = P2Lib.sliced(self._states.moves[0], 0, self._moves.size())
		if self._tried.size() > 0:
			P2Lib.write_into(plies.killers, 0, P2Lib.filled(plies.killers.size(), self._tried[0]))
		var known = P2Lib.filled(plies.repeats.size(), 0)
		P2Lib.write_into(plies.repeats, 0, known)
		P2Lib.write_into(plies.by_chance, 0, known)
		plies.largest[0] = 1.0
		self._kept = []
		self._depth = 0
		self._finished = self._moves.size() == 0
		self._is_solved = false
		self._goal = P2Lib.lesser(request.style["depth"], 64)
		self._even = 0.0
		self._is_lopsided = self._model.has_rivals
		self._sample_even(request.state)
		# With no budget every pass will finish, and every other one is enough to order the
		# next.
		self._stride = 2 if self._budget == UNLIMITED and not self._model.chance else 1
		var first = int(self._goal - 1) % self._stride + 1
		# Forcing moves could use up a budget before every move had been seen; depth 0 has
		# none.
		self._begin_pass(0 if self._forcing_plies != 0 and self._budget != UNLIMITED else first)

	func _work(limit):
		var states = self._states
		var plies = self._plies
		while not self._finished and not Engine.has_meta(ERROR):
			var until = P2Lib.lesser(limit, self._sample_at) if self.nodes < self._sample_at else limit
			var parts = P2Lib.alphabeta_advance(
				states, states.moves, self._table, plies, self._pass, self._ply, until - self.nodes
			)
			self._ply = parts[0]
			var spent = parts[1]
			var cut_short = parts[2]
			self.nodes += spent
			self._cut_short = cut_short or self._cut_short
			if spent != 0 and self.nodes == self._sample_at and self._ply != 0:
				self._sample_even(states.state_at(self._ply))
			if plies.tries[0] != 0:
				self._end_move()
			elif self.nodes == limit:
				return false
		return true

	## Learn what an even game is worth. To a lopsided style that is not 0, and it drifts
	## as the game goes on. So it is taken from near the horizon: the mean of both seats'
	## values there.
	func _sample_even(state):
		var model = self._model
		var style = self._request.style
		if self._is_lopsided:
			var first = model.value(style, state, 0)
			var second = model.value(style, state, 1)
			self._is_lopsided = first == second or first != -second
			# They are equal if an evaluator ignores the seat, and then this says nothing.
			if first != second and P2Lib.is_finite_(first + second):
				self._even = P2Lib.as_estimate(1.0 * (first + second) / 2)

	func _last_ply(depth):
		return depth + self._forcing_plies

	func _begin_pass(depth):
		var style = self._request.style
		self._next_depth = depth
		var known = style.get("win_worth")
		self._pass = {
			"depth": P2Lib.greater(depth, 1),
			"last_ply": self._last_ply(depth) if depth != 0 else 1,
			"seat": self._request.seat,
			"draw": P2Lib.as_estimate(self._even + style["draw"]),
			"win_worth": known if known != null and known != 0 else ALPHABETA_WIN_WORTH * self._plies.largest[0]
		}
		self._cut_short = false
		self._sample_at = self.nodes + depth - 1 if self._is_lopsided else 0
		self._found = {}
		self._leader = -1
		if self._moves.size() > 0:
			self._begin_move()

	func _begin_move():
		var plies = self._plies
		var index = self._order[self._found.size()]
		var floor_ = -INF
		if self._found.size() > 0 and not self._request.exact:
			floor_ = self._found[self._leader].value
		self._states.moves[0][0] = self._tried[index]
		self._ply = 0
		plies.tries[0] = 0
		plies.ends[0] = 0
		plies.counts[0] = 1
		plies.sides[0] = 1
		plies.lows[0] = floor_
		plies.highs[0] = INF
		plies.bests[0] = -INF

	func _end_move():
		var plies = self._plies
		var found = self._found
		var index = self._order[found.size()]
		var line = self._states.to_list(P2Lib.sliced(plies.paths, 0, plies.ends[0]))
		found[index] = {"value": plies.bests[0], "line": line}
		# So it has beaten the floor, if there was one.
		if line.size() > 0:
			self._leader = index
		if found.size() < self._moves.size():
			self._begin_move()
		else:
			self._end_pass()

	func _end_pass():
		var exact = self._request.exact
		var depth = self._next_depth
		var kept = []
		for index in range(self._moves.size()):
			kept.append(self._found[index])
		self._kept = kept
		self._depth = depth
		var found2 = []
		for each in kept:
			found2.append(each.value)
		self._reorder(found2)
		var wanted = self._order if exact else P2Lib.sliced(self._order, 0, 1)
		var found3 = []
		for index in wanted:
			found3.append(P2Lib.is_within(kept[index].value, self._pass.depth))
		var is_settled = not (P2Lib.index_of(found3, false) >= 0)
		var is_known = false
		self._is_solved = is_settled or is_known or (not self._cut_short)
		if self._is_solved or depth >= self._goal:
			self._finished = true
		else:
			self._begin_pass(depth + self._stride)

# AlphabetaPlies: The search's own stack. Each field has an item for each ply.
# - tries: How many moves have been tried, and how many there are.
# - counts
# - sides: 1 if the searching seat is to move.
# - lows: The window, and the best score and move so far.
# - highs
# - bests
# - best_moves
# - killers: The move that last caused a cut-off, and 1 if it did so twice running.
# - repeats
# - paths: The best line, as a row of bookmarks for each ply; and the ply at which it
# ends.
# - ends
# - by_chance: For a game with chance: 1 where it moves, and the outcomes so far. And
# one item in all: the largest estimate, either way, that the search has seen.
# - means
# - largest

# AlphabetaPass: What stays the same through one pass of iterative deepening.
# - depth
# - last_ply: No line goes further, however forcing.
# - seat
# - draw: The worth of a draw, and of a win that depends on chance.
# - win_worth

# Means: For each ply at which chance moves, over the outcomes so far.
# - totals: The sum of each score times its odds, and the sum of the odds.
# - odds
# - lowest
# - highest

# Notes: What this policy keeps beside the shared tree.
# - instincts: For each root move; see `instincts`.

## The search for games of turns with hidden information.
class P2InformationSets extends P2SamplingSearch:
	func _init(model):
		self.nodes = 0
		self._init_search(model)

	func ranking():
		var tree = self._tree
		var walk = self._walk
		var root = self._root_moves
		var seat = self._request.seat
		var spread = P2Lib.information_sets_spread(tree, walk, seat)
		var terms = []
		var notes = self._notes
		if self._moves.size() > 0:
			P2Lib.instincts(root, notes.instincts)
		for index2 in range(root.nodes.size()):
			var node = root.nodes[index2]
			var instinct = notes.instincts[index2]
			var found = {}
			found["result"] = self._as_shown(P2Lib.estimate(tree, walk, node, seat))
			if self._has_values:
				found["instinct"] = spread * self._options.instinct * instinct
			found["doubt"] = 1.0 * (-DOUBT * spread) / sqrt(tree.visits[node] + PRIOR_VISITS)
			terms.append(found)
		var ranking = self._ranking_by(terms)
		ranking.margin_of_error = 2 * spread * sqrt(
			1.0 * terms.size() / P2Lib.greater(walk.simulations[0], 1)
		)
		for index in range(root.nodes.size()):
			var node = root.nodes[index]
			if root.wins[index] == tree.visits[node] and tree.visits[node] >= SURE_WINS:
				# So that no noise can spoil it.
				ranking.fallback = index
		return ranking

	func _begin():
		self._begin_sampling_search()
		if self._moves.size() > 1:
			self._budget = P2Lib.greater(self._budget, self._moves.size() + SURE_WINS)
		if self._model.learned != null:
			self._options = P2Lib.changed(self._options, {"horizon": 1})

	func _work(limit):
		if not (self._model.learned != null and self._moves.size() > 0):
			return self._work_sampling_search(limit)
		while self.nodes < limit and not Engine.has_meta(ERROR):
			var before = self.simulations()
			var most_each = 1 + JUDGING_NODES
			self._work_sampling_search(
				self.nodes + P2Lib.greater((limit - self.nodes) / most_each, 1)
			)
			self.nodes += JUDGING_NODES * (self.simulations() - before)
		return false

	func _new_notes(moves):
		return {"instincts": P2Lib.filled(moves, 0.0)}

	func _add_root_move(code):
		return P2Lib.child_of(self._tree, ROOT, code, true)

## A chooser that has its whole answer as soon as it starts.
class P2Instant extends P2Chooser:
	var _model
	var _ranking

	func _init_instant(model):
		self._model = model

	func start(request):
		self._ranking = P2Lib.ranking_ranking_of(self._candidates(request))

	func _start_instant(request):
		self._ranking = P2Lib.ranking_ranking_of(self._candidates(request))

	func run(nodes):
		return true

	func ranking():
		return self._ranking

	func _candidates(request):
		pass

## Takes the first legal move.
class P2First extends P2Instant:
	func _init(model):
		self.nodes = 0
		self._init_instant(model)

	func _candidates(request):
		var found = []
		for move in self._model.moves(request.state):
			found.append(P2Lib.alone(move, 0.0))
		return found

## Takes any legal move, each as likely as the next.
class P2Random extends P2Instant:
	func _init(model):
		self.nodes = 0
		self._init_instant(model)

	func _candidates(request):
		var moves = self._model.moves(request.state)
		var numbers = P2Lib.counter_rng_draws(request.seed_, STREAM_CHOOSER, 0, moves.size())
		var found = []
		for index in range(moves.size()):
			var move = moves[index]
			var each = numbers[index]
			found.append(P2Lib.alone(move, each))
		return found

## Takes the own bot's scores. If it gives only a move, a slip is a similar one.
class P2ByBot extends P2Instant:
	var _moves
	var _scores

	func _init(model):
		self.nodes = 0
		self._init_instant(model)

	func start(request):
		self._moves = self._model.moves(request.state)
		self._scores = P2Lib.model_bot_scores(self._model, request.state, request.seat, self._moves)
		if self._scores.size() == 1:
			var found = {}
			for index in self._scores.keys():
				found[index] = 1.0
			self._scores = found
		self._start_instant(request)
		if self._scores.size() == 1:
			var parts = self._scores.keys()
			var chosen = parts[0]
			var names = []
			for each in self._moves:
				names.append(self._model.move_name(each))
			var alike = P2Lib.likenesses(names, names[chosen])
			var others = []
			for i in range(names.size()):
				var x = names[i]
				if i != chosen and not P2Lib.sounds_like_a_pass(x):
					others.append(i)
			var found4 = []
			for index in others:
				if alike[index] != 0:
					found4.append(index)
			others = found4 if found4.size() > 0 else others
			var found5 = []
			for each in alike:
				found5.append([each])
			self._ranking.slips = P2Lib.nearest(others, found5, request.seed_)
		else:
			var found6 = []
			for index in self._scores.keys():
				found6.append(self._candidate(index))
			self._ranking = P2Lib.ranking_ranking_of(found6)

	func _candidates(request):
		var found = []
		for each in range(self._moves.size()):
			found.append(self._candidate(each))
		return found

	func _candidate(index):
		return P2Lib.alone(self._moves[index], self._scores.get(index, 0.0))

# LookaheadPlies: The search's own stack.
# - tries: For each ply: the move being tried, how many there are, its reward and the
# best score so far.
# - counts
# - rewards
# - bests
# - paths: For each ply, the best line so far: a row with the index of each of its
# moves.
# - values: For each move at the top ply: its score, and its line as such a row.
# - lines

# ChancePlies: More of it, for a game with chance.
# - horizons: For each ply: the ply at which its lines end; and if chance moves, the
# number of outcomes of this run of its moves, or else 0.
# - outcomes
# - means

# LookaheadPass: What stays the same through one search to a fixed depth.
# - top: The ply whose moves are scored, and the ply at which lines without chance
# end.
# - depth
# - depth_weight
# - seat
# - win_worth

## It deepens one move at a time, and keeps the deepest finished pass.
class P2Lookahead extends P2Search:
	var _memory
	var _plies
	var _luck
	var _kept
	var _goal
	var _pass
	var _ply

	func _init(model):
		self.nodes = 0
		self._init_search(model)

	## The deepest finished pass, or else as much of the first as is done.
	func ranking():
		var plies = self._plies
		var ranking = self._kept if self._kept != null else self._rank(
			self._states.to_list(P2Lib.sliced(plies.values, 0, plies.tries[0]))
		)
		return ranking if ranking.nodes == self.nodes else P2Lib.changed(
			ranking, {"nodes": self.nodes}
		)

	func _set_up():
		var depth = 64
		self._memory = self._bind_loop(depth)
		self._plies = P2Lib.new_plies(self._states, depth, 0)
		self._luck = P2Lib.new_chance_plies(self._states, 0)

	## Returns the loop's memory.
	func _bind_loop(plies):
		self._bind(plies)
		return self._states

	## With no budget, the shallower passes serve only to break ties.
	func _needs_every_pass():
		return true

	func _begin():
		self._goal = P2Lib.lesser(int(self._request.style["depth"]), self._plies.tries.size())
		self._kept = null
		self._begin_pass(1 if self._needs_every_pass() else self._goal)

	func _work(limit):
		while not Engine.has_meta(ERROR):
			var parts = P2Lib.lookahead_advance(
				self._memory,
				self._states.moves,
				self._plies,
				self._luck,
				self._pass,
				self._ply,
				limit - self.nodes
			)
			self._ply = parts[0]
			var spent = parts[1]
			self.nodes += spent
			if self._plies.tries[0] < self._moves.size():
				return false
			var values = self._states.to_list(self._plies.values)
			self._reorder(values)
			self._kept = self._rank(values)
			if self._pass.depth == self._goal:
				return true
			self._begin_pass(self._pass.depth + 1)

	func _begin_pass(depth):
		var request = self._request
		var count = self._moves.size()
		self._pass = {
			"top": 0,
			"depth": depth,
			"depth_weight": request.style["depth_weight"],
			"seat": request.seat,
			"win_worth": 0.0
		}
		self._ply = 0
		self._plies.tries[0] = 0
		self._plies.counts[0] = count
		# New ones, since the last pass's ranking keeps its lines.
		self._plies = P2Lib.changed(
			self._plies, {"values": P2Lib.filled(count, 0.0), "lines": P2Lib.filled(count * depth, 0)}
		)

	func _rank(values):
		return self._ranking_of(values)

# Scan: The replies to one root move. Each field has one item.
# - tried: How many have been tried, and how many there are; or _NOT_MADE, before the
# move is made.
# - listed
# - loss: The packed score of the loss that has been found; otherwise 0.
# - killer: The last reply that won.

## Its ranking is that of the request's `review`, with the losses that it has found.
class P2Lookout extends P2Search:
	var _scan
	var _review
	## The root's moves, for the stack's own copy of the state.
	var _tried
	## The indices of the moves still to check, the next one last.
	var _waiting
	var _safe_moves
	## By the root move's index: its packed score, and its line of bookmarks.
	var _losses

	func _init(model):
		self.nodes = 0
		self._init_search(model)

	func ranking():
		var given = self._review.ranking
		if self._losses.size() == 0:
			return P2Lib.changed(given, {"nodes": self.nodes})
		var values = given.values.duplicate()
		for index in self._losses.keys():
			var parts = self._losses[index]
			var loss = parts[0]
			var line = parts[1]
			values[index] = P2Lib.unpack(loss).value
		return P2Lib.changed(given, {"values": values, "nodes": self.nodes})

	func _set_up():
		self._bind(2)
		self._scan = {
			"tried": P2Lib.filled(1, 0),
			"listed": P2Lib.filled(1, 0),
			"loss": P2Lib.filled(1, 0.0),
			"killer": P2Lib.filled(1, null)
		}

	func _begin():
		var review = self._request.review
		self._review = review
		self._tried = P2Lib.sliced(self._states.moves[0], 0, self._moves.size())
		var found = []
		for i in review.order:
			if not P2Lib.loses_at_once(review.ranking.values[i]):
				found.append(i)
		self._waiting = found
		P2Lib.reverse(self._waiting)
		self._safe_moves = 0
		self._losses = {}
		self._scan.listed[0] = NOT_MADE
		self._scan.killer[0] = self._tried[0]

	func _work(limit):
		var states = self._states
		var scan = self._scan
		while self._waiting.size() > 0 and self._safe_moves < self._review.safe_moves and not Engine.has_meta(ERROR):
			states.moves[0][0] = self._tried[self._waiting[self._waiting.size() - 1]]
			self.nodes += P2Lib.lookout_advance(
				states, states.moves, scan, self._request.seat, limit - self.nodes
			)
			if scan.listed[0] == NOT_MADE or scan.tried[0] < scan.listed[0]:
				return false
			var index = P2Lib.take(self._waiting, self._waiting.size() - 1)
			if scan.loss[0] != 0:
				var reply = states.bookmarks(1, [scan.tried[0] - 1]) if scan.tried[0] != 0 else []
				self._losses[index] = [scan.loss[0], (states.bookmarks(0, [0]) + reply)]
			else:
				self._safe_moves += 1
			scan.listed[0] = NOT_MADE
		return true

# MoveTree: The nodes' arrays, and a hash table from a parent and a move to its child.
# - size: One item: the nodes in use.
# - slots
# - slot: The rest have an item for each node.
# - parent
# - code
# - visits: The simulations that have made its move, and those in which that move was
# legal.
# - offers
# - totals: A row for each node: each seat's results in those simulations, added up.
# - regret

# Scores: Each field has one item, but for the last two.
# - judged: Positions judged by their features, and their mean lead.
# - lead
# - lowest: The least and greatest gains so far.
# - highest
# - gain_span: What that whole range is worth as a share of a win, or 0 with no gains;
# and so one unit.
# - per_gain
# - result: The simulation's result: each seat's share, and then each seat's gain.
# - values: Each seat's value at the horizon.

# Ranking: A score for each legal move, in the rules' order. Lines and terms are found
# on demand.
# - moves
# - values: Each move's `Score.value`. It is shorter than `moves` only while a search
# has just begun.
# - nodes
# - tie_order: The indices in the order in which they win ties; empty for the rules'
# order.
# - fallback: The index of a move that is made whatever the values say: the one that
# the rules fall back on if every move loses, or the one that has been drawn by
# `odds`.
# - has_all_replies: Whether the search has allowed for every reply to every move.
# - even: The value of an even game, where the seat has rivals.
# - plan: The labels of the moves that are planned for this turn.
# - passing: The index of the planned move, if that gives up a turn in which the
# policy would have acted.
# - slips: Where the values are not fit to be blurred by noise: the indices of the
# moves that a careless player might make in place of the best.
# - margin_of_error: By how much two values may differ through the luck of a search's
# samples.
# - correction: From a search that checks another's choice: the index of a better
# move, and why.

# ------------------------------------------------------------------------------------
# Monte Carlo tree search, for any number of players, with or without chance, features
# or points.
#
# Results that are certain are passed up the tree exactly. So it takes a win, does not
# walk into a loss, and solves a game that is small enough. `tree_loop` has the
# simulations.

# Found: What is known of one root move.
# - score

## UCT with a solver, which passes certain results up the tree.
class P2TreeSearch extends P2Search:
	var _usual_horizon
	var _even
	var _scores
	var _progress
	var _tree
	## The index of each root child's move. A small budget reaches only the first few.
	var _children
	var _options
	var _is_done

	func _init(model):
		self.nodes = 0
		self._init_search(model)

	func simulations():
		return self._progress.simulations[0]

	## A move's value is its mean result, less a doubt that shrinks as it is tried more.
	func ranking():
		var by_index = {}
		for index2 in range(self._children.size()):
			var child = index2 + 1
			var index = self._children[index2]
			by_index[index] = child
		var found = []
		for index in range(self._moves.size()):
			found.append(self._found(by_index[index]))
		if self._model.points and self._model.has_rivals and found.size() > 0:
			var items = P2Lib.numbers_between(0, found.size())
			var found4 = []
			for index in items:
				found4.append(found[index].score.value)
			var best = items[P2Lib.place_of_largest(found4)]
			found[best] = self._as_win_in_one(by_index[best], found[best])
		var found5 = []
		for each in found:
			found5.append(each.score.value)
		var ranking = self._ranking_of(found5)
		var chosen
		if self._model.has_rivals:
			chosen = self._even
		else:
			chosen = null
		ranking.even = chosen
		ranking.margin_of_error = sqrt(1.0 * found.size() / P2Lib.greater(self.simulations(), 1))
		return ranking

	func _set_up():
		self._bind(2)
		var traits = self._model
		var has_values = self._model.has("features")
		self._usual_horizon = HORIZON_WITH_FEATURES if has_values else HORIZON_WITHOUT
		self._even = 0.5 if traits.points else 1.0 * 1 / traits.seats
		self._scores = P2Lib.new_scores(self._states, traits, has_values)
		self._progress = {
			"node": P2Lib.filled(1, 0),
			"played": P2Lib.filled(1, 0),
			"looked": P2Lib.filled(1, 0),
			"rng": P2Lib.filled(1, 0),
			"size": P2Lib.filled(1, 0),
			"glanced": P2Lib.filled(1, 0),
			"simulations": P2Lib.filled(1, 0)
		}
		self._tree = self._new_tree(P2Lib.greater(self._model.max_positions, 1))

	func _new_tree(size):
		return {
			"parent": P2Lib.filled(size, 0),
			"first": P2Lib.filled(size, 0),
			"children": P2Lib.filled(size, 0),
			"mover": P2Lib.filled(size, 0),
			"move": P2Lib.filled(size, null),
			"visits": P2Lib.filled(size, 0),
			"share": P2Lib.filled(size, 0.0),
			"gain": P2Lib.filled(size, 0.0),
			"weight": P2Lib.filled(size, 0.0),
			"settled": P2Lib.filled(size, 0),
			"results": P2Lib.filled(size * self._scores.result.size(), 0.0),
			"proof": P2Lib.filled(size, 0),
			"distance": P2Lib.filled(size, 0),
			"passed": P2Lib.filled(size, 0)
		}

	func _begin():
		var request = self._request
		var progress = self._progress
		var count = self._moves.size()
		var size = P2Lib.greater(self._model.max_positions, count + 1)
		if size != self._tree.parent.size():
			self._tree = self._new_tree(size)
		var tree = self._tree
		self._children = self._order if request.shuffles else P2Lib.shuffled(
			self._order, request.seed_
		)
		P2Lib.clear_nodes(tree, 0, 1 + count, 0)
		P2Lib.write_into(tree.move, 1, self._states.bookmarks(0, self._children))
		tree.first[0] = 1
		tree.children[0] = count
		tree.mover[0] = request.seat
		for field in [
			progress.node,
			progress.played,
			progress.looked,
			progress.rng,
			progress.size,
			progress.glanced,
			progress.simulations
		]:
			P2Lib.write_into(field, 0, P2Lib.filled(field.size(), 0))
		progress.rng[0] = request.seed_ % 4294967296
		progress.size[0] = 1 + count
		P2Lib.clear_scores(self._scores)
		var known = int(request.style["horizon"])
		self._options = {
			"horizon": known if known != 0 else self._usual_horizon,
			"exploration": request.style["exploration"] * (
				self._scores.gain_span[0] if self._scores.gain_span[0] != 0 else 1.0
			),
			"tries_all": request.exact
		}
		self._is_done = self._moves.size() == 0

	func _work(limit):
		self._is_done = self._is_done or self._advance(self._options, limit - self.nodes)
		return self._is_done

	func _advance(options, nodes):
		var states = self._states
		var parts = P2Lib.tree_advance(
			states, states.moves, self._tree, self._progress, self._scores, options, nodes
		)
		var is_done = parts[0]
		var spent = parts[1]
		self.nodes += spent
		return is_done

	func _found(child):
		var tree = self._tree
		var proof = tree.proof[child]
		var moves = tree.distance[child] + 1
		if not (proof == PLAYING or proof == END_DRAW):
			var packed = P2Lib.won_in(moves) if proof == self._request.seat else P2Lib.lost_in(moves)
			return {"score": P2Lib.unpack(packed)}
		var visits = tree.visits[child]
		var result = self._result(child) if visits != 0 else 1.0 * 1 / P2Lib.greater(self._model.seats, 2)
		if proof == END_DRAW:
			return {"score": {"value": result}}
		# Alone and with no luck, a move is worth at least the best score that it has led to.
		var traits = self._model
		var is_floor = visits != 0 and traits.points and not (traits.has_rivals or traits.chance)
		var doubt = 0.0 if tree.settled[child] != 0 or is_floor else -0.5 / sqrt(P2Lib.greater(visits, 1))
		return {"score": {"value": result + doubt}}

	## Its share and its gain together, from 0 to 1.
	func _result(child):
		var scores = self._scores
		var share = self._tree.share[child]
		if scores.per_gain[0] == 0:
			return share
		var middle = 1.0 * (scores.lowest[0] + scores.highest[0]) / 2
		var result = share + scores.per_gain[0] * (self._tree.gain[child] - middle)
		if self._model.points:
			return result
		return 1.0 * (result + 1.0 * SOLO_GAIN_SPAN / 2) / (1 + SOLO_GAIN_SPAN)

	## If the best move ends a game for points with a lead, no noise may spoil that.
	func _as_win_in_one(child, best):
		var tree = self._tree
		if tree.settled[child] != 0 and tree.children[child] == 0 and tree.gain[child] > 0:
			return {"score": P2Lib.unpack(P2Lib.ended_with(tree.gain[child], 0.0))}
		return best

# Progress: Each field has one item.
# - node: Where the simulation is: a node, and then so many random moves on.
# - played
# - looked: 1 more than the index of a random move that is to be made next; or minus
# those drawn again.
# - rng
# - size: The nodes in the tree, and the root moves that have been made once to see if
# they end it.
# - glanced
# - simulations

# TreeOptions: What stays the same through one search.
# - horizon
# - exploration
# - tries_all: Whether to go on after the root is won, until every move has been
# tried.

# Tree: Each field has an item for each node. The root is node 0, and siblings are
# adjacent.
# - parent
# - first: Its first child, and how many it has.
# - children
# - mover: The seat to move.
# - move: The move that leads to it.
# - visits
# - share: The mean share and gain of the seat that made that move.
# - gain
# - weight: How little is known of it, 1 / sqrt(visits); or if chance leads to it, its
# odds.
# - settled: 1 if it is settled. Then `results` has a row for it, with each seat's
# share and then gain.
# - results
# - proof: If it is certain, the outcome; and in how many moves.
# - distance
# - passed: The settled child that the present simulation would have taken, or else 0.

# ------------------------------------------------------------------------------------
# Catching the two mistakes that no person makes, whatever search or noise has led to
# them: ending a turn with a free gain unused, and pacing about in front of a gain.

## For rules that have features.
class P2CommonSense extends P2Reviewer:
	var _value_now

	func _init(model):
		self.nodes = 0
		self._init_named_search(model)

	func _review(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.state = self._request.state
				task.seat = self._request.seat
				task.chosen = self._order[0]
				if P2Lib.is_decisive(
					self._given.values[task.chosen]
				) and self._given.values[task.chosen] > 0:
					return true
				self._value_now = self._simulator.value(task.state, task.seat)
				task._inner = {
					"_step": 0,
					"state": task.state,
					"move": self._moves[task.chosen],
					"seat": task.seat
				}
				task._step = 1
			if task._step == 1:
				if not self._simulator.glance(task._inner):
					return false
				task.glance = task._inner._result
				if not (
					self._has_long_turns and not (task.glance.keeps_turn or task.glance.result > 0)
				):
					task._step = 3
					continue
				task._inner = {"_step": 0, "chosen": task.chosen}
				task._step = 2
			if task._step == 2:
				if not self._use_a_free_gain(task._inner):
					return false
				task._step = 3
			if task._step == 3:
				task.is_planned = self._given.margin_of_error == INF and task.chosen == P2Lib.ranking_order(self._given, null)[0]
				if task.is_planned and task.glance.keeps_turn:
					# The planner has weighed the whole turn.
					return true
				if self._correction != null or task.glance.result != 0 or P2Lib.is_gain(
					task.glance.value, self._value_now
				):
					task._step = 5
					continue
				task._inner = {"_step": 0, "chosen": task.chosen}
				task._step = 4
			if task._step == 4:
				if not self._head_for_a_gain(task._inner):
					return false
				task._step = 5
			if task._step == 5:
				return true

	## One that cannot do harm at once, leaves the chosen move legal, and is not punished.
	func _use_a_free_gain(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.state = self._request.state
				task.seat = self._request.seat
				task.gains = {}
				task._items1 = P2Lib.sliced(self._order, 1, self._order.size())
				task._next1 = 0
				task._step = 1
			if task._step == 1:
				if not (task._next1 < task._items1.size()):
					task._step = 3
					continue
				task.index = task._items1[task._next1]
				task._next1 += 1
				task._inner = {
					"_step": 0,
					"state": task.state,
					"move": self._moves[task.index],
					"seat": task.seat
				}
				task._step = 2
			if task._step == 2:
				if not task.simulator.glance(task._inner):
					return false
				task.glance = task._inner._result
				task.is_safe = not (
					P2Lib.is_gain(self._value_now, task.glance.least) or self._is_lost(task.index)
				)
				if task.glance.keeps_turn and task.is_safe and P2Lib.is_gain(
					task.glance.value, self._value_now
				):
					task.gains[task.index] = task.glance
				task._step = 1
				continue
			if task._step == 3:
				task.last = P2Lib.label_of(self._model, self._moves[task.chosen])
				task.trials = P2Trials.new(task.simulator, 1)
				task.items = task.gains.keys()
				task.found = []
				for index in task.items:
					task.found.append(-task.gains[index].value)
				task.known = P2Lib.sorted_by(task.items, task.found, false)
				task._items2 = P2Lib.sliced(task.known, 0, MOST_GAINS_TRIED)
				task._next2 = 0
				task._step = 4
			if task._step == 4:
				if not (task._next2 < task._items2.size()):
					task._step = 8
					continue
				task.index = task._items2[task._next2]
				task._next2 += 1
				task._inner = {"_step": 0, "state": task.state, "move": self._moves[task.index]}
				task._step = 5
			if task._step == 5:
				if not task.simulator.outcomes(task._inner):
					return false
				task.answer2 = task._inner._result
				task.after = task.answer2[0][1]
				if P2Lib.place_of(self._model, task.last, task.simulator.moves(task.after)) == null:
					task._step = 4
					continue
				task.now = task.trials.of([task.last])
				task.later = task.trials.of(
					[P2Lib.label_of(self._model, self._moves[task.index]), task.last]
				)
				task._inner = {"_step": 0, "trial": task.now, "count": 1}
				task._step = 6
			if task._step == 6:
				if not task.trials.sample(task._inner):
					return false
				task._inner = {"_step": 0, "trial": task.later, "count": 1}
				task._step = 7
			if task._step == 7:
				if not task.trials.sample(task._inner):
					return false
				if task.trials.lead(task.later, task.now) >= 0:
					self._correction = [task.index, "a free gain"]
					return true
				task._step = 4
				continue
			if task._step == 8:
				return true

	## Search breadth first for the nearest one, while the rivals can do nothing that
	## counts.
	func _head_for_a_gain(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.root = self._request.state
				task.values = self._given.values
				task._inner = {"_step": 0, "state": task.root, "move": self._moves[task.chosen]}
				task._step = 1
			if task._step == 1:
				if not self._is_calm(task._inner):
					return false
				task.answer = task._inner._result
				if not task.answer:
					return true
				task.least = task.values[task.chosen] - self._given.margin_of_error
				task.starts = []
				for i in self._order:
					if task.values[i] >= task.least and not self._is_lost(i):
						task.starts.append(i)
				task.front = []
				for index in task.starts:
					task.front.append([task.root, self._moves[index], index])
				task.seen = {}
				task.seen[self._model.snapshot(task.root).key] = true
				task._step = 2
			if task._step == 2:
				if task.front.size() == 0:
					task._step = 13
					continue
				task.places = []
				task._items1 = task.front
				task._next1 = 0
				task._step = 3
			if task._step == 3:
				if not (task._next1 < task._items1.size()):
					task._step = 12
					continue
				task.item3 = task._items1[task._next1]
				task._next1 += 1
				task.state = task.item3[0]
				task.move = task.item3[1]
				task.start = task.item3[2]
				task._inner = {"_step": 0, "state": task.state, "move": task.move}
				task._step = 4
			if task._step == 4:
				if not self._after_replies(task._inner):
					return false
				task.after = task._inner._result
				task.holds = self._has_gained(task.after)
				if not task.holds:
					task._step = 6
					continue
				task._inner = {"_step": 0, "state": task.state, "move": task.move}
				task._step = 5
			if task._step == 5:
				if not self._is_calm(task._inner):
					return false
				task.answer3 = task._inner._result
				task.holds = task.answer3
				task._step = 6
			if task._step == 6:
				if not task.holds:
					task._step = 11
					continue
				task.is_new = task.start != task.chosen
				if not task.is_new:
					task._step = 8
					continue
				task._inner = {"_step": 0}
				task._step = 7
			if task._step == 7:
				if not self._can_pace(task._inner):
					return false
				task.answer4 = task._inner._result
				task.is_new = task.answer4
				task._step = 8
			if task._step == 8:
				task.holds3 = task.is_new
				if not task.holds3:
					task._step = 10
					continue
				task._inner = {"_step": 0, "state": task.root, "move": self._moves[task.start]}
				task._step = 9
			if task._step == 9:
				if not self._is_calm(task._inner):
					return false
				task.answer5 = task._inner._result
				task.holds3 = task.answer5
				task._step = 10
			if task._step == 10:
				if task.holds3:
					self._correction = [task.start, "heads for a gain"]
				return true
			if task._step == 11:
				task.key = self._model.snapshot(task.after).key
				if not task.seen.has(task.key) and self._model.mover(task.after) == self._request.seat:
					task.seen[task.key] = true
					task.places.append([task.after, task.start])
				if task.places.size() > WIDEST_FRONT:
					return true
				task._step = 3
				continue
			if task._step == 12:
				task.found3 = []
				for item4 in task.places:
					task.at = item4[0]
					task.start = item4[1]
					for move in task.simulator.moves(task.at):
						task.found3.append([task.at, move, task.start])
				task.front = task.found3
				task._step = 2
				continue
			if task._step == 13:
				return true

	func _has_gained(state):
		var simulator = self._simulator
		var seat = self._request.seat
		var result = simulator.result(state, self._model.outcome(state), seat)
		return result >= 0 and P2Lib.is_gain(simulator.value(state, seat), self._value_now)

	func _is_lost(index):
		return P2Lib.is_decisive(self._given.values[index]) and self._given.values[index] < 0

	## Whether no reply to the move changes anything that counts.
	func _is_calm(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.model = self._model
				task.seat = self._request.seat
				task._inner = {"_step": 0, "state": task.state, "move": task.move}
				task._step = 1
			if task._step == 1:
				if not task.simulator.outcomes(task._inner):
					return false
				task.answer = task._inner._result
				task.after = task.answer[0][1]
				task.known = task.model.mover(task.after)
				if task.known == null or task.known == task.seat:
					task._result = true
					return true
				task.value = task.simulator.value(task.after, task.seat)
				task._items1 = task.simulator.moves(task.after)
				task._next1 = 0
				task._step = 2
			if task._step == 2:
				if not (task._next1 < task._items1.size()):
					task._step = 4
					continue
				task.reply = task._items1[task._next1]
				task._next1 += 1
				task._inner = {
					"_step": 0, "state": task.after, "move": task.reply, "seat": task.seat
				}
				task._step = 3
			if task._step == 3:
				if not task.simulator.glance(task._inner):
					return false
				task.glance = task._inner._result
				if task.glance.result != 0 or P2Lib.is_gain(
					task.value, task.glance.least
				) or P2Lib.is_gain(task.glance.value, task.value):
					task._result = false
					return true
				task._step = 2
				continue
			if task._step == 4:
				task._result = true
				return true

	## The state when the seat is next to move, if each rival makes its last listed move.
	func _after_replies(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.model = self._model
				task.dice = task.simulator.dice(0)
				task.simulator.path = []
				task.parts = task.model.fork_with(task.state, task.move)
				task.state = task.parts[0]
				task.move = task.parts[1]
				task._inner = {
					"_step": 0, "state": task.state, "move": task.move, "dice": task.dice
				}
				task._step = 1
			if task._step == 1:
				if not task.simulator.step(task._inner):
					return false
				task.answer = task._inner._result
				task.state = task.answer
				task._step = 2
			if task._step == 2:
				task.known = task.model.mover(task.state)
				if task.known == null or task.known == self._request.seat:
					task._step = 4
					continue
				task.items = task.simulator.moves(task.state)
				task._inner = {
					"_step": 0,
					"state": task.state,
					"move": task.items[task.items.size() - 1],
					"dice": task.dice
				}
				task._step = 3
			if task._step == 3:
				if not task.simulator.step(task._inner):
					return false
				task.answer2 = task._inner._result
				task.state = task.answer2
				task._step = 2
				continue
			if task._step == 4:
				task._result = task.state
				return true

	## Whether different moves can come to the same, as there and back does to standing
	## still.
	##
	## Otherwise every move uses something up, and to pass over a gain is an ordinary
	## mistake.
	func _can_pace(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.model = self._model
				task.root = self._request.state
				task.ways = {}
				task.ways[task.model.snapshot(task.root).key] = []
				task._items1 = self._moves
				task._next1 = 0
				task._step = 1
			if task._step == 1:
				if not (task._next1 < task._items1.size()):
					task._step = 6
					continue
				task.first = task._items1[task._next1]
				task._next1 += 1
				task._inner = {"_step": 0, "state": task.root, "move": task.first}
				task._step = 2
			if task._step == 2:
				if not self._after_replies(task._inner):
					return false
				task.middle = task._inner._result
				task._items2 = task.simulator.moves(task.middle) if task.model.outcome(task.middle) == null else []
				task._next2 = 0
				task._step = 3
			if task._step == 3:
				if not (task._next2 < task._items2.size()):
					task._step = 5
					continue
				task.second = task._items2[task._next2]
				task._next2 += 1
				task._inner = {"_step": 0, "state": task.middle, "move": task.second}
				task._step = 4
			if task._step == 4:
				if not self._after_replies(task._inner):
					return false
				task.end = task._inner._result
				task.key = task.model.snapshot(task.end).key
				task.way = [
					P2Lib.label_of(task.model, task.first), P2Lib.label_of(task.model, task.second)
				]
				task.known = task.ways.get(task.key, task.way)
				task.ways[task.key] = task.known
				task.found = []
				for x in task.way:
					task.found.append(P2Lib.index_of(task.known, x) >= 0)
				task.holds = not (P2Lib.index_of(task.found, false) >= 0)
				if task.holds:
					task.found2 = []
					for x in task.known:
						task.found2.append(P2Lib.index_of(task.way, x) >= 0)
					task.holds = not (P2Lib.index_of(task.found2, false) >= 0)
				if not task.holds:
					task._result = true
					return true
				task._step = 3
				continue
			if task._step == 5:
				task._step = 1
				continue
			if task._step == 6:
				task._result = false
				return true

# Change: A move to make before the turn's action number `place`.
# - place
# - label
# - key: What its past showing is kept under.
# - promise: What it is ordered by.

# Runner: A changed plan in a race.
# - trial
# - key

## With a budget of 1, it only goes on with the request's plan, or else with the
## policy.
class P2TurnPlanner extends P2Stepwise:
	var _moves
	var _labels
	## The plan so far, and the index of the move that it begins with.
	var _first
	## The plan so far, and the index of the move that it begins with.
	var _plan
	## The index of the policy's move, and the plan that stands for leaving the turn to it.
	var _policy_move
	var _no_plan
	var _glances
	var _bot_scores
	var _trials
	var _best
	## By a change's key: how much it gained when it was last tried.
	var _showings
	var _value_now

	func _init(model):
		self.nodes = 0
		self._init_named_search(model)

	func ranking():
		if self._first == null:
			return {
				"moves": self._moves,
				"values": [],
				"nodes": self.nodes,
				"tie_order": [],
				"fallback": null,
				"has_all_replies": false,
				"even": null,
				"plan": [],
				"passing": null,
				"slips": null,
				"margin_of_error": 0.0,
				"correction": null
			}
		var ranking = P2Lib.ranking_ranking_of(self._candidates(self._first))
		ranking.nodes = self.nodes
		ranking.plan = self._plan
		ranking.margin_of_error = INF
		var others = []
		for index in range(self._moves.size()):
			if index != self._first:
				others.append(index)
		# As between several wins.
		ranking.tie_order = ([self._first] + others)
		var chosen
		if self._is_passing(self._first):
			chosen = self._first
		else:
			chosen = null
		ranking.passing = chosen
		ranking.slips = self._slips(self._first, ranking.values) if self._request.exact else []
		return ranking

	func _begin():
		self._moves = self._model.moves(self._request.state)
		var found = []
		for move in self._moves:
			found.append(P2Lib.label_of(self._model, move))
		self._labels = found
		var parts = P2Lib.first_legal(self._simulator, self._request.plan, self._moves)
		self._first = parts[0]
		self._plan = parts[1]
		self._policy_move = null
		self._no_plan = []
		self._glances = []
		self._bot_scores = {}
		self._trials = null
		self._best = null
		self._showings = {}

	func _search(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.request = self._request
				task.simulator = self._simulator
				if self._moves.size() < 2:
					if self._moves.size() > 0:
						task.chosen = 0
					else:
						task.chosen = null
					self._first = task.chosen
					return true
				self._budget = INF
				task._inner = {"_step": 0}
				task._step = 1
			if task._step == 1:
				if not self._look_at_each_move(task._inner):
					return false
				self._budget = P2Lib.greater(task.request.budget, self.nodes)
				task.can_judge = task.simulator.has_values or self._model.has("bot")
				task.holds = task.can_judge
				if task.holds:
					task.found = []
					for glance in self._glances:
						task.found.append(glance.result > 0)
					task.holds = not (P2Lib.index_of(task.found, true) >= 0)
				if not task.holds:
					task._step = 3
					continue
				task._inner = {"_step": 0}
				task._step = 2
			if task._step == 2:
				if not self._improve(task._inner):
					return false
				task._step = 3
			if task._step == 3:
				return true

	func _look_at_each_move(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.request = self._request
				task.simulator = self._simulator
				task.model = self._model
				task.state = task.request.state
				task.seat = task.request.seat
				self._value_now = task.simulator.value(task.state, task.seat)
				if self._first != null and task.request.budget == 1 and not task.request.exact:
					return true
				if task.model.has("bot"):
					task.dice = task.simulator.dice(0)
					self._bot_scores = P2Lib.model_bot_scores(
						task.model, task.state, task.seat, self._moves
					)
					task.items = self._bot_scores.keys()
					task.found = []
					for each in task.items:
						task.found.append(self._bot_scores[each])
					self._policy_move = task.items[P2Lib.place_of_largest(task.found)]
					task.dice.after_a_call()
					# A bot that tosses a coin is judged on the choice that it has made.
					self._no_plan = [
						self._labels[self._policy_move]
					] if task.dice.has_rolled else []
					self._follow(self._plan)
					if task.request.budget == 1 and not task.request.exact:
						return true
				task.glances = []
				task._next1 = 0
				task._step = 1
			if task._step == 1:
				if not (task._next1 < self._moves.size()):
					task._step = 5
					continue
				task.index = task._next1
				task._next1 += 1
				task.move = self._moves[task.index]
				task.label = self._labels[task.index]
				task._inner = {
					"_step": 0, "state": task.state, "move": task.move, "seat": task.seat
				}
				task._step = 2
			if task._step == 2:
				if not task.simulator.glance(task._inner):
					return false
				task.glance = task._inner._result
				task.holds = task.glance.result != 0
				if not task.holds:
					task._step = 4
					continue
				task._inner = {"_step": 0, "label": task.label, "result": task.glance.result}
				task._step = 3
			if task._step == 3:
				if not self._holds_in_other_deals(task._inner):
					return false
				task.answer2 = task._inner._result
				task.holds = not task.answer2
				task._step = 4
			if task._step == 4:
				if task.holds:
					task.glance = P2Lib.changed(task.glance, {"result": 0})
				task.glances.append(task.glance)
				task._step = 1
				continue
			if task._step == 5:
				self._glances = task.glances
				task.appeals = []
				for glance2 in task.glances:
					task.appeals.append(P2Lib.appeal(glance2, self._value_now))
				task.items2 = P2Lib.numbers_between(0, task.appeals.size())
				task.found3 = []
				for each in task.items2:
					task.found3.append(task.appeals[each])
				task.greedy = task.items2[P2Lib.place_of_largest_row(task.found3)]
				if not task.model.has("bot"):
					self._policy_move = task.greedy
					self._no_plan = [self._labels[task.greedy]]
					self._follow(self._plan)
				if task.glances[task.greedy].result > task.glances[self._first].result:
					self._follow([self._labels[task.greedy]])
				return true

	## With hidden cards, the position is one guess, and a win in that may be a gamble.
	func _holds_in_other_deals(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.seat = self._request.seat
				task.stop = DEALS_TO_BE_SURE if self._model.hidden_information else 0
				task._next1 = 0
				task._step = 1
			if task._step == 1:
				if not (task._next1 < task.stop):
					task._step = 3
					continue
				task.sample = task._next1
				task._next1 += 1
				task.state = task.simulator.root(task.sample)
				task.moves = task.simulator.moves(task.state)
				task.place = P2Lib.place_of(self._model, task.label, task.moves)
				if task.place == null:
					task._result = false
					return true
				task._inner = {
					"_step": 0,
					"state": task.state,
					"move": task.moves[task.place],
					"seat": task.seat
				}
				task._step = 2
			if task._step == 2:
				if not task.simulator.glance(task._inner):
					return false
				task.glance = task._inner._result
				if task.glance.result != task.result:
					task._result = false
					return true
				task._step = 1
				continue
			if task._step == 3:
				task._result = true
				return true

	func _improve(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.plan = self._plan if self._plan.size() > 0 else self._no_plan
				task._inner = {
					"_step": 0,
					"simulator": self._simulator,
					"plan": task.plan,
					"sample": TYPICAL,
					"rounds": 0,
					"lists_options": true
				}
				task._step = 1
			if task._step == 1:
				if not P2Lib.find_play_out(task._inner):
					return false
				task.own = task._inner._result
				# A greedy turn is slow to find again.
				if not self._model.has("bot"):
					task.found = []
					for action in P2Lib.sliced(task.own.turn, 0, task.own.turn.size() - 1):
						task.found.append(action.label)
					task.plan = task.found if task.found.size() > 0 else task.plan
				task._inner = {"_step": 0, "plan": task.plan}
				task._step = 2
			if task._step == 2:
				if not self._find_horizon(task._inner):
					return false
				task.answer2 = task._inner._result
				task.rounds = task.answer2[0]
				task.cost = task.answer2[1]
				task.trials = P2Trials.new(self._simulator, task.rounds)
				self._trials = task.trials
				task.best = task.trials.of(task.plan)
				task.turn = task.own.turn
				task.failures = 0
				task._inner = {"_step": 0, "trial": task.best, "count": 1}
				task._step = 3
			if task._step == 3:
				if not task.trials.sample(task._inner):
					return false
				self._keep(task.best)
				# The dice may have outdated it.
				if not (self._request.plan.size() > 0 and self._model.has("bot")):
					task._step = 8
					continue
				task.afresh = task.trials.of(self._no_plan)
				task._items1 = [task.best, task.afresh]
				task._next1 = 0
				task._step = 4
			if task._step == 4:
				if not (task._next1 < task._items1.size()):
					task._step = 6
					continue
				task.trial = task._items1[task._next1]
				task._next1 += 1
				task._inner = {"_step": 0, "trial": task.trial, "count": 1 + BLOCK}
				task._step = 5
			if task._step == 5:
				if not task.trials.sample(task._inner):
					return false
				task._step = 4
				continue
			if task._step == 6:
				if not (task.trials.lead(task.afresh, task.best) > 0):
					task._step = 8
					continue
				task.best = task.afresh
				task._inner = {"_step": 0, "trial": task.afresh}
				task._step = 7
			if task._step == 7:
				if not self._adopt(task._inner):
					return false
				task.answer3 = task._inner._result
				task.turn = task.answer3
				task._step = 8
			if task._step == 8:
				if not (task.failures < MOST_FAILED_ROUNDS):
					task._step = 13
					continue
				task.share = ROUND_SHARE if task.turn.size() > 1 else 1.0
				task.play_outs = P2Lib.greater(
					1.0 * (task.share * (self._budget - self.nodes)) / task.cost, 2 * STAGES
				)
				task.field = self._field(task.turn, task.play_outs)
				if task.field.size() == 0:
					return true
				task._inner = {
					"_step": 0, "field": task.field, "best": task.best, "play_outs": task.play_outs
				}
				task._step = 9
			if task._step == 9:
				if not self._race(task._inner):
					return false
				task.winner = task._inner._result
				task.entrants = []
				task.found3 = []
				for each in task.field.keys():
					task.found3.append(task.field[each])
				for runner in task.found3:
					task.entrants.append(runner.trial)
				if not task.trials.is_better(
					task.winner, task.best, task.entrants, self._request.style["caution"]
				):
					task._step = 11
					continue
				task.best = task.winner
				task._inner = {"_step": 0, "trial": task.winner}
				task._step = 10
			if task._step == 10:
				if not self._adopt(task._inner):
					return false
				task.answer5 = task._inner._result
				task.turn = task.answer5
				task.failures = 0
				task._step = 12
				continue
			if task._step == 11:
				task.failures += 1 if self._simulator.is_random else 0
				task._step = 12
			if task._step == 12:
				task._step = 8
				continue
			if task._step == 13:
				return true

	func _adopt(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				self._keep(task.trial)
				task._inner = {
					"_step": 0,
					"simulator": self._simulator,
					"plan": task.trial.plan,
					"sample": TYPICAL,
					"rounds": 0,
					"lists_options": true
				}
				task._step = 1
			if task._step == 1:
				if not P2Lib.find_play_out(task._inner):
					return false
				task.answer = task._inner._result
				task._result = task.answer.turn
				return true

	## The rounds that a play-out is to last, and about how many nodes that takes.
	func _find_horizon(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.least = self._request.style["horizon"]
				task.rounds = 1 if task.simulator.has_values else TO_THE_END
				task._step = 1
			if task._step == 1:
				task.before = self.nodes
				task._inner = {
					"_step": 0,
					"simulator": task.simulator,
					"plan": task.plan,
					"sample": 0,
					"rounds": task.rounds,
					"lists_options": false
				}
				task._step = 2
			if task._step == 2:
				if not P2Lib.find_play_out(task._inner):
					return false
				task.ending = task._inner._result
				task.cost = P2Lib.greater(self.nodes - task.before, 1)
				if task.rounds == TO_THE_END or task.ending.moves >= self._model.move_limit:
					task._result = [task.rounds, task.cost]
					return true
				if task.least != 0 or task.simulator.is_random:
					task.is_enough = task.ending.is_over or task.ending.moves >= (
						task.least if task.least != 0 else USUAL_HORIZON
					)
				else:
					task.is_enough = 2 * task.cost * PLAY_OUTS_A_MOVE * self._moves.size() > self._budget
					if task.ending.is_over and not task.is_enough:
						task._result = [TO_THE_END, task.cost]
						return true
				if task.is_enough:
					task._result = [task.rounds, task.cost]
					return true
				task.rounds *= 2
				task._step = 1
				continue
			if task._step == 3:
				return true

	## The most promising changes that there is time to try.
	func _field(turn, play_outs):
		var is_random = self._simulator.is_random
		var field = {}
		var room = P2Lib.greater(2, play_outs * (FIRST_STAGE_SHARE if is_random else 1.0))
		for change in self._changes(turn):
			var made = []
			for action in P2Lib.sliced(turn, 0, change.place):
				made.append(action.label)
			var rest = turn[change.place].plan if turn.size() > 1 else []
			var plan = ((made + [change.label]) + P2Lib.without(rest, change.label))
			if is_random or (not self._trials.tried.has(P2Lib.joined(plan, "|"))):
				field[P2Lib.joined(plan, "|")] = {"trial": self._trials.of(plan), "key": change.key}
			if field.size() >= room:
				break
		return field

	## Best first. The order of a turn's actions seldom matters, so a move is first tried
	## only where it first becomes legal; but the turn's last move, which may end it,
	## everywhere.
	func _changes(turn):
		var glances = {}
		for index in range(self._glances.size()):
			var glance2 = self._glances[index]
			glances[self._labels[index]] = glance2
		var scores = {}
		for index in self._bot_scores.keys():
			var score2 = self._bot_scores[index]
			scores[self._labels[index]] = score2
		var is_greedy = not self._model.has("bot")
		var seen = {}
		var changes = []
		for place in range(turn.size()):
			var action = turn[place]
			var luck = P2Lib.counter_rng_draws(
				self._request.seed_ + place, STREAM_ORDER, 0, action.options.size()
			)
			for index4 in range(action.options.size()):
				var label = action.options[index4]
				var tie_break = luck[index4]
				var glance = glances.get(label)
				var is_last = label == turn[turn.size() - 1].label
				if label == action.label or (place == 0 and glance != null and glance.result < 0):
					continue
				var is_new = is_last or (not seen.has(label))
				var key = P2Lib.joined([label, P2Lib.data_text(place * (1 if is_last else 0))], "|")
				var gain = glance.value - self._value_now if glance != null and is_greedy else 0.0
				var score = scores.get(label, -INF)
				var showing = self._showings.get(key, LEAST_GAP)
				changes.append(
					{
						"place": place,
						"label": label,
						"key": key,
						"promise": [
							1 if is_new else 0, showing, 1 if is_last else 0, score, gain, tie_break
						]
					}
				)
			for key3 in action.options:
				seen[key3] = true
		var found3 = []
		for change in changes:
			found3.append(change.promise)
		return P2Lib.sorted_by_rows(changes, found3, true)

	func _race(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.trials = self._trials
				task.runners = []
				task.found2 = []
				for each in task.field.keys():
					task.found2.append(task.field[each])
				for each in task.found2:
					task.runners.append(each.trial)
				task.samples = 0
				task.most = INF if task.trials.by_results else PLANNER_MOST_SAMPLES
				task._next1 = 0
				task._step = 1
			if task._step == 1:
				if not (task._next1 < STAGES):
					task._step = 6
					continue
				task.stage = task._next1
				task._next1 += 1
				# Those that an earlier round has sampled go on from there.
				if task.stage != 0:
					task.found3 = []
					for trial in task.runners:
						task.found3.append(trial.values.size())
					task.samples = P2Lib.greater(task.samples, int(P2Lib.smallest(task.found3)))
				task.samples = int(
					P2Lib.lesser(
						task.samples + P2Lib.greater(
							1, 1.0 * (1.0 * task.play_outs / STAGES) / (task.runners.size() + 1)
						),
						task.most
					)
				)
				task._inner = {"_step": 0, "trial": task.best, "count": task.samples}
				task._step = 2
			if task._step == 2:
				if not task.trials.sample(task._inner):
					return false
				task._items2 = task.runners
				task._next2 = 0
				task._step = 3
			if task._step == 3:
				if not (task._next2 < task._items2.size()):
					task._step = 5
					continue
				task.trial = task._items2[task._next2]
				task._next2 += 1
				task._inner = {"_step": 0, "trial": task.trial, "count": task.samples}
				task._step = 4
			if task._step == 4:
				if not task.trials.sample(task._inner):
					return false
				self._showings[task.field[P2Lib.joined(task.trial.plan, "|")].key] = task.trials.lead(task.trial, task.best)
				if not self._simulator.is_random and task.trials.lead(
					task.trial, self._best if self._best != null else task.best
				) > 1e-09:
					# In case the budget ends here.
					self._keep(task.trial)
				task._step = 3
				continue
			if task._step == 5:
				task.found4 = []
				for trial in task.runners:
					task.found4.append(task.trials.lead(trial, task.best))
				P2Lib.write_into(task.runners, 0, P2Lib.sorted_by(task.runners, task.found4, true))
				task.count = int(ceil(task.runners.size() * SURVIVORS))
				task.known = P2Lib.planner_distinct(task.runners, task.best)
				task.known2 = P2Lib.sliced(task.known, 0, task.count)
				task.runners = task.known2 if task.known2.size() > 0 else P2Lib.sliced(task.runners, 0, 1)
				task._step = 1
				continue
			if task._step == 6:
				task._result = task.runners[0]
				return true

	func _keep(trial):
		self._best = trial
		self._follow(trial.plan)

	func _follow(plan):
		var parts = P2Lib.first_legal(self._simulator, plan, self._moves)
		var place = parts[0]
		self._plan = parts[1]
		var chosen
		if place == null:
			chosen = self._policy_move
		else:
			chosen = place
		self._first = chosen

	## A move is worth the best plan that begins with it, measured against the chosen one.
	func _candidates(first):
		var found = self._tried_candidates()
		if not found.has(first):
			var value = self._glances[first].value if self._glances.size() > 0 else 0.0
			found[first] = {"move": self._moves[first], "value": value}
		var found2 = []
		var found3 = []
		for each in found.keys():
			found3.append(found[each])
		for each in found3:
			found2.append(each.value if each.value != null and each.value != 0 else 0.0)
		var lowest = P2Lib.smallest(found2)
		var untried = lowest - P2Lib.greater(1.0, P2Lib.magnitude(lowest) * LEAST_GAP)
		var candidates = []
		for index in range(self._moves.size()):
			var move = self._moves[index]
			var result = self._glances[index].result if self._glances.size() > 0 else 0
			if result != 0:
				candidates.append(
					{"move": move, "value": P2Lib.won_in(1) if result > 0 else P2Lib.lost_in(1)}
				)
			else:
				var not_tried = {"move": move, "value": untried}
				candidates.append(found.get(index, not_tried))
		return candidates

	func _tried_candidates():
		var trials = self._trials
		var best = self._best
		if not (trials != null and best != null):
			return {}
		var top = trials.mean(best)
		var places = {}
		for index3 in range(self._labels.size()):
			var label = self._labels[index3]
			places[label] = index3
		var leaders = {}
		var found3 = []
		for each in trials.tried.keys():
			found3.append(trials.tried[each])
		var index
		var value
		for trial in found3:
			if trial.plan.size() > 0:
				index = places.get(trial.plan[0])
			else:
				index = self._policy_move
			if trial.first != null and index != null:
				var gap = P2Lib.greater(
					-trials.lead(trial, best), LEAST_GAP * P2Lib.greater(1.0, P2Lib.magnitude(top))
				)
				value = top if trial == best else top - gap
				if (not leaders.has(index)) or value > leaders[index][0]:
					leaders[index] = [value, trial]
		var found = {}
		for key in leaders.keys():
			index = key
			var parts = leaders[key]
			value = parts[0]
			var trial = parts[1]
			found[index] = {"move": self._moves[index], "value": value}
		return found

	func _is_passing(first):
		if self._glances.size() == 0 or self._policy_move == null:
			return false
		var chosen = self._glances[first]
		var usual = self._glances[self._policy_move]
		return usual.keeps_turn and not chosen.keeps_turn and chosen.value == self._value_now

	func _slips(first, values):
		if self._glances.size() == 0:
			return []
		var right = self._glances[first]
		var names = []
		for each in self._moves:
			names.append(self._model.move_name(each))
		var alike = P2Lib.likenesses(names, names[first])
		var others = []
		for index in range(self._glances.size()):
			var glance = self._glances[index]
			if index != first and P2Lib.is_excusable(glance, right, self._value_now):
				others.append(index)
		# Then most other moves only put the right one off.
		if right.keeps_turn:
			var found3 = []
			for index in others:
				if alike[index] != 0:
					found3.append(index)
			others = found3 if found3.size() > 0 else others
		var scores = []
		for index in range(names.size()):
			scores.append(self._bot_scores.get(index, -INF))
		var worth = P2Lib.filled(names.size(), 0.0) if right.keeps_turn else values
		var closeness = []
		for index in range(names.size()):
			closeness.append([scores[index], worth[index], alike[index]])
		return P2Lib.nearest(others, closeness, self._request.seed_)

# Action: One move of the planned turn.
# - label
# - plan: What was left of the plan before it, and the moves that were legal; if those
# were asked for.
# - options

# Ending: Where a play-out stopped, for the searching seat.
# - state
# - is_over
# - result: 1 for a win, -1 for a loss, and otherwise 0.
# - moves
# - turn

# ------------------------------------------------------------------------------------
# Checking a search's move against the game's own bot, by play-outs to the end.
#
# A search sees tactics that the bot does not, but its features may know less. So its
# move stands unless another is shown to do better. In those play-outs the bot plays
# for both sides, and so may throw away a good position: one that is lost does not
# show that the search's move was bad.

## For games with no luck and no secrets.
class P2SecondOpinion extends P2Reviewer:
	func _init(model):
		self.nodes = 0
		self._init_named_search(model)

	func _review(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.values = self._given.values
				task.request = self._request
				if P2Lib.is_decisive(task.values[self._order[0]]):
					return true
				task.simulator.dice(0)
				task.scores = P2Lib.model_bot_scores(
					self._model, task.request.state, task.request.seat, self._moves
				)
				task.own = self._order[0]
				task.items = task.scores.keys()
				task.found = []
				for each in task.items:
					task.found.append(task.scores[each])
				task.bots = task.items[P2Lib.place_of_largest(task.found)]
				task.trials = P2Trials.new(task.simulator, TO_THE_END)
				task.best = self._trial_of(task.trials, task.own)
				task._inner = {"_step": 0, "trial": task.best, "count": 1}
				task._step = 1
			if task._step == 1:
				if not task.trials.sample(task._inner):
					return false
				task.others = []
				for i in P2Lib.library_distinct(([task.bots] + self._order)):
					if i != task.own:
						task.others.append(i)
				task.found3 = []
				for index in task.others:
					if not P2Lib.is_decisive(task.values[index]):
						task.found3.append(index)
				task.others = task.found3
				# One play-out says how each would end, against the bot.
				if task.simulator.is_random:
					task._step = 7
					continue
				task._items1 = task.others
				task._next1 = 0
				task._step = 2
			if task._step == 2:
				if not (task._next1 < task._items1.size()):
					task._step = 4
					continue
				task.index = task._items1[task._next1]
				task._next1 += 1
				if task.best.results[0] > 0:
					task._step = 4
					continue
				task._inner = {
					"_step": 0, "trial": self._trial_of(task.trials, task.index), "count": 1
				}
				task._step = 3
			if task._step == 3:
				if not task.trials.sample(task._inner):
					return false
				if task.trials.lead(
					self._trial_of(task.trials, task.index), task.best
				) > CLEAR_GAIN:
					task.best = self._trial_of(task.trials, task.index)
					self._correction = [task.index, "did better in a play-out"]
				task._step = 2
				continue
			if task._step == 4:
				task.holds = self._correction != null
				if not task.holds:
					task._step = 6
					continue
				task._inner = {"_step": 0, "result": task.best.first.result, "index": task.own}
				task._step = 5
			if task._step == 5:
				if not self._can_reach(task._inner):
					return false
				task.answer = task._inner._result
				task.holds = task.answer
				task._step = 6
			if task._step == 6:
				if task.holds:
					self._correction = null
				task._step = 11
				continue
			if task._step == 7:
				if not (P2Lib.index_of(task.others, task.bots) >= 0):
					task._step = 11
					continue
				task._next2 = 2
				task._step = 8
			if task._step == 8:
				if not (task._next2 < SECOND_OPINION_MOST_SAMPLES):
					task._step = 11
					continue
				task.count = task._next2
				task._next2 += 1
				task._inner = {"_step": 0, "trial": task.best, "count": task.count}
				task._step = 9
			if task._step == 9:
				if not task.trials.sample(task._inner):
					return false
				task.other = self._trial_of(task.trials, task.bots)
				task._inner = {"_step": 0, "trial": task.other, "count": task.count}
				task._step = 10
			if task._step == 10:
				if not task.trials.sample(task._inner):
					return false
				task.is_clear = task.trials.lead(task.other, task.best) > CLEAR_GAIN
				task.is_better = task.is_clear and task.trials.is_better(
					task.other, task.best, [task.other], 1.0
				)
				if task.is_better:
					task.chosen = [task.bots, "did better in play-outs"]
				else:
					task.chosen = null
				self._correction = task.chosen
				task._step = 8
				continue
			if task._step == 11:
				return true

	## Whether, after this move, any choice at the seat's next one leads to such a result.
	func _can_reach(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.model = self._model
				task.seat = self._request.seat
				task._inner = {
					"_step": 0,
					"state": self._request.state,
					"move": self._moves[task.index],
					"until": task.seat
				}
				task._step = 1
			if task._step == 1:
				if not self._play_on(task._inner):
					return false
				task.middle = task._inner._result
				task._items1 = task.simulator.moves(task.middle) if task.model.outcome(task.middle) == null else []
				task._next1 = 0
				task._step = 2
			if task._step == 2:
				if not (task._next1 < task._items1.size()):
					task._step = 4
					continue
				task.move = task._items1[task._next1]
				task._next1 += 1
				task._inner = {"_step": 0, "state": task.middle, "move": task.move, "until": null}
				task._step = 3
			if task._step == 3:
				if not self._play_on(task._inner):
					return false
				task.end = task._inner._result
				if task.simulator.result(
					task.end, task.model.outcome(task.end), task.seat
				) >= task.result:
					task._result = true
					return true
				task._step = 2
				continue
			if task._step == 4:
				task._result = false
				return true

	## The move, and then the bot's, until that seat is to move or the game is over.
	func _play_on(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.model = self._model
				task.dice = task.simulator.dice(0)
				task.simulator.path = []
				task.parts = task.model.fork_with(task.state, task.move)
				task.state = task.parts[0]
				task.move = task.parts[1]
				task._next1 = 0
				task._step = 1
			if task._step == 1:
				if not (task._next1 < task.model.move_limit):
					task._step = 3
					continue
				task.index = task._next1
				task._next1 += 1
				task._inner = {
					"_step": 0, "state": task.state, "move": task.move, "dice": task.dice
				}
				task._step = 2
			if task._step == 2:
				if not task.simulator.step(task._inner):
					return false
				task.answer = task._inner._result
				task.state = task.answer
				task.mover = task.model.mover(task.state)
				if task.mover == null or task.mover == task.until:
					task._step = 3
					continue
				task.move = P2Lib.bot_move(task.model, task.state, task.mover)
				task.dice.after_a_call()
				task._step = 1
				continue
			if task._step == 3:
				task._result = task.state
				return true

	func _trial_of(trials, index):
		return trials.of([P2Lib.label_of(self._model, self._moves[index])])

# ------------------------------------------------------------------------------------
# Making moves on copies of a position, with dice that repeat.
#
# Every method that makes moves is a generator, which yields once for each.

# Glance: What one move leads to at once, over the ways in which its dice can fall.
# - value: The mean value afterwards to its maker, and the least.
# - least
# - result: 1 for a certain win, -1 for a certain loss, and otherwise 0.
# - keeps_turn: Whether its maker is sure to move again.

## One sample's luck. The nth roll of a turn is the same whichever moves have led to
## it, so two plans are compared on the same luck (common random numbers).
class P2Dice:
	var _seed
	var _sample
	var _luck
	var _turn
	var _rolls
	var has_rolled

	func _init(seed_, sample, luck):
		self._seed = seed_
		self._sample = sample
		self._luck = luck
		self._turn = 0
		self._rolls = 0
		self.has_rolled = false
		self.resume()

	func next_turn():
		self._turn = self._turn + 1
		self._rolls = 0
		self.resume()

	## The game's own code has run, and may have drawn numbers.
	func after_a_call():
		if self._luck.has_drawn():
			self._rolls = self._rolls + 1
			self.has_rolled = true
			self.resume()

	func pick(odds):
		var whole = P2Lib.sum_of(odds)
		var point = self._luck.fraction()
		self.after_a_call()
		if self._sample == TYPICAL and 2 * P2Lib.largest(odds) > whole:
			return P2Lib.index_of(odds, P2Lib.largest(odds))
		var left = point * whole
		for index in range(odds.size()):
			var each = odds[index]
			left -= each
			if left < 0:
				return index
		return P2Lib.index_of(odds, P2Lib.largest(odds))

	## Make these the dice that the game's own code draws from.
	func resume():
		var block = (self._sample + BLOCK) / BLOCK
		var place = (self._sample + BLOCK) % BLOCK
		var stream = (block * 1009 + self._turn) * 1013 + self._rolls
		var seed_ = P2Lib.random_below(self._seed + stream * 65537, SIMULATOR_SEEDS)[0]
		var is_typical = self._sample == TYPICAL
		self._luck.begin(
			{"seed_": seed_, "sample": 0, "samples": 1, "is_typical": true} if is_typical else {
				"seed_": seed_, "sample": place, "samples": BLOCK, "is_typical": false
			}
		)

## For one request. Values are by its style.
class P2Simulator:
	var model
	var request
	var has_values
	## Whether dice, cards or a bot's own random choices have been met.
	var is_random
	var _has_odds
	var _teams
	## The moves since the root, to say where the game's code has crashed.
	var path
	var _dealer

	func _init(model, request):
		self.model = model
		self.request = request
		self.has_values = model.has("features")
		self.is_random = model.hidden_information
		self._has_odds = model.chance
		self._teams = model.teams
		self.path = []
		self._dealer = null

	func dice(sample):
		return P2Dice.new(self.request.seed_ % SIMULATOR_SEEDS, sample, self.model.luck())

	## A state of its own, to `step` on. With hidden cards, each sample has another deal.
	func root(sample):
		var model = self.model
		var request = self.request
		self.path = []
		if not model.hidden_information:
			return model.fork(request.state)
		if self._dealer == null:
			self._dealer = model.dealer(model.view(request.state, request.seat), request.seat)
		return model.fork(self._dealer.apply(request.seed_ % SIMULATOR_SEEDS + sample + 1))

	func moves(state):
		var moves = self.model.moves(state)
		if moves.size() == 0:
			P2Lib.fail("there are no moves, but the game has no outcome")
			return null
		return moves

	func value(state, seat):
		if not self.has_values:
			return 0.0
		return P2Lib.as_estimate(self.model.value(self.request.style, state, seat))

	## 1 if the seat has won, -1 if it has lost, and otherwise 0.
	func result(state, outcome, seat):
		var traits = self.model
		if outcome != null and traits.points and traits.has_rivals:
			var lead = self.model.lead(state, seat)
			return (1 if lead > 0 else 0) - (1 if lead < 0 else 0)
		if outcome == null or outcome == END_DRAW:
			return 0
		return 1 if outcome >= 0 and self._teams[outcome] == self._teams[seat] else -1

	## The state after a move and any chance that follows. `state` may be changed.
	func step(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				self.path.append(task.move)
				task.state = self.model.step(task.state, task.move)
				task.dice.after_a_call()
				task._step = 1
				return false
			if task._step == 1:
				task.stop = MOST_CHANCE_MOVES if self._has_odds else 0
				task._next1 = 0
				task._step = 2
			if task._step == 2:
				if not (task._next1 < task.stop):
					task._step = 4
					continue
				task.index = task._next1
				task._next1 += 1
				task.odds = self.odds(task.state)
				if task.odds.size() == 0:
					task._step = 4
					continue
				task.move = self.moves(task.state)[task.dice.pick(task.odds)]
				self.path.append(task.move)
				task.state = self.model.step(task.state, task.move)
				task.dice.after_a_call()
				task._step = 3
				return false
			if task._step == 3:
				task._step = 2
				continue
			if task._step == 4:
				self.is_random = task.dice.has_rolled or self.is_random
				task._result = task.state
				return true

	func odds(state):
		var odds = self.model.odds(state)
		return odds if odds.size() > 0 and self.model.outcome(state) == null else []

	## New states that a move may lead to, with their shares: all, or else a few samples.
	func outcomes(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.model = self.model
				task.path = self.path
				task.dice = self.dice(0)
				task.length = task.path.size()
				task.path.append(task.move)
				task.after = task.model.play(task.state, task.move)
				task.dice.after_a_call()
				task._step = 1
				return false
			if task._step == 1:
				task.found = [[1.0, task.after]]
				task.holds = not task.dice.has_rolled
				if task.holds:
					task.odds = self.odds(task.after)
					task.holds = task.odds.size() > 0
				if not task.holds:
					task._step = 4
					continue
				self.is_random = true
				task.found = []
				task.items = self.moves(task.after)
				task._next1 = 0
				task._step = 2
			if task._step == 2:
				if not (task._next1 < task.items.size()):
					task._step = 4
					continue
				task.index = task._next1
				task._next1 += 1
				task.event = task.items[task.index]
				task.share = task.odds[task.index]
				if not (task.share != 0 and task.odds.size() <= BLOCK):
					task._step = 3
					continue
				P2Lib.truncate(task.path, task.length + 1)
				task.path.append(task.event)
				task.found.append(
					[
						1.0 * task.share / P2Lib.sum_of(task.odds),
						task.model.play(task.after, task.event)
					]
				)
				task.dice.after_a_call()
				task._step = 3
				return false
			if task._step == 3:
				task._step = 2
				continue
			if task._step == 4:
				task.holds2 = task.dice.has_rolled or task.found.size() == 0
				if not task.holds2:
					task.found2 = []
					for item in task.found:
						task.each = item[1]
						task.found2.append(self.odds(task.each).size() > 0)
					task.holds2 = P2Lib.index_of(task.found2, true) >= 0
				if not task.holds2:
					task._step = 7
					continue
				task.found = []
				task._next2 = 0
				task._step = 5
			if task._step == 5:
				if not (task._next2 < BLOCK):
					task._step = 7
					continue
				task.sample = task._next2
				task._next2 += 1
				P2Lib.truncate(task.path, task.length)
				task.dice = self.dice(task.sample)
				task.parts = task.model.fork_with(task.state, task.move)
				task.own = task.parts[0]
				task.own_move = task.parts[1]
				task._inner = {
					"_step": 0, "state": task.own, "move": task.own_move, "dice": task.dice
				}
				task._step = 6
			if task._step == 6:
				if not self.step(task._inner):
					return false
				task.answer = task._inner._result
				task.found.append([1.0 * 1 / BLOCK, task.answer])
				task._step = 5
				continue
			if task._step == 7:
				P2Lib.truncate(task.path, task.length)
				task._result = task.found
				return true

	func glance(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.mean = 0.0
				task.values = []
				task.results = []
				task.keeps_turn = self.model.has_rivals
				task._inner = {"_step": 0, "state": task.state, "move": task.move}
				task._step = 1
			if task._step == 1:
				if not self.outcomes(task._inner):
					return false
				task.answer = task._inner._result
				for item in task.answer:
					task.share = item[0]
					task.after = item[1]
					task.outcome = self.model.outcome(task.after)
					task.values.append(self.value(task.after, task.seat))
					task.mean += task.share * task.values[task.values.size() - 1]
					task.results.append(self.result(task.after, task.outcome, task.seat))
					task.keeps_turn = task.keeps_turn and task.outcome == null and self.model.turn(task.after) == task.seat
				task.result = task.results[0] if int(
					P2Lib.smallest(task.results)
				) == int(P2Lib.largest(task.results)) else 0
				task._result = {
					"value": task.mean,
					"least": P2Lib.smallest(task.values),
					"result": task.result,
					"keeps_turn": task.keeps_turn
				}
				return true

# Survey: The defaults are for a game of which nothing is known.
# - has_long_turns: Whether a seat may make several moves in a row, while it has
# rivals.
# - is_wide
# - has_dice

# ------------------------------------------------------------------------------------
# The lookout for turns of several actions: a threat is whatever the rival's next can
# do.

## As `Lookout`. Of a turn with too many lines for its budget, it tries only the first
## action.
##
## However many actions it takes, such a loss ranks as one in two moves.
class P2TurnLookout extends P2Reviewer:
	## By the root move's index: a line that loses.
	var _losses
	## For each action of the rival's turn, the move that last led to a win.
	var _killers
	## However small the budget, there is room for the first action of a few replies.
	var _most_lines

	func _init(model):
		self.nodes = 0
		self._init_named_search(model)

	func ranking():
		var given = P2Lib.changed(self._given, {"nodes": self.nodes})
		var values = given.values.duplicate()
		for index in self._losses.keys():
			var line = self._losses[index]
			values[index] = P2Lib.lost_in(P2Lib.lesser(line.size(), 2))
		return P2Lib.changed(given, {"values": values})

	func _begin():
		self._losses = {}
		self._killers = {}
		self._begin_reviewer()
		# However small the budget, there is room for the first action of a few replies.
		self._most_lines = 1.0 * self._budget / 2
		self._budget = self._budget + 8 * self._moves.size()

	func _review(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.safe_moves = 0
				task._items1 = self._order
				task._next1 = 0
				task._step = 1
			if task._step == 1:
				if not (task._next1 < task._items1.size()):
					task._step = 4
					continue
				task.index = task._items1[task._next1]
				task._next1 += 1
				if task.safe_moves == self._request.review.safe_moves:
					return true
				if P2Lib.loses_at_once(self._given.values[task.index]):
					task._step = 3
					continue
				task._inner = {
					"_step": 0,
					"state": self._request.state,
					"move": self._moves[task.index],
					"rival": null,
					"room": 0
				}
				task._step = 2
			if task._step == 2:
				if not self._loss_after(task._inner):
					return false
				task.line = task._inner._result
				if task.line.size() > 0:
					self._losses[task.index] = task.line
				task.safe_moves += 1 if task.line.size() == 0 else 0
				task._step = 3
			if task._step == 3:
				task._step = 1
				continue
			if task._step == 4:
				return true

	## A line from `move` on that loses whatever the seat does; empty if there is none.
	##
	## `rival` is the one whose turn it is, with `room` more actions to be tried.
	func _loss_after(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.model = self._model
				task.seat = self._request.seat
				task.dice = task.simulator.dice(0)
				task.length = task.simulator.path.size()
				task.simulator.path.append(task.move)
				task.after = task.model.play(task.state, task.move)
				task.dice.after_a_call()
				task._step = 1
				return false
			if task._step == 1:
				task.outcome = task.model.outcome(task.after)
				task.rest = []
				task.is_lost = not task.dice.has_rolled and task.simulator.result(
					task.after, task.outcome, task.seat
				) < 0
				if not (
					task.outcome == null
					and not (task.dice.has_rolled or task.simulator.odds(task.after).size() > 0)
				):
					task._step = 3
					continue
				task._inner = {
					"_step": 0, "state": task.after, "rival": task.rival, "room": task.room
				}
				task._step = 2
			if task._step == 2:
				if not self._loss_from(task._inner):
					return false
				task.answer = task._inner._result
				task.rest = task.answer
				task._step = 3
			if task._step == 3:
				P2Lib.truncate(task.simulator.path, task.length)
				task._result = ([task.move] + task.rest) if task.is_lost or task.rest.size() > 0 else []
				return true

	func _loss_from(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.model = self._model
				task.seat = self._request.seat
				task.mover = task.model.turn(task.state)
				task.moves = self._simulator.moves(task.state)
				task.line = []
				if not (task.rival == null and task.mover == task.seat):
					task._step = 6
					continue
				task.is_within_reach = self._simulator.path.size() < LONGEST_TURN
				if not task.is_within_reach:
					task._step = 2
					continue
				task._inner = {"_step": 0, "state": task.state}
				task._step = 1
			if task._step == 1:
				if not self._is_small(task._inner):
					return false
				task.answer = task._inner._result
				task.is_within_reach = task.answer
				task._step = 2
			if task._step == 2:
				task._items1 = task.moves if task.is_within_reach else []
				task._next1 = 0
				task._step = 3
			if task._step == 3:
				if not (task._next1 < task._items1.size()):
					task._step = 5
					continue
				task.move = task._items1[task._next1]
				task._next1 += 1
				task._inner = {
					"_step": 0, "state": task.state, "move": task.move, "rival": null, "room": 0
				}
				task._step = 4
			if task._step == 4:
				if not self._loss_after(task._inner):
					return false
				task.answer2 = task._inner._result
				task.line = task.answer2
				if task.line.size() == 0:
					task._step = 5
					continue
				task._step = 3
				continue
			if task._step == 5:
				task._result = task.line
				return true
			if task._step == 6:
				if not (
					task.rival == null
					and task.model.teams[task.mover] != task.model.teams[task.seat]
				):
					task._step = 8
					continue
				task.rival = task.mover
				task._inner = {"_step": 0, "state": task.state}
				task._step = 7
			if task._step == 7:
				if not self._is_small(task._inner):
					return false
				task.answer3 = task._inner._result
				task.room = LONGEST_TURN if task.answer3 else 1
				task._step = 8
			if task._step == 8:
				if task.mover != task.rival or task.room == 0:
					task._result = []
					return true
				task.killer = P2Lib.place_of(task.model, self._killers.get(task.room), task.moves)
				if task.killer != null:
					task.moves.insert(0, P2Lib.take(task.moves, task.killer))
				task._items2 = task.moves
				task._next2 = 0
				task._step = 9
			if task._step == 9:
				if not (task._next2 < task._items2.size()):
					task._step = 11
					continue
				task.move = task._items2[task._next2]
				task._next2 += 1
				task._inner = {
					"_step": 0,
					"state": task.state,
					"move": task.move,
					"rival": task.rival,
					"room": task.room - 1
				}
				task._step = 10
			if task._step == 10:
				if not self._loss_after(task._inner):
					return false
				task.answer4 = task._inner._result
				task.line = task.answer4
				if task.line.size() > 0:
					self._killers[task.room] = P2Lib.label_of(task.model, task.move)
					task._step = 11
					continue
				task._step = 9
				continue
			if task._step == 11:
				task._result = task.line
				return true

	## Whether the rest of the turn has few enough lines, to judge by one (Knuth, 1975).
	func _is_small(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.model = self._model
				task.mover = task.model.turn(task.state)
				task.lines = 1
				task.length = task.simulator.path.size()
				task.state = task.model.fork(task.state)
				task.dice = task.simulator.dice(0)
				task._next1 = 0
				task._step = 1
			if task._step == 1:
				if not (task._next1 < LONGEST_TURN):
					task._step = 3
					continue
				task.index = task._next1
				task._next1 += 1
				if task.lines > self._most_lines or task.model.mover(task.state) != task.mover:
					task._step = 3
					continue
				task.moves = task.simulator.moves(task.state)
				task.lines *= task.moves.size()
				task._inner = {
					"_step": 0,
					"state": task.state,
					"move": task.moves[task.moves.size() / 2],
					"dice": task.dice
				}
				task._step = 2
			if task._step == 2:
				if not task.simulator.step(task._inner):
					return false
				task.answer = task._inner._result
				task.state = task.answer
				task._step = 1
				continue
			if task._step == 3:
				P2Lib.truncate(task.simulator.path, task.length)
				task._result = task.lines <= self._most_lines
				return true

# ------------------------------------------------------------------------------------
# Comparing plans by play-outs on the same dice.

## A plan, and how it has done on each sample so far.
class P2Trial:
	var plan
	var values
	var results
	## Its first play-out, less the state; and the terms of its value.
	var first

	func _init(plan):
		self.plan = plan
		self.values = []
		self.results = []
		self.first = null

## All the plans of one search. Their play-outs last for the same number of rounds.
class P2Trials:
	var tried
	var _simulator
	var _rounds
	var by_results
	var _value_now
	var _win_worth

	func _init(simulator, rounds):
		self._simulator = simulator
		self._rounds = rounds
		self.by_results = rounds == TO_THE_END
		self.tried = {}
		var request = simulator.request
		self._value_now = simulator.value(request.state, request.seat)
		self._win_worth = 1.0

	func of(plan):
		if not self.tried.has(P2Lib.joined(plan, "|")):
			self.tried[P2Lib.joined(plan, "|")] = P2Trial.new(plan)
		return self.tried[P2Lib.joined(plan, "|")]

	## Play it until it has `count` samples. With no luck in the game, one says all.
	func sample(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.simulator = self._simulator
				task.seat = self._simulator.request.seat
				task._step = 1
			if task._step == 1:
				if not (task.trial.values.size() < (task.count if task.simulator.is_random else 1)):
					task._step = 3
					continue
				# A short play-out on the likeliest dice has no noise, and so screens plans well.
				task.number = task.trial.values.size() + (0 if self.by_results else TYPICAL)
				task._inner = {
					"_step": 0,
					"simulator": task.simulator,
					"plan": task.trial.plan,
					"sample": task.number,
					"rounds": self._rounds,
					"lists_options": false
				}
				task._step = 2
			if task._step == 2:
				if not P2Lib.find_play_out(task._inner):
					return false
				task.ending = task._inner._result
				task.value = 0.0
				task.result = task.ending.result * (1 - HASTE * task.ending.moves)
				if self.by_results and task.ending.is_over and task.simulator.model.points:
					task.value = task.simulator.model.lead(task.ending.state, task.seat)
					task.result = 0.0
				elif not self.by_results:
					task.value = task.simulator.value(task.ending.state, task.seat)
					self._win_worth = P2Lib.greater(
						self._win_worth,
						TRIALS_WIN_WORTH * P2Lib.magnitude(task.value - self._value_now)
					)
				if task.trial.first == null:
					task.trial.first = P2Lib.changed(task.ending, {"state": null})
				task.trial.values.append(task.value)
				task.trial.results.append(task.result)
				task._step = 1
				continue
			if task._step == 3:
				return true

	func mean(trial):
		return 1.0 * P2Lib.sum_of(self._scores(trial)) / trial.values.size()

	## Its mean gain over the other, on the samples that both have had.
	func lead(trial, other):
		var gains = self._gains(trial, other)
		return 1.0 * P2Lib.sum_of(gains) / gains.size()

	## Whether the evidence supports it. It has been picked as the best of the `field`.
	func is_better(trial, other, field, caution):
		var gains = self._gains(trial, other)
		var lead = self.lead(trial, other)
		if lead <= 1e-09 or (not self._simulator.is_random):
			return lead > 1e-09
		var is_dealt = self._simulator.model.hidden_information
		if gains.size() < (FEWEST_DEALS if is_dealt and not self.by_results else 2):
			return false
		var found = []
		for gain in gains:
			found.append(pow(gain - lead, 2))
		var squares = P2Lib.sum_of(found)
		var needed = LEAST_EVIDENCE
		if self.by_results or is_dealt:
			# Results are coarse and deals differ widely, so a few can agree by luck; and the best
			# of many equal plans leads by about this many standard errors.
			var everyones = []
			for each in field:
				for gain in self._gains(each, other):
					everyones.append(gain)
			var found3 = []
			for gain in everyones:
				found3.append(pow(gain, 2))
			squares += 1.0 * P2Lib.sum_of(found3) / everyones.size()
			needed = sqrt(2 * log(field.size() + 1))
		return lead > caution * needed * sqrt(
			1.0 * (1.0 * squares / (gains.size() - 1)) / gains.size()
		)

	func _scores(trial):
		var worth = self._win_worth
		var found = []
		for index in range(trial.values.size()):
			var x = trial.values[index]
			var result = trial.results[index]
			found.append(x + result * worth)
		return found

	func _gains(trial, other):
		var own = self._scores(trial)
		var theirs = self._scores(other)
		var found = []
		for index in range(P2Lib.lesser(own.size(), theirs.size())):
			var first = own[index]
			var second = theirs[index]
			found.append(first - second)
		return found

# ------------------------------------------------------------------------------------
# A character: a style, a pace, and moods that override them.

# Mood: A change of style, pace or theatre. It is tested each time the character
# starts to decide.
# - name
# - when: It starts when this holds; None means always.
# - until: It then stays until this holds, or for `lasts` seconds. With neither, it
# follows `when`.
# - lasts
# - once: It starts at most once in a match.
# - stall: Extra frames to sit on the chosen move, tapping a random direction every
# `fidget` frames.

# Verdict: A ranking as the opponent sees it, after noise and oversights.
# - ranking
# - noisy: The ranking's values as the opponent sees them; None if there is no noise.
# - order: The moves' indices, in the order that it prefers them.
# - usual_spread
# - overlooked: The indices of moves that it does not think of, however good they are.
# - reason: Why the first in `order` has been put there, if a check has done that.

# ------------------------------------------------------------------------------------
# A decision, with all that is needed to explain it.

# Decision: The move that was chosen, and how every other was judged.
# - ranking
# - order: Indices into the ranking's moves, in the order that the opponent prefers
# them.
# - move: The move being made: the first in `order` that the hands can still manage.
# - mood
# - nodes: All that were searched, with those of a deeper look, or of filling in the
# other values.
# - reason: Why the first in `order` comes before moves that are worth more, such as
# "a slip".

# Limits: What holds an opponent back. None of it touches the style.
# - noise
# - delay_frames
# - tap_frames
# - nodes: The search's budget; 0 for none.
# - oversight: The chance of overlooking a rival's win in one.
# - extra_depth: The chance of searching a move deeper than the style's `depth`.

# Term: A number, a signal, or an operation on other terms.
# - operation
# - number
# - signal_
# - operands

# Formula: A parsed formula, which can be evaluated on a mood's signals.
# - term

# Memory: It never changes, so a decision that is dropped leaves no trace.
# - moods
# - decisions: How many have been made.
# - nodes: Those of the largest search that was finished.
# - usual_spread: The running average of the candidates' spread; 0 if it is not known.
# - began_at_start: Whether the match began at the game's first position, or one move
# after it.
# - best_lead: While it is clearly ahead: its largest lead, and the decisions since
# that last grew.
# - stalled
# - resolve: From 0 to 1: how far its level gives way, so that it finishes a game that
# it has won.
# - turn
# - passes: For each of its latest turns in a row that it has passed: the moves that
# the rival then had.

# Spell: Whether one mood is active, and until when.
# - active
# - has_started
# - ends

# MoodMemory: It is kept by name, so it survives an edit to the character in mid-
# match.
# - signals: As the game gave them at the last decision.
# - spells
# - latest: The last decision's mood, and how many decisions in a row have had it.
# - streak

# Parameters: The style and limits for one decision.
# - setup
# - style
# - limits
# - fps
# - nodes_per_frame
# - overlap_frames: The frames of thinking that pass during the delay. Any more are
# added to it.
# - most_nodes: What the game's measured speed leaves time for; 0 for no limit.
# - noise_law
# - win_oversight: The chance of overlooking a win in one.
# - hesitation: As the dial's, at a numbered level; otherwise 0.
# - opening_noise
# - top: The limits with no handicap.

# ------------------------------------------------------------------------------------
# Cutting a search into slices of a frame. This is the only place where an opponent
# reads a clock.
#
# The clock decides how much of the work is done in this frame, never what the work
# is.

## Gives a search as many nodes as fit in what is left of the frame's slice.
class P2Slicer:
	var _share
	var _deadline
	## So that the first chunk is a single node.
	var _seconds_per_node

	## With None, a search is run to its end at once.
	func _init(seconds):
		var chosen
		if seconds == null:
			chosen = null
		else:
			chosen = seconds * SEARCH_SHARE
		self._share = chosen
		self._deadline = 0.0
		# So that the first chunk is a single node.
		self._seconds_per_node = 1.0

	func begin_frame():
		if self._share != null:
			self._deadline = P2Lib.seconds_now() + self._share

	## Search for what is left of this frame's slice, and at least one node. True when
	## done.
	func run(search):
		if self._share == null:
			return search.run(4611686018427387904)
		return self._run_in_chunks(search, self._share)

	func _run_in_chunks(search, share):
		var now = P2Lib.seconds_now()
		while not Engine.has_meta(ERROR):
			var began = now
			var before = search.nodes
			var done = search.run(
				P2Lib.greater(
					1, int(1.0 * ((self._deadline - now) * CHUNK_SHARE) / self._seconds_per_node)
				)
			)
			now = P2Lib.seconds_now()
			if done:
				return true
			# Believe a slow chunk at once, and a quick one by degrees.
			var measured = 1.0 * (now - began) / P2Lib.greater(1, search.nodes - before)
			var believed = P2Lib.lesser(self._seconds_per_node, share)
			self._seconds_per_node = P2Lib.greater(P2Lib.greater(measured, 1.0 * believed / 4), 1e-09)
			if self._deadline - now < P2Lib.greater(share * ENOUGH, measured - share * GRACE):
				return false

# Thought: It changes nothing outside itself, so dropping it leaves no trace.
# - frame
# - may_hesitate
# - request
# - parameters
# - memory: As it was before this decision; and once that is made, as it will be if it
# is carried out.
# - mood
# - moods
# - stall_frames
# - rankings: Those of the searches that are done, and their nodes in all.
# - nodes
# - is_finished
# - decision: Once it is finished: None if there is no legal move; and the frame for
# the move, which follows from nodes and pace, never from the clock.
# - due

# Turn: The turn so far. The default is one that has not begun.
# - actions
# - nodes
# - has_waited: Whether it has come to a real choice, and so has paid the level's
# wait.
# - plan
# - before: The digests of the position before its last action, and of those that may
# follow in the turn.
# - expected
# - rolled: Whether that action involved dice or hidden cards; and whether it keeps
# the turn regardless.
# - may_surprise
# - is_sure_to_go_on

## Gives what features are worth at their default weights.
class P2UsualValue:
	var _defaults

	func _init(model):
		var style = P2Lib.data_field(model.host.details(), "style")
		self._defaults = {}
		var stop = P2Lib.data_length(style)
		for index in range(stop):
			var weight = P2Lib.data_item(style, index)
			self._defaults[P2Lib.data_text(P2Lib.data_field(weight, "name"))] = P2Lib.number_at(weight, "default")

	func apply(features):
		for name in features.keys():
			if not self._defaults.has(name):
				P2Lib.fail("a learned evaluation needs " + name + " in the rules' own style")
				return null
		var found = []
		for name in features.keys():
			var each = features[name]
			found.append(self._defaults[name] * each)
		return P2Lib.sum_of(found)

## Gives a state's codes for a seat. A part that the position lacks has codes of 0.
class P2Coder:
	var _model
	var _parts
	var _seat

	func _init(model, reading):
		self._model = model
		self._parts = reading.parts
		self._seat = 0

	func apply(state, seat, features):
		var model = self._model
		var lacking = 0
		var count = P2Lib.data_length(self._parts)
		var mover = model.seats if model.odds(state).size() > 0 else (
			model.turn(state) + model.seats - seat
		) % model.seats
		var sight = {
			"mover": mover,
			"seat": seat,
			"observation": model.host.observation(model.view(state, seat), seat),
			"features": model.host.features(state, seat)
		}
		self._seat = seat
		var codes = []
		for index in range(count):
			var part = P2Lib.data_item(self._parts, index)
			var is_a_board = P2Lib.data_text(P2Lib.data_field(part, "kind")) == "board"
			var holder
			if is_a_board:
				holder = P2Lib.data_item(P2Lib.data_field(part, "layers"), 0)
			else:
				holder = part
			var found = self._follow(sight, P2Lib.data_field(holder, "path"))
			if P2Lib.data_kind(found) == "null" and P2Lib.data_text(
				P2Lib.data_field(part, "kind")
			) != "category":
				P2Lib.extend(codes, P2Lib.filled(int(P2Lib.number_at(part, "slots")), 0))
				lacking += count if is_a_board else 1
			else:
				P2Lib.extend(
					codes, self._board(part, sight) if is_a_board else self._part(part, found)
				)
		if 2 * lacking > count:
			P2Lib.fail(
				"the learned evaluation cannot read this state; give the rules an observation with the same fields as in Python"
			)
			return null
		return codes

	func _part(part, found):
		var kind = P2Lib.data_text(P2Lib.data_field(part, "kind"))
		var labels = P2Lib.texts(P2Lib.data_field(part, "labels"))
		if kind == "category":
			return [P2Lib.codes_code_of(P2Lib.codes_label(found), labels)]
		if kind == "quantity":
			var size = P2Lib.codes_count(found) if P2Lib.number_at(part, "is_length") != 0 else P2Lib.data_number(found)
			return [1 + P2Lib.edges_reached(size, P2Lib.data_field(part, "edges"))]
		var counts = P2Lib.filled(labels.size(), 0)
		var stop = P2Lib.codes_count(found)
		for index in range(stop):
			var place = P2Lib.index_of(
				labels, self._summary(P2Lib.codes_item(found, index), P2Lib.data_field(part, "what"))
			)
			if place >= 0:
				counts[place] = P2Lib.lesser(counts[place] + 1, int(P2Lib.number_at(part, "most")))
		return counts

	func _board(board, sight):
		var layers = P2Lib.data_field(board, "layers")
		var labels = P2Lib.texts(P2Lib.data_field(board, "labels"))
		var size = int(P2Lib.number_at(board, "size"))
		var first = P2Lib.data_item(layers, 0)
		var codes
		if labels.size() > 0:
			var read = []
			var stop = P2Lib.data_length(layers)
			for x in range(stop):
				read.append(self._layer(P2Lib.data_item(layers, x), sight, size))
			var cells = []
			for cell in range(size):
				var found4 = []
				for layer in read:
					found4.append(layer[cell])
				cells.append(P2Lib.joined(found4, ","))
			codes = []
			for cell in cells:
				codes.append(
					P2Lib.codes_code_of("(" + cell + ")" if read.size() > 1 else cell, labels)
				)
		else:
			var found = self._follow(sight, P2Lib.data_field(first, "path"))
			var edges = P2Lib.data_field(board, "edges")
			var found6 = []
			for x in range(size):
				found6.append(
					P2Lib.edges_reached(P2Lib.data_number(P2Lib.codes_cell(first, found, x, size)), edges)
				)
			codes = found6
		var stop2 = P2Lib.data_length(P2Lib.data_field(board, "tallies"))
		for index in range(stop2):
			var tally = P2Lib.data_item(P2Lib.data_field(board, "tallies"), index)
			var wanted = P2Lib.data_number(P2Lib.data_item(tally, 0))
			var alike = []
			for code in P2Lib.sliced(codes, 0, size):
				if code == wanted:
					alike.append(code)
			codes.append(P2Lib.edges_reached(alike.size(), P2Lib.data_item(tally, 1)))
		return codes

	## Each cell's label.
	func _layer(layer, sight, size):
		var found = self._follow(sight, P2Lib.data_field(layer, "path"))
		var what = P2Lib.data_field(layer, "what")
		if P2Lib.data_text(P2Lib.data_field(layer, "kind")) != "pieces":
			var found2 = []
			for cell2 in range(size):
				found2.append(self._summary(P2Lib.codes_cell(layer, found, cell2, size), what))
			return found2
		if P2Lib.data_kind(found) != "list" and P2Lib.data_keys(found).size() > 0:
			P2Lib.fail("the learned evaluation reads pieces only from a list")
			return null
		var labels = P2Lib.filled(size, "None")
		var stop = P2Lib.data_length(found)
		for index in range(stop):
			var cell = self._place(layer, P2Lib.data_item(found, index))
			var piece = P2Lib.data_item(found, index)
			var label = self._summary(piece, what) if P2Lib.data_length(what) != 0 else "()"
			if cell >= 0 and (labels[cell] == "None" or P2Lib.comes_before(label, labels[cell])):
				labels[cell] = label
		return labels

	## Its cell; or -1, if it is off the board.
	func _place(layer, piece):
		var cell = 0
		var where = P2Lib.data_field(layer, "where")
		var stop = P2Lib.data_length(where)
		for axis in range(stop):
			var found = self._follow(piece, P2Lib.data_item(where, axis))
			var extent = P2Lib.data_number(P2Lib.data_item(P2Lib.data_field(layer, "extent"), axis))
			var place = P2Lib.data_number(found) - P2Lib.data_number(
				P2Lib.data_item(P2Lib.data_field(layer, "origin"), axis)
			)
			if P2Lib.data_kind(found) == "null" or (not (0 <= place and place < extent)):
				return -1
			cell = cell * int(extent) + int(place)
		return cell

	## Its label, by what is at the end of each of these paths.
	func _summary(thing, what):
		if P2Lib.data_kind(thing) == "null" or P2Lib.data_length(what) == 0:
			return P2Lib.codes_label(thing)
		var labels = []
		var stop = P2Lib.data_length(what)
		for x in range(stop):
			labels.append(P2Lib.codes_label(self._follow(thing, P2Lib.data_item(what, x))))
		return "(" + P2Lib.joined(labels, ",") + ")"

	func _follow(start, path):
		var found = start
		var stop = P2Lib.data_length(path)
		for index in range(stop):
			var kind = P2Lib.data_item(P2Lib.data_item(path, index), 0)
			var key = P2Lib.data_item(P2Lib.data_item(path, index), 1)
			if P2Lib.data_kind(key) == "text":
				found = P2Lib.data_field(found, P2Lib.data_text(key))
			elif P2Lib.data_text(kind) == "seat":
				found = P2Lib.codes_item(
					found, (self._seat + int(P2Lib.data_number(key))) % self._model.seats
				)
			else:
				var place = int(P2Lib.data_number(key))
				found = P2Lib.codes_item(
					found, place + P2Lib.codes_count(found) if place < 0 else place
				)
		return found

# Reading: How a position becomes codes, and what is predicted from them.
# - parts
# - predicts
# - is_zero_sum

## Gives the sum of the weights that a position's codes pick.
class P2Total:
	var _indexing
	var _weights

	func _init(exported):
		var rows = []
		for x in ["starts", "bounds", "slots", "strides"]:
			rows.append(P2Lib.whole_numbers(P2Lib.data_field(exported, x)))
		self._indexing = {
			"starts": rows[0], "bounds": rows[1], "slots": rows[2], "strides": rows[3]
		}
		self._weights = P2Lib.data_field(exported, "weights")

	func apply(codes):
		var whole = 0.0
		var stop = self._indexing.bounds.size() - 1
		for pattern in range(stop):
			whole += P2Lib.data_number(
				P2Lib.data_item(self._weights, P2Lib.entry_of(self._indexing, pattern, codes))
			)
		return whole

# Learned: All that `playertwo learn` has found.
# - reading
# - total
# - unit
# - scale

# Snapshot: What tells one position from another.
# - key

## Gives whole states that fit one seat's view.
class P2Dealer:
	var _host
	var _view
	var _seat

	func _init(host, view, seat):
		self._host = host
		self._view = view
		self._seat = seat

	func apply(seed_):
		return self._host.deal(self._view, self._seat, P2CounterRng.new(seed_, STREAM_DEALS))

## No state is ever changed, so none has to be copied.
class P2Model:
	var host
	var seats
	var move_limit
	var max_positions
	var _methods
	var chance
	var points
	var hidden_information
	var has_rivals
	var teams
	var _luck
	var _has_turns
	var learned
	var _judge
	## The style that was last judged by, as two lists.
	var _style
	var _names
	var _weights

	func _init(host):
		var details = host.details()
		self.host = host
		var known = int(P2Lib.number_at(details, "seats"))
		self.seats = known if known != 0 else (2 if host.has("turn") else 1)
		var known2 = int(P2Lib.number_at(details, "move_limit"))
		self.move_limit = known2 if known2 != 0 else USUAL_MOVE_LIMIT
		self.max_positions = int(P2Lib.number_at(details, "max_positions"))
		var found = {}
		for name in ["play", "features", "odds", "view", "bot", "points", "reward"]:
			found[name] = host.has(name)
		self._methods = found
		self._methods["bot"] = host.has("bot") or host.has("score")
		self.chance = host.has("odds")
		self.points = host.has("points")
		self.hidden_information = host.has("view")
		self.has_rivals = self.seats > 1
		self.teams = P2Lib.numbers_between(0, self.seats)
		self._luck = P2Luck.new()
		self._has_turns = host.has("turn")
		self.learned = null
		self._judge = null
		self._style = {}
		self._names = []
		self._weights = []
		if self.hidden_information != host.has("deal"):
			P2Lib.fail("a game with secrets needs both view and deal")
			return

	func has(method):
		return self._methods.get(method, false)

	func luck():
		return self._luck

	func stack(plies):
		return P2Stack.new(self, plies)

	## `plain` is another model of the same game.
	func judge_by(learned, plain):
		self.learned = learned
		self._judge = null
		if learned != null:
			self._judge = P2Judge.new(plain, learned)

	func moves(state):
		return self.host.moves(state)

	func turn(state):
		var seat = self.host.turn(state) if self._has_turns else 0
		if seat < 0 or seat >= self.seats:
			P2Lib.fail(
				"turn gave "
				+ P2Lib.data_text(seat)
				+ ", but the seats are 0 to "
				+ P2Lib.data_text(self.seats - 1)
			)
			return null
		return seat

	func outcome(state):
		var result = self.host.outcome(state)
		if result != null and (result < END_LOSS or result >= self.seats):
			P2Lib.fail(
				"outcome gave "
				+ P2Lib.data_text(result)
				+ "; give nothing, the winner's seat or DRAW"
			)
			return null
		return result

	## Those of each move if chance moves next, and otherwise none.
	func odds(state):
		if not self.chance:
			return []
		var odds = self.host.odds(state)
		if odds.size() > 0 and not (
			P2Lib.smallest(odds) >= 0
			and P2Lib.sum_of(odds) > 0
			and odds.size() == self.moves(state).size()
		):
			P2Lib.fail("odds must give a number from 0 up for each move, and not all 0")
			return null
		return odds

	## The seat that has to decide; none if the game is over or chance moves next.
	func mover(state):
		if self.outcome(state) != null or self.odds(state).size() > 0:
			return null
		return self.turn(state)

	func play(state, move):
		var after = self.host.play(state, move)
		if after == null:
			P2Lib.fail("play gave nothing; it must give the new state")
			return null
		return after

	func step(state, move):
		return self.play(state, move)

	func fork(state):
		return state

	func fork_with(state, move):
		return [state, move]

	func view(state, seat):
		var chosen
		if self.hidden_information:
			chosen = self.host.view(state, seat)
		else:
			chosen = state
		return chosen

	func dealer(view, seat):
		return P2Dealer.new(self.host, view, seat)

	func features(state, seat):
		var found = {}
		if self.has("features"):
			var given = self.host.features(state, seat)
			for name in P2Lib.data_keys(given):
				found[name] = P2Lib.number_at(given, name)
		return found

	## The features, each times its weight; and what has been learned.
	func value(style, state, seat):
		if style != self._style:
			self._style = style
			self._names = style.keys()
			var found = []
			for name in self._names:
				found.append(style[name])
			self._weights = found
		var result = 0.0
		if self._methods["features"]:
			var features = self.host.features(state, seat)
			for index in range(self._names.size()):
				var name = self._names[index]
				var weight = self._weights[index]
				if weight != 0:
					result += weight * P2Lib.number_at(features, name)
		if self._judge != null:
			result += style["learned"] * self._judge.feature(
				state, seat, self.features(state, seat)
			)
		return result

	func reward(state, move, after, style):
		var weights = {}
		for name in style.keys():
			var weight = style[name]
			P2Lib.data_put(weights, name, weight)
		var terms = self.host.reward(state, move, after, weights)
		var found = []
		for name in P2Lib.data_keys(terms):
			found.append(P2Lib.number_at(terms, name))
		return P2Lib.sum_of(found)

	## In a game for points: its own, less the mean of its rivals'.
	func lead(state, seat):
		var lead = 0.0
		for each in range(self.seats):
			lead += self.lead_weight(seat, each) * self.host.points(state, each)
		return lead

	func lead_weight(seat, other):
		return 1.0 if seat == other else 1.0 * -1 / (self.seats - 1)

	func move_name(move):
		return self.host.move_name(move)

	func snapshot(state):
		return {"key": self.host.key(state)}

	## Of the legal moves and the features.
	func digest(state, seat):
		var features = []
		var found2 = []
		for each in self.features(state, seat).keys():
			found2.append(self.features(state, seat)[each])
		for value in found2:
			features.append(P2Lib.data_text(value))
		var found3 = []
		for each in self.moves(state):
			found3.append(self.move_name(each))
		return P2Lib.joined((found3 + features), " ")

	func adjust(state, style):
		return style

# Choice: A decision, as a game sees it.
# - move
# - index: The move's place among all the `moves`, and what each is worth. A win in n
# is 1e15 - n.
# - moves
# - values
# - frames: How long it waits before it moves.
# - mood: Empty if it is in none.
# - nodes

## Runs the searches of one decision. `decide` asks for the same ones, in the same
## order, each time that it is called, until all are done.
class P2Searches:
	var thought
	var _model
	var _slicer
	var _working
	var _asked_for

	func _init(model, thought, slicer):
		self.thought = thought
		self._model = model
		self._slicer = slicer
		self._working = null
		self._asked_for = 0

	func apply(chooser, request):
		self._asked_for += 1
		if self._asked_for > self.thought.rankings.size():
			self._model.luck().begin(
				{"seed_": request.seed_, "sample": 0, "samples": 1, "is_typical": false}
			)
			chooser.start(request)
			self._working = chooser
			if not self._go_on():
				return null
		return self.thought.rankings[self._asked_for - 1]

	## For the rest of this frame's slice. True once the decision is made.
	func think():
		var thought = self.thought
		if not thought.is_finished and self._go_on():
			self._asked_for = 0
			var verdict = P2Lib.find_decide(thought.parameters, thought.memory, thought.request, self)
			if verdict != null:
				P2Lib.thought_finish(thought, verdict)
		return thought.is_finished

	func _go_on():
		if self._working != null:
			if not self._slicer.run(self._working):
				return false
			var ranking = self._working.ranking()
			self.thought.rankings.append(ranking)
			self.thought.nodes += ranking.nodes
			self._working = null
		return true

## With a `seat` of -1, it moves for whoever is to move.
class P2Player:
	var _model
	var _seat
	var _slicer
	var _at_once
	var _setup
	var _setup_for
	var _character
	var _by_scores
	var _was_over
	var _pending
	var latest
	var _seed
	var _frame
	var _restarts
	var _position
	var _memory
	## For the lab: the nodes and the frames of the match's decisions, and a hash of its
	## moves.
	var nodes_spent
	## For the lab: the nodes and the frames of the match's decisions, and a hash of its
	## moves.
	var frames_waited
	## For the lab: the nodes and the frames of the match's decisions, and a hash of its
	## moves.
	var checksum
	var _row
	var _moods

	func _init(host, row, seat, seed_, slice_ms):
		self._model = P2Model.new(host)
		self._seat = seat
		if seat < -1 or (seat >= self._model.seats and host.has("moves")):
			P2Lib.fail("there is no seat " + P2Lib.data_text(seat) + "; the first is 0")
			return
		self._slicer = P2Slicer.new(1.0 * slice_ms / 1000)
		self._at_once = P2Slicer.new(null)
		self._setup = null
		self._setup_for = ""
		self._character = ""
		self._by_scores = P2ByScores.new()
		self._was_over = false
		self._pending = null
		self.latest = null
		self._seed = 0
		self._frame = 0
		self._restarts = 0
		self._position = ""
		self._memory = {
			"moods": {"signals": {}, "spells": {}, "latest": "", "streak": 0},
			"decisions": 0,
			"nodes": 0,
			"usual_spread": 0.0,
			"began_at_start": false,
			"best_lead": 0.0,
			"stalled": 0,
			"resolve": 0.0,
			"turn": {
				"actions": 0,
				"nodes": 0,
				"has_waited": false,
				"plan": [],
				"before": "",
				"expected": {},
				"rolled": false,
				"may_surprise": false,
				"is_sure_to_go_on": false
			},
			"passes": []
		}
		self.nodes_spent = 0
		self.frames_waited = 0
		self.checksum = 0
		self.become(row)
		self.new_match(seed_)

	## Play as this row, from the next decision on.
	func become(row):
		if P2Lib.data_kind(P2Lib.data_field(row, "limits")) == "null":
			P2Lib.fail("this is not a row of an export for a runtime; look one up by name and level")
			return
		var character = P2Lib.data_text(P2Lib.data_field(row, "character"))
		# A mood is not passed on.
		if character != self._character:
			self._memory = P2Lib.changed(
				self._memory, {"moods": {"signals": {}, "spells": {}, "latest": "", "streak": 0}}
			)
			self._pending = null
			self.latest = null
		self._row = row
		self._moods = P2Lib.moods_of(row)
		self._character = character
		var names = ["mind", "looks_out", "second_opinion", "common_sense", "uses_learned"]
		var found = []
		for name in names:
			found.append(P2Lib.data_text(P2Lib.data_field(row, name)))
		var wanted = P2Lib.joined(found, " ")
		if wanted != self._setup_for and self._model.host.has("moves"):
			self._model.judge_by(null, self._model)
			if P2Lib.number_at(row, "uses_learned") != 0:
				self._model.judge_by(
					P2Lib.learned_from(P2Lib.data_field(row, "learned")), P2Model.new(self._model.host)
				)
			self._setup = P2Lib.rows_set_up(self._model, row)
			self._setup_for = wanted
			self._pending = null

	## Forget the match so far. With a `seed` of -1, the next follows from the last.
	func new_match(seed_):
		self._seed = seed_ if seed_ >= 0 else P2Lib.child_seed(self._seed, 0)
		self._frame = -1
		self._memory = {
			"moods": {"signals": {}, "spells": {}, "latest": "", "streak": 0},
			"decisions": 0,
			"nodes": 0,
			"usual_spread": 0.0,
			"began_at_start": false,
			"best_lead": 0.0,
			"stalled": 0,
			"resolve": 0.0,
			"turn": {
				"actions": 0,
				"nodes": 0,
				"has_waited": false,
				"plan": [],
				"before": "",
				"expected": {},
				"rolled": false,
				"may_surprise": false,
				"is_sure_to_go_on": false
			},
			"passes": []
		}
		self._restarts = 0
		self.nodes_spent = 0
		self.frames_waited = 0
		self.checksum = 0
		self._pending = null
		self.latest = null

	## Think for one slice. Returns its choice, on the frame on which that is due.
	func update(state):
		self._slicer.begin_frame()
		var is_over = self._model.outcome(state) != null
		if self._was_over and not is_over:
			self.new_match(-1)
		self._was_over = is_over
		self._frame = self._frame + 1
		var mover = self._model.mover(state)
		if mover == null or (not (self._seat == -1 or self._seat == mover)):
			self._pending = null
			self._restarts = 0
			return null
		# So that after an error it starts afresh.
		var pending = self._pending
		self._pending = null
		if pending == null or self._identity(state, mover) != self._position:
			self._restarts += 1 if pending != null else 0
			self._position = self._identity(state, mover)
			pending = P2Searches.new(
				self._model, self._begin(state, mover, self._frame), self._slicer
			)
		var thought = pending.thought
		if pending.think() and self._frame >= thought.due + thought.stall_frames:
			return self._commit(thought, self._model.moves(state))
		self._pending = pending
		return null

	## Make the match's next decision at once.
	func decide(state, frame):
		var mover = self._model.mover(state)
		if mover == null:
			P2Lib.fail("there is nothing to decide: the game is over, or chance moves next")
			return null
		if not (self._seat == -1 or self._seat == mover):
			P2Lib.fail("it is another seat's turn")
			return null
		var thought = self._begin(state, mover, frame)
		P2Searches.new(self._model, thought, self._at_once).think()
		return self._commit(thought, self._model.moves(state))

	## Pick one of some options. Each is a score, or has named terms for the style to
	## weigh.
	func choose(options, signals, frame):
		if P2Lib.data_length(options) == 0:
			P2Lib.fail("there are no options to choose from")
			return null
		var mind = P2Lib.data_text(P2Lib.data_field(self._row, "mind"))
		var judges = not (mind == "random" or mind == "idle")
		var setup = {
			"model": self._model,
			"new_chooser": self._by_scores,
			"new_lookout": null,
			"new_second_opinion": null,
			"new_common_sense": null,
			"searches": false,
			"plans": false,
			"judges": judges,
			"has_long_turns": false,
			"deepest": INF,
			"has_fixed_work": false
		}
		var thought = self._thought(
			setup, null, P2Lib.greater(self._seat, 0), P2Lib.numbers_in(signals), frame
		)
		var style = thought.request.style
		var count = P2Lib.data_length(options)
		var found = []
		for x in range(count):
			found.append(P2Lib.player_score(P2Lib.data_item(options, x), style))
		self._by_scores.scores = found
		if not judges:
			var luck = P2Lib.counter_rng_draws(thought.request.seed_, STREAM_CHOOSER, 0, count)
			self._by_scores.scores = luck if mind == "random" else P2Lib.filled(count, 0.0)
		P2Searches.new(self._model, thought, self._at_once).think()
		return self._commit(thought, self._by_scores.ranking().moves)

	func _begin(state, seat, frame):
		var model = self._model
		var setup = self._setup
		var position = state
		self._pending = null
		# From here on, nothing can tell what the view leaves out.
		if model.hidden_information:
			position = model.dealer(model.view(state, seat), seat).apply(0)
		if model.moves(position).size() == 0:
			P2Lib.fail("there are no moves, but the game has no outcome")
			return null
		var thought = self._thought(setup, position, seat, model.features(position, seat), frame)
		if self._memory.decisions < VETTED_DECISIONS:
			self._vet(state, thought.request)
		if self._memory.decisions == 0 and setup.new_lookout != null and thought.parameters.opening_noise != 0:
			thought.memory = P2Lib.changed(
				thought.memory, {"began_at_start": self._is_opening(position)}
			)
		return thought

	func _thought(setup, state, seat, signals, frame):
		var memory = self._memory
		var values = signals.duplicate()
		values["seconds"] = 1.0 * frame / P2Lib.number_at(self._row, "fps")
		values["decisions"] = memory.decisions
		values["level"] = P2Lib.number_at(self._row, "level")
		var parts = P2Lib.mood_for(self._moods, signals, values, memory.moods)
		var mood = parts[0]
		var moods = parts[1]
		var stall = parts[2]
		var parameters = P2Lib.parameters_of(setup, self._row, mood, frame, self._seed)
		var parts2 = P2Lib.next_request(parameters, memory, state, seat, self._seed)
		var request = parts2[0]
		memory = parts2[1]
		return {
			"frame": frame,
			"may_hesitate": true,
			"request": request,
			"parameters": parameters,
			"memory": memory,
			"mood": mood,
			"moods": moods,
			"stall_frames": stall,
			"rankings": [],
			"nodes": 0,
			"is_finished": false,
			"decision": null,
			"due": 0
		}

	## `moves` are those of the game's own state, and not of a deal or an earlier copy.
	func _commit(thought, moves):
		var decision = thought.decision
		var index = decision.order[0]
		var frames = thought.due + thought.stall_frames - thought.frame
		self._memory = thought.memory
		self._restarts = 0
		self.nodes_spent += decision.nodes
		self.frames_waited += frames
		self.checksum = (self.checksum * 31 + index + 1) % CHECKSUMS
		var values = decision.ranking.values
		var choice = {
			"move": moves[index],
			"index": index,
			"moves": moves,
			"values": values,
			"frames": frames,
			"mood": decision.mood,
			"nodes": decision.nodes
		}
		self.latest = choice
		return choice

	func _identity(state, seat):
		if self._restarts < RESTARTS:
			return self._model.host.key(state)
		if self._restarts < 2 * RESTARTS:
			return self._model.digest(state, seat)
		var found = []
		for each in self._model.moves(state):
			found.append(self._model.move_name(each))
		return P2Lib.joined(found, " ")

	## Whether it is one in which the first two seats make their first moves.
	func _is_opening(state):
		var model = self._model
		if not model.host.has("start"):
			return false
		var start = model.host.start(P2CounterRng.new(0, STREAM_DEALS))
		var first = model.mover(start)
		if first == null:
			return false
		var keys = P2Lib.keys_until_turn(model, start, (first + 1) % model.seats, OPENING_STATES)
		return keys.has(model.host.key(state))

	## Look for the mistakes that would only make the opponent seem stupid.
	func _vet(state, request):
		var model = self._model
		var position = request.state
		var seat = request.seat
		for name in model.features(position, seat).keys():
			if not request.style.has(name):
				P2Lib.fail(
					"the feature " + name + " has no weight; add it to the style, and export again"
				)
				return
		var moves = model.moves(position)
		if model.hidden_information:
			var own = []
			for each in model.moves(state):
				own.append(model.move_name(each))
			var dealt = []
			for each in moves:
				dealt.append(model.move_name(each))
			if P2Lib.joined(own, " ") != P2Lib.joined(dealt, " "):
				P2Lib.fail("a seat's moves differ after view and deal, so one of them is wrong")
				return
			var dealt_again = model.dealer(model.view(position, seat), seat).apply(0)
			if model.host.key(dealt_again) != model.host.key(position):
				P2Lib.fail("deal changes what a seat can see, or has randomness of its own")
				return
		if not model.has("play"):
			return
		var key = model.host.key(position)
		var move = moves[self._memory.decisions % moves.size()]
		var after = model.play(position, move)
		if model.host.key(position) != key:
			P2Lib.fail("play changes the state that it is given; it must change a copy")
			return
		var again = model.play(position, move)
		if model.outcome(after) == null and model.digest(after, seat) != model.digest(again, seat):
			P2Lib.fail("play gives different states for one move; make each roll a move, with odds")
			return

# Setup: How a character chooses.
# - model
# - new_chooser
# - new_lookout: These check its choice: for a rival's win, against the own bot, and
# for a gain passed up.
# - new_second_opinion
# - new_common_sense
# - searches
# - plans
# - judges: Whether its values are judgements, which a level's noise can blur.
# - has_long_turns
# - deepest
# - has_fixed_work

## Ranks options by scores that the game has worked out.
class P2ByScores extends P2Chooser:
	var scores

	func _init():
		self.nodes = 0
		self.scores = []

	## They are set beforehand.
	func start(request):
		pass

	func run(nodes):
		return true

	func ranking():
		var options = []
		for index in range(self.scores.size()):
			options.append(index)
		return {
			"moves": options,
			"values": self.scores,
			"nodes": 0,
			"tie_order": [],
			"fallback": null,
			"has_all_replies": false,
			"even": null,
			"plan": [],
			"passing": null,
			"slips": null,
			"margin_of_error": 0.0,
			"correction": null
		}

# ------------------------------------------------------------------------------------
# The stack of states that a search walks: a state, and its moves, for each ply.

# Bookmark: A move, with the state in which it was listed.
# - state
# - move

# Entry: What a search has found of one position.
# - stamp
# - lower
# - upper
# - move

# Transpositions: At most `room` positions, by their keys.
# - entries
# - room

## Most of its methods work on the state at one ply.
class P2Stack:
	var moves
	var _style
	var _states
	var _dealer
	var _model
	var seats
	var has_rivals
	var has_chance
	var for_points
	var has_values
	var has_gains
	var keeps_best
	var lead_weights
	var _odds
	var _recalled
	var _codes

	func _init(model, plies):
		self._model = model
		self.seats = model.seats
		self.has_rivals = model.has_rivals
		self.has_chance = model.chance
		self.for_points = model.points
		self.has_values = model.has("features")
		self.has_gains = model.points or (self.has_values and not model.has_rivals)
		self.keeps_best = model.points and not (model.has_rivals or model.chance)
		var found = []
		for a in model.teams:
			var found2 = []
			for b in model.teams:
				found2.append(model.lead_weight(a, b))
			found.append(found2)
		self.lead_weights = found
		self._states = P2Lib.filled(plies + 1, null)
		var found3 = []
		var stop = plies + 1
		for index in range(stop):
			found3.append([])
		self.moves = found3
		var found4 = []
		var stop2 = plies + 1
		for index2 in range(stop2):
			found4.append([])
		self._odds = found4
		self._recalled = P2Lib.filled(plies + 1, null)
		self._style = {}
		self._dealer = null
		self._codes = {}

	func to_list(items):
		return items

	## Put a state at ply 0. Returns its moves.
	func load_(state, style):
		self._style = style
		self._states[0] = state
		self.legal(0)
		return self.moves[0].duplicate()

	func state_at(ply):
		return self._states[ply]

	## List the moves, and return how many.
	func legal(ply):
		self.moves[ply] = self._model.moves(self._states[ply])
		return self.moves[ply].size()

	func follow_ups(ply, is_last):
		return self.legal(ply)

	func forcing(ply):
		return 0

	## As `legal`, less any whose odds are 0. There are none if a player is to move.
	func chance_moves(ply):
		var odds = self._model.odds(self._states[ply])
		if odds.size() == 0:
			return 0
		var listed = self._model.moves(self._states[ply])
		var found = []
		for index in range(listed.size()):
			var move = listed[index]
			var each = odds[index]
			if each != 0:
				found.append(move)
		self.moves[ply] = found
		var found2 = []
		for each in odds:
			if each != 0:
				found2.append(each)
		self._odds[ply] = found2
		return self._odds[ply].size()

	func odds(ply, index):
		return self._odds[ply][index]

	## Bring a move from another state to the front, if it is there.
	func promote(ply, count, move):
		var listed = self.moves[ply]
		for index in range(count):
			var found = listed[index]
			if self._model.host.alike(found, move):
				for before in range(index):
					listed[index - before] = listed[index - before - 1]
				listed[0] = found
				return

	func alike(ply, move, other):
		return self._model.host.alike(move, other)

	## Make the state at the next ply, and return its outcome.
	func descend(ply, move):
		self.fork(ply)
		return self.advance(ply + 1, move)

	func fork(ply):
		self._states[ply + 1] = self._states[ply]

	## As `descend`, at the same ply.
	func advance(ply, move):
		var state = self._model.play(self._states[ply], move)
		self._states[ply] = state
		var result = self._model.outcome(state)
		var chosen
		if result == null:
			chosen = PLAYING
		else:
			chosen = result
		return chosen

	func bookmark(ply, move):
		return {"state": self._states[ply], "move": move}

	func bookmarks(ply, indices):
		var found = []
		for index in indices:
			found.append(self.bookmark(ply, self.moves[ply][index]))
		return found

	func revisit(ply, bookmark):
		self._states[ply] = bookmark.state
		return bookmark.move

	func turn(ply):
		return self._model.turn(self._states[ply])

	func value(ply, seat):
		return P2Lib.as_estimate(self._model.value(self._style, self._states[ply], seat))

	func points(ply, seat):
		return self._model.lead(self._states[ply], seat)

	func reward(ply, move):
		if not self._model.has("reward"):
			return 0.0
		return self._model.reward(self._states[ply], move, self._states[ply + 1], self._style)

	func table(room):
		return {"entries": {}, "room": room}

	## Find the state's entry, or add one if there is room.
	func recall(ply, table):
		var key = self._model.host.key(self._states[ply])
		var entry = table.entries.get(key)
		if entry == null:
			entry = {"stamp": UNSEEN, "lower": -INF, "upper": INF, "move": null}
			if table.entries.size() < table.room:
				table.entries[key] = entry
		self._recalled[ply] = entry
		return [entry.stamp, entry.lower, entry.upper, entry.move]

	## Fill the entry that was last recalled at this ply.
	func remember(ply, table, stamp, lower, upper, move):
		var entry = self._recalled[ply]
		entry.stamp = stamp
		entry.lower = lower
		entry.upper = upper
		entry.move = move

	## Keep the seat's view of a state, to `deal` from.
	func conceal(state, seat):
		self._dealer = self._model.dealer(self._model.view(state, seat), seat)
		self._codes.clear()

	func deal(ply, seed_):
		self._states[ply] = self._dealer.apply(seed_)

	## A number for the move, which is the same in every deal.
	func code(ply, move):
		var name = self._model.move_name(move)
		if not self._codes.has(name):
			var count = self._codes.size()
			self._codes[name] = count
		return self._codes[name]

	func code_of(move):
		return self.code(0, move)

## The functions: first those for GDScript's own data, and then the generated ones.
class P2Lib:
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

	# ------------------------------------------------------------------------------------
	# An opponent's random numbers: a hash of a seed and a counter, which costs nothing to
	# set up.
	#
	# The hash is two rounds of adding a key and cubing modulo a prime, as in the MiMC
	# cipher (Albrecht and others, 2016). No product reaches 2**53, so any language
	# computes it exactly in doubles.

	## Numbers from 0 to 1: `count` of a stream's, from its `first` on.
	static func counter_rng_draws(seed_, stream, first, count):
		var prime = PRIME
		var step = STEP
		var point = (seed_ % prime + (stream * STREAM_LENGTH + first) % prime * step) % prime
		var key = (seed_ / prime + SALT) % prime
		var numbers = []
		for index in range(count):
			point = (point + step) % prime
			var word = (point * point % prime * point + key) % prime
			numbers.append(1.0 * (word * word % prime * word % prime) / prime)
		return numbers

	## Another seed, below 2**52.
	static func child_seed(seed_, number):
		var parts = counter_rng_draws(seed_, STREAM_SEEDS, 2 * number, 2)
		var high = parts[0]
		var low = parts[1]
		return int(high * 67108864) * 67108864 + int(low * 67108864)

	static func shuffled(items, seed_):
		var keys = counter_rng_draws(seed_, STREAM_ORDER, 0, items.size())
		var found = []
		var items2 = numbers_between(0, items.size())
		var found2 = []
		for each in items2:
			found2.append(keys[each])
		for index in sorted_by(items2, found2, false):
			found.append(items[index])
		return found

	# ------------------------------------------------------------------------------------
	# The patterns' tables, and their sum for one position.

	static func entry_of(indexing, pattern, codes):
		var entry = indexing.starts[pattern]
		var stop = indexing.bounds[pattern + 1]
		for place in range(indexing.bounds[pattern], stop):
			entry += indexing.strides[place] * codes[indexing.slots[place]]
		return entry

	# ------------------------------------------------------------------------------------
	# Seeded random numbers that are the same on every machine and Python version.

	## A generator for compiled code: a number below `count`, and the state for the next
	## draw.
	##
	## Any non-negative integer is a valid first state; its low 32 bits count.
	static func random_below(state, count):
		state = (state + RNG_GOLDEN) % 4294967296
		var word = ((state ^ (state / 65536)) * SCRAMBLE & 0xFFFFFFFF)
		word = ((word ^ (word / 65536)) * SCRAMBLE & 0xFFFFFFFF)
		return [(word ^ (word / 65536)) * count / 4294967296, state]

	# ------------------------------------------------------------------------------------
	# The random numbers of an opponent's tries.
	#
	# While it thinks, every generator that the game can reach draws from the present
	# world's Luck. That tells a search which moves depend on dice, and lets it choose how
	# they fall.

	static func luck_order(samples, number):
		var keys = []
		for each in range(samples):
			keys.append(random_below(number * 65536 + each, WORDS)[0])
		var items = numbers_between(0, samples)
		var found2 = []
		for each in items:
			found2.append(keys[each])
		return sorted_by(items, found2, false)

	# ------------------------------------------------------------------------------------
	# Score: an estimate, or a result that a search has proved.
	#
	# A search's inner loop compares plain floats, so there a score is *packed* into one.
	# The functions here are the only code that knows how, and compiled code can call all
	# but `unpack`.

	static func won_in(moves):
		return WIN - moves

	static func lost_in(moves):
		return moves - WIN

	## For a game of points: any lead beats every estimate, and a larger one is better.
	static func ended_with(lead, draw):
		return draw if P2Lib.magnitude(lead) < LEAST_LEAD else lead * POINT

	static func is_decisive(packed):
		return P2Lib.magnitude(packed) >= DECISIVE

	## Whether it is a win or loss in at most so many moves, which no deeper search can
	## change.
	static func is_within(packed, moves):
		var known = P2Lib.magnitude(packed)
		return WIN - moves <= known and known <= WIN

	static func wins_at_once(packed):
		return packed == won_in(1)

	## Whether a move loses by the rival's next at the latest; or, for points, at any time.
	static func loses_at_once(packed):
		return packed <= lost_in(2)

	## So that no evaluation can pass for a proved result.
	static func as_estimate(value):
		if value > LARGEST_ESTIMATE:
			return LARGEST_ESTIMATE
		if value < -LARGEST_ESTIMATE:
			return -LARGEST_ESTIMATE
		if is_nan(value):
			P2Lib.fail("a feature or a reward is not a number; look for 0 / 0")
			return null
		return value

	## What it counts for in a mean over chance, where a win has a finite worth.
	static func softened(packed, win_worth):
		return with_sign_of(win_worth, packed) if is_decisive(packed) else packed

	static func unpack(packed):
		if not is_decisive(packed):
			return {"value": packed}
		if P2Lib.magnitude(packed) <= WIN:
			return {"value": packed}
		var lead = 1.0 * packed / POINT
		return {"value": with_sign_of(WIN, packed) + lead}

	# ------------------------------------------------------------------------------------
	# The simulations of a search that may not see the whole state.
	#
	# Each one deals a state that fits the view, walks down the tree by the search's own
	# `Policy`, plays on at random, and credits its moves with the result.

	static func sampling_credit(memory, tree, walk, scores, seat):
		var results = walk.results
		var totals = tree.totals
		for each in range(memory.seats):
			var share = scores.result[each] - 0.5
			results[each] = scores.result[memory.seats + each] + 1.0 * share / (
				scores.per_gain[0] if scores.per_gain[0] != 0 else 1.0
			)
		var stop = walk.depth[0] + 1
		for step in range(stop):
			var node = walk.path[step]
			if node != NOWHERE:
				tree.visits[node] += 1
				for each in range(memory.seats):
					totals[node * memory.seats + each] += results[each]
		walk.squares[0] += results[seat] * results[seat]
		walk.simulations[0] += 1

	## Make `nodes` moves. Returns that number.
	static func sampling_advance(memory, moves, tree, walk, root, notes, scores, options, nodes):
		var seat = options.seat
		var horizon = options.horizon
		var played = walk.played[0]
		var in_tree = walk.in_tree[0]
		var rng = walk.rng[0]
		for index2 in range(nodes):
			if played == 0:
				information_sets_begin(tree, walk, root, notes, options)
				var parts = random_below(walk.rng[0], SAMPLING_SEEDS)
				var seed_ = parts[0]
				rng = parts[1]
				memory.deal(0, seed_)
				memory.fork(0)
				walk.depth[0] = 0
				walk.is_judged[0] = 0
				in_tree = 1
			var outcomes = memory.chance_moves(1) if memory.has_chance else 0
			var count = outcomes if outcomes != 0 else memory.legal(1)
			played = played + 1
			var result = PLAYING
			var index
			if in_tree != 0 and count != 0:
				# 1. Down the tree, as far as the first node that is new.
				var depth = walk.depth[0]
				if memory.has_chance and outcomes != 0:
					walk.movers[depth] = CHANCE
					var parts2 = draw_outcome(memory, count, rng)
					index = parts2[0]
					rng = parts2[1]
				else:
					walk.movers[depth] = memory.turn(1)
					walk.rng[0] = rng
					index = information_sets_choose(
						tree, walk, root, notes, options, memory, moves, count
					)
					rng = walk.rng[0]
				var move = moves[1][index]
				var node = child_of(tree, walk.path[depth], memory.code(1, move), true)
				walk.path[depth + 1] = node
				walk.depth[0] = depth + 1
				result = memory.advance(1, move)
				in_tree = 1 if node != NOWHERE and tree.visits[node] > 0 and depth < DEEPEST else 0
				if walk.is_judged[0] == 0:
					var choice = walk.choice[0]
					walk.is_judged[0] = 1
					root.wins[choice] += 1 if result == seat and not memory.for_points else 0
					if memory.has_values:
						root.judgements[choice] += memory.value(1, seat)
						root.judged[choice] += 1
					if walk.glanced[0] < root.nodes.size():
						walk.glanced[0] += 1
						if result == PLAYING:
							played = 0
							continue
			elif count != 0:
				# 2. On at random.
				if memory.has_chance and outcomes != 0:
					var parts3 = draw_outcome(memory, count, rng)
					index = parts3[0]
					rng = parts3[1]
				else:
					var parts4 = random_below(rng, count)
					index = parts4[0]
					rng = parts4[1]
				result = memory.advance(1, moves[1][index])
			if result == PLAYING and count != 0 and played - walk.depth[0] < horizon:
				continue
			# 3. Back up.
			if result == PLAYING:
				score_horizon(memory, scores)
			else:
				score_ending(memory, scores, result)
			sampling_credit(memory, tree, walk, scores, seat)
			learn(tree, walk, root, notes, options)
			played = 0
			walk.rng[0] = rng
		walk.played[0] = played
		walk.in_tree[0] = in_tree
		walk.rng[0] = rng
		return nodes

	## For each root move, from 0 for the one that the features like least to 1 for the
	## best.
	static func instincts(root, out):
		var count = root.nodes.size()
		var lowest = 1.0 * root.judgements[0] / P2Lib.greater(root.judged[0], 1)
		var highest = lowest
		for index in range(count):
			out[index] = 1.0 * root.judgements[index] / P2Lib.greater(root.judged[index], 1)
			lowest = P2Lib.lesser(lowest, out[index])
			highest = P2Lib.greater(highest, out[index])
		var is_level = highest - lowest <= 1e-09 * P2Lib.greater(1.0, P2Lib.magnitude(highest))
		for index in range(count):
			out[index] = 0.0 if is_level else 1.0 * (out[index] - lowest) / (highest - lowest)

	# ------------------------------------------------------------------------------------
	# Alpha-beta for two players, by iterative deepening. `alphabeta_loop` searches each
	# root move.

	## Whether it wins or loses. To be no better than a win proves nothing.
	static func scored_is_proved(scored):
		return is_decisive(scored.value) and (scored.value < 0 or scored.line.size() > 0)

	# ------------------------------------------------------------------------------------
	# The inner loop of alpha-beta.
	#
	# Every score is from the searching seat, whose style also judges the rival's replies.
	# The table is used for a cut-off only at the same ply of the same pass, so a finished
	# pass equals plain minimax. Where chance moves it takes the mean over every outcome,
	# which makes it expectimax.

	## The score of a finished game.
	static func alphabeta_ending(memory, ply, result, this):
		if memory.for_points:
			var lead = memory.points(ply, this.seat)
			return ended_with(lead, this.draw) if memory.has_rivals else lead
		if result != END_DRAW:
			return won_in(ply) if result == this.seat else lost_in(ply)
		return this.draw if memory.has_rivals else as_estimate(
			this.draw + memory.value(ply, this.seat)
		)

	## Search up to `nodes` nodes below the move at ply 0.
	##
	## Returns the ply to go on from, the nodes spent, and whether any line was cut short.
	static func alphabeta_advance(memory, moves, table, plies, this, ply, nodes):
		var tries = plies.tries
		var counts = plies.counts
		var sides = plies.sides
		var lows = plies.lows
		var highs = plies.highs
		var bests = plies.bests
		var best_moves = plies.best_moves
		var killers = plies.killers
		var repeats = plies.repeats
		var paths = plies.paths
		var ends = plies.ends
		var depth = this.depth
		var last_ply = this.last_ply
		var seat = this.seat
		var width = ends.size()
		var spent = 0
		var cut_short = false
		# Plus the ply, it stamps an entry in the table.
		var this_pass = depth * (MOST_PLIES + 1)
		# The current ply's items are in local variables, and are put back on leaving it.
		var tried = tries[ply]
		var count = counts[ply]
		var ours = sides[ply] == 1
		var row = moves[ply]
		var low = lows[ply]
		var high = highs[ply]
		var best = bests[ply]
		while not Engine.has_meta(ERROR):
			# A known range spares machine code its tests for a negative index.
			ply = ply % 65536
			var end
			var score
			var lower
			var upper
			if tried < count:
				# 1. Try the next move.
				if spent == nodes:
					break
				spent += 1
				var result = memory.descend(ply, row[tried])
				var below = ply + 1
				end = below
				if result != PLAYING:
					score = alphabeta_ending(memory, below, result, this)
				elif below == last_ply:
					score = memory.value(below, seat)
					cut_short = true
				else:
					var holds = memory.has_chance
					var listed
					if holds:
						listed = memory.chance_moves(below)
						holds = listed != 0
					var stamp
					if holds:
						# Chance's moves all count, so they are searched with no window.
						if below >= depth:
							score = memory.value(below, seat)
							cut_short = true
						else:
							var parts = memory.recall(below, table)
							stamp = parts[0]
							score = parts[1]
							if stamp != this_pass + below:
								tries[ply] = tried
								lows[ply] = low
								highs[ply] = high
								bests[ply] = best
								ply = below
								tried = 0
								count = listed
								row = moves[below]
								counts[ply] = listed
								ends[ply] = ply
								plies.by_chance[ply] = 1
								low = -INF
								high = INF
								begin_mean(plies.means, ply)
								continue
					else:
						var ours_next = memory.turn(below) == seat
						score = -INF if ours_next else INF
						var alpha = low
						var beta = high
						if below < depth:
							# 2. Within the depth: unless the table settles it, try the likeliest first.
							stamp = UNSEEN
							lower = -INF
							upper = INF
							var hint = killers[below]
							if below + TABLE_DEPTH <= depth:
								var parts2 = memory.recall(below, table)
								stamp = parts2[0]
								lower = parts2[1]
								upper = parts2[2]
								hint = parts2[3]
							if stamp == this_pass + below and (lower >= high or upper <= low):
								score = lower if lower >= high else upper
								listed = 0
							elif memory.has_chance and stamp == this_pass + below and lower == upper:
								score = lower
								listed = 0
							else:
								listed = memory.legal(below)
								if listed == 0:
									score = memory.value(below, seat)
									cut_short = true
								elif stamp != UNSEEN:
									memory.promote(below, listed, hint)
								elif repeats[below] != 0 or below + 1 == depth:
									memory.promote(below, listed, killers[below])
						else:
							# 3. Past it: the mover may stand pat, unless every move is forcing.
							cut_short = true
							listed = memory.forcing(below)
							if listed == 0 or memory.legal(below) > memory.forcing(below):
								score = memory.value(below, seat)
								alpha = P2Lib.greater(low, score) if ours_next else low
								beta = high if ours_next else P2Lib.lesser(high, score)
						if listed != 0 and alpha < beta:
							tries[ply] = tried
							lows[ply] = low
							highs[ply] = high
							bests[ply] = best
							ply = below
							tried = 0
							count = listed
							ours = ours_next
							row = moves[below]
							counts[ply] = listed
							sides[ply] = 1 if ours else 0
							ends[ply] = ply
							low = alpha
							high = beta
							best = score
							continue
				if memory.has_chance and result == PLAYING and below >= depth:
					plies.largest[0] = P2Lib.greater(plies.largest[0], P2Lib.magnitude(score))
			elif ply == 0:
				break
			else:
				# 4. This ply is done. A score outside its first window is only a bound.
				score = best
				end = ends[ply]
				var above = ply - 1
				low = lows[above]
				high = highs[above]
				best = bests[above]
				if memory.has_chance and plies.by_chance[ply] != 0:
					score = mean_of(plies.means, ply)
					plies.by_chance[ply] = 0
					memory.remember(ply, table, this_pass + ply, score, score, row[0])
				elif ply + TABLE_DEPTH <= depth:
					lower = score if score > low else -INF
					upper = score if score < high else INF
					memory.remember(ply, table, this_pass + ply, lower, upper, best_moves[ply])
				ply = above
				tried = tries[ply]
				count = counts[ply]
				ours = sides[ply] == 1
				row = moves[ply]
			# 5. Credit the move being tried.
			if memory.has_chance and plies.by_chance[ply] != 0:
				add_outcome(plies.means, ply, memory.odds(ply, tried), score, this.win_worth)
			elif score > best if ours else score < best:
				best = score
				best_moves[ply] = row[tried]
				if score >= high if ours else score <= low:
					repeats[ply] = 1 if memory.alike(ply, killers[ply], row[tried]) else 0
					killers[ply] = row[tried]
					tried = count
				elif low < score and score < high:
					if ours:
						low = score
					else:
						high = score
					paths[ply * width + ply] = memory.bookmark(ply, row[tried])
					ends[ply] = end
					for later in range(ply + 1, end):
						paths[ply * width + later] = paths[(ply + 1) * width + later]
			tried += 1
		tries[ply] = tried
		lows[ply] = low
		highs[ply] = high
		bests[ply] = best
		return [ply, spent, cut_short]

	# ------------------------------------------------------------------------------------
	# Taking the mean over chance's moves, for the searches that try all of them.

	static func new_means(states, plies):
		return {
			"totals": filled(plies, 0.0),
			"odds": filled(plies, 0.0),
			"lowest": filled(plies, 0.0),
			"highest": filled(plies, 0.0)
		}

	static func begin_mean(means, ply):
		means.totals[ply] = 0.0
		means.odds[ply] = 0.0
		means.lowest[ply] = INF
		means.highest[ply] = -INF

	static func add_outcome(means, ply, odds, score, win_worth):
		means.totals[ply] += odds * softened(score, win_worth)
		means.odds[ply] += odds
		means.lowest[ply] = P2Lib.lesser(means.lowest[ply], score)
		means.highest[ply] = P2Lib.greater(means.highest[ply], score)

	## It is a proved result only if every outcome ends alike, and then it is the latest of
	## them.
	static func mean_of(means, ply):
		var lowest = means.lowest[ply]
		var highest = means.highest[ply]
		if lowest > 0 and is_decisive(lowest):
			return lowest
		if highest < 0 and is_decisive(highest):
			return highest
		return 1.0 * means.totals[ply] / means.odds[ply]

	# ------------------------------------------------------------------------------------
	# Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
	#
	# One tree of moves is shared by many deals. A move's exploration counts only the
	# simulations in which it was legal. The root moves are all tried on the same deals,
	# in the same order, so that the luck of the deal cancels out of the comparison.
	#
	# Results alone are often level, as when a hand is already won, and then a search
	# throws away aces. So each root move also earns a little for what the features think
	# of it, as in AI Factory's Spades (Whitehouse and others, 2013).

	static func mean_of_all(tree, walk, seat):
		return 1.0 * tree.totals[seat] / P2Lib.greater(walk.simulations[0], 1)

	## The standard deviation of the searching seat's results. Every other term is scaled
	## by it.
	static func information_sets_spread(tree, walk, seat):
		var mean = mean_of_all(tree, walk, seat)
		var variance = 1.0 * walk.squares[0] / P2Lib.greater(walk.simulations[0], 1) - mean * mean
		return P2Lib.greater(sqrt(P2Lib.greater(variance, 0.0)), LEAST_SPREAD)

	static func estimate(tree, walk, node, seat):
		var total = tree.totals[node * walk.results.size() + seat]
		var prior = PRIOR_VISITS * mean_of_all(tree, walk, seat)
		return 1.0 * (total + prior) / (tree.visits[node] + PRIOR_VISITS)

	## UCB1's, with a whole-number logarithm so that every machine chooses alike.
	static func information_sets_bonus(visits, offers):
		return sqrt(1.0 * (0.7 * (highest_bit(offers) + 1)) / visits)

	static func information_sets_begin(tree, walk, root, notes, options):
		var choice = walk.glanced[0]
		if choice == root.nodes.size():
			instincts(root, notes.instincts)
			var seat = options.seat
			var top = -INF
			var spread = information_sets_spread(tree, walk, seat)
			for index in range(root.nodes.size()):
				var node = root.nodes[index]
				var visits = tree.visits[node]
				if 0 < visits and visits < SURE_WINS and root.wins[index] == visits:
					choice = index
					break
				var urge = 1e300 * (1 + notes.instincts[index])
				if visits != 0:
					var bonus = options.exploration * information_sets_bonus(
						visits, walk.simulations[0]
					)
					bonus += options.instinct * notes.instincts[index]
					urge = estimate(tree, walk, node, seat) + spread * bonus
				if urge > top:
					choice = index
					top = urge
		walk.choice[0] = choice
		var parts = random_below(options.seed_ + tree.visits[root.nodes[choice]], SAMPLING_SEEDS)
		walk.rng[0] = parts[0]

	## The nodes' totals are all that it needs.
	static func learn(tree, walk, root, notes, options):
		pass

	static func information_sets_choose(tree, walk, root, notes, options, memory, moves, count):
		var depth = walk.depth[0]
		var index
		if depth == 0:
			var wanted = tree.code[root.nodes[walk.choice[0]]]
			for index2 in range(count):
				index = index2
				if memory.code(1, moves[1][index]) == wanted:
					return index
			P2Lib.fail("a seat's moves differ between deals from one view, so view or deal is wrong")
			return null
		if count == 1:
			return 0
		var parent = walk.path[depth]
		var mover = walk.movers[depth]
		var scale = options.exploration * information_sets_spread(tree, walk, options.seat)
		# It starts at a random move, which wins any tie.
		var parts = random_below(walk.rng[0], count)
		var chosen = parts[0]
		walk.rng[0] = parts[1]
		var first = chosen
		var top = -INF
		for step in range(count):
			index = (first + step) % count
			var node = child_of(tree, parent, memory.code(1, moves[1][index]), false)
			if node == NOWHERE or tree.visits[node] == 0:
				return index
			tree.offers[node] += 1
			var visits = tree.visits[node]
			var urge = 1.0 * tree.totals[node * memory.seats + mover] / visits
			urge += scale * information_sets_bonus(visits, tree.offers[node])
			if urge > top:
				chosen = index
				top = urge
		return chosen

	# ------------------------------------------------------------------------------------
	# The choosers that need no search, and answer at once.

	static func alone(move, value):
		return {"move": move, "value": value}

	# ------------------------------------------------------------------------------------
	# Look-ahead over one player's own moves, to any depth.
	#
	# A line scores `reward + depth_weight * (the rest of the line)`, and at its end the
	# position's value. Where chance moves, the rest is the mean over its moves, which do
	# not count towards the depth. The search keeps its own stack, so it can stop after
	# any node and go on later with the same result.

	static func new_plies(states, plies, moves):
		return {
			"tries": filled(plies, 0),
			"counts": filled(plies, 0),
			"rewards": filled(plies, 0.0),
			"bests": filled(plies, 0.0),
			"paths": filled(plies * plies, 0),
			"values": filled(moves, 0.0),
			"lines": filled(moves * plies, 0)
		}

	static func new_chance_plies(states, plies):
		return {
			"horizons": filled(plies, 0),
			"outcomes": filled(plies, 0),
			"means": new_means(states, plies)
		}

	static func expand_with_chance(memory, luck, ply):
		var count = memory.chance_moves(ply)
		luck.outcomes[ply] = count * P2Lib.greater(luck.outcomes[ply - 1], 1)
		if count == 0:
			return memory.follow_ups(ply, ply + 1 == luck.horizons[ply])
		begin_mean(luck.means, ply)
		var has_room = luck.horizons[ply] + 1 < luck.horizons.size()
		return count if has_room and luck.outcomes[ply - 1] <= MOST_OUTCOMES else 0

	## Score the moves at the top ply, for up to `nodes` nodes. `luck` is the ChancePlies.
	##
	## Returns the ply to go on from, and the nodes spent.
	static func lookahead_advance(memory, moves, plies, luck, this, ply, nodes):
		var trying = plies.tries
		var count = plies.counts
		var reward = plies.rewards
		var best = plies.bests
		var paths = plies.paths
		var values = plies.values
		var lines = plies.lines
		var top = this.top
		var depth = this.depth
		var depth_weight = this.depth_weight
		var seat = this.seat
		var horizon = depth
		var spent = 0
		if memory.has_chance:
			luck.horizons[top] = depth
			luck.outcomes[top] = 0
		while not Engine.has_meta(ERROR):
			var score
			if trying[ply] < count[ply]:
				# 1. Try the next move, and go down if the line can be continued.
				if spent == nodes:
					return [ply, spent]
				spent += 1
				var move = moves[ply][trying[ply]]
				var result = memory.descend(ply, move)
				reward[ply] = memory.reward(ply, move)
				var below = ply + 1
				if memory.has_chance:
					horizon = luck.horizons[ply] + (1 if luck.outcomes[ply] > 0 else 0)
					luck.horizons[below] = horizon
				if below < horizon and result == PLAYING:
					if memory.has_chance:
						count[below] = expand_with_chance(memory, luck, below)
					else:
						count[below] = memory.follow_ups(below, below + 1 == depth)
					if count[below] != 0:
						ply = below
						trying[ply] = 0
						best[ply] = -INF
						continue
				# 2. The line ends here.
				if below < depth:
					paths[below * depth + below] = END
				if result == PLAYING or (result == END_DRAW and not memory.for_points):
					score = memory.value(below, seat)
				elif memory.for_points:
					score = memory.points(below, seat)
				else:
					score = won_in(below) if result == seat else lost_in(below)
			elif ply == top:
				return [ply, spent]
			else:
				# 3. Every move at this ply is done: go up with the best, or with the mean.
				score = best[ply]
				if memory.has_chance and luck.outcomes[ply] != 0:
					score = mean_of(luck.means, ply)
					if ply < depth:
						paths[ply * depth + ply] = END
				ply -= 1
			# 4. Credit the move being tried. Only a strictly better score replaces the best.
			var by_chance = memory.has_chance and luck.outcomes[ply] > 0
			if -LARGEST_ESTIMATE <= score and score <= LARGEST_ESTIMATE:
				score = reward[ply] + (score if by_chance else depth_weight * score)
				if not (-LARGEST_ESTIMATE <= score and score <= LARGEST_ESTIMATE):
					score = as_estimate(score)
			if by_chance:
				add_outcome(luck.means, ply, memory.odds(ply, trying[ply]), score, this.win_worth)
			elif ply == top:
				values[trying[top]] = score
				keep_line(lines, trying[top] * depth, paths, top, trying[top], depth)
			elif score > best[ply]:
				best[ply] = score
				if ply < depth:
					keep_line(paths, ply * depth, paths, ply, trying[ply], depth)
			trying[ply] += 1

	static func keep_line(target, row, paths, ply, index, depth):
		target[row + ply] = index
		for later in range(ply + 1, depth):
			target[row + later] = paths[(ply + 1) * depth + later]

	# ------------------------------------------------------------------------------------
	# Checking the moves that an opponent likes for a reply that wins at once.
	#
	# A search with a small budget may never reach the rival's replies. This needs only a
	# few times as many nodes as there are moves: it stops once enough moves are safe, and
	# it tries the last winning reply first.

	static func loss_at(memory, ply, result, seat):
		if result == PLAYING:
			return 0.0
		if memory.for_points:
			return P2Lib.lesser(ended_with(memory.points(ply, seat), 0.0), 0.0)
		return lost_in(ply) if result >= 0 and memory.lead_weights[seat][result] < 0 else 0.0

	## Try the replies to the move at ply 0, for up to `nodes` nodes. Returns those spent.
	static func lookout_advance(memory, moves, scan, seat, nodes):
		var spent = 0
		if scan.listed[0] == NOT_MADE and nodes != 0:
			spent = 1
			var result = memory.descend(0, moves[0][0])
			scan.tried[0] = 0
			scan.listed[0] = 0
			scan.loss[0] = loss_at(memory, 1, result, seat)
			var is_a_seats_turn = result == PLAYING and not (
				memory.has_chance and memory.chance_moves(1) != 0
			)
			if is_a_seats_turn and memory.lead_weights[seat][memory.turn(1)] < 0:
				scan.listed[0] = memory.legal(1)
				memory.promote(1, scan.listed[0], scan.killer[0])
		while scan.tried[0] < scan.listed[0] and spent < nodes and not Engine.has_meta(ERROR):
			spent += 1
			var reply = moves[1][scan.tried[0]]
			scan.tried[0] += 1
			scan.loss[0] = loss_at(memory, 2, memory.descend(1, reply), seat)
			if scan.loss[0] != 0:
				scan.killer[0] = reply
				scan.listed[0] = 0
		return spent

	# ------------------------------------------------------------------------------------
	# A tree of sequences of moves, for games in which a position's moves differ from deal
	# to deal.
	#
	# A node is found by its parent and its move's code, through a hash table with open
	# addressing. A slot is in use only if its node points back to it, so emptying the
	# tree costs nothing.

	static func move_tree_new_tree(states, room, seats):
		return {
			"size": filled(1, 0),
			"slots": filled(room + room / 2 + 1, 0),
			"slot": filled(room, 0),
			"parent": filled(room, 0),
			"code": filled(room, 0),
			"visits": filled(room, 0),
			"offers": filled(room, 0),
			"totals": filled(room * seats, 0.0),
			"regret": filled(room, 0.0)
		}

	static func clear_tree(tree):
		tree.size[0] = 1
		clear_node(tree, ROOT)

	## NOWHERE if it is not in the tree, and is not to be added or has no room.
	##
	## `parent` may be any number but NOWHERE, so that a search can keep other lists of
	## moves too.
	static func child_of(tree, parent, code, adds):
		if parent == NOWHERE:
			return NOWHERE
		var slots = tree.slots
		var size = tree.size[0]
		# The numbers are primes, and small enough for the sum to be exact in a double.
		var slot = (parent * 40507 + code % 1000003 * 92821) % slots.size()
		var node = slots[slot]
		while 0 < node and node < size and tree.slot[node] == slot and not Engine.has_meta(ERROR):
			if tree.code[node] == code and tree.parent[node] == parent:
				return node
			slot = slot + 1 if slot + 1 < slots.size() else 0
			node = slots[slot]
		if (not adds) or size == tree.parent.size():
			return NOWHERE
		slots[slot] = size
		tree.size[0] = size + 1
		tree.slot[size] = slot
		tree.parent[size] = parent
		tree.code[size] = code
		clear_node(tree, size)
		return size

	static func clear_node(tree, node):
		tree.visits[node] = 0
		tree.offers[node] = 0
		tree.regret[node] = 0.0
		var seats = tree.totals.size() / tree.parent.size()
		var stop = (node + 1) * seats
		for index in range(node * seats, stop):
			tree.totals[index] = 0.0

	# ------------------------------------------------------------------------------------
	# What the Monte Carlo searches share: drawing chance's moves, and scoring a
	# simulation.
	#
	# A result has two numbers for each seat. Its *share* of a win runs from 0 to 1. Its
	# *gain* is in the game's own units: a lead in points, or the value of a solo
	# position.

	static func new_scores(states, traits, has_values):
		var scores = {
			"judged": filled(1, 0.0),
			"lead": filled(1, 0.0),
			"lowest": filled(1, 0.0),
			"highest": filled(1, 0.0),
			"gain_span": filled(1, 0.0),
			"per_gain": filled(1, 0.0),
			"result": filled(2 * traits.seats, 0.0),
			"values": filled(traits.seats, 0.0)
		}
		if traits.points or (has_values and not traits.has_rivals):
			scores.gain_span[0] = 1.0 if traits.points else SOLO_GAIN_SPAN
		return scores

	static func clear_scores(scores):
		scores.judged[0] = 0.0
		scores.lead[0] = 0.0
		scores.per_gain[0] = 0.0
		scores.lowest[0] = INF
		scores.highest[0] = -INF
		write_into(scores.result, 0, filled(scores.result.size(), 0.0))

	static func random_fraction(rng, whole):
		var parts = random_below(rng, FINE)
		var step = parts[0]
		rng = parts[1]
		return [1.0 * (whole * step) / FINE, rng]

	static func draw_outcome(memory, count, rng):
		var whole = 0.0
		for index in range(count):
			whole += memory.odds(1, index)
		var parts = random_fraction(rng, whole)
		var left = parts[0]
		rng = parts[1]
		var stop = count - 1
		for index in range(stop):
			left -= memory.odds(1, index)
			if left < 0:
				return [index, rng]
		return [count - 1, rng]

	static func note_gain(memory, scores, seat, gain):
		scores.result[memory.seats + seat] = gain
		if not (scores.lowest[0] <= gain and gain <= scores.highest[0]):
			var lowest = P2Lib.lesser(
				scores.lowest[0], -P2Lib.magnitude(gain) if memory.has_rivals else gain
			)
			scores.lowest[0] = lowest
			var highest = P2Lib.greater(
				scores.highest[0], P2Lib.magnitude(gain) if memory.has_rivals else gain
			)
			scores.highest[0] = highest
			if highest > lowest:
				scores.per_gain[0] = 1.0 * scores.gain_span[0] / (highest - lowest)

	static func score_ending(memory, scores, outcome):
		var draw_share = 0.5 if memory.for_points else 1.0 * 1 / P2Lib.greater(memory.seats, 2)
		for seat in range(memory.seats):
			var is_level = memory.for_points or outcome == END_DRAW
			scores.result[seat] = draw_share if is_level else (1.0 if outcome == seat else 0.0)
			if memory.for_points:
				note_gain(memory, scores, seat, memory.points(1, seat))
			elif memory.has_values and not memory.has_rivals:
				note_gain(memory, scores, seat, memory.value(1, seat))

	## It grows with the lead, measured against the usual one, so units do not matter.
	static func share_by_lead(scores, lead):
		var judged = scores.judged
		var usual = scores.lead
		var size = P2Lib.magnitude(lead)
		judged[0] += 1
		usual[0] += 1.0 * (size - usual[0]) / judged[0]
		return 0.5 + 1.0 * (0.5 * lead) / (size + EVEN_LEADS * usual[0]) if lead != 0 else 0.5

	static func score_horizon(memory, scores):
		var result = scores.result
		var values = scores.values
		var leader = 0
		var runner_up = -1
		var draw_share = 0.5 if memory.for_points else 1.0 * 1 / P2Lib.greater(memory.seats, 2)
		for seat in range(memory.seats):
			result[seat] = draw_share
			result[memory.seats + seat] = 0.0
			values[seat] = memory.value(1, seat)
			if not memory.has_rivals:
				# With nothing to judge by, a solo game that goes on counts as the worst one yet.
				var unknown = scores.lowest[0] if scores.lowest[0] < INF else 0.0
				note_gain(memory, scores, seat, values[seat] if memory.has_values else unknown)
			elif values[seat] > values[leader]:
				var next_runnerup = leader
				leader = seat
				runner_up = next_runnerup
			elif seat != 0 and (runner_up < 0 or values[seat] > values[runner_up]):
				runner_up = seat
		var lead
		if memory.has_rivals and memory.for_points:
			for seat in range(memory.seats):
				lead = 0.0
				for other in range(memory.seats):
					lead += memory.lead_weights[seat][other] * values[other]
				result[seat] = share_by_lead(scores, lead)
		elif memory.has_rivals:
			lead = values[leader] - values[runner_up]
			var share = share_by_lead(scores, lead)
			if lead != 0:
				for seat in range(memory.seats):
					result[seat] = 0.0
				result[leader] = share
				result[runner_up] = 1 - share

	# ------------------------------------------------------------------------------------
	# What a search found.

	## The moves' indices, best first by `values` (or the true ones).
	static func ranking_order(ranking, values):
		var scores
		if values == null:
			scores = ranking.values
		else:
			scores = values
		var items = ranking.tie_order if ranking.tie_order.size() > 0 else numbers_between(0, scores.size())
		var found = []
		for each in items:
			found.append(scores[each])
		var order = sorted_by(items, found, true)
		extend(order, numbers_between(scores.size(), ranking.moves.size()))
		if ranking.fallback != null:
			P2Lib.take(order, index_of(order, ranking.fallback))
			order.insert(0, ranking.fallback)
		return order

	## For moves that were scored without a search. Only 10**15 - n is taken for a win in
	## n.
	static func ranking_ranking_of(candidates):
		var values = []
		for candidate in candidates:
			values.append(
				candidate.value if candidate.value != null and candidate.value != 0 else 0.0
			)
		for index in range(values.size()):
			var value = values[index]
			if P2Lib.magnitude(value) > LARGEST_ESTIMATE and not (
				is_decisive(value) and P2Lib.magnitude(value) < WIN
			):
				values[index] = LARGEST_ESTIMATE if value > 0 else -LARGEST_ESTIMATE
		var found2 = []
		for each in candidates:
			found2.append(each.move)
		return {
			"moves": found2,
			"values": values,
			"nodes": 0,
			"tie_order": [],
			"fallback": null,
			"has_all_replies": false,
			"even": null,
			"plan": [],
			"passing": null,
			"slips": null,
			"margin_of_error": 0.0,
			"correction": null
		}

	# ------------------------------------------------------------------------------------
	# The simulations of Monte Carlo tree search.
	#
	# A simulation walks down the tree, plays on at random, and credits its moves with the
	# result. If the game has not ended by the horizon, the features share the win out.

	## Give a node its children, if there is room. Returns the tree's new size.
	static func expand(memory, moves, tree, node, size):
		var outcomes = memory.chance_moves(1) if memory.has_chance else 0
		var listed = outcomes if outcomes != 0 else memory.legal(1)
		if size + listed > tree.parent.size():
			return size
		tree.first[node] = size
		tree.children[node] = listed
		tree.mover[node] = CHANCE if outcomes != 0 else memory.turn(1)
		clear_nodes(tree, size, listed, node)
		var move = tree.move
		for index in range(listed):
			move[size + index] = memory.bookmark(1, moves[1][index])
		for index in range(outcomes):
			tree.weight[size + index] = memory.odds(1, index)
		return size + listed

	## A random move that would end the game with no new best score is drawn again.
	##
	## Otherwise few play-outs would get past the first pitfall of a puzzle.
	static func look_first(memory, moves, progress, scores, index):
		var is_over = memory.descend(1, moves[1][index]) != PLAYING
		var is_wasted = is_over and memory.points(2, 0) <= scores.highest[0]
		if is_wasted and progress.looked[0] > -MOST_REDRAWS:
			progress.looked[0] -= 1
		else:
			progress.looked[0] = index + 1

	## Make up to `nodes` moves. Returns whether the root is settled, and the moves made.
	##
	## The state at ply 1 is that of `node`, and then `played` random moves on.
	static func tree_advance(memory, moves, tree, progress, scores, options, nodes):
		var count = tree.children
		var visits = tree.visits
		var settled = tree.settled
		var passed = tree.passed
		var node = progress.node[0]
		var played = progress.played[0]
		var rng = progress.rng[0]
		var size = progress.size[0]
		var glanced = progress.glanced[0]
		var horizon = options.horizon
		var exploration = options.exploration
		var root_moves = count[0]
		var spent = 0
		var is_done = false
		var gains = BEST_GAINS if memory.keeps_best else (
			MEAN_GAINS if memory.has_gains else NO_GAINS
		)
		while spent < nodes and not is_done and not Engine.has_meta(ERROR):
			spent += 1
			if played == 0:
				if node == 0:
					memory.fork(0)
				elif count[node] == 0 and visits[node] != 0:
					size = expand(memory, moves, tree, node, size)
			var result
			if played == 0 and count[node] != 0:
				# 1. Down the tree. First of all, each root move is made to see if it ends the game.
				var is_glance = glanced < root_moves
				passed[node] = 0
				var child
				if is_glance:
					child = glanced + 1
					glanced = child
				elif memory.has_chance and tree.mover[node] == CHANCE:
					var parts = draw_child(tree, node, rng)
					child = parts[0]
					rng = parts[1]
				else:
					child = select(
						tree, node, exploration, scores.per_gain[0] if memory.has_gains else 0.0
					)
				if settled[child] != 0:
					passed[node] = child
					child = least_tried(tree, node)
				node = child
				if count[node] != 0:
					continue
				result = memory.advance(1, memory.revisit(1, tree.move[node]))
				if result == PLAYING:
					if is_glance:
						node = 0
						is_done = glanced == root_moves and settled[0] > 0 and not options.tries_all
					continue
			else:
				var listed = memory.chance_moves(1) if memory.has_chance else 0
				var index
				if memory.has_chance and listed != 0:
					var parts2 = draw_outcome(memory, listed, rng)
					index = parts2[0]
					rng = parts2[1]
				elif memory.keeps_best and progress.looked[0] > 0:
					listed = 1
					index = progress.looked[0] - 1
					progress.looked[0] = 0
				else:
					listed = memory.legal(1)
					var parts3 = random_below(rng, listed)
					index = parts3[0]
					rng = parts3[1]
					if memory.keeps_best and listed > 1:
						look_first(memory, moves, progress, scores, index)
						continue
				played = played + 1 if listed != 0 else horizon
				result = PLAYING
				if listed != 0:
					result = memory.advance(1, moves[1][index])
				if result == PLAYING and played < horizon:
					continue
			# 3. Back up.
			if result == PLAYING:
				score_horizon(memory, scores)
			else:
				score_ending(memory, scores, result)
				if played == 0:
					settle_ending(
						tree, node, scores.result, PLAYING if memory.for_points else result
					)
			tree_nodes_credit(tree, node, scores.result, scores.per_gain[0], gains)
			node = 0
			played = 0
			progress.simulations[0] += 1
			if settled[0] != 0 and glanced == root_moves:
				var untried = least_tried(tree, 0)
				is_done = not (options.tries_all and untried != 0 and visits[untried] == 0)
		progress.node[0] = node
		progress.played[0] = played
		progress.rng[0] = rng
		progress.size[0] = size
		progress.glanced[0] = glanced
		return [is_done, spent]

	static func settle_ending(tree, node, result, proof):
		tree.settled[node] = 1
		tree.proof[node] = proof
		tree.distance[node] = 0
		for index in range(result.size()):
			tree.results[node * result.size() + index] = result[index]

	# ------------------------------------------------------------------------------------
	# The tree of Monte Carlo tree search: choosing a child, crediting a result, and
	# settling a node.
	#
	# A node is *settled* once its result is known exactly, because the game has ended or
	# because all of its children are settled. `playouts` says what a result's share and
	# gain are.

	static func clear_nodes(tree, start, count, parent):
		var parents = tree.parent
		var counts = tree.children
		var visits = tree.visits
		var settled = tree.settled
		var share = tree.share
		var gain = tree.gain
		var weight = tree.weight
		var proof = tree.proof
		var stop = start + count
		for node in range(start, stop):
			parents[node] = parent
			share[node] = UNTRIED
			proof[node] = PLAYING
			counts[node] = 0
			visits[node] = 0
			settled[node] = 0
			gain[node] = 0.0
			weight[node] = 0.0

	## UCT, with a whole-number logarithm so that every machine chooses alike.
	static func select(tree, node, exploration, per_gain):
		var share = tree.share
		var weight = tree.weight
		var chosen = tree.first[node]
		var start = chosen
		var scale = exploration * sqrt(0.7 * (highest_bit(tree.visits[node]) + 1))
		var top = -INF
		var stop = start + tree.children[node]
		for child in range(start, stop):
			var urge = share[child] + scale * weight[child]
			if per_gain != 0:
				urge += per_gain * tree.gain[child]
			if urge > top:
				chosen = child
				top = urge
		return chosen

	## One of chance's moves, by its odds; and the generator's next state.
	static func draw_child(tree, node, rng):
		var start = tree.first[node]
		var count = tree.children[node]
		var whole = 0.0
		var stop = start + count
		for child in range(start, stop):
			whole += tree.weight[child]
		var parts = random_fraction(rng, whole)
		var left = parts[0]
		rng = parts[1]
		var stop2 = start + count - 1
		for child in range(start, stop2):
			left -= tree.weight[child]
			if left < 0:
				return [child, rng]
		return [start + count - 1, rng]

	## Among its children that are not settled, of which there must be one.
	static func least_tried(tree, node):
		var chosen = 0
		var stop = tree.first[node] + tree.children[node]
		for child in range(tree.first[node], stop):
			if tree.settled[child] == 0 and (
				chosen == 0 or tree.visits[child] < tree.visits[chosen]
			):
				chosen = child
		return chosen

	## Pass a result up from a node to the root. `result` is a row, which this overwrites.
	##
	## There is nothing to learn from a settled child, so a simulation that chose one has
	## gone to a sibling. Above their parent, it still counts as having taken the child
	## that it chose.
	static func tree_nodes_credit(tree, node, result, per_gain, gains):
		var parents = tree.parent
		var visits = tree.visits
		var shares = tree.share
		var settled = tree.settled
		while node != 0 and not Engine.has_meta(ERROR):
			var above = parents[node]
			var count = visits[node] + 1
			visits[node] = count
			var mover = tree.mover[above]
			var passed = tree.passed[above]
			if mover != CHANCE:
				var share = result[mover]
				var is_first = count == 1 or settled[node] > 0
				shares[node] = share if is_first else shares[node] + 1.0 * (share - shares[node]) / count
				# A certain loss is never worth another visit.
				var is_lost = is_first and share == 0 and tree.proof[node] != PLAYING
				tree.weight[node] = 0.0 if is_lost else 1.0 * 1 / sqrt(count)
				if gains != NO_GAINS:
					credit_gain(tree, node, result[result.size() / 2 + mover], is_first, gains)
			if settled[node] != 0 and node != passed and settle(
				tree, node, result.size(), per_gain
			):
				load_result(tree, above, result)
			elif passed != 0 and node != passed:
				load_result(tree, passed, result)
				above = passed
			node = above
		visits[0] += 1

	static func credit_gain(tree, node, gain, is_first, gains):
		if is_first:
			tree.gain[node] = gain
		elif gains == BEST_GAINS:
			tree.gain[node] = P2Lib.greater(tree.gain[node], gain)
		else:
			tree.gain[node] += 1.0 * (gain - tree.gain[node]) / tree.visits[node]

	static func load_result(tree, node, result):
		for index in range(result.size()):
			result[index] = tree.results[node * result.size() + index]

	## Settle a child's parent, if its mover has a certain win or if every child is
	## settled.
	##
	## It takes the mean result of the mover's best moves, or of chance's by their odds.
	## Its outcome is certain if all of theirs are alike.
	static func settle(tree, latest, width, per_gain):
		var node = tree.parent[latest]
		var mover = tree.mover[node]
		var start = tree.first[node]
		var end = tree.first[node] + tree.children[node]
		if tree.settled[end - 1] == 0 and (tree.settled[node] != 0 or tree.proof[latest] != mover):
			# Nothing has changed, and there may be many to look at.
			return tree.settled[node] != 0
		var winner = 0
		var is_open = false
		var top = -INF
		for child in range(start, end):
			if tree.settled[child] == 0:
				is_open = true
			elif mover != CHANCE:
				top = P2Lib.greater(top, tree.share[child] + per_gain * tree.gain[child])
				if tree.proof[child] == mover and (
					winner == 0 or tree.distance[child] < tree.distance[winner]
				):
					winner = child
		if winner != 0:
			start = winner
			end = winner + 1
		elif is_open:
			return false
		var results = tree.results
		var row = node * width
		var whole = 0.0
		for index in range(width):
			results[row + index] = 0.0
		tree.distance[node] = 0
		for child in range(start, end):
			if mover == CHANCE or winner != 0 or tree.share[child] + per_gain * tree.gain[child] == top:
				var odds = tree.weight[child] if mover == CHANCE else 1.0
				for index in range(width):
					results[row + index] += odds * results[child * width + index]
				var is_alike = whole == 0 or tree.proof[node] == tree.proof[child]
				tree.proof[node] = tree.proof[child] if is_alike else PLAYING
				tree.distance[node] = P2Lib.greater(tree.distance[node], tree.distance[child] + 1)
				whole += odds
		for index in range(width):
			results[row + index] = 1.0 * results[row + index] / whole
		tree.settled[node] = 1
		return true

	# ------------------------------------------------------------------------------------
	# A label stands for a move in any copy of a position, and so can be kept in a plan.

	## The plan, less the first move that has this label.
	static func without(plan, label):
		var place = index_of(plan, label) if index_of(plan, label) >= 0 else plan.size()
		return (sliced(plan, 0, place) + sliced(plan, place + 1, plan.size()))

	## How like `name` each of `names` is, from 0 to 1.
	##
	## Moves are mostly named by a verb, a piece and then a target. So the earlier words
	## count for more, and a number that is near counts for something.
	static func likenesses(names, name):
		var words = words_of(name)
		var found = []
		var stop = words.size() + 1
		for place in range(1, stop):
			found.append(1.0 * 1 / place)
		var known = sum_of(found)
		var whole = known if known != 0 else 1.0
		var found2 = []
		for other in names:
			found2.append(1.0 * labels_shared(words, words_of(other)) / whole)
		return found2

	static func labels_shared(words, others):
		var shared = 0.0
		for index in range(P2Lib.lesser(words.size(), others.size())):
			var place = index + 1
			var word = words[index]
			var other = others[index]
			if word == other:
				shared += 1.0 * 1 / place
			elif number_in(word) >= 0 and number_in(other) >= 0:
				shared += 1.0 * (
					1.0 * (1.0 * 1 / place) / (
						1 + P2Lib.magnitude(number_in(word) - number_in(other))
					)
				) / 2
			elif place == 1:
				break
		return shared

	# ------------------------------------------------------------------------------------
	# Planning a turn: start from what the policy would do, and change it while play-outs
	# show a gain.
	#
	# This is a roll-out algorithm (Bertsekas, Tsitsiklis and Wu, 1997), taken over a
	# whole turn as in Churchill and Buro's portfolio greedy search (2013). A *change*
	# puts one other move into the turn, and leaves the rest to the plan and the policy.
	# Each round races some changes by successive halving (Karnin, Koren and Somekh,
	# 2013), and the winner is kept if the evidence supports it.

	## Plans that make the same moves in another order, to the same effect, are one plan.
	static func planner_distinct(trials, best):
		var seen = [best]
		for trial in trials:
			var found = []
			for other in seen:
				found.append(has_same_effect(trial, other))
			if not (index_of(found, true) >= 0):
				seen.append(trial)
		return sliced(seen, 1, seen.size())

	static func has_same_effect(trial, other):
		if trial.values[0] != other.values[0] or trial.results[0] != other.results[0]:
			return false
		var unmatched = []
		for action in other.first.turn:
			unmatched.append(action.label)
		for action in trial.first.turn:
			unmatched = without(unmatched, action.label)
		return unmatched.size() == 0 and trial.first.turn.size() == other.first.turn.size()

	# ------------------------------------------------------------------------------------
	# Playing a plan on a copy, and then playing on for every seat by a quick policy.
	#
	# The policy is the game's own bot. With none, it is greedy by the features.

	## It stops when the seat's turn has come round `rounds` times; with 0, when this one
	## ends.
	static func find_play_out(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.model = task.simulator.model
				task.seat = task.simulator.request.seat
				task.rules = task.model
				task.is_solo = task.model.seats == 1
				task.state = task.simulator.root(task.sample)
				task.dice = task.simulator.dice(task.sample)
				task.turn = []
				task.appeals = {}
				task.mover = task.seat
				task.is_planned_turn = true
				task.made = 0
				task.outcome = null
				task._step = 1
			if task._step == 1:
				if not (task.made < task.rules.move_limit):
					task._step = 9
					continue
				if not task.is_planned_turn:
					task._step = 5
					continue
				task.moves = task.simulator.moves(task.state) if task.plan.size() > 0 or task.lists_options else []
				task.parts = first_legal(task.simulator, task.plan, task.moves)
				task.place = task.parts[0]
				task.plan = task.parts[1]
				if task.place != null:
					task._step = 3
					continue
				task._inner = {
					"_step": 0,
					"simulator": task.simulator,
					"state": task.state,
					"seat": task.mover,
					"dice": task.dice,
					"appeals": task.appeals
				}
				task._step = 2
			if task._step == 2:
				if not play_out_policy_move(task._inner):
					return false
				task.move = task._inner._result
				task._step = 4
				continue
			if task._step == 3:
				task.move = task.moves[task.place]
				task._step = 4
			if task._step == 4:
				if task.lists_options:
					task.found = []
					for each in task.moves:
						task.found.append(label_of(task.model, each))
					task.options = task.found
				else:
					task.options = []
				task.turn.append(
					{
						"label": label_of(task.model, task.move),
						"plan": task.plan,
						"options": task.options
					}
				)
				task.plan = sliced(task.plan, 1, task.plan.size())
				task._step = 7
				continue
			if task._step == 5:
				task._inner = {
					"_step": 0,
					"simulator": task.simulator,
					"state": task.state,
					"seat": task.mover,
					"dice": task.dice,
					"appeals": task.appeals
				}
				task._step = 6
			if task._step == 6:
				if not play_out_policy_move(task._inner):
					return false
				task.answer2 = task._inner._result
				task.move = task.answer2
				task._step = 7
			if task._step == 7:
				task._inner = {
					"_step": 0, "state": task.state, "move": task.move, "dice": task.dice
				}
				task._step = 8
			if task._step == 8:
				if not task.simulator.step(task._inner):
					return false
				task.answer3 = task._inner._result
				task.state = task.answer3
				task.made += 1
				task.outcome = task.model.outcome(task.state)
				if task.outcome != null:
					task._step = 9
					continue
				task.following = task.rules.turn(task.state)
				if task.following != task.mover or task.is_solo:
					task.mover = task.following
					task.is_planned_turn = false
					task.appeals = {}
					task.rounds -= 1 if task.mover == task.seat else 0
					if task.rounds <= 0:
						task._step = 9
						continue
					task.dice.next_turn()
				task._step = 1
				continue
			if task._step == 9:
				task._result = {
					"state": task.state,
					"is_over": task.outcome != null,
					"result": task.simulator.result(task.state, task.outcome, task.seat),
					"moves": task.made,
					"turn": task.turn
				}
				return true

	## The place of the plan's first legal move, and the plan from that move on.
	static func first_legal(simulator, plan, moves):
		for index in range(plan.size()):
			var label = plan[index]
			var place = place_of(simulator.model, label, moves)
			if place != null:
				return [place, sliced(plan, index, plan.size())]
		return [null, []]

	## `appeals` holds what the greedy policy has learned so far in this turn.
	static func play_out_policy_move(task):
		while not Engine.has_meta(ERROR):
			if task._step == 0:
				task.model = task.simulator.model
				if task.model.has("bot"):
					task.move = bot_move(task.model, task.state, task.seat)
					task.dice.after_a_call()
					task._result = task.move
					return true
				task.moves = task.simulator.moves(task.state)
				if task.moves.size() == 1:
					task._result = task.moves[0]
					return true
				if task.moves.size() <= FEW_MOVES:
					task.appeals.clear()
				# Lazy greedy (Minoux, 1978): a move seldom gains by the turn's other moves, so only
				# the new ones and the leader need another look.
				task.labels = []
				for move2 in task.moves:
					task.labels.append(label_of(task.model, move2))
				task.value = task.simulator.value(task.state, task.seat)
				task.known = []
				for label in task.labels:
					task.known.append(task.appeals.get(label, [INF]))
				task.items = numbers_between(0, task.moves.size())
				task.found4 = []
				for each in task.items:
					task.found4.append(task.known[each])
				task.order = sorted_by_rows(task.items, task.found4, true)
				task.best = task.order[0]
				task.top = [-INF, 0.0, 0.0]
				task._items1 = task.order
				task._next1 = 0
				task._step = 1
			if task._step == 1:
				if not (task._next1 < task._items1.size()):
					task._step = 3
					continue
				task.index = task._items1[task._next1]
				task._next1 += 1
				if compare_rows(task.known[task.index], task.top) <= 0:
					task._step = 3
					continue
				task._inner = {
					"_step": 0,
					"state": task.state,
					"move": task.moves[task.index],
					"seat": task.seat
				}
				task._step = 2
			if task._step == 2:
				if not task.simulator.glance(task._inner):
					return false
				task.glance = task._inner._result
				task.found = appeal(task.glance, task.value)
				task.appeals[task.labels[task.index]] = task.found
				if compare_rows(task.found, task.top) > 0:
					task.best = task.index
					task.top = task.found
				task._step = 1
				continue
			if task._step == 3:
				task.dice.resume()
				task._result = task.moves[task.best]
				return true

	## The greedy order: a win; then gains that keep the turn; then the best way to end it.
	static func appeal(glance, value_before):
		var gain = glance.value - value_before
		if not glance.keeps_turn:
			return [glance.result, 1.0, gain]
		return [0.0, 2 if is_gain(glance.value, value_before) else 0, gain]

	## By more than rounding could make it.
	static func is_gain(value, before):
		return value - before > P2Lib.greater(
			1e-09 * P2Lib.greater(P2Lib.magnitude(value), P2Lib.magnitude(before)), 1e-12
		)

	# ------------------------------------------------------------------------------------
	# The moves that a careless player makes for the right one: a worse target, a near
	# square.

	## Those of the candidates that come closest, in a random order.
	static func nearest(candidates, closeness, seed_):
		var items = shuffled(candidates, seed_)
		var found = []
		for each in items:
			found.append(closeness[each])
		var ranked = sorted_by_rows(items, found, true)
		return shuffled(sliced(ranked, 0, MOST_SLIPS), seed_ + 1)

	## Whether it neither loses, nor cuts the turn short, nor passes up a gain for nothing.
	static func is_excusable(glance, right, value_before):
		if glance.result < right.result or (right.keeps_turn and not glance.keeps_turn):
			return false
		if is_gain(right.value, value_before):
			return is_gain(glance.value, value_before)
		return not (glance.keeps_turn and is_gain(value_before, glance.value))

	static func sounds_like_a_pass(name):
		var found = []
		for word in words_of(name.to_lower()):
			if number_in(word) < 0:
				found.append(word)
		return index_of(
			["done", "end", "endturn", "none", "pass", "resign", "skip", "stop", "wait"],
			joined(found, "")
		) >= 0

	# ------------------------------------------------------------------------------------
	# What a game's turns are like, as a short run of seeded random play shows.

	## Each turn has the number of legal moves at each of its actions.
	static func survey_of_turns(turns, has_dice):
		var with_choices = 0
		var wide = 0
		for turn in turns:
			var lines = 1
			for count in turn:
				lines = P2Lib.lesser(lines * count, WIDE_LINES)
			var found = []
			for count in turn:
				found.append(count > 1)
			if int(sum_of(as_counts(found))) > 1:
				with_choices = with_choices + 1
				wide = wide + (1 if lines == WIDE_LINES else 0)
		var is_wide = with_choices >= WIDE_SHARE * turns.size() and 2 * wide > with_choices
		var found2 = []
		for turn in turns:
			found2.append(turn.size() > 1)
		return {
			"has_long_turns": index_of(found2, true) >= 0, "is_wide": is_wide, "has_dice": has_dice
		}

	# ------------------------------------------------------------------------------------
	# How a level comes to a choice: what it searches, and how it errs.
	#
	# A weakened opponent first glances at each move, and checks the best for a winning
	# reply. If that settles the matter, it moves. Otherwise it searches as far as its
	# budget goes, and misjudges what it finds. So it mostly errs by not seeing far, and
	# overlooking a threat is a limit of its own.
	#
	# `decide` keeps nothing. If a search is not done within the frame, it returns None.
	# Later it is called again from the top, and is given the finished searches' rankings
	# once more.

	static func find_decide(parameters, memory, request, search):
		var limits = parameters.limits
		var setup = parameters.setup
		var rng = P2CounterRng.new(request.seed_, STREAM_ERRORS)
		var verdict = decide_choose(parameters, memory, request, search, rng)
		# 5. Ask the own bot's play-outs for a second opinion; and make no mistake that looks
		# stupid.
		var checks = []
		if setup.new_second_opinion != null:
			var heeds = rng.random() * HEEDLESS_NOISE >= limits.noise - parameters.top.noise
			extend(checks, [setup.new_second_opinion] if heeds else [])
		if setup.new_common_sense != null and (limits_weakens(limits) or setup.plans):
			checks.append(setup.new_common_sense)
		for new_check in checks:
			if verdict == null or verdict.ranking.values.size() < 2:
				break
			var checked = search.apply(
				new_check, decide_review(parameters, memory, request, verdict, 1)
			)
			if checked == null:
				return null
			if checked.correction != null:
				var parts = checked.correction
				var index = parts[0]
				var reason = parts[1]
				var items = verdict.order
				var found = []
				for each in items:
					found.append(each != index)
				var order = sorted_by(items, as_counts(found), false)
				verdict = P2Lib.changed(verdict, {"order": order, "reason": reason})
				if setup.new_lookout != null:
					verdict = check_replies(parameters, memory, request, verdict, 1, search)
		return verdict

	static func decide_choose(parameters, memory, request, search, rng):
		var limits = parameters.limits
		var setup = parameters.setup
		var looks_out = setup.new_lookout != null and request.style.get("depth", 2.0) > 1
		var ranking
		if looks_out and limits_weakens(limits):
			# 1. Glance at each move.
			ranking = search.apply(setup.new_chooser, P2Lib.changed(request, {"budget": 1}))
			if ranking == null:
				return null
			var glance = misjudge(parameters, memory, ranking, rng)
			var values = ranking.values
			if values.size() < 2:
				return glance
			var wins = []
			for index in range(values.size()):
				if wins_at_once(values[index]):
					wins.append(index)
			if wins.size() > 0:
				var is_careless = rng.random() < with_resolve(memory, parameters.win_oversight, 0.0)
				return overlooking(glance, wins) if is_careless else glance
			# 2. Check the best ones for a reply that wins at once.
			var checked = check_replies(parameters, memory, request, glance, 2, search)
			if checked == null:
				return null
			var found = checked.ranking.values
			var order = glance.order
			var refuted = []
			for index in order:
				if found[index] != values[index]:
					refuted.append(index)
			if refuted.size() > 0 and rng.random() < with_resolve(memory, limits.oversight, 0.0):
				return overlooking(glance, sliced(order, 0, index_of(order, refuted[0])))
			var found4 = []
			for each in found:
				found4.append(loses_at_once(each))
			if int(
				sum_of(as_counts(found4))
			) == values.size() - 1 or request.budget <= values.size():
				return checked
		# 3. Search; and again a move deeper, if the best move calls for that.
		ranking = search.apply(setup.new_chooser, request)
		if ranking == null:
			return null
		# 4. Misjudge what it has found, though never so far as to walk into a loss in one.
		var verdict = misjudge(parameters, memory, ranking, rng)
		var has_seen_replies = ranking.has_all_replies and not setup.has_long_turns
		if looks_out and ranking.values.size() > 1 and not has_seen_replies:
			return check_replies(parameters, memory, request, verdict, 1, search)
		return verdict

	static func misjudge(parameters, memory, ranking, rng):
		var noise = parameters.limits.noise
		var usual = memory.usual_spread
		if memory.began_at_start and memory.decisions < OPENING_DECISIONS:
			noise = P2Lib.greater(noise, parameters.opening_noise)
		elif memory.resolve != 0:
			noise = with_resolve(memory, noise, parameters.top.noise)
		if not (noise != 0 and parameters.setup.judges):
			return {
				"ranking": ranking,
				"noisy": null,
				"order": ranking_order(ranking, null),
				"usual_spread": usual,
				"overlooked": [],
				"reason": ""
			}
		if ranking.slips != null:
			var verdict = {
				"ranking": ranking,
				"noisy": null,
				"order": ranking_order(ranking, null),
				"usual_spread": usual,
				"overlooked": [],
				"reason": ""
			}
			if ranking.slips != null and ranking.slips.size() > 0 and rng.random() < 1.0 * noise / (1 + noise):
				var order = library_distinct((ranking.slips + verdict.order))
				return P2Lib.changed(verdict, {"order": order, "reason": A_SLIP})
			return verdict
		var parts = blurred(parameters.noise_law, ranking.values, noise, rng, usual)
		var noisy = parts[0]
		usual = parts[1]
		return {
			"ranking": ranking,
			"noisy": noisy,
			"order": ranking_order(ranking, noisy),
			"usual_spread": usual,
			"overlooked": [],
			"reason": ""
		}

	static func decide_review(parameters, memory, request, verdict, safe_moves):
		var left = parameters_turn_nodes(parameters) * parameters_share_left(parameters, memory.turn)
		var budget = P2Lib.greater(rounded(P2Lib.lesser(CHECK_SHARE * left, MOST_CHECK_NODES)), 1)
		var review = {
			"ranking": verdict.ranking,
			"order": verdict.order,
			"safe_moves": safe_moves,
			"has_long_turns": parameters.setup.has_long_turns
		}
		return P2Lib.changed(request, {"budget": budget, "review": review})

	static func check_replies(parameters, memory, request, verdict, safe_moves, search):
		var review = decide_review(parameters, memory, request, verdict, safe_moves)
		var setup = parameters.setup
		review.budget = review.budget if setup.has_long_turns else UNLIMITED
		var ranking = search.apply(setup.new_lookout, review)
		if ranking == null:
			return null
		var noisy = verdict.noisy
		var values = ranking.values
		if noisy != null and noisy.size() > 0:
			var found = []
			var items = noisy
			for index2 in range(values.size()):
				var x = values[index2]
				var seen = items[index2]
				found.append(x if loses_at_once(x) else seen)
			noisy = found
		if verdict.reason != "" and not loses_at_once(values[verdict.order[0]]):
			return P2Lib.changed(verdict, {"ranking": ranking, "noisy": noisy})
		# The lookout has gone down this order, and no other.
		if verdict.reason != "":
			var items2 = verdict.order
			var found2 = []
			for index in items2:
				found2.append(loses_at_once(values[index]))
			var order = sorted_by(items2, as_counts(found2), false)
			return {
				"ranking": ranking,
				"noisy": noisy,
				"order": order,
				"usual_spread": verdict.usual_spread,
				"overlooked": [],
				"reason": ""
			}
		return {
			"ranking": ranking,
			"noisy": noisy,
			"order": ranking_order(ranking, noisy),
			"usual_spread": verdict.usual_spread,
			"overlooked": [],
			"reason": ""
		}

	static func overlooking(verdict, overlooked):
		var items = verdict.order
		var found = []
		for each in items:
			found.append(index_of(overlooked, each) >= 0)
		var order = sorted_by(items, as_counts(found), false)
		return P2Lib.changed(verdict, {"order": order, "overlooked": overlooked})

	static func with_resolve(memory, limit, at_the_top):
		return limit + P2Lib.lesser(at_the_top - limit, 0) * memory.resolve

	# ------------------------------------------------------------------------------------
	# The difficulty dial. A level gives a handicap, and the handicap sets the limits.

	## Whether it may choose against what its search has found.
	static func limits_weakens(limits):
		return limits.noise > 0 or limits.oversight > 0

	## Round as a person would. The margin keeps a half that floats have made 0.4999... a
	## half.
	static func round_half_up(number, half):
		return int(floor(number + half + 1e-09))

	# ------------------------------------------------------------------------------------
	# The small formulas in character files, such as `queue >= 4 or lives_lost > 0`.
	#
	# They are parsed into arithmetic on named numbers and never executed, so a file stays
	# data.

	## True is 1, and dividing by 0 gives 0.
	static func formula_evaluate(formula, signals):
		return formula_value(formula.term, signals)

	## The name under which `streak(mood)` looks up its value.
	static func streak_signal(mood):
		return "streak(" + mood.to_lower() + ")"

	static func formula_value(term, signals):
		var operation = term.operation
		var operands = term.operands
		if operands.size() == 0:
			return signals.get(term.signal_, 0.0) if term.signal_ != "" else term.number
		var result = formula_value(operands[0], signals)
		for index in range(1, operands.size()):
			result = combined(operation, result, formula_value(operands[index], signals))
		if operands.size() > 1:
			return result
		if operation == "not":
			return 1 if result == 0 else 0
		return P2Lib.magnitude(result) if operation == "abs" else -result

	static func combined(operation, a, b):
		if operation == ">" or operation == "<=":
			return 1 if (a > b) == (operation == ">") else 0
		if operation == "<" or operation == ">=":
			return 1 if (a < b) == (operation == "<") else 0
		if operation == "==" or operation == "!=":
			return 1 if (a == b) == (operation == "==") else 0
		if operation == "and" or operation == "or":
			var chosen
			if operation == "and":
				chosen = a != 0 and b != 0
			else:
				chosen = a != 0 or b != 0
			return 1 if chosen else 0
		if operation == "+" or operation == "-":
			return a + b if operation == "+" else a - b
		if operation == "min" or operation == "max":
			return P2Lib.lesser(a, b) if operation == "min" else P2Lib.greater(a, b)
		if operation == "*":
			return a * b
		if b == 0:
			return 0.0
		return 1.0 * a / b if operation == "/" else (
			floor_divided(a, b) if operation == "//" else modulo(a, b)
		)

	# ------------------------------------------------------------------------------------
	# How long a choice takes: an obvious move comes quickly, and a close one slowly.

	## What the level's delay is multiplied by.
	static func hesitation(verdict, seed_):
		var factor = OBVIOUS + (TIED - OBVIOUS) * hesitation_closeness(verdict)
		var parts = counter_rng_draws(seed_, STREAM_HESITATION, 0, 2)
		var one = parts[0]
		var other = parts[1]
		return factor * pow(VARIETY, one - other)

	## 1 if the best two moves are level, and towards 0 as the gap between them grows.
	static func hesitation_closeness(verdict):
		if verdict.ranking.values.size() < 2:
			return 0.0
		var items = verdict.ranking.values
		var known = sorted_by(items, items, true)
		var parts = sliced(known, 0, 2)
		var best = parts[0]
		var second = parts[1]
		if is_decisive(best) or is_decisive(second):
			# A lost game is no easy choice.
			return 0.0 if best > 0 or (not is_decisive(best)) else 1.0
		var usual = verdict.usual_spread if verdict.usual_spread != 0 else best - second
		return 1.0 * usual / (usual + best - second) if usual != 0 else 1.0

	# ------------------------------------------------------------------------------------
	# What one decision of a match passes on to the next.

	## `lead` is how much better than an even game its best move is, if that is known.
	static func after_decision(memory, moods, nodes, usual_spread, lead):
		var best_lead = memory.best_lead
		var stalled = memory.stalled
		var clear = CLEAR_LEAD * usual_spread
		if lead != null:
			if usual_spread == 0 or lead < clear:
				best_lead = 0.0
				stalled = 0
			elif lead > best_lead + clear:
				best_lead = lead
				stalled = 0
			else:
				stalled += 1
		return {
			"moods": moods,
			"decisions": memory.decisions + 1,
			"nodes": P2Lib.greater(memory.nodes, nodes),
			"usual_spread": usual_spread,
			"began_at_start": memory.began_at_start,
			"best_lead": best_lead,
			"stalled": stalled,
			"resolve": P2Lib.lesser(1.0 * P2Lib.greater(stalled - PATIENCE, 0) / RAMP, 1.0),
			"turn": {
				"actions": 0,
				"nodes": 0,
				"has_waited": false,
				"plan": [],
				"before": "",
				"expected": {},
				"rolled": false,
				"may_surprise": false,
				"is_sure_to_go_on": false
			},
			"passes": []
		}

	# ------------------------------------------------------------------------------------
	# Following a character's moods through a match.

	## The mood for one decision, what to remember of it, and the frames that it stalls
	## for.
	static func mood_for(moods, given, values, before):
		var parts = choose_mood(moods, given, values, before)
		var mood = parts[0]
		var after = parts[1]
		var stall = formula_evaluate(mood.stall, values) if mood != null and mood.stall != null else 0.0
		return [
			mood,
			after,
			round_half_up(P2Lib.lesser(stall, MOST_STALL_FRAMES), 0.5) if stall > 0 else 0
		]

	## Adds each mood's streak to `values`.
	static func choose_mood(moods, given, values, before):
		for mood in moods:
			values[streak_signal(mood.name)] = before.streak if mood.name == before.latest else 0
		var chosen = null
		var spells = before.spells.duplicate()
		for mood in moods:
			var spell = next_spell(
				mood,
				spells.get(mood.name, {"active": false, "has_started": false, "ends": INF}),
				values
			)
			spells[mood.name] = spell
			if spell.active and chosen == null:
				chosen = mood
		var name = chosen.name if chosen != null else ""
		var streak = before.streak + 1 if name == before.latest else 1
		return [chosen, {"signals": given, "spells": spells, "latest": name, "streak": streak}]

	static func next_spell(mood, spell, values):
		var now = values["seconds"]
		var leaving = mood.until != null and formula_evaluate(mood.until, values) != 0
		var may_start = not (leaving or (mood.once and spell.has_started))
		if may_start and (mood.when == null or formula_evaluate(mood.when, values) != 0):
			return {
				"active": true,
				"has_started": true,
				"ends": now + mood.lasts if mood.lasts != 0 else INF
			}
		if spell.active and (
			leaving or now >= spell.ends or (not (mood.until != null or mood.lasts != 0))
		):
			return {"active": false, "has_started": true, "ends": spell.ends}
		return spell

	# ------------------------------------------------------------------------------------
	# Score noise: how an opponent misjudges its candidates. Wins and losses are left as
	# they are.

	## The values with noise, and the match's usual spread with these; 0 while it is not
	## known.
	static func blurred(law, values, amount, rng, usual):
		if law == "multiply":
			return [multiply(values, amount, rng), usual]
		return noise_spread(values, amount, rng, usual)

	## Add an error whose standard deviation is `amount` times the candidates' own spread.
	##
	## The spread is that of the middle half, so one outstanding move does not blur all the
	## others. It is capped at the match's usual spread, so a choice with much at stake is
	## seldom got wrong. Ruinous moves have no part in it, and stay below all the others.
	static func noise_spread(values, amount, rng, usual):
		var found = []
		for v in values:
			if not is_decisive(v):
				found.append(v)
		var plausible = without_ruin(sorted_by(found, found, true))
		if plausible.size() < 2:
			return [values, usual]
		var width = noise_width(plausible)
		if width != 0:
			usual += (width - usual) * (MEMORY if usual != 0 else 1.0)
			width = P2Lib.lesser(width, usual)
		else:
			width = P2Lib.greater(1.0, P2Lib.magnitude(plausible[0])) * ALIKE
		var scale = amount * width * UNIT_DEVIATION
		var worst = plausible[plausible.size() - 1]
		var errors = rng.take(2 * values.size())
		var seen = values.duplicate()
		for index in range(values.size()):
			var value = values[index]
			if -LARGEST_ESTIMATE <= value and value < worst:
				seen[index] = as_estimate(P2Lib.lesser(value, worst - 2 * scale))
			elif worst <= value and value <= LARGEST_ESTIMATE:
				seen[index] = as_estimate(
					value + scale * (errors[2 * index] - errors[2 * index + 1])
				)
		return [seen, usual]

	## `values` has the best first.
	static func noise_width(values):
		var quarter = values.size() / 4
		var middle = values[values.size() / 2]
		var middle_half = values[quarter] - values[values.size() - 1 - quarter]
		var chosen
		if middle_half != 0:
			chosen = middle_half
		else:
			var found = []
			for value in values:
				found.append(P2Lib.magnitude(value - middle))
			chosen = 1.0 * sum_of(found) / values.size()
		return chosen

	## `values` has the best first.
	static func without_ruin(values):
		for count in range(1, values.size()):
			var size = P2Lib.greater(1.0, P2Lib.magnitude(values[0]))
			var reach = values[0] - values[count - 1]
			var limit
			if reach <= ALIKE * size:
				limit = RUIN_BELOW_ALIKE * size
			else:
				limit = reach * (RUIN_BELOW_MOST if 2 * count > values.size() else RUIN_BELOW_FEW)
			if values[count - 1] - values[count] > limit:
				return sliced(values, 0, count)
		return values

	## Blend each score, plus 1, towards itself times 1/16 to 16. Negative scores are left
	## alone.
	##
	## For scores that start at 0 and count something, as in Petal Crash. `amount` is 0 to
	## 1.
	static func multiply(values, amount, rng):
		amount = P2Lib.lesser(amount, 1.0)
		var errors = rng.take(values.size())
		var seen = values.duplicate()
		for index in range(values.size()):
			var value = values[index]
			if 0 <= value and value <= LARGEST_ESTIMATE:
				var scaled = (value + 1) * (1 - amount + amount * pow(2.0, 8 * errors[index] - 4))
				seen[index] = scaled if scaled < LARGEST_ESTIMATE else LARGEST_ESTIMATE
		return seen

	# ------------------------------------------------------------------------------------
	# The positions near the start of a game.

	## Of the states that play can pass through from `start`, until `seat` has to move.
	##
	## The nearest come first, for as many as there is `room`.
	static func keys_until_turn(model, start, seat, room):
		var keys = {}
		var states = [start]
		var done = 0
		while done < states.size() and not Engine.has_meta(ERROR):
			var state = states[done]
			done = done + 1
			keys[model.snapshot(state).key] = true
			if model.outcome(state) == null and model.mover(state) != seat:
				var known = model.moves(state)
				var moves = sliced(known, 0, P2Lib.greater(room - states.size(), 0))
				var found = []
				for move in moves:
					found.append(model.play(state, move))
				extend(states, found)
		return keys

	# ------------------------------------------------------------------------------------
	# The numbers that a character plays by, in each mood at one level.

	## What there is time for in a whole turn.
	static func parameters_turn_nodes(parameters):
		return parameters.nodes_per_frame * parameters.fps * TURN_SECONDS

	## Of the nodes that a turn has time for. A budget that is larger still is left whole.
	static func parameters_share_left(parameters, turn):
		if turn.actions == 0 or parameters.limits.nodes > parameters_turn_nodes(parameters):
			return 1.0
		return P2Lib.greater(1 - 1.0 * turn.nodes / parameters_turn_nodes(parameters), 0.0)

	## As `wait_frames`, for the later actions of a turn. In a long one they come quicker.
	static func parameters_beat_frames(parameters, nodes, turn):
		var usual = parameters.limits.tap_frames + BEAT_SECONDS * parameters.fps
		var beat = usual * P2Lib.lesser(1.0 * USUAL_ACTIONS / turn.actions, 1)
		return P2Lib.greater(
			P2Lib.lesser(rounded(beat), parameters.limits.delay_frames),
			int(1.0 * nodes / parameters.nodes_per_frame)
		)

	## From facing a decision to acting on it, with `factor` times the usual delay.
	static func parameters_wait_frames(parameters, nodes, factor):
		var thinking = int(1.0 * nodes / parameters.nodes_per_frame)
		var overlap = rounded(parameters.overlap_frames * factor)
		return rounded(parameters.limits.delay_frames * factor) + P2Lib.greater(0, thinking - overlap)

	static func spell_frames(fps):
		return P2Lib.greater(1, rounded(fps * SPELL_SECONDS))

	## What is added to a pace before it is rounded down, in one spell of a match. So a
	## delay of 3.25 frames is 4 frames a quarter of the time, and otherwise 3.
	static func rounding_point(seed_, spell):
		return modulo(1.0 * (seed_ % PHASES) / PHASES + spell * PARAMETERS_GOLDEN, 1.0) * BELOW_1

	# ------------------------------------------------------------------------------------
	# What a decision asks of its chooser.

	## Also returns the memory, with its turn brought up to this position.
	static func next_request(parameters, memory, state, seat, match_seed):
		var setup = parameters.setup
		var seed_ = child_seed(match_seed, memory.decisions + 1)
		var style = parameters.style
		var budget = UNLIMITED
		var is_as_planned = false
		if memory.turn.actions != 0:
			var parts = turn_so_far(setup.model, memory.turn, state, seat)
			var turn = parts[0]
			is_as_planned = parts[1]
			memory = P2Lib.changed(memory, {"turn": turn})
		if setup.searches:
			budget = requests_budget(parameters, memory, seed_, is_as_planned)
			style = setup.model.adjust(state, style)
			if parameters.limits.extra_depth != 0:
				style = with_extra_depth(parameters, style, seed_)
		var weakens = limits_weakens(parameters.limits)
		var request = {
			"state": state,
			"style": style,
			"seat": seat,
			"budget": budget,
			"seed_": seed_,
			"exact": weakens,
			"shuffles": weakens,
			"skips_forced": not setup.has_fixed_work,
			"plan": memory.turn.plan,
			"review": null
		}
		return [request, memory]

	static func requests_budget(parameters, memory, seed_, is_as_planned):
		var limits = parameters.limits
		var most = parameters.most_nodes if parameters.most_nodes != 0 else UNLIMITED
		if memory.passes.size() > 0 and is_standoff(memory.passes):
			# Which leaves the turn to the policy.
			return 1
		if limits.nodes == 0:
			return most
		var times_more_at_the_top = P2Lib.greater(1.0 * parameters.top.nodes / limits.nodes, 1)
		var nodes = limits.nodes * pow(times_more_at_the_top, memory.resolve)
		# Or strength would jump as a budget buys a depth.
		if limits.noise != 0:
			nodes *= pow(LEAST_BUDGET + counter_rng_draws(seed_, STREAM_EFFORT, 0, 1)[0], 2)
		if memory.turn.actions != 0:
			nodes *= parameters_share_left(parameters, memory.turn)
		if memory.turn.has_waited and parameters.setup.plans:
			nodes *= 0.0 if is_as_planned else REPLANNING_SHARE
		return P2Lib.lesser(P2Lib.greater(1, rounded(nodes)), most)

	static func with_extra_depth(parameters, style, seed_):
		var can_deepen = style.get("depth", 0.0) < parameters.setup.deepest
		if can_deepen and counter_rng_draws(
			seed_, STREAM_EFFORT, 1, 1
		)[0] < parameters.limits.extra_depth:
			var table = style.duplicate()
			table["depth"] = style["depth"] + 1
			return table
		return style

	# ------------------------------------------------------------------------------------
	# Noticing a standoff. Turn plans expect the rival to play as the policy does, so they
	# may pass to let it come near. Against a player who also waits, they would pass for
	# ever.

	## The next player's moves, as text. They show where it stands, whatever the clock
	## says.
	static func replies_to(model, request, move):
		var answer
		var task = {"_step": 0, "state": request.state, "move": move}
		while not P2Simulator.new(model, request).outcomes(task):
			pass
		answer = task._result
		var after = answer[0][1]
		if model.mover(after) == null:
			return ""
		var found = []
		for reply in model.moves(after):
			found.append(model.move_name(reply))
		return joined(found, " ")

	## `passes` has the replies to each pass.
	static func is_standoff(passes):
		return index_of(
			sliced(passes, 0, passes.size() - 1), passes[passes.size() - 1]
		) >= 0 or passes.size() >= MOST_PASSES

	# ------------------------------------------------------------------------------------
	# One decision in the making: its searches so far, and when it falls due.

	static func thought_finish(thought, verdict):
		var parameters = thought.parameters
		var ranking = verdict.ranking
		var factor = 1.0
		var lead = null
		if parameters.hesitation != 0 and thought.may_hesitate:
			factor = pow(hesitation(verdict, thought.request.seed_), parameters.hesitation)
		var to_wait_for = thought.nodes - 0 if thought.nodes > 0 else 0
		var wait = parameters_wait_frames(parameters, to_wait_for, factor)
		var turn = {
			"actions": 0,
			"nodes": 0,
			"has_waited": false,
			"plan": [],
			"before": "",
			"expected": {},
			"rolled": false,
			"may_surprise": false,
			"is_sure_to_go_on": false
		}
		var setup = parameters.setup
		var passes = []
		if setup.has_long_turns and verdict.order.size() > 0:
			var so_far = thought.memory.turn
			var first = verdict.order[0]
			turn = after_action(setup.model, so_far, thought.request, ranking, first, thought.nodes)
			if first == ranking.passing and so_far.actions == 0:
				var replies = replies_to(setup.model, thought.request, ranking.moves[first])
				passes = (thought.memory.passes + [replies])
			if ranking.moves.size() == 1 and (so_far.actions != 0 or turn.actions != 0):
				wait = 0
				thought.stall_frames = 0
			elif so_far.has_waited:
				wait = parameters_beat_frames(parameters, thought.nodes, so_far)
				thought.stall_frames = 0
		thought.is_finished = true
		thought.due = thought.frame + wait
		if ranking.even != null and ranking.values.size() > 1:
			lead = largest(ranking.values) - ranking.even
		var nodes = thought.nodes
		thought.memory = after_decision(
			thought.memory, thought.moods, nodes, verdict.usual_spread, lead
		)
		if turn.actions != 0 or passes.size() > 0:
			thought.memory = P2Lib.changed(thought.memory, {"turn": turn, "passes": passes})
		if verdict.order.size() > 0:
			thought.decision = {
				"ranking": ranking,
				"order": verdict.order,
				"move": ranking.moves[verdict.order[0]],
				"mood": thought.mood.name if thought.mood != null else "",
				"nodes": thought.nodes,
				"reason": verdict.reason
			}

	# ------------------------------------------------------------------------------------
	# Following a turn of several actions, so that it is planned, and waited for, only
	# once.
	#
	# A game's own loop may call an opponent only when it is to move, so the rival's moves
	# are not always seen. Instead each action is tried beforehand, to learn whether the
	# turn will go on, and how.

	## The turn that this position is part of, and whether all has gone according to plan.
	static func turn_so_far(model, turn, state, seat):
		if turn.expected.size() == 0:
			return [
				{
					"actions": 0,
					"nodes": 0,
					"has_waited": false,
					"plan": [],
					"before": "",
					"expected": {},
					"rolled": false,
					"may_surprise": false,
					"is_sure_to_go_on": false
				},
				false
			]
		var digest = model.digest(state, seat)
		if turn.expected.has(digest):
			return [turn, not turn.rolled]
		var goes_on = turn.is_sure_to_go_on and turn.may_surprise and digest != turn.before
		return [
			turn if goes_on else {
				"actions": 0,
				"nodes": 0,
				"has_waited": false,
				"plan": [],
				"before": "",
				"expected": {},
				"rolled": false,
				"may_surprise": false,
				"is_sure_to_go_on": false
			},
			false
		]

	## It has no `expected` positions if the action is sure to end the turn.
	static func after_action(model, turn, request, ranking, index, nodes):
		var simulator = P2Simulator.new(model, request)
		var seat = request.seat
		var move = ranking.moves[index]
		var outcomes
		var task = {"_step": 0, "state": request.state, "move": move}
		while not simulator.outcomes(task):
			pass
		outcomes = task._result
		var kept = []
		for item in outcomes:
			var state = item[1]
			if model.mover(state) == seat:
				kept.append(state)
		if kept.size() == 0:
			return {
				"actions": 0,
				"nodes": 0,
				"has_waited": false,
				"plan": [],
				"before": "",
				"expected": {},
				"rolled": false,
				"may_surprise": false,
				"is_sure_to_go_on": false
			}
		var found2 = {}
		for state in kept:
			found2[model.digest(state, seat)] = true
		return {
			"actions": turn.actions + 1,
			"nodes": turn.nodes + nodes,
			"has_waited": turn.has_waited or ranking.moves.size() > 1,
			"plan": without(ranking.plan, label_of(model, move)),
			"before": model.digest(request.state, seat),
			"expected": found2,
			"rolled": outcomes.size() > 1,
			"may_surprise": outcomes.size() > 1 or model.hidden_information,
			"is_sure_to_go_on": kept.size() == outcomes.size()
		}

	# ------------------------------------------------------------------------------------
	# Reading a position for a learned evaluation, as `playertwo learn` read it in Python.

	static func codes_cell(layer, board, index, size):
		var kind = data_text(data_field(layer, "kind"))
		var columns = int(number_at(layer, "columns"))
		if kind == "bits":
			return "1" if modulo(
				floor_divided(data_number(board), pow(2, index)), 2.0
			) != 0 else "0"
		# In Python, a NumPy array of rows.
		if kind == "cells" and codes_count(board) < size:
			columns = data_length(data_item(board, 0))
		if columns != 0:
			return codes_item(codes_item(board, index / columns), index % columns)
		return codes_item(board, int(number_at(layer, "start")) + index)

	## Of a list, or of some text.
	static func codes_item(data, index):
		if data_kind(data) != "text":
			return data_item(data, index)
		var known = codes_of(data_text(data))
		return text_of(sliced(known, index, index + 1))

	static func codes_count(data):
		if data_kind(data) == "text":
			return codes_of(data_text(data)).size()
		var known = data_length(data)
		return known if known != 0 else data_keys(data).size()

	## As Python writes it.
	static func codes_label(data):
		var kind = data_kind(data)
		if kind == "list":
			var found = []
			var stop = data_length(data)
			for x in range(stop):
				found.append(codes_label(data_item(data, x)))
			return "(" + joined(found, ",") + ")"
		if kind == "text":
			return "'" + data_text(data) + "'"
		return "None" if kind == "null" else P2Lib.data_text(data_number(data))

	static func comes_before(label, other):
		var first = codes_of(label)
		var second = codes_of(other)
		return compare_rows(first, second) < 0

	## A label that is not listed shares the last one's.
	static func codes_code_of(label, labels):
		var place = index_of(labels, label)
		return place if place >= 0 else labels.size() - 1

	static func edges_reached(number, edges):
		var count = 0
		while count < data_length(edges) and data_number(data_item(edges, count)) <= number and not Engine.has_meta(ERROR):
			count += 1
		return count

	static func texts(data):
		var found = []
		var stop = data_length(data)
		for index in range(stop):
			found.append(data_text(data_item(data, index)))
		return found

	# ------------------------------------------------------------------------------------
	# Answering the lab, which asks for whole matches.

	## The first message, which says what kind of game it is.
	static func hello(host):
		var model = P2Model.new(host)
		var details = host.details()
		var survey = lab_client_survey(model) if model.has("play") and model.has_rivals else {
			"has_long_turns": false, "is_wide": false, "has_dice": false
		}
		var methods
		if host.has("moves"):
			var found = []
			for name in ["play", "features", "odds", "view", "bot", "points", "reward"]:
				if model.has(name):
					found.append(name)
			methods = found
		else:
			methods = ["bot"]
		var signals = []
		for listed in ["style", "signals"] if model.has("features") else ["signals"]:
			var stop = data_length(data_field(details, listed))
			for index in range(stop):
				signals.append(data_item(data_field(details, listed), index))
		return {
			"type": "hello",
			"protocol": PROTOCOL,
			"name": data_field(details, "name"),
			"about": data_field(details, "about"),
			"fps": data_field(details, "fps"),
			"seats": lab_client_seats(model),
			"search": data_field(details, "search"),
			"knobs": data_field(details, "style"),
			"signals": signals,
			"baselines": ["random", "idle"],
			"rules": {
				"methods": methods, "long_turns": survey.has_long_turns, "wide": survey.is_wide
			}
		}

	## Play the match that the lab has asked for.
	static func result_for(host, request):
		var model = P2Model.new(host)
		var rows = data_field(request, "players")
		var random = P2CounterRng.new(int(number_at(request, "seed")), STREAM_DEALS)
		var players = []
		var stop = data_length(rows)
		for seat in range(stop):
			var row = data_item(rows, seat)
			players.append(P2Player.new(host, row, seat, int(number_at(row, "seed")), 0.0))
		var stats = []
		for item in players:
			stats.append({})
		var outcome
		var reason
		if host.has("play_match"):
			var seated = []
			for player in players:
				seated.append(player)
			outcome = host.play_match(seated, random)
			reason = ""
		elif not host.has("start"):
			P2Lib.fail("to play a match, the lab needs the rules' start or their play_match")
			return null
		else:
			var state = lab_client_play_out(model, players, stats, random)
			outcome = lab_client_winner(model, state)
			reason = "move limit" if outcome == null else ""
		for index2 in range(players.size()):
			var player = players[index2]
			var own = stats[index2]
			data_put(own, "nodes", player.nodes_spent)
		var chosen
		if outcome == null or outcome < 0:
			chosen = -1
		else:
			chosen = outcome
		var found3 = []
		for player in players:
			found3.append(player.frames_waited)
		var found4 = []
		for player in players:
			found4.append(player.checksum)
		return {
			"type": "result",
			"id": data_field(request, "id"),
			"winner": chosen,
			"reason": reason,
			"frames": int(sum_of(found3)),
			"stats": stats,
			"checksum": found4
		}

	## Returns the last state, having filled in each seat's statistics.
	static func lab_client_play_out(model, players, stats, random):
		var state = model.host.start(random)
		var frame = 0
		var made = filled(players.size(), 0)
		for index2 in range(model.move_limit):
			if model.outcome(state) != null:
				break
			var odds = model.odds(state)
			if odds.size() > 0:
				state = model.play(state, model.moves(state)[lab_client_pick(odds, random)])
				continue
			var seat = model.turn(state)
			var choice = players[seat].decide(state, frame)
			state = model.play(state, choice.move)
			frame = frame + choice.frames + 1
			made[seat] += 1
		for index in range(stats.size()):
			var own = stats[index]
			data_put(own, "moves", made[index])
			var table = model.features(state, index)
			for name in model.features(state, index).keys():
				var feature = table[name]
				data_put(own, name, as_estimate(feature))
			if model.points:
				data_put(own, "points", model.host.points(state, index))
		return state

	static func lab_client_winner(model, state):
		var outcome = model.outcome(state)
		if outcome == null or (not (model.points and model.has_rivals)):
			return outcome
		var points = []
		for seat in model.teams:
			points.append(model.host.points(state, seat))
		var leaders = []
		for seat in model.teams:
			if points[seat] == largest(points):
				leaders.append(seat)
		return leaders[0] if leaders.size() == 1 else END_DRAW

	## A game with a loop of its own is for two, unless it says otherwise.
	static func lab_client_seats(model):
		var is_unsaid = not model.host.has("moves") and number_at(
			model.host.details(), "seats"
		) == 0
		return 2 if is_unsaid else model.seats

	## What its turns are like, as a short run of random play shows.
	static func lab_client_survey(model):
		var random = P2CounterRng.new(0, STREAM_DEALS)
		var before = -1
		var state = model.host.start(random)
		var turns = []
		var has_secrets = false
		for index in range(SURVEYED_MOVES):
			if model.outcome(state) != null:
				state = model.host.start(random)
				before = -1
			var moves = model.moves(state)
			var odds = model.odds(state)
			if odds.size() == 0:
				if model.turn(state) != before:
					turns.append([])
				turns[turns.size() - 1].append(moves.size())
				before = model.turn(state)
				has_secrets = has_secrets or deals_differ(model, state, before)
			state = model.play(
				state,
				moves[lab_client_pick(odds if odds.size() > 0 else filled(moves.size(), 1.0), random)]
			)
		if model.hidden_information and not has_secrets:
			P2Lib.fail("deal always gives the same state, so the opponent would see every secret")
			return null
		return survey_of_turns(turns, model.chance)

	static func deals_differ(model, state, seat):
		if not model.hidden_information:
			return false
		var dealer = model.dealer(model.view(state, seat), seat)
		var keys = []
		for seed_ in range(COMPARED_DEALS):
			keys.append(model.host.key(dealer.apply(seed_)))
		var found2 = []
		for key in keys:
			found2.append(key != keys[0])
		return index_of(found2, true) >= 0

	static func lab_client_pick(odds, random):
		var left = random.random() * sum_of(odds)
		for index in range(odds.size()):
			var each = odds[index]
			left -= each
			if left < 0:
				return index
		return index_of(odds, largest(odds))

	# ------------------------------------------------------------------------------------
	# A learned evaluation, as an export holds it.

	static func learned_from(exported):
		var predicts = data_field(exported, "predicts")
		var is_zero_sum = number_at(exported, "is_zero_sum") > 0
		var reading = {
			"parts": data_field(exported, "parts"),
			"predicts": data_text(predicts),
			"is_zero_sum": is_zero_sum
		}
		return {
			"reading": reading,
			"total": P2Total.new(exported),
			"unit": number_at(exported, "unit"),
			"scale": number_at(exported, "scale")
		}

	static func whole_numbers(data):
		var found = []
		var stop = data_length(data)
		for index in range(stop):
			found.append(int(data_number(data_item(data, index))))
		return found

	# ------------------------------------------------------------------------------------
	# A game's rules as the searches see them, with their answers checked.

	## It stands for the move in any position, and so can be kept in a plan.
	static func label_of(model, move):
		return model.move_name(move)

	static func place_of(model, label, moves):
		for index in range(moves.size()):
			var move = moves[index]
			if model.move_name(move) == label:
				return index
		return null

	## By the index of each move that the game's own bot names.
	static func model_bot_scores(model, state, seat, moves):
		var scores = {}
		if not model.host.has("bot"):
			for index in range(moves.size()):
				var move = moves[index]
				var score = model.host.score(state, move)
				if is_nan(score):
					P2Lib.fail("the score of " + model.move_name(move) + " is not a number")
					return null
				scores[index] = as_estimate(score)
			return scores
		var name = model.move_name(bot_move(model, state, seat))
		var place = place_of(model, name, moves)
		if place == null:
			P2Lib.fail("bot gave " + name + ", which is not among the moves")
			return null
		scores[place] = 1.0
		return scores

	static func bot_move(model, state, seat):
		if model.host.has("bot"):
			return model.host.bot(state, seat, model.luck())
		var moves = model.moves(state)
		var scores = model_bot_scores(model, state, seat, moves)
		var items = scores.keys()
		var found = []
		for each in items:
			found.append(scores[each])
		return moves[items[place_of_largest(found)]]

	# ------------------------------------------------------------------------------------
	# One opponent: its memory of a match, and the decision that it is working on.

	static func player_score(option, style):
		var score = 0.0 if data_kind(option) == "object" else data_number(option)
		for name in data_keys(option):
			if not style.has(name):
				P2Lib.fail(
					"the term " + name + " has no weight; add it to the style, and export again"
				)
				return null
			score += style[name] * number_at(option, name)
		if is_nan(score):
			P2Lib.fail("an option is a number, or has a number for each of its terms")
			return null
		return as_estimate(score)

	# ------------------------------------------------------------------------------------
	# Reading a row of an export: all that it takes to play as one character at one level.

	## Look a row up. `level` is from 1 to 10, "max", or one of the game's own words.
	static func find_row(exported, character, level):
		var is_an_export = data_text(data_field(exported, "kind")) == EXPORT_KIND
		if (not is_an_export) or number_at(exported, "format") > EXPORT_FORMAT:
			P2Lib.fail(
				"this is not a file from playertwo export, in format "
				+ P2Lib.data_text(EXPORT_FORMAT)
			)
			return null
		var characters = data_field(exported, "characters")
		var word = data_text(level).to_lower()
		var levels = data_field(data_field(characters, character.to_lower()), "levels")
		if data_kind(levels) == "null":
			P2Lib.fail(
				"unknown character "
				+ character
				+ " (valid: "
				+ joined(data_keys(characters), ", ")
				+ ")"
			)
			return null
		var known = data_text(data_field(data_field(exported, "level_names"), word))
		var key = known if known != "" else word
		var holds = data_kind(level) == "number"
		if holds:
			var known2 = data_number(level)
			holds = 0 < known2 and known2 < 2 * TENTHS
		if holds:
			var tenths = round_half_up(data_number(level) * TENTHS, 0.5)
			key = P2Lib.data_text(tenths / TENTHS) + "." + P2Lib.data_text(tenths % TENTHS)
		var row = data_field(levels, key if index_of(data_keys(levels), key) >= 0 else key + ".0")
		if data_kind(row) == "null":
			P2Lib.fail("there is no level " + word + "; a level is 1 to 10, or max")
			return null
		if number_at(row, "uses_learned") != 0:
			data_put(row, "learned", data_field(exported, "learned"))
		return row

	static func rows_set_up(model, row):
		var mind = data_text(data_field(row, "mind"))
		var game = model
		var searches = not (mind == "bot" or mind == "random" or mind == "idle")
		var lookout = null
		var second_opinion = null
		var common_sense = null
		if number_at(row, "looks_out") != 0 and number_at(row, "long_turns") != 0:
			lookout = P2TurnLookout.new(game)
		elif number_at(row, "looks_out") != 0:
			lookout = P2Lookout.new(game)
		if number_at(row, "second_opinion") != 0:
			second_opinion = P2SecondOpinion.new(game)
		if number_at(row, "common_sense") != 0:
			common_sense = P2CommonSense.new(game)
		return {
			"model": model,
			"new_chooser": rows_chooser(model, mind),
			"new_lookout": lookout,
			"new_second_opinion": second_opinion,
			"new_common_sense": common_sense,
			"searches": searches,
			"plans": mind == "turn-plans",
			"judges": searches or mind == "bot",
			"has_long_turns": number_at(row, "long_turns") > 0,
			"deepest": INF,
			"has_fixed_work": false
		}

	static func moods_of(row):
		var moods = []
		var stop = data_length(data_field(row, "moods"))
		for index in range(stop):
			var mood = data_item(data_field(row, "moods"), index)
			moods.append(
				{
					"name": data_text(data_field(mood, "name")),
					"when": rows_formula(data_field(mood, "when")),
					"until": rows_formula(data_field(mood, "until")),
					"lasts": number_at(mood, "lasts"),
					"once": number_at(mood, "once") > 0,
					"stall": rows_formula(data_field(mood, "stall"))
				}
			)
		return moods

	static func parameters_of(setup, row, mood, frame, seed_):
		var own = row
		var fps = number_at(row, "fps")
		var stop = data_length(data_field(row, "moods"))
		for index in range(stop):
			var each = data_item(data_field(row, "moods"), index)
			if mood != null and data_text(data_field(each, "name")) == mood.name:
				own = each
		var given = data_field(own, "limits")
		var half = rounding_point(seed_, frame / spell_frames(fps))
		var limits = {
			"noise": number_at(given, "noise"),
			"delay_frames": round_half_up(number_at(given, "delay_frames"), half),
			"tap_frames": P2Lib.greater(1, round_half_up(number_at(given, "tap_frames"), half)),
			"nodes": int(number_at(given, "nodes")),
			"oversight": number_at(given, "oversight"),
			"extra_depth": number_at(given, "extra_depth")
		}
		var top = P2Lib.changed(
			limits,
			{"noise": number_at(given, "top_noise"), "nodes": int(number_at(given, "top_nodes"))}
		)
		return {
			"setup": setup,
			"style": numbers_in(data_field(own, "knobs")),
			"limits": limits,
			"fps": fps,
			"nodes_per_frame": number_at(given, "nodes_per_frame"),
			"overlap_frames": limits.delay_frames,
			"most_nodes": 0,
			"noise_law": data_text(data_field(row, "noise_law")),
			"win_oversight": number_at(given, "win_oversight"),
			"hesitation": number_at(given, "hesitation"),
			"opening_noise": number_at(given, "opening_noise"),
			"top": top
		}

	static func numbers_in(data):
		var found = {}
		for name in data_keys(data):
			found[name] = number_at(data, name)
		return found

	static func rows_chooser(model, mind):
		var game = model
		if mind == "random":
			return P2Random.new(game)
		if mind == "idle":
			return P2First.new(game)
		if mind == "bot":
			return P2ByBot.new(game)
		if model.hidden_information and mind != "turn-plans":
			if mind != "information-sets":
				P2Lib.fail(mind + " would see this game's secrets; export it again")
				return null
			return P2InformationSets.new(game)
		if mind == "alpha-beta":
			return P2AlphaBeta.new(game)
		if mind == "tree-search":
			return P2TreeSearch.new(game)
		if mind == "turn-plans":
			return P2TurnPlanner.new(game)
		if mind == "look-ahead" and not model.chance:
			return P2Lookahead.new(game)
		P2Lib.fail("this runtime cannot play these rules by " + mind + "; export the game again")
		return null

	static func rows_formula(tree):
		if data_kind(tree) == "null":
			return null
		return {"term": rows_term(tree)}

	static func rows_term(tree):
		if data_kind(tree) == "number":
			return {
				"operation": "number", "number": data_number(tree), "signal_": "", "operands": []
			}
		if data_kind(tree) == "text":
			return {
				"operation": "signal", "number": 0.0, "signal_": data_text(tree), "operands": []
			}
		var operands = []
		var stop = data_length(tree)
		for index in range(1, stop):
			operands.append(rows_term(data_item(tree, index)))
		return {
			"operation": data_text(data_item(tree, 0)),
			"number": 0.0,
			"signal_": "",
			"operands": operands
		}

	# ------------------------------------------------------------------------------------
	# The words in a move's name.

	## Its runs of letters, and of digits.
	static func words_of(name):
		var codes = codes_of(name)
		var start = 0
		var words = []
		var stop = codes.size() + 1
		for index in range(1, stop):
			if index == codes.size() or class_of(codes[index]) != class_of(codes[start]):
				if class_of(codes[start]) != "":
					words.append(text_of(sliced(codes, start, index)))
				start = index
		return words

	## What its first nine digits say; or -1, for a word of letters.
	static func number_in(word):
		var number = 0
		var known = codes_of(word)
		for code in sliced(known, 0, 9):
			if not (ZERO <= code and code <= NINE):
				return -1
			number = 10 * number + code - ZERO
		return number

	static func class_of(code):
		if ZERO <= code and code <= NINE:
			return "digit"
		var is_letter = (
			CAPITAL_A <= code and code <= CAPITAL_Z
		) or (SMALL_A <= code and code <= SMALL_Z)
		return "letter" if is_letter or code > LAST_ASCII else ""

	# ------------------------------------------------------------------------------------
	# What Python has built in.

	static func filled(count, item):
		var items = []
		for index in range(count):
			items.append(item)
		return items

	static func numbers_between(start, stop):
		var found = []
		for number in range(start, stop):
			found.append(number)
		return found

	static func sliced(items, start, stop):
		var found = []
		var stop2 = P2Lib.lesser(stop, items.size())
		for index in range(start, stop2):
			found.append(items[index])
		return found

	static func extend(items, more):
		for item in more:
			items.append(item)

	static func write_into(items, start, values):
		for index in range(values.size()):
			var value = values[index]
			items[start + index] = value

	static func reverse(items):
		var found = []
		for index in range(items.size()):
			found.append(items[items.size() - 1 - index])
		write_into(items, 0, found)

	## Or -1.
	static func index_of(items, wanted):
		for index in range(items.size()):
			var item = items[index]
			if item == wanted:
				return index
		return -1

	static func library_distinct(items):
		var found = []
		for index in range(items.size()):
			var item = items[index]
			if index_of(items, item) == index:
				found.append(item)
		return found

	static func joined(parts, separator):
		var whole = ""
		for index in range(parts.size()):
			var part = parts[index]
			whole = whole + separator + part if index != 0 else part
		return whole

	static func as_counts(switches):
		var found = []
		for switch in switches:
			found.append(1.0 if switch else 0.0)
		return found

	static func sum_of(numbers):
		var whole = 0.0
		for number in numbers:
			whole += number
		return whole

	static func smallest(numbers):
		var least = numbers[0]
		for number in numbers:
			least = P2Lib.lesser(least, number)
		return least

	## The first, if several are equal.
	static func place_of_largest(numbers):
		var place = 0
		for index in range(numbers.size()):
			var number = numbers[index]
			if number > numbers[place]:
				place = index
		return place

	static func largest(numbers):
		return numbers[place_of_largest(numbers)]

	## Below 0 if the first is less, as words are ordered; 0 if they are equal.
	static func compare_rows(first, second):
		for index in range(P2Lib.lesser(first.size(), second.size())):
			var one = first[index]
			var other = second[index]
			if one != other:
				return -1 if one < other else 1
		return first.size() - second.size()

	static func place_of_largest_row(rows):
		var place = 0
		for index in range(rows.size()):
			var row = rows[index]
			if compare_rows(row, rows[place]) > 0:
				place = index
		return place

	static func truncate(items, length):
		while items.size() > length and not Engine.has_meta(ERROR):
			P2Lib.take(items, items.size() - 1)

	static func sorted_by(items, keys, is_descending):
		var found = []
		for key in keys:
			found.append([key])
		return sorted_by_rows(items, found, is_descending)

	## By binary insertion. Items with equal keys keep their order.
	static func sorted_by_rows(items, keys, is_descending):
		var order = []
		var sign_ = -1 if is_descending else 1
		for index in range(keys.size()):
			var key = keys[index]
			var low = 0
			var high = index
			while low < high and not Engine.has_meta(ERROR):
				var middle = (low + high) / 2
				if sign_ * compare_rows(key, keys[order[middle]]) < 0:
					high = middle
				else:
					low = middle + 1
			order.insert(low, index)
		var found = []
		for index in order:
			found.append(items[index])
		return found

	## A half goes to the even neighbour.
	static func rounded(number):
		var below = int(floor(number))
		var is_up = number - below > 0.5 or (
			number - below == 0.5 and P2Lib.magnitude(below) % 2 == 1
		)
		return below + 1 if is_up else below

	## It has the divisor's sign.
	static func modulo(number, divisor):
		return number - divisor * int(floor(1.0 * number / divisor))

	static func floor_divided(number, divisor):
		return int(floor(1.0 * number / divisor))

	static func with_sign_of(size, signed):
		return -P2Lib.magnitude(size) if signed < 0 else P2Lib.magnitude(size)

	static func is_finite_(number):
		return P2Lib.magnitude(number) < INF

	static func highest_bit(word):
		var place = -1
		while word > 0 and not Engine.has_meta(ERROR):
			word = word / 2
			place = place + 1
		return place

