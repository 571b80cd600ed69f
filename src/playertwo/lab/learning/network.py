"""The terms of an evaluation that is being learned, and how they fold into its patterns' tables."""

import functools
import math
from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from playertwo.core.learned.learner import Episodes
from playertwo.core.learned.tables import Indexing, Pattern, entry_of, indexing_of
from playertwo.core.native.function import compiled
from playertwo.lab.learning.terms import CELLS, LINEAR, MOVER, Term

_LARGEST_WEIGHT = 32_000


class _Wiring(NamedTuple):
    """The terms as arrays, each with an item for every term."""

    indexing: Indexing
    #: How many of its first entries stay at 0.
    blanks: Any
    #: The slot whose number multiplies it, and the only mover that it is for; or -1.
    multipliers: Any
    only_for: Any
    is_recoloured: Any
    #: These have a row for each slot: what each code stands for, and becomes when recoloured.
    numbers: Any
    recolourings: Any


class Network:
    """`numbers` has a row for each slot, with the standardised number that each code stands for."""

    def __init__(self, terms: Sequence[Term], sizes: Sequence[int], numbers: Any) -> None:
        self.terms, self._sizes = terms, sizes
        looked_up = [(*term.slots[term.kind == LINEAR :], *term.context) for term in terms]
        own, starts = indexing_of(looked_up, sizes), dict[int, int]()
        #: How many weights there are.
        self.size = 0
        for term, length in zip(terms, np.diff(own.starts).tolist(), strict=True):
            if term.table not in starts:
                starts[term.table], self.size = self.size, self.size + length
        shared = own._replace(starts=[starts[term.table] for term in terms])
        recolourings = np.tile(np.arange(max(sizes), dtype=np.uint8), (len(sizes), 1))
        for term in terms:
            recolourings[term.slots, : len(term.recolouring)] = term.recolouring
        contexts = [math.prod(sizes[slot] for slot in term.context) for term in terms]
        self._wiring = _Wiring(
            indexing=Indexing(*(cast(Any, np.array(each, np.int64)) for each in shared)),
            blanks=np.array(contexts) * [term.kind == CELLS for term in terms],
            multipliers=np.array([x.slots[0] if x.kind == LINEAR else -1 for x in terms]),
            only_for=np.array([-1 if x.only_for is None else x.only_for for x in terms]),
            is_recoloured=np.array([bool(term.recolouring) for term in terms]),
            numbers=numbers,
            recolourings=recolourings,
        )
        #: The most terms that count for one position.
        self.width = sum(term.only_for != 1 for term in terms)
        self._homes = _homes(terms)
        self.patterns: tuple[Pattern, ...] = tuple(self._homes)

    def fill(self, episodes: Episodes, codes: Any) -> None:
        """Put in the entries and amounts of the positions with these rows of codes."""
        _fill(self._wiring, codes, np.zeros(len(self._sizes), np.uint8), episodes)

    def folded(self, weights: Any) -> tuple["array[int]", float]:
        """The patterns' tables as 16-bit numbers, and what 1 stands for."""
        weights = np.ascontiguousarray(weights)
        whole = np.concatenate([self._table(each, weights).ravel() for each in self.patterns])
        unit = float(f"{max(float(np.abs(whole).max()), 1e-9) / _LARGEST_WEIGHT:.3g}")
        return array("h", np.rint(whole / unit).astype(np.int16).tobytes()), unit

    def _table(self, pattern: Pattern, weights: Any) -> Any:
        # Terms with the same slots are summed first, which is much less work.
        sums: dict[tuple[int, ...], Any] = {}
        for index in self._homes[pattern]:
            slots = self.terms[index].all_slots
            own, ordered = self._term_table(index, weights), tuple(sorted(slots))
            sums[ordered] = sums.get(ordered, 0) + own.transpose(np.argsort(slots))
        table = np.zeros([self._sizes[slot] for slot in pattern], np.float32)
        for slots, part in sums.items():
            table += part.reshape([self._sizes[x] if x in slots else 1 for x in pattern])
        return table

    def _term_table(self, index: int, weights: Any) -> Any:
        """With an axis for each of the term's `all_slots`."""
        term, start = self.terms[index], self._wiring.indexing.starts[index]
        shape = [self._sizes[slot] for slot in (*term.slots, *term.context)]
        own = weights[start : start + math.prod(shape[term.kind == LINEAR :])]
        if term.kind == LINEAR:
            own = np.outer(self._wiring.numbers[term.slots[0], : shape[0]], own)
        if term.recolouring:
            order = _recoloured_order(term.recolouring, len(term.slots))
            own = -own.reshape(len(order), -1)[order]
        if term.only_for is None:
            return own.reshape(shape)
        by_mover = np.zeros((*shape, self._sizes[MOVER]), np.float32)
        by_mover[..., term.only_for] = own.reshape(shape)
        return by_mover


@functools.cache
def _recoloured_order(recolouring: tuple[int, ...], cells: int) -> Any:
    entries = np.arange(len(recolouring) ** cells).reshape([len(recolouring)] * cells)
    return entries[np.ix_(*[recolouring] * cells)].ravel()


def _homes(terms: Sequence[Term]) -> dict[Pattern, list[int]]:
    """The patterns, each with the terms that it takes in. None lies within another."""
    wholes: dict[frozenset[int], set[int]] = {}
    for term in terms:
        wholes.setdefault(frozenset(term.slots), set()).update(term.all_slots)
    homes: dict[Pattern, list[int]] = {}
    by_slot: dict[int, list[tuple[set[int], Pattern]]] = {}

    def home_of(slots: Sequence[int]) -> Pattern:
        return next((x for held, x in by_slot.get(slots[0], ()) if held.issuperset(slots)), ())

    for whole in sorted(wholes.values(), key=len, reverse=True):
        if not home_of(pattern := tuple(sorted(whole))):
            homes[pattern] = []
            for slot in pattern:
                by_slot.setdefault(slot, []).append((whole, pattern))
    for index, term in enumerate(terms):
        homes[home_of(term.all_slots)].append(index)
    return homes


def _fill_rows(wiring: _Wiring, codes: Any, recoloured: Any, into: Episodes) -> None:
    for row in range(len(codes)):
        count, own = 0, codes[row]
        for slot in range(len(own)):
            recoloured[slot] = wiring.recolourings[slot, own[slot]]
        for term in range(len(wiring.blanks)):
            if wiring.only_for[term] >= 0 and wiring.only_for[term] != own[MOVER]:
                continue
            slot = wiring.multipliers[term]
            if wiring.is_recoloured[term]:
                entry, amount = entry_of(wiring.indexing, term, recoloured), -1.0
            else:
                entry = entry_of(wiring.indexing, term, own)
                amount = wiring.numbers[slot, own[slot]] if slot >= 0 else 1.0
            into.entries[row, count], into.amounts[row, count] = entry, amount
            count += entry - wiring.indexing.starts[term] >= wiring.blanks[term]
        into.reads[row] = into.counts[row] = count


_fill = compiled(_fill_rows, checked=False, label="the learner")
