"""Lets the lab play the LÖVE game in my_game_lua/, through plain Lua. Nothing here ships.

Its characters are in my_game_characters/. After you edit or calibrate them, run:
playertwo export my_game.py --out my_game_lua/opponents.json
"""

import shutil

from playertwo.bridges import from_program

lua = next(filter(shutil.which, ["lua5.4", "lua54", "luajit"]), "lua")
game = from_program([lua, "my_game_lua/lab.lua"])
