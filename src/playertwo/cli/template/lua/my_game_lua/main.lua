-- The window: a board to click on, a choice of character, and a slider.
local playertwo, json, rules = require("playertwo"), require("playertwo_json"), require("rules")

local YOU, CPU, FRAME = 1, 2, 1 / 60
local CELL, LEFT, TOP = 80, 20, 180
local SLIDER = { x = 150, y = 100, width = 410 }
local DISCS = { [0] = { 0.08, 0.08, 0.18 }, { 1, 0.81, 0.33 }, { 1, 0.44, 0.49 } }
local exported, cpu, state
local keys, chosen, level, clock = {}, 1, 4, 0

local function row() return playertwo.row_of(exported, keys[chosen], level) end

local function new_match()
  cpu = playertwo.Opponent.new(rules, row(), { seat = CPU, seed = love.math.random(2 ^ 30) })
  state = rules.start()
end

function love.load()
  local text = love.filesystem.read("opponents.json")
  exported = json.decode(assert(text, "Run: playertwo export my_game.py --out my_game_lua/opponents.json"))
  for key, character in pairs(exported.characters) do
    if character.is_own then table.insert(keys, key) end
  end
  table.sort(keys)
  love.graphics.setNewFont(18)
  love.graphics.setBackgroundColor(DISCS[0])
  new_match()
end

function love.update(seconds)
  local x, y = love.mouse.getPosition()
  if love.mouse.isDown(1) and math.abs(y - SLIDER.y) < 24 then
    level = 1 + 9 * math.min(math.max((x - SLIDER.x) / SLIDER.width, 0), 1)
    cpu:set_row(row())
  end
  -- The opponent counts its pace in frames, so it is updated 60 times a second on any screen.
  clock = math.min(clock + seconds, 3 * FRAME)
  while clock >= FRAME do
    clock = clock - FRAME
    local move = cpu:update(state)
    if move then state = rules.play(state, move) end
  end
end

function love.mousepressed(x, y)
  if y < 70 then
    if x < 400 then chosen = chosen % #keys + 1 end
    new_match()
  elseif y > TOP and not rules.outcome(state) and rules.turn(state) == YOU then
    for _, column in ipairs(rules.moves(state)) do
      if column == math.floor((x - LEFT) / CELL) + 1 then state = rules.play(state, column) end
    end
  end
end

local function status(name)
  local endings = { "You win!", name .. " wins.", [playertwo.DRAW] = "A draw." }
  if rules.outcome(state) then return endings[rules.outcome(state)] end
  if rules.turn(state) == CPU then return name .. " is thinking." end
  local mood = cpu.decision and cpu.decision.mood or ""
  return mood == "" and "Your move." or ("Your move. %s is %s."):format(name, mood)
end

local function draw_disc(cell, mode, radius)
  local column, above = (cell - 1) % rules.COLUMNS, math.floor((cell - 1) / rules.COLUMNS)
  love.graphics.circle(mode, LEFT + (column + 0.5) * CELL, TOP + (rules.ROWS - above - 0.5) * CELL, radius, 48)
end

function love.draw()
  local graphics, character = love.graphics, exported.characters[keys[chosen]]
  graphics.setColor(0.26, 0.27, 0.46)
  graphics.rectangle("fill", 20, 20, 360, 44, 8)
  graphics.rectangle("fill", 420, 20, 160, 44, 8)
  graphics.rectangle("fill", SLIDER.x, SLIDER.y - 4, SLIDER.width, 8, 4)
  graphics.setColor(0.18, 0.25, 0.62)
  graphics.rectangle("fill", LEFT, TOP, rules.COLUMNS * CELL, rules.ROWS * CELL, 16)
  for cell, owner in ipairs(state.board) do
    graphics.setColor(DISCS[owner])
    draw_disc(cell, "fill", 32)
  end
  graphics.setColor(DISCS[0])
  if state.last then draw_disc(state.last, "fill", 8) end
  for seat, name in ipairs({ "You", character.name }) do
    graphics.setColor(DISCS[seat])
    graphics.circle("fill", 90 * seat - 60, 684, 9)
    graphics.print(name, 90 * seat - 44, 674)
  end
  graphics.setColor(0.94, 0.94, 0.99)
  graphics.setLineWidth(4)
  for _, cell in ipairs(state.line or {}) do draw_disc(cell, "line", 34) end
  graphics.circle("fill", SLIDER.x + (level - 1) / 9 * SLIDER.width, SLIDER.y, 16)
  graphics.printf(character.name .. "  (click to change)", 20, 32, 360, "center")
  graphics.printf("New game", 420, 32, 160, "center")
  graphics.print(("Level %.1f"):format(level), 20, SLIDER.y - 10)
  graphics.printf(character.about, 20, 130, 560)
  graphics.print(status(character.name), 20, 704)
end
