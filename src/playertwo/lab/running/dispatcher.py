"""One game at a Runner: fixtures go in, and results come out in the same order."""

import dataclasses
import functools
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playertwo.core.errors import InputError, quote
from playertwo.core.loading import GameSpec, find_game
from playertwo.lab.results import GameResult
from playertwo.lab.running.code import (
    code_digest,
    code_files,
    file_of,
    files_digest,
    name_in_its_file,
    toolkit_digest,
)
from playertwo.lab.running.entrants import Cpu, Entrant, OpponentSpec, enter_all
from playertwo.lab.running.job import Job, make_job, pack
from playertwo.lab.running.runner import ActiveRunner
from playertwo.lab.running.sandbox import HUNG, hang_fault
from playertwo.lab.running.store import Pairing
from playertwo.lab.running.table import Fixture, duel_seats, play_fixture
from playertwo.lab.stats.tally import Tally
from playertwo.opponent.calibration import digest
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.game_info import info_of

MAX_GAMES = 10_000_000

_BATCH_SECONDS = 0.15  # enough to hide a batch's overhead; the most that a killed run repeats
_MOST_PER_BATCH = 200
_MOST_WAITING = 2000  # for each worker: results held back behind a slow game
_KEPT = 4096  # entries in the caches by pairing


@dataclass(slots=True)
class _Slot:
    fixture: Fixture
    pairing: int
    result: GameResult | None


