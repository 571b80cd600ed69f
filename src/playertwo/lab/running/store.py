"""The results file: SQLite, with each game under all that shaped it.

So any command resumes by being run again, and a change to a game or a character starts new games
while the old ones stay. The tables are described in docs/formats.md.
"""

import json
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playertwo.core import schema
from playertwo.core.errors import InputError
from playertwo.core.replay import replay_text
from playertwo.core.replay_parser import parse_replay
from playertwo.lab.results import GameResult

FORMAT = 1

_APPLICATION = 0x50325253  # "P2RS", in SQLite's own field for whose file it is
_BUSY_SECONDS = 60
#: A commit waits for the disk, so games are gathered for this long. A kill loses no more.
_COMMIT_SECONDS = 0.5
_PAGE = 5000  # games read at a time, since a reader keeps writers waiting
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
CREATE TABLE IF NOT EXISTS sources (
    pairing INTEGER PRIMARY KEY REFERENCES pairings, setup TEXT NOT NULL, versions TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS sources_by_setup ON sources (setup);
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
    #: Tells its games from those of the same opponents before or after an edit.
    key: str


class Store:
    """An open results file."""

    def __init__(self, path: Path, create: bool = True, named: Path | None = None) -> None:
        """`named` is what messages call it, if `path` is a copy."""
        self.path = named or path
        with self._guard():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=_BUSY_SECONDS)
        self._games: list[tuple[Any, ...]] = []
        #: By a pairing's row: the versions that are yet to be saved.
        self._sources: dict[int, dict[str, Any]] = {}
        #: Pairings that have no games yet, under rows below 0, and their rows once they are saved.
        self._new: dict[int, Pairing] = {}
        self._saved: dict[int, int] = {}
        self._due = 0.0
        try:
            self._prepare(create)
        except InputError:
            self._db.close()
            raise

    def close(self) -> None:
        with closing(self._db):
            self.commit()

    def rows_of(self, setup: str) -> list[tuple[int, dict[str, Any]]]:
        """Each pairing with this key, the newest first, and the versions that played it."""
        query = "SELECT pairing, versions FROM sources WHERE setup = ? ORDER BY pairing DESC"
        with self._guard():
            return [(row, json.loads(text)) for row, text in self._db.execute(query, (setup,))]

    def new_row(self, pairing: Pairing) -> int:
        row = -1 - len(self._new) - len(self._saved)
        self._new[row] = pairing
        return row

    def sample(self, row: int, count: int) -> list[GameResult]:
        """Some of a pairing's games that had no fault, and other ones each time."""
        query = f"SELECT {_COLUMNS} FROM games WHERE pairing = ? AND fault = '' ORDER BY random()"
        with self._guard():
            return list(map(_result, self._db.execute(f"{query} LIMIT ?", (row, count))))

    def find(self, row: int, index: int, seed: int) -> GameResult | None:
        query = f"SELECT {_COLUMNS} FROM games WHERE pairing = ? AND number = ? AND seed = ?"
        row = self._saved.get(row, row)
        with self._guard():
            found = row > 0 and self._db.execute(query, (row, index, str(seed))).fetchall()
            return _result(found[0]) if found else None

    def set_versions(self, row: int, versions: dict[str, Any]) -> None:
        """Call it before `add`. They are committed with the games."""
        self._sources[row] = versions

    def add(self, row: int, game: GameResult) -> None:
        self._games.append((row, *_row(game)))
        self.commit_if_due()

    def commit_if_due(self) -> None:
        if time.monotonic() >= self._due:
            self.commit()

    def commit(self) -> None:
        games, sources, self._games, self._sources = self._games, self._sources, [], {}
        if games:
            with self._guard(), self._db:
                self._db.execute("BEGIN IMMEDIATE")
                for row, versions in sources.items():
                    self._save_sources(row, versions)
                rows = [(self._saved.get(row, row), *rest) for row, *rest in games]
                self._db.executemany(f"INSERT OR REPLACE INTO games VALUES (?{', ?' * 11})", rows)
            self._due = time.monotonic() + _COMMIT_SECONDS

    def everything(self) -> Iterator[tuple[Pairing, GameResult]]:
        pairings = "SELECT id, game, settings, opponents, key FROM pairings"
        query = (
            f"SELECT {_COLUMNS} FROM games WHERE pairing = ? AND (seed, number) > (?, ?) "
            f"ORDER BY seed, number LIMIT {_PAGE}"
        )
        with self._guard():
            for row, game, settings, opponents, key in self._db.execute(pairings).fetchall():
                pairing = Pairing(game, json.loads(settings), tuple(json.loads(opponents)), key)
                seed, number = "", 0
                while page := self._db.execute(query, (row, seed, number)).fetchall():
                    yield from ((pairing, _result(each)) for each in page)
                    number, seed = page[-1][:2]

    def _save_sources(self, row: int, versions: dict[str, Any]) -> None:
        execute = self._db.execute
        if pairing := self._new.pop(row, None):
            texts = (pairing.game, json.dumps(pairing.settings), json.dumps(pairing.opponents))
            insert = "INSERT INTO pairings VALUES (NULL, ?, ?, ?, ?)"
            self._saved[row] = execute(insert, (os.urandom(8).hex(), *texts)).lastrowid or 0
            execute("INSERT INTO sources VALUES (?, ?, '{}')", (self._saved[row], pairing.key))
        update = "UPDATE sources SET versions = ? WHERE pairing = ?"
        execute(update, (json.dumps(versions), self._saved.get(row, row)))

    def _prepare(self, create: bool) -> None:
        with self._guard():
            if create and _has_write_ahead_log(self.path):
                # Such a log needs shared memory, which a network folder lacks, unless it is locked.
                self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
                self._db.execute("PRAGMA journal_mode = DELETE")
                self._db.execute("PRAGMA locking_mode = NORMAL")
            application, version, tables = self._db.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) "
                "FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if application != _APPLICATION and (tables or not create):
                raise InputError(f"{self.path}: is not a file of playertwo's results")
            if tables:
                schema.parse_document(self.path, {"format": version}, schema.anything, FORMAT)
            if create:
                self._db.executescript(_SCHEMA)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, json.JSONDecodeError) as error:
            raise _unusable(self.path, error) from None


