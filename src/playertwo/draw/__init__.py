"""Drawing and sound for a game's Scene. Below the arcade, only this needs pygame."""

from playertwo.draw import theme
from playertwo.draw.canvas import Canvas
from playertwo.draw.effects import Effects
from playertwo.draw.scene import Scene
from playertwo.draw.sound import Tune
from playertwo.draw.theme import Colour, mix

__all__ = ["Canvas", "Colour", "Effects", "Scene", "Tune", "mix", "theme"]
