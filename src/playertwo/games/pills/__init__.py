"""Pills: the rules of Dr. Mario (Nintendo, 1990), and meatfighter's published AI for it.

The functions here read a state of `Pills.rules`, for evaluators of your own, plain or compiled.
"""

from playertwo.games.pills.bottle import EMPTY, HEIGHT, WIDTH, colour_at, is_virus
from playertwo.games.pills.game import Pills
from playertwo.games.pills.metrics import metrics

__all__ = ["EMPTY", "HEIGHT", "WIDTH", "Pills", "colour_at", "is_virus", "metrics"]