class Dispatcher:
    def __init__(self, runner: ActiveRunner, game: GameSpec, settings: Mapping[str, object] | None):
        self.runner = runner
        self.kind = find_game(game)
        self.info = info_of(self.kind)
        self.settings = dict(settings or {})
        #: The time that its games have taken on any worker, stored ones included.
        self.seconds = 0.0
        self._spec = game
        self._code: list[Path] = []
        self._job: Job | None = None
        self._pairings: dict[Any, int] = {}
        self._costs: dict[tuple[str, ...], float] = {}

    def enter(
        self, specs: Sequence[OpponentSpec], seats: int = 0, with_levels: bool = True
    ) -> list[Cpu]:
        """Find bad input, and compile, before any worker starts. `seats` defaults to a duel's."""
        seats = seats or duel_seats(self.kind)
        if isinstance(specs, str):
            raise InputError(f"give a list of opponents, not {quote(specs)}")
        self.kind.resolve(self.settings, seats)
        entrants = enter_all(self.kind, specs, with_levels)
        for entrant in entrants:
            entrant.sit(self.kind, 0)
            self._code += file_of(entrant.player.evaluator) + file_of(entrant.player.mind)
        self.kind(self.kind.nth_seed(0, 0), seats, self.settings)
        self._job = None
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
        slots = map(self._slot, fixtures)
        for slot in self._play_here(slots) if self.runner.in_process else self._play_out(slots):
            assert slot.result
            self.seconds += slot.result.seconds
            if slot.result.forfeit is not None:
                self.runner.forfeited(slot.fixture.entrants[slot.result.forfeit].name, slot.result)
            yield slot.fixture, slot.result

    def tally(
        self, duels: Sequence[tuple[Entrant, Entrant, int, int]], each: Callable[[], None]
    ) -> list[Tally]:
        """Play (first, second, base seed, games) of each duel, and call `each` after every game."""
        tallies = [Tally() for _ in duels]
        owners = (t for t, (*_, games) in zip(tallies, duels, strict=True) for _ in range(games))
        fixtures = (
            fixture
            for first, second, base, games in duels
            for fixture in self.series((first, second), base, range(games))
        )
        for (_, result), tally in zip(self.play(fixtures), owners, strict=True):
            tally.add(result.score)
            each()
        return tallies

    def replay_of(self, fixture: Fixture) -> GameResult:
        """The same game again, with its replay."""
        return next(self.play([dataclasses.replace(fixture, keep_replay=True)]))[1]

    def _play_here(self, slots: Iterator[_Slot]) -> Iterator[_Slot]:
        for slot in slots:
            if slot.result is None:
                self._finish([slot], [play_fixture(self.kind, slot.fixture)])
            yield slot

    def _play_out(self, slots: Iterator[_Slot]) -> Iterator[_Slot]:
        waiting: deque[_Slot] = deque()
        running: dict[Future[list[GameResult]], list[_Slot]] = {}
        size, more = self.runner.size, True
        try:
            while more or waiting:
                while more and len(running) < 2 * size and len(waiting) < _MOST_WAITING * size:
                    batch, more = self._next_batch(slots, waiting)
                    if batch:
                        running[self._submit(batch)] = batch
                if waiting and waiting[0].result is None:
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        self._finish(running.pop(future), _outcome(future))
                while waiting and waiting[0].result:
                    yield waiting.popleft()
        finally:
            for future in running:
                future.cancel()

    def _next_batch(
        self, slots: Iterator[_Slot], waiting: deque[_Slot]
    ) -> tuple[list[_Slot], bool]:
        """The games to play among the next few, and whether there may be more."""
        batch, cost = [], 0.0
        for count, slot in enumerate(slots, 1):
            waiting.append(slot)
            if slot.result is None:
                batch.append(slot)
                cost += self._costs.get(_names(slot.fixture), _BATCH_SECONDS)
            if cost >= _BATCH_SECONDS or count == _MOST_PER_BATCH:
                return batch, True
        return batch, False

    def _submit(self, batch: list[_Slot]) -> Future[list[GameResult]]:
        if self._job is None:
            self._job = make_job(self._spec, self.kind, self._version, self._code, self.runner.send)
        return self.runner.submit(self._job, pack([slot.fixture for slot in batch]), len(batch))

    def _finish(self, batch: list[_Slot], results: list[GameResult]) -> None:
        if store := self.runner.store:
            store.add(zip((slot.pairing for slot in batch), results, strict=True))
        if len(self._costs) > _KEPT:
            self._costs.clear()
        for slot, result in zip(batch, results, strict=True):
            slot.result, names = result, _names(slot.fixture)
            usual = self._costs.get(names, result.seconds)
            self._costs[names] = usual + (result.seconds - usual) / 4

    def _slot(self, fixture: Fixture) -> _Slot:
        store = self.runner.store
        if store is None:
            return _Slot(fixture, 0, None)
        keys = tuple((entrant.name, entrant.key) for entrant in fixture.entrants)
        known = (keys, *fixture.settings.items())
        if known not in self._pairings:
            if len(self._pairings) > _KEPT:
                self._pairings.clear()
            seats = duel_seats(self.kind) if len(keys) == 2 else len(keys)
            settings = self.kind.resolve(fixture.settings, seats)
            key = digest([self._version, settings, keys])
            pairing = Pairing(self.kind.name, settings, _names(fixture), key)
            self._pairings[known] = store.pairing_id(pairing)
        number = self._pairings[known]
        found = None if fixture.keep_replay else store.find(number, fixture.index, fixture.seed)
        if (
            found
            and found.fault.startswith(HUNG)
            and found.fault != hang_fault(self.runner.timeout)
        ):
            found = None  # it may finish in the time that it has now
        return _Slot(fixture, number, found)

    @functools.cached_property
    def _version(self) -> str:
        """Changes with the game's code, its dial, or the toolkit."""
        dial = find_dial(self.info)
        limits = repr((dial.noise_law, dial.curves, dial.at_max, dial.presets))
        spec = self._spec
        if isinstance(spec, str):
            made_as = spec.rpartition(".py")[2]
        else:
            made_as = name_in_its_file(spec) or code_digest(spec)
        code = files_digest(code_files(self.info.sources))
        return digest([self.kind.name, made_as, code, limits, toolkit_digest()])


def check_count(name: str, count: int, least: int = 1, most: int = MAX_GAMES) -> None:
    if not (isinstance(count, int) and least <= count <= most):
        raise InputError(f"{name} must be from {least} to {most:,}, not {quote(count)}")


def check_seed(seed: int) -> None:
    if not isinstance(seed, int) or seed < 0:
        raise InputError(f"the seed must be a whole number, and not be negative: {quote(seed)}")


def _names(fixture: Fixture) -> tuple[str, ...]:
    return tuple(entrant.name for entrant in fixture.entrants)


def _outcome(future: Future[list[GameResult]]) -> list[GameResult]:
    try:
        return future.result()
    except (CancelledError, OSError) as error:
        raise InputError(f"the workers were lost ({error or 'cancelled'}); run it again") from None
