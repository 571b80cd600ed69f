"""Lets the lab play the Godot 4 game in my_game_godot/. Nothing here ships.

Its characters are in my_game_characters/. After you edit or calibrate them, run:
playertwo export my_game.py --out my_game_godot/opponents.json
"""

from playertwo.bridges import from_program

# If Godot is not on your PATH, put its whole path in place of the first word.
command = ["godot", "--headless", "--path", "my_game_godot", "--script", "lab.gd"]
game = from_program(command, socket=True, timeout=120)
