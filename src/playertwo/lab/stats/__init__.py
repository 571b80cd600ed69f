"""Intervals, ratings and tests. Nothing here plays a game."""
