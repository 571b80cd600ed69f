"""What a style makes of a position, and the scores that stand for winning and losing."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from playertwo.core.errors import RulesError, quote
from playertwo.core.rules import End, Rules, Style

#: A win in n moves scores WIN - n, and a loss -(WIN - n). Doubles hold these exactly.
WIN = 1e15
#: A score at least this large, either way, is a win or a loss.
DECISIVE = WIN / 2

#: (state, seat) -> the position's value, or its named terms. It replaces features and weights.
Evaluator: TypeAlias = Callable[[Any, int], float | Mapping[str, float]]


def value_terms(
    rules: Rules[Any, Any], evaluator: Evaluator | None, style: Style, state: Any, seat: int
) -> Mapping[str, float]:
    """The named terms that add up to a position's value."""
    if evaluator is not None:
        value = evaluator(state, seat)
        if value is None:
            raise RulesError("the evaluator returned None; it must return the position's value")
        return value if isinstance(value, Mapping) else {"evaluator": value}
    features = rules.features(state, seat)
    try:
        return {name: style[name] * feature for name, feature in features.items()}
    except KeyError as error:
        raise RulesError(
            f"{type(rules).__name__}.features() gave {quote(error.args[0])}, which has no weight; "
            "add a Number with that name to the rules' style"
        ) from None


def ending_score(outcome: int, seat: int, moves: int) -> float:
    """The score, for `seat`, of a game that ends after `moves` moves. A draw scores 0."""
    if outcome == End.DRAW:
        return 0.0
    return WIN - moves if outcome == seat else moves - WIN


def ending_terms(score: float) -> dict[str, float]:
    """The one term of a win or a loss; none for any other score."""
    return {"win" if score > 0 else "loss": score} if abs(score) >= DECISIVE else {}
