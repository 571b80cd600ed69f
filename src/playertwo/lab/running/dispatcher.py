"""One game at a Runner: fixtures go in, and results come out in the same order."""

import contextlib
import dataclasses
import functools
import itertools
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future

from playertwo.core.errors import InputError, quote
from playertwo.core.game_adapter import match_runner_of
from playertwo.core.loading import GameSpec, find_game
from playertwo.lab.checking.own_views import refuse_leaking_view
from playertwo.lab.results import CRASH, GameResult
from playertwo.lab.running.batching import Batcher, Slot
from playertwo.lab.running.child import Batch
from playertwo.lab.running.crashes import crash_error
from playertwo.lab.running.entrants import Cpu, Entrant, OpponentSpec, enter_all, is_named
from playertwo.lab.running.fixture import Fixture, duel_seats
from playertwo.lab.running.game_files import contents_of
from playertwo.lab.running.job import UnlikeGameError, changed_during_the_run, pack
from playertwo.lab.running.runner import Runner
from playertwo.lab.running.stored import SPOT_CHECKS, StoredGames, are_alike
from playertwo.lab.running.table import play_fixture
from playertwo.lab.running.version import GameVersion, forget_edited_modules
from playertwo.lab.running.worker_process import Task
from playertwo.opponent.game_info import info_of


