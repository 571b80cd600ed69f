-- Plays the matches of vectors.json, and prints each one's decisions as a line of JSON.
local playertwo, json = require("playertwo"), require("playertwo_json")

local vectors, slice_ms = json.decode(io.open("vectors.json"):read("*a")), tonumber(arg[1])

local function rules_of(game)
  local rules = { seats = game.seats, style = vectors.style, max_positions = vectors.max_positions }
  local function at(state) return game.positions[state + 1] end
  local function score(state, move) return at(rules.play(state, move)).reward end
  local optional = {
    features = function(state, seat) return at(state).features[seat] end,
    odds = function(state) return at(state).odds end,
    reward = function(_, _, after) return at(after).reward end,
    points = function(state, seat) return at(state).features[seat].ground end,
    view = function(state) return state - state % 2 end,
    score = score,
    bot = function(state)
      local best = 0
      for _, move in ipairs(rules.moves(state)) do
        if score(state, move) > score(state, best) then best = move end
      end
      return best
    end,
  }
  function rules.start() return 0 end
  function rules.turn(state) return at(state).turn + 1 end
  function rules.move_name(move) return game.move_names[move + 1] end
  function rules.play(state, move) return at(state).next[move + 1] end
  function rules.observation(state) return at(state).observation end
  function rules.outcome(state)
    local outcome = at(state).outcome
    return outcome and (outcome >= 0 and outcome + 1 or outcome)
  end
  function rules.moves(state)
    local moves = {}
    for index = 1, #at(state).next do moves[index] = index - 1 end
    return moves
  end
  for _, name in ipairs(game.methods) do rules[name] = optional[name] end
  if rules.view then rules.deal = function(view, _, random) return view + random(0, 1) end end
  return rules
end

for _, match in ipairs(vectors.matches) do
  local rules, opponents, decisions = rules_of(vectors.games[match.game]), {}, {}
  for seat, row in ipairs(match.players) do
    row.learned = vectors.learned
    opponents[seat] = playertwo.Opponent.new(rules, row, { seat = seat, seed = row.seed, slice_ms = slice_ms })
  end
  local state, frame = 0, 0
  while not rules.outcome(state) do
    local seat, moves, odds = rules.turn(state), {}, rules.odds and rules.odds(state) or {}
    for index, each in ipairs(opponents) do moves[index] = each:update(state) end
    if #odds > 0 then
      state = rules.play(state, state % #odds)
    elseif moves[seat] then
      local made = opponents[seat].decision
      table.insert(decisions, {
        state = state, frame = frame, move = made.move, mood = made.mood, nodes = made.nodes, values = made.values,
      })
      state = rules.play(state, made.move)
    end
    frame = frame + 1
  end
  print(json.encode(decisions))
end
