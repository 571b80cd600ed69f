"""Searches: rules and a style go in, ranked candidates come out. None of them reads a clock."""
