"""A learned evaluation as a file of JSON, which docs/formats.md describes."""

import base64
import dataclasses
import json
import sys
import zlib
from array import array
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from playertwo.core import schema
from playertwo.core.errors import InputError, quote
from playertwo.core.files import read_text
from playertwo.core.learned.evaluation import FEATURES, POINTS, RESULT, Learned, Proof, Reading
from playertwo.core.learned.layers import Bits, Cells, Pieces, Planes, Rows
from playertwo.core.learned.parts import Bag, Board, Category, Quantity, Tally, sizes_of
from playertwo.core.learned.paths import Step
from playertwo.core.learned.tables import indexing_of
from playertwo.core.params import Choice, Number

FORMAT = 1
KIND = "playertwo learned evaluation"
MAX_BYTES = 48 << 20
MAX_WEIGHTS = 1 << 24
MAX_SLOTS, MAX_PATTERNS, MAX_CELLS, MAX_CODES = 8192, 4096, 1024, 256

_MOST_MARKS = 400_000  # commas and brackets, which is what the parser's work grows with
_REMEDY = "\n  Restore it, or delete it and run `playertwo learn` again"


def learned_text(learned: Learned) -> str:
    weights = array("h", learned.weights)
    if sys.byteorder == "big":
        weights.byteswap()
    data = weights.tobytes()
    document = {
        "kind": KIND,
        "format": FORMAT,
        **{name: plain_data(getattr(learned, name)) for name in _KEYS if name != "weights"},
        "weights": base64.b64encode(zlib.compress(data[::2] + data[1::2])).decode(),
    }
    document["checksum"] = learned.digest
    items = (f'"{key}": {json.dumps(x, separators=(",", ":"))}' for key, x in document.items())
    return "{\n" + ",\n".join(items) + "\n}\n"


def read_learned(path: Path) -> Learned:
    text = read_text(path, MAX_BYTES)
    try:
        return parse_learned(text)
    except InputError as error:
        lines = [f"{path}: {line}" for line in str(error).splitlines()]
        raise InputError("\n".join(lines) + _REMEDY * ("upgrade it" not in lines[0])) from None


