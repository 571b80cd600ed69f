"""Keeping every worker at self-play, while this process learns from their games."""

import functools
import math
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from playertwo.core.game import Game
from playertwo.core.learned.evaluation import Learned
from playertwo.core.learned.judge import coder
from playertwo.core.model import Model
from playertwo.core.rng import derive_seed
from playertwo.lab.learning.by_moves import Manner
from playertwo.lab.learning.journal import Journal, Trail
from playertwo.lab.learning.self_play import self_play
from playertwo.lab.learning.student import Student
from playertwo.lab.results import GameResult
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.fixture import Fixture, duel_seats

Games = list[list[Trail[bytes]]]

#: A worker is sent the newest weights after this share of the time so far, within these bounds.
_LESSON_SHARE, _SHORTEST_SECONDS, _LONGEST_SECONDS = 0.03, 0.15, 1.5
#: Folding the weights for them takes at most one part in this many of the time.
_FOLDING_RATIO = 20


@dataclass(frozen=True)
class Lesson:
    """Some games for a worker to play. It is an Errand."""

    settings: Mapping[str, object]
    seeds: Sequence[int]
    manner: Manner
    learned: Learned

    def __call__(self, kind: type[Game], alive: Callable[[], None]) -> Games:
        reading = self.learned.reading
        seats = [0] if reading.is_zero_sum else range(duel_seats(kind))
        coder_for = functools.cache(lambda model: coder(model, reading))

        def new_journal(model: Model) -> Journal[bytes]:
            return Journal(model, reading.predicts, seats, coder_for(model))

        plan = self.settings, self.seeds, self.manner, self.learned
        return list(self_play(kind, *plan, new_journal, alive))


class Lessons:
    """Each worker plays by weights that are a lesson or two old, so that none has to wait."""

    def __init__(self, dispatcher: Dispatcher, student: Student, seed: int) -> None:
        self._dispatcher, self._student = dispatcher, student
        self._base, self._ordered = derive_seed(seed, "self-play"), student.games
        self._learned, self._next_folding = student.learned(), 0.0
        #: How long the latest games took, each.
        self.seconds_a_game = math.inf

    def run(self, until: float, pace: Callable[[], float], show: Callable[[], None]) -> None:
        """Until about that time on the monotonic clock, and for at least one lesson."""
        workers, student = self._dispatcher.runner.size, self._student
        waiting: deque[Callable[[], GameResult]] = deque([self._order(until)])
        since = time.monotonic()
        while waiting:
            while len(waiting) <= workers and self._has_time(until, len(waiting) // workers):
                waiting.append(self._order(until))
            result = waiting.popleft()()
            self.seconds_a_game = result.seconds / len(result.found)
            student.learn(result.found, pace())
            student.minutes += (time.monotonic() - since) / 60
            since = time.monotonic()
            show()

    def _has_time(self, until: float, games_before: int) -> bool:
        usual = 0.0 if math.isinf(self.seconds_a_game) else self.seconds_a_game
        return time.monotonic() + (games_before + 0.5) * usual < until

    def _order(self, until: float) -> Callable[[], GameResult]:
        dispatcher, student, now = self._dispatcher, self._student, time.monotonic()
        if now >= self._next_folding:
            self._learned = student.learned()
            self._next_folding = now + (time.monotonic() - now) * _FOLDING_RATIO
        seconds = min(_LESSON_SHARE * 60 * student.minutes, _LONGEST_SECONDS, (until - now) / 2)
        count = max(round(max(seconds, _SHORTEST_SECONDS) / self.seconds_a_game), 1)
        numbers = range(self._ordered, self._ordered + count)
        seeds, self._ordered = (
            [dispatcher.kind.nth_seed(self._base, n) for n in numbers],
            numbers.stop,
        )
        lesson = Lesson(dispatcher.settings, seeds, student.plan.manner, self._learned)
        return dispatcher.start(Fixture((), seeds[0], 0, errand=lesson))
