"""Attaching an action game as it is: its moves are found by trying buttons on copies of it."""
