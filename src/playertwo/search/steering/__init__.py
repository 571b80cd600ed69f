"""The search of games that are steered all the time, and its model of the rivals."""
