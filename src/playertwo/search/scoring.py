"""The scores that stand for winning and losing."""

from playertwo.core.rules import End

#: A win in n moves scores WIN - n, and a loss -(WIN - n). Doubles hold these exactly.
WIN = 1e15
#: A score at least this large, either way, is a win or a loss.
DECISIVE = WIN / 2


def ending_score(outcome: int, seat: int, moves: int) -> float:
    """The score, for `seat`, of a game that ends after `moves` moves. A draw scores 0."""
    if outcome == End.DRAW:
        return 0.0
    return WIN - moves if outcome == seat else moves - WIN


def ending_terms(score: float) -> dict[str, float]:
    """The one term of a win or a loss; none for any other score."""
    return {"win" if score > 0 else "loss": score} if abs(score) >= DECISIVE else {}
