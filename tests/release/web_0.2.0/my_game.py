"""Lets the lab play the browser game in my_game_web/, through Node. Nothing here ships.

Its characters are in my_game_characters/. After you edit or calibrate them, run:
playertwo export my_game.py --out my_game_web/opponents.json
"""

from playertwo.bridges import from_program

game = from_program(["node", "my_game_web/lab.mjs"])
