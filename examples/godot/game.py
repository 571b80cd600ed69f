"""A Godot 4 game with a bot of its own: playertwo calibrate examples/godot/game.py"""

from playertwo.bridges import from_program

command = ["godot", "--headless", "--path", "duel", "--script", "lab.gd"]
game = from_program(command, socket=True)
