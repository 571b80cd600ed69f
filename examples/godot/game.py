"""A Godot 3 game with a bot of its own: playertwo calibrate examples/godot/game.py"""

from playertwo.bridges import from_program

game = from_program(["godot3-server", "--path", "duel", "--script", "lab.gd"], socket=True)
