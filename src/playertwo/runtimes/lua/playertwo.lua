-- playertwo's runtime for games of turns in Lua 5.1 to 5.4 and LuaJIT. MIT licence. It has no
-- dependencies.
--
-- It plays the characters that `playertwo export` writes, and decides as the Python toolkit does,
-- from whose source most of this file is generated. So do not edit it. See docs/runtimes.md.
--
-- Seats count from 1 here, as Lua does. The generated code counts everything from 0.

local playertwo = {
  --- The ways for a game to end with no winner. LOSS is for a solo game.
  DRAW = -1,
  LOSS = -2,
}

local lib = {}
local floor, min, max, abs, sqrt = math.floor, math.min, math.max, math.abs, math.sqrt
local insert, unpack = table.insert, table.unpack or unpack
local AlphaBeta
local ByBot
local ByScores
local Chooser
local Coder
local CommonSense
local CounterRng
local Dealer
local Dice
local First
local InformationSets
local Instant
local Judge
local Lookahead
local Lookout
local Luck
local Model
local NamedSearch
local Player
local Random
local Reviewer
local SamplingSearch
local Search
local Searches
local SecondOpinion
local Simulator
local Slicer
local Stack
local Stepwise
local Total
local TreeSearch
local Trial
local Trials
local TurnLookout
local TurnPlanner
local UsualValue

local function class(base)
  local made = setmetatable({}, { __index = base })
  made.__index = made
  function made.new(...)
    local object = setmetatable({}, made)
    object:init(...)
    return object
  end
  return made
end

-- ------------------------------------------------------------------------------------
-- The game's rules, as the generated code asks for them.

local Host = class()

function Host:init(rules)
  self.rules = rules
end

--- All that a value holds, as text. What cannot be seen from outside is refused.
local function spelled_out(value, remedy, depth)
  local kind = type(value)
  if kind == "string" then return depth > 0 and string.format("%q", value) or value end
  if kind == "number" or kind == "boolean" then return lib.data_text(value) end
  if kind ~= "table" or (next(value) == nil and getmetatable(value)) then
    error("a " .. kind .. " may hide data; write " .. remedy, 0)
  end
  if depth > 50 then error("a table refers to itself; write " .. remedy, 0) end
  local parts, named, length = {}, {}, #value
  for index = 1, length do
    parts[index] = value[index] == nil and "" or spelled_out(value[index], remedy, depth + 1)
  end
  for key, item in pairs(value) do
    if type(key) ~= "number" or key < 1 or key > length or key % 1 ~= 0 then
      insert(named, spelled_out(key, remedy, 0) .. "=" .. spelled_out(item, remedy, depth + 1))
    end
  end
  table.sort(named)
  return "{" .. table.concat(parts, ",") .. ";" .. table.concat(named, ",") .. "}"
end

--- As math.random: from 0 up to 1, or a whole number from 1 to `high`, or from `low` to `high`.
local function like_math_random(source, method)
  return function(low, high)
    local fraction = source[method](source)
    if not low then return fraction end
    if not high then low, high = 1, low end
    return low + floor(fraction * (high - low + 1))
  end
end

local function from_zero(outcome)
  if not outcome then return nil end
  if type(outcome) ~= "number" or outcome == 0 then
    error("an outcome is nil, the winner's seat from 1, or DRAW; not " .. tostring(outcome), 0)
  end
  return floor(outcome > 0 and outcome - 1 or outcome)
end

function Host:has(method) return type(self.rules[method]) == "function" end

function Host:details()
  local rules = self.rules
  return {
    name = rules.name, about = rules.about, seats = rules.seats, fps = rules.fps,
    style = rules.style, signals = rules.signals, search = rules.search,
    move_limit = rules.move_limit, max_positions = rules.max_positions or 50000,
  }
end

function Host:turn(state)
  local seat = self.rules.turn(state)
  if type(seat) ~= "number" or seat < 1 then
    error("turn gave " .. tostring(seat) .. "; give a seat from 1", 0)
  end
  return floor(seat) - 1
end

function Host:moves(state)
  local given, moves = self.rules.moves(state), {}
  for index = 1, #given do moves[index] = given[index] end
  return moves
end

function Host:features(state, seat)
  return self.rules.features and self.rules.features(state, seat + 1) or {}
end

function Host:reward(state, move, after, style)
  local reward = self.rules.reward(state, move, after, style)
  return type(reward) == "table" and reward or { reward = reward }
end

function Host:observation(state, seat)
  return self.rules.observation and self.rules.observation(state, seat + 1) or state
end

function Host:key(state)
  if self.rules.key then return lib.data_text(self.rules.key(state)) end
  return spelled_out(state, "key(state)", 0)
end

function Host:move_name(move)
  if self.rules.move_name then return lib.data_text(self.rules.move_name(move)) end
  return spelled_out(move, "move_name(move)", 0)
end

function Host:alike(move, other)
  if move == other or type(move) ~= "table" or not other then return move == other end
  return self:move_name(move) == self:move_name(other)
end

function Host:deal(view, seat, random)
  return self.rules.deal(view, seat + 1, like_math_random(random, "random"))
end

function Host:bot(state, seat, luck)
  return self.rules.bot(state, seat + 1, like_math_random(luck, "fraction"))
end

function Host:start(random) return self.rules.start(like_math_random(random, "random")) end
function Host:play(state, move) return self.rules.play(state, move) end
function Host:outcome(state) return from_zero(self.rules.outcome(state)) end
function Host:odds(state) return self.rules.odds(state) or {} end
function Host:points(state, seat) return self.rules.points(state, seat + 1) end
function Host:view(state, seat) return self.rules.view(state, seat + 1) end
function Host:score(state, move) return lib.data_number(self.rules.score(state, move)) end

-- ------------------------------------------------------------------------------------
-- What a game uses.

--- Look a row up in an export: all that it takes to play as one character at one level.
---@param exported table The file's JSON, decoded.
---@param character string
---@param level number|string From 1 to 10, "max", or one of the game's own words for a level.
function playertwo.row_of(exported, character, level)
  return lib.find_row(exported, character, tonumber(level) or level)
end

--- A CPU player.
---@class Opponent
---@field decision table|nil The match's latest: its `move`, and that one's `index` among the
--- `moves`; their `values`; the `frames` that it waits; its `mood`; and its `nodes`.
local Opponent = {}
Opponent.__index = Opponent
playertwo.Opponent = Opponent

---@param rules table|nil Your game, as docs/runtimes.md describes it. `choose` needs none.
---@param row table From `row_of`.
---@param options table|nil With no `seat`, it moves for whoever is to move. A `seed` repeats its
--- play. `slice_ms` bounds the time of one `update`.
function Opponent.new(rules, row, options)
  options = options or {}
  if options.seat and options.seat < 1 then error("the first seat is 1", 0) end
  local seat, seed = floor(options.seat or 0) - 1, floor(options.seed or 0)
  local player = Player.new(Host.new(rules or {}), row, seat, seed, options.slice_ms or 2)
  return setmetatable({ _player = player }, Opponent)
end

--- Play as another character or level, from the next decision on.
function Opponent:set_row(row)
  self._player:become(row)
end

--- Forget the match so far. `update` does this by itself after it has seen a game end.
---@param seed number|nil With none, it follows from the last.
function Opponent:new_match(seed)
  self._player:new_match(floor(seed or -1))
  self.decision = nil
end

--- Think for at most one slice. Call it once a frame, at the game's `fps`.
---@return any move Once that is due; otherwise nil.
function Opponent:update(state)
  local choice = self._player:update(state)
  if not self._player.latest then self.decision = nil end
  return choice and self:_keep(choice).move
end

--- Make the match's next decision at once, and return it.
---@param frame number|nil How long the match has gone on, which moods may read.
function Opponent:decide(state, frame)
  return self:_keep(self._player:decide(state, frame or 0))
end

--- Pick one of some options at once, as this character and level would. Returns the decision.
---@param options table Each is a score, or a table of terms for the style to weigh.
---@param signals table|nil What its moods read.
function Opponent:choose(options, signals, frame)
  local decision = self:_keep(self._player:choose(options, signals or {}, frame or 0))
  decision.move = decision.index
  return decision
end

function Opponent:_keep(choice)
  choice.index = choice.index + 1
  self.decision = choice
  return choice
end

function Host:play_match(players, random)
  local opponents = {}
  for seat, player in ipairs(players) do
    opponents[seat] = setmetatable({ _player = player }, Opponent)
  end
  return from_zero(self.rules.play_match(opponents, like_math_random(random, "random")))
end

--- For the lab's client: its hello, and a function from each request to its result.
function playertwo.for_the_lab(rules)
  local host = Host.new(rules)
  return lib.hello(host), function(request) return lib.result_for(host, request) end
end

-- ------------------------------------------------------------------------------------
-- Lua's own data, and what it lacks.

function lib.data_kind(data)
  local kind = type(data)
  if kind == "table" then return (data[1] ~= nil or next(data) == nil) and "list" or "object" end
  return ({ boolean = "switch", number = "number", string = "text" })[kind] or "null"
end

function lib.data_field(data, name)
  if type(data) == "table" then return data[name] end
  return nil
end

function lib.data_item(data, index) return lib.data_field(data, index + 1) end
function lib.data_length(data) return type(data) == "table" and #data or 0 end
function lib.data_put(data, name, value) data[name] = value end

function lib.data_keys(data)
  local names = {}
  for name in pairs(type(data) == "table" and data or {}) do
    if type(name) == "string" then insert(names, name) end
  end
  table.sort(names)
  return names
end

function lib.data_number(data)
  if type(data) == "number" then return data end
  return data == true and 1 or not data and 0 or 0 / 0
end

function lib.number_at(data, name)
  return lib.data_number(data and data[name])
end

function lib.data_text(data)
  if type(data) == "number" then return string.format("%.17g", data + 0.0) end
  return data == nil and "" or tostring(data)
end

function lib.codes_of(text) return { string.byte(text, 1, -1) } end
function lib.text_of(codes) return string.char(unpack(codes)) end
lib.seconds_now = love and love.timer and love.timer.getTime or os.clock

local function truncated(number) return number < 0 and math.ceil(number) or floor(number) end

--- A map keeps its keys in the order in which they came, so that play repeats.
local function new_map() return { keys = {}, values = {} } end
local function clear_map(map) map.keys, map.values = {}, {} end
local function map_keys(map) return lib.copied(map.keys) end

local function put(map, key, value)
  if map.values[key] == nil then insert(map.keys, key) end
  map.values[key] = value
end

local function copy_map(map)
  local copy = new_map()
  for _, key in ipairs(map.keys) do put(copy, key, map.values[key]) end
  return copy
end

--- A copy of a record, given pairs of a field's name and its new value.
local function changed(record, ...)
  local copy = {}
  for name, value in pairs(record) do copy[name] = value end
  for index = 1, select("#", ...), 2 do
    local name, value = select(index, ...)
    copy[name] = value
  end
  return copy
end

local work = coroutine.create

--- Returns whether the work has finished, and then its result.
local function resume(thread)
  if coroutine.status(thread) == "dead" then return true end
  local is_well, result = coroutine.resume(thread)
  if not is_well then error(debug.traceback(thread, tostring(result)), 0) end
  return coroutine.status(thread) == "dead", result
end

local function finish(task)
  local thread = work(task)
  while true do
    local is_done, result = resume(thread)
    if is_done then return result end
  end
end

--- Of two 32-bit words. Lua 5.1 and 5.2 have to work it out a bit at a time.
local xor = _VERSION >= "Lua 5.3" and load("return function(a, b) return a ~ b end")()
  or bit and function(a, b) return bit.bxor(a, b) % 4294967296 end
  or function(a, b)
    local result, place = 0, 1
    while a > 0 and b > 0 do
      if a % 2 ~= b % 2 then result = result + place end
      a, b, place = floor(a / 2), floor(b / 2), 2 * place
    end
    return result + (a + b) * place
  end

--- The low 32 bits of a product that a double could not hold.
local function times_in_a_word(a, b)
  return (floor(a / 65536) * b % 65536 * 65536 + a % 65536 * b) % 4294967296
end

-- ------------------------------------------------------------------------------------
-- All that follows is generated.

-- The largest below 2**26. It is 2 modulo 3, so cubing loses nothing.
local PRIME = 67108859
-- _PRIME over the golden ratio.
local STEP = 41475556
-- _PRIME over pi, so that a small seed has no small key.
local SALT = 21361413
local STREAM_LENGTH = 4194304
local STREAM_CHOOSER = 1
local STREAM_DEALS = 9
local STREAM_SEEDS = 0
local STREAM_ERRORS = 4
local STREAM_HESITATION = 5
local STREAM_EFFORT = 3
local STREAM_ORDER = 2
local EXPORT_KIND = "playertwo export"
-- What the tables predict: the result; or how the points, or the features' value, will
-- change.
local FEATURES = "features"
-- What the tables predict: the result; or how the points, or the features' value, will
-- change.
local POINTS = "points"
-- The outcome that the steps give while the game goes on.
local PLAYING = -3
-- The stamp of a table entry that holds nothing yet.
local UNSEEN = -1
local WORD = 4294967295
-- 2**32 over the golden ratio; odd, so a counter visits every word.
local RNG_GOLDEN = 2654435769
-- From a well-known 32-bit integer hash; products stay inside 63 bits.
local SCRAMBLE = 73244475
local END_LOSS = -2
local END_DRAW = -1
local WORDS = 1073741824
local ORDERS = 64
-- Not all of them, or a loop that draws until it is satisfied would never end.
local TYPICAL_DRAWS = 2
-- A win in n moves packs to WIN - n, and a loss to -(WIN - n). Doubles hold these
-- exactly.
local WIN = 1e15
-- A packed score at least this large, either way, is a win or a loss.
local DECISIVE = 5e14
-- A larger estimate, even an infinite one, counts as this.
local LARGEST_ESTIMATE = 1e14
-- A power of two, so that a lead in points packs and unpacks exactly.
local POINT = 1.2676506002282294e+30
local LEAST_LEAD = 1e-09
-- In place of a number of nodes: no limit.
local UNLIMITED = 4611686018427387904
local HORIZON_WITHOUT_FEATURES = 1000
local MOST_AT_ONCE = 1099511627776
-- The most moves down the tree, less those that complete a round.
local DEEPEST = 48
local SAMPLING_SEEDS = 1073741824
-- Forcing moves are followed at most this far past the depth.
local FORCING_PLIES = 16
-- Unless the style gives it, a win is worth this many times the largest estimate so
-- far.
local ALPHABETA_WIN_WORTH = 2
local MOST_PLIES = 65535
-- With fewer moves to go, the table costs more time than it saves.
local TABLE_DEPTH = 2
-- A move's mean is drawn towards that of all the moves, as if by this many more
-- simulations. So a level with very few of them plays by instinct, and not by the luck
-- of one deal.
local PRIOR_VISITS = 3
-- A move that has won at once in every deal is tried in this many before any other is.
local SURE_WINS = 8
-- A learned evaluation takes the place of the random moves, which on the card template
-- was worth five points in a hundred. It is charged as about so many, so that a budget
-- takes the same time.
local JUDGING_NODES = 24
-- Standard errors.
local DOUBT = 0.5
-- So that instinct still counts when every result is the same.
local LEAST_SPREAD = 0.01
-- Closes a line that is shorter than the depth.
local END = -1
-- Moves of chance in a row are followed until they have this many outcomes in all.
local MOST_OUTCOMES = 10000
local NOT_MADE = -1
-- In place of a node.
local NOWHERE = -1
local ROOT = 0
-- In place of a seat.
local CHANCE = -1
-- In a solo game that can be won, all that its features can add is half of a win. So a
-- win always beats an unfinished game, and that always beats a loss.
local SOLO_GAIN_SPAN = 0.5
-- A lead of this many usual ones counts as three quarters of a win.
local EVEN_LEADS = 3
-- The steps of a random fraction.
local FINE = 1073741824
local HORIZON_WITH_FEATURES = 8
local HORIZON_WITHOUT = 1000
local MOST_REDRAWS = 3
-- What a node keeps of the gains that come through it.
local BEST_GAINS = 2
-- What a node keeps of the gains that come through it.
local MEAN_GAINS = 1
-- What a node keeps of the gains that come through it.
local NO_GAINS = 0
-- As a mean, it has a child tried before any other is tried again.
local UNTRIED = 1e300
local MOST_GAINS_TRIED = 3
-- A walk gives up once so many places are at one distance, since then it is no matter
-- of walking.
local WIDEST_FRONT = 100
-- These were chosen on tactics games with and without dice. Halving or doubling any
-- one of them cost under five points in a hundred. Of the nodes that are left.
local ROUND_SHARE = 0.4
local STAGES = 3
local SURVIVORS = 0.3333333333333333
local FIRST_STAGE_SHARE = 0.5
local MOST_FAILED_ROUNDS = 4
-- By features; results get as many as there is time for.
local PLANNER_MOST_SAMPLES = 32
local USUAL_HORIZON = 8
-- With no luck, play-outs go as far as leaves time for so many of each legal move.
local PLAY_OUTS_A_MOVE = 6
local LEAST_GAP = 1e-06
local DEALS_TO_BE_SURE = 12
-- In place of a number of rounds.
local TO_THE_END = 1073741824
-- With no more moves than this, the greedy policy looks at all of them afresh for each
-- action.
local FEW_MOVES = 10
local SECOND_OPINION_MOST_SAMPLES = 64
-- A quicker win, or a slower loss, is no reason to overrule a search.
local CLEAR_GAIN = 0.01
-- Each block of so many samples covers the range of every draw evenly.
local BLOCK = 4
-- In place of a sample's number: all the dice fall the likeliest way.
local TYPICAL = -1
local SIMULATOR_SEEDS = 1073741824
-- In a row; it is only a guard.
local MOST_CHANCE_MOVES = 1000
local MOST_SLIPS = 6
local SURVEYED_MOVES = 120
-- A game is wide if so large a share of its turns have several choices, and those can
-- typically be played in so many ways. Alpha-beta would then need 10,000 nodes to see
-- one reply.
local WIDE_LINES = 100
-- A game is wide if so large a share of its turns have several choices, and those can
-- typically be played in so many ways. Alpha-beta would then need 10,000 nodes to see
-- one reply.
local WIDE_SHARE = 0.4
-- Actions; it is only a guard.
local LONGEST_TURN = 50
-- Beside the features, a win counts for so many times the largest change in them that
-- was seen.
local TRIALS_WIN_WORTH = 2
-- What each move takes from a win, so that a quicker one is preferred.
local HASTE = 1e-06
-- The evidence, in standard errors, on which a plan that the features judge replaces
-- another. On tactics games anything from 0 to 1 did about as well.
local LEAST_EVIDENCE = 0.5
-- With fewer, on a slow game of rummy, the changes that it made lost more than they
-- won.
local FEWEST_DEALS = 8
local OPENING_DECISIONS = 3
local A_SLIP = "a slip"
-- Of the nodes that the turn has left, the share for a check of a choice; and the most
-- in any case.
local CHECK_SHARE = 0.3
-- Of the nodes that the turn has left, the share for a check of a choice; and the most
-- in any case.
local MOST_CHECK_NODES = 3000
-- A level with this much more noise than the top one never asks for a second opinion.
local HEEDLESS_NOISE = 0.5
-- The most game time that a level means to think for in one turn.
local TURN_SECONDS = 2.7
-- People took 0.54 times as long over a forced block as over a quiet move (van
-- Opheusden and others, 2023). A tie takes just enough longer than the level's delay
-- to keep the mean near it.
local OBVIOUS = 0.55
-- People took 0.54 times as long over a forced block as over a quiet move (van
-- Opheusden and others, 2023). A tie takes just enough longer than the level's delay
-- to keep the mean near it.
local TIED = 1.25
-- The most that chance multiplies or divides a wait by.
local VARIETY = 1.5
-- A lead is clear at this many times the usual spread of the candidates.
local CLEAR_LEAD = 3
-- After so many decisions with a clear lead that has not grown, an opponent starts to
-- try harder; and after so many more, it plays as the top of the dial does.
local PATIENCE = 8
-- After so many decisions with a clear lead that has not grown, an opponent starts to
-- try harder; and after so many more, it plays as the top of the dial does.
local RAMP = 10
local MOST_STALL_FRAMES = 3600
-- Scales the difference of two uniform draws to a deviation of 1.
local UNIT_DEVIATION = 2.449489742783178
-- The weight of the latest decision in the usual spread.
local MEMORY = 0.2
-- A move is ruinous if the gap above it is this many times the range of all the better
-- ones. Where those are a minority, they may be close together by chance, so it takes
-- more. Where they are all alike, there is only their size to go by.
local RUIN_BELOW_ALIKE = 1000
-- A move is ruinous if the gap above it is this many times the range of all the better
-- ones. Where those are a minority, they may be close together by chance, so it takes
-- more. Where they are all alike, there is only their size to go by.
local RUIN_BELOW_MOST = 10
-- A move is ruinous if the gap above it is this many times the range of all the better
-- ones. Where those are a minority, they may be close together by chance, so it takes
-- more. Where they are all alike, there is only their size to go by.
local RUIN_BELOW_FEW = 100
-- A relative difference that may be no more than rounding.
local ALIKE = 1e-09
local SPELL_SECONDS = 2
-- Between the actions of a turn, on top of the frames from one press to the next.
local BEAT_SECONDS = 0.05
local USUAL_ACTIONS = 6
local PHASES = 997
-- Its multiples spread evenly from 0 to 1.
local PARAMETERS_GOLDEN = 0.6180339887
local BELOW_1 = 0.999999
-- (this + u) squared, for u from 0 to 1, averages 1 and runs from 0.2 to 2.1.
local LEAST_BUDGET = 0.457
local REPLANNING_SHARE = 0.5
-- The share of a slice that goes to searching. The rest is for noise, hands and
-- misjudged chunks.
local SEARCH_SHARE = 0.9
-- A chunk aims to take this share of the time left, so that costly nodes cannot
-- overrun by much.
local CHUNK_SHARE = 0.3
-- Of the search's share: with less than this left, stop.
local ENOUGH = 0.03
-- How far past the search's share one more node may be expected to run.
local GRACE = 0.05
-- Turns in a row, against a rival who moves about but does not come.
local MOST_PASSES = 6
local PROTOCOL = 1
local COMPARED_DEALS = 8
local USUAL_MOVE_LIMIT = 1000
-- A state may hold a clock. So once a decision has been begun again this often, only a
-- change in the moves or the features counts; and after as many times more, only one
-- in the moves.
local RESTARTS = 2
local OPENING_STATES = 40
local VETTED_DECISIONS = 8
local CHECKSUMS = 67108859
local EXPORT_FORMAT = 1
local TENTHS = 10
local ZERO = 48
local NINE = 57
local CAPITAL_A = 65
local CAPITAL_Z = 90
local SMALL_A = 97
local SMALL_Z = 122
local LAST_ASCII = 127

-- ------------------------------------------------------------------------------------
-- An opponent's random numbers: a hash of a seed and a counter, which costs nothing to
-- set up.
--
-- The hash is two rounds of adding a key and cubing modulo a prime, as in the MiMC
-- cipher (Albrecht and others, 2016). No product reaches 2**53, so any language
-- computes it exactly in doubles.

--- Numbers from 0 to 1: `count` of a stream's, from its `first` on.
function lib.counter_rng_draws(seed, stream, first, count)
  local prime = PRIME
  local step = STEP
  local point = (seed % prime + (stream * STREAM_LENGTH + first) % prime * step) % prime
  local key = (floor(seed / prime) + SALT) % prime
  local numbers = {}
  for index = 0, count - 1 do
    point = (point + step) % prime
    local word = (point * point % prime * point + key) % prime
    insert(numbers, word * word % prime * word % prime / prime)
  end
  return numbers
end

--- Another seed, below 2**52.
function lib.child_seed(seed, number)
  local parts = lib.counter_rng_draws(seed, STREAM_SEEDS, 2 * number, 2)
  local high = parts[1]
  local low = parts[2]
  return truncated(high * 67108864) * 67108864 + truncated(low * 67108864)
end

