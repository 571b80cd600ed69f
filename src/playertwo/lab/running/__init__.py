"""Playing many games: on which workers, how a faulty opponent forfeits, and what is stored."""
