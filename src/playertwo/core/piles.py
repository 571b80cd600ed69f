"""Finding the piles of cards in a state by their paths, such as "players[seat].hand"."""

import copy
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from playertwo.core.errors import RulesError, quote, unknown

#: A step of a path: an attribute, a key or an index.
Step = str | int

_SEEN_BY = ("owner", "team", "others", "everyone", "nobody")
_PATH = re.compile(r"(\w+|\[\w+\])(\.\w+|\[\w+\])*")
_CONTAINERS = (list, tuple, deque, set, frozenset)


class Pile(NamedTuple):
    path: tuple[Step, ...]
    #: The seat whose pile it is, if its path has [seat] in it.
    owner: int | None
    seen_by: str

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return "".join(steps).removeprefix(".")

    def is_seen_by(self, seat: int, teams: Sequence[object]) -> bool:
        if self.owner is None or self.seen_by in ("everyone", "nobody"):
            return self.seen_by == "everyone"
        if self.seen_by == "team" and teams:
            return teams[seat] == teams[self.owner]
        return (seat == self.owner) != (self.seen_by == "others")


class FaceDown(tuple[None, ...]):
    """A pile in a view that cannot be seen: a None for each card."""

    #: The class of the real pile; None where that is one bare card.
    kind: type | None = None


def parse_piles(owner: str, declared: object, seats: int) -> list[Pile]:
    """`owner` is the name of the rules, for messages."""
    if not isinstance(declared, Mapping) or not declared:
        raise RulesError(
            f"{owner}.piles must say who sees each pile, as "
            '{"hands[seat]": "owner", "stock": "nobody", "played": "everyone"}'
        )
    piles = []
    for path, seen_by in declared.items():
        if not isinstance(path, str) or not _PATH.fullmatch(path):
            raise RulesError(f'{owner}.piles: {quote(path)} is not a path such as "hands[seat]"')
        if seen_by not in _SEEN_BY:
            raise RulesError(f"{owner}.piles: {unknown('audience', seen_by, _SEEN_BY)}")
        has_owner = "[seat]" in path
        if not has_owner and seen_by not in ("everyone", "nobody"):
            raise RulesError(f"{owner}.piles: {quote(path)} needs [seat] in it, to have an owner")
        for seat in range(seats) if has_owner else [None]:
            words = re.findall(r"\w+", path.replace("[seat]", f"[{seat}]"))
            steps = tuple(int(word) if word.isdigit() else word for word in words)
            piles.append(Pile(steps, seat, seen_by))
    return piles


def part_at(state: Any, path: Sequence[Step]) -> Any:
    for step in path:
        state = state[step] if _is_indexed(state, step) else getattr(state, str(step))
    return state


def with_parts(whole: Any, parts: Mapping[tuple[Step, ...], Any]) -> Any:
    """A copy with new parts at these paths. It shares all that is not on the way to one."""
    if () in parts:
        return parts[()]
    below: dict[Step, dict[tuple[Step, ...], Any]] = {}
    for path, part in parts.items():
        below.setdefault(path[0], {})[path[1:]] = part
    changes = {step: with_parts(part_at(whole, [step]), rest) for step, rest in below.items()}
    if isinstance(whole, tuple):
        items, names = list(whole), getattr(whole, "_fields", ())
        for step, part in changes.items():
            items[step if isinstance(step, int) else names.index(step)] = part
        return getattr(whole, "_make", tuple)(items)
    twin = copy.copy(whole)
    for step, part in changes.items():
        if _is_indexed(whole, step):
            twin[step] = part
        else:
            object.__setattr__(twin, str(step), part)  # a frozen dataclass allows this too
    return twin


def _is_indexed(holder: Any, step: Step) -> bool:
    return isinstance(step, int) or isinstance(holder, Mapping)


def cards_in(part: Any, is_card: Callable[[Any], bool]) -> Iterator[Any]:
    """At any depth. What is not a card, such as the seat that played one, is passed over."""
    if is_card(part):
        yield part
    elif isinstance(part, (*_CONTAINERS, Mapping)):
        for item in part.values() if isinstance(part, Mapping) else part:
            yield from cards_in(item, is_card)


def face_down(pile: Any, is_card: Callable[[Any], bool]) -> Any:
    """Raises ValueError, with the item, for a pile that holds anything but cards and None."""
    if pile is None or isinstance(pile, FaceDown):
        return pile
    if is_card(pile):
        return FaceDown([None])
    for item in pile if type(pile) in _CONTAINERS else [pile]:
        if item is not None and not is_card(item):
            raise ValueError(item)
    hidden = FaceDown([None] * len(pile))
    hidden.kind = type(pile)
    return hidden
