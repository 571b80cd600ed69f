"""Headless matches."""

from playertwo.lab.match import GameResult, MatchResult, play_match

__all__ = ["GameResult", "MatchResult", "play_match"]
