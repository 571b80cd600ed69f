"""Tuning a character's numbers by CMA-ES."""

import dataclasses
import itertools
import os
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from playertwo.core.errors import InputError, quote
from playertwo.core.loading import GameSpec
from playertwo.core.rng import derive_seed
from playertwo.lab.arguments import check_count, check_seed
from playertwo.lab.knobs import Knob, knobs_of, pick, turned
from playertwo.lab.results import GameResult, Record
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, OpponentSpec
from playertwo.lab.running.fixture import duel_seats
from playertwo.lab.running.luck import has_luck
from playertwo.lab.running.runner import Runner, given_or_new
from playertwo.lab.stats.intervals import mean_of
from playertwo.lab.stats.tally import Tally
from playertwo.lab.tuning.file import text_of, write_character
from playertwo.lab.tuning.goals import Goal
from playertwo.lab.tuning.space import Space
from playertwo.opponent.calibration import Estimate
from playertwo.opponent.character import Character, is_baseline

MAX_NUMBERS = 200
_MOST_GAMES = 100_000
_AVERAGED = 0.25  # the result is the mean over this last share of the generations, against noise


@dataclass(frozen=True)
class Trial:
    """How a character did on the unseen seeds."""

    record: Record
    #: The goal's figure, or else the score, as a mean over games. Solo, lost games are left out.
    figure: Estimate


