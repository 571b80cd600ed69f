## The window: a board to click on, a choice of character, and a slider.
extends Node2D

const Playertwo = preload("res://addons/playertwo/playertwo.gd")
const Rules = preload("res://rules.gd")

const YOU = 0
const CPU = 1
const CELL = 80.0
const CORNER = Vector2(20, 180)
const COLOURS = {-1: Color(0.08, 0.08, 0.18), YOU: Color(1, 0.81, 0.33), CPU: Color(1, 0.44, 0.49)}

var rules = Rules.new()
var keys = []
var exported
var cpu
var state


func _ready():
	# Godot loads JSON as a resource, and so takes it into an exported game.
	var file = load("res://opponents.json")
	if file == null:
		$Status.text = "Run: playertwo export my_game.py --out my_game_godot/opponents.json"
		return
	exported = file.data
	for key in exported["characters"]:
		if exported["characters"][key]["is_own"]:
			keys.append(key)
			$Character.add_item(exported["characters"][key]["name"])
	$Character.select(0)
	$Character.item_selected.connect(_on_character_selected)
	$Level.value_changed.connect(_on_level_changed)
	$Again.pressed.connect(new_match)
	new_match()


## The opponent counts its pace in frames, and this is called 60 times a second on any screen.
func _physics_process(_delta):
	var move = cpu.update(state) if cpu else null
	if move != null:
		show_state(rules.play(state, move))


func _unhandled_input(event):
	var is_click = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	if cpu and is_click and event.pressed and is_your_turn():
		var place = (event.position - CORNER) / CELL
		if place.y >= 0 and floori(place.x) in rules.moves(state):
			show_state(rules.play(state, floori(place.x)))


func _draw():
	draw_rect(Rect2(CORNER, Vector2(Rules.COLUMNS, Rules.ROWS) * CELL), Color(0.18, 0.25, 0.62))
	for cell in range(Rules.COLUMNS * Rules.ROWS if cpu else 0):
		var above = floori(float(cell) / Rules.COLUMNS)
		var centre = CORNER + Vector2(cell % Rules.COLUMNS + 0.5, Rules.ROWS - above - 0.5) * CELL
		draw_circle(centre, 32, COLOURS[state.board[cell]])
		if cell == state.last:
			draw_circle(centre, 8, COLOURS[-1])


func row():
	return Playertwo.row_of(exported, keys[$Character.selected], $Level.value)


func new_match():
	cpu = Playertwo.opponent(rules, row(), {"seat": CPU, "seed": randi()})
	show_state(rules.start(null))


func is_your_turn():
	return rules.outcome(state) == null and rules.turn(state) == YOU


func show_state(new_state):
	state = new_state
	var character = exported["characters"][keys[$Character.selected]]
	var endings = {YOU: "You win!", CPU: character["name"] + " wins.", Playertwo.DRAW: "A draw."}
	var waiting = "Your move. You are yellow." if is_your_turn() else "Thinking."
	$Status.text = endings.get(rules.outcome(state), waiting)
	$About.text = "Level %.1f. %s" % [$Level.value, character["about"]]
	queue_redraw()


func _on_character_selected(_index):
	new_match()


func _on_level_changed(_level):
	cpu.set_row(row())
	show_state(state)
