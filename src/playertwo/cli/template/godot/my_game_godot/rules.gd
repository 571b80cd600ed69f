## A small working game. Replace these rules with your own, and run `playertwo check my_game.py`.
## A state can be any arrays, dictionaries and objects. No method may change the one that it is given.

const Playertwo = preload("res://addons/playertwo/playertwo.gd")

const COLUMNS = 7
const ROWS = 6
const EMPTY = -1

var about = "Drop discs into columns, and get four in a row."
## Features give characters their styles, as a weight for each.
var style = [
	{"name": "attack", "default": 1, "help": "Its discs in lines that are still open"},
	{"name": "danger", "default": -1, "help": "The same, for its rival"},
]
## For each cell, every four in a row through it. Cells are numbered along the bottom row first.
var _lines_through = []


func _init():
	for _cell in range(COLUMNS * ROWS):
		_lines_through.append([])
	for cell in range(COLUMNS * ROWS):
		for way in [[1, 0], [0, 1], [1, 1], [-1, 1]]:
			var last = cell % COLUMNS + 3 * way[0]
			var step = way[0] + COLUMNS * way[1]
			if last >= 0 and last < COLUMNS and cell + 3 * step < COLUMNS * ROWS:
				var line = [cell, cell + step, cell + 2 * step, cell + 3 * step]
				for each in line:
					_lines_through[each].append(line)


## GDScript is slow, so each seat's `open` lines are kept up to date, move by move.
func start(_random):
	var board = []
	for _cell in range(COLUMNS * ROWS):
		board.append(EMPTY)
	return {"board": board, "turn": 0, "winner": null, "open": [0, 0], "last": -1}


func turn(state):
	return state.turn


func moves(state):
	var free_columns = []
	for column in [3, 2, 4, 1, 5, 0, 6]:
		if state.board[COLUMNS * (ROWS - 1) + column] == EMPTY:
			free_columns.append(column)
	return free_columns


func play(state, column):
	var after = state.duplicate(true)
	var board = after.board
	var seat = state.turn
	var cell = column
	while board[cell] != EMPTY:
		cell += COLUMNS
	for line in _lines_through[cell]:
		var discs = [board[line[0]], board[line[1]], board[line[2]], board[line[3]]]
		var mine = discs.count(seat)
		var theirs = discs.count(1 - seat)
		if theirs == 0:
			after.open[seat] += 2 * mine + 1
		if mine == 0:
			after.open[1 - seat] -= theirs * theirs
		if mine == 3:
			after.winner = seat
	board[cell] = seat
	after.turn = 1 - seat
	after.last = cell
	return after


## Null while the game goes on; then the winner's seat, or a draw.
func outcome(state):
	if state.winner == null and not state.board.has(EMPTY):
		return Playertwo.DRAW
	return state.winner


## Optional, but quicker: text that is equal only for the same position.
func key(state):
	return str(state.board)


func features(state, seat):
	return {"attack": state.open[seat], "danger": state.open[1 - seat]}
