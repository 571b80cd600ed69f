"""Lets the lab play the C# game in my_game_csharp/. Nothing here ships.

Its characters are in my_game_characters/. After you edit or calibrate them, run:
playertwo export my_game.py --out my_game_csharp/opponents.json
"""

from playertwo.bridges import from_program

game = from_program(
    ["dotnet", "my_game_csharp/.build/lab/game.dll", "--lab"],
    build=["dotnet", "build", "my_game_csharp", "-c", "Release", "-o", "my_game_csharp/.build/lab"],
)
