"""Finding the piles of cards in a state by their paths, such as "players[seat].hand"."""

import copy
import itertools
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from playertwo.core.errors import RulesError, quote, unknown
from playertwo.core.sandbox.naming import outline

#: A step of a path: an attribute, a key or an index.
Step = str | int

#: As a step, it stands for every item of a list.
_EACH = "[each]"
_SEEN_BY = ("owner", "team", "others", "everyone", "nobody")
_PATH = re.compile(r"(\w+|\[\w+\])(\.\w+|\[\w+\])*")
_CONTAINERS = (list, tuple, deque, set, frozenset)
_MOST_PARTS = 2000  # of a state that are looked through for a pile, nearest first


class Pile(NamedTuple):
    """One pile of cards in a state, and who sees it."""

    path: tuple[Step, ...]
    #: The seat whose pile it is, if its path has [seat] in it.
    owner: int | None
    seen_by: str

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return "".join(steps).removeprefix(".").replace(f".{_EACH}", _EACH)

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
        if _EACH in path and seen_by != "everyone":
            raise RulesError(f"{owner}.piles: {quote(path)} has {_EACH}, so everyone must see it")
        for seat in range(seats) if has_owner else [None]:
            words = re.findall(r"\[each\]|\w+", path.replace("[seat]", f"[{seat}]"))
            steps = tuple(int(word) if word.isdigit() else word for word in words)
            piles.append(Pile(steps, seat, seen_by))
    return piles


def part_at(state: Any, path: Sequence[Step]) -> Any:
    for place, step in enumerate(path):
        if step == _EACH:
            return [part_at(item, path[place + 1 :]) for item in state]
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


def _is_indexed(holder: object, step: Step) -> bool:
    return isinstance(step, int) or isinstance(holder, Mapping)


def unlisted_piles(
    state: Any, other: Any, piles: Sequence[Pile], is_card: Callable[[Any], bool]
) -> Iterator[Pile]:
    """The lists of cards outside `piles` that differ between the first states of two deals."""
    listed = [pile.path[: (*pile.path, _EACH).index(_EACH)] for pile in piles]
    waiting: deque[tuple[tuple[Step, ...], Any, Any]] = deque([((), state, other)])
    for _ in range(_MOST_PARTS):
        if not waiting:
            return
        path, part, twin = waiting.popleft()
        if path in listed or part is twin or is_card(part):
            continue
        if type(part) in _CONTAINERS and len(part) > 1 and all(map(is_card, part)):
            if outline(part, 3) != outline(twin, 3):
                yield Pile(path, None, "nobody")
            continue
        twins = _parts_of(twin)
        waiting += [((*path, s), each, twins.get(s)) for s, each in _parts_of(part).items()]


def _parts_of(whole: object) -> Mapping[Any, Any]:
    if isinstance(whole, list | tuple):
        return dict(zip(getattr(whole, "_fields", itertools.count()), whole, strict=False))
    return whole if isinstance(whole, Mapping) else attributes_of(whole)


def attributes_of(whole: object) -> dict[str, Any]:
    names = [*getattr(whole, "__dict__", ()), *getattr(whole, "__slots__", ())]
    return {name: getattr(whole, name) for name in names if hasattr(whole, name)}


def cards_in(part: object, is_card: Callable[[object], bool]) -> Iterator[Any]:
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
