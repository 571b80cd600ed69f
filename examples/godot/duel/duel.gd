# Two ships slide up and down, and shoot across at each other. It knows nothing of playertwo.
extends RefCounted

const HEIGHT = 100.0
const HALF_SHIP = 7.0
const FLIGHT_FRAMES = 40
const RELOAD_FRAMES = 45
const MOST_FRAMES = 60 * 120

var rng = RandomNumberGenerator.new()
var ships = []
var frame = 0


class Ship:
	var y = 50.0
	var lives = 5
	var reload = 0
	var shots = 0
	var incoming = []
	# The bot's settings, and how far off its aim is until its next shot.
	var reaction
	var aim_error
	var aggression
	var offset = 0.0


func _init(match_seed, bots):
	rng.seed = match_seed
	for bot in bots:
		var ship = Ship.new()
		ship.y = rng.randf_range(0, HEIGHT)
		ship.reaction = bot.reaction
		ship.aim_error = bot.aim_error
		ship.aggression = bot.aggression
		ships.append(ship)


func is_over():
	return ships[0].lives <= 0 or ships[1].lives <= 0 or frame >= MOST_FRAMES


func step():
	frame += 1
	var seen = [ships[1].y, ships[0].y]
	for seat in 2:
		_steer(ships[seat], ships[1 - seat], seen[seat])
	for ship in ships:
		ship.reload -= 1
		if ship.incoming.size() > 0 and frame - ship.incoming[0].fired >= FLIGHT_FRAMES:
			if abs(ship.incoming.pop_front().y - ship.y) < HALF_SHIP:
				ship.lives -= 1


func _steer(ship, rival, rival_y):
	for shot in ship.incoming:
		if frame >= shot.noticed and abs(shot.y - ship.y) < HALF_SHIP + 2:
			ship.y = clamp(ship.y + shot.escape, 0, HEIGHT)
			return
	var gap = clamp(rival_y + ship.offset, 0, HEIGHT) - ship.y
	ship.y += clamp(gap, -0.6, 0.6)
	if ship.reload <= 0 and abs(gap) < 1 + 12 * ship.aggression:
		var noticed = frame + rival.reaction * rng.randf_range(0.3, 1.7)
		var escape = 1 if ship.y < HEIGHT / 2 else -1
		rival.incoming.append({"y": ship.y, "fired": frame, "noticed": noticed, "escape": escape})
		ship.reload = RELOAD_FRAMES + rng.randi_range(0, 20)
		ship.shots += 1
		ship.offset = ship.aim_error * rng.randf_range(-1, 1)
