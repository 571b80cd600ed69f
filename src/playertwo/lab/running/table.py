"""Seating a fixture's entrants, and having its game played."""

import functools
import time
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from playertwo.core.errors import InputError, RulesError
from playertwo.core.game import ON_POINTS, Game
from playertwo.core.game_adapter import match_runner_of
from playertwo.core.model import model_of
from playertwo.core.native import compiling
from playertwo.core.replay import Replay
from playertwo.core.tried_crashes import Tried
from playertwo.lab.results import CRASH, GameResult
from playertwo.lab.running.entrants import Entrant
from playertwo.lab.running.fixture import Fixture, duel_seats
from playertwo.lab.running.tried_replays import with_moves, with_tape
from playertwo.lab.running.watched import FatalCall, Watch, WatchedMatch
from playertwo.lab.tracebacks import describe_error


class MatchRunner:
    """Plays a game's matches in this process. A game's adapter names its class."""

    #: What an error calls the culprit of a crash, and how to see that again.
    culprit = "own code"
    advice = (
        "To see it again, repeat the run. With --jobs 1 --timeout 0, or Runner(1, timeout=0), it "
        "is in your own process, where breakpoint() works"
    )

    def __init__(self, kind: Any) -> None:
        self._kind = kind

    def rehearse(
        self, entrants: Sequence[Entrant], seats: int, settings: Mapping[str, object]
    ) -> None:
        """Do all that comes before a game, which finds bad input and compiles what it has to."""
        kind = self._kind
        with compiling.together():
            for entrant in entrants:
                entrant.sit(kind, 0)
            try:
                kind(kind.nth_seed(0, 0), seats, settings)
            except (InputError, RulesError):
                raise
            except Exception:
                pass  # a crash is reported from the game in which it happens, with its seed

    def table(
        self, fixture: Fixture, watch: Watch | None, fatal: FatalCall | None
    ) -> Callable[[list[int]], GameResult]:
        """What plays the fixture, given the entrant for each seat."""
        return WatchedMatch(self._kind, fixture, watch, fatal, self._with_try).play

    def _with_try(self, played: Replay, tried: Tried) -> Replay:
        return with_tape(played, tried)


class TurnRunner(MatchRunner):
    """For a game of turns, in which a try is a line of moves."""

    def _with_try(self, played: Replay, tried: Tried) -> Replay:
        return with_moves(self._kind, played, tried)


def play_fixture(
    kind: type[Game], fixture: Fixture, watch: Watch | None = None, fatal: FatalCall | None = None
) -> GameResult:
    if fixture.errand:
        return _run_errand(kind, fixture, watch, fatal)
    began, count = time.perf_counter(), len(fixture.entrants)
    play: Callable[[list[int]], GameResult] = match_runner_of(kind).table(fixture, watch, fatal)
    size = duel_seats(kind) if count == 2 else count
    if size == 1 and count == 2:
        alone = [play([named]) for named in range(count)]
        first, second = map(_solo_merit, alone)
        faulty = max(alone, key=lambda each: (each.reason == CRASH, bool(each.fault)))
        result = replace(
            faulty,
            seats=fixture.seats(2),
            winner=None if first == second else int(second > first),
            stats=tuple({"seconds": each.frames / kind.fps, **each.stats[0]} for each in alone),
            thinking=tuple(sum(each.thinking) for each in alone),
            inputs=alone[0].inputs ^ alone[1].inputs >> 1,
        )
    else:
        sides = model_of(kind.rules).traits.teams if count < size else ()
        sides = sides if len(sides) == size and any(sides) else tuple(range(size))
        result = play([(side - fixture.index) % count for side in sides])
    return replace(result, seconds=time.perf_counter() - began)


def _run_errand(
    kind: type[Game], fixture: Fixture, watch: Watch | None, fatal: FatalCall | None
) -> GameResult:
    assert fixture.errand
    began, result = time.perf_counter(), GameResult(0, fixture.seed, (), None, CRASH, 0, ())
    if fatal:
        return replace(result, fault=f"The game's own code {fatal.fault}")
    try:
        found = fixture.errand(kind, functools.partial(watch, 1) if watch else lambda: None)
    except (Exception, SystemExit) as error:
        return replace(result, fault=describe_error(error))
    checksum, seconds = zlib.crc32(ascii(found).encode()), time.perf_counter() - began
    return replace(result, reason="errand", inputs=checksum, found=found, seconds=seconds)


def _solo_merit(game: GameResult) -> tuple[float, ...]:
    """Its points. Or else a win; then the statistic `score`; then a quick win or a late loss."""
    if game.reason == ON_POINTS:
        return not game.fault, True, game.stats[0]["points"]
    won = game.winner is not None
    return not game.fault, won, game.stats[0].get("score", 0), -game.frames if won else game.frames
