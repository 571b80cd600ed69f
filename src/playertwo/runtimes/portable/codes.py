"""Reading a position for a learned evaluation, as `playertwo learn` read it in Python."""

from collections.abc import Mapping
from typing import Any, cast

from playertwo.core.errors import RulesError
from playertwo.runtimes.portable import library
from playertwo.runtimes.portable.learned import Reading
from playertwo.runtimes.portable.model import Model
from playertwo.runtimes.portable.native import (
    Data,
    codes_of,
    data_field,
    data_item,
    data_keys,
    data_kind,
    data_length,
    data_number,
    data_text,
    number_at,
    text_of,
)


class UsualValue:
    """Gives what features are worth at their default weights."""

    def __init__(self, model: Model) -> None:
        style = data_field(model.host.details(), "style")
        self._defaults: dict[str, float] = {}
        for index in range(data_length(style)):
            weight = data_item(style, index)
            self._defaults[data_text(data_field(weight, "name"))] = number_at(weight, "default")

    def __call__(self, features: Mapping[str, float]) -> float:
        for name in features:
            if name not in self._defaults:
                raise RulesError(f"a learned evaluation needs {name} in the rules' own style")
        return sum([self._defaults[name] * each for name, each in features.items()])


class Coder:
    """Gives a state's codes for a seat. A part that the position lacks has codes of 0."""

    def __init__(self, model: Model, reading: Reading) -> None:
        self._model, self._parts, self._seat = model, reading.parts, 0

    def __call__(self, state: Any, seat: int, features: Mapping[str, float] | None) -> list[int]:
        model, lacking, count = self._model, 0, data_length(self._parts)
        mover = (
            model.seats
            if model.odds(state)
            else (model.turn(state) + model.seats - seat) % model.seats
        )
        sight = cast(
            Data,
            {
                "mover": mover,
                "seat": seat,
                "observation": model.host.observation(model.view(state, seat), seat),
                "features": model.host.features(state, seat),
            },
        )
        self._seat = seat
        codes: list[int] = []
        for index in range(count):
            part = data_item(self._parts, index)
            is_a_board = data_text(data_field(part, "kind")) == "board"
            holder = data_item(data_field(part, "layers"), 0) if is_a_board else part
            found = self._follow(sight, data_field(holder, "path"))
            if data_kind(found) == "null" and data_text(data_field(part, "kind")) != "category":
                codes += [0] * int(number_at(part, "slots"))
                lacking += count if is_a_board else 1
            else:
                codes += self._board(part, sight) if is_a_board else self._part(part, found)
        if 2 * lacking > count:
            raise RulesError(
                "the learned evaluation cannot read this state; give the rules an observation "
                "with the same fields as in Python"
            )
        return codes

    def _part(self, part: Data, found: Data) -> list[int]:
        kind, labels = data_text(data_field(part, "kind")), _texts(data_field(part, "labels"))
        if kind == "category":
            return [_code_of(_label(found), labels)]
        if kind == "quantity":
            size = _count(found) if number_at(part, "is_length") else data_number(found)
            return [1 + _edges_reached(size, data_field(part, "edges"))]
        counts = [0] * len(labels)
        for index in range(_count(found)):
            place = library.index_of(
                labels, self._summary(_item(found, index), data_field(part, "what"))
            )
            if place >= 0:
                counts[place] = min(counts[place] + 1, int(number_at(part, "most")))
        return counts

    def _board(self, board: Data, sight: Data) -> list[int]:
        layers, labels = data_field(board, "layers"), _texts(data_field(board, "labels"))
        size, first = int(number_at(board, "size")), data_item(layers, 0)
        if labels:
            read = [
                self._layer(data_item(layers, x), sight, size) for x in range(data_length(layers))
            ]
            cells = [",".join([layer[cell] for layer in read]) for cell in range(size)]
            codes = [_code_of(f"({cell})" if len(read) > 1 else cell, labels) for cell in cells]
        else:
            found, edges = (
                self._follow(sight, data_field(first, "path")),
                data_field(board, "edges"),
            )
            codes = [
                _edges_reached(data_number(_cell(first, found, x, size)), edges)
                for x in range(size)
            ]
        for index in range(data_length(data_field(board, "tallies"))):
            tally = data_item(data_field(board, "tallies"), index)
            wanted = data_number(data_item(tally, 0))
            alike = [code for code in codes[:size] if code == wanted]
            codes.append(_edges_reached(len(alike), data_item(tally, 1)))
        return codes

    def _layer(self, layer: Data, sight: Data, size: int) -> list[str]:
        """Each cell's label."""
        found, what = self._follow(sight, data_field(layer, "path")), data_field(layer, "what")
        if data_text(data_field(layer, "kind")) != "pieces":
            return [self._summary(_cell(layer, found, cell, size), what) for cell in range(size)]
        if data_kind(found) != "list" and data_keys(found):
            raise RulesError("the learned evaluation reads pieces only from a list")
        labels = ["None"] * size
        for index in range(data_length(found)):
            cell, piece = self._place(layer, data_item(found, index)), data_item(found, index)
            label = self._summary(piece, what) if data_length(what) else "()"
            if cell >= 0 and (labels[cell] == "None" or _comes_before(label, labels[cell])):
                labels[cell] = label
        return labels

    def _place(self, layer: Data, piece: Data) -> int:
        """Its cell; or -1, if it is off the board."""
        cell, where = 0, data_field(layer, "where")
        for axis in range(data_length(where)):
            found = self._follow(piece, data_item(where, axis))
            extent = data_number(data_item(data_field(layer, "extent"), axis))
            place = data_number(found) - data_number(data_item(data_field(layer, "origin"), axis))
            if data_kind(found) == "null" or not 0 <= place < extent:
                return -1
            cell = cell * int(extent) + int(place)
        return cell

    def _summary(self, thing: Data, what: Data) -> str:
        """Its label, by what is at the end of each of these paths."""
        if data_kind(thing) == "null" or not data_length(what):
            return _label(thing)
        labels = [_label(self._follow(thing, data_item(what, x))) for x in range(data_length(what))]
        return "(" + ",".join(labels) + ")"

    def _follow(self, start: Data, path: Data) -> Data:
        found = start
        for index in range(data_length(path)):
            kind, key = data_item(data_item(path, index), 0), data_item(data_item(path, index), 1)
            if data_kind(key) == "text":
                found = data_field(found, data_text(key))
            elif data_text(kind) == "seat":
                found = _item(found, (self._seat + int(data_number(key))) % self._model.seats)
            else:
                place = int(data_number(key))
                found = _item(found, place + _count(found) if place < 0 else place)
        return found


