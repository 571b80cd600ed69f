"""A learned evaluation, as an export holds it."""

from typing import NamedTuple

from playertwo.core.learned.tables import Indexing, entry_of
from playertwo.runtimes.portable.native import (
    Data,
    data_field,
    data_item,
    data_length,
    data_number,
    data_text,
    number_at,
)


class Reading(NamedTuple):
    """How a position becomes codes, and what is predicted from them."""

    parts: Data
    predicts: str
    is_zero_sum: bool


class Total:
    """Gives the sum of the weights that a position's codes pick."""

    def __init__(self, exported: Data) -> None:
        rows = [
            _whole_numbers(data_field(exported, x))
            for x in ("starts", "bounds", "slots", "strides")
        ]
        self._indexing = Indexing(rows[0], rows[1], rows[2], rows[3])
        self._weights = data_field(exported, "weights")

    def __call__(self, codes: list[int]) -> float:
        whole = 0.0
        for pattern in range(len(self._indexing.bounds) - 1):
            whole += data_number(data_item(self._weights, entry_of(self._indexing, pattern, codes)))
        return whole


class Learned(NamedTuple):
    """All that `playertwo learn` has found."""

    reading: Reading
    total: Total
    unit: float
    scale: float


def learned_from(exported: Data) -> Learned:
    predicts, is_zero_sum = data_field(exported, "predicts"), number_at(exported, "is_zero_sum") > 0
    reading = Reading(data_field(exported, "parts"), data_text(predicts), is_zero_sum)
    return Learned(
        reading, Total(exported), number_at(exported, "unit"), number_at(exported, "scale")
    )


def _whole_numbers(data: Data) -> list[int]:
    return [int(data_number(data_item(data, index))) for index in range(data_length(data))]
