"""Fresh games between `ace` with a new evaluation and `ace` as it is, at equal thinking time."""

import dataclasses
import math
import time
from collections.abc import Callable, Sequence

from playertwo.core.learned.evaluation import LEARNED, Learned
from playertwo.core.rng import derive_seed
from playertwo.lab.results import GameResult, Record
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, at_handicap
from playertwo.lab.stats.tally import Tally
from playertwo.opponent.character import ACE, Character
from playertwo.opponent.dial import HIGHEST
from playertwo.opponent.setup import set_up

#: An effort multiplies level 10's nodes. The rival's may go past 1, to match a slower challenger.
_LEAST_EFFORT, _MOST_EFFORT = 1e-4, 8.0
_MOST_CHANGE = 4.0  # of an effort, from one batch to the next
#: The challenger's time over its rival's: what is aimed at, and the most that counts as equal.
_AIM, _EQUAL = 0.93, 1.1
#: The batches of a trial; and the most that follow, if only the times keep it from a verdict.
_BATCHES, _OVERTIME_BATCHES = 10, 3
#: For the curve: a few dozen nodes a move, and up to so many games.
_QUICK_EFFORT, _QUICK_GAMES = 0.002, 400


@dataclasses.dataclass(frozen=True)
class Showing:
    """The challenger's results."""

    record: Record
    #: The mean thinking time for a move, in seconds: its own, and its rival's.
    seconds: tuple[float, float]
    #: Whether the rival had as much time, or as much as it could use.
    is_at_equal_time: bool
    #: In a solo game for points: the mean of each.
    points: tuple[float, float] | None = None

    @property
    def is_stronger(self) -> bool:
        return self.is_at_equal_time and self.record.interval[0] > 0.5


