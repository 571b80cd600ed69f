"""What one path leads to in many positions, and the steps that go on from there."""

import itertools
import numbers
from array import array
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from playertwo.core.learned.paths import (
    ABSENT,
    Path,
    Step,
    Viewer,
    getter,
    label_of,
    summary_getter,
)
from playertwo.core.sandbox.contents import attributes_of
from playertwo.core.sandbox.introspection import is_generator, pygame_name

ANY_VIEWER = Viewer(0, 1)

_MOST_STEPS = 64  # from one object or dict
_PIECE_DEPTH = 3
_PYGAME_LISTS = ("Rect", "FRect", "Vector2", "Vector3")


class Samples(NamedTuple):
    """In the order of play. Positions that have nothing at the path are left out."""

    path: Path
    values: list[Any]
    #: Whose position each is.
    viewers: list[Viewer]

    def step(self, step: Step) -> "Samples":
        getters = {viewer: getter((step,), viewer) for viewer in set(self.viewers)}
        values, viewers = [], []
        for value, viewer in zip(self.values, self.viewers, strict=True):
            try:
                values.append(getters[viewer](value))
            except ABSENT:
                continue
            viewers.append(viewer)
        return Samples((*self.path, step), values, viewers)

    @property
    def present(self) -> list[Any]:
        return [value for value in self.values if value is not None]

    def all(self, test: Callable[[Any], bool]) -> bool:
        """Whether there is anything but None, and all of that passes."""
        return bool(present := self.present) and all(map(test, present))


def samples_of(values: Iterable[Any]) -> Samples:
    """Of things that belong to no position, such as all the pieces that were seen."""
    listed = list(values)
    return Samples((), listed, [ANY_VIEWER] * len(listed))


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real | np.bool_) and not isinstance(value, Enum)


def is_whole(value: object) -> bool:
    return isinstance(value, numbers.Integral) and not isinstance(value, bool | Enum)


def is_atom(value: object) -> bool:
    return value is None or isinstance(value, str | Enum) or is_number(value)


def is_plain(value: object) -> bool:
    """An atom, or a tuple of them."""
    return is_atom(value) or (isinstance(value, tuple) and all(map(is_plain, value)))


def is_list(value: Any) -> bool:
    """Whether it has items in an order, which are not named."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    if isinstance(value, list | tuple | deque | bytes | bytearray | array):
        return not hasattr(value, "_fields")
    return pygame_name(type(value)) in _PYGAME_LISTS


def is_collection(value: Any) -> bool:
    """pygame's groups of sprites are collections too."""
    return is_list(value) or isinstance(value, Set) or hasattr(type(value), "sprites")


def named_steps(samples: Samples) -> list[Step]:
    """To the fields of objects, or the items of dicts: the commonest, in their own order."""
    counts: Counter[Step] = Counter()
    for value in samples.present:
        counts.update(_named_steps(value))
    common = {step for step, _ in counts.most_common(_MOST_STEPS)}
    return [step for step in counts if step in common]


def leaves(pieces: Samples, depth: int = _PIECE_DEPTH) -> Iterator[Samples]:
    """The plain values in small things, such as pieces or cards."""
    if pieces.all(is_atom):
        yield pieces
    elif depth:
        steps = named_steps(pieces)
        if pieces.all(is_list):
            lengths = set(map(len, pieces.present))
            places = range(min(max(lengths), _PIECE_DEPTH + 1)) if len(lengths) == 1 else (0, -1)
            steps = [Step("item", place) for place in places]
        for step in steps:
            yield from leaves(pieces.step(step), depth - 1)


def variety(values: Iterable[Any]) -> int:
    return len(set(values))


def telling_paths(pieces: Samples, candidates: Sequence[Samples], most: int) -> tuple[Path, ...]:
    """As many of the candidates, in their order, as sort the pieces into at most `most` kinds."""
    chosen: list[Path] = []
    kinds = 1
    for candidate in candidates:
        summary = summary_getter([*chosen, candidate.path], ANY_VIEWER)
        with_it = variety(map(summary, pieces.present))
        if kinds < with_it <= most:
            chosen, kinds = [*chosen, candidate.path], with_it
    return tuple(chosen)


def labels_of(values: Iterable[Any]) -> tuple[str, ...]:
    """The commonest first."""
    counts: Counter[str] = Counter()
    for value, count in Counter(values).items():
        counts[label_of(value)] += count
    return tuple(sorted(counts, key=lambda label: (-counts[label], label)))


def edges_of(values: Iterable[Any], most: int) -> tuple[float, ...]:
    """Cuts that sort numbers into at most `most` ranges: one for each value, or else equally full.

    Good play reaches numbers that the sampled games did not, so spare ranges go on from the last.
    """
    numbers = np.array([value for value in values if value is not None], float)
    numbers = numbers[np.isfinite(numbers)]
    levels = np.unique(numbers)
    if len(levels) > most:
        shares = np.linspace(0, 1, most - most // 8)
        levels = np.unique(np.quantile(numbers, shares, method="nearest"))
    found = levels.tolist()
    if len(found) > 4:
        doubles = found[-3] > 0 and found[-1] == 2 * found[-2] == 4 * found[-3]
        step = (found[-1] - found[0]) / (len(found) - 1)
        for _ in range(min(most - len(found), most if doubles else len(found) // 4)):
            found.append(2 * found[-1] if doubles else found[-1] + step)
    return tuple(float(f"{(a + b) / 2:.6g}") for a, b in itertools.pairwise(found))


def _named_steps(value: Any) -> list[Step]:
    if isinstance(value, Mapping):
        return [
            Step("key", key) if type(key) in (str, int) else Step("value", place)
            for place, key in enumerate(value)
        ]
    if isinstance(value, tuple):
        return [Step("field", name) for name in getattr(value, "_fields", ())]
    if is_atom(value) or callable(value) or is_generator(type(value)) or hasattr(value, "__spec__"):
        return []
    names = [name for name in attributes_of(value) if isinstance(name, str)]
    return [Step("field", name) for name in names if not name.startswith("__")]
