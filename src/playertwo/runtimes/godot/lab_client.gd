## Lets playertwo's lab play a Godot 4 game, over a socket on this machine. A game need not ship it.
extends RefCounted

const Playertwo = preload("playertwo.gd")
const NEWLINE = 10

var _peer = StreamPeerTCP.new()


## Answer the lab until it has finished.
func serve(rules):
	_peer.connect_to_host("127.0.0.1", OS.get_environment("PLAYERTWO_PORT").to_int())
	_peer.poll()
	while _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
		_peer.poll()
	var hello = Playertwo.hello(rules)
	hello["token"] = OS.get_environment("PLAYERTWO_TOKEN")
	_send(hello)
	var line = _read_line()
	while line != "":
		var request = JSON.parse_string(line)
		if request["type"] == "match":
			var result = Playertwo.answer(rules, request)
			if Engine.has_meta(Playertwo.ERROR):
				result = {"type": "error", "message": Engine.get_meta(Playertwo.ERROR)}
			_send(result)
		line = _read_line()


func _send(message):
	_peer.put_data((JSON.stringify(message) + "\n").to_utf8_buffer())


## Empty once the lab has gone. It sends nothing more until it has had its answer.
func _read_line():
	var bytes = PackedByteArray()
	while bytes.is_empty() or bytes[bytes.size() - 1] != NEWLINE:
		_peer.poll()
		if _peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
			return ""
		var got = _peer.get_data(maxi(_peer.get_available_bytes(), 1))
		if got[0] != OK:
			return ""
		bytes.append_array(got[1])
	return bytes.get_string_from_utf8()
