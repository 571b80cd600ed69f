"""Learning an evaluation by self-play, from a game's rules alone. See docs/learn.md."""

import contextlib
import dataclasses
import functools
import os
import statistics
import time
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from playertwo.core.errors import InputError, RulesError, StaleLearningWarning
from playertwo.core.files import write_atomically
from playertwo.core.game import Game
from playertwo.core.learned.evaluation import Learned
from playertwo.core.learned.file import learned_text
from playertwo.core.learned.proof import checksum_of_play
from playertwo.core.loading import GameSpec
from playertwo.core.model import model_of
from playertwo.core.rng import derive_seed
from playertwo.lab.arguments import check_seed
from playertwo.lab.learning.lessons import Lessons
from playertwo.lab.learning.planning import check_learnable, make_plan
from playertwo.lab.learning.progress import Progress
from playertwo.lab.learning.student import Student
from playertwo.lab.learning.trial import Showing, Trial
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.fixture import Fixture
from playertwo.lab.running.runner import Runner, given_or_new
from playertwo.opponent.learned_file import learned_path

#: The shares of the time for the first look at the game, and for the trial.
_PLANNING_SHARE, _TRIAL_SHARE = 0.025, 0.15
_LONGEST_PLANNING_SECONDS, _LONGEST_TRIAL_SECONDS = 20, 600
#: The trial's games in two minutes. A longer run has less to gain, and so has more.
_TRIAL_GAMES, _MOST_TRIAL_GAMES = 200, 2000
#: The curve's points, as shares of the self-play; the share of the time for each; its least games.
_MARKS, _MARK_SHARE, _LEAST_MARK_GAMES = (0.03, 0.12, 0.4), 0.012, 10
#: Over this last share of the self-play, the rate of learning falls to this share of itself.
_COOLING, _LAST_PACE = 0.3, 0.3
_SAVING_SECONDS = 60


@dataclass(frozen=True)
class CurvePoint:
    """How strong it was after so much self-play in all, by a few quick games."""

    minutes: float
    games: int
    #: Its score against `ace` as it is; or, in a solo game for points, its mean in self-play.
    score: float | None = None
    points: float | None = None


@dataclass(frozen=True)
class Learning:
    """What `learn` has found."""

    game: str
    #: What it reads of a position, in words.
    reads: tuple[str, ...]
    #: Of self-play, with that of the runs that it has gone on from.
    games: int
    minutes: float
    curve: tuple[CurvePoint, ...]
    #: Fresh games against `ace` as it is, with any evaluation that it already has.
    trial: Showing
    #: Where the game would find it. None for a game that has no file.
    path: Path | None
    learned: Learned = field(repr=False)

    @property
    def is_stronger(self) -> bool:
        """Whether the trial has shown that, at equal time and with 95% confidence."""
        return self.trial.is_stronger

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        """With no `path`, install it."""
        if not (path := path or self.path):
            raise InputError(f"{self.game} has no file for it to lie beside; give a path")
        write_atomically(Path(path), learned_text(self.learned).encode())


def learn(
    game: GameSpec,
    *,
    minutes: float = 2.0,
    seed: int = 0,
    fresh: bool = False,
    settings: Mapping[str, object] | None = None,
    runner: Runner | None = None,
    on_point: Callable[[CurvePoint], object] | None = None,
) -> Learning:
    """Learn for so many more minutes, and try the result. Nothing is installed until `save`.

    It goes on from the last run with this seed, even one that was interrupted, unless `fresh`.
    """
    check_seed(seed)
    with given_or_new(runner) as runner, warnings.catch_warnings():
        warnings.simplefilter("ignore", StaleLearningWarning)  # this is its remedy
        dispatcher = Dispatcher(runner, game, settings)
        dispatcher.uses_store = False
        return _Run(dispatcher, minutes, seed, on_point or (lambda _: None)).complete(fresh)


