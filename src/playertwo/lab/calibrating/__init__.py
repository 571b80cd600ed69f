"""Calibration: a dial whose whole steps are equal in Elo, and whose characters match at a level."""

import contextlib
import dataclasses
import datetime
import itertools
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from threadpoolctl import threadpool_limits

from playertwo.core.errors import InputError
from playertwo.core.loading import GameSpec
from playertwo.lab.about import About, about
from playertwo.lab.arguments import check_count, check_seed
from playertwo.lab.calibrating import evenness
from playertwo.lab.calibrating.entering import enter_field, levelled, margin_of_victory
from playertwo.lab.calibrating.fitting import Fit
from playertwo.lab.calibrating.staleness import present_calibration, stale_parts
from playertwo.lab.calibrating.verifying import Levelled, Schedule, play_digest
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, OpponentSpec
from playertwo.lab.running.fixture import duel_seats
from playertwo.lab.running.runner import Runner, given_or_new
from playertwo.opponent.calibration import (
    THIRD,
    Calibration,
    Estimate,
    Ladder,
    calibration_places,
    numbers_digest,
    read_calibration,
)
from playertwo.opponent.dial import HIGHEST, LOWEST
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.roster import own_characters

__all__ = ["Calibrated", "calibrate", "stale_parts", "verify_calibration"]

_FIT_SHARE = 0.76  # of the budget, when the verifying games come out of it too
_PLAY_SHARE = 0.96  # the rest is for the work around the games


@dataclass(frozen=True)
class Calibrated:
    """A calibration that has just been measured."""

    calibration: Calibration
    #: Where its game will look for it.
    path: Path
    #: The game's own characters that it leaves out.
    unmeasured: tuple[str, ...] = ()
    #: Half the width of the fit's 95% interval for a typical step, in Elo; 0 if it was not fitted.
    step_margin: float = 0.0
    #: The same, as forecast for four times the minutes.
    margin_of_a_longer_run: float = 0.0
    #: Why a new fit is not shown to be better than the default dial; empty if it is.
    doubt: str = ""
    #: The characters that this run has fitted; none if it only measured them again.
    fitted: tuple[str, ...] = ()
    about: About = dataclasses.field(default=About(), repr=False, compare=False)

    @property
    def is_installed(self) -> bool:
        """Whether its levels are those that the game now has."""
        with contextlib.suppress(InputError):
            present = read_calibration(self.path).characters
            return all(present.get(key) == x for key, x in self.calibration.characters.items())
        return False

    @property
    def shortcomings(self) -> list[str]:
        """What the fresh games show to be uneven."""
        return evenness.shortcomings(self.calibration)

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        """Write it, in place of any file that is there."""
        from playertwo.lab.calibrating.file import write_calibration

        write_calibration(self.calibration, Path(path or self.path))


def calibrate(
    game: GameSpec,
    characters: Sequence[OpponentSpec] = (),
    *,
    minutes: float = 2.0,
    games: int | None = None,
    by: str = "",
    bottom: OpponentSpec | None = None,
    top: OpponentSpec | None = None,
    landmarks: Sequence[OpponentSpec] = (),
    add: bool = False,
    seed: int = 0,
    settings: Mapping[str, object] | None = None,
    runner: Runner | None = None,
    on_forecast: Callable[[float], None] | None = None,
) -> Calibrated:
    """Fit the dial for `characters`, and verify it on fresh games.

    With none named, it takes those of the present calibration, or else all of the game's own.
    `games` is the number of fresh games for each step; if it is given, they come on top of
    `minutes`. `by` is a formula for how well one side has played, such as "lines". Levels 1.0 and
    10.0 are made equal to `bottom` and `top`. `landmarks` are other opponents, to be placed on the
    dial. With `add`, the characters join the game's present calibration, and those that are in it
    stay as they are. After the first few games, `on_forecast` is given the likely `step_margin`.
    """
    check_seed(seed)
    if games is not None:
        check_count("games", games, 2)
    # On matrices as small as the fit's, more threads only compete with the workers.
    with given_or_new(runner) as active, threadpool_limits(1, "blas"):
        dispatcher = Dispatcher(active, game, settings)
        budget, old = Budget(dispatcher, minutes), present_calibration(dispatcher) if add else None
        dispatcher.settings = {**(old.settings if old else {}), **dispatcher.settings}
        pins = {level: pin for level, pin in ((LOWEST, bottom), (HIGHEST, top)) if pin is not None}
        field = enter_field(dispatcher, characters, landmarks, pins, old)
        margin_of = margin_of_victory(dispatcher, field.cast[0], by)
        fit = Fit(dispatcher.play_duels, field, margin_of, seed)
        fit.run(budget, _PLAY_SHARE if games else _FIT_SHARE, on_forecast)

        cast = [Levelled(cpu.character, fit.ladder(index)) for index, cpu in enumerate(field.cast)]
        peers = field.existing.peers if field.existing else []
        schedule = Schedule(cast, peers, fit.scale.step_elo, games or 100, games or 100 * THIRD)
        if games is None:
            seconds = (_PLAY_SHARE * budget.seconds - budget.spent) * fit.throughput
            schedule = schedule.within(seconds, fit.seconds_for)
        ladders = _verify(dispatcher, schedule, seed)
    calibration = _calibration(dispatcher, fit, ladders, old)
    result = _calibrated(dispatcher, calibration, field.cast[0])
    return dataclasses.replace(
        result,
        fitted=tuple(ladders),
        step_margin=fit.step_margin(),
        margin_of_a_longer_run=fit.step_margin(3 * _FIT_SHARE * budget.seconds),
        doubt=_doubt(dispatcher, fit, dataclasses.replace(calibration, characters=ladders)),
    )


