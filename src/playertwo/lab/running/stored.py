"""Finding the stored games that a run may reuse, and storing those that it plays."""

from collections.abc import Sequence
from typing import Any

from playertwo.core.game import Game
from playertwo.lab.results import CRASH, GameResult
from playertwo.lab.running.fixture import Fixture, duel_seats
from playertwo.lab.running.provenance import Sources
from playertwo.lab.running.store import Pairing, Store
from playertwo.lab.running.table import hang_fault
from playertwo.lab.running.versions import GameVersion
from playertwo.opponent.calibration import digest

_KEPT = 4096  # pairings


class StoredGames:
    """The part of a results file that is valid for one version of a game."""

    def __init__(self, store: Store, kind: type[Game], version: GameVersion, timeout: float):
        self._store, self._kind, self._version = store, kind, version
        self._timeout = timeout
        #: The row of each pairing, and the sources that it is known to list.
        self._rows: dict[Any, int] = {}
        self._listed: dict[int, Sources] = {}

    def find(self, fixture: Fixture) -> GameResult | None:
        row = self._row(fixture)
        found = None if fixture.keep_replay else self._store.find(row, fixture.index, fixture.seed)
        # A forfeit may have had a cause outside the game, so it is played again. A hang is costly.
        is_in_doubt = found and found.fault not in ("", hang_fault(self._timeout))
        return None if is_in_doubt else found

    def add(self, games: Sequence[tuple[Fixture, GameResult]], sources: Sources) -> None:
        for fixture, result in games:
            if result.reason != CRASH and not result.tried_crash:
                row = self._row(fixture)
                if self._listed.get(row) != sources:
                    self._store.add_sources(row, sources)
                    self._listed[row] = sources
                self._store.add(row, result)

    def _row(self, fixture: Fixture) -> int:
        keys = tuple((entrant.name, entrant.key) for entrant in fixture.entrants)
        known = (keys, *fixture.settings.items())
        if known not in self._rows:
            if len(self._rows) > _KEPT:
                self._rows, self._listed = {}, {}
            seats = duel_seats(self._kind) if len(keys) == 2 else len(keys)
            settings = self._kind.resolve(fixture.settings, seats)
            setup = digest([self._version.digest, settings, keys])
            pairing = Pairing(self._kind.name, settings, fixture.names, setup)
            self._rows[known] = self._store.row_for(pairing, self._version.is_current)
        return self._rows[known]
