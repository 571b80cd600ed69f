"""What the games with learned pattern tables share. A table has two numbers for each pattern."""

import lzma
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np

from playertwo import InputError

#: (table, index, given) -> the entry's two numbers.
Touch = Callable[[Any, int, Any], tuple[Any, Any]]
Report = Callable[[str], None]


def read(table: Any, index: int, given: Any) -> tuple[Any, Any]:
    return table[index, 0], table[index, 1]


def note(numbers: Any, index: int, given: Any) -> tuple[Any, Any]:
    """On `entry_numbers`: add the entry's two to a row of Episodes, with these two amounts."""
    episodes, row, first, second = given
    column = episodes.counts[row]
    episodes.entries[row, column], episodes.amounts[row, column] = numbers[index, 0], first
    episodes.entries[row, column + 1], episodes.amounts[row, column + 1] = numbers[index, 1], second
    episodes.counts[row] = column + 2
    return 0.0, 0.0


def as_tables(numbers: Any, sizes: Sequence[int]) -> list[Any]:
    """Views of one array, such as a Learner's weights."""
    return np.split(numbers.reshape(-1, 2), np.cumsum(sizes)[:-1])


def entry_numbers(sizes: Sequence[int]) -> list[Any]:
    """Tables in which each number is its own place among a Learner's weights."""
    return as_tables(np.arange(2 * sum(sizes), dtype=np.int32), sizes)


def pack_entries(entries: Any, scale: float) -> bytes:
    """As xz of 16-bit numbers. Low and high bytes compress better apart."""
    numbers = np.round(scale * entries)
    if not np.all(np.abs(numbers) < 1 << 15):
        raise ArithmeticError("the training has diverged")
    return lzma.compress(numbers.astype("<i2").view(np.uint8).T.tobytes(), preset=9)


def load_entries(path: Path) -> Any:
    data = np.frombuffer(lzma.decompress(path.read_bytes()), np.uint8)
    return data.reshape(4, -1).T.copy().view("<i2").astype(np.int16)


def train_into(file: Path, train: Callable[[Report], bytes]) -> None:
    """The file is claimed first, so that a long run cannot end with nowhere to write."""
    try:
        out = file.open("xb")
        try:
            with out:
                out.write(train(lambda line: click.echo(line, err=True)))
        except BaseException:
            file.unlink()
            raise
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}") from None
    click.echo(f"Wrote {file}")