def read_results(path: str | os.PathLike[str]) -> Iterator[tuple[Pairing, GameResult]]:
    """Every game in a results file, pairing by pairing."""
    given = readable = Path(path)
    if not given.is_file():
        raise InputError(f"{given}: there is no such file")
    with ExitStack() as stack:
        # To read a file that has a log, SQLite writes beside it, which the folder may not allow.
        file = given.resolve()
        logs = [log for end in ("-wal", "-journal") if (log := Path(f"{file}{end}")).exists()]
        if _has_write_ahead_log(file) or (logs and not os.access(file.parent, os.W_OK)):
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            try:
                readable, *_ = (
                    Path(shutil.copyfile(x, Path(folder, x.name))) for x in (file, *logs)
                )
            except OSError as error:
                raise _unusable(given, error) from None
        store = stack.enter_context(closing(Store(readable, create=False, named=given)))
        yield from store.everything()


def is_results_file(path: Path) -> bool:
    return _header(path)[68:72] == _APPLICATION.to_bytes(4, "big")


def _has_write_ahead_log(path: Path) -> bool:
    """As the first release's files have."""
    return is_results_file(path) and _header(path)[18] == 2


def _header(path: Path) -> bytes:
    """The first 100 bytes of a database, whose fields SQLite's file format lays down."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(100)
    return b""


def _unusable(path: Path, error: Exception) -> InputError:
    cause = getattr(error, "strerror", None) or error
    return InputError(f"{path}: cannot be used for results: {cause}")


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
    replay = parse_replay(replay) if replay else None
    seats = tuple((named + index) % len(stats) for named in range(len(stats)))
    played = (index, int(seed), seats, winner, reason, frames, stats)
    return GameResult(*played, inputs, forfeit, fault, replay, seconds)
