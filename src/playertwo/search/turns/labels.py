"""A label stands for a move in any copy of a position, and so can be kept in a plan."""

import re
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias

from playertwo.core.model import Model
from playertwo.core.model.base import are_equal
from playertwo.core.sandbox.plain import is_plain

Label: TypeAlias = Hashable
#: The moves to make in a turn. Any that has become illegal is passed over.
TurnPlan: TypeAlias = tuple[Label, ...]

_WORDS = re.compile(r"[^\W\d_]+|\d+")


class _Named(NamedTuple):
    """For a move that is not plain data. The second field keeps it from equalling one that is."""

    name: str
    marker: type = object


def label_of(model: Model, move: Any) -> Label:
    return move if is_plain(move) else _Named(model.rules.move_name(move))


def place_of(model: Model, label: Label, moves: list[Any]) -> int | None:
    if type(label) is _Named:
        names = list(map(model.rules.move_name, moves))
        return names.index(label.name) if label.name in names else None
    try:
        return moves.index(label) if label in moves else None
    except Exception:  # another move's `__eq__` takes only its own kind
        return next((place for place, move in enumerate(moves) if are_equal(label, move)), None)


def without(plan: TurnPlan, label: Label) -> TurnPlan:
    """The plan, less the first move that has this label."""
    place = plan.index(label) if label in plan else len(plan)
    return plan[:place] + plan[place + 1 :]


def likenesses(names: Sequence[str], name: str) -> list[float]:
    """How like `name` each of `names` is, from 0 to 1.

    Moves are mostly named by a verb, a piece and then a target. So the earlier words count for
    more, and a number that is near counts for something.
    """
    words = words_of(name)
    whole = sum(1 / place for place in range(1, len(words) + 1)) or 1.0
    return [_shared(words, words_of(other)) / whole for other in names]


def words_of(name: str) -> list[str]:
    """Its runs of letters, and of digits."""
    return _WORDS.findall(name)


def number_in(word: str) -> int:
    """What its first nine digits say; or -1, for a word of letters."""
    return int(word[:9]) if word.isdecimal() else -1


def _shared(words: list[str], others: list[str]) -> float:
    shared = 0.0
    for place, (word, other) in enumerate(zip(words, others, strict=False), 1):
        if word == other:
            shared += 1 / place
        elif number_in(word) >= 0 and number_in(other) >= 0:
            shared += 1 / place / (1 + abs(number_in(word) - number_in(other))) / 2
        elif place == 1:
            break
    return shared
