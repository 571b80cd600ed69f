"""A learned evaluation for compiled rules, whose state is an array of numbers."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from playertwo.core.learned.evaluation import FEATURES, LEARNED, POINTS, Learned
from playertwo.core.learned.layers import Bits, Cells
from playertwo.core.learned.parts import Board, Category, Part, Quantity, Sight, sizes_of
from playertwo.core.learned.paths import Path
from playertwo.core.learned.tables import indexing_of
from playertwo.core.native.bits import copy_items, row_of, shift_right, weigh
from playertwo.core.native.rules import Array, CompiledRules
from playertwo.core.rules import Style

if TYPE_CHECKING:
    from playertwo.core.model.base import Model

#: Where a slot's number comes from: an item of the state, one bit of each of several items, the
#: mover, the seat or a feature, or a count of the codes of earlier slots.
_ITEM, _BITS, _FACT, _TALLY = range(4)
_MOVER, _SEAT, _FEATURES = range(3)


class _Recipe(NamedTuple):
    """How one slot's code is found."""

    source: int
    #: The items, for each seat; or the fact; or the first slot that is counted, and the end.
    places: Sequence[Sequence[int]]
    #: The bit, or the code that is counted.
    detail: int
    #: With labels, the code is the number's place among `levels`. Otherwise those are edges, and
    #: the code is `lowest` more than the edges reached.
    levels: Sequence[float]
    has_labels: bool = False
    lowest: int = 0


class NativeTables(NamedTuple):
    """All that the compiled value works on."""

    weights: Array
    #: Slot n is in the patterns, and has the strides there, from `bounds[n]` to `bounds[n + 1]`.
    bounds: Array
    patterns: Array
    strides: Array
    #: The codes of the last position, and each pattern's entry. The next one differs in only a few.
    codes: Array
    entries: Array
    #: A row for each slot: its source, detail, whether it has labels, its lowest code, and how many
    #: places and levels it has. Then its places for each seat, and its levels.
    recipes: Array
    places: Array
    levels: Array
    #: A row for each feature that picks it out, when the features are weighed by it.
    picks: Array
    #: What the tables' sum and the lead in points are multiplied by.
    factors: Array
    #: Room for the facts, a view and the odds.
    facts: Array
    seen: Array
    odds: Array


def native_tables(model: "Model") -> NativeTables:
    learned, rules, seats = model.learned, model.particular, model.traits.seats
    assert learned
    parts, names = learned.reading.parts, list(rules.feature_names)
    recipes: list[_Recipe] = []
    for part in parts:
        recipes += _recipes(part, len(recipes), names, seats)
    places = np.zeros((len(recipes), seats, max(len(x.places[0]) for x in recipes)), np.int64)
    levels = np.zeros((len(recipes), max(len(each.levels) for each in recipes) + 1))
    for slot, each in enumerate(recipes):
        places[slot, :, : len(each.places[0])] = each.places
        levels[slot, : len(each.levels)] = each.levels
    rows = [
        (x.source, x.detail, x.has_labels, x.lowest, len(x.places[0]), len(x.levels))
        for x in recipes
    ]
    indexing = indexing_of(learned.patterns, sizes_of(parts))
    by_slot = np.argsort(indexing.slots, kind="stable")
    return NativeTables(
        weights=np.frombuffer(learned.weights, np.int16),
        bounds=np.searchsorted(np.sort(indexing.slots), range(len(recipes) + 1)),
        patterns=np.repeat(range(len(learned.patterns)), np.diff(indexing.bounds))[by_slot],
        strides=np.array(indexing.strides, np.int64)[by_slot],
        codes=np.zeros(len(recipes), np.int64),
        entries=np.array(indexing.starts[:-1], np.int64),
        recipes=np.array(rows, np.int64),
        places=places,
        levels=levels,
        picks=np.eye(max(len(names), 1)),
        factors=np.zeros(2),
        facts=np.zeros(_FEATURES + len(names)),
        seen=np.zeros(rules.state_size, rules.state_type),
        odds=np.zeros(rules.max_moves),
    )


def load_style(model: "Model", style: Style, tables: NativeTables, weights: Array) -> None:
    """As `Judge` does, take the features' default weights out of the style's `weights`."""
    learned, weight = model.learned, style[LEARNED.name]
    assert learned
    predicts, factor = learned.reading.predicts, weight * learned.scale
    if predicts != FEATURES:
        defaults = {number.name: number.default for number in model.rules.style}
        weights -= [weight * defaults[name] for name in model.feature_names]
    tables.factors[:] = factor * learned.unit, factor * (predicts == POINTS)


def program_key(learned: Learned | None) -> object:
    """Evaluations with the same key share their machine code."""
    return learned and (learned.reading.is_zero_sum, learned.reading.reads_features)


