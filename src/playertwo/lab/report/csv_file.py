"""Games as CSV: a row for each opponent in each game."""

import csv
import io
import json
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from playertwo.core.errors import InputError, player_name
from playertwo.core.files import write_atomically
from playertwo.lab.results import GameResult

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


class GameRows:
    """Rows wait on disk, since a later game may bring a statistic that needs a new column."""

    def __init__(self) -> None:
        self._spool = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        self._columns: dict[str, None] = {}

    def add(self, names: Sequence[str], game: GameResult, /, **leading: str) -> None:
        for who, name in enumerate(names):
            share = game.share(who)
            row = {
                **leading,
                "opponent": name,
                "against": " / ".join(other for at, other in enumerate(names) if at != who),
                "number": game.index + 1,
                "seed": game.seed,
                "seat": game.seats[who] + 1,
                "player": player_name(game.seats[who]).removeprefix("the "),
                "result": int(share) if share in (0, 1) else share,
                "reason": game.reason,
                "frames": game.frames,
                "fault": game.fault if game.forfeit == who else "",
            }
            row |= {f"stat {k}" if k in row else k: v for k, v in game.stats[who].items()}
            self._columns.update(dict.fromkeys(row))
            try:
                self._spool.write(json.dumps(row) + "\n")
            except OSError as error:
                raise InputError(f"there is no room for the CSV's rows: {error}") from None

    def save(self, path: Path) -> None:
        with self._spool:
            self._spool.seek(0)
            write_atomically(path, self._lines())

    def _lines(self) -> Iterator[bytes]:
        yield _line(list(self._columns))
        for row in map(json.loads, self._spool):
            yield _line([row.get(column, "") for column in self._columns])


def _line(cells: list[Any]) -> bytes:
    """A spreadsheet would run text that begins like a formula, so that gets an apostrophe."""
    risky = (isinstance(c, str) and c.lstrip(" ").startswith(_FORMULA_STARTS) for c in cells)
    text = io.StringIO()
    csv.writer(text).writerow(f"'{c}" if r else c for c, r in zip(cells, risky, strict=True))
    return text.getvalue().encode(errors="replace")