def verify_calibration(
    game: GameSpec, *, games: int = 200, seed: int = 0, runner: Runner | None = None
) -> Calibrated:
    """Measure the game's calibration again as it stands, on `games` games for each step."""
    check_count("games", games, 2)
    check_seed(seed)
    with given_or_new(runner) as active:
        dispatcher = Dispatcher(active, game, None)
        old = present_calibration(dispatcher)
        dispatcher.settings = dict(old.settings)
        schedule = Schedule(levelled(dispatcher, old.characters), [], old.step_elo, games, games)
        ladders = _verify(dispatcher, schedule, seed)
    calibration = dataclasses.replace(old, characters=ladders)
    return _calibrated(dispatcher, calibration, schedule.cast[0].at(LOWEST))


def _verify(dispatcher: Dispatcher, schedule: Schedule, seed: int) -> dict[str, Ladder]:
    total, done = sum(duel.games for duel in schedule.duels), itertools.count(1)

    def show() -> None:
        dispatcher.runner.progress("Verifying", next(done), total)

    dial, ladders = find_dial(dispatcher.info), schedule.play(dispatcher, seed, show)
    return {
        each.character.key: dataclasses.replace(
            ladder,
            numbers=numbers_digest(dispatcher.info, dial, each.character, ladder.handicaps),
            play=play_digest(dispatcher, each),
        )
        for each, ladder in zip(schedule.cast, ladders, strict=True)
    }


def _calibration(
    dispatcher: Dispatcher, fit: Fit, ladders: dict[str, Ladder], old: Calibration | None
) -> Calibration:
    today, games = datetime.date.today().isoformat(), f"on {fit.games:,} games"
    seats = duel_seats(dispatcher.kind)
    usual, given = (dispatcher.kind.resolve(each, seats) for each in ({}, dispatcher.settings))
    new = Calibration(
        game=dispatcher.kind.name,
        measured=f"{today}, fitted {games}",
        step_elo=round(fit.scale.step_elo, 1),
        settings={name: value for name, value in given.items() if value != usual[name]},
        characters=ladders,
        landmarks={name: level.rounded(2) for name, level in fit.landmark_levels().items()},
        first_seat=fit.evidence.first_seat_score().rounded(3) if seats > 1 else Estimate(0.5, 0),
    )
    if not (old and fit.field.existing):
        return new
    kept = {key: each for key, each in old.characters.items() if key not in ladders}
    return dataclasses.replace(
        new,
        measured=f"{old.measured}; {today}, {', '.join(ladders)} added {games}"[-200:],
        characters={**kept, **ladders},
        landmarks={**new.landmarks, **old.landmarks},
        first_seat=min(old.first_seat, new.first_seat, key=lambda score: score.margin),
    )


def _doubt(dispatcher: Dispatcher, fit: Fit, fitted: Calibration) -> str:
    if fit.field.pins and fit.scale.is_empty:
        return evenness.ENDS_CROSS
    if evenness.falls(fitted):
        return evenness.FALLS
    if not (fit.evidence.is_rising or evenness.is_rising(fitted.characters.values())):
        return evenness.NOT_RISING
    default = find_dial(dispatcher.info).handicaps["default"]
    if fit.field.existing or fit.field.pins:
        return ""
    if fit.step_margin() > max(fit.scale.step_elo, evenness.LEAST_STEP):
        return evenness.TOO_VAGUE
    is_default_in_use = not any(map(Path.is_file, calibration_places(dispatcher.info)))
    if is_default_in_use and not fit.shows_uneven(default):
        return evenness.ALREADY_EVEN
    return ""


def _calibrated(dispatcher: Dispatcher, calibration: Calibration, cpu: Cpu) -> Calibrated:
    from playertwo.lab.calibrating.file import usual_path

    left = [key for key in own_characters(dispatcher.info) if key not in calibration.characters]
    path = usual_path(dispatcher.kind)
    return Calibrated(calibration, path, tuple(left), about=about(dispatcher, cpu))