function lib.shuffled(items, seed)
  local keys = lib.counter_rng_draws(seed, STREAM_ORDER, 0, #items)
  local found = {}
  local items2 = lib.numbers_between(0, #items)
  local found2 = {}
  for _, each in ipairs(items2) do
    insert(found2, keys[each + 1])
  end
  for _, index in ipairs(lib.sorted_by(items2, found2, false)) do
    insert(found, items[index + 1])
  end
  return found
end

-- ------------------------------------------------------------------------------------
-- The patterns' tables, and their sum for one position.

function lib.entry_of(indexing, pattern, codes)
  local entry = indexing.starts[pattern + 1]
  local stop = indexing.bounds[pattern + 2]
  for place = indexing.bounds[pattern + 1], stop - 1 do
    entry = entry + indexing.strides[place + 1] * codes[indexing.slots[place + 1] + 1]
  end
  return entry
end

-- ------------------------------------------------------------------------------------
-- Seeded random numbers that are the same on every machine and Python version.

--- A generator for compiled code: a number below `count`, and the state for the next
--- draw.
---
--- Any non-negative integer is a valid first state; its low 32 bits count.
function lib.random_below(state, count)
  state = (state + RNG_GOLDEN) % 4294967296
  local word = times_in_a_word(xor(state, floor(state / 65536)), SCRAMBLE)
  word = times_in_a_word(xor(word, floor(word / 65536)), SCRAMBLE)
  return {floor(xor(word, floor(word / 65536)) * count / 4294967296), state}
end

-- ------------------------------------------------------------------------------------
-- The random numbers of an opponent's tries.
--
-- While it thinks, every generator that the game can reach draws from the present
-- world's Luck. That tells a search which moves depend on dice, and lets it choose how
-- they fall.

function lib.luck_order(samples, number)
  local keys = {}
  for each = 0, samples - 1 do
    insert(keys, lib.random_below(number * 65536 + each, WORDS)[1])
  end
  local items = lib.numbers_between(0, samples)
  local found2 = {}
  for _, each in ipairs(items) do
    insert(found2, keys[each + 1])
  end
  return lib.sorted_by(items, found2, false)
end

-- ------------------------------------------------------------------------------------
-- Score: an estimate, or a result that a search has proved.
--
-- A search's inner loop compares plain floats, so there a score is *packed* into one.
-- The functions here are the only code that knows how, and compiled code can call all
-- but `unpack`.

function lib.won_in(moves)
  return WIN - moves
end

function lib.lost_in(moves)
  return moves - WIN
end

--- For a game of points: any lead beats every estimate, and a larger one is better.
function lib.ended_with(lead, draw)
  return abs(lead) < LEAST_LEAD and draw or lead * POINT
end

function lib.is_decisive(packed)
  return abs(packed) >= DECISIVE
end

--- Whether it is a win or loss in at most so many moves, which no deeper search can
--- change.
function lib.is_within(packed, moves)
  local known = abs(packed)
  return WIN - moves <= known and known <= WIN
end

function lib.wins_at_once(packed)
  return packed == lib.won_in(1)
end

--- Whether a move loses by the rival's next at the latest; or, for points, at any time.
function lib.loses_at_once(packed)
  return packed <= lib.lost_in(2)
end

--- So that no evaluation can pass for a proved result.
function lib.as_estimate(value)
  if value > LARGEST_ESTIMATE then
    return LARGEST_ESTIMATE
  end
  if value < -LARGEST_ESTIMATE then
    return -LARGEST_ESTIMATE
  end
  if value ~= value then
    error("a feature or a reward is not a number; look for 0 / 0", 0)
  end
  return value
end

--- What it counts for in a mean over chance, where a win has a finite worth.
function lib.softened(packed, win_worth)
  return lib.is_decisive(packed) and lib.with_sign_of(win_worth, packed) or packed
end

function lib.unpack(packed)
  if not lib.is_decisive(packed) then
    return {value = packed}
  end
  if abs(packed) <= WIN then
    return {value = packed}
  end
  local lead = packed / POINT
  return {value = lib.with_sign_of(WIN, packed) + lead}
end

-- ------------------------------------------------------------------------------------
-- The simulations of a search that may not see the whole state.
--
-- Each one deals a state that fits the view, walks down the tree by the search's own
-- `Policy`, plays on at random, and credits its moves with the result.

function lib.sampling_credit(memory, tree, walk, scores, seat)
  local results = walk.results
  local totals = tree.totals
  for each = 0, memory.seats - 1 do
    local share = scores.result[each + 1] - 0.5
    results[each + 1] = scores.result[memory.seats + each + 1] + share / (
      scores.per_gain[1] ~= 0 and scores.per_gain[1] or 1.0
    )
  end
  local stop = walk.depth[1] + 1
  for step = 0, stop - 1 do
    local node = walk.path[step + 1]
    if node ~= NOWHERE then
      tree.visits[node + 1] = tree.visits[node + 1] + 1
      for each = 0, memory.seats - 1 do
        totals[node * memory.seats + each + 1] = totals[node * memory.seats + each + 1] + results[each + 1]
      end
    end
  end
  walk.squares[1] = walk.squares[1] + results[seat + 1] * results[seat + 1]
  walk.simulations[1] = walk.simulations[1] + 1
end

--- Make `nodes` moves. Returns that number.
function lib.sampling_advance(memory, moves, tree, walk, root, notes, scores, options, nodes)
  local seat = options.seat
  local horizon = options.horizon
  local played = walk.played[1]
  local in_tree = walk.in_tree[1]
  local rng = walk.rng[1]
  for index2 = 0, nodes - 1 do
    repeat
      if played == 0 then
        lib.information_sets_begin(tree, walk, root, notes, options)
        local parts = lib.random_below(walk.rng[1], SAMPLING_SEEDS)
        local seed = parts[1]
        rng = parts[2]
        memory:deal(0, seed)
        memory:fork(0)
        walk.depth[1] = 0
        walk.is_judged[1] = 0
        in_tree = 1
      end
      local outcomes = memory.has_chance and memory:chance_moves(1) or 0
      local count = outcomes ~= 0 and outcomes or memory:legal(1)
      played = played + 1
      local result = PLAYING
      local index
      if in_tree ~= 0 and count ~= 0 then
        -- 1. Down the tree, as far as the first node that is new.
        local depth = walk.depth[1]
        if memory.has_chance and outcomes ~= 0 then
          walk.movers[depth + 1] = CHANCE
          local parts2 = lib.draw_outcome(memory, count, rng)
          index = parts2[1]
          rng = parts2[2]
        else
          walk.movers[depth + 1] = memory:turn(1)
          walk.rng[1] = rng
          index = lib.information_sets_choose(
            tree, walk, root, notes, options, memory, moves, count
          )
          rng = walk.rng[1]
        end
        local move = moves[2][index + 1]
        local node = lib.child_of(tree, walk.path[depth + 1], memory:code(1, move), true)
        walk.path[depth + 2] = node
        walk.depth[1] = depth + 1
        result = memory:advance(1, move)
        in_tree = node ~= NOWHERE and tree.visits[node + 1] > 0 and depth < DEEPEST and 1 or 0
        if walk.is_judged[1] == 0 then
          local choice = walk.choice[1]
          walk.is_judged[1] = 1
          root.wins[choice + 1] = root.wins[choice + 1] + (
            result == seat and not memory.for_points and 1 or 0
          )
          if memory.has_values then
            root.judgements[choice + 1] = root.judgements[choice + 1] + memory:value(1, seat)
            root.judged[choice + 1] = root.judged[choice + 1] + 1
          end
          if walk.glanced[1] < #root.nodes then
            walk.glanced[1] = walk.glanced[1] + 1
            if result == PLAYING then
              played = 0
              break -- to the next round
            end
          end
        end
      elseif count ~= 0 then
        -- 2. On at random.
        if memory.has_chance and outcomes ~= 0 then
          local parts3 = lib.draw_outcome(memory, count, rng)
          index = parts3[1]
          rng = parts3[2]
        else
          local parts4 = lib.random_below(rng, count)
          index = parts4[1]
          rng = parts4[2]
        end
        result = memory:advance(1, moves[2][index + 1])
      end
      if result == PLAYING and count ~= 0 and played - walk.depth[1] < horizon then
        break -- to the next round
      end
      -- 3. Back up.
      if result == PLAYING then
        lib.score_horizon(memory, scores)
      else
        lib.score_ending(memory, scores, result)
      end
      lib.sampling_credit(memory, tree, walk, scores, seat)
      lib.learn(tree, walk, root, notes, options)
      played = 0
      walk.rng[1] = rng
    until true
  end
  walk.played[1] = played
  walk.in_tree[1] = in_tree
  walk.rng[1] = rng
  return nodes
end

--- For each root move, from 0 for the one that the features like least to 1 for the
--- best.
function lib.instincts(root, out)
  local count = #root.nodes
  local lowest = root.judgements[1] / max(root.judged[1], 1)
  local highest = lowest
  for index = 0, count - 1 do
    out[index + 1] = root.judgements[index + 1] / max(root.judged[index + 1], 1)
    lowest = min(lowest, out[index + 1])
    highest = max(highest, out[index + 1])
  end
  local is_level = highest - lowest <= 1e-09 * max(1.0, abs(highest))
  for index = 0, count - 1 do
    out[index + 1] = is_level and 0.0 or (out[index + 1] - lowest) / (highest - lowest)
  end
end

-- ------------------------------------------------------------------------------------
-- Alpha-beta for two players, by iterative deepening. `alphabeta_loop` searches each
-- root move.

--- Whether it wins or loses. To be no better than a win proves nothing.
function lib.scored_is_proved(scored)
  return lib.is_decisive(scored.value) and (scored.value < 0 or #scored.line > 0)
end

-- ------------------------------------------------------------------------------------
-- The inner loop of alpha-beta.
--
-- Every score is from the searching seat, whose style also judges the rival's replies.
-- The table is used for a cut-off only at the same ply of the same pass, so a finished
-- pass equals plain minimax. Where chance moves it takes the mean over every outcome,
-- which makes it expectimax.

--- The score of a finished game.
function lib.alphabeta_ending(memory, ply, result, this)
  if memory.for_points then
    local lead = memory:points(ply, this.seat)
    return memory.has_rivals and lib.ended_with(lead, this.draw) or lead
  end
  if result ~= END_DRAW then
    return result == this.seat and lib.won_in(ply) or lib.lost_in(ply)
  end
  return memory.has_rivals and this.draw or lib.as_estimate(
    this.draw + memory:value(ply, this.seat)
  )
end

--- Search up to `nodes` nodes below the move at ply 0.
---
--- Returns the ply to go on from, the nodes spent, and whether any line was cut short.
function lib.alphabeta_advance(memory, moves, table_, plies, this, ply, nodes)
  local tries = plies.tries
  local counts = plies.counts
  local sides = plies.sides
  local lows = plies.lows
  local highs = plies.highs
  local bests = plies.bests
  local best_moves = plies.best_moves
  local killers = plies.killers
  local repeats = plies.repeats
  local paths = plies.paths
  local ends = plies.ends
  local depth = this.depth
  local last_ply = this.last_ply
  local seat = this.seat
  local width = #ends
  local spent = 0
  local cut_short = false
  -- Plus the ply, it stamps an entry in the table.
  local this_pass = depth * (MOST_PLIES + 1)
  -- The current ply's items are in local variables, and are put back on leaving it.
  local tried = tries[ply + 1]
  local count = counts[ply + 1]
  local ours = sides[ply + 1] == 1
  local row = moves[ply + 1]
  local low = lows[ply + 1]
  local high = highs[ply + 1]
  local best = bests[ply + 1]
  while true do
    local is_leaving = false
    repeat
      -- A known range spares machine code its tests for a negative index.
      ply = ply % 65536
      local end_
      local score
      local lower
      local upper
      if tried < count then
        -- 1. Try the next move.
        if spent == nodes then
          is_leaving = true
          break
        end
        spent = spent + 1
        local result = memory:descend(ply, row[tried + 1])
        local below = ply + 1
        end_ = below
        if result ~= PLAYING then
          score = lib.alphabeta_ending(memory, below, result, this)
        elseif below == last_ply then
          score = memory:value(below, seat)
          cut_short = true
        else
          local holds = memory.has_chance
          local listed
          if holds then
            listed = memory:chance_moves(below)
            holds = listed ~= 0
          end
          local stamp
          if holds then
            -- Chance's moves all count, so they are searched with no window.
            if below >= depth then
              score = memory:value(below, seat)
              cut_short = true
            else
              local parts = memory:recall(below, table_)
              stamp = parts[1]
              score = parts[2]
              if stamp ~= this_pass + below then
                tries[ply + 1] = tried
                lows[ply + 1] = low
                highs[ply + 1] = high
                bests[ply + 1] = best
                ply = below
                tried = 0
                count = listed
                row = moves[below + 1]
                counts[ply + 1] = listed
                ends[ply + 1] = ply
                plies.by_chance[ply + 1] = 1
                low = -math.huge
                high = math.huge
                lib.begin_mean(plies.means, ply)
                break -- to the next round
              end
            end
          else
            local ours_next = memory:turn(below) == seat
            score = ours_next and -math.huge or math.huge
            local alpha = low
            local beta = high
            if below < depth then
              -- 2. Within the depth: unless the table settles it, try the likeliest first.
              stamp = UNSEEN
              lower = -math.huge
              upper = math.huge
              local hint = killers[below + 1]
              if below + TABLE_DEPTH <= depth then
                local parts2 = memory:recall(below, table_)
                stamp = parts2[1]
                lower = parts2[2]
                upper = parts2[3]
                hint = parts2[4]
              end
              if stamp == this_pass + below and (lower >= high or upper <= low) then
                score = lower >= high and lower or upper
                listed = 0
              elseif memory.has_chance and stamp == this_pass + below and lower == upper then
                score = lower
                listed = 0
              else
                listed = memory:legal(below)
                if listed == 0 then
                  score = memory:value(below, seat)
                  cut_short = true
                elseif stamp ~= UNSEEN then
                  memory:promote(below, listed, hint)
                elseif repeats[below + 1] ~= 0 or below + 1 == depth then
                  memory:promote(below, listed, killers[below + 1])
                end
              end
            else
              -- 3. Past it: the mover may stand pat, unless every move is forcing.
              cut_short = true
              listed = memory:forcing(below)
              if listed == 0 or memory:legal(below) > memory:forcing(below) then
                score = memory:value(below, seat)
                alpha = ours_next and max(low, score) or low
                beta = ours_next and high or min(high, score)
              end
            end
            if listed ~= 0 and alpha < beta then
              tries[ply + 1] = tried
              lows[ply + 1] = low
              highs[ply + 1] = high
              bests[ply + 1] = best
              ply = below
              tried = 0
              count = listed
              ours = ours_next
              row = moves[below + 1]
              counts[ply + 1] = listed
              sides[ply + 1] = ours and 1 or 0
              ends[ply + 1] = ply
              low = alpha
              high = beta
              best = score
              break -- to the next round
            end
          end
        end
        if memory.has_chance and result == PLAYING and below >= depth then
          plies.largest[1] = max(plies.largest[1], abs(score))
        end
      elseif ply == 0 then
        is_leaving = true
        break
      else
        -- 4. This ply is done. A score outside its first window is only a bound.
        score = best
        end_ = ends[ply + 1]
        local above = ply - 1
        low = lows[above + 1]
        high = highs[above + 1]
        best = bests[above + 1]
        if memory.has_chance and plies.by_chance[ply + 1] ~= 0 then
          score = lib.mean_of(plies.means, ply)
          plies.by_chance[ply + 1] = 0
          memory:remember(ply, table_, this_pass + ply, score, score, row[1])
        elseif ply + TABLE_DEPTH <= depth then
          lower = score > low and score or -math.huge
          upper = score < high and score or math.huge
          memory:remember(ply, table_, this_pass + ply, lower, upper, best_moves[ply + 1])
        end
        ply = above
        tried = tries[ply + 1]
        count = counts[ply + 1]
        ours = sides[ply + 1] == 1
        row = moves[ply + 1]
      end
      -- 5. Credit the move being tried.
      if memory.has_chance and plies.by_chance[ply + 1] ~= 0 then
        lib.add_outcome(plies.means, ply, memory:odds(ply, tried), score, this.win_worth)
      elseif (ours and score > best) or (not ours and score < best) then
        best = score
        best_moves[ply + 1] = row[tried + 1]
        if (ours and score >= high) or (not ours and score <= low) then
          repeats[ply + 1] = memory:alike(ply, killers[ply + 1], row[tried + 1]) and 1 or 0
          killers[ply + 1] = row[tried + 1]
          tried = count
        elseif low < score and score < high then
          if ours then
            low = score
          else
            high = score
          end
          paths[ply * width + ply + 1] = memory:bookmark(ply, row[tried + 1])
          ends[ply + 1] = end_
          for later = ply + 1, end_ - 1 do
            paths[ply * width + later + 1] = paths[(ply + 1) * width + later + 1]
          end
        end
      end
      tried = tried + 1
    until true
    if is_leaving then break end
  end
  tries[ply + 1] = tried
  lows[ply + 1] = low
  highs[ply + 1] = high
  bests[ply + 1] = best
  return {ply, spent, cut_short}
end

-- ------------------------------------------------------------------------------------
-- Taking the mean over chance's moves, for the searches that try all of them.

function lib.new_means(states, plies)
  return {
    totals = lib.filled(plies, 0.0),
    odds = lib.filled(plies, 0.0),
    lowest = lib.filled(plies, 0.0),
    highest = lib.filled(plies, 0.0)
  }
end

function lib.begin_mean(means, ply)
  means.totals[ply + 1] = 0.0
  means.odds[ply + 1] = 0.0
  means.lowest[ply + 1] = math.huge
  means.highest[ply + 1] = -math.huge
end

function lib.add_outcome(means, ply, odds, score, win_worth)
  means.totals[ply + 1] = means.totals[ply + 1] + odds * lib.softened(score, win_worth)
  means.odds[ply + 1] = means.odds[ply + 1] + odds
  means.lowest[ply + 1] = min(means.lowest[ply + 1], score)
  means.highest[ply + 1] = max(means.highest[ply + 1], score)
end

--- It is a proved result only if every outcome ends alike, and then it is the latest of
--- them.
function lib.mean_of(means, ply)
  local lowest = means.lowest[ply + 1]
  local highest = means.highest[ply + 1]
  if lowest > 0 and lib.is_decisive(lowest) then
    return lowest
  end
  if highest < 0 and lib.is_decisive(highest) then
    return highest
  end
  return means.totals[ply + 1] / means.odds[ply + 1]
end

-- ------------------------------------------------------------------------------------
-- Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
--
-- One tree of moves is shared by many deals. A move's exploration counts only the
-- simulations in which it was legal. The root moves are all tried on the same deals,
-- in the same order, so that the luck of the deal cancels out of the comparison.
--
-- Results alone are often level, as when a hand is already won, and then a search
-- throws away aces. So each root move also earns a little for what the features think
-- of it, as in AI Factory's Spades (Whitehouse and others, 2013).

function lib.mean_of_all(tree, walk, seat)
  return tree.totals[seat + 1] / max(walk.simulations[1], 1)
end

--- The standard deviation of the searching seat's results. Every other term is scaled
--- by it.
function lib.information_sets_spread(tree, walk, seat)
  local mean = lib.mean_of_all(tree, walk, seat)
  local variance = walk.squares[1] / max(walk.simulations[1], 1) - mean * mean
  return max(sqrt(max(variance, 0.0)), LEAST_SPREAD)
end

function lib.estimate(tree, walk, node, seat)
  local total = tree.totals[node * #walk.results + seat + 1]
  local prior = PRIOR_VISITS * lib.mean_of_all(tree, walk, seat)
  return (total + prior) / (tree.visits[node + 1] + PRIOR_VISITS)
end

--- UCB1's, with a whole-number logarithm so that every machine chooses alike.
function lib.information_sets_bonus(visits, offers)
  return sqrt(0.7 * (lib.highest_bit(offers) + 1) / visits)
end

function lib.information_sets_begin(tree, walk, root, notes, options)
  local choice = walk.glanced[1]
  if choice == #root.nodes then
    lib.instincts(root, notes.instincts)
    local seat = options.seat
    local top = -math.huge
    local spread = lib.information_sets_spread(tree, walk, seat)
    for index = 0, #root.nodes - 1 do
      local node = root.nodes[index + 1]
      local visits = tree.visits[node + 1]
      if 0 < visits and visits < SURE_WINS and root.wins[index + 1] == visits then
        choice = index
        break
      end
      local urge = 1e300 * (1 + notes.instincts[index + 1])
      if visits ~= 0 then
        local bonus = options.exploration * lib.information_sets_bonus(visits, walk.simulations[1])
        bonus = bonus + options.instinct * notes.instincts[index + 1]
        urge = lib.estimate(tree, walk, node, seat) + spread * bonus
      end
      if urge > top then
        choice = index
        top = urge
      end
    end
  end
  walk.choice[1] = choice
  local parts = lib.random_below(
    options.seed + tree.visits[root.nodes[choice + 1] + 1], SAMPLING_SEEDS
  )
  walk.rng[1] = parts[1]
end

--- The nodes' totals are all that it needs.
function lib.learn(tree, walk, root, notes, options)
end

function lib.information_sets_choose(tree, walk, root, notes, options, memory, moves, count)
  local depth = walk.depth[1]
  local index
  if depth == 0 then
    local wanted = tree.code[root.nodes[walk.choice[1] + 1] + 1]
    for index2 = 0, count - 1 do
      index = index2
      if memory:code(1, moves[2][index + 1]) == wanted then
        return index
      end
    end
    error("a seat's moves differ between deals from one view, so view or deal is wrong", 0)
  end
  if count == 1 then
    return 0
  end
  local parent = walk.path[depth + 1]
  local mover = walk.movers[depth + 1]
  local scale = options.exploration * lib.information_sets_spread(tree, walk, options.seat)
  -- It starts at a random move, which wins any tie.
  local parts = lib.random_below(walk.rng[1], count)
  local chosen = parts[1]
  walk.rng[1] = parts[2]
  local first = chosen
  local top = -math.huge
  for step = 0, count - 1 do
    index = (first + step) % count
    local node = lib.child_of(tree, parent, memory:code(1, moves[2][index + 1]), false)
    if node == NOWHERE or tree.visits[node + 1] == 0 then
      return index
    end
    tree.offers[node + 1] = tree.offers[node + 1] + 1
    local visits = tree.visits[node + 1]
    local urge = tree.totals[node * memory.seats + mover + 1] / visits
    urge = urge + scale * lib.information_sets_bonus(visits, tree.offers[node + 1])
    if urge > top then
      chosen = index
      top = urge
    end
  end
  return chosen
end

-- ------------------------------------------------------------------------------------
-- The choosers that need no search, and answer at once.

function lib.alone(move, value)
  return {move = move, value = value}
end

-- ------------------------------------------------------------------------------------
-- Look-ahead over one player's own moves, to any depth.
--
-- A line scores `reward + depth_weight * (the rest of the line)`, and at its end the
-- position's value. Where chance moves, the rest is the mean over its moves, which do
-- not count towards the depth. The search keeps its own stack, so it can stop after
-- any node and go on later with the same result.

function lib.new_plies(states, plies, moves)
  return {
    tries = lib.filled(plies, 0),
    counts = lib.filled(plies, 0),
    rewards = lib.filled(plies, 0.0),
    bests = lib.filled(plies, 0.0),
    paths = lib.filled(plies * plies, 0),
    values = lib.filled(moves, 0.0),
    lines = lib.filled(moves * plies, 0)
  }
end

function lib.new_chance_plies(states, plies)
  return {
    horizons = lib.filled(plies, 0),
    outcomes = lib.filled(plies, 0),
    means = lib.new_means(states, plies)
  }
end

function lib.expand_with_chance(memory, luck, ply)
  local count = memory:chance_moves(ply)
  luck.outcomes[ply + 1] = count * max(luck.outcomes[ply], 1)
  if count == 0 then
    return memory:follow_ups(ply, ply + 1 == luck.horizons[ply + 1])
  end
  lib.begin_mean(luck.means, ply)
  local has_room = luck.horizons[ply + 1] + 1 < #luck.horizons
  return has_room and luck.outcomes[ply] <= MOST_OUTCOMES and count or 0
end

--- Score the moves at the top ply, for up to `nodes` nodes. `luck` is the ChancePlies.
---
--- Returns the ply to go on from, and the nodes spent.
function lib.lookahead_advance(memory, moves, plies, luck, this, ply, nodes)
  local trying = plies.tries
  local count = plies.counts
  local reward = plies.rewards
  local best = plies.bests
  local paths = plies.paths
  local values = plies.values
  local lines = plies.lines
  local top = this.top
  local depth = this.depth
  local depth_weight = this.depth_weight
  local seat = this.seat
  local horizon = depth
  local spent = 0
  if memory.has_chance then
    luck.horizons[top + 1] = depth
    luck.outcomes[top + 1] = 0
  end
  while true do
    repeat
      local score
      if trying[ply + 1] < count[ply + 1] then
        -- 1. Try the next move, and go down if the line can be continued.
        if spent == nodes then
          return {ply, spent}
        end
        spent = spent + 1
        local move = moves[ply + 1][trying[ply + 1] + 1]
        local result = memory:descend(ply, move)
        reward[ply + 1] = memory:reward(ply, move)
        local below = ply + 1
        if memory.has_chance then
          horizon = luck.horizons[ply + 1] + (luck.outcomes[ply + 1] > 0 and 1 or 0)
          luck.horizons[below + 1] = horizon
        end
        if below < horizon and result == PLAYING then
          if memory.has_chance then
            count[below + 1] = lib.expand_with_chance(memory, luck, below)
          else
            count[below + 1] = memory:follow_ups(below, below + 1 == depth)
          end
          if count[below + 1] ~= 0 then
            ply = below
            trying[ply + 1] = 0
            best[ply + 1] = -math.huge
            break -- to the next round
          end
        end
        -- 2. The line ends here.
        if below < depth then
          paths[below * depth + below + 1] = END
        end
        if result == PLAYING or (result == END_DRAW and not memory.for_points) then
          score = memory:value(below, seat)
        elseif memory.for_points then
          score = memory:points(below, seat)
        else
          score = result == seat and lib.won_in(below) or lib.lost_in(below)
        end
      elseif ply == top then
        return {ply, spent}
      else
        -- 3. Every move at this ply is done: go up with the best, or with the mean.
        score = best[ply + 1]
        if memory.has_chance and luck.outcomes[ply + 1] ~= 0 then
          score = lib.mean_of(luck.means, ply)
          if ply < depth then
            paths[ply * depth + ply + 1] = END
          end
        end
        ply = ply - 1
      end
      -- 4. Credit the move being tried. Only a strictly better score replaces the best.
      local by_chance = memory.has_chance and luck.outcomes[ply + 1] > 0
      if -LARGEST_ESTIMATE <= score and score <= LARGEST_ESTIMATE then
        score = reward[ply + 1] + (by_chance and score or depth_weight * score)
        if not (-LARGEST_ESTIMATE <= score and score <= LARGEST_ESTIMATE) then
          score = lib.as_estimate(score)
        end
      end
      if by_chance then
        lib.add_outcome(luck.means, ply, memory:odds(ply, trying[ply + 1]), score, this.win_worth)
      elseif ply == top then
        values[trying[top + 1] + 1] = score
        lib.keep_line(lines, trying[top + 1] * depth, paths, top, trying[top + 1], depth)
      elseif score > best[ply + 1] then
        best[ply + 1] = score
        if ply < depth then
          lib.keep_line(paths, ply * depth, paths, ply, trying[ply + 1], depth)
        end
      end
      trying[ply + 1] = trying[ply + 1] + 1
    until true
  end
end

function lib.keep_line(target, row, paths, ply, index, depth)
  target[row + ply + 1] = index
  for later = ply + 1, depth - 1 do
    target[row + later + 1] = paths[(ply + 1) * depth + later + 1]
  end
end

-- ------------------------------------------------------------------------------------
-- Checking the moves that an opponent likes for a reply that wins at once.
--
-- A search with a small budget may never reach the rival's replies. This needs only a
-- few times as many nodes as there are moves: it stops once enough moves are safe, and
-- it tries the last winning reply first.

function lib.loss_at(memory, ply, result, seat)
  if result == PLAYING then
    return 0.0
  end
  if memory.for_points then
    return min(lib.ended_with(memory:points(ply, seat), 0.0), 0.0)
  end
  return result >= 0 and memory.lead_weights[seat + 1][result + 1] < 0 and lib.lost_in(ply) or 0.0
end

--- Try the replies to the move at ply 0, for up to `nodes` nodes. Returns those spent.
function lib.lookout_advance(memory, moves, scan, seat, nodes)
  local spent = 0
  if scan.listed[1] == NOT_MADE and nodes ~= 0 then
    spent = 1
    local result = memory:descend(0, moves[1][1])
    scan.tried[1] = 0
    scan.listed[1] = 0
    scan.loss[1] = lib.loss_at(memory, 1, result, seat)
    local is_a_seats_turn = result == PLAYING and not (
      memory.has_chance and memory:chance_moves(1) ~= 0
    )
    if is_a_seats_turn and memory.lead_weights[seat + 1][memory:turn(1) + 1] < 0 then
      scan.listed[1] = memory:legal(1)
      memory:promote(1, scan.listed[1], scan.killer[1])
    end
  end
  while scan.tried[1] < scan.listed[1] and spent < nodes do
    spent = spent + 1
    local reply = moves[2][scan.tried[1] + 1]
    scan.tried[1] = scan.tried[1] + 1
    scan.loss[1] = lib.loss_at(memory, 2, memory:descend(1, reply), seat)
    if scan.loss[1] ~= 0 then
      scan.killer[1] = reply
      scan.listed[1] = 0
    end
  end
  return spent
end

-- ------------------------------------------------------------------------------------
-- A tree of sequences of moves, for games in which a position's moves differ from deal
-- to deal.
--
-- A node is found by its parent and its move's code, through a hash table with open
-- addressing. A slot is in use only if its node points back to it, so emptying the
-- tree costs nothing.

function lib.move_tree_new_tree(states, room, seats)
  return {
    size = lib.filled(1, 0),
    slots = lib.filled(room + floor(room / 2) + 1, 0),
    slot = lib.filled(room, 0),
    parent = lib.filled(room, 0),
    code = lib.filled(room, 0),
    visits = lib.filled(room, 0),
    offers = lib.filled(room, 0),
    totals = lib.filled(room * seats, 0.0),
    regret = lib.filled(room, 0.0)
  }
end

function lib.clear_tree(tree)
  tree.size[1] = 1
  lib.clear_node(tree, ROOT)
end

--- NOWHERE if it is not in the tree, and is not to be added or has no room.
---
--- `parent` may be any number but NOWHERE, so that a search can keep other lists of
--- moves too.
function lib.child_of(tree, parent, code, adds)
  if parent == NOWHERE then
    return NOWHERE
  end
  local slots = tree.slots
  local size = tree.size[1]
  -- The numbers are primes, and small enough for the sum to be exact in a double.
  local slot = (parent * 40507 + code % 1000003 * 92821) % #slots
  local node = slots[slot + 1]
  while 0 < node and node < size and tree.slot[node + 1] == slot do
    if tree.code[node + 1] == code and tree.parent[node + 1] == parent then
      return node
    end
    slot = slot + 1 < #slots and slot + 1 or 0
    node = slots[slot + 1]
  end
  if not adds or size == #tree.parent then
    return NOWHERE
  end
  slots[slot + 1] = size
  tree.size[1] = size + 1
  tree.slot[size + 1] = slot
  tree.parent[size + 1] = parent
  tree.code[size + 1] = code
  lib.clear_node(tree, size)
  return size
end

function lib.clear_node(tree, node)
  tree.visits[node + 1] = 0
  tree.offers[node + 1] = 0
  tree.regret[node + 1] = 0.0
  local seats = floor(#tree.totals / #tree.parent)
  local stop = (node + 1) * seats
  for index = node * seats, stop - 1 do
    tree.totals[index + 1] = 0.0
  end
end

-- ------------------------------------------------------------------------------------
-- What the Monte Carlo searches share: drawing chance's moves, and scoring a
-- simulation.
--
-- A result has two numbers for each seat. Its *share* of a win runs from 0 to 1. Its
-- *gain* is in the game's own units: a lead in points, or the value of a solo
-- position.

function lib.new_scores(states, traits, has_values)
  local scores = {
    judged = lib.filled(1, 0.0),
    lead = lib.filled(1, 0.0),
    lowest = lib.filled(1, 0.0),
    highest = lib.filled(1, 0.0),
    gain_span = lib.filled(1, 0.0),
    per_gain = lib.filled(1, 0.0),
    result = lib.filled(2 * traits.seats, 0.0),
    values = lib.filled(traits.seats, 0.0)
  }
  if traits.points or (has_values and not traits.has_rivals) then
    scores.gain_span[1] = traits.points and 1.0 or SOLO_GAIN_SPAN
  end
  return scores
end

function lib.clear_scores(scores)
  scores.judged[1] = 0.0
  scores.lead[1] = 0.0
  scores.per_gain[1] = 0.0
  scores.lowest[1] = math.huge
  scores.highest[1] = -math.huge
  lib.write_into(scores.result, 0, lib.filled(#scores.result, 0.0))
end

function lib.random_fraction(rng, whole)
  local parts = lib.random_below(rng, FINE)
  local step = parts[1]
  rng = parts[2]
  return {whole * step / FINE, rng}
end

function lib.draw_outcome(memory, count, rng)
  local whole = 0.0
  for index = 0, count - 1 do
    whole = whole + memory:odds(1, index)
  end
  local parts = lib.random_fraction(rng, whole)
  local left = parts[1]
  rng = parts[2]
  local stop = count - 1
  for index = 0, stop - 1 do
    left = left - memory:odds(1, index)
    if left < 0 then
      return {index, rng}
    end
  end
  return {count - 1, rng}
end

function lib.note_gain(memory, scores, seat, gain)
  scores.result[memory.seats + seat + 1] = gain
  if not (scores.lowest[1] <= gain and gain <= scores.highest[1]) then
    local lowest = min(scores.lowest[1], memory.has_rivals and -abs(gain) or gain)
    scores.lowest[1] = lowest
    local highest = max(scores.highest[1], memory.has_rivals and abs(gain) or gain)
    scores.highest[1] = highest
    if highest > lowest then
      scores.per_gain[1] = scores.gain_span[1] / (highest - lowest)
    end
  end
end

function lib.score_ending(memory, scores, outcome)
  local draw_share = memory.for_points and 0.5 or 1 / max(memory.seats, 2)
  for seat = 0, memory.seats - 1 do
    local is_level = memory.for_points or outcome == END_DRAW
    scores.result[seat + 1] = is_level and draw_share or (outcome == seat and 1.0 or 0.0)
    if memory.for_points then
      lib.note_gain(memory, scores, seat, memory:points(1, seat))
    elseif memory.has_values and not memory.has_rivals then
      lib.note_gain(memory, scores, seat, memory:value(1, seat))
    end
  end
end

--- It grows with the lead, measured against the usual one, so units do not matter.
function lib.share_by_lead(scores, lead)
  local judged = scores.judged
  local usual = scores.lead
  local size = abs(lead)
  judged[1] = judged[1] + 1
  usual[1] = usual[1] + (size - usual[1]) / judged[1]
  return lead ~= 0 and 0.5 + 0.5 * lead / (size + EVEN_LEADS * usual[1]) or 0.5
end

function lib.score_horizon(memory, scores)
  local result = scores.result
  local values = scores.values
  local leader = 0
  local runner_up = -1
  local draw_share = memory.for_points and 0.5 or 1 / max(memory.seats, 2)
  for seat = 0, memory.seats - 1 do
    result[seat + 1] = draw_share
    result[memory.seats + seat + 1] = 0.0
    values[seat + 1] = memory:value(1, seat)
    if not memory.has_rivals then
      -- With nothing to judge by, a solo game that goes on counts as the worst one yet.
      local unknown = scores.lowest[1] < math.huge and scores.lowest[1] or 0.0
      lib.note_gain(memory, scores, seat, memory.has_values and values[seat + 1] or unknown)
    elseif values[seat + 1] > values[leader + 1] then
      local next_runnerup = leader
      leader = seat
      runner_up = next_runnerup
    elseif seat ~= 0 and (runner_up < 0 or values[seat + 1] > values[runner_up + 1]) then
      runner_up = seat
    end
  end
  local lead
  if memory.has_rivals and memory.for_points then
    for seat = 0, memory.seats - 1 do
      lead = 0.0
      for other = 0, memory.seats - 1 do
        lead = lead + memory.lead_weights[seat + 1][other + 1] * values[other + 1]
      end
      result[seat + 1] = lib.share_by_lead(scores, lead)
    end
  elseif memory.has_rivals then
    lead = values[leader + 1] - values[runner_up + 1]
    local share = lib.share_by_lead(scores, lead)
    if lead ~= 0 then
      for seat = 0, memory.seats - 1 do
        result[seat + 1] = 0.0
      end
      result[leader + 1] = share
      result[runner_up + 1] = 1 - share
    end
  end
end

-- ------------------------------------------------------------------------------------
-- What a search found.

--- The moves' indices, best first by `values` (or the true ones).
function lib.ranking_order(ranking, values)
  local scores
  if values == nil then
    scores = ranking.values
  else
    scores = values
  end
  local items = #ranking.tie_order > 0 and ranking.tie_order or lib.numbers_between(0, #scores)
  local found = {}
  for _, each in ipairs(items) do
    insert(found, scores[each + 1])
  end
  local order = lib.sorted_by(items, found, true)
  lib.extend(order, lib.numbers_between(#scores, #ranking.moves))
  if ranking.fallback ~= nil then
    table.remove(order, lib.index_of(order, ranking.fallback) + 1)
    insert(order, 1, ranking.fallback)
  end
  return order
end

--- For moves that were scored without a search. Only 10**15 - n is taken for a win in
--- n.
function lib.ranking_ranking_of(candidates)
  local values = {}
  for _, candidate in ipairs(candidates) do
    insert(values, candidate.value ~= nil and candidate.value ~= 0 and candidate.value or 0.0)
  end
  for index = 0, #values - 1 do
    local value = values[index + 1]
    if abs(value) > LARGEST_ESTIMATE and not (lib.is_decisive(value) and abs(value) < WIN) then
      values[index + 1] = value > 0 and LARGEST_ESTIMATE or -LARGEST_ESTIMATE
    end
  end
  local found2 = {}
  for _, each in ipairs(candidates) do
    insert(found2, each.move)
  end
  return {
    moves = found2,
    values = values,
    nodes = 0,
    tie_order = {},
    fallback = nil,
    has_all_replies = false,
    even = nil,
    plan = {},
    passing = nil,
    slips = nil,
    margin_of_error = 0.0,
    correction = nil
  }
end

-- ------------------------------------------------------------------------------------
-- The simulations of Monte Carlo tree search.
--
-- A simulation walks down the tree, plays on at random, and credits its moves with the
-- result. If the game has not ended by the horizon, the features share the win out.

--- Give a node its children, if there is room. Returns the tree's new size.
function lib.expand(memory, moves, tree, node, size)
  local outcomes = memory.has_chance and memory:chance_moves(1) or 0
  local listed = outcomes ~= 0 and outcomes or memory:legal(1)
  if size + listed > #tree.parent then
    return size
  end
  tree.first[node + 1] = size
  tree.children[node + 1] = listed
  tree.mover[node + 1] = outcomes ~= 0 and CHANCE or memory:turn(1)
  lib.clear_nodes(tree, size, listed, node)
  local move = tree.move
  for index = 0, listed - 1 do
    move[size + index + 1] = memory:bookmark(1, moves[2][index + 1])
  end
  for index = 0, outcomes - 1 do
    tree.weight[size + index + 1] = memory:odds(1, index)
  end
  return size + listed
end

--- A random move that would end the game with no new best score is drawn again.
---
--- Otherwise few play-outs would get past the first pitfall of a puzzle.
function lib.look_first(memory, moves, progress, scores, index)
  local is_over = memory:descend(1, moves[2][index + 1]) ~= PLAYING
  local is_wasted = is_over and memory:points(2, 0) <= scores.highest[1]
  if is_wasted and progress.looked[1] > -MOST_REDRAWS then
    progress.looked[1] = progress.looked[1] - 1
  else
    progress.looked[1] = index + 1
  end
end

--- Make up to `nodes` moves. Returns whether the root is settled, and the moves made.
---
--- The state at ply 1 is that of `node`, and then `played` random moves on.
function lib.tree_advance(memory, moves, tree, progress, scores, options, nodes)
  local count = tree.children
  local visits = tree.visits
  local settled = tree.settled
  local passed = tree.passed
  local node = progress.node[1]
  local played = progress.played[1]
  local rng = progress.rng[1]
  local size = progress.size[1]
  local glanced = progress.glanced[1]
  local horizon = options.horizon
  local exploration = options.exploration
  local root_moves = count[1]
  local spent = 0
  local is_done = false
  local gains = memory.keeps_best and BEST_GAINS or (memory.has_gains and MEAN_GAINS or NO_GAINS)
  while spent < nodes and not is_done do
    repeat
      spent = spent + 1
      if played == 0 then
        if node == 0 then
          memory:fork(0)
        elseif count[node + 1] == 0 and visits[node + 1] ~= 0 then
          size = lib.expand(memory, moves, tree, node, size)
        end
      end
      local result
      if played == 0 and count[node + 1] ~= 0 then
        -- 1. Down the tree. First of all, each root move is made to see if it ends the game.
        local is_glance = glanced < root_moves
        passed[node + 1] = 0
        local child
        if is_glance then
          child = glanced + 1
          glanced = child
        elseif memory.has_chance and tree.mover[node + 1] == CHANCE then
          local parts = lib.draw_child(tree, node, rng)
          child = parts[1]
          rng = parts[2]
        else
          child = lib.select(
            tree, node, exploration, memory.has_gains and scores.per_gain[1] or 0.0
          )
        end
        if settled[child + 1] ~= 0 then
          passed[node + 1] = child
          child = lib.least_tried(tree, node)
        end
        node = child
        if count[node + 1] ~= 0 then
          break -- to the next round
        end
        result = memory:advance(1, memory:revisit(1, tree.move[node + 1]))
        if result == PLAYING then
          if is_glance then
            node = 0
            is_done = glanced == root_moves and settled[1] > 0 and not options.tries_all
          end
          break -- to the next round
        end
      else
        local listed = memory.has_chance and memory:chance_moves(1) or 0
        local index
        if memory.has_chance and listed ~= 0 then
          local parts2 = lib.draw_outcome(memory, listed, rng)
          index = parts2[1]
          rng = parts2[2]
        elseif memory.keeps_best and progress.looked[1] > 0 then
          listed = 1
          index = progress.looked[1] - 1
          progress.looked[1] = 0
        else
          listed = memory:legal(1)
          local parts3 = lib.random_below(rng, listed)
          index = parts3[1]
          rng = parts3[2]
          if memory.keeps_best and listed > 1 then
            lib.look_first(memory, moves, progress, scores, index)
            break -- to the next round
          end
        end
        played = listed ~= 0 and played + 1 or horizon
        result = PLAYING
        if listed ~= 0 then
          result = memory:advance(1, moves[2][index + 1])
        end
        if result == PLAYING and played < horizon then
          break -- to the next round
        end
      end
      -- 3. Back up.
      if result == PLAYING then
        lib.score_horizon(memory, scores)
      else
        lib.score_ending(memory, scores, result)
        if played == 0 then
          lib.settle_ending(tree, node, scores.result, memory.for_points and PLAYING or result)
        end
      end
      lib.tree_nodes_credit(tree, node, scores.result, scores.per_gain[1], gains)
      node = 0
      played = 0
      progress.simulations[1] = progress.simulations[1] + 1
      if settled[1] ~= 0 and glanced == root_moves then
        local untried = lib.least_tried(tree, 0)
        is_done = not (options.tries_all and untried ~= 0 and visits[untried + 1] == 0)
      end
    until true
  end
  progress.node[1] = node
  progress.played[1] = played
  progress.rng[1] = rng
  progress.size[1] = size
  progress.glanced[1] = glanced
  return {is_done, spent}
end

function lib.settle_ending(tree, node, result, proof)
  tree.settled[node + 1] = 1
  tree.proof[node + 1] = proof
  tree.distance[node + 1] = 0
  for index = 0, #result - 1 do
    tree.results[node * #result + index + 1] = result[index + 1]
  end
end

-- ------------------------------------------------------------------------------------
-- The tree of Monte Carlo tree search: choosing a child, crediting a result, and
-- settling a node.
--
-- A node is *settled* once its result is known exactly, because the game has ended or
-- because all of its children are settled. `playouts` says what a result's share and
-- gain are.

function lib.clear_nodes(tree, start, count, parent)
  local parents = tree.parent
  local counts = tree.children
  local visits = tree.visits
  local settled = tree.settled
  local share = tree.share
  local gain = tree.gain
  local weight = tree.weight
  local proof = tree.proof
  local stop = start + count
  for node = start, stop - 1 do
    parents[node + 1] = parent
    share[node + 1] = UNTRIED
    proof[node + 1] = PLAYING
    counts[node + 1] = 0
    visits[node + 1] = 0
    settled[node + 1] = 0
    gain[node + 1] = 0.0
    weight[node + 1] = 0.0
  end
end

--- UCT, with a whole-number logarithm so that every machine chooses alike.
function lib.select(tree, node, exploration, per_gain)
  local share = tree.share
  local weight = tree.weight
  local chosen = tree.first[node + 1]
  local start = chosen
  local scale = exploration * sqrt(0.7 * (lib.highest_bit(tree.visits[node + 1]) + 1))
  local top = -math.huge
  local stop = start + tree.children[node + 1]
  for child = start, stop - 1 do
    local urge = share[child + 1] + scale * weight[child + 1]
    if per_gain ~= 0 then
      urge = urge + per_gain * tree.gain[child + 1]
    end
    if urge > top then
      chosen = child
      top = urge
    end
  end
  return chosen
end

--- One of chance's moves, by its odds; and the generator's next state.
function lib.draw_child(tree, node, rng)
  local start = tree.first[node + 1]
  local count = tree.children[node + 1]
  local whole = 0.0
  local stop = start + count
  for child = start, stop - 1 do
    whole = whole + tree.weight[child + 1]
  end
  local parts = lib.random_fraction(rng, whole)
  local left = parts[1]
  rng = parts[2]
  local stop2 = start + count - 1
  for child = start, stop2 - 1 do
    left = left - tree.weight[child + 1]
    if left < 0 then
      return {child, rng}
    end
  end
  return {start + count - 1, rng}
end

--- Among its children that are not settled, of which there must be one.
function lib.least_tried(tree, node)
  local chosen = 0
  local stop = tree.first[node + 1] + tree.children[node + 1]
  for child = tree.first[node + 1], stop - 1 do
    if tree.settled[child + 1] == 0 and (
      chosen == 0 or tree.visits[child + 1] < tree.visits[chosen + 1]
    ) then
      chosen = child
    end
  end
  return chosen
end

--- Pass a result up from a node to the root. `result` is a row, which this overwrites.
---
--- There is nothing to learn from a settled child, so a simulation that chose one has
--- gone to a sibling. Above their parent, it still counts as having taken the child
--- that it chose.
function lib.tree_nodes_credit(tree, node, result, per_gain, gains)
  local parents = tree.parent
  local visits = tree.visits
  local shares = tree.share
  local settled = tree.settled
  while node ~= 0 do
    local above = parents[node + 1]
    local count = visits[node + 1] + 1
    visits[node + 1] = count
    local mover = tree.mover[above + 1]
    local passed = tree.passed[above + 1]
    if mover ~= CHANCE then
      local share = result[mover + 1]
      local is_first = count == 1 or settled[node + 1] > 0
      shares[node + 1] = is_first and share or shares[node + 1] + (share - shares[node + 1]) / count
      -- A certain loss is never worth another visit.
      local is_lost = is_first and share == 0 and tree.proof[node + 1] ~= PLAYING
      tree.weight[node + 1] = is_lost and 0.0 or 1 / sqrt(count)
      if gains ~= NO_GAINS then
        lib.credit_gain(tree, node, result[floor(#result / 2) + mover + 1], is_first, gains)
      end
    end
    if settled[node + 1] ~= 0 and node ~= passed and lib.settle(tree, node, #result, per_gain) then
      lib.load_result(tree, above, result)
    elseif passed ~= 0 and node ~= passed then
      lib.load_result(tree, passed, result)
      above = passed
    end
    node = above
  end
  visits[1] = visits[1] + 1
end

function lib.credit_gain(tree, node, gain, is_first, gains)
  if is_first then
    tree.gain[node + 1] = gain
  elseif gains == BEST_GAINS then
    tree.gain[node + 1] = max(tree.gain[node + 1], gain)
  else
    tree.gain[node + 1] = tree.gain[node + 1] + (gain - tree.gain[node + 1]) / tree.visits[node + 1]
  end
end

function lib.load_result(tree, node, result)
  for index = 0, #result - 1 do
    result[index + 1] = tree.results[node * #result + index + 1]
  end
end

--- Settle a child's parent, if its mover has a certain win or if every child is
--- settled.
---
--- It takes the mean result of the mover's best moves, or of chance's by their odds.
--- Its outcome is certain if all of theirs are alike.
function lib.settle(tree, latest, width, per_gain)
  local node = tree.parent[latest + 1]
  local mover = tree.mover[node + 1]
  local start = tree.first[node + 1]
  local end_ = tree.first[node + 1] + tree.children[node + 1]
  if tree.settled[end_] == 0 and (
    tree.settled[node + 1] ~= 0 or tree.proof[latest + 1] ~= mover
  ) then
    -- Nothing has changed, and there may be many to look at.
    return tree.settled[node + 1] ~= 0
  end
  local winner = 0
  local is_open = false
  local top = -math.huge
  for child = start, end_ - 1 do
    if tree.settled[child + 1] == 0 then
      is_open = true
    elseif mover ~= CHANCE then
      top = max(top, tree.share[child + 1] + per_gain * tree.gain[child + 1])
      if tree.proof[child + 1] == mover and (
        winner == 0 or tree.distance[child + 1] < tree.distance[winner + 1]
      ) then
        winner = child
      end
    end
  end
  if winner ~= 0 then
    start = winner
    end_ = winner + 1
  elseif is_open then
    return false
  end
  local results = tree.results
  local row = node * width
  local whole = 0.0
  for index = 0, width - 1 do
    results[row + index + 1] = 0.0
  end
  tree.distance[node + 1] = 0
  for child = start, end_ - 1 do
    if mover == CHANCE or winner ~= 0 or tree.share[child + 1] + per_gain * tree.gain[child + 1] == top then
      local odds = mover == CHANCE and tree.weight[child + 1] or 1.0
      for index = 0, width - 1 do
        results[row + index + 1] = results[row + index + 1] + odds * results[child * width + index + 1]
      end
      local is_alike = whole == 0 or tree.proof[node + 1] == tree.proof[child + 1]
      tree.proof[node + 1] = is_alike and tree.proof[child + 1] or PLAYING
      tree.distance[node + 1] = max(tree.distance[node + 1], tree.distance[child + 1] + 1)
      whole = whole + odds
    end
  end
  for index = 0, width - 1 do
    results[row + index + 1] = results[row + index + 1] / whole
  end
  tree.settled[node + 1] = 1
  return true
end

-- ------------------------------------------------------------------------------------
-- A label stands for a move in any copy of a position, and so can be kept in a plan.

--- The plan, less the first move that has this label.
function lib.without(plan, label)
  local place = lib.index_of(plan, label) >= 0 and lib.index_of(plan, label) or #plan
  return lib.concatenated(lib.sliced(plan, 0, place), lib.sliced(plan, place + 1, #plan))
end

--- How like `name` each of `names` is, from 0 to 1.
---
--- Moves are mostly named by a verb, a piece and then a target. So the earlier words
--- count for more, and a number that is near counts for something.
function lib.likenesses(names, name)
  local words = lib.words_of(name)
  local found = {}
  local stop = #words + 1
  for place = 1, stop - 1 do
    insert(found, 1 / place)
  end
  local known = lib.sum_of(found)
  local whole = known ~= 0 and known or 1.0
  local found2 = {}
  for _, other in ipairs(names) do
    insert(found2, lib.labels_shared(words, lib.words_of(other)) / whole)
  end
  return found2
end

function lib.labels_shared(words, others)
  local shared = 0.0
  for index = 0, min(#words, #others) - 1 do
    local place = index + 1
    local word = words[index + 1]
    local other = others[index + 1]
    if word == other then
      shared = shared + 1 / place
    elseif lib.number_in(word) >= 0 and lib.number_in(other) >= 0 then
      shared = shared + 1 / place / (1 + abs(lib.number_in(word) - lib.number_in(other))) / 2
    elseif place == 1 then
      break
    end
  end
  return shared
end

-- ------------------------------------------------------------------------------------
-- Planning a turn: start from what the policy would do, and change it while play-outs
-- show a gain.
--
-- This is a roll-out algorithm (Bertsekas, Tsitsiklis and Wu, 1997), taken over a
-- whole turn as in Churchill and Buro's portfolio greedy search (2013). A *change*
-- puts one other move into the turn, and leaves the rest to the plan and the policy.
-- Each round races some changes by successive halving (Karnin, Koren and Somekh,
-- 2013), and the winner is kept if the evidence supports it.

--- Plans that make the same moves in another order, to the same effect, are one plan.
function lib.planner_distinct(trials, best)
  local seen = {best}
  for _, trial in ipairs(trials) do
    local found = {}
    for _, other in ipairs(seen) do
      insert(found, lib.has_same_effect(trial, other))
    end
    if not (lib.index_of(found, true) >= 0) then
      insert(seen, trial)
    end
  end
  return lib.sliced(seen, 1, #seen)
end

function lib.has_same_effect(trial, other)
  if trial.values[1] ~= other.values[1] or trial.results[1] ~= other.results[1] then
    return false
  end
  local unmatched = {}
  for _, action in ipairs(other.first.turn) do
    insert(unmatched, action.label)
  end
  for _, action in ipairs(trial.first.turn) do
    unmatched = lib.without(unmatched, action.label)
  end
  return #unmatched == 0 and #trial.first.turn == #other.first.turn
end

-- ------------------------------------------------------------------------------------
-- Playing a plan on a copy, and then playing on for every seat by a quick policy.
--
-- The policy is the game's own bot. With none, it is greedy by the features.

--- It stops when the seat's turn has come round `rounds` times; with 0, when this one
--- ends.
function lib.find_play_out(simulator, plan, sample, rounds, lists_options)
  local model = simulator.model
  local seat = simulator.request.seat
  local rules = model
  local is_solo = model.seats == 1
  local state = simulator:root(sample)
  local dice = simulator:dice(sample)
  local turn = {}
  local appeals = new_map()
  local mover = seat
  local is_planned_turn = true
  local made = 0
  local outcome = nil
  while made < rules.move_limit do
    local move
    if is_planned_turn then
      local moves = (#plan > 0 or lists_options) and simulator:moves(state) or {}
      local parts = lib.first_legal(simulator, plan, moves)
      local place = parts[1]
      plan = parts[2]
      if place == nil then
        move = lib.play_out_policy_move(simulator, state, mover, dice, appeals)
      else
        move = moves[place + 1]
      end
      local options
      if lists_options then
        local found = {}
        for _, each in ipairs(moves) do
          insert(found, lib.label_of(model, each))
        end
        options = found
      else
        options = {}
      end
      insert(turn, {label = lib.label_of(model, move), plan = plan, options = options})
      plan = lib.sliced(plan, 1, #plan)
    else
      local answer2
      answer2 = lib.play_out_policy_move(simulator, state, mover, dice, appeals)
      move = answer2
    end
    local answer3
    answer3 = simulator:step(state, move, dice)
    state = answer3
    made = made + 1
    outcome = model:outcome(state)
    if outcome ~= nil then
      break
    end
    local following = rules:turn(state)
    if following ~= mover or is_solo then
      mover = following
      is_planned_turn = false
      appeals = new_map()
      rounds = rounds - (mover == seat and 1 or 0)
      if rounds <= 0 then
        break
      end
      dice:next_turn()
    end
  end
  return {
    state = state,
    is_over = outcome ~= nil,
    result = simulator:result(state, outcome, seat),
    moves = made,
    turn = turn
  }
end

--- The place of the plan's first legal move, and the plan from that move on.
function lib.first_legal(simulator, plan, moves)
  for index = 0, #plan - 1 do
    local label = plan[index + 1]
    local place = lib.place_of(simulator.model, label, moves)
    if place ~= nil then
      return {place, lib.sliced(plan, index, #plan)}
    end
  end
  return {nil, {}}
end

--- `appeals` holds what the greedy policy has learned so far in this turn.
function lib.play_out_policy_move(simulator, state, seat, dice, appeals)
  local model = simulator.model
  if model:has("bot") then
    local move = lib.bot_move(model, state, seat)
    dice:after_a_call()
    return move
  end
  local moves = simulator:moves(state)
  if #moves == 1 then
    return moves[1]
  end
  if #moves <= FEW_MOVES then
    clear_map(appeals)
  end
  -- Lazy greedy (Minoux, 1978): a move seldom gains by the turn's other moves, so only
  -- the new ones and the leader need another look.
  local labels = {}
  for _, move2 in ipairs(moves) do
    insert(labels, lib.label_of(model, move2))
  end
  local value = simulator:value(state, seat)
  local known = {}
  for _, label in ipairs(labels) do
    insert(known, (appeals.values[label] or {math.huge}))
  end
  local items = lib.numbers_between(0, #moves)
  local found4 = {}
  for _, each in ipairs(items) do
    insert(found4, known[each + 1])
  end
  local order = lib.sorted_by_rows(items, found4, true)
  local best = order[1]
  local top = {-math.huge, 0.0, 0.0}
  for _, index in ipairs(order) do
    if lib.compare_rows(known[index + 1], top) <= 0 then
      break
    end
    local glance
    glance = simulator:glance(state, moves[index + 1], seat)
    local found = lib.appeal(glance, value)
    put(appeals, labels[index + 1], found)
    if lib.compare_rows(found, top) > 0 then
      best = index
      top = found
    end
  end
  dice:resume()
  return moves[best + 1]
end

--- The greedy order: a win; then gains that keep the turn; then the best way to end it.
function lib.appeal(glance, value_before)
  local gain = glance.value - value_before
  if not glance.keeps_turn then
    return {glance.result, 1.0, gain}
  end
  return {0.0, lib.is_gain(glance.value, value_before) and 2 or 0, gain}
end

--- By more than rounding could make it.
function lib.is_gain(value, before)
  return value - before > max(1e-09 * max(abs(value), abs(before)), 1e-12)
end

-- ------------------------------------------------------------------------------------
-- The moves that a careless player makes for the right one: a worse target, a near
-- square.

--- Those of the candidates that come closest, in a random order.
function lib.nearest(candidates, closeness, seed)
  local items = lib.shuffled(candidates, seed)
  local found = {}
  for _, each in ipairs(items) do
    insert(found, closeness[each + 1])
  end
  local ranked = lib.sorted_by_rows(items, found, true)
  return lib.shuffled(lib.sliced(ranked, 0, MOST_SLIPS), seed + 1)
end

--- Whether it neither loses, nor cuts the turn short, nor passes up a gain for nothing.
function lib.is_excusable(glance, right, value_before)
  if glance.result < right.result or (right.keeps_turn and not glance.keeps_turn) then
    return false
  end
  if lib.is_gain(right.value, value_before) then
    return lib.is_gain(glance.value, value_before)
  end
  return not (glance.keeps_turn and lib.is_gain(value_before, glance.value))
end

function lib.sounds_like_a_pass(name)
  local found = {}
  for _, word in ipairs(lib.words_of(string.lower(name))) do
    if lib.number_in(word) < 0 then
      insert(found, word)
    end
  end
  return lib.index_of(
    {"done", "end", "endturn", "none", "pass", "resign", "skip", "stop", "wait"},
    table.concat(found, "")
  ) >= 0
end

-- ------------------------------------------------------------------------------------
-- What a game's turns are like, as a short run of seeded random play shows.

--- Each turn has the number of legal moves at each of its actions.
function lib.survey_of_turns(turns, has_dice)
  local with_choices = 0
  local wide = 0
  for _, turn in ipairs(turns) do
    local lines = 1
    for _, count in ipairs(turn) do
      lines = min(lines * count, WIDE_LINES)
    end
    local found = {}
    for _, count in ipairs(turn) do
      insert(found, count > 1)
    end
    if truncated(lib.sum_of(lib.as_counts(found))) > 1 then
      with_choices = with_choices + 1
      wide = wide + (lines == WIDE_LINES and 1 or 0)
    end
  end
  local is_wide = with_choices >= WIDE_SHARE * #turns and 2 * wide > with_choices
  local found2 = {}
  for _, turn in ipairs(turns) do
    insert(found2, #turn > 1)
  end
  return {has_long_turns = lib.index_of(found2, true) >= 0, is_wide = is_wide, has_dice = has_dice}
end

-- ------------------------------------------------------------------------------------
-- How a level comes to a choice: what it searches, and how it errs.
--
-- A weakened opponent first glances at each move, and checks the best for a winning
-- reply. If that settles the matter, it moves. Otherwise it searches as far as its
-- budget goes, and misjudges what it finds. So it mostly errs by not seeing far, and
-- overlooking a threat is a limit of its own.
--
-- `decide` keeps nothing. If a search is not done within the frame, it returns None.
-- Later it is called again from the top, and is given the finished searches' rankings
-- once more.

function lib.find_decide(parameters, memory, request, search)
  local limits = parameters.limits
  local setup = parameters.setup
  local rng = CounterRng.new(request.seed, STREAM_ERRORS)
  local verdict = lib.decide_choose(parameters, memory, request, search, rng)
  -- 5. Ask the own bot's play-outs for a second opinion; and make no mistake that looks
  -- stupid.
  local checks = {}
  if setup.new_second_opinion ~= nil then
    local heeds = rng:random() * HEEDLESS_NOISE >= limits.noise - parameters.top.noise
    lib.extend(checks, heeds and {setup.new_second_opinion} or {})
  end
  if setup.new_common_sense ~= nil and (lib.limits_weakens(limits) or setup.plans) then
    insert(checks, setup.new_common_sense)
  end
  for _, new_check in ipairs(checks) do
    if verdict == nil or #verdict.ranking.values < 2 then
      break
    end
    local checked = search:apply(
      new_check, lib.decide_review(parameters, memory, request, verdict, 1)
    )
    if checked == nil then
      return nil
    end
    if checked.correction ~= nil then
      local parts = checked.correction
      local index = parts[1]
      local reason = parts[2]
      local items = verdict.order
      local found = {}
      for _, each in ipairs(items) do
        insert(found, each ~= index)
      end
      local order = lib.sorted_by(items, lib.as_counts(found), false)
      verdict = changed(verdict, "order", order, "reason", reason)
      if setup.new_lookout ~= nil then
        verdict = lib.check_replies(parameters, memory, request, verdict, 1, search)
      end
    end
  end
  return verdict
end

function lib.decide_choose(parameters, memory, request, search, rng)
  local limits = parameters.limits
  local setup = parameters.setup
  local looks_out = setup.new_lookout ~= nil and (request.style.values["depth"] or 2.0) > 1
  local ranking
  if looks_out and lib.limits_weakens(limits) then
    -- 1. Glance at each move.
    ranking = search:apply(setup.new_chooser, changed(request, "budget", 1))
    if ranking == nil then
      return nil
    end
    local glance = lib.misjudge(parameters, memory, ranking, rng)
    local values = ranking.values
    if #values < 2 then
      return glance
    end
    local wins = {}
    for index = 0, #values - 1 do
      if lib.wins_at_once(values[index + 1]) then
        insert(wins, index)
      end
    end
    if #wins > 0 then
      local is_careless = rng:random() < lib.with_resolve(memory, parameters.win_oversight, 0.0)
      return is_careless and lib.overlooking(glance, wins) or glance
    end
    -- 2. Check the best ones for a reply that wins at once.
    local checked = lib.check_replies(parameters, memory, request, glance, 2, search)
    if checked == nil then
      return nil
    end
    local found = checked.ranking.values
    local order = glance.order
    local refuted = {}
    for _, index in ipairs(order) do
      if found[index + 1] ~= values[index + 1] then
        insert(refuted, index)
      end
    end
    if #refuted > 0 and rng:random() < lib.with_resolve(memory, limits.oversight, 0.0) then
      return lib.overlooking(glance, lib.sliced(order, 0, lib.index_of(order, refuted[1])))
    end
    local found4 = {}
    for _, each in ipairs(found) do
      insert(found4, lib.loses_at_once(each))
    end
    if truncated(lib.sum_of(lib.as_counts(found4))) == #values - 1 or request.budget <= #values then
      return checked
    end
  end
  -- 3. Search; and again a move deeper, if the best move calls for that.
  ranking = search:apply(setup.new_chooser, request)
  if ranking == nil then
    return nil
  end
  -- 4. Misjudge what it has found, though never so far as to walk into a loss in one.
  local verdict = lib.misjudge(parameters, memory, ranking, rng)
  local has_seen_replies = ranking.has_all_replies and not setup.has_long_turns
  if looks_out and #ranking.values > 1 and not has_seen_replies then
    return lib.check_replies(parameters, memory, request, verdict, 1, search)
  end
  return verdict
end

function lib.misjudge(parameters, memory, ranking, rng)
  local noise = parameters.limits.noise
  local usual = memory.usual_spread
  if memory.began_at_start and memory.decisions < OPENING_DECISIONS then
    noise = max(noise, parameters.opening_noise)
  elseif memory.resolve ~= 0 then
    noise = lib.with_resolve(memory, noise, parameters.top.noise)
  end
  if not (noise ~= 0 and parameters.setup.judges) then
    return {
      ranking = ranking,
      noisy = nil,
      order = lib.ranking_order(ranking, nil),
      usual_spread = usual,
      overlooked = {},
      reason = ""
    }
  end
  if ranking.slips ~= nil then
    local verdict = {
      ranking = ranking,
      noisy = nil,
      order = lib.ranking_order(ranking, nil),
      usual_spread = usual,
      overlooked = {},
      reason = ""
    }
    if ranking.slips ~= nil and #ranking.slips > 0 and rng:random() < noise / (1 + noise) then
      local order = lib.library_distinct(lib.concatenated(ranking.slips, verdict.order))
      return changed(verdict, "order", order, "reason", A_SLIP)
    end
    return verdict
  end
  local parts = lib.blurred(parameters.noise_law, ranking.values, noise, rng, usual)
  local noisy = parts[1]
  usual = parts[2]
  return {
    ranking = ranking,
    noisy = noisy,
    order = lib.ranking_order(ranking, noisy),
    usual_spread = usual,
    overlooked = {},
    reason = ""
  }
end

function lib.decide_review(parameters, memory, request, verdict, safe_moves)
  local left = lib.parameters_turn_nodes(parameters) * lib.parameters_share_left(parameters, memory.turn)
  local budget = max(lib.rounded(min(CHECK_SHARE * left, MOST_CHECK_NODES)), 1)
  local review = {
    ranking = verdict.ranking,
    order = verdict.order,
    safe_moves = safe_moves,
    has_long_turns = parameters.setup.has_long_turns
  }
  return changed(request, "budget", budget, "review", review)
end

function lib.check_replies(parameters, memory, request, verdict, safe_moves, search)
  local review = lib.decide_review(parameters, memory, request, verdict, safe_moves)
  local setup = parameters.setup
  review.budget = setup.has_long_turns and review.budget or UNLIMITED
  local ranking = search:apply(setup.new_lookout, review)
  if ranking == nil then
    return nil
  end
  local noisy = verdict.noisy
  local values = ranking.values
  if noisy ~= nil and #noisy > 0 then
    local found = {}
    local items = noisy
    for index2 = 0, #values - 1 do
      local x = values[index2 + 1]
      local seen = items[index2 + 1]
      insert(found, lib.loses_at_once(x) and x or seen)
    end
    noisy = found
  end
  if verdict.reason ~= "" and not lib.loses_at_once(values[verdict.order[1] + 1]) then
    return changed(verdict, "ranking", ranking, "noisy", noisy)
  end
  -- The lookout has gone down this order, and no other.
  if verdict.reason ~= "" then
    local items2 = verdict.order
    local found2 = {}
    for _, index in ipairs(items2) do
      insert(found2, lib.loses_at_once(values[index + 1]))
    end
    local order = lib.sorted_by(items2, lib.as_counts(found2), false)
    return {
      ranking = ranking,
      noisy = noisy,
      order = order,
      usual_spread = verdict.usual_spread,
      overlooked = {},
      reason = ""
    }
  end
  return {
    ranking = ranking,
    noisy = noisy,
    order = lib.ranking_order(ranking, noisy),
    usual_spread = verdict.usual_spread,
    overlooked = {},
    reason = ""
  }
end

function lib.overlooking(verdict, overlooked)
  local items = verdict.order
  local found = {}
  for _, each in ipairs(items) do
    insert(found, lib.index_of(overlooked, each) >= 0)
  end
  local order = lib.sorted_by(items, lib.as_counts(found), false)
  return changed(verdict, "order", order, "overlooked", overlooked)
end

function lib.with_resolve(memory, limit, at_the_top)
  return limit + min(at_the_top - limit, 0) * memory.resolve
end

-- ------------------------------------------------------------------------------------
-- The difficulty dial. A level gives a handicap, and the handicap sets the limits.

--- Whether it may choose against what its search has found.
function lib.limits_weakens(limits)
  return limits.noise > 0 or limits.oversight > 0
end

--- Round as a person would. The margin keeps a half that floats have made 0.4999... a
--- half.
function lib.round_half_up(number, half)
  return floor(number + half + 1e-09)
end

-- ------------------------------------------------------------------------------------
-- The small formulas in character files, such as `queue >= 4 or lives_lost > 0`.
--
-- They are parsed into arithmetic on named numbers and never executed, so a file stays
-- data.

--- True is 1, and dividing by 0 gives 0.
function lib.formula_evaluate(formula, signals)
  return lib.formula_value(formula.term, signals)
end

--- The name under which `streak(mood)` looks up its value.
function lib.streak_signal(mood)
  return "streak(" .. string.lower(mood) .. ")"
end

function lib.formula_value(term, signals)
  local operation = term.operation
  local operands = term.operands
  if #operands == 0 then
    return term.signal ~= "" and (signals.values[term.signal] or 0.0) or term.number
  end
  local result = lib.formula_value(operands[1], signals)
  for index = 1, #operands - 1 do
    result = lib.combined(operation, result, lib.formula_value(operands[index + 1], signals))
  end
  if #operands > 1 then
    return result
  end
  if operation == "not" then
    return result == 0 and 1 or 0
  end
  return operation == "abs" and abs(result) or -result
end

function lib.combined(operation, a, b)
  if operation == ">" or operation == "<=" then
    return (a > b) == (operation == ">") and 1 or 0
  end
  if operation == "<" or operation == ">=" then
    return (a < b) == (operation == "<") and 1 or 0
  end
  if operation == "==" or operation == "!=" then
    return (a == b) == (operation == "==") and 1 or 0
  end
  if operation == "and" or operation == "or" then
    local chosen
    if operation == "and" then
      chosen = a ~= 0 and b ~= 0
    else
      chosen = a ~= 0 or b ~= 0
    end
    return chosen and 1 or 0
  end
  if operation == "+" or operation == "-" then
    return operation == "+" and a + b or a - b
  end
  if operation == "min" or operation == "max" then
    return operation == "min" and min(a, b) or max(a, b)
  end
  if operation == "*" then
    return a * b
  end
  if b == 0 then
    return 0.0
  end
  return operation == "/" and a / b or (
    operation == "//" and lib.floor_divided(a, b) or lib.modulo(a, b)
  )
end

-- ------------------------------------------------------------------------------------
-- How long a choice takes: an obvious move comes quickly, and a close one slowly.

--- What the level's delay is multiplied by.
function lib.hesitation(verdict, seed)
  local factor = OBVIOUS + (TIED - OBVIOUS) * lib.hesitation_closeness(verdict)
  local parts = lib.counter_rng_draws(seed, STREAM_HESITATION, 0, 2)
  local one = parts[1]
  local other = parts[2]
  return factor * VARIETY ^ (one - other)
end

--- 1 if the best two moves are level, and towards 0 as the gap between them grows.
function lib.hesitation_closeness(verdict)
  if #verdict.ranking.values < 2 then
    return 0.0
  end
  local items = verdict.ranking.values
  local known = lib.sorted_by(items, items, true)
  local parts = lib.sliced(known, 0, 2)
  local best = parts[1]
  local second = parts[2]
  if lib.is_decisive(best) or lib.is_decisive(second) then
    -- A lost game is no easy choice.
    return (best > 0 or not lib.is_decisive(best)) and 0.0 or 1.0
  end
  local usual = verdict.usual_spread ~= 0 and verdict.usual_spread or best - second
  return usual ~= 0 and usual / (usual + best - second) or 1.0
end

-- ------------------------------------------------------------------------------------
-- What one decision of a match passes on to the next.

--- `lead` is how much better than an even game its best move is, if that is known.
function lib.after_decision(memory, moods, nodes, usual_spread, lead)
  local best_lead = memory.best_lead
  local stalled = memory.stalled
  local clear = CLEAR_LEAD * usual_spread
  if lead ~= nil then
    if usual_spread == 0 or lead < clear then
      best_lead = 0.0
      stalled = 0
    elseif lead > best_lead + clear then
      best_lead = lead
      stalled = 0
    else
      stalled = stalled + 1
    end
  end
  return {
    moods = moods,
    decisions = memory.decisions + 1,
    nodes = max(memory.nodes, nodes),
    usual_spread = usual_spread,
    began_at_start = memory.began_at_start,
    best_lead = best_lead,
    stalled = stalled,
    resolve = min(max(stalled - PATIENCE, 0) / RAMP, 1.0),
    turn = {
      actions = 0,
      nodes = 0,
      has_waited = false,
      plan = {},
      before = "",
      expected = new_map(),
      rolled = false,
      may_surprise = false,
      is_sure_to_go_on = false
    },
    passes = {}
  }
end

-- ------------------------------------------------------------------------------------
-- Following a character's moods through a match.

--- The mood for one decision, what to remember of it, and the frames that it stalls
--- for.
function lib.mood_for(moods, given, values, before)
  local parts = lib.choose_mood(moods, given, values, before)
  local mood = parts[1]
  local after = parts[2]
  local stall = mood ~= nil and mood.stall ~= nil and lib.formula_evaluate(mood.stall, values) or 0.0
  return {mood, after, stall > 0 and lib.round_half_up(min(stall, MOST_STALL_FRAMES), 0.5) or 0}
end

--- Adds each mood's streak to `values`.
function lib.choose_mood(moods, given, values, before)
  for _, mood in ipairs(moods) do
    put(values, lib.streak_signal(mood.name), mood.name == before.latest and before.streak or 0)
  end
  local chosen = nil
  local spells = copy_map(before.spells)
  for _, mood in ipairs(moods) do
    local spell = lib.next_spell(
      mood,
      (spells.values[mood.name] or {active = false, has_started = false, ends = math.huge}),
      values
    )
    put(spells, mood.name, spell)
    if spell.active and chosen == nil then
      chosen = mood
    end
  end
  local name = chosen ~= nil and chosen.name or ""
  local streak = name == before.latest and before.streak + 1 or 1
  return {chosen, {signals = given, spells = spells, latest = name, streak = streak}}
end

function lib.next_spell(mood, spell, values)
  local now = values.values["seconds"]
  local leaving = mood.until_ ~= nil and lib.formula_evaluate(mood.until_, values) ~= 0
  local may_start = not (leaving or (mood.once and spell.has_started))
  if may_start and (mood.when == nil or lib.formula_evaluate(mood.when, values) ~= 0) then
    return {
      active = true, has_started = true, ends = mood.lasts ~= 0 and now + mood.lasts or math.huge
    }
  end
  if spell.active and (
    leaving or now >= spell.ends or not (mood.until_ ~= nil or mood.lasts ~= 0)
  ) then
    return {active = false, has_started = true, ends = spell.ends}
  end
  return spell
end

-- ------------------------------------------------------------------------------------
-- Score noise: how an opponent misjudges its candidates. Wins and losses are left as
-- they are.

--- The values with noise, and the match's usual spread with these; 0 while it is not
--- known.
function lib.blurred(law, values, amount, rng, usual)
  if law == "multiply" then
    return {lib.multiply(values, amount, rng), usual}
  end
  return lib.noise_spread(values, amount, rng, usual)
end

--- Add an error whose standard deviation is `amount` times the candidates' own spread.
---
--- The spread is that of the middle half, so one outstanding move does not blur all the
--- others. It is capped at the match's usual spread, so a choice with much at stake is
--- seldom got wrong. Ruinous moves have no part in it, and stay below all the others.
function lib.noise_spread(values, amount, rng, usual)
  local found = {}
  for _, v in ipairs(values) do
    if not lib.is_decisive(v) then
      insert(found, v)
    end
  end
  local plausible = lib.without_ruin(lib.sorted_by(found, found, true))
  if #plausible < 2 then
    return {values, usual}
  end
  local width = lib.noise_width(plausible)
  if width ~= 0 then
    usual = usual + (width - usual) * (usual ~= 0 and MEMORY or 1.0)
    width = min(width, usual)
  else
    width = max(1.0, abs(plausible[1])) * ALIKE
  end
  local scale = amount * width * UNIT_DEVIATION
  local worst = plausible[#plausible]
  local errors = rng:take(2 * #values)
  local seen = lib.copied(values)
  for index = 0, #values - 1 do
    local value = values[index + 1]
    if -LARGEST_ESTIMATE <= value and value < worst then
      seen[index + 1] = lib.as_estimate(min(value, worst - 2 * scale))
    elseif worst <= value and value <= LARGEST_ESTIMATE then
      seen[index + 1] = lib.as_estimate(
        value + scale * (errors[2 * index + 1] - errors[2 * index + 2])
      )
    end
  end
  return {seen, usual}
end

--- `values` has the best first.
function lib.noise_width(values)
  local quarter = floor(#values / 4)
  local middle = values[floor(#values / 2) + 1]
  local middle_half = values[quarter + 1] - values[#values - 1 - quarter + 1]
  local chosen
  if middle_half ~= 0 then
    chosen = middle_half
  else
    local found = {}
    for _, value in ipairs(values) do
      insert(found, abs(value - middle))
    end
    chosen = lib.sum_of(found) / #values
  end
  return chosen
end

--- `values` has the best first.
function lib.without_ruin(values)
  for count = 1, #values - 1 do
    local size = max(1.0, abs(values[1]))
    local reach = values[1] - values[count]
    local limit
    if reach <= ALIKE * size then
      limit = RUIN_BELOW_ALIKE * size
    else
      limit = reach * (2 * count > #values and RUIN_BELOW_MOST or RUIN_BELOW_FEW)
    end
    if values[count] - values[count + 1] > limit then
      return lib.sliced(values, 0, count)
    end
  end
  return values
end

--- Blend each score, plus 1, towards itself times 1/16 to 16. Negative scores are left
--- alone.
---
--- For scores that start at 0 and count something, as in Petal Crash. `amount` is 0 to
--- 1.
function lib.multiply(values, amount, rng)
  amount = min(amount, 1.0)
  local errors = rng:take(#values)
  local seen = lib.copied(values)
  for index = 0, #values - 1 do
    local value = values[index + 1]
    if 0 <= value and value <= LARGEST_ESTIMATE then
      local scaled = (value + 1) * (1 - amount + amount * 2.0 ^ (8 * errors[index + 1] - 4))
      seen[index + 1] = scaled < LARGEST_ESTIMATE and scaled or LARGEST_ESTIMATE
    end
  end
  return seen
end

-- ------------------------------------------------------------------------------------
-- The positions near the start of a game.

--- Of the states that play can pass through from `start`, until `seat` has to move.
---
--- The nearest come first, for as many as there is `room`.
function lib.keys_until_turn(model, start, seat, room)
  local keys = new_map()
  local states = {start}
  local done = 0
  while done < #states do
    local state = states[done + 1]
    done = done + 1
    put(keys, model:snapshot(state).key, true)
    if model:outcome(state) == nil and model:mover(state) ~= seat then
      local known = model:moves(state)
      local moves = lib.sliced(known, 0, max(room - #states, 0))
      local found = {}
      for _, move in ipairs(moves) do
        insert(found, model:play(state, move))
      end
      lib.extend(states, found)
    end
  end
  return keys
end

-- ------------------------------------------------------------------------------------
-- The numbers that a character plays by, in each mood at one level.

--- What there is time for in a whole turn.
function lib.parameters_turn_nodes(parameters)
  return parameters.nodes_per_frame * parameters.fps * TURN_SECONDS
end

--- Of the nodes that a turn has time for. A budget that is larger still is left whole.
function lib.parameters_share_left(parameters, turn)
  if turn.actions == 0 or parameters.limits.nodes > lib.parameters_turn_nodes(parameters) then
    return 1.0
  end
  return max(1 - turn.nodes / lib.parameters_turn_nodes(parameters), 0.0)
end

--- As `wait_frames`, for the later actions of a turn. In a long one they come quicker.
function lib.parameters_beat_frames(parameters, nodes, turn)
  local usual = parameters.limits.tap_frames + BEAT_SECONDS * parameters.fps
  local beat = usual * min(USUAL_ACTIONS / turn.actions, 1)
  return max(
    min(lib.rounded(beat), parameters.limits.delay_frames),
    truncated(nodes / parameters.nodes_per_frame)
  )
end

--- From facing a decision to acting on it, with `factor` times the usual delay.
function lib.parameters_wait_frames(parameters, nodes, factor)
  local thinking = truncated(nodes / parameters.nodes_per_frame)
  local overlap = lib.rounded(parameters.overlap_frames * factor)
  return lib.rounded(parameters.limits.delay_frames * factor) + max(0, thinking - overlap)
end

function lib.spell_frames(fps)
  return max(1, lib.rounded(fps * SPELL_SECONDS))
end

--- What is added to a pace before it is rounded down, in one spell of a match. So a
--- delay of 3.25 frames is 4 frames a quarter of the time, and otherwise 3.
function lib.rounding_point(seed, spell)
  return lib.modulo(seed % PHASES / PHASES + spell * PARAMETERS_GOLDEN, 1.0) * BELOW_1
end

-- ------------------------------------------------------------------------------------
-- What a decision asks of its chooser.

--- Also returns the memory, with its turn brought up to this position.
function lib.next_request(parameters, memory, state, seat, match_seed)
  local setup = parameters.setup
  local seed = lib.child_seed(match_seed, memory.decisions + 1)
  local style = parameters.style
  local budget = UNLIMITED
  local is_as_planned = false
  if memory.turn.actions ~= 0 then
    local parts = lib.turn_so_far(setup.model, memory.turn, state, seat)
    local turn = parts[1]
    is_as_planned = parts[2]
    memory = changed(memory, "turn", turn)
  end
  if setup.searches then
    budget = lib.requests_budget(parameters, memory, seed, is_as_planned)
    style = setup.model:adjust(state, style)
    if parameters.limits.extra_depth ~= 0 then
      style = lib.with_extra_depth(parameters, style, seed)
    end
  end
  local weakens = lib.limits_weakens(parameters.limits)
  local request = {
    state = state,
    style = style,
    seat = seat,
    budget = budget,
    seed = seed,
    exact = weakens,
    shuffles = weakens,
    skips_forced = not setup.has_fixed_work,
    plan = memory.turn.plan,
    review = nil
  }
  return {request, memory}
end

function lib.requests_budget(parameters, memory, seed, is_as_planned)
  local limits = parameters.limits
  local most = parameters.most_nodes ~= 0 and parameters.most_nodes or UNLIMITED
  if #memory.passes > 0 and lib.is_standoff(memory.passes) then
    -- Which leaves the turn to the policy.
    return 1
  end
  if limits.nodes == 0 then
    return most
  end
  local times_more_at_the_top = max(parameters.top.nodes / limits.nodes, 1)
  local nodes = limits.nodes * times_more_at_the_top ^ memory.resolve
  -- Or strength would jump as a budget buys a depth.
  if limits.noise ~= 0 then
    nodes = nodes * (LEAST_BUDGET + lib.counter_rng_draws(seed, STREAM_EFFORT, 0, 1)[1]) ^ 2
  end
  if memory.turn.actions ~= 0 then
    nodes = nodes * lib.parameters_share_left(parameters, memory.turn)
  end
  if memory.turn.has_waited and parameters.setup.plans then
    nodes = nodes * (is_as_planned and 0.0 or REPLANNING_SHARE)
  end
  return min(max(1, lib.rounded(nodes)), most)
end

function lib.with_extra_depth(parameters, style, seed)
  local can_deepen = (style.values["depth"] or 0.0) < parameters.setup.deepest
  if can_deepen and lib.counter_rng_draws(
    seed, STREAM_EFFORT, 1, 1
  )[1] < parameters.limits.extra_depth then
    local table_ = copy_map(style)
    put(table_, "depth", style.values["depth"] + 1)
    return table_
  end
  return style
end

-- ------------------------------------------------------------------------------------
-- Noticing a standoff. Turn plans expect the rival to play as the policy does, so they
-- may pass to let it come near. Against a player who also waits, they would pass for
-- ever.

--- The next player's moves, as text. They show where it stands, whatever the clock
--- says.
function lib.replies_to(model, request, move)
  local answer
  answer = finish(function() return Simulator.new(model, request):outcomes(request.state, move) end)
  local after = answer[1][2]
  if model:mover(after) == nil then
    return ""
  end
  local found = {}
  for _, reply in ipairs(model:moves(after)) do
    insert(found, model:move_name(reply))
  end
  return table.concat(found, " ")
end

--- `passes` has the replies to each pass.
function lib.is_standoff(passes)
  return lib.index_of(
    lib.sliced(passes, 0, #passes - 1), passes[#passes]
  ) >= 0 or #passes >= MOST_PASSES
end

-- ------------------------------------------------------------------------------------
-- One decision in the making: its searches so far, and when it falls due.

function lib.thought_finish(thought, verdict)
  local parameters = thought.parameters
  local ranking = verdict.ranking
  local factor = 1.0
  local lead = nil
  if parameters.hesitation ~= 0 and thought.may_hesitate then
    factor = lib.hesitation(verdict, thought.request.seed) ^ parameters.hesitation
  end
  local to_wait_for = thought.nodes > 0 and thought.nodes - 0 or 0
  local wait = lib.parameters_wait_frames(parameters, to_wait_for, factor)
  local turn = {
    actions = 0,
    nodes = 0,
    has_waited = false,
    plan = {},
    before = "",
    expected = new_map(),
    rolled = false,
    may_surprise = false,
    is_sure_to_go_on = false
  }
  local setup = parameters.setup
  local passes = {}
  if setup.has_long_turns and #verdict.order > 0 then
    local so_far = thought.memory.turn
    local first = verdict.order[1]
    turn = lib.after_action(setup.model, so_far, thought.request, ranking, first, thought.nodes)
    if first == ranking.passing and so_far.actions == 0 then
      local replies = lib.replies_to(setup.model, thought.request, ranking.moves[first + 1])
      passes = lib.concatenated(thought.memory.passes, {replies})
    end
    if #ranking.moves == 1 and (so_far.actions ~= 0 or turn.actions ~= 0) then
      wait = 0
      thought.stall_frames = 0
    elseif so_far.has_waited then
      wait = lib.parameters_beat_frames(parameters, thought.nodes, so_far)
      thought.stall_frames = 0
    end
  end
  thought.is_finished = true
  thought.due = thought.frame + wait
  if ranking.even ~= nil and #ranking.values > 1 then
    lead = lib.largest(ranking.values) - ranking.even
  end
  local nodes = thought.nodes
  thought.memory = lib.after_decision(
    thought.memory, thought.moods, nodes, verdict.usual_spread, lead
  )
  if turn.actions ~= 0 or #passes > 0 then
    thought.memory = changed(thought.memory, "turn", turn, "passes", passes)
  end
  if #verdict.order > 0 then
    thought.decision = {
      ranking = ranking,
      order = verdict.order,
      move = ranking.moves[verdict.order[1] + 1],
      mood = thought.mood ~= nil and thought.mood.name or "",
      nodes = thought.nodes,
      reason = verdict.reason
    }
  end
end

-- ------------------------------------------------------------------------------------
-- Following a turn of several actions, so that it is planned, and waited for, only
-- once.
--
-- A game's own loop may call an opponent only when it is to move, so the rival's moves
-- are not always seen. Instead each action is tried beforehand, to learn whether the
-- turn will go on, and how.

--- The turn that this position is part of, and whether all has gone according to plan.
function lib.turn_so_far(model, turn, state, seat)
  if #turn.expected.keys == 0 then
    return {
      {
        actions = 0,
        nodes = 0,
        has_waited = false,
        plan = {},
        before = "",
        expected = new_map(),
        rolled = false,
        may_surprise = false,
        is_sure_to_go_on = false
      },
      false
    }
  end
  local digest = model:digest(state, seat)
  if turn.expected.values[digest] ~= nil then
    return {turn, not turn.rolled}
  end
  local goes_on = turn.is_sure_to_go_on and turn.may_surprise and digest ~= turn.before
  return {
    goes_on and turn or {
      actions = 0,
      nodes = 0,
      has_waited = false,
      plan = {},
      before = "",
      expected = new_map(),
      rolled = false,
      may_surprise = false,
      is_sure_to_go_on = false
    },
    false
  }
end

--- It has no `expected` positions if the action is sure to end the turn.
function lib.after_action(model, turn, request, ranking, index, nodes)
  local simulator = Simulator.new(model, request)
  local seat = request.seat
  local move = ranking.moves[index + 1]
  local outcomes
  outcomes = finish(function() return simulator:outcomes(request.state, move) end)
  local kept = {}
  for _, item in ipairs(outcomes) do
    local state = item[2]
    if model:mover(state) == seat then
      insert(kept, state)
    end
  end
  if #kept == 0 then
    return {
      actions = 0,
      nodes = 0,
      has_waited = false,
      plan = {},
      before = "",
      expected = new_map(),
      rolled = false,
      may_surprise = false,
      is_sure_to_go_on = false
    }
  end
  local found2 = new_map()
  for _, state in ipairs(kept) do
    put(found2, model:digest(state, seat), true)
  end
  return {
    actions = turn.actions + 1,
    nodes = turn.nodes + nodes,
    has_waited = turn.has_waited or #ranking.moves > 1,
    plan = lib.without(ranking.plan, lib.label_of(model, move)),
    before = model:digest(request.state, seat),
    expected = found2,
    rolled = #outcomes > 1,
    may_surprise = #outcomes > 1 or model.hidden_information,
    is_sure_to_go_on = #kept == #outcomes
  }
end

-- ------------------------------------------------------------------------------------
-- Reading a position for a learned evaluation, as `playertwo learn` read it in Python.

function lib.codes_cell(layer, board, index, size)
  local kind = lib.data_text(lib.data_field(layer, "kind"))
  local columns = truncated(lib.number_at(layer, "columns"))
  if kind == "bits" then
    return lib.modulo(lib.floor_divided(lib.data_number(board), 2 ^ index), 2.0) ~= 0 and "1" or "0"
  end
  -- In Python, a NumPy array of rows.
  if kind == "cells" and lib.codes_count(board) < size then
    columns = lib.data_length(lib.data_item(board, 0))
  end
  if columns ~= 0 then
    return lib.codes_item(lib.codes_item(board, floor(index / columns)), index % columns)
  end
  return lib.codes_item(board, truncated(lib.number_at(layer, "start")) + index)
end

--- Of a list, or of some text.
function lib.codes_item(data, index)
  if lib.data_kind(data) ~= "text" then
    return lib.data_item(data, index)
  end
  local known = lib.codes_of(lib.data_text(data))
  return lib.text_of(lib.sliced(known, index, index + 1))
end

function lib.codes_count(data)
  if lib.data_kind(data) == "text" then
    return #lib.codes_of(lib.data_text(data))
  end
  local known = lib.data_length(data)
  return known ~= 0 and known or #lib.data_keys(data)
end

--- As Python writes it.
function lib.codes_label(data)
  local kind = lib.data_kind(data)
  if kind == "list" then
    local found = {}
    local stop = lib.data_length(data)
    for x = 0, stop - 1 do
      insert(found, lib.codes_label(lib.data_item(data, x)))
    end
    return "(" .. table.concat(found, ",") .. ")"
  end
  if kind == "text" then
    return "'" .. lib.data_text(data) .. "'"
  end
  return kind == "null" and "None" or lib.data_text(lib.data_number(data))
end

function lib.comes_before(label, other)
  local first = lib.codes_of(label)
  local second = lib.codes_of(other)
  return lib.compare_rows(first, second) < 0
end

--- A label that is not listed shares the last one's.
function lib.codes_code_of(label, labels)
  local place = lib.index_of(labels, label)
  return place >= 0 and place or #labels - 1
end

function lib.edges_reached(number, edges)
  local count = 0
  while count < lib.data_length(edges) and lib.data_number(lib.data_item(edges, count)) <= number do
    count = count + 1
  end
  return count
end

function lib.texts(data)
  local found = {}
  local stop = lib.data_length(data)
  for index = 0, stop - 1 do
    insert(found, lib.data_text(lib.data_item(data, index)))
  end
  return found
end

-- ------------------------------------------------------------------------------------
-- Answering the lab, which asks for whole matches.

--- The first message, which says what kind of game it is.
function lib.hello(host)
  local model = Model.new(host)
  local details = host:details()
  local survey = model:has("play") and model.has_rivals and lib.lab_client_survey(model) or {
    has_long_turns = false, is_wide = false, has_dice = false
  }
  local methods
  if host:has("moves") then
    local found = {}
    for _, name in ipairs({"play", "features", "odds", "view", "bot", "points", "reward"}) do
      if model:has(name) then
        insert(found, name)
      end
    end
    methods = found
  else
    methods = {"bot"}
  end
  local signals = {}
  for _, listed in ipairs(model:has("features") and {"style", "signals"} or {"signals"}) do
    local stop = lib.data_length(lib.data_field(details, listed))
    for index = 0, stop - 1 do
      insert(signals, lib.data_item(lib.data_field(details, listed), index))
    end
  end
  return {
    type = "hello",
    protocol = PROTOCOL,
    name = lib.data_field(details, "name"),
    about = lib.data_field(details, "about"),
    fps = lib.data_field(details, "fps"),
    seats = lib.lab_client_seats(model),
    search = lib.data_field(details, "search"),
    knobs = lib.data_field(details, "style"),
    signals = signals,
    baselines = {"random", "idle"},
    rules = {methods = methods, long_turns = survey.has_long_turns, wide = survey.is_wide}
  }
end

--- Play the match that the lab has asked for.
function lib.result_for(host, request)
  local model = Model.new(host)
  local rows = lib.data_field(request, "players")
  local random = CounterRng.new(truncated(lib.number_at(request, "seed")), STREAM_DEALS)
  local players = {}
  local stop = lib.data_length(rows)
  for seat = 0, stop - 1 do
    local row = lib.data_item(rows, seat)
    insert(players, Player.new(host, row, seat, truncated(lib.number_at(row, "seed")), 0.0))
  end
  local stats = {}
  for _, item in ipairs(players) do
    insert(stats, {})
  end
  local outcome
  local reason
  if host:has("play_match") then
    local seated = {}
    for _, player in ipairs(players) do
      insert(seated, player)
    end
    outcome = host:play_match(seated, random)
    reason = ""
  elseif not host:has("start") then
    error("to play a match, the lab needs the rules' start or their play_match", 0)
  else
    local state = lib.lab_client_play_out(model, players, stats, random)
    outcome = lib.lab_client_winner(model, state)
    reason = outcome == nil and "move limit" or ""
  end
  for index2 = 0, #players - 1 do
    local player = players[index2 + 1]
    local own = stats[index2 + 1]
    lib.data_put(own, "nodes", player.nodes_spent)
  end
  local chosen
  if outcome == nil or outcome < 0 then
    chosen = -1
  else
    chosen = outcome
  end
  local found3 = {}
  for _, player in ipairs(players) do
    insert(found3, player.frames_waited)
  end
  local found4 = {}
  for _, player in ipairs(players) do
    insert(found4, player.checksum)
  end
  return {
    type = "result",
    id = lib.data_field(request, "id"),
    winner = chosen,
    reason = reason,
    frames = truncated(lib.sum_of(found3)),
    stats = stats,
    checksum = found4
  }
end

--- Returns the last state, having filled in each seat's statistics.
function lib.lab_client_play_out(model, players, stats, random)
  local state = model.host:start(random)
  local frame = 0
  local made = lib.filled(#players, 0)
  for index2 = 0, model.move_limit - 1 do
    local is_leaving = false
    repeat
      if model:outcome(state) ~= nil then
        is_leaving = true
        break
      end
      local odds = model:odds(state)
      if #odds > 0 then
        state = model:play(state, model:moves(state)[lib.lab_client_pick(odds, random) + 1])
        break -- to the next round
      end
      local seat = model:turn(state)
      local choice = players[seat + 1]:decide(state, frame)
      state = model:play(state, choice.move)
      frame = frame + choice.frames + 1
      made[seat + 1] = made[seat + 1] + 1
    until true
    if is_leaving then break end
  end
  for index = 0, #stats - 1 do
    local own = stats[index + 1]
    lib.data_put(own, "moves", made[index + 1])
    local table_ = model:features(state, index)
    for _, name in ipairs(map_keys(model:features(state, index))) do
      local feature = table_.values[name]
      lib.data_put(own, name, lib.as_estimate(feature))
    end
    if model.points then
      lib.data_put(own, "points", model.host:points(state, index))
    end
  end
  return state
end

function lib.lab_client_winner(model, state)
  local outcome = model:outcome(state)
  if outcome == nil or not (model.points and model.has_rivals) then
    return outcome
  end
  local points = {}
  for _, seat in ipairs(model.teams) do
    insert(points, model.host:points(state, seat))
  end
  local leaders = {}
  for _, seat in ipairs(model.teams) do
    if points[seat + 1] == lib.largest(points) then
      insert(leaders, seat)
    end
  end
  return #leaders == 1 and leaders[1] or END_DRAW
end

--- A game with a loop of its own is for two, unless it says otherwise.
function lib.lab_client_seats(model)
  local is_unsaid = not model.host:has("moves") and lib.number_at(
    model.host:details(), "seats"
  ) == 0
  return is_unsaid and 2 or model.seats
end

--- What its turns are like, as a short run of random play shows.
function lib.lab_client_survey(model)
  local random = CounterRng.new(0, STREAM_DEALS)
  local before = -1
  local state = model.host:start(random)
  local turns = {}
  local has_secrets = false
  for index = 0, SURVEYED_MOVES - 1 do
    if model:outcome(state) ~= nil then
      state = model.host:start(random)
      before = -1
    end
    local moves = model:moves(state)
    local odds = model:odds(state)
    if #odds == 0 then
      if model:turn(state) ~= before then
        insert(turns, {})
      end
      insert(turns[#turns], #moves)
      before = model:turn(state)
      has_secrets = has_secrets or lib.deals_differ(model, state, before)
    end
    state = model:play(
      state, moves[lib.lab_client_pick(#odds > 0 and odds or lib.filled(#moves, 1.0), random) + 1]
    )
  end
  if model.hidden_information and not has_secrets then
    error("deal always gives the same state, so the opponent would see every secret", 0)
  end
  return lib.survey_of_turns(turns, model.chance)
end

function lib.deals_differ(model, state, seat)
  if not model.hidden_information then
    return false
  end
  local dealer = model:dealer(model:view(state, seat), seat)
  local keys = {}
  for seed = 0, COMPARED_DEALS - 1 do
    insert(keys, model.host:key(dealer:apply(seed)))
  end
  local found2 = {}
  for _, key in ipairs(keys) do
    insert(found2, key ~= keys[1])
  end
  return lib.index_of(found2, true) >= 0
end

function lib.lab_client_pick(odds, random)
  local left = random:random() * lib.sum_of(odds)
  for index = 0, #odds - 1 do
    local each = odds[index + 1]
    left = left - each
    if left < 0 then
      return index
    end
  end
  return lib.index_of(odds, lib.largest(odds))
end

-- ------------------------------------------------------------------------------------
-- A learned evaluation, as an export holds it.

function lib.learned_from(exported)
  local predicts = lib.data_field(exported, "predicts")
  local is_zero_sum = lib.number_at(exported, "is_zero_sum") > 0
  local reading = {
    parts = lib.data_field(exported, "parts"),
    predicts = lib.data_text(predicts),
    is_zero_sum = is_zero_sum
  }
  return {
    reading = reading,
    total = Total.new(exported),
    unit = lib.number_at(exported, "unit"),
    scale = lib.number_at(exported, "scale")
  }
end

function lib.whole_numbers(data)
  local found = {}
  local stop = lib.data_length(data)
  for index = 0, stop - 1 do
    insert(found, truncated(lib.data_number(lib.data_item(data, index))))
  end
  return found
end

-- ------------------------------------------------------------------------------------
-- A game's rules as the searches see them, with their answers checked.

--- It stands for the move in any position, and so can be kept in a plan.
function lib.label_of(model, move)
  return model:move_name(move)
end

function lib.place_of(model, label, moves)
  for index = 0, #moves - 1 do
    local move = moves[index + 1]
    if model:move_name(move) == label then
      return index
    end
  end
  return nil
end

--- By the index of each move that the game's own bot names.
function lib.model_bot_scores(model, state, seat, moves)
  local scores = new_map()
  if not model.host:has("bot") then
    for index = 0, #moves - 1 do
      local move = moves[index + 1]
      local score = model.host:score(state, move)
      if score ~= score then
        error("the score of " .. model:move_name(move) .. " is not a number", 0)
      end
      put(scores, index, lib.as_estimate(score))
    end
    return scores
  end
  local name = model:move_name(lib.bot_move(model, state, seat))
  local place = lib.place_of(model, name, moves)
  if place == nil then
    error("bot gave " .. name .. ", which is not among the moves", 0)
  end
  put(scores, place, 1.0)
  return scores
end

function lib.bot_move(model, state, seat)
  if model.host:has("bot") then
    return model.host:bot(state, seat, model:luck())
  end
  local moves = model:moves(state)
  local scores = lib.model_bot_scores(model, state, seat, moves)
  local items = map_keys(scores)
  local found = {}
  for _, each in ipairs(items) do
    insert(found, scores.values[each])
  end
  return moves[items[lib.place_of_largest(found) + 1] + 1]
end

-- ------------------------------------------------------------------------------------
-- One opponent: its memory of a match, and the decision that it is working on.

function lib.player_score(option, style)
  local score = lib.data_kind(option) == "object" and 0.0 or lib.data_number(option)
  for _, name in ipairs(lib.data_keys(option)) do
    if not (style.values[name] ~= nil) then
      error("the term " .. name .. " has no weight; add it to the style, and export again", 0)
    end
    score = score + style.values[name] * lib.number_at(option, name)
  end
  if score ~= score then
    error("an option is a number, or has a number for each of its terms", 0)
  end
  return lib.as_estimate(score)
end

-- ------------------------------------------------------------------------------------
-- Reading a row of an export: all that it takes to play as one character at one level.

--- Look a row up. `level` is from 1 to 10, "max", or one of the game's own words.
function lib.find_row(exported, character, level)
  local is_an_export = lib.data_text(lib.data_field(exported, "kind")) == EXPORT_KIND
  if not is_an_export or lib.number_at(exported, "format") > EXPORT_FORMAT then
    error("this is not a file from playertwo export, in format " .. lib.data_text(EXPORT_FORMAT), 0)
  end
  local characters = lib.data_field(exported, "characters")
  local word = string.lower(lib.data_text(level))
  local levels = lib.data_field(lib.data_field(characters, string.lower(character)), "levels")
  if lib.data_kind(levels) == "null" then
    error(
      "unknown character " .. character .. " (valid: " .. table.concat(
        lib.data_keys(characters), ", "
      ) .. ")",
      0
    )
  end
  local known = lib.data_text(lib.data_field(lib.data_field(exported, "level_names"), word))
  local key = known ~= "" and known or word
  local holds = lib.data_kind(level) == "number"
  if holds then
    local known2 = lib.data_number(level)
    holds = 0 < known2 and known2 < 2 * TENTHS
  end
  if holds then
    local tenths = lib.round_half_up(lib.data_number(level) * TENTHS, 0.5)
    key = lib.data_text(floor(tenths / TENTHS)) .. "." .. lib.data_text(tenths % TENTHS)
  end
  local row = lib.data_field(
    levels, lib.index_of(lib.data_keys(levels), key) >= 0 and key or key .. ".0"
  )
  if lib.data_kind(row) == "null" then
    error("there is no level " .. word .. "; a level is 1 to 10, or max", 0)
  end
  if lib.number_at(row, "uses_learned") ~= 0 then
    lib.data_put(row, "learned", lib.data_field(exported, "learned"))
  end
  return row
end

function lib.rows_set_up(model, row)
  local mind = lib.data_text(lib.data_field(row, "mind"))
  local game = model
  local searches = not (mind == "bot" or mind == "random" or mind == "idle")
  local lookout = nil
  local second_opinion = nil
  local common_sense = nil
  if lib.number_at(row, "looks_out") ~= 0 and lib.number_at(row, "long_turns") ~= 0 then
    lookout = TurnLookout.new(game)
  elseif lib.number_at(row, "looks_out") ~= 0 then
    lookout = Lookout.new(game)
  end
  if lib.number_at(row, "second_opinion") ~= 0 then
    second_opinion = SecondOpinion.new(game)
  end
  if lib.number_at(row, "common_sense") ~= 0 then
    common_sense = CommonSense.new(game)
  end
  return {
    model = model,
    new_chooser = lib.rows_chooser(model, mind),
    new_lookout = lookout,
    new_second_opinion = second_opinion,
    new_common_sense = common_sense,
    searches = searches,
    plans = mind == "turn-plans",
    judges = searches or mind == "bot",
    has_long_turns = lib.number_at(row, "long_turns") > 0,
    deepest = math.huge,
    has_fixed_work = false
  }
end

function lib.moods_of(row)
  local moods = {}
  local stop = lib.data_length(lib.data_field(row, "moods"))
  for index = 0, stop - 1 do
    local mood = lib.data_item(lib.data_field(row, "moods"), index)
    insert(
      moods,
      {
        name = lib.data_text(lib.data_field(mood, "name")),
        when = lib.rows_formula(lib.data_field(mood, "when")),
        until_ = lib.rows_formula(lib.data_field(mood, "until")),
        lasts = lib.number_at(mood, "lasts"),
        once = lib.number_at(mood, "once") > 0,
        stall = lib.rows_formula(lib.data_field(mood, "stall"))
      }
    )
  end
  return moods
end

function lib.parameters_of(setup, row, mood, frame, seed)
  local own = row
  local fps = lib.number_at(row, "fps")
  local stop = lib.data_length(lib.data_field(row, "moods"))
  for index = 0, stop - 1 do
    local each = lib.data_item(lib.data_field(row, "moods"), index)
    if mood ~= nil and lib.data_text(lib.data_field(each, "name")) == mood.name then
      own = each
    end
  end
  local given = lib.data_field(own, "limits")
  local half = lib.rounding_point(seed, floor(frame / lib.spell_frames(fps)))
  local limits = {
    noise = lib.number_at(given, "noise"),
    delay_frames = lib.round_half_up(lib.number_at(given, "delay_frames"), half),
    tap_frames = max(1, lib.round_half_up(lib.number_at(given, "tap_frames"), half)),
    nodes = truncated(lib.number_at(given, "nodes")),
    oversight = lib.number_at(given, "oversight"),
    extra_depth = lib.number_at(given, "extra_depth")
  }
  local top = changed(
    limits,
    "noise",
    lib.number_at(given, "top_noise"),
    "nodes",
    truncated(lib.number_at(given, "top_nodes"))
  )
  return {
    setup = setup,
    style = lib.numbers_in(lib.data_field(own, "knobs")),
    limits = limits,
    fps = fps,
    nodes_per_frame = lib.number_at(given, "nodes_per_frame"),
    overlap_frames = limits.delay_frames,
    most_nodes = 0,
    noise_law = lib.data_text(lib.data_field(row, "noise_law")),
    win_oversight = lib.number_at(given, "win_oversight"),
    hesitation = lib.number_at(given, "hesitation"),
    opening_noise = lib.number_at(given, "opening_noise"),
    top = top
  }
end

function lib.numbers_in(data)
  local found = new_map()
  for _, name in ipairs(lib.data_keys(data)) do
    put(found, name, lib.number_at(data, name))
  end
  return found
end

function lib.rows_chooser(model, mind)
  local game = model
  if mind == "random" then
    return Random.new(game)
  end
  if mind == "idle" then
    return First.new(game)
  end
  if mind == "bot" then
    return ByBot.new(game)
  end
  if model.hidden_information and mind ~= "turn-plans" then
    if mind ~= "information-sets" then
      error(mind .. " would see this game's secrets; export it again", 0)
    end
    return InformationSets.new(game)
  end
  if mind == "alpha-beta" then
    return AlphaBeta.new(game)
  end
  if mind == "tree-search" then
    return TreeSearch.new(game)
  end
  if mind == "turn-plans" then
    return TurnPlanner.new(game)
  end
  if mind == "look-ahead" and not model.chance then
    return Lookahead.new(game)
  end
  error("this runtime cannot play these rules by " .. mind .. "; export the game again", 0)
end

function lib.rows_formula(tree)
  if lib.data_kind(tree) == "null" then
    return nil
  end
  return {term = lib.rows_term(tree)}
end

function lib.rows_term(tree)
  if lib.data_kind(tree) == "number" then
    return {operation = "number", number = lib.data_number(tree), signal = "", operands = {}}
  end
  if lib.data_kind(tree) == "text" then
    return {operation = "signal", number = 0.0, signal = lib.data_text(tree), operands = {}}
  end
  local operands = {}
  local stop = lib.data_length(tree)
  for index = 1, stop - 1 do
    insert(operands, lib.rows_term(lib.data_item(tree, index)))
  end
  return {
    operation = lib.data_text(lib.data_item(tree, 0)),
    number = 0.0,
    signal = "",
    operands = operands
  }
end

-- ------------------------------------------------------------------------------------
-- The words in a move's name.

--- Its runs of letters, and of digits.
function lib.words_of(name)
  local codes = lib.codes_of(name)
  local start = 0
  local words = {}
  local stop = #codes + 1
  for index = 1, stop - 1 do
    if index == #codes or lib.class_of(codes[index + 1]) ~= lib.class_of(codes[start + 1]) then
      if lib.class_of(codes[start + 1]) ~= "" then
        insert(words, lib.text_of(lib.sliced(codes, start, index)))
      end
      start = index
    end
  end
  return words
end

--- What its first nine digits say; or -1, for a word of letters.
function lib.number_in(word)
  local number = 0
  local known = lib.codes_of(word)
  for _, code in ipairs(lib.sliced(known, 0, 9)) do
    if not (ZERO <= code and code <= NINE) then
      return -1
    end
    number = 10 * number + code - ZERO
  end
  return number
end

function lib.class_of(code)
  if ZERO <= code and code <= NINE then
    return "digit"
  end
  local is_letter = (
    CAPITAL_A <= code and code <= CAPITAL_Z
  ) or (SMALL_A <= code and code <= SMALL_Z)
  return (is_letter or code > LAST_ASCII) and "letter" or ""
end

-- ------------------------------------------------------------------------------------
-- What Python has built in.

function lib.filled(count, item)
  local items = {}
  for index = 0, count - 1 do
    insert(items, item)
  end
  return items
end

function lib.numbers_between(start, stop)
  local found = {}
  for number = start, stop - 1 do
    insert(found, number)
  end
  return found
end

function lib.sliced(items, start, stop)
  local found = {}
  local stop2 = min(stop, #items)
  for index = start, stop2 - 1 do
    insert(found, items[index + 1])
  end
  return found
end

function lib.copied(items)
  return lib.sliced(items, 0, #items)
end

function lib.extend(items, more)
  for _, item in ipairs(more) do
    insert(items, item)
  end
end

function lib.concatenated(first, second)
  local both = lib.copied(first)
  lib.extend(both, second)
  return both
end

function lib.write_into(items, start, values)
  for index = 0, #values - 1 do
    local value = values[index + 1]
    items[start + index + 1] = value
  end
end

function lib.reverse(items)
  local found = {}
  for index = 0, #items - 1 do
    insert(found, items[#items - 1 - index + 1])
  end
  lib.write_into(items, 0, found)
end

--- Or -1.
function lib.index_of(items, wanted)
  for index = 0, #items - 1 do
    local item = items[index + 1]
    if item == wanted then
      return index
    end
  end
  return -1
end

function lib.library_distinct(items)
  local found = {}
  for index = 0, #items - 1 do
    local item = items[index + 1]
    if lib.index_of(items, item) == index then
      insert(found, item)
    end
  end
  return found
end

function lib.as_counts(switches)
  local found = {}
  for _, switch in ipairs(switches) do
    insert(found, switch and 1.0 or 0.0)
  end
  return found
end

function lib.sum_of(numbers)
  local whole = 0.0
  for _, number in ipairs(numbers) do
    whole = whole + number
  end
  return whole
end

function lib.smallest(numbers)
  local least = numbers[1]
  for _, number in ipairs(numbers) do
    least = min(least, number)
  end
  return least
end

--- The first, if several are equal.
function lib.place_of_largest(numbers)
  local place = 0
  for index = 0, #numbers - 1 do
    local number = numbers[index + 1]
    if number > numbers[place + 1] then
      place = index
    end
  end
  return place
end

function lib.largest(numbers)
  return numbers[lib.place_of_largest(numbers) + 1]
end

--- Below 0 if the first is less, as words are ordered; 0 if they are equal.
function lib.compare_rows(first, second)
  for index = 0, min(#first, #second) - 1 do
    local one = first[index + 1]
    local other = second[index + 1]
    if one ~= other then
      return one < other and -1 or 1
    end
  end
  return #first - #second
end

function lib.place_of_largest_row(rows)
  local place = 0
  for index = 0, #rows - 1 do
    local row = rows[index + 1]
    if lib.compare_rows(row, rows[place + 1]) > 0 then
      place = index
    end
  end
  return place
end

function lib.truncate(items, length)
  while #items > length do
    table.remove(items, #items)
  end
end

function lib.sorted_by(items, keys, is_descending)
  local found = {}
  for _, key in ipairs(keys) do
    insert(found, {key})
  end
  return lib.sorted_by_rows(items, found, is_descending)
end

--- By binary insertion. Items with equal keys keep their order.
function lib.sorted_by_rows(items, keys, is_descending)
  local order = {}
  local sign = is_descending and -1 or 1
  for index = 0, #keys - 1 do
    local key = keys[index + 1]
    local low = 0
    local high = index
    while low < high do
      local middle = floor((low + high) / 2)
      if sign * lib.compare_rows(key, keys[order[middle + 1] + 1]) < 0 then
        high = middle
      else
        low = middle + 1
      end
    end
    insert(order, low + 1, index)
  end
  local found = {}
  for _, index in ipairs(order) do
    insert(found, items[index + 1])
  end
  return found
end

--- A half goes to the even neighbour.
function lib.rounded(number)
  local below = floor(number)
  local is_up = number - below > 0.5 or (number - below == 0.5 and abs(below) % 2 == 1)
  return is_up and below + 1 or below
end

--- It has the divisor's sign.
function lib.modulo(number, divisor)
  return number - divisor * floor(number / divisor)
end

function lib.floor_divided(number, divisor)
  return floor(number / divisor)
end

function lib.with_sign_of(size, signed)
  return signed < 0 and -abs(size) or abs(size)
end

function lib.is_finite(number)
  return abs(number) < math.huge
end

function lib.highest_bit(word)
  local place = -1
  while word > 0 do
    word = floor(word / 2)
    place = place + 1
  end
  return place
end

--- Goes through one stream.
---@class CounterRng
--- @field _seed any
--- @field _stream any
--- @field _used any
CounterRng = class()

function CounterRng:init(seed, stream)
  self._seed = seed
  self._stream = stream
  self._used = 0
end

function CounterRng:take(count)
  self._used = self._used + count
  return lib.counter_rng_draws(self._seed, self._stream, self._used - count, count)
end

function CounterRng:random()
  self._used = self._used + 1
  return lib.counter_rng_draws(self._seed, self._stream, self._used - 1, 1)[1]
end

-- ------------------------------------------------------------------------------------
-- A learned evaluation at work on one game's states.

--- The feature `learned` is the learned value, less what the other features are worth
--- at their default weights. So the default style judges by the learned value alone,
--- and any other style differs from it just as it differed from the default.
---@class Judge
--- @field _model any
--- @field _learned any
--- @field _reading any
--- @field _codes any
--- @field _total any
--- @field _usual_value any
Judge = class()

function Judge:init(model, learned)
  self._model = model
  self._learned = learned
  self._reading = learned.reading
  self._codes = Coder.new(model, learned.reading)
  self._total = learned.total
  self._usual_value = UsualValue.new(model)
end

--- What the tables alone say.
function Judge:predicted(state, seat, features)
  if seat ~= 0 and self._reading.is_zero_sum then
    return -self._learned.unit * self._total:apply(self._codes:apply(state, 0, nil))
  end
  return self._learned.unit * self._total:apply(self._codes:apply(state, seat, features))
end

--- The learned value.
function Judge:whole(state, seat, features)
  local predicts = self._reading.predicts
  if predicts == FEATURES then
    local chosen
    if features == nil then
      chosen = self._model:features(state, seat)
    else
      chosen = features
    end
    features = chosen
    return self._usual_value:apply(features) + self:predicted(state, seat, features)
  end
  local so_far = predicts == POINTS and self._model:lead(state, seat) or 0.0
  return self._learned.scale * (so_far + self:predicted(state, seat, features))
end

function Judge:feature(state, seat, features)
  if self._reading.predicts == FEATURES then
    return self:predicted(state, seat, features)
  end
  -- Which may be infinite, to forbid a position.
  local usual = self._usual_value:apply(features)
  return self:whole(state, seat, features) - (lib.is_finite(usual) and usual or 0.0)
end

--- Where each pattern finds its weight: at its start, plus each slot's code times its
--- stride.
---@class Indexing
--- @field starts any
--- @field bounds any Pattern n has the slots and strides from `bounds[n]` up to
--- `bounds[n + 1]`.
--- @field slots any
--- @field strides any

--- One way for the dice to fall. It can be repeated.
---@class Roll
--- @field seed any
--- @field sample any Which of so many samples it is. Between them, they cover each
--- draw's range evenly.
--- @field samples any
--- @field is_typical any Whether its first draws fall in the middle of their ranges.

--- Draws the numbers of one Roll at a time, and notes what has been drawn.
---@class Luck
--- @field roll any
--- @field _state any
--- @field _draws any
--- @field typical_draws any How many of the next draws fall in the middle of their
--- ranges.
Luck = class()

function Luck:init()
  self:begin({seed = 0, sample = 0, samples = 1, is_typical = false})
end

function Luck:begin(roll)
  self.roll = roll
  self._state = roll.seed
  self._draws = 0
  self.typical_draws = TYPICAL_DRAWS * (roll.is_typical and 1 or 0)
end

function Luck:has_drawn()
  return self._draws > 0
end

function Luck:fraction()
  self._draws = self._draws + 1
  local parts = lib.random_below(self._state, WORDS)
  local word = parts[1]
  self._state = parts[2]
  local sample = self.roll.sample
  local samples = self.roll.samples
  if self.typical_draws ~= 0 then
    self.typical_draws = self.typical_draws - 1
    return 0.5
  end
  if samples == 1 then
    return word / WORDS
  end
  -- A Latin hypercube: each draw deals the strata of its range to the samples in a new
  -- order.
  local stratum = (
    lib.luck_order(samples, word % ORDERS)[sample + 1] + floor(word / ORDERS)
  ) % samples
  return (stratum + word / WORDS) / samples
end

--- What a move is worth to the seat that makes it.
---@class Score
--- @field value any The number to rank it by. For a win in n moves it is 10**15 - n,
--- and for a loss the negative.

-- ------------------------------------------------------------------------------------
-- Scorer: a game's own way of choosing a move, for an opponent that is not one of the
-- searches.

--- One move, and why it is worth what it is.
---@class Candidate
--- @field move any
--- @field value any From the searching seat. None if the move has not been scored yet.

-- ------------------------------------------------------------------------------------
-- Chooser: any way of ranking the moves of a position. The searches are the ones that
-- take time.

--- Another chooser's ranking, to be checked in this order until so many moves are safe.
---@class Review
--- @field ranking any
--- @field order any
--- @field safe_moves any
--- @field has_long_turns any Whether a turn may have several actions.

--- What a chooser is asked. Its ranking depends on nothing else.
---@class Request
--- @field state any
--- @field style any With a value for every one of its numbers.
--- @field seat any
--- @field budget any The most nodes that a search may spend, though it always has one
--- for each legal move.
--- @field seed any
--- @field exact any Unless this is set, a search may settle for showing that a move is
--- not the best.
--- @field shuffles any Whether the moves are taken in a random order, so that their
--- places in the list do not count.
--- @field skips_forced any Whether an only move is made after a single node.
--- @field plan any What is left of the plan for this turn.
--- @field review any For a search that checks another's choice.

--- Call `start`, then `run` until it returns True. It can then be used for another
--- decision.
---
--- However the work is cut up, the ranking is the same.
---@class Chooser
--- @field nodes any Those spent on the present request.
Chooser = class()

-- ------------------------------------------------------------------------------------
-- What every search shares: a budget in nodes, stopping and going on, and an answer at
-- any time.

--- What the catalogue knows of a search of one model.
---@class NamedSearch: Chooser
--- @field _model any
NamedSearch = class(Chooser)

function NamedSearch:_init_named_search(model)
  self._model = model
end

--- One that walks a stack of states. `ranking` has a legal answer at any point.
---@class Search: NamedSearch
--- @field _moves any
--- @field _states any
--- @field _request any
--- @field _budget any
--- @field _order any The root moves' indices: the best so far first, and so in the
--- order that breaks ties.
Search = class(NamedSearch)

function Search:_init_search(model)
  self:_init_named_search(model)
  self._moves = {}
  self:_set_up()
end

function Search:start(request)
  if request.budget < 1 then
    error("a budget must be at least 1 node, not " .. lib.data_text(request.budget), 0)
  end
  self._request = request
  self:_restart()
end

function Search:run(nodes)
  local limit = min(self.nodes + nodes, self._budget)
  local finished = self:_work(limit) or self.nodes >= self._budget
  return finished
end

function Search:_bind(plies)
  self._states = self._model:stack(plies)
end

function Search:_restart()
  self._moves = self._states:load(self._request.state, self._request.style)
  self.nodes = 0
  -- Every search first makes each move once, so that none is overlooked for its place.
  local is_forced = self._request.skips_forced and #self._moves == 1
  self._budget = is_forced and 1 or max(self._request.budget, #self._moves)
  self._order = lib.numbers_between(0, #self._moves)
  if self._request.shuffles then
    self._order = lib.shuffled(self._order, self._request.seed)
  end
  self:_begin()
end

--- After a pass. A move keeps its place until another is strictly better, so of two
--- that come to the same in the end, the one that gets there sooner is played.
function Search:_reorder(values)
  local items = self._order
  local found = {}
  for _, each in ipairs(items) do
    insert(found, values[each + 1])
  end
  lib.write_into(self._order, 0, lib.sorted_by(items, found, true))
end

function Search:_ranking_of(values)
  local ranking = {
    moves = self._moves,
    values = values,
    nodes = self.nodes,
    tie_order = {},
    fallback = nil,
    has_all_replies = false,
    even = nil,
    plan = {},
    passing = nil,
    slips = nil,
    margin_of_error = 0.0,
    correction = nil
  }
  if #values > 0 and #values == #self._moves then
    ranking.tie_order = lib.copied(self._order)
    if lib.largest(values) < 0 and lib.is_decisive(lib.largest(values)) then
      ranking.fallback = nil
    end
  end
  return ranking
end

-- ------------------------------------------------------------------------------------
-- What the searches for games with secrets share. They are only ever given the seat's
-- view.

--- A Monte Carlo search that deals a new state for each simulation.
---@class SamplingSearch: Search
--- @field _has_values any
--- @field _scores any
--- @field _walk any
--- @field _tree any
--- @field _root_moves any
--- @field _notes any
--- @field _options any
SamplingSearch = class(Search)

function SamplingSearch:simulations()
  return self._walk.simulations[1]
end

function SamplingSearch:_set_up()
  self:_bind(1)
  local traits = self._model
  self._has_values = self._model:has("features")
  self._scores = lib.new_scores(self._states, traits, self._has_values)
  local longest = DEEPEST + traits.seats + 2
  self._walk = {
    rng = lib.filled(1, 0),
    simulations = lib.filled(1, 0),
    glanced = lib.filled(1, 0),
    choice = lib.filled(1, 0),
    played = lib.filled(1, 0),
    depth = lib.filled(1, 0),
    in_tree = lib.filled(1, 0),
    is_judged = lib.filled(1, 0),
    squares = lib.filled(1, 0.0),
    path = lib.filled(longest, 0),
    movers = lib.filled(longest, 0),
    results = lib.filled(traits.seats, 0.0)
  }
  self._tree = lib.move_tree_new_tree(self._states, max(self._model.max_positions, 2), traits.seats)
end

function SamplingSearch:_begin()
  local request = self._request
  local states = self._states
  local count = #self._moves
  local room = max(self._model.max_positions, 2 * count + 2)
  if room ~= #self._tree.parent then
    self._tree = lib.move_tree_new_tree(states, room, self._model.seats)
  end
  states:conceal(request.state, request.seat)
  lib.clear_tree(self._tree)
  lib.clear_scores(self._scores)
  local walk = self._walk
  walk.simulations[1] = 0
  walk.glanced[1] = 0
  walk.choice[1] = 0
  walk.played[1] = 0
  walk.depth[1] = 0
  walk.in_tree[1] = 0
  walk.is_judged[1] = 0
  walk.squares[1] = 0.0
  walk.rng[1] = request.seed % 4294967296
  self._root_moves = self:_new_root_moves(count)
  local found = {}
  for _, m in ipairs(self._moves) do
    insert(found, self:_add_root_move(states:code_of(m)))
  end
  lib.write_into(self._root_moves.nodes, 0, found)
  self._notes = self:_new_notes(count)
  local usual_horizon = self._has_values and 60 or HORIZON_WITHOUT_FEATURES
  local known = truncated(request.style.values["horizon"])
  self._options = {
    seat = request.seat,
    seed = request.seed % 4294967296,
    horizon = known ~= 0 and known or usual_horizon,
    exploration = request.style.values["exploration"],
    instinct = request.style.values["instinct"],
    adapts = 0.0
  }
end

function SamplingSearch:_begin_sampling_search()
  local request = self._request
  local states = self._states
  local count = #self._moves
  local room = max(self._model.max_positions, 2 * count + 2)
  if room ~= #self._tree.parent then
    self._tree = lib.move_tree_new_tree(states, room, self._model.seats)
  end
  states:conceal(request.state, request.seat)
  lib.clear_tree(self._tree)
  lib.clear_scores(self._scores)
  local walk = self._walk
  walk.simulations[1] = 0
  walk.glanced[1] = 0
  walk.choice[1] = 0
  walk.played[1] = 0
  walk.depth[1] = 0
  walk.in_tree[1] = 0
  walk.is_judged[1] = 0
  walk.squares[1] = 0.0
  walk.rng[1] = request.seed % 4294967296
  self._root_moves = self:_new_root_moves(count)
  local found = {}
  for _, m in ipairs(self._moves) do
    insert(found, self:_add_root_move(states:code_of(m)))
  end
  lib.write_into(self._root_moves.nodes, 0, found)
  self._notes = self:_new_notes(count)
  local usual_horizon = self._has_values and 60 or HORIZON_WITHOUT_FEATURES
  local known = truncated(request.style.values["horizon"])
  self._options = {
    seat = request.seat,
    seed = request.seed % 4294967296,
    horizon = known ~= 0 and known or usual_horizon,
    exploration = request.style.values["exploration"],
    instinct = request.style.values["instinct"],
    adapts = 0.0
  }
end

function SamplingSearch:_work_sampling_search(limit)
  if #self._moves > 0 then
    self:_advance(self._options, min(limit - self.nodes, MOST_AT_ONCE))
  end
  return #self._moves == 0
end

function SamplingSearch:_advance(options, nodes)
  self.nodes = self.nodes + lib.sampling_advance(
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
end

function SamplingSearch:_new_root_moves(count)
  return {
    nodes = lib.filled(count, 0),
    judgements = lib.filled(count, 0.0),
    judged = lib.filled(count, 0),
    wins = lib.filled(count, 0),
    weights = lib.filled(count, 0.0)
  }
end

--- A lead in points, or else a chance of winning.
function SamplingSearch:_as_shown(result)
  return self._scores.gain_span[1] ~= 0 and result or result + 0.5
end

--- Each move's value is the sum of its terms.
function SamplingSearch:_ranking_by(terms)
  local values = {}
  for _, each in ipairs(terms) do
    local found2 = {}
    for _, one in ipairs(map_keys(each)) do
      insert(found2, each.values[one])
    end
    insert(values, lib.sum_of(found2))
  end
  return self:_ranking_of(values)
end

--- Where the present simulation is. The first fields have one item each.
---@class Walk
--- @field rng any
--- @field simulations any
--- @field glanced any The root moves that have been made once, to see what the features
--- think of them.
--- @field choice any The index of its root move; the moves that it has made in all, and
--- down the tree.
--- @field played any
--- @field depth any
--- @field in_tree any Whether it is still in the tree, and whether the features have
--- judged its root move yet.
--- @field is_judged any
--- @field squares any The sum of the squares of the searching seat's results.
--- @field path any For each move down the tree: the node that it was made from, and the
--- seat that made it.
--- @field movers any
--- @field results any Each seat's result, in points or in wins, where 0 is an even
--- game.

--- Each field has an item for each of the searching seat's moves.
---@class RootMoves
--- @field nodes any
--- @field judgements any The value that the features gave the position after it, added
--- up over so many deals.
--- @field judged any
--- @field wins any The simulations in which it won at once.
--- @field weights any In a mixed strategy, its chance in each simulation, added up.

--- What stays the same through one search.
---@class SamplingOptions
--- @field seat any
--- @field seed any
--- @field horizon any
--- @field exploration any
--- @field instinct any
--- @field adapts any The share of simulations in which rivals are taken to keep to
--- their habits.

-- ------------------------------------------------------------------------------------
-- A search that is written as a generator, which yields once for each move that it
-- makes.

--- It is simply stopped when its budget runs out, so `ranking` must hold at every
--- yield.
---@class Stepwise: NamedSearch
--- @field _request any
--- @field _simulator any
--- @field _budget any
--- @field _steps any
Stepwise = class(NamedSearch)

function Stepwise:start(request)
  self._request = request
  self._simulator = Simulator.new(self._model, request)
  self.nodes = 0
  self._budget = request.budget
  self:_begin()
  self._steps = work(function() return self:_search() end)
end

function Stepwise:run(nodes)
  local limit = self.nodes + nodes
  while self.nodes < limit do
    if self.nodes >= self._budget or resume(self._steps) then
      return true
    end
    self.nodes = self.nodes + 1
  end
  return false
end

-- ------------------------------------------------------------------------------------
-- The base of the searches that check another's choice.

--- Its ranking is that of the request's `review`, with a `correction` if it has found
--- one.
---@class Reviewer: Stepwise
--- @field _given any
--- @field _order any
--- @field _has_long_turns any
--- @field _moves any
--- @field _correction any
Reviewer = class(Stepwise)

function Reviewer:ranking()
  return changed(self._given, "nodes", self.nodes, "correction", self._correction)
end

function Reviewer:_begin()
  self._given = self._request.review.ranking
  self._order = self._request.review.order
  self._has_long_turns = self._request.review.has_long_turns
  self._moves = self._model:moves(self._request.state)
  self._correction = nil
end

function Reviewer:_begin_reviewer()
  self._given = self._request.review.ranking
  self._order = self._request.review.order
  self._has_long_turns = self._request.review.has_long_turns
  self._moves = self._model:moves(self._request.state)
  self._correction = nil
end

function Reviewer:_search()
  self:_review()
end

--- A root move's packed score and line of bookmarks. With no line, it is an upper
--- bound.
---@class Scored
--- @field value any
--- @field line any

--- Runs the passes, and keeps the root moves' scores between them.
---@class AlphaBeta: Search
--- @field _forcing_plies any
--- @field _plies any
--- @field _kept any The deepest finished pass, and its depth.
--- @field _found any By the root move's index.
--- @field _table any
--- @field _tried any The root's moves, for the stack's own copy of the state.
--- @field _depth any
--- @field _finished any
--- @field _is_solved any
--- @field _goal any
--- @field _even any
--- @field _is_lopsided any
--- @field _stride any With no budget every pass will finish, and every other one is
--- enough to order the next.
--- @field _next_depth any
--- @field _pass any
--- @field _cut_short any
--- @field _sample_at any The count of nodes at which the pass's first line has nearly
--- reached the horizon.
--- @field _leader any
--- @field _ply any
AlphaBeta = class(Search)

function AlphaBeta:init(model)
  self.nodes = 0
  self:_init_search(model)
end

--- The deepest finished pass, with any wins and losses that the next one has proved.
function AlphaBeta:ranking()
  local scored = lib.copied(self._kept)
  for _, index in ipairs(map_keys(self._found)) do
    local each = self._found.values[index]
    if #scored > 0 and lib.scored_is_proved(each) and not (
      lib.scored_is_proved(scored[index + 1]) and #each.line == 0
    ) then
      scored[index + 1] = each
    end
  end
  local values = {}
  for _, each in ipairs(scored) do
    insert(values, lib.unpack(each.value).value)
  end
  local ranking = self:_ranking_of(values)
  ranking.has_all_replies = self._depth > 1 or self._is_solved
  local chosen
  if self._model.has_rivals then
    chosen = self._even
  else
    chosen = nil
  end
  ranking.even = chosen
  return ranking
end

function AlphaBeta:_set_up()
  self._forcing_plies = self._model:has("forcing_moves") and FORCING_PLIES or 0
  local width = 64 + self._forcing_plies + 1
  self:_bind(width - 1)
  local states = self._states
  self._plies = {
    tries = lib.filled(width, 0),
    counts = lib.filled(width, 0),
    sides = lib.filled(width, 0),
    lows = lib.filled(width, 0.0),
    highs = lib.filled(width, 0.0),
    bests = lib.filled(width, 0.0),
    best_moves = lib.filled(width, false),
    killers = lib.filled(width, false),
    repeats = lib.filled(width, 0),
    paths = lib.filled(width * width, false),
    ends = lib.filled(width, 0),
    by_chance = lib.filled(width, 0),
    means = lib.new_means(states, width),
    largest = lib.filled(1, 0.0)
  }
end

function AlphaBeta:_begin()
  local request = self._request
  local rules = self._model
  local plies = self._plies
  self._table = self._states:table_(min(max(rules.max_positions, 0), self._budget))
  self._tried = lib.sliced(self._states.moves[1], 0, #self._moves)
  if #self._tried > 0 then
    lib.write_into(plies.killers, 0, lib.filled(#plies.killers, self._tried[1]))
  end
  local known = lib.filled(#plies.repeats, 0)
  lib.write_into(plies.repeats, 0, known)
  lib.write_into(plies.by_chance, 0, known)
  plies.largest[1] = 1.0
  self._kept = {}
  self._depth = 0
  self._finished = #self._moves == 0
  self._is_solved = false
  self._goal = min(request.style.values["depth"], 64)
  self._even = 0.0
  self._is_lopsided = self._model.has_rivals
  self:_sample_even(request.state)
  -- With no budget every pass will finish, and every other one is enough to order the
  -- next.
  self._stride = self._budget == UNLIMITED and not self._model.chance and 2 or 1
  local first = truncated(self._goal - 1) % self._stride + 1
  -- Forcing moves could use up a budget before every move had been seen; depth 0 has
  -- none.
  self:_begin_pass(self._forcing_plies ~= 0 and self._budget ~= UNLIMITED and 0 or first)
end

function AlphaBeta:_work(limit)
  local states = self._states
  local plies = self._plies
  while not self._finished do
    local until_ = self.nodes < self._sample_at and min(limit, self._sample_at) or limit
    local parts = lib.alphabeta_advance(
      states, states.moves, self._table, plies, self._pass, self._ply, until_ - self.nodes
    )
    self._ply = parts[1]
    local spent = parts[2]
    local cut_short = parts[3]
    self.nodes = self.nodes + spent
    self._cut_short = cut_short or self._cut_short
    if spent ~= 0 and self.nodes == self._sample_at and self._ply ~= 0 then
      self:_sample_even(states:state_at(self._ply))
    end
    if plies.tries[1] ~= 0 then
      self:_end_move()
    elseif self.nodes == limit then
      return false
    end
  end
  return true
end

--- Learn what an even game is worth. To a lopsided style that is not 0, and it drifts
--- as the game goes on. So it is taken from near the horizon: the mean of both seats'
--- values there.
function AlphaBeta:_sample_even(state)
  local model = self._model
  local style = self._request.style
  if self._is_lopsided then
    local first = model:value(style, state, 0)
    local second = model:value(style, state, 1)
    self._is_lopsided = first == second or first ~= -second
    -- They are equal if an evaluator ignores the seat, and then this says nothing.
    if first ~= second and lib.is_finite(first + second) then
      self._even = lib.as_estimate((first + second) / 2)
    end
  end
end

function AlphaBeta:_last_ply(depth)
  return depth + self._forcing_plies
end

function AlphaBeta:_begin_pass(depth)
  local style = self._request.style
  self._next_depth = depth
  local known = style.values["win_worth"]
  self._pass = {
    depth = max(depth, 1),
    last_ply = depth ~= 0 and self:_last_ply(depth) or 1,
    seat = self._request.seat,
    draw = lib.as_estimate(self._even + style.values["draw"]),
    win_worth = known ~= nil and known ~= 0 and known or ALPHABETA_WIN_WORTH * self._plies.largest[1]
  }
  self._cut_short = false
  self._sample_at = self._is_lopsided and self.nodes + depth - 1 or 0
  self._found = new_map()
  self._leader = -1
  if #self._moves > 0 then
    self:_begin_move()
  end
end

function AlphaBeta:_begin_move()
  local plies = self._plies
  local index = self._order[#self._found.keys + 1]
  local floor_ = -math.huge
  if #self._found.keys > 0 and not self._request.exact then
    floor_ = self._found.values[self._leader].value
  end
  self._states.moves[1][1] = self._tried[index + 1]
  self._ply = 0
  plies.tries[1] = 0
  plies.ends[1] = 0
  plies.counts[1] = 1
  plies.sides[1] = 1
  plies.lows[1] = floor_
  plies.highs[1] = math.huge
  plies.bests[1] = -math.huge
end

function AlphaBeta:_end_move()
  local plies = self._plies
  local found = self._found
  local index = self._order[#found.keys + 1]
  local line = self._states:to_list(lib.sliced(plies.paths, 0, plies.ends[1]))
  put(found, index, {value = plies.bests[1], line = line})
  -- So it has beaten the floor, if there was one.
  if #line > 0 then
    self._leader = index
  end
  if #found.keys < #self._moves then
    self:_begin_move()
  else
    self:_end_pass()
  end
end

function AlphaBeta:_end_pass()
  local exact = self._request.exact
  local depth = self._next_depth
  local kept = {}
  for index = 0, #self._moves - 1 do
    insert(kept, self._found.values[index])
  end
  self._kept = kept
  self._depth = depth
  local found2 = {}
  for _, each in ipairs(kept) do
    insert(found2, each.value)
  end
  self:_reorder(found2)
  local wanted = exact and self._order or lib.sliced(self._order, 0, 1)
  local found3 = {}
  for _, index in ipairs(wanted) do
    insert(found3, lib.is_within(kept[index + 1].value, self._pass.depth))
  end
  local is_settled = not (lib.index_of(found3, false) >= 0)
  local is_known = false
  self._is_solved = is_settled or is_known or not self._cut_short
  if self._is_solved or depth >= self._goal then
    self._finished = true
  else
    self:_begin_pass(depth + self._stride)
  end
end

--- The search's own stack. Each field has an item for each ply.
---@class AlphabetaPlies
--- @field tries any How many moves have been tried, and how many there are.
--- @field counts any
--- @field sides any 1 if the searching seat is to move.
--- @field lows any The window, and the best score and move so far.
--- @field highs any
--- @field bests any
--- @field best_moves any
--- @field killers any The move that last caused a cut-off, and 1 if it did so twice
--- running.
--- @field repeats any
--- @field paths any The best line, as a row of bookmarks for each ply; and the ply at
--- which it ends.
--- @field ends any
--- @field by_chance any For a game with chance: 1 where it moves, and the outcomes so
--- far. And one item in all: the largest estimate, either way, that the search has
--- seen.
--- @field means any
--- @field largest any

--- What stays the same through one pass of iterative deepening.
---@class AlphabetaPass
--- @field depth any
--- @field last_ply any No line goes further, however forcing.
--- @field seat any
--- @field draw any The worth of a draw, and of a win that depends on chance.
--- @field win_worth any

--- For each ply at which chance moves, over the outcomes so far.
---@class Means
--- @field totals any The sum of each score times its odds, and the sum of the odds.
--- @field odds any
--- @field lowest any
--- @field highest any

--- What this policy keeps beside the shared tree.
---@class Notes
--- @field instincts any For each root move; see `instincts`.

--- The search for games of turns with hidden information.
---@class InformationSets: SamplingSearch
InformationSets = class(SamplingSearch)

function InformationSets:init(model)
  self.nodes = 0
  self:_init_search(model)
end

function InformationSets:ranking()
  local tree = self._tree
  local walk = self._walk
  local root = self._root_moves
  local seat = self._request.seat
  local spread = lib.information_sets_spread(tree, walk, seat)
  local terms = {}
  local notes = self._notes
  if #self._moves > 0 then
    lib.instincts(root, notes.instincts)
  end
  for index2 = 0, #root.nodes - 1 do
    local node = root.nodes[index2 + 1]
    local instinct = notes.instincts[index2 + 1]
    local found = new_map()
    put(found, "result", self:_as_shown(lib.estimate(tree, walk, node, seat)))
    if self._has_values then
      put(found, "instinct", spread * self._options.instinct * instinct)
    end
    put(found, "doubt", -DOUBT * spread / sqrt(tree.visits[node + 1] + PRIOR_VISITS))
    insert(terms, found)
  end
  local ranking = self:_ranking_by(terms)
  ranking.margin_of_error = 2 * spread * sqrt(#terms / max(walk.simulations[1], 1))
  for index = 0, #root.nodes - 1 do
    local node = root.nodes[index + 1]
    if root.wins[index + 1] == tree.visits[node + 1] and tree.visits[node + 1] >= SURE_WINS then
      -- So that no noise can spoil it.
      ranking.fallback = index
    end
  end
  return ranking
end

function InformationSets:_begin()
  self:_begin_sampling_search()
  if #self._moves > 1 then
    self._budget = max(self._budget, #self._moves + SURE_WINS)
  end
  if self._model.learned ~= nil then
    self._options = changed(self._options, "horizon", 1)
  end
end

function InformationSets:_work(limit)
  if not (self._model.learned ~= nil and #self._moves > 0) then
    return self:_work_sampling_search(limit)
  end
  while self.nodes < limit do
    local before = self:simulations()
    local most_each = 1 + JUDGING_NODES
    self:_work_sampling_search(self.nodes + max(floor((limit - self.nodes) / most_each), 1))
    self.nodes = self.nodes + JUDGING_NODES * (self:simulations() - before)
  end
  return false
end

function InformationSets:_new_notes(moves)
  return {instincts = lib.filled(moves, 0.0)}
end

function InformationSets:_add_root_move(code)
  return lib.child_of(self._tree, ROOT, code, true)
end

--- A chooser that has its whole answer as soon as it starts.
---@class Instant: Chooser
--- @field _model any
--- @field _ranking any
Instant = class(Chooser)

function Instant:_init_instant(model)
  self._model = model
end

function Instant:start(request)
  self._ranking = lib.ranking_ranking_of(self:_candidates(request))
end

function Instant:_start_instant(request)
  self._ranking = lib.ranking_ranking_of(self:_candidates(request))
end

function Instant:run(nodes)
  return true
end

function Instant:ranking()
  return self._ranking
end

--- Takes the first legal move.
---@class First: Instant
First = class(Instant)

function First:init(model)
  self.nodes = 0
  self:_init_instant(model)
end

function First:_candidates(request)
  local found = {}
  for _, move in ipairs(self._model:moves(request.state)) do
    insert(found, lib.alone(move, 0.0))
  end
  return found
end

--- Takes any legal move, each as likely as the next.
---@class Random: Instant
Random = class(Instant)

function Random:init(model)
  self.nodes = 0
  self:_init_instant(model)
end

function Random:_candidates(request)
  local moves = self._model:moves(request.state)
  local numbers = lib.counter_rng_draws(request.seed, STREAM_CHOOSER, 0, #moves)
  local found = {}
  for index = 0, #moves - 1 do
    local move = moves[index + 1]
    local each = numbers[index + 1]
    insert(found, lib.alone(move, each))
  end
  return found
end

--- Takes the own bot's scores. If it gives only a move, a slip is a similar one.
---@class ByBot: Instant
--- @field _moves any
--- @field _scores any
ByBot = class(Instant)

function ByBot:init(model)
  self.nodes = 0
  self:_init_instant(model)
end

function ByBot:start(request)
  self._moves = self._model:moves(request.state)
  self._scores = lib.model_bot_scores(self._model, request.state, request.seat, self._moves)
  if #self._scores.keys == 1 then
    local found = new_map()
    for _, index in ipairs(map_keys(self._scores)) do
      put(found, index, 1.0)
    end
    self._scores = found
  end
  self:_start_instant(request)
  if #self._scores.keys == 1 then
    local parts = map_keys(self._scores)
    local chosen = parts[1]
    local names = {}
    for _, each in ipairs(self._moves) do
      insert(names, self._model:move_name(each))
    end
    local alike = lib.likenesses(names, names[chosen + 1])
    local others = {}
    for i = 0, #names - 1 do
      local x = names[i + 1]
      if i ~= chosen and not lib.sounds_like_a_pass(x) then
        insert(others, i)
      end
    end
    local found4 = {}
    for _, index in ipairs(others) do
      if alike[index + 1] ~= 0 then
        insert(found4, index)
      end
    end
    others = #found4 > 0 and found4 or others
    local found5 = {}
    for _, each in ipairs(alike) do
      insert(found5, {each})
    end
    self._ranking.slips = lib.nearest(others, found5, request.seed)
  else
    local found6 = {}
    for _, index in ipairs(map_keys(self._scores)) do
      insert(found6, self:_candidate(index))
    end
    self._ranking = lib.ranking_ranking_of(found6)
  end
end

function ByBot:_candidates(request)
  local found = {}
  for each = 0, #self._moves - 1 do
    insert(found, self:_candidate(each))
  end
  return found
end

function ByBot:_candidate(index)
  return lib.alone(self._moves[index + 1], (self._scores.values[index] or 0.0))
end

--- The search's own stack.
---@class LookaheadPlies
--- @field tries any For each ply: the move being tried, how many there are, its reward
--- and the best score so far.
--- @field counts any
--- @field rewards any
--- @field bests any
--- @field paths any For each ply, the best line so far: a row with the index of each of
--- its moves.
--- @field values any For each move at the top ply: its score, and its line as such a
--- row.
--- @field lines any

--- More of it, for a game with chance.
---@class ChancePlies
--- @field horizons any For each ply: the ply at which its lines end; and if chance
--- moves, the number of outcomes of this run of its moves, or else 0.
--- @field outcomes any
--- @field means any

--- What stays the same through one search to a fixed depth.
---@class LookaheadPass
--- @field top any The ply whose moves are scored, and the ply at which lines without
--- chance end.
--- @field depth any
--- @field depth_weight any
--- @field seat any
--- @field win_worth any

--- It deepens one move at a time, and keeps the deepest finished pass.
---@class Lookahead: Search
--- @field _memory any
--- @field _plies any
--- @field _luck any
--- @field _kept any
--- @field _goal any
--- @field _pass any
--- @field _ply any
Lookahead = class(Search)

function Lookahead:init(model)
  self.nodes = 0
  self:_init_search(model)
end

--- The deepest finished pass, or else as much of the first as is done.
function Lookahead:ranking()
  local plies = self._plies
  local ranking = self._kept ~= nil and self._kept or self:_rank(
    self._states:to_list(lib.sliced(plies.values, 0, plies.tries[1]))
  )
  return ranking.nodes == self.nodes and ranking or changed(ranking, "nodes", self.nodes)
end

function Lookahead:_set_up()
  local depth = 64
  self._memory = self:_bind_loop(depth)
  self._plies = lib.new_plies(self._states, depth, 0)
  self._luck = lib.new_chance_plies(self._states, 0)
end

--- Returns the loop's memory.
function Lookahead:_bind_loop(plies)
  self:_bind(plies)
  return self._states
end

--- With no budget, the shallower passes serve only to break ties.
function Lookahead:_needs_every_pass()
  return true
end

function Lookahead:_begin()
  self._goal = min(truncated(self._request.style.values["depth"]), #self._plies.tries)
  self._kept = nil
  self:_begin_pass(self:_needs_every_pass() and 1 or self._goal)
end

function Lookahead:_work(limit)
  while true do
    local parts = lib.lookahead_advance(
      self._memory,
      self._states.moves,
      self._plies,
      self._luck,
      self._pass,
      self._ply,
      limit - self.nodes
    )
    self._ply = parts[1]
    local spent = parts[2]
    self.nodes = self.nodes + spent
    if self._plies.tries[1] < #self._moves then
      return false
    end
    local values = self._states:to_list(self._plies.values)
    self:_reorder(values)
    self._kept = self:_rank(values)
    if self._pass.depth == self._goal then
      return true
    end
    self:_begin_pass(self._pass.depth + 1)
  end
end

function Lookahead:_begin_pass(depth)
  local request = self._request
  local count = #self._moves
  self._pass = {
    top = 0,
    depth = depth,
    depth_weight = request.style.values["depth_weight"],
    seat = request.seat,
    win_worth = 0.0
  }
  self._ply = 0
  self._plies.tries[1] = 0
  self._plies.counts[1] = count
  -- New ones, since the last pass's ranking keeps its lines.
  self._plies = changed(
    self._plies, "values", lib.filled(count, 0.0), "lines", lib.filled(count * depth, 0)
  )
end

function Lookahead:_rank(values)
  return self:_ranking_of(values)
end

--- The replies to one root move. Each field has one item.
---@class Scan
--- @field tried any How many have been tried, and how many there are; or _NOT_MADE,
--- before the move is made.
--- @field listed any
--- @field loss any The packed score of the loss that has been found; otherwise 0.
--- @field killer any The last reply that won.

--- Its ranking is that of the request's `review`, with the losses that it has found.
---@class Lookout: Search
--- @field _scan any
--- @field _review any
--- @field _tried any The root's moves, for the stack's own copy of the state.
--- @field _waiting any The indices of the moves still to check, the next one last.
--- @field _safe_moves any
--- @field _losses any By the root move's index: its packed score, and its line of
--- bookmarks.
Lookout = class(Search)

function Lookout:init(model)
  self.nodes = 0
  self:_init_search(model)
end

function Lookout:ranking()
  local given = self._review.ranking
  if #self._losses.keys == 0 then
    return changed(given, "nodes", self.nodes)
  end
  local values = lib.copied(given.values)
  for _, index in ipairs(map_keys(self._losses)) do
    local parts = self._losses.values[index]
    local loss = parts[1]
    local line = parts[2]
    values[index + 1] = lib.unpack(loss).value
  end
  return changed(given, "values", values, "nodes", self.nodes)
end

function Lookout:_set_up()
  self:_bind(2)
  self._scan = {
    tried = lib.filled(1, 0),
    listed = lib.filled(1, 0),
    loss = lib.filled(1, 0.0),
    killer = lib.filled(1, false)
  }
end

function Lookout:_begin()
  local review = self._request.review
  self._review = review
  self._tried = lib.sliced(self._states.moves[1], 0, #self._moves)
  local found = {}
  for _, i in ipairs(review.order) do
    if not lib.loses_at_once(review.ranking.values[i + 1]) then
      insert(found, i)
    end
  end
  self._waiting = found
  lib.reverse(self._waiting)
  self._safe_moves = 0
  self._losses = new_map()
  self._scan.listed[1] = NOT_MADE
  self._scan.killer[1] = self._tried[1]
end

function Lookout:_work(limit)
  local states = self._states
  local scan = self._scan
  while #self._waiting > 0 and self._safe_moves < self._review.safe_moves do
    states.moves[1][1] = self._tried[self._waiting[#self._waiting] + 1]
    self.nodes = self.nodes + lib.lookout_advance(
      states, states.moves, scan, self._request.seat, limit - self.nodes
    )
    if scan.listed[1] == NOT_MADE or scan.tried[1] < scan.listed[1] then
      return false
    end
    local index = table.remove(self._waiting, #self._waiting)
    if scan.loss[1] ~= 0 then
      local reply = scan.tried[1] ~= 0 and states:bookmarks(1, {scan.tried[1] - 1}) or {}
      put(self._losses, index, {scan.loss[1], lib.concatenated(states:bookmarks(0, {0}), reply)})
    else
      self._safe_moves = self._safe_moves + 1
    end
    scan.listed[1] = NOT_MADE
  end
  return true
end

--- The nodes' arrays, and a hash table from a parent and a move to its child.
---@class MoveTree
--- @field size any One item: the nodes in use.
--- @field slots any
--- @field slot any The rest have an item for each node.
--- @field parent any
--- @field code any
--- @field visits any The simulations that have made its move, and those in which that
--- move was legal.
--- @field offers any
--- @field totals any A row for each node: each seat's results in those simulations,
--- added up.
--- @field regret any

--- Each field has one item, but for the last two.
---@class Scores
--- @field judged any Positions judged by their features, and their mean lead.
--- @field lead any
--- @field lowest any The least and greatest gains so far.
--- @field highest any
--- @field gain_span any What that whole range is worth as a share of a win, or 0 with
--- no gains; and so one unit.
--- @field per_gain any
--- @field result any The simulation's result: each seat's share, and then each seat's
--- gain.
--- @field values any Each seat's value at the horizon.

--- A score for each legal move, in the rules' order. Lines and terms are found on
--- demand.
---@class Ranking
--- @field moves any
--- @field values any Each move's `Score.value`. It is shorter than `moves` only while a
--- search has just begun.
--- @field nodes any
--- @field tie_order any The indices in the order in which they win ties; empty for the
--- rules' order.
--- @field fallback any The index of a move that is made whatever the values say: the
--- one that the rules fall back on if every move loses, or the one that has been drawn
--- by `odds`.
--- @field has_all_replies any Whether the search has allowed for every reply to every
--- move.
--- @field even any The value of an even game, where the seat has rivals.
--- @field plan any The labels of the moves that are planned for this turn.
--- @field passing any The index of the planned move, if that gives up a turn in which
--- the policy would have acted.
--- @field slips any Where the values are not fit to be blurred by noise: the indices of
--- the moves that a careless player might make in place of the best.
--- @field margin_of_error any By how much two values may differ through the luck of a
--- search's samples.
--- @field correction any From a search that checks another's choice: the index of a
--- better move, and why.

-- ------------------------------------------------------------------------------------
-- Monte Carlo tree search, for any number of players, with or without chance, features
-- or points.
--
-- Results that are certain are passed up the tree exactly. So it takes a win, does not
-- walk into a loss, and solves a game that is small enough. `tree_loop` has the
-- simulations.

--- What is known of one root move.
---@class Found
--- @field score any

--- UCT with a solver, which passes certain results up the tree.
---@class TreeSearch: Search
--- @field _usual_horizon any
--- @field _even any
--- @field _scores any
--- @field _progress any
--- @field _tree any
--- @field _children any The index of each root child's move. A small budget reaches
--- only the first few.
--- @field _options any
--- @field _is_done any
TreeSearch = class(Search)

function TreeSearch:init(model)
  self.nodes = 0
  self:_init_search(model)
end

function TreeSearch:simulations()
  return self._progress.simulations[1]
end

--- A move's value is its mean result, less a doubt that shrinks as it is tried more.
function TreeSearch:ranking()
  local by_index = new_map()
  for index2 = 0, #self._children - 1 do
    local child = index2 + 1
    local index = self._children[index2 + 1]
    put(by_index, index, child)
  end
  local found = {}
  for index = 0, #self._moves - 1 do
    insert(found, self:_found(by_index.values[index]))
  end
  if self._model.points and self._model.has_rivals and #found > 0 then
    local items = lib.numbers_between(0, #found)
    local found4 = {}
    for _, index in ipairs(items) do
      insert(found4, found[index + 1].score.value)
    end
    local best = items[lib.place_of_largest(found4) + 1]
    found[best + 1] = self:_as_win_in_one(by_index.values[best], found[best + 1])
  end
  local found5 = {}
  for _, each in ipairs(found) do
    insert(found5, each.score.value)
  end
  local ranking = self:_ranking_of(found5)
  local chosen
  if self._model.has_rivals then
    chosen = self._even
  else
    chosen = nil
  end
  ranking.even = chosen
  ranking.margin_of_error = sqrt(#found / max(self:simulations(), 1))
  return ranking
end

function TreeSearch:_set_up()
  self:_bind(2)
  local traits = self._model
  local has_values = self._model:has("features")
  self._usual_horizon = has_values and HORIZON_WITH_FEATURES or HORIZON_WITHOUT
  self._even = traits.points and 0.5 or 1 / traits.seats
  self._scores = lib.new_scores(self._states, traits, has_values)
  self._progress = {
    node = lib.filled(1, 0),
    played = lib.filled(1, 0),
    looked = lib.filled(1, 0),
    rng = lib.filled(1, 0),
    size = lib.filled(1, 0),
    glanced = lib.filled(1, 0),
    simulations = lib.filled(1, 0)
  }
  self._tree = self:_new_tree(max(self._model.max_positions, 1))
end

function TreeSearch:_new_tree(size)
  return {
    parent = lib.filled(size, 0),
    first = lib.filled(size, 0),
    children = lib.filled(size, 0),
    mover = lib.filled(size, 0),
    move = lib.filled(size, false),
    visits = lib.filled(size, 0),
    share = lib.filled(size, 0.0),
    gain = lib.filled(size, 0.0),
    weight = lib.filled(size, 0.0),
    settled = lib.filled(size, 0),
    results = lib.filled(size * #self._scores.result, 0.0),
    proof = lib.filled(size, 0),
    distance = lib.filled(size, 0),
    passed = lib.filled(size, 0)
  }
end

function TreeSearch:_begin()
  local request = self._request
  local progress = self._progress
  local count = #self._moves
  local size = max(self._model.max_positions, count + 1)
  if size ~= #self._tree.parent then
    self._tree = self:_new_tree(size)
  end
  local tree = self._tree
  self._children = request.shuffles and self._order or lib.shuffled(self._order, request.seed)
  lib.clear_nodes(tree, 0, 1 + count, 0)
  lib.write_into(tree.move, 1, self._states:bookmarks(0, self._children))
  tree.first[1] = 1
  tree.children[1] = count
  tree.mover[1] = request.seat
  for _, field in ipairs(
    {
      progress.node,
      progress.played,
      progress.looked,
      progress.rng,
      progress.size,
      progress.glanced,
      progress.simulations
    }
  ) do
    lib.write_into(field, 0, lib.filled(#field, 0))
  end
  progress.rng[1] = request.seed % 4294967296
  progress.size[1] = 1 + count
  lib.clear_scores(self._scores)
  local known = truncated(request.style.values["horizon"])
  self._options = {
    horizon = known ~= 0 and known or self._usual_horizon,
    exploration = request.style.values["exploration"] * (
      self._scores.gain_span[1] ~= 0 and self._scores.gain_span[1] or 1.0
    ),
    tries_all = request.exact
  }
  self._is_done = #self._moves == 0
end

function TreeSearch:_work(limit)
  self._is_done = self._is_done or self:_advance(self._options, limit - self.nodes)
  return self._is_done
end

function TreeSearch:_advance(options, nodes)
  local states = self._states
  local parts = lib.tree_advance(
    states, states.moves, self._tree, self._progress, self._scores, options, nodes
  )
  local is_done = parts[1]
  local spent = parts[2]
  self.nodes = self.nodes + spent
  return is_done
end

function TreeSearch:_found(child)
  local tree = self._tree
  local proof = tree.proof[child + 1]
  local moves = tree.distance[child + 1] + 1
  if not (proof == PLAYING or proof == END_DRAW) then
    local packed = proof == self._request.seat and lib.won_in(moves) or lib.lost_in(moves)
    return {score = lib.unpack(packed)}
  end
  local visits = tree.visits[child + 1]
  local result = visits ~= 0 and self:_result(child) or 1 / max(self._model.seats, 2)
  if proof == END_DRAW then
    return {score = {value = result}}
  end
  -- Alone and with no luck, a move is worth at least the best score that it has led to.
  local traits = self._model
  local is_floor = visits ~= 0 and traits.points and not (traits.has_rivals or traits.chance)
  local doubt = (tree.settled[child + 1] ~= 0 or is_floor) and 0.0 or -0.5 / sqrt(max(visits, 1))
  return {score = {value = result + doubt}}
end

--- Its share and its gain together, from 0 to 1.
function TreeSearch:_result(child)
  local scores = self._scores
  local share = self._tree.share[child + 1]
  if scores.per_gain[1] == 0 then
    return share
  end
  local middle = (scores.lowest[1] + scores.highest[1]) / 2
  local result = share + scores.per_gain[1] * (self._tree.gain[child + 1] - middle)
  if self._model.points then
    return result
  end
  return (result + SOLO_GAIN_SPAN / 2) / (1 + SOLO_GAIN_SPAN)
end

--- If the best move ends a game for points with a lead, no noise may spoil that.
function TreeSearch:_as_win_in_one(child, best)
  local tree = self._tree
  if tree.settled[child + 1] ~= 0 and tree.children[child + 1] == 0 and tree.gain[child + 1] > 0 then
    return {score = lib.unpack(lib.ended_with(tree.gain[child + 1], 0.0))}
  end
  return best
end

--- Each field has one item.
---@class Progress
--- @field node any Where the simulation is: a node, and then so many random moves on.
--- @field played any
--- @field looked any 1 more than the index of a random move that is to be made next; or
--- minus those drawn again.
--- @field rng any
--- @field size any The nodes in the tree, and the root moves that have been made once
--- to see if they end it.
--- @field glanced any
--- @field simulations any

--- What stays the same through one search.
---@class TreeOptions
--- @field horizon any
--- @field exploration any
--- @field tries_all any Whether to go on after the root is won, until every move has
--- been tried.

--- Each field has an item for each node. The root is node 0, and siblings are adjacent.
---@class Tree
--- @field parent any
--- @field first any Its first child, and how many it has.
--- @field children any
--- @field mover any The seat to move.
--- @field move any The move that leads to it.
--- @field visits any
--- @field share any The mean share and gain of the seat that made that move.
--- @field gain any
--- @field weight any How little is known of it, 1 / sqrt(visits); or if chance leads to
--- it, its odds.
--- @field settled any 1 if it is settled. Then `results` has a row for it, with each
--- seat's share and then gain.
--- @field results any
--- @field proof any If it is certain, the outcome; and in how many moves.
--- @field distance any
--- @field passed any The settled child that the present simulation would have taken, or
--- else 0.

-- ------------------------------------------------------------------------------------
-- Catching the two mistakes that no person makes, whatever search or noise has led to
-- them: ending a turn with a free gain unused, and pacing about in front of a gain.

--- For rules that have features.
---@class CommonSense: Reviewer
--- @field _value_now any
CommonSense = class(Reviewer)

function CommonSense:init(model)
  self.nodes = 0
  self:_init_named_search(model)
end

function CommonSense:_review()
  local state = self._request.state
  local seat = self._request.seat
  local chosen = self._order[1]
  if lib.is_decisive(self._given.values[chosen + 1]) and self._given.values[chosen + 1] > 0 then
    return
  end
  self._value_now = self._simulator:value(state, seat)
  local glance
  glance = self._simulator:glance(state, self._moves[chosen + 1], seat)
  if self._has_long_turns and not (glance.keeps_turn or glance.result > 0) then
    self:_use_a_free_gain(chosen)
  end
  local is_planned = self._given.margin_of_error == math.huge and chosen == lib.ranking_order(self._given, nil)[1]
  if is_planned and glance.keeps_turn then
    -- The planner has weighed the whole turn.
    return
  end
  if not (
    self._correction ~= nil or glance.result ~= 0 or lib.is_gain(glance.value, self._value_now)
  ) then
    self:_head_for_a_gain(chosen)
  end
end

--- One that cannot do harm at once, leaves the chosen move legal, and is not punished.
function CommonSense:_use_a_free_gain(chosen)
  local simulator = self._simulator
  local state = self._request.state
  local seat = self._request.seat
  local gains = new_map()
  for _, index in ipairs(lib.sliced(self._order, 1, #self._order)) do
    local glance
    glance = simulator:glance(state, self._moves[index + 1], seat)
    local is_safe = not (lib.is_gain(self._value_now, glance.least) or self:_is_lost(index))
    if glance.keeps_turn and is_safe and lib.is_gain(glance.value, self._value_now) then
      put(gains, index, glance)
    end
  end
  local last = lib.label_of(self._model, self._moves[chosen + 1])
  local trials = Trials.new(simulator, 1)
  local items = map_keys(gains)
  local found = {}
  for _, index in ipairs(items) do
    insert(found, -gains.values[index].value)
  end
  local known = lib.sorted_by(items, found, false)
  for _, index in ipairs(lib.sliced(known, 0, MOST_GAINS_TRIED)) do
    repeat
      local answer2
      answer2 = simulator:outcomes(state, self._moves[index + 1])
      local after = answer2[1][2]
      if lib.place_of(self._model, last, simulator:moves(after)) == nil then
        break -- to the next round
      end
      local now = trials:of({last})
      local later = trials:of({lib.label_of(self._model, self._moves[index + 1]), last})
      trials:sample(now, 1)
      trials:sample(later, 1)
      if trials:lead(later, now) >= 0 then
        self._correction = {index, "a free gain"}
        return
      end
    until true
  end
end

--- Search breadth first for the nearest one, while the rivals can do nothing that
--- counts.
function CommonSense:_head_for_a_gain(chosen)
  local simulator = self._simulator
  local root = self._request.state
  local values = self._given.values
  local answer
  answer = self:_is_calm(root, self._moves[chosen + 1])
  if not answer then
    return
  end
  local least = values[chosen + 1] - self._given.margin_of_error
  local starts = {}
  for _, i in ipairs(self._order) do
    if values[i + 1] >= least and not self:_is_lost(i) then
      insert(starts, i)
    end
  end
  local front = {}
  for _, index in ipairs(starts) do
    insert(front, {root, self._moves[index + 1], index})
  end
  local seen = new_map()
  put(seen, self._model:snapshot(root).key, true)
  while #front > 0 do
    local places = {}
    for _, item3 in ipairs(front) do
      local state = item3[1]
      local move = item3[2]
      local start = item3[3]
      local after
      after = self:_after_replies(state, move)
      local holds = self:_has_gained(after)
      if holds then
        local answer3
        answer3 = self:_is_calm(state, move)
        holds = answer3
      end
      if holds then
        local is_new = start ~= chosen
        if is_new then
          local answer4
          answer4 = self:_can_pace()
          is_new = answer4
        end
        local holds3 = is_new
        if holds3 then
          local answer5
          answer5 = self:_is_calm(root, self._moves[start + 1])
          holds3 = answer5
        end
        if holds3 then
          self._correction = {start, "heads for a gain"}
        end
        return
      end
      local key = self._model:snapshot(after).key
      if not (seen.values[key] ~= nil) and self._model:mover(after) == self._request.seat then
        put(seen, key, true)
        insert(places, {after, start})
      end
      if #places > WIDEST_FRONT then
        return
      end
    end
    local found3 = {}
    for _, item4 in ipairs(places) do
      local at = item4[1]
      local start = item4[2]
      for _, move in ipairs(simulator:moves(at)) do
        insert(found3, {at, move, start})
      end
    end
    front = found3
  end
end

function CommonSense:_has_gained(state)
  local simulator = self._simulator
  local seat = self._request.seat
  local result = simulator:result(state, self._model:outcome(state), seat)
  return result >= 0 and lib.is_gain(simulator:value(state, seat), self._value_now)
end

function CommonSense:_is_lost(index)
  return lib.is_decisive(self._given.values[index + 1]) and self._given.values[index + 1] < 0
end

--- Whether no reply to the move changes anything that counts.
function CommonSense:_is_calm(state, move)
  local simulator = self._simulator
  local model = self._model
  local seat = self._request.seat
  local answer
  answer = simulator:outcomes(state, move)
  local after = answer[1][2]
  local known = model:mover(after)
  if known == nil or known == seat then
    return true
  end
  local value = simulator:value(after, seat)
  for _, reply in ipairs(simulator:moves(after)) do
    local glance
    glance = simulator:glance(after, reply, seat)
    if glance.result ~= 0 or lib.is_gain(value, glance.least) or lib.is_gain(glance.value, value) then
      return false
    end
  end
  return true
end

--- The state when the seat is next to move, if each rival makes its last listed move.
function CommonSense:_after_replies(state, move)
  local simulator = self._simulator
  local model = self._model
  local dice = simulator:dice(0)
  simulator.path = {}
  local parts = model:fork_with(state, move)
  state = parts[1]
  move = parts[2]
  local answer
  answer = simulator:step(state, move, dice)
  state = answer
  while true do
    local known = model:mover(state)
    if known == nil or known == self._request.seat then
      break
    end
    local items = simulator:moves(state)
    local answer2
    answer2 = simulator:step(state, items[#items], dice)
    state = answer2
  end
  return state
end

--- Whether different moves can come to the same, as there and back does to standing
--- still.
---
--- Otherwise every move uses something up, and to pass over a gain is an ordinary
--- mistake.
function CommonSense:_can_pace()
  local simulator = self._simulator
  local model = self._model
  local root = self._request.state
  local ways = new_map()
  put(ways, model:snapshot(root).key, {})
  for _, first in ipairs(self._moves) do
    local middle
    middle = self:_after_replies(root, first)
    for _, second in ipairs(model:outcome(middle) == nil and simulator:moves(middle) or {}) do
      local end_
      end_ = self:_after_replies(middle, second)
      local key = model:snapshot(end_).key
      local way = {lib.label_of(model, first), lib.label_of(model, second)}
      local known = (ways.values[key] or way)
      put(ways, key, known)
      local found = {}
      for _, x in ipairs(way) do
        insert(found, lib.index_of(known, x) >= 0)
      end
      local holds = not (lib.index_of(found, false) >= 0)
      if holds then
        local found2 = {}
        for _, x in ipairs(known) do
          insert(found2, lib.index_of(way, x) >= 0)
        end
        holds = not (lib.index_of(found2, false) >= 0)
      end
      if not holds then
        return true
      end
    end
  end
  return false
end

--- A move to make before the turn's action number `place`.
---@class Change
--- @field place any
--- @field label any
--- @field key any What its past showing is kept under.
--- @field promise any What it is ordered by.

--- A changed plan in a race.
---@class Runner
--- @field trial any
--- @field key any

--- With a budget of 1, it only goes on with the request's plan, or else with the
--- policy.
---@class TurnPlanner: Stepwise
--- @field _moves any
--- @field _labels any
--- @field _first any The plan so far, and the index of the move that it begins with.
--- @field _plan any The plan so far, and the index of the move that it begins with.
--- @field _policy_move any The index of the policy's move, and the plan that stands for
--- leaving the turn to it.
--- @field _no_plan any
--- @field _glances any
--- @field _bot_scores any
--- @field _trials any
--- @field _best any
--- @field _showings any By a change's key: how much it gained when it was last tried.
--- @field _value_now any
TurnPlanner = class(Stepwise)

function TurnPlanner:init(model)
  self.nodes = 0
  self:_init_named_search(model)
end

function TurnPlanner:ranking()
  if self._first == nil then
    return {
      moves = self._moves,
      values = {},
      nodes = self.nodes,
      tie_order = {},
      fallback = nil,
      has_all_replies = false,
      even = nil,
      plan = {},
      passing = nil,
      slips = nil,
      margin_of_error = 0.0,
      correction = nil
    }
  end
  local ranking = lib.ranking_ranking_of(self:_candidates(self._first))
  ranking.nodes = self.nodes
  ranking.plan = self._plan
  ranking.margin_of_error = math.huge
  local others = {}
  for index = 0, #self._moves - 1 do
    if index ~= self._first then
      insert(others, index)
    end
  end
  -- As between several wins.
  ranking.tie_order = lib.concatenated({self._first}, others)
  local chosen
  if self:_is_passing(self._first) then
    chosen = self._first
  else
    chosen = nil
  end
  ranking.passing = chosen
  ranking.slips = self._request.exact and self:_slips(self._first, ranking.values) or {}
  return ranking
end

function TurnPlanner:_begin()
  self._moves = self._model:moves(self._request.state)
  local found = {}
  for _, move in ipairs(self._moves) do
    insert(found, lib.label_of(self._model, move))
  end
  self._labels = found
  local parts = lib.first_legal(self._simulator, self._request.plan, self._moves)
  self._first = parts[1]
  self._plan = parts[2]
  self._policy_move = nil
  self._no_plan = {}
  self._glances = {}
  self._bot_scores = new_map()
  self._trials = nil
  self._best = nil
  self._showings = new_map()
end

function TurnPlanner:_search()
  local request = self._request
  local simulator = self._simulator
  if #self._moves < 2 then
    local chosen
    if #self._moves > 0 then
      chosen = 0
    else
      chosen = nil
    end
    self._first = chosen
    return
  end
  self._budget = math.huge
  self:_look_at_each_move()
  self._budget = max(request.budget, self.nodes)
  local can_judge = simulator.has_values or self._model:has("bot")
  local holds = can_judge
  if holds then
    local found = {}
    for _, glance in ipairs(self._glances) do
      insert(found, glance.result > 0)
    end
    holds = not (lib.index_of(found, true) >= 0)
  end
  if holds then
    self:_improve()
  end
end

function TurnPlanner:_look_at_each_move()
  local request = self._request
  local simulator = self._simulator
  local model = self._model
  local state = request.state
  local seat = request.seat
  self._value_now = simulator:value(state, seat)
  if self._first ~= nil and request.budget == 1 and not request.exact then
    return
  end
  if model:has("bot") then
    local dice = simulator:dice(0)
    self._bot_scores = lib.model_bot_scores(model, state, seat, self._moves)
    local items = map_keys(self._bot_scores)
    local found = {}
    for _, each in ipairs(items) do
      insert(found, self._bot_scores.values[each])
    end
    self._policy_move = items[lib.place_of_largest(found) + 1]
    dice:after_a_call()
    -- A bot that tosses a coin is judged on the choice that it has made.
    self._no_plan = dice.has_rolled and {self._labels[self._policy_move + 1]} or {}
    self:_follow(self._plan)
    if request.budget == 1 and not request.exact then
      return
    end
  end
  local glances = {}
  for index = 0, #self._moves - 1 do
    local move = self._moves[index + 1]
    local label = self._labels[index + 1]
    local glance
    glance = simulator:glance(state, move, seat)
    local holds = glance.result ~= 0
    if holds then
      local answer2
      answer2 = self:_holds_in_other_deals(label, glance.result)
      holds = not answer2
    end
    if holds then
      glance = changed(glance, "result", 0)
    end
    insert(glances, glance)
  end
  self._glances = glances
  local appeals = {}
  for _, glance2 in ipairs(glances) do
    insert(appeals, lib.appeal(glance2, self._value_now))
  end
  local items2 = lib.numbers_between(0, #appeals)
  local found3 = {}
  for _, each in ipairs(items2) do
    insert(found3, appeals[each + 1])
  end
  local greedy = items2[lib.place_of_largest_row(found3) + 1]
  if not model:has("bot") then
    self._policy_move = greedy
    self._no_plan = {self._labels[greedy + 1]}
    self:_follow(self._plan)
  end
  if glances[greedy + 1].result > glances[self._first + 1].result then
    self:_follow({self._labels[greedy + 1]})
  end
end

--- With hidden cards, the position is one guess, and a win in that may be a gamble.
function TurnPlanner:_holds_in_other_deals(label, result)
  local simulator = self._simulator
  local seat = self._request.seat
  local stop = self._model.hidden_information and DEALS_TO_BE_SURE or 0
  for sample = 0, stop - 1 do
    local state = simulator:root(sample)
    local moves = simulator:moves(state)
    local place = lib.place_of(self._model, label, moves)
    if place == nil then
      return false
    end
    local glance
    glance = simulator:glance(state, moves[place + 1], seat)
    if glance.result ~= result then
      return false
    end
  end
  return true
end

function TurnPlanner:_improve()
  local plan = #self._plan > 0 and self._plan or self._no_plan
  local own
  own = lib.find_play_out(self._simulator, plan, TYPICAL, 0, true)
  -- A greedy turn is slow to find again.
  if not self._model:has("bot") then
    local found = {}
    for _, action in ipairs(lib.sliced(own.turn, 0, #own.turn - 1)) do
      insert(found, action.label)
    end
    plan = #found > 0 and found or plan
  end
  local answer2
  answer2 = self:_find_horizon(plan)
  local rounds = answer2[1]
  local cost = answer2[2]
  local trials = Trials.new(self._simulator, rounds)
  self._trials = trials
  local best = trials:of(plan)
  local turn = own.turn
  local failures = 0
  trials:sample(best, 1)
  self:_keep(best)
  -- The dice may have outdated it.
  if #self._request.plan > 0 and self._model:has("bot") then
    local afresh = trials:of(self._no_plan)
    for _, trial in ipairs({best, afresh}) do
      trials:sample(trial, 1 + BLOCK)
    end
    if trials:lead(afresh, best) > 0 then
      best = afresh
      local answer3
      answer3 = self:_adopt(afresh)
      turn = answer3
    end
  end
  while failures < MOST_FAILED_ROUNDS do
    local share = #turn > 1 and ROUND_SHARE or 1.0
    local play_outs = max(share * (self._budget - self.nodes) / cost, 2 * STAGES)
    local field = self:_field(turn, play_outs)
    if #field.keys == 0 then
      return
    end
    local winner
    winner = self:_race(field, best, play_outs)
    local entrants = {}
    local found3 = {}
    for _, each in ipairs(map_keys(field)) do
      insert(found3, field.values[each])
    end
    for _, runner in ipairs(found3) do
      insert(entrants, runner.trial)
    end
    if trials:is_better(winner, best, entrants, self._request.style.values["caution"]) then
      best = winner
      local answer5
      answer5 = self:_adopt(winner)
      turn = answer5
      failures = 0
    else
      failures = failures + (self._simulator.is_random and 1 or 0)
    end
  end
end

function TurnPlanner:_adopt(trial)
  self:_keep(trial)
  local answer
  answer = lib.find_play_out(self._simulator, trial.plan, TYPICAL, 0, true)
  return answer.turn
end

--- The rounds that a play-out is to last, and about how many nodes that takes.
function TurnPlanner:_find_horizon(plan)
  local simulator = self._simulator
  local least = self._request.style.values["horizon"]
  local rounds = simulator.has_values and 1 or TO_THE_END
  while true do
    local before = self.nodes
    local ending
    ending = lib.find_play_out(simulator, plan, 0, rounds, false)
    local cost = max(self.nodes - before, 1)
    if rounds == TO_THE_END or ending.moves >= self._model.move_limit then
      return {rounds, cost}
    end
    local is_enough
    if least ~= 0 or simulator.is_random then
      is_enough = ending.is_over or ending.moves >= (least ~= 0 and least or USUAL_HORIZON)
    else
      is_enough = 2 * cost * PLAY_OUTS_A_MOVE * #self._moves > self._budget
      if ending.is_over and not is_enough then
        return {TO_THE_END, cost}
      end
    end
    if is_enough then
      return {rounds, cost}
    end
    rounds = rounds * 2
  end
end

--- The most promising changes that there is time to try.
function TurnPlanner:_field(turn, play_outs)
  local is_random = self._simulator.is_random
  local field = new_map()
  local room = max(2, play_outs * (is_random and FIRST_STAGE_SHARE or 1.0))
  for _, change in ipairs(self:_changes(turn)) do
    local made = {}
    for _, action in ipairs(lib.sliced(turn, 0, change.place)) do
      insert(made, action.label)
    end
    local rest = #turn > 1 and turn[change.place + 1].plan or {}
    local plan = lib.concatenated(
      lib.concatenated(made, {change.label}), lib.without(rest, change.label)
    )
    if is_random or not (self._trials.tried.values[table.concat(plan, "|")] ~= nil) then
      put(field, table.concat(plan, "|"), {trial = self._trials:of(plan), key = change.key})
    end
    if #field.keys >= room then
      break
    end
  end
  return field
end

--- Best first. The order of a turn's actions seldom matters, so a move is first tried
--- only where it first becomes legal; but the turn's last move, which may end it,
--- everywhere.
function TurnPlanner:_changes(turn)
  local glances = new_map()
  for index = 0, #self._glances - 1 do
    local glance2 = self._glances[index + 1]
    put(glances, self._labels[index + 1], glance2)
  end
  local scores = new_map()
  for _, index in ipairs(map_keys(self._bot_scores)) do
    local score2 = self._bot_scores.values[index]
    put(scores, self._labels[index + 1], score2)
  end
  local is_greedy = not self._model:has("bot")
  local seen = new_map()
  local changes = {}
  for place = 0, #turn - 1 do
    local action = turn[place + 1]
    local luck = lib.counter_rng_draws(self._request.seed + place, STREAM_ORDER, 0, #action.options)
    for index4 = 0, #action.options - 1 do
      repeat
        local label = action.options[index4 + 1]
        local tie_break = luck[index4 + 1]
        local glance = glances.values[label]
        local is_last = label == turn[#turn].label
        if label == action.label or (place == 0 and glance ~= nil and glance.result < 0) then
          break -- to the next round
        end
        local is_new = is_last or not (seen.values[label] ~= nil)
        local key = table.concat({label, lib.data_text(place * (is_last and 1 or 0))}, "|")
        local gain = glance ~= nil and is_greedy and glance.value - self._value_now or 0.0
        local score = (scores.values[label] or -math.huge)
        local showing = (self._showings.values[key] or LEAST_GAP)
        insert(
          changes,
          {
            place = place,
            label = label,
            key = key,
            promise = {is_new and 1 or 0, showing, is_last and 1 or 0, score, gain, tie_break}
          }
        )
      until true
    end
    for _, key3 in ipairs(action.options) do
      put(seen, key3, true)
    end
  end
  local found3 = {}
  for _, change in ipairs(changes) do
    insert(found3, change.promise)
  end
  return lib.sorted_by_rows(changes, found3, true)
end

function TurnPlanner:_race(field, best, play_outs)
  local trials = self._trials
  local runners = {}
  local found2 = {}
  for _, each in ipairs(map_keys(field)) do
    insert(found2, field.values[each])
  end
  for _, each in ipairs(found2) do
    insert(runners, each.trial)
  end
  local samples = 0
  local most = trials.by_results and math.huge or PLANNER_MOST_SAMPLES
  for stage = 0, STAGES - 1 do
    -- Those that an earlier round has sampled go on from there.
    if stage ~= 0 then
      local found3 = {}
      for _, trial in ipairs(runners) do
        insert(found3, #trial.values)
      end
      samples = max(samples, truncated(lib.smallest(found3)))
    end
    samples = truncated(min(samples + max(1, play_outs / STAGES / (#runners + 1)), most))
    trials:sample(best, samples)
    for _, trial in ipairs(runners) do
      trials:sample(trial, samples)
      put(self._showings, field.values[table.concat(trial.plan, "|")].key, trials:lead(trial, best))
      if not self._simulator.is_random and trials:lead(
        trial, self._best ~= nil and self._best or best
      ) > 1e-09 then
        -- In case the budget ends here.
        self:_keep(trial)
      end
    end
    local found4 = {}
    for _, trial in ipairs(runners) do
      insert(found4, trials:lead(trial, best))
    end
    lib.write_into(runners, 0, lib.sorted_by(runners, found4, true))
    local count = math.ceil(#runners * SURVIVORS)
    local known = lib.planner_distinct(runners, best)
    local known2 = lib.sliced(known, 0, count)
    runners = #known2 > 0 and known2 or lib.sliced(runners, 0, 1)
  end
  return runners[1]
end

function TurnPlanner:_keep(trial)
  self._best = trial
  self:_follow(trial.plan)
end

function TurnPlanner:_follow(plan)
  local parts = lib.first_legal(self._simulator, plan, self._moves)
  local place = parts[1]
  self._plan = parts[2]
  local chosen
  if place == nil then
    chosen = self._policy_move
  else
    chosen = place
  end
  self._first = chosen
end

--- A move is worth the best plan that begins with it, measured against the chosen one.
function TurnPlanner:_candidates(first)
  local found = self:_tried_candidates()
  if not (found.values[first] ~= nil) then
    local value = #self._glances > 0 and self._glances[first + 1].value or 0.0
    put(found, first, {move = self._moves[first + 1], value = value})
  end
  local found2 = {}
  local found3 = {}
  for _, each in ipairs(map_keys(found)) do
    insert(found3, found.values[each])
  end
  for _, each in ipairs(found3) do
    insert(found2, each.value ~= nil and each.value ~= 0 and each.value or 0.0)
  end
  local lowest = lib.smallest(found2)
  local untried = lowest - max(1.0, abs(lowest) * LEAST_GAP)
  local candidates = {}
  for index = 0, #self._moves - 1 do
    local move = self._moves[index + 1]
    local result = #self._glances > 0 and self._glances[index + 1].result or 0
    if result ~= 0 then
      insert(candidates, {move = move, value = result > 0 and lib.won_in(1) or lib.lost_in(1)})
    else
      local not_tried = {move = move, value = untried}
      insert(candidates, (found.values[index] or not_tried))
    end
  end
  return candidates
end

function TurnPlanner:_tried_candidates()
  local trials = self._trials
  local best = self._best
  if not (trials ~= nil and best ~= nil) then
    return new_map()
  end
  local top = trials:mean(best)
  local places = new_map()
  for index3 = 0, #self._labels - 1 do
    local label = self._labels[index3 + 1]
    put(places, label, index3)
  end
  local leaders = new_map()
  local found3 = {}
  for _, each in ipairs(map_keys(trials.tried)) do
    insert(found3, trials.tried.values[each])
  end
  local index
  local value
  for _, trial in ipairs(found3) do
    if #trial.plan > 0 then
      index = places.values[trial.plan[1]]
    else
      index = self._policy_move
    end
    if trial.first ~= nil and index ~= nil then
      local gap = max(-trials:lead(trial, best), LEAST_GAP * max(1.0, abs(top)))
      value = trial == best and top or top - gap
      if not (leaders.values[index] ~= nil) or value > leaders.values[index][1] then
        put(leaders, index, {value, trial})
      end
    end
  end
  local found = new_map()
  for _, key in ipairs(map_keys(leaders)) do
    index = key
    local parts = leaders.values[key]
    value = parts[1]
    local trial = parts[2]
    put(found, index, {move = self._moves[index + 1], value = value})
  end
  return found
end

function TurnPlanner:_is_passing(first)
  if #self._glances == 0 or self._policy_move == nil then
    return false
  end
  local chosen = self._glances[first + 1]
  local usual = self._glances[self._policy_move + 1]
  return usual.keeps_turn and not chosen.keeps_turn and chosen.value == self._value_now
end

function TurnPlanner:_slips(first, values)
  if #self._glances == 0 then
    return {}
  end
  local right = self._glances[first + 1]
  local names = {}
  for _, each in ipairs(self._moves) do
    insert(names, self._model:move_name(each))
  end
  local alike = lib.likenesses(names, names[first + 1])
  local others = {}
  for index = 0, #self._glances - 1 do
    local glance = self._glances[index + 1]
    if index ~= first and lib.is_excusable(glance, right, self._value_now) then
      insert(others, index)
    end
  end
  -- Then most other moves only put the right one off.
  if right.keeps_turn then
    local found3 = {}
    for _, index in ipairs(others) do
      if alike[index + 1] ~= 0 then
        insert(found3, index)
      end
    end
    others = #found3 > 0 and found3 or others
  end
  local scores = {}
  for index = 0, #names - 1 do
    insert(scores, (self._bot_scores.values[index] or -math.huge))
  end
  local worth = right.keeps_turn and lib.filled(#names, 0.0) or values
  local closeness = {}
  for index = 0, #names - 1 do
    insert(closeness, {scores[index + 1], worth[index + 1], alike[index + 1]})
  end
  return lib.nearest(others, closeness, self._request.seed)
end

--- One move of the planned turn.
---@class Action
--- @field label any
--- @field plan any What was left of the plan before it, and the moves that were legal;
--- if those were asked for.
--- @field options any

--- Where a play-out stopped, for the searching seat.
---@class Ending
--- @field state any
--- @field is_over any
--- @field result any 1 for a win, -1 for a loss, and otherwise 0.
--- @field moves any
--- @field turn any

-- ------------------------------------------------------------------------------------
-- Checking a search's move against the game's own bot, by play-outs to the end.
--
-- A search sees tactics that the bot does not, but its features may know less. So its
-- move stands unless another is shown to do better. In those play-outs the bot plays
-- for both sides, and so may throw away a good position: one that is lost does not
-- show that the search's move was bad.

--- For games with no luck and no secrets.
---@class SecondOpinion: Reviewer
SecondOpinion = class(Reviewer)

function SecondOpinion:init(model)
  self.nodes = 0
  self:_init_named_search(model)
end

function SecondOpinion:_review()
  local simulator = self._simulator
  local values = self._given.values
  local request = self._request
  if lib.is_decisive(values[self._order[1] + 1]) then
    return
  end
  simulator:dice(0)
  local scores = lib.model_bot_scores(self._model, request.state, request.seat, self._moves)
  local own = self._order[1]
  local items = map_keys(scores)
  local found = {}
  for _, each in ipairs(items) do
    insert(found, scores.values[each])
  end
  local bots = items[lib.place_of_largest(found) + 1]
  local trials = Trials.new(simulator, TO_THE_END)
  local best = self:_trial_of(trials, own)
  trials:sample(best, 1)
  local others = {}
  for _, i in ipairs(lib.library_distinct(lib.concatenated({bots}, self._order))) do
    if i ~= own then
      insert(others, i)
    end
  end
  local found3 = {}
  for _, index in ipairs(others) do
    if not lib.is_decisive(values[index + 1]) then
      insert(found3, index)
    end
  end
  others = found3
  -- One play-out says how each would end, against the bot.
  if not simulator.is_random then
    for _, index in ipairs(others) do
      if best.results[1] > 0 then
        break
      end
      trials:sample(self:_trial_of(trials, index), 1)
      if trials:lead(self:_trial_of(trials, index), best) > CLEAR_GAIN then
        best = self:_trial_of(trials, index)
        self._correction = {index, "did better in a play-out"}
      end
    end
    local holds = self._correction ~= nil
    if holds then
      local answer
      answer = self:_can_reach(best.first.result, own)
      holds = answer
    end
    if holds then
      self._correction = nil
    end
  elseif lib.index_of(others, bots) >= 0 then
    for count = 2, SECOND_OPINION_MOST_SAMPLES - 1 do
      trials:sample(best, count)
      local other = self:_trial_of(trials, bots)
      trials:sample(other, count)
      local is_clear = trials:lead(other, best) > CLEAR_GAIN
      local is_better = is_clear and trials:is_better(other, best, {other}, 1.0)
      local chosen
      if is_better then
        chosen = {bots, "did better in play-outs"}
      else
        chosen = nil
      end
      self._correction = chosen
    end
  end
end

--- Whether, after this move, any choice at the seat's next one leads to such a result.
function SecondOpinion:_can_reach(result, index)
  local simulator = self._simulator
  local model = self._model
  local seat = self._request.seat
  local middle
  middle = self:_play_on(self._request.state, self._moves[index + 1], seat)
  for _, move in ipairs(model:outcome(middle) == nil and simulator:moves(middle) or {}) do
    local end_
    end_ = self:_play_on(middle, move, nil)
    if simulator:result(end_, model:outcome(end_), seat) >= result then
      return true
    end
  end
  return false
end

--- The move, and then the bot's, until that seat is to move or the game is over.
function SecondOpinion:_play_on(state, move, until_)
  local simulator = self._simulator
  local model = self._model
  local dice = simulator:dice(0)
  simulator.path = {}
  local parts = model:fork_with(state, move)
  state = parts[1]
  move = parts[2]
  for index = 0, model.move_limit - 1 do
    local answer
    answer = simulator:step(state, move, dice)
    state = answer
    local mover = model:mover(state)
    if mover == nil or mover == until_ then
      break
    end
    move = lib.bot_move(model, state, mover)
    dice:after_a_call()
  end
  return state
end

function SecondOpinion:_trial_of(trials, index)
  return trials:of({lib.label_of(self._model, self._moves[index + 1])})
end

-- ------------------------------------------------------------------------------------
-- Making moves on copies of a position, with dice that repeat.
--
-- Every method that makes moves is a generator, which yields once for each.

--- What one move leads to at once, over the ways in which its dice can fall.
---@class Glance
--- @field value any The mean value afterwards to its maker, and the least.
--- @field least any
--- @field result any 1 for a certain win, -1 for a certain loss, and otherwise 0.
--- @field keeps_turn any Whether its maker is sure to move again.

--- One sample's luck. The nth roll of a turn is the same whichever moves have led to
--- it, so two plans are compared on the same luck (common random numbers).
---@class Dice
--- @field _seed any
--- @field _sample any
--- @field _luck any
--- @field _turn any
--- @field _rolls any
--- @field has_rolled any
Dice = class()

function Dice:init(seed, sample, luck)
  self._seed = seed
  self._sample = sample
  self._luck = luck
  self._turn = 0
  self._rolls = 0
  self.has_rolled = false
  self:resume()
end

function Dice:next_turn()
  self._turn = self._turn + 1
  self._rolls = 0
  self:resume()
end

--- The game's own code has run, and may have drawn numbers.
function Dice:after_a_call()
  if self._luck:has_drawn() then
    self._rolls = self._rolls + 1
    self.has_rolled = true
    self:resume()
  end
end

function Dice:pick(odds)
  local whole = lib.sum_of(odds)
  local point = self._luck:fraction()
  self:after_a_call()
  if self._sample == TYPICAL and 2 * lib.largest(odds) > whole then
    return lib.index_of(odds, lib.largest(odds))
  end
  local left = point * whole
  for index = 0, #odds - 1 do
    local each = odds[index + 1]
    left = left - each
    if left < 0 then
      return index
    end
  end
  return lib.index_of(odds, lib.largest(odds))
end

--- Make these the dice that the game's own code draws from.
function Dice:resume()
  local block = floor((self._sample + BLOCK) / BLOCK)
  local place = (self._sample + BLOCK) % BLOCK
  local stream = (block * 1009 + self._turn) * 1013 + self._rolls
  local seed = lib.random_below(self._seed + stream * 65537, SIMULATOR_SEEDS)[1]
  local is_typical = self._sample == TYPICAL
  self._luck:begin(
    is_typical and {seed = seed, sample = 0, samples = 1, is_typical = true}
    or {seed = seed, sample = place, samples = BLOCK, is_typical = false}
  )
end

--- For one request. Values are by its style.
---@class Simulator
--- @field model any
--- @field request any
--- @field has_values any
--- @field is_random any Whether dice, cards or a bot's own random choices have been
--- met.
--- @field _has_odds any
--- @field _teams any
--- @field path any The moves since the root, to say where the game's code has crashed.
--- @field _dealer any
Simulator = class()

function Simulator:init(model, request)
  self.model = model
  self.request = request
  self.has_values = model:has("features")
  self.is_random = model.hidden_information
  self._has_odds = model.chance
  self._teams = model.teams
  self.path = {}
  self._dealer = nil
end

function Simulator:dice(sample)
  return Dice.new(self.request.seed % SIMULATOR_SEEDS, sample, self.model:luck())
end

--- A state of its own, to `step` on. With hidden cards, each sample has another deal.
function Simulator:root(sample)
  local model = self.model
  local request = self.request
  self.path = {}
  if not model.hidden_information then
    return model:fork(request.state)
  end
  if self._dealer == nil then
    self._dealer = model:dealer(model:view(request.state, request.seat), request.seat)
  end
  return model:fork(self._dealer:apply(request.seed % SIMULATOR_SEEDS + sample + 1))
end

function Simulator:moves(state)
  local moves = self.model:moves(state)
  if #moves == 0 then
    error("there are no moves, but the game has no outcome", 0)
  end
  return moves
end

function Simulator:value(state, seat)
  if not self.has_values then
    return 0.0
  end
  return lib.as_estimate(self.model:value(self.request.style, state, seat))
end

--- 1 if the seat has won, -1 if it has lost, and otherwise 0.
function Simulator:result(state, outcome, seat)
  local traits = self.model
  if outcome ~= nil and traits.points and traits.has_rivals then
    local lead = self.model:lead(state, seat)
    return (lead > 0 and 1 or 0) - (lead < 0 and 1 or 0)
  end
  if outcome == nil or outcome == END_DRAW then
    return 0
  end
  return outcome >= 0 and self._teams[outcome + 1] == self._teams[seat + 1] and 1 or -1
end

--- The state after a move and any chance that follows. `state` may be changed.
function Simulator:step(state, move, dice)
  insert(self.path, move)
  state = self.model:step(state, move)
  dice:after_a_call()
  coroutine.yield()
  local stop = self._has_odds and MOST_CHANCE_MOVES or 0
  for index = 0, stop - 1 do
    local odds = self:odds(state)
    if #odds == 0 then
      break
    end
    move = self:moves(state)[dice:pick(odds) + 1]
    insert(self.path, move)
    state = self.model:step(state, move)
    dice:after_a_call()
    coroutine.yield()
  end
  self.is_random = dice.has_rolled or self.is_random
  return state
end

function Simulator:odds(state)
  local odds = self.model:odds(state)
  return #odds > 0 and self.model:outcome(state) == nil and odds or {}
end

--- New states that a move may lead to, with their shares: all, or else a few samples.
function Simulator:outcomes(state, move)
  local model = self.model
  local path = self.path
  local dice = self:dice(0)
  local length = #path
  insert(path, move)
  local after = model:play(state, move)
  dice:after_a_call()
  coroutine.yield()
  local found = {{1.0, after}}
  local holds = not dice.has_rolled
  local odds
  if holds then
    odds = self:odds(after)
    holds = #odds > 0
  end
  if holds then
    self.is_random = true
    found = {}
    local items = self:moves(after)
    for index = 0, #items - 1 do
      local event = items[index + 1]
      local share = odds[index + 1]
      if share ~= 0 and #odds <= BLOCK then
        lib.truncate(path, length + 1)
        insert(path, event)
        insert(found, {share / lib.sum_of(odds), model:play(after, event)})
        dice:after_a_call()
        coroutine.yield()
      end
    end
  end
  local holds2 = dice.has_rolled or #found == 0
  if not holds2 then
    local found2 = {}
    for _, item in ipairs(found) do
      local each = item[2]
      insert(found2, #self:odds(each) > 0)
    end
    holds2 = lib.index_of(found2, true) >= 0
  end
  if holds2 then
    found = {}
    for sample = 0, BLOCK - 1 do
      lib.truncate(path, length)
      dice = self:dice(sample)
      local parts = model:fork_with(state, move)
      local own = parts[1]
      local own_move = parts[2]
      local answer
      answer = self:step(own, own_move, dice)
      insert(found, {1 / BLOCK, answer})
    end
  end
  lib.truncate(path, length)
  return found
end

function Simulator:glance(state, move, seat)
  local mean = 0.0
  local values = {}
  local results = {}
  local keeps_turn = self.model.has_rivals
  local answer
  answer = self:outcomes(state, move)
  for _, item in ipairs(answer) do
    local share = item[1]
    local after = item[2]
    local outcome = self.model:outcome(after)
    insert(values, self:value(after, seat))
    mean = mean + share * values[#values]
    insert(results, self:result(after, outcome, seat))
    keeps_turn = keeps_turn and outcome == nil and self.model:turn(after) == seat
  end
  local result = truncated(lib.smallest(results)) == truncated(lib.largest(results)) and results[1] or 0
  return {value = mean, least = lib.smallest(values), result = result, keeps_turn = keeps_turn}
end

--- The defaults are for a game of which nothing is known.
---@class Survey
--- @field has_long_turns any Whether a seat may make several moves in a row, while it
--- has rivals.
--- @field is_wide any
--- @field has_dice any

-- ------------------------------------------------------------------------------------
-- The lookout for turns of several actions: a threat is whatever the rival's next can
-- do.

--- As `Lookout`. Of a turn with too many lines for its budget, it tries only the first
--- action.
---
--- However many actions it takes, such a loss ranks as one in two moves.
---@class TurnLookout: Reviewer
--- @field _losses any By the root move's index: a line that loses.
--- @field _killers any For each action of the rival's turn, the move that last led to a
--- win.
--- @field _most_lines any However small the budget, there is room for the first action
--- of a few replies.
TurnLookout = class(Reviewer)

function TurnLookout:init(model)
  self.nodes = 0
  self:_init_named_search(model)
end

function TurnLookout:ranking()
  local given = changed(self._given, "nodes", self.nodes)
  local values = lib.copied(given.values)
  for _, index in ipairs(map_keys(self._losses)) do
    local line = self._losses.values[index]
    values[index + 1] = lib.lost_in(min(#line, 2))
  end
  return changed(given, "values", values)
end

function TurnLookout:_begin()
  self._losses = new_map()
  self._killers = new_map()
  self:_begin_reviewer()
  -- However small the budget, there is room for the first action of a few replies.
  self._most_lines = self._budget / 2
  self._budget = self._budget + 8 * #self._moves
end

function TurnLookout:_review()
  local safe_moves = 0
  for _, index in ipairs(self._order) do
    if safe_moves == self._request.review.safe_moves then
      return
    end
    if not lib.loses_at_once(self._given.values[index + 1]) then
      local line
      line = self:_loss_after(self._request.state, self._moves[index + 1], nil, 0)
      if #line > 0 then
        put(self._losses, index, line)
      end
      safe_moves = safe_moves + (#line == 0 and 1 or 0)
    end
  end
end

--- A line from `move` on that loses whatever the seat does; empty if there is none.
---
--- `rival` is the one whose turn it is, with `room` more actions to be tried.
function TurnLookout:_loss_after(state, move, rival, room)
  local simulator = self._simulator
  local model = self._model
  local seat = self._request.seat
  local dice = simulator:dice(0)
  local length = #simulator.path
  insert(simulator.path, move)
  local after = model:play(state, move)
  dice:after_a_call()
  coroutine.yield()
  local outcome = model:outcome(after)
  local rest = {}
  local is_lost = not dice.has_rolled and simulator:result(after, outcome, seat) < 0
  if outcome == nil and not (dice.has_rolled or #simulator:odds(after) > 0) then
    local answer
    answer = self:_loss_from(after, rival, room)
    rest = answer
  end
  lib.truncate(simulator.path, length)
  return (is_lost or #rest > 0) and lib.concatenated({move}, rest) or {}
end

function TurnLookout:_loss_from(state, rival, room)
  local model = self._model
  local seat = self._request.seat
  local mover = model:turn(state)
  local moves = self._simulator:moves(state)
  local line = {}
  if rival == nil and mover == seat then
    local is_within_reach = #self._simulator.path < LONGEST_TURN
    if is_within_reach then
      local answer
      answer = self:_is_small(state)
      is_within_reach = answer
    end
    for _, move in ipairs(is_within_reach and moves or {}) do
      local answer2
      answer2 = self:_loss_after(state, move, nil, 0)
      line = answer2
      if #line == 0 then
        break
      end
    end
    return line
  end
  if rival == nil and model.teams[mover + 1] ~= model.teams[seat + 1] then
    rival = mover
    local answer3
    answer3 = self:_is_small(state)
    room = answer3 and LONGEST_TURN or 1
  end
  if mover ~= rival or room == 0 then
    return {}
  end
  local killer = lib.place_of(model, self._killers.values[room], moves)
  if killer ~= nil then
    insert(moves, 1, table.remove(moves, killer + 1))
  end
  for _, move in ipairs(moves) do
    local answer4
    answer4 = self:_loss_after(state, move, rival, room - 1)
    line = answer4
    if #line > 0 then
      put(self._killers, room, lib.label_of(model, move))
      break
    end
  end
  return line
end

--- Whether the rest of the turn has few enough lines, to judge by one (Knuth, 1975).
function TurnLookout:_is_small(state)
  local simulator = self._simulator
  local model = self._model
  local mover = model:turn(state)
  local lines = 1
  local length = #simulator.path
  state = model:fork(state)
  local dice = simulator:dice(0)
  for index = 0, LONGEST_TURN - 1 do
    if lines > self._most_lines or model:mover(state) ~= mover then
      break
    end
    local moves = simulator:moves(state)
    lines = lines * #moves
    local answer
    answer = simulator:step(state, moves[floor(#moves / 2) + 1], dice)
    state = answer
  end
  lib.truncate(simulator.path, length)
  return lines <= self._most_lines
end

-- ------------------------------------------------------------------------------------
-- Comparing plans by play-outs on the same dice.

--- A plan, and how it has done on each sample so far.
---@class Trial
--- @field plan any
--- @field values any
--- @field results any
--- @field first any Its first play-out, less the state; and the terms of its value.
Trial = class()

function Trial:init(plan)
  self.plan = plan
  self.values = {}
  self.results = {}
  self.first = nil
end

--- All the plans of one search. Their play-outs last for the same number of rounds.
---@class Trials
--- @field tried any
--- @field _simulator any
--- @field _rounds any
--- @field by_results any
--- @field _value_now any
--- @field _win_worth any
Trials = class()

function Trials:init(simulator, rounds)
  self._simulator = simulator
  self._rounds = rounds
  self.by_results = rounds == TO_THE_END
  self.tried = new_map()
  local request = simulator.request
  self._value_now = simulator:value(request.state, request.seat)
  self._win_worth = 1.0
end

function Trials:of(plan)
  if not (self.tried.values[table.concat(plan, "|")] ~= nil) then
    put(self.tried, table.concat(plan, "|"), Trial.new(plan))
  end
  return self.tried.values[table.concat(plan, "|")]
end

--- Play it until it has `count` samples. With no luck in the game, one says all.
function Trials:sample(trial, count)
  local simulator = self._simulator
  local seat = self._simulator.request.seat
  while #trial.values < (simulator.is_random and count or 1) do
    -- A short play-out on the likeliest dice has no noise, and so screens plans well.
    local number = #trial.values + (self.by_results and 0 or TYPICAL)
    local ending
    ending = lib.find_play_out(simulator, trial.plan, number, self._rounds, false)
    local value = 0.0
    local result = ending.result * (1 - HASTE * ending.moves)
    if self.by_results and ending.is_over and simulator.model.points then
      value = simulator.model:lead(ending.state, seat)
      result = 0.0
    elseif not self.by_results then
      value = simulator:value(ending.state, seat)
      self._win_worth = max(self._win_worth, TRIALS_WIN_WORTH * abs(value - self._value_now))
    end
    if trial.first == nil then
      trial.first = changed(ending, "state", nil)
    end
    insert(trial.values, value)
    insert(trial.results, result)
  end
end

function Trials:mean(trial)
  return lib.sum_of(self:_scores(trial)) / #trial.values
end

--- Its mean gain over the other, on the samples that both have had.
function Trials:lead(trial, other)
  local gains = self:_gains(trial, other)
  return lib.sum_of(gains) / #gains
end

--- Whether the evidence supports it. It has been picked as the best of the `field`.
function Trials:is_better(trial, other, field, caution)
  local gains = self:_gains(trial, other)
  local lead = self:lead(trial, other)
  if lead <= 1e-09 or not self._simulator.is_random then
    return lead > 1e-09
  end
  local is_dealt = self._simulator.model.hidden_information
  if #gains < (is_dealt and not self.by_results and FEWEST_DEALS or 2) then
    return false
  end
  local found = {}
  for _, gain in ipairs(gains) do
    insert(found, (gain - lead) ^ 2)
  end
  local squares = lib.sum_of(found)
  local needed = LEAST_EVIDENCE
  if self.by_results or is_dealt then
    -- Results are coarse and deals differ widely, so a few can agree by luck; and the best
    -- of many equal plans leads by about this many standard errors.
    local everyones = {}
    for _, each in ipairs(field) do
      for _, gain in ipairs(self:_gains(each, other)) do
        insert(everyones, gain)
      end
    end
    local found3 = {}
    for _, gain in ipairs(everyones) do
      insert(found3, gain ^ 2)
    end
    squares = squares + lib.sum_of(found3) / #everyones
    needed = sqrt(2 * math.log(#field + 1))
  end
  return lead > caution * needed * sqrt(squares / (#gains - 1) / #gains)
end

function Trials:_scores(trial)
  local worth = self._win_worth
  local found = {}
  for index = 0, #trial.values - 1 do
    local x = trial.values[index + 1]
    local result = trial.results[index + 1]
    insert(found, x + result * worth)
  end
  return found
end

function Trials:_gains(trial, other)
  local own = self:_scores(trial)
  local theirs = self:_scores(other)
  local found = {}
  for index = 0, min(#own, #theirs) - 1 do
    local first = own[index + 1]
    local second = theirs[index + 1]
    insert(found, first - second)
  end
  return found
end

-- ------------------------------------------------------------------------------------
-- A character: a style, a pace, and moods that override them.

--- A change of style, pace or theatre. It is tested each time the character starts to
--- decide.
---@class Mood
--- @field name any
--- @field when any It starts when this holds; None means always.
--- @field until_ any It then stays until this holds, or for `lasts` seconds. With
--- neither, it follows `when`.
--- @field lasts any
--- @field once any It starts at most once in a match.
--- @field stall any Extra frames to sit on the chosen move, tapping a random direction
--- every `fidget` frames.

--- A ranking as the opponent sees it, after noise and oversights.
---@class Verdict
--- @field ranking any
--- @field noisy any The ranking's values as the opponent sees them; None if there is no
--- noise.
--- @field order any The moves' indices, in the order that it prefers them.
--- @field usual_spread any
--- @field overlooked any The indices of moves that it does not think of, however good
--- they are.
--- @field reason any Why the first in `order` has been put there, if a check has done
--- that.

-- ------------------------------------------------------------------------------------
-- A decision, with all that is needed to explain it.

--- The move that was chosen, and how every other was judged.
---@class Decision
--- @field ranking any
--- @field order any Indices into the ranking's moves, in the order that the opponent
--- prefers them.
--- @field move any The move being made: the first in `order` that the hands can still
--- manage.
--- @field mood any
--- @field nodes any All that were searched, with those of a deeper look, or of filling
--- in the other values.
--- @field reason any Why the first in `order` comes before moves that are worth more,
--- such as "a slip".

--- What holds an opponent back. None of it touches the style.
---@class Limits
--- @field noise any
--- @field delay_frames any
--- @field tap_frames any
--- @field nodes any The search's budget; 0 for none.
--- @field oversight any The chance of overlooking a rival's win in one.
--- @field extra_depth any The chance of searching a move deeper than the style's
--- `depth`.

--- A number, a signal, or an operation on other terms.
---@class Term
--- @field operation any
--- @field number any
--- @field signal any
--- @field operands any

--- A parsed formula, which can be evaluated on a mood's signals.
---@class Formula
--- @field term any

--- It never changes, so a decision that is dropped leaves no trace.
---@class Memory
--- @field moods any
--- @field decisions any How many have been made.
--- @field nodes any Those of the largest search that was finished.
--- @field usual_spread any The running average of the candidates' spread; 0 if it is
--- not known.
--- @field began_at_start any Whether the match began at the game's first position, or
--- one move after it.
--- @field best_lead any While it is clearly ahead: its largest lead, and the decisions
--- since that last grew.
--- @field stalled any
--- @field resolve any From 0 to 1: how far its level gives way, so that it finishes a
--- game that it has won.
--- @field turn any
--- @field passes any For each of its latest turns in a row that it has passed: the
--- moves that the rival then had.

--- Whether one mood is active, and until when.
---@class Spell
--- @field active any
--- @field has_started any
--- @field ends any

--- It is kept by name, so it survives an edit to the character in mid-match.
---@class MoodMemory
--- @field signals any As the game gave them at the last decision.
--- @field spells any
--- @field latest any The last decision's mood, and how many decisions in a row have had
--- it.
--- @field streak any

--- The style and limits for one decision.
---@class Parameters
--- @field setup any
--- @field style any
--- @field limits any
--- @field fps any
--- @field nodes_per_frame any
--- @field overlap_frames any The frames of thinking that pass during the delay. Any
--- more are added to it.
--- @field most_nodes any What the game's measured speed leaves time for; 0 for no
--- limit.
--- @field noise_law any
--- @field win_oversight any The chance of overlooking a win in one.
--- @field hesitation any As the dial's, at a numbered level; otherwise 0.
--- @field opening_noise any
--- @field top any The limits with no handicap.

-- ------------------------------------------------------------------------------------
-- Cutting a search into slices of a frame. This is the only place where an opponent
-- reads a clock.
--
-- The clock decides how much of the work is done in this frame, never what the work
-- is.

--- Gives a search as many nodes as fit in what is left of the frame's slice.
---@class Slicer
--- @field _share any
--- @field _deadline any
--- @field _seconds_per_node any So that the first chunk is a single node.
Slicer = class()

--- With None, a search is run to its end at once.
function Slicer:init(seconds)
  local chosen
  if seconds == nil then
    chosen = nil
  else
    chosen = seconds * SEARCH_SHARE
  end
  self._share = chosen
  self._deadline = 0.0
  -- So that the first chunk is a single node.
  self._seconds_per_node = 1.0
end

function Slicer:begin_frame()
  if self._share ~= nil then
    self._deadline = lib.seconds_now() + self._share
  end
end

--- Search for what is left of this frame's slice, and at least one node. True when
--- done.
function Slicer:run(search)
  if self._share == nil then
    return search:run(4611686018427387904)
  end
  return self:_run_in_chunks(search, self._share)
end

function Slicer:_run_in_chunks(search, share)
  local now = lib.seconds_now()
  while true do
    local began = now
    local before = search.nodes
    local done = search:run(
      max(1, truncated((self._deadline - now) * CHUNK_SHARE / self._seconds_per_node))
    )
    now = lib.seconds_now()
    if done then
      return true
    end
    -- Believe a slow chunk at once, and a quick one by degrees.
    local measured = (now - began) / max(1, search.nodes - before)
    local believed = min(self._seconds_per_node, share)
    self._seconds_per_node = max(max(measured, believed / 4), 1e-09)
    if self._deadline - now < max(share * ENOUGH, measured - share * GRACE) then
      return false
    end
  end
end

--- It changes nothing outside itself, so dropping it leaves no trace.
---@class Thought
--- @field frame any
--- @field may_hesitate any
--- @field request any
--- @field parameters any
--- @field memory any As it was before this decision; and once that is made, as it will
--- be if it is carried out.
--- @field mood any
--- @field moods any
--- @field stall_frames any
--- @field rankings any Those of the searches that are done, and their nodes in all.
--- @field nodes any
--- @field is_finished any
--- @field decision any Once it is finished: None if there is no legal move; and the
--- frame for the move, which follows from nodes and pace, never from the clock.
--- @field due any

--- The turn so far. The default is one that has not begun.
---@class Turn
--- @field actions any
--- @field nodes any
--- @field has_waited any Whether it has come to a real choice, and so has paid the
--- level's wait.
--- @field plan any
--- @field before any The digests of the position before its last action, and of those
--- that may follow in the turn.
--- @field expected any
--- @field rolled any Whether that action involved dice or hidden cards; and whether it
--- keeps the turn regardless.
--- @field may_surprise any
--- @field is_sure_to_go_on any

--- Gives what features are worth at their default weights.
---@class UsualValue
--- @field _defaults any
UsualValue = class()

function UsualValue:init(model)
  local style = lib.data_field(model.host:details(), "style")
  self._defaults = new_map()
  local stop = lib.data_length(style)
  for index = 0, stop - 1 do
    local weight = lib.data_item(style, index)
    put(
      self._defaults,
      lib.data_text(lib.data_field(weight, "name")),
      lib.number_at(weight, "default")
    )
  end
end

function UsualValue:apply(features)
  for _, name in ipairs(map_keys(features)) do
    if not (self._defaults.values[name] ~= nil) then
      error("a learned evaluation needs " .. name .. " in the rules' own style", 0)
    end
  end
  local found = {}
  for _, name in ipairs(map_keys(features)) do
    local each = features.values[name]
    insert(found, self._defaults.values[name] * each)
  end
  return lib.sum_of(found)
end

--- Gives a state's codes for a seat. A part that the position lacks has codes of 0.
---@class Coder
--- @field _model any
--- @field _parts any
--- @field _seat any
Coder = class()

function Coder:init(model, reading)
  self._model = model
  self._parts = reading.parts
  self._seat = 0
end

function Coder:apply(state, seat, features)
  local model = self._model
  local lacking = 0
  local count = lib.data_length(self._parts)
  local mover = #model:odds(state) > 0 and model.seats or (
    model:turn(state) + model.seats - seat
  ) % model.seats
  local sight = {
    mover = mover,
    seat = seat,
    observation = model.host:observation(model:view(state, seat), seat),
    features = model.host:features(state, seat)
  }
  self._seat = seat
  local codes = {}
  for index = 0, count - 1 do
    local part = lib.data_item(self._parts, index)
    local is_a_board = lib.data_text(lib.data_field(part, "kind")) == "board"
    local holder
    if is_a_board then
      holder = lib.data_item(lib.data_field(part, "layers"), 0)
    else
      holder = part
    end
    local found = self:_follow(sight, lib.data_field(holder, "path"))
    if lib.data_kind(found) == "null" and lib.data_text(
      lib.data_field(part, "kind")
    ) ~= "category" then
      lib.extend(codes, lib.filled(truncated(lib.number_at(part, "slots")), 0))
      lacking = lacking + (is_a_board and count or 1)
    else
      lib.extend(codes, is_a_board and self:_board(part, sight) or self:_part(part, found))
    end
  end
  if 2 * lacking > count then
    error(
      "the learned evaluation cannot read this state; give the rules an observation with the same fields as in Python",
      0
    )
  end
  return codes
end

function Coder:_part(part, found)
  local kind = lib.data_text(lib.data_field(part, "kind"))
  local labels = lib.texts(lib.data_field(part, "labels"))
  if kind == "category" then
    return {lib.codes_code_of(lib.codes_label(found), labels)}
  end
  if kind == "quantity" then
    local size = lib.number_at(part, "is_length") ~= 0 and lib.codes_count(found) or lib.data_number(found)
    return {1 + lib.edges_reached(size, lib.data_field(part, "edges"))}
  end
  local counts = lib.filled(#labels, 0)
  local stop = lib.codes_count(found)
  for index = 0, stop - 1 do
    local place = lib.index_of(
      labels, self:_summary(lib.codes_item(found, index), lib.data_field(part, "what"))
    )
    if place >= 0 then
      counts[place + 1] = min(counts[place + 1] + 1, truncated(lib.number_at(part, "most")))
    end
  end
  return counts
end

function Coder:_board(board, sight)
  local layers = lib.data_field(board, "layers")
  local labels = lib.texts(lib.data_field(board, "labels"))
  local size = truncated(lib.number_at(board, "size"))
  local first = lib.data_item(layers, 0)
  local codes
  if #labels > 0 then
    local read = {}
    local stop = lib.data_length(layers)
    for x = 0, stop - 1 do
      insert(read, self:_layer(lib.data_item(layers, x), sight, size))
    end
    local cells = {}
    for cell = 0, size - 1 do
      local found4 = {}
      for _, layer in ipairs(read) do
        insert(found4, layer[cell + 1])
      end
      insert(cells, table.concat(found4, ","))
    end
    codes = {}
    for _, cell in ipairs(cells) do
      insert(codes, lib.codes_code_of(#read > 1 and "(" .. cell .. ")" or cell, labels))
    end
  else
    local found = self:_follow(sight, lib.data_field(first, "path"))
    local edges = lib.data_field(board, "edges")
    local found6 = {}
    for x = 0, size - 1 do
      insert(
        found6, lib.edges_reached(lib.data_number(lib.codes_cell(first, found, x, size)), edges)
      )
    end
    codes = found6
  end
  local stop2 = lib.data_length(lib.data_field(board, "tallies"))
  for index = 0, stop2 - 1 do
    local tally = lib.data_item(lib.data_field(board, "tallies"), index)
    local wanted = lib.data_number(lib.data_item(tally, 0))
    local alike = {}
    for _, code in ipairs(lib.sliced(codes, 0, size)) do
      if code == wanted then
        insert(alike, code)
      end
    end
    insert(codes, lib.edges_reached(#alike, lib.data_item(tally, 1)))
  end
  return codes
end

--- Each cell's label.
function Coder:_layer(layer, sight, size)
  local found = self:_follow(sight, lib.data_field(layer, "path"))
  local what = lib.data_field(layer, "what")
  if lib.data_text(lib.data_field(layer, "kind")) ~= "pieces" then
    local found2 = {}
    for cell2 = 0, size - 1 do
      insert(found2, self:_summary(lib.codes_cell(layer, found, cell2, size), what))
    end
    return found2
  end
  if lib.data_kind(found) ~= "list" and #lib.data_keys(found) > 0 then
    error("the learned evaluation reads pieces only from a list", 0)
  end
  local labels = lib.filled(size, "None")
  local stop = lib.data_length(found)
  for index = 0, stop - 1 do
    local cell = self:_place(layer, lib.data_item(found, index))
    local piece = lib.data_item(found, index)
    local label = lib.data_length(what) ~= 0 and self:_summary(piece, what) or "()"
    if cell >= 0 and (labels[cell + 1] == "None" or lib.comes_before(label, labels[cell + 1])) then
      labels[cell + 1] = label
    end
  end
  return labels
end

--- Its cell; or -1, if it is off the board.
function Coder:_place(layer, piece)
  local cell = 0
  local where = lib.data_field(layer, "where")
  local stop = lib.data_length(where)
  for axis = 0, stop - 1 do
    local found = self:_follow(piece, lib.data_item(where, axis))
    local extent = lib.data_number(lib.data_item(lib.data_field(layer, "extent"), axis))
    local place = lib.data_number(found) - lib.data_number(
      lib.data_item(lib.data_field(layer, "origin"), axis)
    )
    if lib.data_kind(found) == "null" or not (0 <= place and place < extent) then
      return -1
    end
    cell = cell * truncated(extent) + truncated(place)
  end
  return cell
end

--- Its label, by what is at the end of each of these paths.
function Coder:_summary(thing, what)
  if lib.data_kind(thing) == "null" or lib.data_length(what) == 0 then
    return lib.codes_label(thing)
  end
  local labels = {}
  local stop = lib.data_length(what)
  for x = 0, stop - 1 do
    insert(labels, lib.codes_label(self:_follow(thing, lib.data_item(what, x))))
  end
  return "(" .. table.concat(labels, ",") .. ")"
end

function Coder:_follow(start, path)
  local found = start
  local stop = lib.data_length(path)
  for index = 0, stop - 1 do
    local kind = lib.data_item(lib.data_item(path, index), 0)
    local key = lib.data_item(lib.data_item(path, index), 1)
    if lib.data_kind(key) == "text" then
      found = lib.data_field(found, lib.data_text(key))
    elseif lib.data_text(kind) == "seat" then
      found = lib.codes_item(
        found, (self._seat + truncated(lib.data_number(key))) % self._model.seats
      )
    else
      local place = truncated(lib.data_number(key))
      found = lib.codes_item(found, place < 0 and place + lib.codes_count(found) or place)
    end
  end
  return found
end

--- How a position becomes codes, and what is predicted from them.
---@class Reading
--- @field parts any
--- @field predicts any
--- @field is_zero_sum any

--- Gives the sum of the weights that a position's codes pick.
---@class Total
--- @field _indexing any
--- @field _weights any
Total = class()

function Total:init(exported)
  local rows = {}
  for _, x in ipairs({"starts", "bounds", "slots", "strides"}) do
    insert(rows, lib.whole_numbers(lib.data_field(exported, x)))
  end
  self._indexing = {starts = rows[1], bounds = rows[2], slots = rows[3], strides = rows[4]}
  self._weights = lib.data_field(exported, "weights")
end

function Total:apply(codes)
  local whole = 0.0
  local stop = #self._indexing.bounds - 1
  for pattern = 0, stop - 1 do
    whole = whole + lib.data_number(
      lib.data_item(self._weights, lib.entry_of(self._indexing, pattern, codes))
    )
  end
  return whole
end

--- All that `playertwo learn` has found.
---@class Learned
--- @field reading any
--- @field total any
--- @field unit any
--- @field scale any

--- What tells one position from another.
---@class Snapshot
--- @field key any

--- Gives whole states that fit one seat's view.
---@class Dealer
--- @field _host any
--- @field _view any
--- @field _seat any
Dealer = class()

function Dealer:init(host, view, seat)
  self._host = host
  self._view = view
  self._seat = seat
end

function Dealer:apply(seed)
  return self._host:deal(self._view, self._seat, CounterRng.new(seed, STREAM_DEALS))
end

--- No state is ever changed, so none has to be copied.
---@class Model
--- @field host any
--- @field seats any
--- @field move_limit any
--- @field max_positions any
--- @field _methods any
--- @field chance any
--- @field points any
--- @field hidden_information any
--- @field has_rivals any
--- @field teams any
--- @field _luck any
--- @field _has_turns any
--- @field learned any
--- @field _judge any
--- @field _style any The style that was last judged by, as two lists.
--- @field _names any
--- @field _weights any
Model = class()

function Model:init(host)
  local details = host:details()
  self.host = host
  local known = truncated(lib.number_at(details, "seats"))
  self.seats = known ~= 0 and known or (host:has("turn") and 2 or 1)
  local known2 = truncated(lib.number_at(details, "move_limit"))
  self.move_limit = known2 ~= 0 and known2 or USUAL_MOVE_LIMIT
  self.max_positions = truncated(lib.number_at(details, "max_positions"))
  local found = new_map()
  for _, name in ipairs({"play", "features", "odds", "view", "bot", "points", "reward"}) do
    put(found, name, host:has(name))
  end
  self._methods = found
  put(self._methods, "bot", host:has("bot") or host:has("score"))
  self.chance = host:has("odds")
  self.points = host:has("points")
  self.hidden_information = host:has("view")
  self.has_rivals = self.seats > 1
  self.teams = lib.numbers_between(0, self.seats)
  self._luck = Luck.new()
  self._has_turns = host:has("turn")
  self.learned = nil
  self._judge = nil
  self._style = new_map()
  self._names = {}
  self._weights = {}
  if self.hidden_information ~= host:has("deal") then
    error("a game with secrets needs both view and deal", 0)
  end
end

function Model:has(method)
  return (self._methods.values[method] or false)
end

function Model:luck()
  return self._luck
end

function Model:stack(plies)
  return Stack.new(self, plies)
end

--- `plain` is another model of the same game.
function Model:judge_by(learned, plain)
  self.learned = learned
  self._judge = nil
  if learned ~= nil then
    self._judge = Judge.new(plain, learned)
  end
end

function Model:moves(state)
  return self.host:moves(state)
end

function Model:turn(state)
  local seat = self._has_turns and self.host:turn(state) or 0
  if seat < 0 or seat >= self.seats then
    error(
      "turn gave " .. lib.data_text(seat) .. ", but the seats are 0 to " .. lib.data_text(self.seats - 1),
      0
    )
  end
  return seat
end

function Model:outcome(state)
  local result = self.host:outcome(state)
  if result ~= nil and (result < END_LOSS or result >= self.seats) then
    error(
      "outcome gave " .. lib.data_text(result) .. "; give nothing, the winner's seat or DRAW", 0
    )
  end
  return result
end

--- Those of each move if chance moves next, and otherwise none.
function Model:odds(state)
  if not self.chance then
    return {}
  end
  local odds = self.host:odds(state)
  if #odds > 0 and not (
    lib.smallest(odds) >= 0 and lib.sum_of(odds) > 0 and #odds == #self:moves(state)
  ) then
    error("odds must give a number from 0 up for each move, and not all 0", 0)
  end
  return odds
end

--- The seat that has to decide; none if the game is over or chance moves next.
function Model:mover(state)
  if self:outcome(state) ~= nil or #self:odds(state) > 0 then
    return nil
  end
  return self:turn(state)
end

function Model:play(state, move)
  local after = self.host:play(state, move)
  if after == nil then
    error("play gave nothing; it must give the new state", 0)
  end
  return after
end

function Model:step(state, move)
  return self:play(state, move)
end

function Model:fork(state)
  return state
end

function Model:fork_with(state, move)
  return {state, move}
end

function Model:view(state, seat)
  local chosen
  if self.hidden_information then
    chosen = self.host:view(state, seat)
  else
    chosen = state
  end
  return chosen
end

function Model:dealer(view, seat)
  return Dealer.new(self.host, view, seat)
end

function Model:features(state, seat)
  local found = new_map()
  if self:has("features") then
    local given = self.host:features(state, seat)
    for _, name in ipairs(lib.data_keys(given)) do
      put(found, name, lib.number_at(given, name))
    end
  end
  return found
end

--- The features, each times its weight; and what has been learned.
function Model:value(style, state, seat)
  if style ~= self._style then
    self._style = style
    self._names = map_keys(style)
    local found = {}
    for _, name in ipairs(self._names) do
      insert(found, style.values[name])
    end
    self._weights = found
  end
  local result = 0.0
  if self._methods.values["features"] then
    local features = self.host:features(state, seat)
    for index = 0, #self._names - 1 do
      local name = self._names[index + 1]
      local weight = self._weights[index + 1]
      if weight ~= 0 then
        result = result + weight * lib.number_at(features, name)
      end
    end
  end
  if self._judge ~= nil then
    result = result + style.values["learned"] * self._judge:feature(
      state, seat, self:features(state, seat)
    )
  end
  return result
end

function Model:reward(state, move, after, style)
  local weights = {}
  for _, name in ipairs(map_keys(style)) do
    local weight = style.values[name]
    lib.data_put(weights, name, weight)
  end
  local terms = self.host:reward(state, move, after, weights)
  local found = {}
  for _, name in ipairs(lib.data_keys(terms)) do
    insert(found, lib.number_at(terms, name))
  end
  return lib.sum_of(found)
end

--- In a game for points: its own, less the mean of its rivals'.
function Model:lead(state, seat)
  local lead = 0.0
  for each = 0, self.seats - 1 do
    lead = lead + self:lead_weight(seat, each) * self.host:points(state, each)
  end
  return lead
end

function Model:lead_weight(seat, other)
  return seat == other and 1.0 or -1 / (self.seats - 1)
end

function Model:move_name(move)
  return self.host:move_name(move)
end

function Model:snapshot(state)
  return {key = self.host:key(state)}
end

--- Of the legal moves and the features.
function Model:digest(state, seat)
  local features = {}
  local found2 = {}
  for _, each in ipairs(map_keys(self:features(state, seat))) do
    insert(found2, self:features(state, seat).values[each])
  end
  for _, value in ipairs(found2) do
    insert(features, lib.data_text(value))
  end
  local found3 = {}
  for _, each in ipairs(self:moves(state)) do
    insert(found3, self:move_name(each))
  end
  return table.concat(lib.concatenated(found3, features), " ")
end

function Model:adjust(state, style)
  return style
end

--- A decision, as a game sees it.
---@class Choice
--- @field move any
--- @field index any The move's place among all the `moves`, and what each is worth. A
--- win in n is 1e15 - n.
--- @field moves any
--- @field values any
--- @field frames any How long it waits before it moves.
--- @field mood any Empty if it is in none.
--- @field nodes any

--- Runs the searches of one decision. `decide` asks for the same ones, in the same
--- order, each time that it is called, until all are done.
---@class Searches
--- @field thought any
--- @field _model any
--- @field _slicer any
--- @field _working any
--- @field _asked_for any
Searches = class()

function Searches:init(model, thought, slicer)
  self.thought = thought
  self._model = model
  self._slicer = slicer
  self._working = nil
  self._asked_for = 0
end

function Searches:apply(chooser, request)
  self._asked_for = self._asked_for + 1
  if self._asked_for > #self.thought.rankings then
    self._model:luck():begin({seed = request.seed, sample = 0, samples = 1, is_typical = false})
    chooser:start(request)
    self._working = chooser
    if not self:_go_on() then
      return nil
    end
  end
  return self.thought.rankings[self._asked_for]
end

--- For the rest of this frame's slice. True once the decision is made.
function Searches:think()
  local thought = self.thought
  if not thought.is_finished and self:_go_on() then
    self._asked_for = 0
    local verdict = lib.find_decide(thought.parameters, thought.memory, thought.request, self)
    if verdict ~= nil then
      lib.thought_finish(thought, verdict)
    end
  end
  return thought.is_finished
end

function Searches:_go_on()
  if self._working ~= nil then
    if not self._slicer:run(self._working) then
      return false
    end
    local ranking = self._working:ranking()
    insert(self.thought.rankings, ranking)
    self.thought.nodes = self.thought.nodes + ranking.nodes
    self._working = nil
  end
  return true
end

--- With a `seat` of -1, it moves for whoever is to move.
---@class Player
--- @field _model any
--- @field _seat any
--- @field _slicer any
--- @field _at_once any
--- @field _setup any
--- @field _setup_for any
--- @field _character any
--- @field _by_scores any
--- @field _was_over any
--- @field _pending any
--- @field latest any
--- @field _seed any
--- @field _frame any
--- @field _restarts any
--- @field _position any
--- @field _memory any
--- @field nodes_spent any For the lab: the nodes and the frames of the match's
--- decisions, and a hash of its moves.
--- @field frames_waited any For the lab: the nodes and the frames of the match's
--- decisions, and a hash of its moves.
--- @field checksum any For the lab: the nodes and the frames of the match's decisions,
--- and a hash of its moves.
--- @field _row any
--- @field _moods any
Player = class()

function Player:init(host, row, seat, seed, slice_ms)
  self._model = Model.new(host)
  self._seat = seat
  if seat < -1 or (seat >= self._model.seats and host:has("moves")) then
    error("there is no seat " .. lib.data_text(seat) .. "; the first is 0", 0)
  end
  self._slicer = Slicer.new(slice_ms / 1000)
  self._at_once = Slicer.new(nil)
  self._setup = nil
  self._setup_for = ""
  self._character = ""
  self._by_scores = ByScores.new()
  self._was_over = false
  self._pending = nil
  self.latest = nil
  self._seed = 0
  self._frame = 0
  self._restarts = 0
  self._position = ""
  self._memory = {
    moods = {signals = new_map(), spells = new_map(), latest = "", streak = 0},
    decisions = 0,
    nodes = 0,
    usual_spread = 0.0,
    began_at_start = false,
    best_lead = 0.0,
    stalled = 0,
    resolve = 0.0,
    turn = {
      actions = 0,
      nodes = 0,
      has_waited = false,
      plan = {},
      before = "",
      expected = new_map(),
      rolled = false,
      may_surprise = false,
      is_sure_to_go_on = false
    },
    passes = {}
  }
  self.nodes_spent = 0
  self.frames_waited = 0
  self.checksum = 0
  self:become(row)
  self:new_match(seed)
end

--- Play as this row, from the next decision on.
function Player:become(row)
  if lib.data_kind(lib.data_field(row, "limits")) == "null" then
    error("this is not a row of an export for a runtime; look one up by name and level", 0)
  end
  local character = lib.data_text(lib.data_field(row, "character"))
  -- A mood is not passed on.
  if character ~= self._character then
    self._memory = changed(
      self._memory, "moods", {signals = new_map(), spells = new_map(), latest = "", streak = 0}
    )
    self._pending = nil
    self.latest = nil
  end
  self._row = row
  self._moods = lib.moods_of(row)
  self._character = character
  local names = {"mind", "looks_out", "second_opinion", "common_sense", "uses_learned"}
  local found = {}
  for _, name in ipairs(names) do
    insert(found, lib.data_text(lib.data_field(row, name)))
  end
  local wanted = table.concat(found, " ")
  if wanted ~= self._setup_for and self._model.host:has("moves") then
    self._model:judge_by(nil, self._model)
    if lib.number_at(row, "uses_learned") ~= 0 then
      self._model:judge_by(
        lib.learned_from(lib.data_field(row, "learned")), Model.new(self._model.host)
      )
    end
    self._setup = lib.rows_set_up(self._model, row)
    self._setup_for = wanted
    self._pending = nil
  end
end

--- Forget the match so far. With a `seed` of -1, the next follows from the last.
function Player:new_match(seed)
  self._seed = seed >= 0 and seed or lib.child_seed(self._seed, 0)
  self._frame = -1
  self._memory = {
    moods = {signals = new_map(), spells = new_map(), latest = "", streak = 0},
    decisions = 0,
    nodes = 0,
    usual_spread = 0.0,
    began_at_start = false,
    best_lead = 0.0,
    stalled = 0,
    resolve = 0.0,
    turn = {
      actions = 0,
      nodes = 0,
      has_waited = false,
      plan = {},
      before = "",
      expected = new_map(),
      rolled = false,
      may_surprise = false,
      is_sure_to_go_on = false
    },
    passes = {}
  }
  self._restarts = 0
  self.nodes_spent = 0
  self.frames_waited = 0
  self.checksum = 0
  self._pending = nil
  self.latest = nil
end

--- Think for one slice. Returns its choice, on the frame on which that is due.
function Player:update(state)
  self._slicer:begin_frame()
  local is_over = self._model:outcome(state) ~= nil
  if self._was_over and not is_over then
    self:new_match(-1)
  end
  self._was_over = is_over
  self._frame = self._frame + 1
  local mover = self._model:mover(state)
  if mover == nil or not (self._seat == -1 or self._seat == mover) then
    self._pending = nil
    self._restarts = 0
    return nil
  end
  -- So that after an error it starts afresh.
  local pending = self._pending
  self._pending = nil
  if pending == nil or self:_identity(state, mover) ~= self._position then
    self._restarts = self._restarts + (pending ~= nil and 1 or 0)
    self._position = self:_identity(state, mover)
    pending = Searches.new(self._model, self:_begin(state, mover, self._frame), self._slicer)
  end
  local thought = pending.thought
  if pending:think() and self._frame >= thought.due + thought.stall_frames then
    return self:_commit(thought, self._model:moves(state))
  end
  self._pending = pending
  return nil
end

--- Make the match's next decision at once.
function Player:decide(state, frame)
  local mover = self._model:mover(state)
  if mover == nil then
    error("there is nothing to decide: the game is over, or chance moves next", 0)
  end
  if not (self._seat == -1 or self._seat == mover) then
    error("it is another seat's turn", 0)
  end
  local thought = self:_begin(state, mover, frame)
  Searches.new(self._model, thought, self._at_once):think()
  return self:_commit(thought, self._model:moves(state))
end

--- Pick one of some options. Each is a score, or has named terms for the style to
--- weigh.
function Player:choose(options, signals, frame)
  if lib.data_length(options) == 0 then
    error("there are no options to choose from", 0)
  end
  local mind = lib.data_text(lib.data_field(self._row, "mind"))
  local judges = not (mind == "random" or mind == "idle")
  local setup = {
    model = self._model,
    new_chooser = self._by_scores,
    new_lookout = nil,
    new_second_opinion = nil,
    new_common_sense = nil,
    searches = false,
    plans = false,
    judges = judges,
    has_long_turns = false,
    deepest = math.huge,
    has_fixed_work = false
  }
  local thought = self:_thought(setup, nil, max(self._seat, 0), lib.numbers_in(signals), frame)
  local style = thought.request.style
  local count = lib.data_length(options)
  local found = {}
  for x = 0, count - 1 do
    insert(found, lib.player_score(lib.data_item(options, x), style))
  end
  self._by_scores.scores = found
  if not judges then
    local luck = lib.counter_rng_draws(thought.request.seed, STREAM_CHOOSER, 0, count)
    self._by_scores.scores = mind == "random" and luck or lib.filled(count, 0.0)
  end
  Searches.new(self._model, thought, self._at_once):think()
  return self:_commit(thought, self._by_scores:ranking().moves)
end

function Player:_begin(state, seat, frame)
  local model = self._model
  local setup = self._setup
  local position = state
  self._pending = nil
  -- From here on, nothing can tell what the view leaves out.
  if model.hidden_information then
    position = model:dealer(model:view(state, seat), seat):apply(0)
  end
  if #model:moves(position) == 0 then
    error("there are no moves, but the game has no outcome", 0)
  end
  local thought = self:_thought(setup, position, seat, model:features(position, seat), frame)
  if self._memory.decisions < VETTED_DECISIONS then
    self:_vet(state, thought.request)
  end
  if self._memory.decisions == 0 and setup.new_lookout ~= nil and thought.parameters.opening_noise ~= 0 then
    thought.memory = changed(thought.memory, "began_at_start", self:_is_opening(position))
  end
  return thought
end

function Player:_thought(setup, state, seat, signals, frame)
  local memory = self._memory
  local values = copy_map(signals)
  put(values, "seconds", frame / lib.number_at(self._row, "fps"))
  put(values, "decisions", memory.decisions)
  put(values, "level", lib.number_at(self._row, "level"))
  local parts = lib.mood_for(self._moods, signals, values, memory.moods)
  local mood = parts[1]
  local moods = parts[2]
  local stall = parts[3]
  local parameters = lib.parameters_of(setup, self._row, mood, frame, self._seed)
  local parts2 = lib.next_request(parameters, memory, state, seat, self._seed)
  local request = parts2[1]
  memory = parts2[2]
  return {
    frame = frame,
    may_hesitate = true,
    request = request,
    parameters = parameters,
    memory = memory,
    mood = mood,
    moods = moods,
    stall_frames = stall,
    rankings = {},
    nodes = 0,
    is_finished = false,
    decision = nil,
    due = 0
  }
end

--- `moves` are those of the game's own state, and not of a deal or an earlier copy.
function Player:_commit(thought, moves)
  local decision = thought.decision
  local index = decision.order[1]
  local frames = thought.due + thought.stall_frames - thought.frame
  self._memory = thought.memory
  self._restarts = 0
  self.nodes_spent = self.nodes_spent + decision.nodes
  self.frames_waited = self.frames_waited + frames
  self.checksum = (self.checksum * 31 + index + 1) % CHECKSUMS
  local values = decision.ranking.values
  local choice = {
    move = moves[index + 1],
    index = index,
    moves = moves,
    values = values,
    frames = frames,
    mood = decision.mood,
    nodes = decision.nodes
  }
  self.latest = choice
  return choice
end

function Player:_identity(state, seat)
  if self._restarts < RESTARTS then
    return self._model.host:key(state)
  end
  if self._restarts < 2 * RESTARTS then
    return self._model:digest(state, seat)
  end
  local found = {}
  for _, each in ipairs(self._model:moves(state)) do
    insert(found, self._model:move_name(each))
  end
  return table.concat(found, " ")
end

--- Whether it is one in which the first two seats make their first moves.
function Player:_is_opening(state)
  local model = self._model
  if not model.host:has("start") then
    return false
  end
  local start = model.host:start(CounterRng.new(0, STREAM_DEALS))
  local first = model:mover(start)
  if first == nil then
    return false
  end
  local keys = lib.keys_until_turn(model, start, (first + 1) % model.seats, OPENING_STATES)
  return keys.values[model.host:key(state)] ~= nil
end

--- Look for the mistakes that would only make the opponent seem stupid.
function Player:_vet(state, request)
  local model = self._model
  local position = request.state
  local seat = request.seat
  for _, name in ipairs(map_keys(model:features(position, seat))) do
    if not (request.style.values[name] ~= nil) then
      error("the feature " .. name .. " has no weight; add it to the style, and export again", 0)
    end
  end
  local moves = model:moves(position)
  if model.hidden_information then
    local own = {}
    for _, each in ipairs(model:moves(state)) do
      insert(own, model:move_name(each))
    end
    local dealt = {}
    for _, each in ipairs(moves) do
      insert(dealt, model:move_name(each))
    end
    if table.concat(own, " ") ~= table.concat(dealt, " ") then
      error("a seat's moves differ after view and deal, so one of them is wrong", 0)
    end
    local dealt_again = model:dealer(model:view(position, seat), seat):apply(0)
    if model.host:key(dealt_again) ~= model.host:key(position) then
      error("deal changes what a seat can see, or has randomness of its own", 0)
    end
  end
  if not model:has("play") then
    return
  end
  local key = model.host:key(position)
  local move = moves[self._memory.decisions % #moves + 1]
  local after = model:play(position, move)
  if model.host:key(position) ~= key then
    error("play changes the state that it is given; it must change a copy", 0)
  end
  local again = model:play(position, move)
  if model:outcome(after) == nil and model:digest(after, seat) ~= model:digest(again, seat) then
    error("play gives different states for one move; make each roll a move, with odds", 0)
  end
end

--- How a character chooses.
---@class Setup
--- @field model any
--- @field new_chooser any
--- @field new_lookout any These check its choice: for a rival's win, against the own
--- bot, and for a gain passed up.
--- @field new_second_opinion any
--- @field new_common_sense any
--- @field searches any
--- @field plans any
--- @field judges any Whether its values are judgements, which a level's noise can blur.
--- @field has_long_turns any
--- @field deepest any
--- @field has_fixed_work any

--- Ranks options by scores that the game has worked out.
---@class ByScores: Chooser
--- @field scores any
ByScores = class(Chooser)

function ByScores:init()
  self.nodes = 0
  self.scores = {}
end

--- They are set beforehand.
function ByScores:start(request)
end

function ByScores:run(nodes)
  return true
end

function ByScores:ranking()
  local options = {}
  for index = 0, #self.scores - 1 do
    insert(options, index)
  end
  return {
    moves = options,
    values = self.scores,
    nodes = 0,
    tie_order = {},
    fallback = nil,
    has_all_replies = false,
    even = nil,
    plan = {},
    passing = nil,
    slips = nil,
    margin_of_error = 0.0,
    correction = nil
  }
end

-- ------------------------------------------------------------------------------------
-- The stack of states that a search walks: a state, and its moves, for each ply.

--- A move, with the state in which it was listed.
---@class Bookmark
--- @field state any
--- @field move any

--- What a search has found of one position.
---@class Entry
--- @field stamp any
--- @field lower any
--- @field upper any
--- @field move any

--- At most `room` positions, by their keys.
---@class Transpositions
--- @field entries any
--- @field room any

--- Most of its methods work on the state at one ply.
---@class Stack
--- @field moves any
--- @field _style any
--- @field _states any
--- @field _dealer any
--- @field _model any
--- @field seats any
--- @field has_rivals any
--- @field has_chance any
--- @field for_points any
--- @field has_values any
--- @field has_gains any
--- @field keeps_best any
--- @field lead_weights any
--- @field _odds any
--- @field _recalled any
--- @field _codes any
Stack = class()

function Stack:init(model, plies)
  self._model = model
  self.seats = model.seats
  self.has_rivals = model.has_rivals
  self.has_chance = model.chance
  self.for_points = model.points
  self.has_values = model:has("features")
  self.has_gains = model.points or (self.has_values and not model.has_rivals)
  self.keeps_best = model.points and not (model.has_rivals or model.chance)
  local found = {}
  for _, a in ipairs(model.teams) do
    local found2 = {}
    for _, b in ipairs(model.teams) do
      insert(found2, model:lead_weight(a, b))
    end
    insert(found, found2)
  end
  self.lead_weights = found
  self._states = lib.filled(plies + 1, false)
  local found3 = {}
  local stop = plies + 1
  for index = 0, stop - 1 do
    insert(found3, {})
  end
  self.moves = found3
  local found4 = {}
  local stop2 = plies + 1
  for index2 = 0, stop2 - 1 do
    insert(found4, {})
  end
  self._odds = found4
  self._recalled = lib.filled(plies + 1, false)
  self._style = new_map()
  self._dealer = nil
  self._codes = new_map()
end

function Stack:to_list(items)
  return items
end

--- Put a state at ply 0. Returns its moves.
function Stack:load(state, style)
  self._style = style
  self._states[1] = state
  self:legal(0)
  return lib.copied(self.moves[1])
end

function Stack:state_at(ply)
  return self._states[ply + 1]
end

--- List the moves, and return how many.
function Stack:legal(ply)
  self.moves[ply + 1] = self._model:moves(self._states[ply + 1])
  return #self.moves[ply + 1]
end

function Stack:follow_ups(ply, is_last)
  return self:legal(ply)
end

function Stack:forcing(ply)
  return 0
end

--- As `legal`, less any whose odds are 0. There are none if a player is to move.
function Stack:chance_moves(ply)
  local odds = self._model:odds(self._states[ply + 1])
  if #odds == 0 then
    return 0
  end
  local listed = self._model:moves(self._states[ply + 1])
  local found = {}
  for index = 0, #listed - 1 do
    local move = listed[index + 1]
    local each = odds[index + 1]
    if each ~= 0 then
      insert(found, move)
    end
  end
  self.moves[ply + 1] = found
  local found2 = {}
  for _, each in ipairs(odds) do
    if each ~= 0 then
      insert(found2, each)
    end
  end
  self._odds[ply + 1] = found2
  return #self._odds[ply + 1]
end

function Stack:odds(ply, index)
  return self._odds[ply + 1][index + 1]
end

--- Bring a move from another state to the front, if it is there.
function Stack:promote(ply, count, move)
  local listed = self.moves[ply + 1]
  for index = 0, count - 1 do
    local found = listed[index + 1]
    if self._model.host:alike(found, move) then
      for before = 0, index - 1 do
        listed[index - before + 1] = listed[index - before]
      end
      listed[1] = found
      return
    end
  end
end

function Stack:alike(ply, move, other)
  return self._model.host:alike(move, other)
end

--- Make the state at the next ply, and return its outcome.
function Stack:descend(ply, move)
  self:fork(ply)
  return self:advance(ply + 1, move)
end

function Stack:fork(ply)
  self._states[ply + 2] = self._states[ply + 1]
end

--- As `descend`, at the same ply.
function Stack:advance(ply, move)
  local state = self._model:play(self._states[ply + 1], move)
  self._states[ply + 1] = state
  local result = self._model:outcome(state)
  local chosen
  if result == nil then
    chosen = PLAYING
  else
    chosen = result
  end
  return chosen
end

function Stack:bookmark(ply, move)
  return {state = self._states[ply + 1], move = move}
end

function Stack:bookmarks(ply, indices)
  local found = {}
  for _, index in ipairs(indices) do
    insert(found, self:bookmark(ply, self.moves[ply + 1][index + 1]))
  end
  return found
end

function Stack:revisit(ply, bookmark)
  self._states[ply + 1] = bookmark.state
  return bookmark.move
end

function Stack:turn(ply)
  return self._model:turn(self._states[ply + 1])
end

function Stack:value(ply, seat)
  return lib.as_estimate(self._model:value(self._style, self._states[ply + 1], seat))
end

function Stack:points(ply, seat)
  return self._model:lead(self._states[ply + 1], seat)
end

function Stack:reward(ply, move)
  if not self._model:has("reward") then
    return 0.0
  end
  return self._model:reward(self._states[ply + 1], move, self._states[ply + 2], self._style)
end

function Stack:table_(room)
  return {entries = new_map(), room = room}
end

--- Find the state's entry, or add one if there is room.
function Stack:recall(ply, table_)
  local key = self._model.host:key(self._states[ply + 1])
  local entry = table_.entries.values[key]
  if entry == nil then
    entry = {stamp = UNSEEN, lower = -math.huge, upper = math.huge, move = nil}
    if #table_.entries.keys < table_.room then
      put(table_.entries, key, entry)
    end
  end
  self._recalled[ply + 1] = entry
  return {entry.stamp, entry.lower, entry.upper, entry.move}
end

--- Fill the entry that was last recalled at this ply.
function Stack:remember(ply, table_, stamp, lower, upper, move)
  local entry = self._recalled[ply + 1]
  entry.stamp = stamp
  entry.lower = lower
  entry.upper = upper
  entry.move = move
end

--- Keep the seat's view of a state, to `deal` from.
function Stack:conceal(state, seat)
  self._dealer = self._model:dealer(self._model:view(state, seat), seat)
  clear_map(self._codes)
end

function Stack:deal(ply, seed)
  self._states[ply + 1] = self._dealer:apply(seed)
end

--- A number for the move, which is the same in every deal.
function Stack:code(ply, move)
  local name = self._model:move_name(move)
  if not (self._codes.values[name] ~= nil) then
    local count = #self._codes.keys
    put(self._codes, name, count)
  end
  return self._codes.values[name]
end

function Stack:code_of(move)
  return self:code(0, move)
end

return playertwo
