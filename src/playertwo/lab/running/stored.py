"""Finding the stored games that a run may reuse, and storing those that it plays.

No list of files can show all that a game depends on. So before any of an earlier run's games is
reused, a few are played again, and have to come out the same.
"""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from playertwo.core.game import Game
from playertwo.lab.results import CRASH, GameResult
from playertwo.lab.running.fixture import Fixture, duel_seats
from playertwo.lab.running.game_files import contents_of
from playertwo.lab.running.store import Pairing, Store
from playertwo.lab.running.version import GameVersion
from playertwo.lab.running.watched import hang_fault
from playertwo.opponent.calibration import digest

#: Plays games, whatever the store holds, and does not store them.
Play: TypeAlias = Callable[[list[Fixture]], list[GameResult]]

#: How many games are played again, to see whether something has changed.
SPOT_CHECKS = 3
_KEPT = 4096  # pairings


def are_alike(games: Sequence[GameResult], again: Sequence[GameResult]) -> bool:
    return list(map(_record, games)) == list(map(_record, again))


def _record(game: GameResult) -> object:
    return game.winner, game.reason, game.frames, game.inputs, json.dumps(game.stats, default=float)


class StoredGames:
    """The part of a results file that is valid for one version of a game."""

    def __init__(
        self,
        store: Store,
        kind: type[Game],
        version: GameVersion,
        timeout: float,
        play: Play | None,
    ) -> None:
        """Without `play`, the version alone is trusted."""
        self._store, self._kind, self._version = store, kind, version
        self._timeout, self._play = timeout, play
        self._run = os.urandom(8).hex()
        #: By the run that stored some games, and its files: whether they may be reused.
        self._trusted: dict[tuple[str, str], bool] = {}
        #: The row of each pairing; and the rows that hold `_versions` as it is now.
        self._rows: dict[Any, int] = {}
        self._marked: set[int] = set()
        self._versions: dict[str, Any] = {}
        self._extent: object = None

    def find(self, fixture: Fixture) -> GameResult | None:
        row = self._row(fixture)
        found = None if fixture.keep_replay else self._store.find(row, fixture.index, fixture.seed)
        # A forfeit may have had a cause outside the game, so it is played again. A hang is costly.
        is_in_doubt = found and found.fault not in ("", hang_fault(self._timeout))
        return None if is_in_doubt else found

    def add(self, games: Sequence[tuple[Fixture, GameResult]]) -> None:
        if self._extent != self._version.extent:
            self._extent, written = self._version.extent, self._version.written.copy()
            files = self._version.files_digest(written)
            self._versions = {"run": self._run, "files": files, "written": written}
            self._trusted[self._run, files] = True
            for row in self._marked:
                self._store.set_versions(row, self._versions)
        for fixture, result in games:
            if result.reason != CRASH and not result.tried_crash:
                row = self._row(fixture)
                if row not in self._marked:
                    self._store.set_versions(row, self._versions)
                    self._marked.add(row)
                self._store.add(row, result)

    def _row(self, fixture: Fixture) -> int:
        keys = tuple((entrant.name, entrant.key) for entrant in fixture.entrants)
        known = (keys, fixture.measures_luck, *fixture.settings.items())
        if known not in self._rows:
            if len(self._rows) > _KEPT:
                self._rows, self._marked = {}, set()
            seats = duel_seats(self._kind) if len(keys) == 2 else len(keys)
            settings = self._kind.resolve(fixture.settings, seats)
            setup = digest([self._version.digest, settings, keys, fixture.measures_luck])
            rows = (
                row for row, kept in self._store.rows_of(setup) if self._trusts(row, kept, fixture)
            )
            pairing = Pairing(self._kind.name, settings, fixture.names, setup)
            self._rows[known] = next(rows, None) or self._store.new_row(pairing)
        return self._rows[known]

    def _trusts(self, row: int, versions: Mapping[str, Any], like: Fixture) -> bool:
        run = (versions.get("run", ""), versions.get("files", ""))
        if run not in self._trusted:
            written: dict[str, str] = versions.get("written", {})
            is_edited = any(kept and kept != contents_of(file) for file, kept in written.items())
            if is_edited or run[1] != self._version.files_digest(written):
                self._trusted[run] = False
            elif self._play is None:
                return not written
            elif stored := self._store.sample(row, SPOT_CHECKS):
                fixtures = [replace(like, index=game.index, seed=game.seed) for game in stored]
                is_same = are_alike(stored, self._play(fixtures))
                # What changed during that run has to be the game's own output, and not an edit.
                again = self._version.look_for_changes() & written.keys()
                self._version.written |= {file: written[file] for file in again}
                self._trusted[run] = is_same and written.keys() <= self._version.written.keys()
            else:
                return not written
        return self._trusted[run]
