"""The results file: SQLite, with each game under a key made of all that shaped it.

So any command resumes by being run again, and a change to a game or a character starts new games
while the old ones stay. The tables are described in docs/formats.md.
"""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playertwo.core.errors import InputError, Problems
from playertwo.core.files import check_format
from playertwo.core.replay import replay_text
from playertwo.lab.results import GameResult

FORMAT = 1

_APPLICATION = 0x50325253  # "P2RS", in SQLite's own field for whose file it is
_BUSY_SECONDS = 60
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS pairings (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL, settings TEXT NOT NULL, opponents TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS games (
    pairing INTEGER NOT NULL REFERENCES pairings, number INTEGER NOT NULL, seed TEXT NOT NULL,
    winner INTEGER, reason TEXT NOT NULL, frames INTEGER NOT NULL, stats TEXT NOT NULL,
    inputs INTEGER NOT NULL, forfeit INTEGER, fault TEXT NOT NULL, replay TEXT,
    seconds REAL NOT NULL, PRIMARY KEY (pairing, number, seed)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_COLUMNS = "number, seed, winner, reason, frames, stats, inputs, forfeit, fault, replay, seconds"


@dataclass(frozen=True)
class Pairing:
    """Who met, at what."""

    game: str
    settings: Mapping[str, Any]
    opponents: tuple[str, ...]
    #: A digest of all that shaped its games, which tells them from those after an edit.
    key: str


class Store:
    def __init__(self, path: Path, create: bool = True) -> None:
        self.path = path
        if not (create or path.is_file()):
            raise InputError(f"{path}: there is no such file")
        with self._guard():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=_BUSY_SECONDS)
        try:
            self._prepare(create)
        except InputError:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def pairing_id(self, pairing: Pairing) -> int:
        find = ("SELECT id FROM pairings WHERE key = ?", (pairing.key,))
        with self._guard():
            if (row := self._db.execute(*find).fetchone()) is None:
                texts = (pairing.game, json.dumps(pairing.settings), json.dumps(pairing.opponents))
                with self._db:
                    insert = "INSERT OR IGNORE INTO pairings VALUES (NULL, ?, ?, ?, ?)"
                    self._db.execute(insert, (pairing.key, *texts))
                row = self._db.execute(*find).fetchone()
        return int(row[0])

    def find(self, pairing: int, index: int, seed: int) -> GameResult | None:
        query = f"SELECT {_COLUMNS} FROM games WHERE pairing = ? AND number = ? AND seed = ?"
        with self._guard():
            row = self._db.execute(query, (pairing, index, str(seed))).fetchone()
            return _result(row) if row else None

    def add(self, games: Iterable[tuple[int, GameResult]]) -> None:
        rows = [(pairing, *_row(game)) for pairing, game in games]
        with self._guard(), self._db:
            self._db.executemany(f"INSERT OR REPLACE INTO games VALUES (?{', ?' * 11})", rows)

    def everything(self) -> Iterator[tuple[Pairing, GameResult]]:
        with self._guard():
            pairings = self._db.execute("SELECT id, game, settings, opponents, key FROM pairings")
            for number, game, settings, opponents, key in pairings:
                pairing = Pairing(game, json.loads(settings), tuple(json.loads(opponents)), key)
                query = f"SELECT {_COLUMNS} FROM games WHERE pairing = ? ORDER BY seed, number"
                yield from ((pairing, _result(row)) for row in self._db.execute(query, (number,)))

    def _prepare(self, create: bool) -> None:
        with self._guard():
            application, version, tables = self._db.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) "
                "FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if application != _APPLICATION and (tables or not create):
                raise InputError(f"{self.path}: is not a file of playertwo's results")
            problems = Problems(str(self.path))
            with problems.at():
                check_format(version if tables else FORMAT, FORMAT)
            problems.raise_any()
            if create:
                # A killed process then loses no commit, and commits do not wait for the disk.
                self._db.execute("PRAGMA journal_mode = WAL")
                self._db.execute("PRAGMA synchronous = NORMAL")
            if not tables:
                self._db.executescript(_SCHEMA)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, json.JSONDecodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{self.path}: cannot be used for results: {cause}") from None


def read_results(path: str | os.PathLike[str]) -> Iterator[tuple[Pairing, GameResult]]:
    """Every game in a results file, pairing by pairing."""
    with closing(Store(Path(path), create=False)) as store:
        yield from store.everything()


def _row(game: GameResult) -> tuple[Any, ...]:
    replay = None
    if game.replay and game.fault:
        replay = replay_text(game.replay)
    stats = json.dumps(game.stats, separators=(",", ":"))
    fault = game.fault.encode(errors="replace").decode()
    played = (game.index, str(game.seed), game.winner, game.reason, game.frames, stats)
    return (*played, game.inputs, game.forfeit, fault, replay, game.seconds)


def _result(row: tuple[Any, ...]) -> GameResult:
    index, seed, winner, reason, frames, text, inputs, forfeit, fault, replay, seconds = row
    stats = tuple(json.loads(text))
    if replay:
        from playertwo.core.replay_parser import parse_replay

        replay = parse_replay(replay)
    seats = tuple((named + index) % len(stats) for named in range(len(stats)))
    played = (index, int(seed), seats, winner, reason, frames, stats)
    return GameResult(*played, inputs, forfeit, fault, replay, seconds)
