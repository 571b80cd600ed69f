-- Pig, and the same in a closure. It prints what test_in_use.py looks at.
local playertwo, json = require("playertwo"), require("playertwo_json")

local exported = json.decode(io.open("opponents.json"):read("*a"))
local function row(level) return playertwo.row_of(exported, "ace", level) end
local function new_table(clock, is_rolling)
  return { scores = { 10, 20 }, pot = 30, turn = 1, is_rolling = is_rolling, clock = clock }
end

local rules = { style = { { name = "lead", default = 1 } } }
function rules.turn(s) return s.turn end
function rules.moves(s) return s.is_rolling and { 1, 2, 3, 4, 5, 6 } or s.pot > 0 and { "roll", "hold" } or { "roll" } end
function rules.odds(s) return s.is_rolling and { 1, 1, 1, 1, 1, 1 } or nil end
function rules.outcome(s) return s.scores[1] >= 50 and 1 or s.scores[2] >= 50 and 2 or nil end
function rules.bot(s) return s.pot < 10 and "roll" or "hold" end
function rules.features(s, seat)
  return { lead = s.scores[seat] - s.scores[3 - seat] + (s.turn == seat and s.pot or -s.pot) }
end
function rules.play(s, move)
  local after = { scores = { s.scores[1], s.scores[2] }, pot = s.pot, turn = s.turn, is_rolling = move == "roll" }
  if move == "hold" then after.scores[s.turn] = s.scores[s.turn] + s.pot end
  if move == "hold" or move == 1 then after.pot, after.turn = 0, 3 - s.turn
  elseif move ~= "roll" then after.pot = s.pot + move end
  return after
end

local function attempt(name, work)
  local is_well, result = pcall(work)
  print(name .. "=" .. (is_well and "" or "error: ") .. tostring(result))
end

local function first_move(is_rolling)
  local cpu = playertwo.Opponent.new(rules, row(10), { slice_ms = 0.5 })
  for frame = 1, 5000 do
    local move = cpu:update(new_table(frame, is_rolling))
    if move then return move end
  end
  return "none"
end

local function hidden(state) return { read = function() return state end } end
local hiding, changing = { style = rules.style }, {}
for name, method in pairs(rules) do
  changing[name] = method
  if type(method) == "function" then hiding[name] = function(game, ...) return method(game.read(), ...) end end
end
function hiding.play(game, move) return hidden(rules.play(game.read(), move)) end
function changing.play(s, move)
  for name, value in pairs(rules.play(s, move)) do s[name] = value end
  return s
end

attempt("at a roll", function() return first_move(true) end)
attempt("with a clock", function() return first_move(false) end)
attempt("private", function() return playertwo.Opponent.new(hiding, row(10)):decide(hidden(new_table(0))).move end)
attempt("changed", function() return playertwo.Opponent.new(changing, row(10)):decide(new_table(0)).move end)
attempt("no such level", function() return row(11) end)
for _, level in ipairs({ 1, "max" }) do
  local cpu, best = playertwo.Opponent.new(nil, row(level)), 0
  for _ = 1, 200 do
    if cpu:choose({ { lead = 1 }, { lead = 3 }, { lead = 2 } }).index == 2 then best = best + 1 end
  end
  print("best at " .. level .. "=" .. best)
end