class Trial:
    """Budgets are in nodes, so it keeps adjusting both sides' until their times agree."""

    def __init__(self, dispatcher: Dispatcher, seed: int, rival: Character = ACE) -> None:
        self._dispatcher, self._seed, self._rival = dispatcher, seed, rival
        self._efforts = [_QUICK_EFFORT, _QUICK_EFFORT]
        self._has_fixed_work = set_up(dispatcher.info, rival).has_fixed_work
        #: How long the latest games took, each.
        self.seconds_a_game = 0.0

    def quick_score(self, learned: Learned, seconds: float) -> float:
        """With little thought. Each call plays the same seeds, so that its scores compare."""
        until, size = time.monotonic() + seconds, 4 * self._dispatcher.runner.size
        results: list[GameResult] = []
        while not results or (len(results) < _QUICK_GAMES and time.monotonic() < until):
            indices = range(len(results), len(results) + size)
            results += self._games(learned, [_QUICK_EFFORT] * 2, "curve", indices)
        self._efforts = [_QUICK_EFFORT, _QUICK_EFFORT * _limited(_time_ratio(results) / _AIM)]
        return Tally.of(results).record().score

    def play(
        self,
        learned: Learned,
        games: int,
        seconds: float,
        show: Callable[[], None] = lambda: None,
    ) -> Showing:
        """Up to so many games, with as much thinking as fills the time, up to level 10's."""
        dispatcher, until = self._dispatcher, time.monotonic() + seconds
        workers, results = dispatcher.runner.size, list[GameResult]()
        batches: list[list[GameResult]] = []
        usual_batch = 2 * max(workers, math.ceil(games / _BATCHES / 2))
        if self.seconds_a_game:
            self._adjust(seconds * workers / games / self.seconds_a_game, 1.0)
        overtime = 0
        while True:
            room = (until - time.monotonic()) * workers / (self.seconds_a_game or math.inf)
            size = min(usual_batch, games - len(results), max(int(room), workers))
            if results and (room < workers or size < 1):
                # A search of a fixed depth may have no use for all the nodes that it is given.
                is_sated = overtime == _OVERTIME_BATCHES and _time_ratio(batches[-1]) > _EQUAL
                showing = self._showing(batches, is_sated or self._has_fixed_work)
                needs_time = showing.record.interval[0] > 0.5 and not showing.is_at_equal_time
                if not needs_time or overtime == _OVERTIME_BATCHES:
                    return showing
                if _time_ratio(batches[-1]) > _EQUAL:
                    self._adjust(1.0, _MOST_CHANGE)
                overtime, size = overtime + 1, max(map(len, batches))
            indices = range(len(results), len(results) + size + size % 2)
            batch = self._games(learned, self._efforts, "trial", indices, show)
            results += batch
            batches.append(batch)
            left = max(until - time.monotonic(), 0) * workers / max(games - len(results), 1)
            # What one side has had too much of so far, the other is given now.
            to_come = max(min(games - len(results), room - len(batch)), 1)
            owed = (_time_ratio(results) / _AIM) ** min(max(len(results) / to_come, 0.5), 2)
            growth = left / self.seconds_a_game if len(results) < games and left else 1.0
            self._adjust(growth, _time_ratio(batch) / _AIM * owed)

    def _showing(self, batches: list[list[GameResult]], is_sated: bool = False) -> Showing:
        """Up to half of the batches are left out: those where the challenger had the most time.
        A rival that `is_sated` could not have used more."""
        batches = sorted(batches, key=_time_ratio)
        for count in range(len(batches), (len(batches) - 1) // 2, -1):
            results = [result for batch in batches[:count] for result in batch]
            if is_equal := is_sated or _time_ratio(results) <= _EQUAL:
                break
        points = None
        if not self._dispatcher.info.model.traits.has_rivals and "points" in results[0].stats[0]:
            first, second = (sum(x.stats[side]["points"] for x in results) for side in (0, 1))
            points = first / len(results), second / len(results)
        return Showing(Tally.of(results).record(), _seconds_a_move(results), is_equal, points)

    def _games(
        self,
        learned: Learned,
        efforts: Sequence[float],
        purpose: str,
        indices: range,
        show: Callable[[], None] = lambda: None,
    ) -> list[GameResult]:
        characters = (dataclasses.replace(ACE, learned=learned), self._rival)
        entrants = map(_entrant, (LEARNED.name, "ace"), characters, efforts)
        base, results = derive_seed(self._seed, purpose), []
        for _, result in self._dispatcher.play(self._dispatcher.series([*entrants], base, indices)):
            results.append(result)
            show()
        self.seconds_a_game = sum(each.seconds for each in results) / len(results)
        return results

    def _adjust(self, growth: float, catching_up: float) -> None:
        """Multiply both efforts by `growth`, and the rival's by `catching_up` as well."""
        own, rivals = self._efforts
        grown = min(max(own * _limited(growth), _LEAST_EFFORT), 1.0)
        rivals *= grown / own * _limited(catching_up)
        # Once the rival has all that it may, the challenger is given less.
        grown = max(grown * min(_MOST_EFFORT / rivals, 1.0), _LEAST_EFFORT)
        self._efforts = [grown, min(max(rivals, _LEAST_EFFORT), _MOST_EFFORT)]


def _entrant(name: str, character: Character, effort: float) -> Cpu:
    return at_handicap(name, dataclasses.replace(character, effort=effort), HIGHEST, 0.0)


def _limited(factor: float) -> float:
    return min(max(factor, 1 / _MOST_CHANGE), _MOST_CHANGE)


def _seconds_a_move(results: Sequence[GameResult]) -> tuple[float, float]:
    """Where a game counts no moves, it is the time for a frame."""
    timed = [each for each in results if each.thinking]
    first, second = (
        sum(each.thinking[side] for each in timed)
        / max(sum(each.stats[side].get("moves", each.frames) for each in timed), 1)
        for side in (0, 1)
    )
    return first, second


def _time_ratio(results: Sequence[GameResult]) -> float:
    own, rivals = _seconds_a_move(results)
    return own / rivals if rivals else 1.0