@dataclass(frozen=True)
class Tuned:
    """A tuned character, with its trials before and after."""

    character: Character
    #: Each number's name, and its value before and after.
    changes: dict[str, tuple[float, float]]
    before: Trial
    after: Trial
    #: After less before, seed by seed.
    gain: Estimate
    #: Whether the unseen seeds show that the goal is nearer.
    improved: bool
    _knobs: Sequence[Knob] = field(default=(), repr=False)
    #: The character's file as it was played. It may have been edited since.
    _text: str = field(default="", repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the character, in place of any file that is there."""
        write_character(self.character, self._text, self._knobs, Path(path))


def tune(
    game: GameSpec,
    opponent: OpponentSpec,
    *,
    against: Sequence[OpponentSpec] = (),
    solo: bool = False,
    numbers: Sequence[str] = (),
    minimise: str = "",
    maximise: str = "",
    score: float | None = None,
    free: bool = False,
    generations: int = 20,
    population: int | None = None,
    games: int = 20,
    spread: float = 0.3,
    check_games: int = 400,
    seed: int = 0,
    settings: Mapping[str, object] | None = None,
    runner: Runner | None = None,
) -> Tuned:
    """Tune `numbers`, or else the character's weights, then compare before and after on new seeds.

    It plays those in `against`, or else its untuned self, or `solo`. The goal is to win, or to
    `minimise` or `maximise` a formula of its statistics. Against rivals, such a goal holds its
    strength: at `score`, or else where it is, unless it is `free`. Each candidate of a generation
    plays the same `games` games, and the first are `spread` times each number's size away from it.
    """
    check_seed(seed)
    for name, count in {"generations": generations, "games": games}.items():
        check_count(name, count, 1, _MOST_GAMES)
    check_count("check games", check_games, 4, _MOST_GAMES)
    check_count("the population", 4 if population is None else population, 4, 1000)
    _check_goal(minimise, maximise, score, spread)
    if free and score is not None:
        raise InputError("strength cannot both be free and be held at a score")
    with given_or_new(runner) as active:
        dispatcher = Dispatcher(active, game, settings)
        solo = solo or duel_seats(dispatcher.kind) == 1
        if solo and (against or score is not None):
            raise InputError("solo games have no rival to play against or to hold a score with")
        if isinstance(against, str):
            raise InputError(f"give a list of opponents, not {quote(against)}")
        start, *rivals = dispatcher.enter([opponent, *against], 1 if solo else 0)
        if start.player is not start.character:
            raise InputError(f"at max, {start.player.key} plays for {start.name}; tune that one")
        space, text = Space(_knobs(dispatcher, start, numbers)), text_of(start.character)
        trainer = _Trainer(dispatcher, start, [] if solo else rivals or [start], space)
        sample = trainer.play([start], derive_seed(seed, "sample"), 1)[0][0]
        goal = Goal(minimise or maximise, -1 if minimise else 1, dispatcher.kind.fps, sample)
        if (minimise or maximise) and not (solo or free):
            usual = 0.5 if score is not None or not rivals else trainer.score(seed, check_games)
            goal.score = usual if score is None else score
        dispatcher.measures_luck = has_luck(dispatcher.kind) and not (minimise or maximise or solo)
        values = trainer.search(goal, generations, population, games, spread, seed)
        dispatcher.measures_luck = False
        best = start.but("tuned", turned(dispatcher.info, start.character, values))
        old, new = trainer.play([start, best], derive_seed(seed, "unseen"), check_games, "Checking")
    # A lost solo game has no figure worth comparing, unless none is ever won.
    wins_only = solo and bool(minimise or maximise) and any(game.score for game in old + new)
    before, after = (_by_seed(goal, games, wins_only) for games in (old, new))
    gain = mean_of([after[each] - before[each] for each in before if each in after])
    return Tuned(
        dataclasses.replace(best.character, handicaps=()),
        {knob.name: (knob.value, value) for knob, value in values.items()},
        Trial(Tally.of(old).record(), mean_of(list(before.values()))),
        Trial(Tally.of(new).record(), mean_of(list(after.values()))),
        gain,
        (-gain.value if minimise else gain.value) > gain.margin,
        space.knobs,
        text,
    )


def _check_goal(minimise: str, maximise: str, score: float | None, spread: float) -> None:
    if minimise and maximise:
        raise InputError("give a figure to minimise or to maximise, not both")
    if score is not None and not (minimise or maximise):
        raise InputError("a score to hold goes with a figure to minimise or maximise")
    if score is not None and not 0 < score < 1:
        raise InputError(f"the score to hold must be between 0 and 1, not {quote(score)}")
    if not 0 < spread <= 10:
        raise InputError(f"the spread must be above 0 and at most 10, not {quote(spread)}")


def _knobs(dispatcher: Dispatcher, start: Cpu, numbers: Sequence[str]) -> list[Knob]:
    every = knobs_of(dispatcher.info, start.character)
    weights = [knob for knob in every if knob.is_weight]
    sets_its_own = any(knob.written and not knob.mood for knob in weights)
    usual = [knob for knob in weights if knob.written or not sets_its_own]
    knobs = pick(every, [numbers] if isinstance(numbers, str) else numbers) if numbers else usual
    if not knobs or is_baseline(start.character):
        raise InputError(f"{start.name} has no weights; name the numbers to tune")
    check_count("the number of numbers", len(knobs), 1, MAX_NUMBERS)
    return knobs


class _Trainer:
    """Scores candidate numbers by playing games with them."""

    def __init__(self, dispatcher: Dispatcher, start: Cpu, rivals: list[Cpu], space: Space) -> None:
        self._dispatcher, self._start, self._rivals, self._space = dispatcher, start, rivals, space

    def play(
        self, candidates: Sequence[Cpu], base: int, games: int, what: str = ""
    ) -> list[list[GameResult]]:
        """The same games for each, so that luck falls on all alike. Rivals take turns."""
        rivals, dispatcher = self._rivals, self._dispatcher
        games += games % 2 * bool(rivals)
        fixtures = (
            fixture
            for candidate in candidates
            for index in range(games)
            for table in [(candidate, rivals[index // 2 % len(rivals)]) if rivals else (candidate,)]
            for fixture in dispatcher.series(table, base, [index])
        )
        results = []
        for _, result in dispatcher.play(fixtures):
            results.append(result)
            if what:
                dispatcher.runner.progress(what, len(results), games * len(candidates))
        return [results[first : first + games] for first in range(0, len(results), games)]

    def score(self, seed: int, games: int) -> float:
        played = self.play([self._start], derive_seed(seed, "strength"), games, "Measuring")
        return Tally.of(played[0]).score

    def search(
        self, goal: Goal, generations: int, size: int | None, games: int, spread: float, seed: int
    ) -> dict[Knob, float]:
        import numpy as np
        from cmaes import CMA

        space, start, info = self._space, self._start, self._dispatcher.info
        origin = np.zeros(max(2, len(space.knobs)))  # it needs two dimensions
        optimiser = CMA(origin, spread, seed=derive_seed(seed) >> 21, population_size=size)
        means = []
        for generation in range(generations):
            self._dispatcher.runner.progress("Tuning", generation, generations)
            points = [optimiser.ask() for _ in range(optimiser.population_size)]
            characters = [turned(info, start.character, space.values(x)) for x in points]
            candidates = [start.but(f"{start.name} (candidate)", each) for each in characters]
            costs = goal.costs(self.play(candidates, derive_seed(seed, "tune", generation), games))
            fence = statistics.pstdev(costs) or 1.0
            told = [(x, c + fence * space.strays(x)) for x, c in zip(points, costs, strict=True)]
            optimiser.tell(told)
            means.append(optimiser.mean.copy())
        return space.values(np.mean(means[-max(1, round(generations * _AVERAGED)) :], axis=0))


def _by_seed(goal: Goal, games: list[GameResult], wins_only: bool) -> dict[int, float]:
    seats = len(games[0].seats)
    counted = (game for game in games if game.score or not wins_only)
    groups = itertools.groupby(counted, lambda game: game.index // seats)
    return {key: statistics.fmean(map(goal.figure, group)) for key, group in groups}