class _Run:
    """One call of `learn`."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        minutes: float,
        seed: int,
        on_point: Callable[[CurvePoint], object],
    ) -> None:
        self._dispatcher, self._seed, self._on_point = dispatcher, seed, on_point
        self._began, self._seconds = time.monotonic(), Budget(dispatcher, minutes).seconds
        check_learnable(dispatcher.info)
        dispatcher.enter(["ace"], with_levels=False)
        self._progress = Progress(dispatcher.kind, dispatcher.settings, seed)
        self._next_saving = self._began + _SAVING_SECONDS
        self._curve: list[CurvePoint] = []

    def complete(self, fresh: bool) -> Learning:
        dispatcher, info = self._dispatcher, self._dispatcher.info
        self._show("Looking at the game")
        student = (None if fresh else self._progress.load()) or self._new_student()
        self._check_in_a_worker(student.learned())
        trial = Trial(dispatcher, derive_seed(self._seed, student.games))
        trial_seconds = min(_TRIAL_SHARE * self._seconds, _LONGEST_TRIAL_SECONDS)
        try:
            self._study(student, trial, self._began + self._seconds - trial_seconds)
        finally:
            self._save(student)
        learned, show = student.learned(), functools.partial(self._show, "Trying it on fresh games")
        games = min(round(_TRIAL_GAMES * max(self._seconds / 120, 1) ** 0.5), _MOST_TRIAL_GAMES)
        return Learning(
            game=dispatcher.kind.name,
            reads=tuple(student.plan.in_words),
            games=learned.games,
            minutes=learned.minutes,
            trial=trial.play(learned, games, trial_seconds, show),
            curve=tuple(self._curve),
            path=next((learned_path(info.model, x, info.names, True) for x in info.sources), None),
            learned=learned,
        )

    def _new_student(self) -> Student:
        seconds = min(_PLANNING_SHARE * self._seconds, _LONGEST_PLANNING_SECONDS)
        return Student(make_plan(self._dispatcher, self._seed, seconds))

    def _check_in_a_worker(self, learned: Learned) -> None:
        """Or else every other process would take the rules to have changed."""
        errand = functools.partial(_fits_there, learned)
        if not self._dispatcher.start(Fixture((), 0, 0, errand=errand))().found:
            raise RulesError(
                f"{self._dispatcher.info.model.traits.name}'s states are not the same each time "
                "that the same moves are made; write observation(self, state, seat) and leave out "
                "what varies, such as an id or a clock; or run: "
                + self._dispatcher.info.command("check")
            )

    def _study(self, student: Student, trial: Trial, until: float) -> None:
        lessons, began = Lessons(self._dispatcher, student, self._seed), time.monotonic()
        length = max(until - began, 0.01)

        def pace() -> float:
            left = max(until - time.monotonic(), 0) / length
            return _LAST_PACE + (1 - _LAST_PACE) * min(left / _COOLING, 1)

        def show() -> None:
            self._show("Learning")
            if time.monotonic() > self._next_saving:
                self._save(student)

        for mark in _MARKS:
            if time.monotonic() < began + mark * length:
                lessons.run(began + mark * length, pace, show)
                self._add_point(student, lessons, trial)
        lessons.run(until - _MARK_SHARE * self._seconds, pace, show)
        self._add_point(student, lessons, trial)

    def _add_point(self, student: Student, lessons: Lessons, trial: Trial) -> None:
        """It is left out if too few games would fit into its time."""
        traits, so_far = self._dispatcher.info.model.traits, (student.minutes, student.games)
        seconds = _MARK_SHARE * self._seconds
        slowest = max(lessons.seconds_a_game, trial.seconds_a_game / 2)
        if traits.points and not traits.has_rivals:
            points = statistics.fmean(trail.standings[-1] for trail in student.trainer.latest(100))
            point = CurvePoint(*so_far, points=points)
        elif seconds * self._dispatcher.runner.size >= _LEAST_MARK_GAMES * slowest:
            point = CurvePoint(*so_far, score=trial.quick_score(student.learned(), seconds))
        else:
            return
        self._curve.append(point)
        self._on_point(point)

    def _save(self, student: Student) -> None:
        with contextlib.suppress(InputError):  # with no cache, the next run only starts afresh
            self._progress.save(student)
        self._next_saving = time.monotonic() + _SAVING_SECONDS

    def _show(self, what: str) -> None:
        self._dispatcher.runner.progress(what, int(time.monotonic() - self._began), self._seconds)


def _fits_there(learned: Learned, kind: type[Game], alive: Callable[[], None]) -> bool:
    games, length, checksum = dataclasses.astuple(learned.proof)
    return bool(checksum_of_play(model_of(kind.rules), learned.reading, games, length) == checksum)
