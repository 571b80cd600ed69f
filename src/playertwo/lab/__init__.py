"""Headless matches, and checks on a game."""

from playertwo.lab.checking import Fault, check
from playertwo.lab.match import GameResult, MatchResult, play_match

__all__ = ["Fault", "GameResult", "MatchResult", "check", "play_match"]
