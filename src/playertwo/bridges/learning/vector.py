"""Any state as a vector of one length, with a layout learned from sample states.

A number keeps its value, a large integer is taken for a bit mask and spread over its bits, and
anything else, such as a letter of a board, gets an item for each value that it was seen to have.
What never changed in the samples is left out.
"""

import dataclasses
from collections.abc import Iterable, Mapping
from enum import Enum
from numbers import Real
from typing import Any

import numpy as np

#: No item is further from 0.
BOUND = float(2**24)

_MASK = 2**15
_DEEPEST = 16
_Path = tuple[Any, ...]


class Layout:
    """Where each part of a state goes in the vector."""

    def __init__(self, samples: Iterable[Any]) -> None:
        seen: dict[_Path, set[Any]] = {}
        counts: dict[_Path, int] = {}
        total = 0
        for sample in samples:
            total += 1
            for path, leaf in _leaves(sample).items():
                seen.setdefault(path, set()).add(leaf)
                counts[path] = counts.get(path, 0) + 1
        self._numbers: list[_Path] = []
        self._masks: list[_Path] = []
        self._words: list[tuple[_Path, Any]] = []
        bits: list[int] = []
        for path, values in seen.items():
            if len(values) == 1 and counts[path] == total:
                continue
            numbers = [value for value in values if isinstance(value, int | float)]
            if all(isinstance(n, int) for n in numbers) and any(abs(n) >= _MASK for n in numbers):
                bits += [64 * len(self._masks) + bit for bit in _changing_bits(numbers)]
                self._masks.append(path)
            elif numbers:
                self._numbers.append(path)
            self._words += [(path, word) for word in sorted(values.difference(numbers))]
        self._bits = np.array(bits, np.intp)
        self.size = max(1, len(self._numbers) + len(self._words) + len(bits))

    def __call__(self, state: Any) -> Any:
        leaves = _leaves(state)
        numbers = [n if isinstance(n := leaves.get(p), int | float) else 0 for p in self._numbers]
        words = [leaves.get(path) == word for path, word in self._words]
        masks = [n % 2**64 if isinstance(n := leaves.get(p), int) else 0 for p in self._masks]
        bits = np.unpackbits(np.array(masks, "<u8").view(np.uint8), bitorder="little")[self._bits]
        vector = np.concatenate([np.array(numbers, float), words, bits, [0]])[: self.size]
        return np.clip(np.nan_to_num(vector), -BOUND, BOUND).astype(np.float32)


def _changing_bits(masks: list[Any]) -> list[int]:
    """All up to the highest that changed, since a rare one may not have been seen."""
    changed = 0
    for mask in masks:
        changed |= (mask ^ masks[0] or mask * (len(masks) == 1)) % 2**64
    return list(range(changed.bit_length()))


def _leaves(state: Any) -> dict[_Path, Any]:
    found: dict[_Path, Any] = {}

    def walk(value: Any, path: _Path) -> None:
        if isinstance(value, np.generic | np.ndarray):
            value = value.tolist()
        if isinstance(value, int | float):
            found[path] = value + 0
        elif isinstance(value, Real):
            found[path] = float(value)
        elif (
            value is None or isinstance(value, Enum) or (isinstance(value, str) and len(value) < 2)
        ):
            found[path] = str(value)
        elif len(path) < _DEEPEST:
            for key, part in _parts(value):
                walk(part, (*path, key))

    walk(state, ())
    return found


def _parts(value: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(value, Mapping):
        return value.items()
    if isinstance(value, set | frozenset):
        return ((member, 1) for member in sorted(value, key=repr))
    if isinstance(value, bytes | bytearray):
        return enumerate(value.decode("latin-1"))
    if isinstance(value, Iterable):
        return enumerate(value)
    if dataclasses.is_dataclass(value):
        return ((field.name, getattr(value, field.name)) for field in dataclasses.fields(value))
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    return () if callable(value) else ((name, getattr(value, name, None)) for name in names)
