"""One game at a Runner: fixtures go in, and results come out in the same order."""

import dataclasses
import functools
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future

from playertwo.core.errors import InputError, quote
from playertwo.core.loading import GameSpec, find_game
from playertwo.lab.results import CRASH, GameResult
from playertwo.lab.running import provenance
from playertwo.lab.running.batching import Batcher, Slot
from playertwo.lab.running.child import Batch
from playertwo.lab.running.crashes import crash_error
from playertwo.lab.running.entrants import Cpu, Entrant, OpponentSpec, enter_all, is_named
from playertwo.lab.running.fixture import Fixture, duel_seats
from playertwo.lab.running.job import UnlikeGameError, pack
from playertwo.lab.running.runner import Runner
from playertwo.lab.running.sandbox import Task
from playertwo.lab.running.stored import StoredGames
from playertwo.lab.running.table import play_fixture, rehearse
from playertwo.lab.running.versions import GameVersion
from playertwo.opponent.game_info import info_of


class Dispatcher:
    """Plays fixtures of one game, reusing stored results where it can."""

    def __init__(self, runner: Runner, game: GameSpec, settings: Mapping[str, object] | None):
        if runner.has_store or isinstance(game, str):
            provenance.start_recording()
            provenance.forget_edited_modules()
        self.runner = runner
        self.kind = find_game(game)
        self.info = info_of(self.kind)
        self.settings = dict(settings or {})
        self._build = self.kind.build_stamp()
        #: The time that its games have taken on any worker, stored ones included.
        self.seconds = 0.0
        #: Unless this is set, a crash in the game's own code raises RulesError.
        self.yields_crashes = False
        self._spec, self._run = game, os.urandom(8).hex()
        self._plays_here = runner.is_in_process
        self._batcher = Batcher(self._submit, self._finish, runner.save_results_if_due)

    def enter(
        self, specs: Sequence[OpponentSpec], seats: int = 0, with_levels: bool = True
    ) -> list[Cpu]:
        """Find bad input, and compile, before any worker starts. `seats` defaults to a duel's."""
        seats = seats or duel_seats(self.kind)
        if isinstance(specs, str):
            raise InputError(f"give a list of opponents, not {quote(specs)}")
        self.kind.resolve(self.settings, seats)
        entrants = enter_all(self.kind, specs, with_levels)
        rehearse(self.kind, entrants, seats, self.settings)
        if self.runner.has_store or not self._plays_here:
            for spec, entrant in zip(specs, entrants, strict=True):
                self._version.include(entrant.code, is_live=not is_named(spec))
        return entrants

    def series(
        self,
        entrants: Sequence[Entrant],
        base: int,
        indices: Iterable[int],
        changed: Mapping[str, object] | None = None,
    ) -> Iterator[Fixture]:
        """Games of the series that `base` stands for. Each seed is played from every seat."""
        table, settings = tuple(entrants), {**self.settings, **(changed or {})}
        for index in indices:
            yield Fixture(table, self.kind.nth_seed(base, index // len(table)), index, settings)

    def play(self, fixtures: Iterable[Fixture]) -> Iterator[tuple[Fixture, GameResult]]:
        """Memory stays flat, however many there are."""
        stored = self._stored
        slots: Iterator[Slot] = (Slot(x, stored.find(x) if stored else None) for x in fixtures)
        if not self._plays_here:
            slots = self._batcher.in_order(slots, self.runner.size)
        try:
            for slot in slots:
                result = slot.result or self._play_here([slot.fixture])[0]
                self.seconds += result.seconds
                if result.reason == CRASH and not self.yields_crashes:
                    raise crash_error(slot.fixture.names, result, self.runner.replays, self.kind)
                if result.tried_crash and not self.yields_crashes:
                    self.runner.report_tried_crash(slot.fixture.names, result.tried_crash)
                if result.forfeit is not None:
                    self.runner.report_forfeit(slot.fixture.names[result.forfeit], result)
                yield slot.fixture, result
        finally:
            self.runner.save_results()

    def play_duels(
        self, duels: Sequence[tuple[Entrant, Entrant, int, int]], each: Callable[[], None]
    ) -> Iterator[list[GameResult]]:
        """Play (first, second, base seed, games) of each duel, and call `each` after every game."""
        fixtures = (
            fixture
            for first, second, base, games in duels
            for fixture in self.series((first, second), base, range(games))
        )
        counts, results = (games for *_, games in duels), []
        wanted = next(counts, 0)
        for _, result in self.play(fixtures):
            each()
            results.append(result)
            if len(results) == wanted:
                yield results
                wanted, results = next(counts, 0), []

    def replay_of(self, fixture: Fixture) -> GameResult:
        """The same game again, with its replay."""
        ((_, result),) = self.play([dataclasses.replace(fixture, keep_replay=True)])
        return result

    @functools.cached_property
    def _version(self) -> GameVersion:
        version = GameVersion(self._spec, self.kind, self._build)
        if self._plays_here:
            version.distrust_outdated()
        return version

    @functools.cached_property
    def _stored(self) -> StoredGames | None:
        store = self.runner.open_store()
        return StoredGames(store, self.kind, self._version, self.runner.timeout) if store else None

    def _play_here(self, fixtures: list[Fixture]) -> list[GameResult]:
        results = [play_fixture(self.kind, fixture) for fixture in fixtures]
        if self._stored:
            self._keep(fixtures, Batch(results, self._version.read_here()))
        return results

    def _submit(self, fixtures: list[Fixture]) -> Future[Batch]:
        task = Task(self.runner.id, self._run, pack(fixtures), len(fixtures), self.runner.timeout)
        return self.runner.workers().submit(self._version.job(), task)

    def _finish(self, fixtures: list[Fixture], future: Future[Batch]) -> list[GameResult]:
        try:
            batch = future.result()
        except UnlikeGameError as error:
            if not self._plays_here:
                warnings.warn(
                    f"{error} is not what its file now gives, and cannot be sent to a worker, so "
                    "the games are played in this process. Import it afresh to use every core",
                    stacklevel=1,
                )
                self._plays_here = True
                self._version.distrust_outdated()
            return self._play_here(fixtures)
        self._keep(fixtures, batch)
        return batch.results

    def _keep(self, fixtures: list[Fixture], batch: Batch) -> None:
        sources = self._version.accept(batch.sources)
        if self._stored:
            self._stored.add(list(zip(fixtures, batch.results, strict=True)), sources)
