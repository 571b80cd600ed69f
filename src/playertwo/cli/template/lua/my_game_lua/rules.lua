-- A small working game. Replace these rules with your own, and run `playertwo check my_game.py`.
-- A state can be any tables, numbers and strings. No function may change the one that it is given.
local playertwo = require("playertwo")

local COLUMNS, ROWS = 7, 6
local rules = { about = "Drop discs into columns, and get four in a row.", COLUMNS = COLUMNS, ROWS = ROWS }

--- Every four cells in a row, and those through each cell. Cells are numbered along the bottom row first.
local lines, lines_through = {}, {}
for cell = 1, COLUMNS * ROWS do lines_through[cell] = {} end
for cell = 1, COLUMNS * ROWS do
  local column, row = (cell - 1) % COLUMNS, math.floor((cell - 1) / COLUMNS)
  for _, way in ipairs({ { 1, 0 }, { 0, 1 }, { 1, 1 }, { -1, 1 } }) do
    local last, step = column + 3 * way[1], way[1] + COLUMNS * way[2]
    if last >= 0 and last < COLUMNS and row + 3 * way[2] < ROWS then
      local line = { cell, cell + step, cell + 2 * step, cell + 3 * step }
      table.insert(lines, line)
      for _, each in ipairs(line) do table.insert(lines_through[each], line) end
    end
  end
end

--- A cell holds the seat whose disc is in it, or 0.
function rules.start()
  local board = {}
  for cell = 1, COLUMNS * ROWS do board[cell] = 0 end
  return { board = board, turn = 1, discs = 0 }
end

function rules.turn(state) return state.turn end

function rules.moves(state)
  local moves = {}
  for _, column in ipairs({ 4, 3, 5, 2, 6, 1, 7 }) do
    if state.board[COLUMNS * (ROWS - 1) + column] == 0 then moves[#moves + 1] = column end
  end
  return moves
end

function rules.play(state, column)
  local board, cell, seat = { (table.unpack or unpack)(state.board) }, column, state.turn
  while board[cell] ~= 0 do cell = cell + COLUMNS end
  board[cell] = seat
  local after = { board = board, turn = 3 - seat, discs = state.discs + 1, last = cell }
  for _, line in ipairs(lines_through[cell]) do
    if board[line[1]] == seat and board[line[2]] == seat and board[line[3]] == seat and board[line[4]] == seat then
      after.winner, after.line = seat, line
    end
  end
  return after
end

--- Nil while the game goes on; then the winner's seat, or a draw.
function rules.outcome(state)
  return state.winner or state.discs == COLUMNS * ROWS and playertwo.DRAW or nil
end

--- Optional, but quicker: text that is equal only for the same position.
function rules.key(state) return table.concat(state.board) end

-- Features give characters their styles, as a weight for each.
rules.style = {
  { name = "attack", default = 1, help = "Its discs in lines that are still open" },
  { name = "danger", default = -1, help = "The same, for its rival" },
}

function rules.features(state, seat)
  local board, attack, danger = state.board, 0, 0
  for index = 1, #lines do
    local line, mine, theirs = lines[index], 0, 0
    for place = 1, 4 do
      local owner = board[line[place]]
      if owner == seat then mine = mine + 1 elseif owner ~= 0 then theirs = theirs + 1 end
    end
    if theirs == 0 then attack = attack + mine * mine end
    if mine == 0 then danger = danger + theirs * theirs end
  end
  return { attack = attack, danger = danger }
end

return rules
