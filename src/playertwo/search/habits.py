"""Reading the rounds so far for what a seat is likely to do next."""

from collections.abc import Sequence

_FADING = 0.9  # what each round counts for beside the next
#: How much more a round counts if it followed one like the latest: one in which the seat made the
#: same move, and again if every seat did. People repeat a winning move and shift from a losing one.
_SAME_CONTEXT = 3
_ROUNDS_TO_TRUST = 3  # after this many it is half sure of a habit


def expected_moves(rounds: Sequence[Sequence[int | None]], seat: int) -> dict[int, float]:
    """A weight for each move that the seat has made. Moves are given by their codes."""
    weights: dict[int, float] = {}
    for index, moves in enumerate(rounds):
        weight = _FADING ** (len(rounds) - 1 - index)
        if index and rounds[index - 1][seat] == rounds[-1][seat]:
            weight *= _SAME_CONTEXT**2 if rounds[index - 1] == rounds[-1] else _SAME_CONTEXT
        if (move := moves[seat]) is not None:
            weights[move] = weights.get(move, 0.0) + weight
    return weights


def trust(rounds: int) -> float:
    """From 0 to 1: how far so many rounds can be relied on."""
    return rounds / (rounds + _ROUNDS_TO_TRUST)
