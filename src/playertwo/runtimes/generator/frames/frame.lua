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
-- GENERATED: names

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

-- GENERATED: constants
-- GENERATED: functions
-- GENERATED: classes
return playertwo
