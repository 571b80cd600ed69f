"""The transposition table of compiled rules: open addressing on a 64-bit hash of the state."""

import math
from typing import NamedTuple

import numpy as np

from playertwo.core.model.steps import UNSEEN
from playertwo.core.native.bits import shift_right
from playertwo.core.native.rules import Array

_INDICES_ARE_SAFE = True  # see core/native/link.py
# An entry's words. One from an earlier generation is free, so emptying the table costs nothing.
_HASH, _GENERATION, _STAMP, _LOWER, _UPPER, _MOVE = range(6)
# The table's own: its generation, the states that still fit, its mask, the words that are
# hashed, then each ply's entry.
_NOW, _ROOM, _MASK, _KEY_WORDS, _RECALLED = range(5)
_NO_ENTRY = -1
_SCRAMBLE = 0x2545F4914F6CDD1D  # odd, with well-mixed bits; from the xorshift* generator


class Table(NamedTuple):
    """The arrays of one search's transposition table."""

    #: The stack's states, as words.
    words: Array
    control: Array
    #: The entries as integers, and the same memory as floats.
    entries: Array
    bounds: Array


class Tables:
    """Hands out empty tables, which reuse the same memory."""

    def __init__(self, words: Array, key_words: int) -> None:
        self._words = words
        self._entries = np.zeros((1, _MOVE + 1), np.int64)
        self._control = np.zeros(_RECALLED + len(words), np.int64)
        self._control[_KEY_WORDS] = key_words

    def empty(self, size: int) -> Table:
        slots = 1 << (size + size // 2).bit_length()  # a third stay free, so probes are short
        if slots > len(self._entries):
            self._entries = np.zeros((slots, _MOVE + 1), np.int64)
        self._control[:_KEY_WORDS] = self._control[_NOW] + 1, size, slots - 1
        return Table(self._words, self._control, self._entries, self._entries.view(np.float64))


def recall(memory: object, ply: int, table: Table) -> tuple[int, float, float, int]:
    words, control, entries, bounds = table.words, table.control, table.entries, table.bounds
    key = np.int64(_SCRAMBLE)
    for index in range(control[_KEY_WORDS]):
        key = (key ^ words[ply, index]) * _SCRAMBLE
        key = (key ^ shift_right(key, 32)) * _SCRAMBLE
        key ^= shift_right(key, 29)
    slot = key & control[_MASK]
    while entries[slot, _GENERATION] == control[_NOW]:
        if entries[slot, _HASH] == key:
            control[_RECALLED + ply] = slot
            stamp, move = entries[slot, _STAMP], entries[slot, _MOVE]
            return stamp, bounds[slot, _LOWER], bounds[slot, _UPPER], move
        slot = slot + 1 & control[_MASK]
    control[_RECALLED + ply] = _NO_ENTRY
    if control[_ROOM]:
        control[_ROOM] -= 1
        control[_RECALLED + ply] = slot
        entries[slot, _HASH], entries[slot, _GENERATION] = key, control[_NOW]
        entries[slot, _STAMP] = UNSEEN
    return UNSEEN, -math.inf, math.inf, 0


def remember(
    memory: object, ply: int, table: Table, stamp: int, lower: float, upper: float, move: int
) -> None:
    control, entries, bounds = table.control, table.entries, table.bounds
    slot = control[_RECALLED + ply]
    if slot != _NO_ENTRY:
        entries[slot, _STAMP], entries[slot, _MOVE] = stamp, move
        bounds[slot, _LOWER], bounds[slot, _UPPER] = lower, upper
