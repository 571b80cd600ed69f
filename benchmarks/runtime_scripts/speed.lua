-- Plays itself frame by frame. Prints its nodes, and the seconds of each update.
local playertwo, json, rules = require("playertwo"), require("playertwo_json"), require("rules")

local row = playertwo.row_of(json.decode(io.open("opponents.json"):read("*a")), "ace", 10)
local nodes, times, seed = 0, {}, 0
while #times < 2000 do
  local cpu, state = playertwo.Opponent.new(rules, row, { seed = seed }), rules.start()
  while not rules.outcome(state) do
    local began = os.clock()
    local move = cpu:update(state)
    table.insert(times, os.clock() - began)
    if move then state, nodes = rules.play(state, move), nodes + cpu.decision.nodes end
  end
  seed = seed + 1
end
print("[" .. nodes .. "," .. table.concat(times, ",") .. "]")
