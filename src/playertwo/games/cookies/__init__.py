"""Cookies: the VS mode of Yoshi's Cookie (SNES, 1993), and its nine-step CPU."""

from playertwo.games.cookies.game import Cookies

__all__ = ["Cookies"]