def _cell(layer: Data, board: Data, index: int, size: int) -> Data:
    kind, columns = data_text(data_field(layer, "kind")), int(number_at(layer, "columns"))
    if kind == "bits":
        return cast(Data, "1" if data_number(board) // 2**index % 2 else "0")
    if kind == "cells" and _count(board) < size:  # in Python, a NumPy array of rows
        columns = data_length(data_item(board, 0))
    if columns:
        return _item(_item(board, index // columns), index % columns)
    return _item(board, int(number_at(layer, "start")) + index)


def _item(data: Data, index: int) -> Data:
    """Of a list, or of some text."""
    if data_kind(data) != "text":
        return data_item(data, index)
    return cast(Data, text_of(codes_of(data_text(data))[index : index + 1]))


def _count(data: Data) -> int:
    if data_kind(data) == "text":
        return len(codes_of(data_text(data)))
    return data_length(data) or len(data_keys(data))


def _label(data: Data) -> str:
    """As Python writes it."""
    kind = data_kind(data)
    if kind == "list":
        return "(" + ",".join([_label(data_item(data, x)) for x in range(data_length(data))]) + ")"
    if kind == "text":
        return f"'{data_text(data)}'"
    return "None" if kind == "null" else f"{data_number(data)}"


def _comes_before(label: str, other: str) -> bool:
    first, second = library.as_floats(codes_of(label)), library.as_floats(codes_of(other))
    return library.compare_rows(first, second) < 0


def _code_of(label: str, labels: list[str]) -> int:
    """A label that is not listed shares the last one's."""
    place = library.index_of(labels, label)
    return place if place >= 0 else len(labels) - 1


def _edges_reached(number: float, edges: Data) -> int:
    count = 0
    while count < data_length(edges) and data_number(data_item(edges, count)) <= number:
        count += 1
    return count


def _texts(data: Data) -> list[str]:
    return [data_text(data_item(data, index)) for index in range(data_length(data))]
