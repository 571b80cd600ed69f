"""Cars: Tyler Porter's Pocket League (Game Boy, 2021), tick for tick, and its CPU."""

from playertwo.games.cars.game import Cars

__all__ = ["Cars"]
