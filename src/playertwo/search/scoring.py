"""What a style makes of a position, and the scores that stand for winning and losing."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from playertwo.core.errors import InputError, Problems, RulesError, quote
from playertwo.core.params import Number, parse_values
from playertwo.core.rules import End, Rules, Style

#: A win in n moves scores WIN - n, and a loss -(WIN - n). Doubles hold these exactly.
WIN = 1e15
#: A score at least this large, either way, is a win or a loss.
DECISIVE = WIN / 2

#: (state, seat) -> the position's value, or its named terms. It replaces features and weights.
Evaluator: TypeAlias = Callable[[Any, int], float | Mapping[str, float]]


def style_numbers(rules: Rules[Any, Any]) -> dict[str, Number]:
    """Every number in a style for these rules: the search's own, then the game's."""
    numbers = [
        Number("depth", rules.default_depth, 1, rules.max_depth, "Moves looked ahead"),
        Number(
            "depth_weight", 1.0, 0, 10, "Worth of each later move; above 1 it would rather prepare"
        ),
        *rules.style,
    ]
    return {number.name: number for number in numbers}


def full_style(rules: Rules[Any, Any], given: Mapping[str, object]) -> Style:
    """Check part of a style, and fill in the defaults."""
    numbers = style_numbers(rules)
    problems = Problems("style")
    values = parse_values(numbers, given, "name", problems)
    problems.raise_any()
    return {name: values.get(name, number.default) for name, number in numbers.items()}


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


def check_budget(budget: int | None) -> None:
    if budget is not None and budget < 1:
        raise InputError(f"a budget must be at least 1 node, not {budget}")
