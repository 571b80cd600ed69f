"""Comparing, copying and naming users' states and moves, whatever objects they are made of."""