class Dispatcher:
    """Plays fixtures of one game, reusing stored results where it can."""

    def __init__(self, runner: Runner, game: GameSpec, settings: Mapping[str, object] | None):
        if runner.has_store or isinstance(game, str):
            forget_edited_modules()
        self.runner = runner
        self.kind = find_game(game)
        self.info = info_of(self.kind)
        self.settings = dict(settings or {})
        #: The time that its games have taken on any worker, stored ones included.
        self.seconds = 0.0
        #: A running mean of the latest ones'.
        self.seconds_a_game = 0.0
        #: Whether its games' statistics include the luck of the dice.
        self.measures_luck = False
        #: Unless this is set, a crash in the game's own code raises RulesError.
        self.yields_crashes = False
        #: Whether some stored games are played again before any is reused.
        self.checks_stored = True
        #: Whether its games are looked for in the runner's results file, and kept there.
        self.uses_store = True
        self._spec = game
        #: The first games of this run, to play again if a file changes.
        self._first: list[tuple[Fixture, GameResult]] = []
        self._plays_here = runner.is_in_process
        self._batcher = Batcher(self._submit, self._finish, runner.save_results_if_due)
        if self.kind.other_files():
            self.kind.note_edit(self._version.last_edit_ns)

    def enter(
        self, specs: Sequence[OpponentSpec], seats: int = 0, with_levels: bool = True
    ) -> list[Cpu]:
        """Find bad input, and compile, before any worker starts. `seats` defaults to a duel's."""
        seats = seats or duel_seats(self.kind)
        if isinstance(specs, str):
            raise InputError(f"give a list of opponents, not {quote(specs)}")
        self.kind.resolve(self.settings, seats)
        entrants = enter_all(self.kind, specs, with_levels)
        match_runner_of(self.kind).rehearse(entrants, seats, self.settings)
        refuse_leaking_view(self.info.model)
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
            seed = self.kind.nth_seed(base, index // len(table))
            yield Fixture(table, seed, index, settings, measures_luck=self.measures_luck)

    def play(
        self, fixtures: Iterable[Fixture]
    ) -> Generator[tuple[Fixture, GameResult], None, None]:
        """Memory stays flat, however many there are."""
        stored = self._stored
        slots: Iterator[Slot] = (Slot(x, stored.find(x) if stored else None) for x in fixtures)
        if not self._plays_here:
            slots = self._batcher.in_order(slots, self.runner.size)
        try:
            for slot in slots:
                result = slot.result or self._play_and_keep(slot.fixture)
                yield slot.fixture, self._reported(slot.fixture, result)
        finally:
            self.runner.save_results()

    def play_duels(
        self,
        duels: Sequence[tuple[Entrant, Entrant, int, int]],
        each: Callable[[], object],
        stop: Callable[[], bool] = bool,
    ) -> Iterator[list[GameResult]]:
        """Play (first, second, base seed, games) of each duel, and call `each` after every game.

        Once `stop` is true no more seeds are begun, so the duels that are left have fewer games.
        """

        def fixtures() -> Iterator[Fixture]:
            for first, second, base, games in duels:
                for fixture in self.series((first, second), base, range(games)):
                    if fixture.index % 2 == 0 and stop():
                        return
                    yield fixture

        with contextlib.closing(self.play(fixtures())) as results:
            for *_, games in duels:
                played = []
                for _, result in itertools.islice(results, games):
                    each()
                    played.append(result)
                yield played

    def start(self, fixture: Fixture) -> Callable[[], GameResult]:
        """Send one fixture off at once, apart from any series. Call the result to wait for it."""
        future = None if self._plays_here else self._submit([fixture])

        def wait() -> GameResult:
            if future is None:
                return self._reported(fixture, play_fixture(self.kind, fixture))
            return self._reported(fixture, self._batch([fixture], future).results[0])

        return wait

    def replay_of(self, fixture: Fixture) -> GameResult:
        """The same game again, with its replay."""
        ((_, result),) = self.play([dataclasses.replace(fixture, keep_replay=True)])
        return result

    @functools.cached_property
    def _version(self) -> GameVersion:
        return GameVersion(self._spec, self.kind, self.runner.outputs)

    @functools.cached_property
    def _stored(self) -> StoredGames | None:
        store = self.runner.open_store() if self.uses_store else None
        play = self._play_again if self.checks_stored else None
        if store is None:
            return None
        return StoredGames(store, self.kind, self._version, self.runner.timeout, play)

    def _reported(self, fixture: Fixture, result: GameResult) -> GameResult:
        self.seconds += result.seconds
        self.seconds_a_game += (result.seconds - self.seconds_a_game) / 4
        if result.reason == CRASH and not self.yields_crashes:
            raise crash_error(fixture.names, result, self.runner.replays, self.kind)
        if result.tried_crash and not self.yields_crashes:
            self.runner.report_tried_crash(fixture.names, result.tried_crash)
        if result.forfeit is not None:
            self.runner.report_forfeit(fixture.names[result.forfeit], result)
        return result

    def _play_and_keep(self, fixture: Fixture) -> GameResult:
        result = play_fixture(self.kind, fixture)
        if self._stored:
            self._keep([fixture], Batch([result]))
        return result

    def _play_again(self, fixtures: list[Fixture]) -> list[GameResult]:
        if self._plays_here:
            return [play_fixture(self.kind, fixture) for fixture in fixtures]
        batcher = Batcher(self._submit, lambda *job: self._batch(*job).results, lambda: None)
        slots = batcher.in_order((Slot(fixture, None) for fixture in fixtures), self.runner.size)
        return [slot.result for slot in slots if slot.result]

    def _submit(self, fixtures: list[Fixture]) -> Future[Batch]:
        task = Task(self.runner.id, pack(fixtures), len(fixtures), self.runner.timeout)
        return self.runner.workers().submit(self._version.job, task)

    def _batch(self, fixtures: list[Fixture], future: Future[Batch]) -> Batch:
        try:
            return future.result()
        except UnlikeGameError as error:
            if not self._plays_here:
                warnings.warn(
                    f"{error} is not what its file now gives, and cannot be sent to a worker, so "
                    "the games are played in this process. Import it afresh to use every core",
                    stacklevel=1,
                )
                self._plays_here = True
            return Batch([play_fixture(self.kind, fixture) for fixture in fixtures])

    def _finish(self, fixtures: list[Fixture], future: Future[Batch]) -> list[GameResult]:
        batch = self._batch(fixtures, future)
        self._keep(fixtures, batch)
        return batch.results

    def _keep(self, fixtures: list[Fixture], batch: Batch) -> None:
        games = list(zip(fixtures, batch.results, strict=True))
        faultless = [(fixture, result) for fixture, result in games if not result.fault]
        self._first += faultless[: SPOT_CHECKS - len(self._first)]
        if self._version.is_due_a_look and not batch.is_remote:
            self._stop_if_edited()
        if self._stored:
            self._stored.add(games)

    def _stop_if_edited(self) -> None:
        """A file that changes may be the game's own output, or one that it never reads."""
        version, began = self._version, time.monotonic()
        if version.has_another_dial():
            raise changed_during_the_run("the dial")
        if changed := version.look_for_changes() - version.written.keys():
            before = {file: contents_of(file) for file in changed}
            again = self._play_again([fixture for fixture, _ in self._first])
            if not are_alike([result for _, result in self._first], again):
                raise changed_during_the_run(min(changed))
            for file, contents in before.items():
                version.written[file] = contents if contents == contents_of(file) else ""
        version.rest_since(began)
