# All that the game adds for playertwo's lab. docs/protocol.md says what the messages mean.
extends SceneTree

const Duel = preload("res://duel.gd")
const KNOBS = [
	{"name": "reaction", "easiest": 40, "hardest": 20, "low": 5, "high": 120, "help": "Frames"},
	{"name": "aim_error", "easiest": 25, "hardest": 2, "low": 0, "high": 60},
	{"name": "aggression", "default": 0.5, "low": 0, "high": 1, "help": "How soon it fires"},
]

var peer = StreamPeerTCP.new()


func _initialize():
	peer.connect_to_host("127.0.0.1", OS.get_environment("PLAYERTWO_PORT").to_int())
	peer.poll()
	while peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
		peer.poll()
	var token = OS.get_environment("PLAYERTWO_TOKEN")
	send({"type": "hello", "protocol": 1, "token": token, "name": "duel", "seats": 2, "knobs": KNOBS})
	var line = read_line()
	while line != "":
		var request = JSON.parse_string(line)
		if request.type == "match":
			play(request)
		line = read_line()
	quit()


func play(request):
	var duel = Duel.new(int(request.seed), [request.players[0].knobs, request.players[1].knobs])
	while not duel.is_over():
		duel.step()
	var stats = []
	for ship in duel.ships:
		stats.append({"lives": ship.lives, "shots": ship.shots})
	var lead = stats[0].lives - stats[1].lives
	var winner = null if lead == 0 else 0 if lead > 0 else 1
	send({"type": "result", "id": request.id, "winner": winner, "frames": duel.frame, "stats": stats})


func send(message):
	peer.put_data((JSON.stringify(message) + "\n").to_utf8_buffer())


func read_line():
	var bytes = PackedByteArray()
	while bytes.size() == 0 or bytes[bytes.size() - 1] != 10:
		peer.poll()
		var got = peer.get_data(maxi(peer.get_available_bytes(), 1))
		if got[0] != OK:
			return ""
		bytes.append_array(got[1])
	return bytes.get_string_from_utf8()