def build_prediction(model: "Model") -> Callable[[NativeTables, Array, int], float]:
    """Gives the tables' share of a state's value for a seat."""
    rules: CompiledRules = model.particular
    traits, kernel, size = model.traits, rules.kernel, rules.state_size
    find_turn, list_odds, features, hide = kernel.turn, kernel.odds, kernel.features, kernel.view
    seats, has_chance, has_turns = traits.seats, traits.chance, traits.takes_turns
    assert model.learned
    has_secrets, is_zero_sum = traits.has_secrets, model.learned.reading.is_zero_sum
    feature_count = len(rules.feature_names) * model.learned.reading.reads_features

    def prediction(tables: NativeTables, state: Array, seat: int) -> float:
        reader, facts = 0 if is_zero_sum else seat, tables.facts
        facts[_SEAT] = reader
        facts[_MOVER] = (find_turn(state) - reader) % seats if has_turns else 0
        if has_chance and list_odds(state, tables.odds):
            facts[_MOVER] = seats
        if feature_count:
            found = features(state, reader)
            for index in range(feature_count):
                facts[_FEATURES + index] = weigh(found, row_of(tables.picks, index, feature_count))
        copy_items(tables.seen, state, size)
        if has_secrets:
            hide(tables.seen, reader)
        total = _sum_of_tables(tables, reader)
        return float(tables.factors[0] * (total if reader == seat else -total))

    return prediction


def _sum_of_tables(tables: NativeTables, seat: int) -> int:
    for slot in range(len(tables.codes)):
        change = _code(tables, slot, _number(tables, slot, seat)) - tables.codes[slot]
        if change:
            tables.codes[slot] += change
            for place in range(tables.bounds[slot], tables.bounds[slot + 1]):
                tables.entries[tables.patterns[place]] += change * tables.strides[place]
    total = 0
    for pattern in range(len(tables.entries)):
        total += int(tables.weights[tables.entries[pattern]])
    return total


def _number(tables: NativeTables, slot: int, seat: int) -> float:
    source, detail = tables.recipes[slot, 0], tables.recipes[slot, 1]
    first, count = tables.places[slot, seat, 0], 0
    if source == _ITEM:
        return float(tables.seen[first])
    if source == _FACT:
        return float(tables.facts[first])
    if source == _BITS:
        for layer in range(tables.recipes[slot, 4]):
            word = int(tables.seen[tables.places[slot, seat, layer]])
            count |= (shift_right(word, detail) & 1) << layer
    else:
        for cell in range(first, tables.places[slot, seat, 1]):
            count += tables.codes[cell] == detail
    return float(count)


def _code(tables: NativeTables, slot: int, number: float) -> int:
    has_labels, count, place = tables.recipes[slot, 2], tables.recipes[slot, 5], 0
    if has_labels:
        while place < count - 1 and tables.levels[slot, place] != number:
            place += 1
    else:
        while place < count and tables.levels[slot, place] <= number:
            place += 1
    return int(tables.recipes[slot, 3] + place)


def can_read(part: Part) -> bool:
    """Whether machine code can."""
    if isinstance(part, Board):
        return all(isinstance(layer, Cells | Bits) for layer in part.layers)
    return isinstance(part, Category) or (isinstance(part, Quantity) and not part.is_length)


def _recipes(part: Part, first: int, names: list[str], seats: int) -> Iterator[_Recipe]:
    """`first` is the part's first slot."""
    if isinstance(part, Quantity):
        yield _Recipe(*_source(part.path, names, seats), 0, part.edges, lowest=1)
    elif isinstance(part, Category):
        yield _Recipe(*_source(part.path, names, seats), 0, _numbers(part.labels), True)
    elif isinstance(part, Board):
        layer, has_labels = part.layers[0], bool(part.labels)
        if isinstance(layer, Cells):
            levels = _numbers(part.labels) or part.edges
            for item in range(layer.start, layer.start + part.size):
                yield _Recipe(_ITEM, [[item]] * seats, 0, levels, has_labels)
        else:
            items = np.hstack(
                [_source(each.path, names, seats)[1] for each in part.layers]
            ).tolist()
            levels = [int("0" + re.sub("[^01]", "", label)[::-1], 2) for label in part.labels]
            for bit in range(part.size):
                yield _Recipe(_BITS, items, bit, levels, True)
        for code, edges in part.tallies:
            yield _Recipe(_TALLY, [[first, first + part.size]] * seats, code, edges)


def _numbers(labels: Sequence[str]) -> list[float]:
    return [float(label or "nan") for label in labels]


def _source(path: Path, names: list[str], seats: int) -> tuple[int, list[list[int]]]:
    field, (kind, key) = Sight._fields[path[0].key], path[-1]
    if field == "observation":
        return _ITEM, [[(seat + key) % seats if kind == "seat" else key] for seat in range(seats)]
    fact = _FEATURES + names.index(key) if field == "features" else ("mover", "seat").index(field)
    return _FACT, [[fact]] * seats
