"""What the games with learned pattern tables share. A table has two numbers for each pattern."""

import lzma
import math
from collections.abc import Callable, Iterable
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


def nudging(settling: float) -> Touch:
    """A touch that adds `given` to the entry, and less of it after `settling` visits."""

    def nudge(table: Any, index: int, given: Any) -> tuple[Any, Any]:
        table[index, 2] += 1
        share = 1 / math.sqrt(1 + table[index, 2] / settling)
        table[index, 0] += share * given[0]
        table[index, 1] += share * given[1]
        return table[index, 0], table[index, 1]

    return nudge


def blank_tables(sizes: Iterable[int]) -> list[Any]:
    """For training. A third number counts each entry's visits."""
    return [np.zeros((size, 3), np.float32) for size in sizes]


def pack_entries(entries: Any, scale: float) -> bytes:
    """As xz of 16-bit numbers. Low and high bytes compress better apart."""
    numbers = np.round(scale * entries[:, :2])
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
