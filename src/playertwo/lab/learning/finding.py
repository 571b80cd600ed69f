"""Working out what to read of a game's positions, from a sample of them."""

import itertools
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playertwo.core.learned.layers import Pieces
from playertwo.core.learned.parts import Bag, Category, Part, Quantity, Sight, reader_of
from playertwo.core.learned.paths import Step, Viewer, summary_getter
from playertwo.lab.learning.boards import Found, boards_of, is_uniform, layer_in
from playertwo.lab.learning.samples import (
    ANY_VIEWER,
    Samples,
    edges_of,
    is_atom,
    is_collection,
    is_list,
    is_number,
    is_plain,
    labels_of,
    leaves,
    named_steps,
    samples_of,
    telling_paths,
    variety,
)

#: What is nearest to the top of the state comes first, and the rest is left out.
MOST_DEPTH, MOST_PARTS, MOST_BOARDS = 7, 120, 4

_MOST_PATHS = 2000
_MOST_LAYERS = 16
_MOST_RANGES, _MOST_LABELS, _MOST_COUNTED = 32, 64, 7
#: Of a list that is no board: how many items are read. If its length varies, so are the latest.
_MOST_ITEMS, _MOST_RECORDS, _LATEST = 64, 12, 3
_MOST_ITEMS_SEEN = 20_000


class Findings(NamedTuple):
    """What there is to read."""

    boards: list[Found]
    others: list[Part]


def find_parts(sights: Sequence[Sight], seats: int, field: str) -> Findings:
    """In one field of the sights, which are in the order of play for each seat."""
    whole = Samples((), list(sights), [Viewer(sight.seat, seats) for sight in sights])
    waiting = deque([whole.step(Step("item", Sight._fields.index(field)))])
    layers: list[Found] = []
    parts: list[Part] = []
    met: set[int] = set()
    for _ in range(_MOST_PATHS):
        if not waiting:
            break
        samples = waiting.popleft()
        if not samples.present or len(samples.path) > MOST_DEPTH or _is_met(samples, met):
            continue
        found = layer_in(samples) if field == "observation" and len(layers) < _MOST_LAYERS else None
        if found and is_uniform(found.board, sights, seats):
            found = None
        if found:
            layers.append(found)
            waiting += map(samples.step, found.others)
        if not found or _are_units(found, samples):
            parts += _parts_at(samples)
            waiting += map(samples.step, _steps_from(samples))
    boards = boards_of(layers, sights, seats)[:MOST_BOARDS]
    return Findings(boards, _informative(parts, sights, seats)[:MOST_PARTS])


def _is_met(samples: Samples, met: set[int]) -> bool:
    """Whether another path has led to these objects, as one back to their owner does. An object
    that is the same in every position, as the game's art is, has nothing to tell."""
    present = samples.present
    if is_atom(present[0]) or isinstance(present[0], tuple | frozenset | bytes):
        return False
    ids = set(map(id, present))
    is_old = ids <= met or (len(ids) == 1 and len(present) == len(samples.values))
    met |= ids
    return is_old


def _are_units(found: Found, samples: Samples) -> bool:
    """Whether it is a short list of things with numbers of their own, besides their places."""
    layer = found.board.layers[0]
    if not (isinstance(layer, Pieces) and samples.all(is_list)):
        return False
    pieces = samples_of(piece for value in samples.present[::10] for piece in value)
    varying = [field for field in leaves(pieces) if variety(field.values) > 1]
    is_short = max(map(len, samples.present)) <= _MOST_RECORDS
    return is_short and len(varying) > len(layer.where) + len(layer.what)


def _parts_at(samples: Samples) -> Iterator[Part]:
    if samples.all(is_number):
        yield Quantity(samples.path, edges_of(samples.values, _MOST_RANGES))
    elif samples.all(is_atom):
        if variety(samples.values) <= _MOST_LABELS:
            yield Category(samples.path, labels_of(samples.values))
        elif samples.all(lambda value: isinstance(value, str)):
            yield from _bag_at(samples)
    elif samples.all(is_collection):
        lengths = list(map(len, samples.present))
        yield Quantity(samples.path, edges_of(lengths, _MOST_RANGES), is_length=True)
        if variety(lengths) > 1 or not samples.all(is_list) or _holds_labels(samples):
            yield from _bag_at(samples)


def _holds_labels(samples: Samples) -> bool:
    """As a hand of cards or of dice does, whose order may mean nothing."""
    items = [item for value in samples.present[::10] for item in value]
    is_hand = max(map(len, samples.present)) > max(samples.viewers[0].seats, 2)
    return is_hand and all(map(is_atom, items)) and variety(items) <= _MOST_LABELS


def _bag_at(samples: Samples) -> Iterator[Bag]:
    items = samples_of([item for value in samples.present for item in value][:_MOST_ITEMS_SEEN])
    what: tuple[tuple[Step, ...], ...] = ()
    if not items.all(is_plain) or variety(items.values) > _MOST_LABELS:
        fields = sorted(leaves(items), key=lambda field: variety(field.values), reverse=True)
        what = telling_paths(items, fields, _MOST_LABELS)
        if not what:
            return
    summary = summary_getter(what, ANY_VIEWER) if what else lambda item: item
    counts = [Counter(map(summary, value)) for value in samples.present if len(value)]
    labels = labels_of(label for each in counts for label in each)[:_MOST_LABELS]
    if len(labels) > 1:
        most = max(max(each.values()) for each in counts)
        yield Bag(samples.path, labels, min(most, _MOST_COUNTED), what)


def _steps_from(samples: Samples) -> list[Step]:
    if not samples.all(is_list):
        return [] if samples.all(is_collection) else named_steps(samples)
    lengths, seats = set(map(len, samples.present)), samples.viewers[0].seats
    if lengths == {seats}:
        return [Step("seat", later) for later in range(seats)]
    if len(lengths) == 1:
        return [Step("item", place) for place in range(min(max(lengths), _MOST_ITEMS))]
    if all(is_plain(item) for value in samples.present[::10] for item in value):
        is_history = max(lengths) > 2 * _LATEST and _grows(samples)
        places = range(-_LATEST, 0) if is_history or max(lengths) <= 2 * _LATEST else range(0)
    else:
        places = range(min(max(lengths), _MOST_RECORDS))
    return [Step("item", place) for place in places]


def _grows(samples: Samples) -> bool:
    lengths = list(map(len, samples.present))
    changes = [after - before for before, after in itertools.pairwise(lengths)]
    return sum(change > 0 for change in changes) > sum(change < 0 for change in changes)


def _informative(parts: list[Part], sights: Sequence[Sight], seats: int) -> list[Part]:
    """Leaves out those that never change, or only repeat an earlier one."""
    kept: dict[tuple[bytes, ...], Part] = {}
    for part in parts:
        readers = [reader_of([part], Viewer(seat, seats)) for seat in range(seats)]
        codes = tuple(readers[sight.seat](sight) for sight in sights)
        if variety(codes) > 1:
            kept.setdefault(codes, part)
    return list(kept.values())
