"""A series of headless games, on one core or several. The results are the same either way."""

import functools
import multiprocessing
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.core.loading import GameSpec, find_game
from playertwo.core.replay import Recorder, Replay
from playertwo.lab.intervals import wilson
from playertwo.opponent.character import Character
from playertwo.opponent.opponent import Opponent
from playertwo.opponent.roster import find_opponent
from playertwo.opponent.seating import opponent_seed, play_out, seated_settings

MAX_GAMES = 1_000_000
MAX_JOBS = 256
_MOST_PER_BATCH = 8


@dataclass(frozen=True)
class GameResult:
    """One game. `winner` and `stats` follow the order in which the opponents were named."""

    index: int
    seed: int
    #: Each opponent's seat.
    seats: tuple[int, ...]
    winner: int | None
    reason: str
    frames: int
    stats: tuple[dict[str, float], ...]

    @property
    def score(self) -> float:
        """The first opponent's share. A draw is half; a solo game is won or it is lost."""
        if self.winner is None:
            return 0.0 if len(self.seats) == 1 else 0.5
        return float(self.winner == 0)


@dataclass(frozen=True)
class MatchResult:
    game: str
    opponents: tuple[str, ...]
    settings: dict[str, Any]
    games: tuple[GameResult, ...]

    @property
    def score(self) -> float:
        return sum(game.score for game in self.games) / len(self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """The score's 95% interval, taking the games as independent."""
        return wilson(self.score, len(self.games))


@dataclass(frozen=True)
class _Job:
    """All that a worker needs. Games and characters go by name, and are loaded where they run."""

    game: GameSpec
    opponents: tuple[str | Character, ...]
    settings: Mapping[str, object]
    keep_replays: bool


def play_match(
    game: GameSpec,
    opponents: Sequence[str | Character],
    *,
    games: int | None = None,
    seed: int = 0,
    seeds: Sequence[int] | None = None,
    settings: Mapping[str, object] | None = None,
    jobs: int = 1,
    on_game: Callable[[GameResult], None] | None = None,
    on_replay: Callable[[GameResult, Replay], None] | None = None,
) -> MatchResult:
    """Play `games` games in all: singly when solo, else in pairs that share a seed and swap seats.

    `seed` derives the games' seeds, or `seeds` gives them exactly. The callbacks run in this
    process, in the games' order.
    """
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    table = _Table(_Job(game, tuple(opponents), dict(settings or {}), on_replay is not None))
    schedule = schedule_games(table.kind, len(opponents), games, seed, seeds)
    names = table.warm_up(schedule[0])
    results = []
    for result, replay in _play_all(table, schedule, jobs):
        results.append(result)
        if on_replay and replay:
            on_replay(result, replay)
        if on_game:
            on_game(result)
    return MatchResult(table.kind.name, names, table.settings, tuple(results))


def schedule_games(
    kind: type[Game], seats: int, games: int | None, seed: int, seeds: Sequence[int] | None
) -> list[int]:
    """The seed of each game."""
    if seeds is None:
        games = 10 if games is None else games
        if not 1 <= games <= MAX_GAMES:
            raise InputError(f"games must be from 1 to {MAX_GAMES:,}, not {games}")
        if seed < 0:
            raise InputError(f"the seed must not be negative, but is {seed}")
        return [kind.nth_seed(seed, index // seats) for index in range(games)]
    if not seeds:
        raise InputError("the list of seeds is empty")
    for each in seeds:
        kind.check_seed(each)
    if games not in (None, len(seeds) * seats):
        raise InputError(f"these seeds make {len(seeds) * seats} games, not {games}; give only one")
    return [each for each in seeds for _ in range(seats)]


class _Table:
    """A job, loaded and ready to play."""

    def __init__(self, job: _Job) -> None:
        self.job = job
        self.kind = find_game(job.game)
        self.settings = self.kind.resolve(job.settings, len(job.opponents))
        self._players = [find_opponent(self.kind, spec) for spec in job.opponents]

    def warm_up(self, seed: int) -> tuple[str, ...]:
        """Find bad input, and compile, before any worker starts. Returns the opponents' names."""
        names = tuple(Opponent(self.kind, *player).name for player in self._players)
        self.kind(seed, len(names), self.settings)
        return names

    def play(self, index: int, seed: int) -> tuple[GameResult, Replay | None]:
        count = len(self._players)
        seats = tuple((named + index) % count for named in range(count))
        opponents = [
            Opponent(
                self.kind,
                *self._players[seats.index(seat)],
                seed=opponent_seed(seed, index, seat),
                slice_ms=None,
            )
            for seat in range(count)
        ]
        game = self.kind(seed, count, seated_settings(self.kind, self.settings, opponents))
        recorder = Recorder(game, [opponent.name for opponent in opponents])
        play_out(recorder, opponents)
        assert game.outcome is not None
        winner = None if game.outcome.winner is None else seats.index(game.outcome.winner)
        stats = tuple(game.stats(seat) for seat in seats)
        result = GameResult(index, seed, seats, winner, game.outcome.reason, game.frame, stats)
        return result, recorder.replay() if self.job.keep_replays else None


def _play_all(
    table: _Table, schedule: list[int], jobs: int
) -> Iterator[tuple[GameResult, Replay | None]]:
    jobs = min(jobs, len(schedule))
    if jobs == 1:
        yield from map(table.play, range(len(schedule)), schedule)
        return
    context = multiprocessing.get_context("spawn")  # the one method that every system has
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (table.job,))
    try:
        batch = max(1, min(_MOST_PER_BATCH, len(schedule) // (8 * jobs)))
        yield from pool.map(_play_in_worker, range(len(schedule)), schedule, chunksize=batch)
    finally:
        pool.shutdown(cancel_futures=True)


_worker_jobs: list[_Job] = []


def _start_worker(job: _Job) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    _worker_jobs.append(job)


@functools.cache
def _worker_table() -> _Table:
    return _Table(_worker_jobs[0])


def _play_in_worker(index: int, seed: int) -> tuple[GameResult, Replay | None]:
    return _worker_table().play(index, seed)
