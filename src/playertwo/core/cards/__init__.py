"""Card games: from a declaration of the piles to what a seat sees, and to deals that fit it."""