def parse_learned(text: str) -> Learned:
    if sum(map(text.count, ",[{")) > _MOST_MARKS:
        raise InputError(f"has more than the limit of {_MOST_MARKS:,} items")
    try:
        document = json.loads(text)
    except RecursionError:
        raise InputError("is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"is damaged or cut short: {error}") from None
    if not isinstance(document, dict) or document.pop("kind", None) != KIND:
        raise InputError(f'is not a learned evaluation: it lacks "kind": "{KIND}"')
    keys = {**_KEYS, "checksum": schema.text}
    fields = schema.parse_document("", document, schema.table(keys, required=keys), FORMAT)
    checksum, sizes = fields.pop("checksum"), sizes_of(fields["reading"].parts)
    if len(sizes) > MAX_SLOTS:
        raise InputError(f"reads more than the limit of {MAX_SLOTS:,} slots")
    if any(slot >= len(sizes) for pattern in fields["patterns"] for slot in pattern):
        raise InputError("is damaged: a pattern has a slot that is not read")
    count = indexing_of(fields["patterns"], sizes).starts[-1]
    if count > MAX_WEIGHTS:
        raise InputError(f"has more than the limit of {MAX_WEIGHTS:,} weights")
    learned = Learned(**{**fields, "weights": _weights(fields["weights"], count)})
    if learned.digest != checksum:
        raise InputError("is damaged: its checksum does not match")
    return learned


def _weights(text: str, count: int) -> "array[int]":
    """The low bytes come first and then the high ones, since they compress better apart."""
    try:
        halves = zlib.decompressobj().decompress(base64.b64decode(text), 2 * count + 1)
    except (ValueError, zlib.error):
        halves = b""
    if len(halves) != 2 * count:
        raise InputError(f"is damaged: its weights are not the {count:,} that its patterns need")
    data = bytearray(halves)
    data[::2], data[1::2] = halves[:count], halves[count:]
    weights = array("h", data)
    if sys.byteorder == "big":
        weights.byteswap()
    return weights


def plain_data(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        fields = {x.name: plain_data(getattr(value, x.name)) for x in dataclasses.fields(value)}
        name = type(value).__name__.lower()
        return {"kind": name, **fields} if name in _PARTS or name in _LAYERS else fields
    return list(map(plain_data, value)) if isinstance(value, tuple) else value


def _record(kind: Callable[..., Any], **keys: schema.Parser) -> schema.Parser:
    parse = schema.table(keys, required=keys)
    return lambda given: kind(**parse(given))


def _one_of(kinds: Mapping[str, schema.Parser]) -> schema.Parser:
    def parse(given: Any) -> Any:
        fields = dict(schema.named(schema.anything)(given))
        return kinds[Choice("kind", "", tuple(kinds)).parse(fields.pop("kind", ""))](fields)

    return parse


def _list(parser: schema.Parser, least: int, most: int) -> schema.Parser:
    return schema.list_of(parser, range(least, most + 1), f"a list of {least} to {most:,} items")


def _whole(least: int, most: int) -> schema.Parser:
    return Number("number", least, least, most).parse


def _step(given: Any) -> Step:
    kind, key = schema.row([schema.text, schema.anything], "[kind, key]")(given)
    is_number = type(key) is int and kind in ("item", "key", "value", "seat")
    is_name = type(key) is str and (kind == "key" or (kind == "field" and key[:2] != "__"))
    if not (is_number or is_name):
        raise InputError(f"{quote(given)} is not a step of a path")
    return Step(kind, key)


def _board(**fields: Any) -> Board:
    board = Board(**fields)
    if any(tally.code >= board.codes for tally in board.tallies):
        raise InputError("a tally counts a code that the cells do not have")
    return board


def _tally(given: object) -> Tally:
    return Tally(*schema.row([_whole(0, MAX_CODES - 1), _EDGES], "[code, edges]")(given))


_PATH = _list(_step, 0, 16)
_PATHS = _list(_PATH, 0, 16)
_FLOAT = Number("number", 0.0).parse
_EDGES = _list(_FLOAT, 0, MAX_CODES - 2)
_LABELS = _list(schema.text, 1, MAX_CODES - 1)
_CELLS = _whole(1, MAX_CELLS)
_LAYERS = {
    "cells": _record(Cells, path=_PATH, start=_whole(0, MAX_CELLS), what=_PATHS),
    "planes": _record(Planes, path=_PATH, planes=_CELLS, is_last=schema.switch),
    "rows": _record(Rows, path=_PATH, columns=_CELLS, what=_PATHS),
    "bits": _record(Bits, path=_PATH),
    "pieces": _record(
        Pieces,
        path=_PATH,
        where=_list(_PATH, 1, 2),
        origin=_list(_whole(-(1 << 52), 1 << 52), 1, 2),
        extent=_list(_CELLS, 1, 2),
        what=_PATHS,
    ),
}
_PARTS = {
    "quantity": _record(Quantity, path=_PATH, edges=_EDGES, is_length=schema.switch),
    "category": _record(Category, path=_PATH, labels=_LABELS),
    "bag": _record(Bag, path=_PATH, labels=_LABELS, most=_whole(1, MAX_CODES - 1), what=_PATHS),
    "board": _record(
        _board,
        layers=_list(_one_of(_LAYERS), 1, 16),
        size=_CELLS,
        labels=_list(schema.text, 0, MAX_CODES),
        edges=_EDGES,
        tallies=_list(_tally, 0, MAX_CODES),
    ),
}
_KEYS = {
    "game": schema.line(200),
    "games": schema.count,
    "minutes": _FLOAT,
    "proof": _record(Proof, games=_whole(1, 100), length=_whole(1, 10_000), checksum=schema.count),
    "reading": _record(
        Reading,
        parts=_list(_one_of(_PARTS), 1, 512),
        predicts=Choice("predicts", RESULT, (RESULT, POINTS, FEATURES)).parse,
        is_zero_sum=schema.switch,
        reads_features=schema.switch,
        needs_view=schema.switch,
    ),
    "patterns": _list(_list(_whole(0, MAX_SLOTS), 1, 24), 1, MAX_PATTERNS),
    "unit": _FLOAT,
    "scale": _FLOAT,
    "weights": schema.text,
}
