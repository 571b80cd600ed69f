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
from playertwo.lab.calibrating.blame import Reversal, reversals
from playertwo.lab.calibrating.direction import Fall
from playertwo.lab.calibrating.entering import enter_field, levelled, margins_by
from playertwo.lab.calibrating.fitting import Fit
from playertwo.lab.calibrating.staleness import present_calibration, stale_parts
from playertwo.lab.calibrating.verifying import Levelled, Schedule, digest_duel, play_digests
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, OpponentSpec
from playertwo.lab.running.fixture import duel_seats
from playertwo.lab.running.luck import has_luck
from playertwo.lab.running.runner import Runner, given_or_new
from playertwo.lab.stats.intervals import score_of
from playertwo.opponent.calibration import (
    THIRD,
    Calibration,
    Estimate,
    Ladder,
    calibration_places,
    handicaps_of,
    numbers_digest,
    read_calibration,
)
from playertwo.opponent.dial import HIGHEST, LOWEST, handicap_at
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.roster import own_characters

__all__ = ["Calibrated", "calibrate", "stale_parts", "verify_calibration"]

#: Of the budget. What is not played is for the work around the games.
_PLAY_SHARE, _FRESH_SHARE = 0.97, 0.2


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
    #: The fit's games, and what it expects each character's three thirds to be.
    fit_games: int = 0
    fit_thirds: Mapping[str, tuple[Estimate, ...]] = dataclasses.field(default_factory=dict)
    #: The margin of victory that it learned from, if any.
    by: str = ""
    #: Where less handicap made a character weaker. Its levels keep out of there.
    reversals: tuple[Reversal, ...] = ()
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
    on_answer: Callable[[str], None] | None = None,
) -> Calibrated:
    """Fit the dial for `characters`, and verify it on fresh games if there is time for enough.

    With none named, it takes those of the present calibration, or else all of the game's own.
    `games` is the number of fresh games for each step; if it is given, they come on top of
    `minutes`. `by` is a formula for how well one side has played, such as "lines". Levels 1.0 and
    10.0 are made equal to `bottom` and `top`. `landmarks` are other opponents, to be placed on the
    dial. With `add`, the characters join the game's present calibration, and those that are in it
    stay as they are. `on_answer` is given each of the first findings, as a sentence. Soon after,
    `on_forecast` is given the likely `step_margin`.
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
        dispatcher.measures_luck = has_luck(dispatcher.kind)
        fit = Fit(dispatcher.play_duels, field, margins_by(dispatcher, field.cast[0], by), seed)
        fit.open(budget, _PLAY_SHARE, on_answer or _ignore)

        closing = fit.seconds_for([digest_duel(each) for each in _cast(fit)]) / fit.throughput
        share = _PLAY_SHARE - closing / budget.seconds
        fresh_seconds = _FRESH_SHARE * budget.seconds * active.size
        has_fresh = not games and _schedule(fit, fresh_seconds).is_telling
        fit.run(budget, share - _FRESH_SHARE if has_fresh else share, on_forecast)
        left = share * budget.seconds - budget.spent if has_fresh else 0
        ladders = _verify(dispatcher, _schedule(fit, left * fit.throughput, games), seed)
        if drops := evenness.falls(ladders):
            _avoid(fit, drops, ladders)
            ladders = _verify(dispatcher, _schedule(fit, 0, games), seed)
        found = reversals(dispatcher, field, fit.falls, budget)
        calibration = _calibration(dispatcher, fit, ladders, old)
        return dataclasses.replace(
            _calibrated(dispatcher, calibration, field.cast[0]),
            fitted=tuple(ladders),
            fit_games=fit.games,
            fit_thirds={key: fit.thirds(index) for index, key in enumerate(ladders)},
            by=fit.evidence.margin,
            reversals=found,
            step_margin=fit.step_margin(),
            margin_of_a_longer_run=fit.step_margin(3 * (1 - _FRESH_SHARE) * budget.seconds),
            doubt=_doubt(dispatcher, fit, ladders),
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


def _ignore(answer: str) -> None:
    """For a caller who waits for the result."""


def _cast(fit: Fit) -> list[Levelled]:
    return [Levelled(cpu.character, fit.ladder(index)) for index, cpu in enumerate(fit.field.cast)]


def _schedule(fit: Fit, seconds: float, games: int | None = None) -> Schedule:
    """Of fresh games: so many for each figure, or else what these seconds of play will buy."""
    peers, step = fit.field.existing.peers if fit.field.existing else [], fit.scale.step_elo
    if games and fit.has_room:
        return Schedule(_cast(fit), peers, step, games, games)
    schedule = Schedule(_cast(fit), peers, step, 100, 100 * THIRD)
    return schedule.within(seconds if fit.has_room else 0, fit.seconds_for)


def _avoid(fit: Fit, drops: Sequence[evenness.Drop], ladders: Mapping[str, Ladder]) -> None:
    """Narrow the fit by what the fresh games have shown: each character's worst drop."""
    for index, (key, ladder) in enumerate(ladders.items()):
        own = [drop for drop in drops if drop.key == key]
        if drop := min(own, key=lambda drop: drop.elo, default=None):
            ends = (round(handicap_at(ladder.handicaps, x), 4) for x in (drop.high, drop.low))
            games = ladder.games_a_third if drop.high - drop.low == THIRD else ladder.games_a_step
            fit.avoid(Fall(index, next(ends), next(ends), score_of(drop.elo), games))
    fit.settle_falls()


def _verify(dispatcher: Dispatcher, schedule: Schedule, seed: int) -> dict[str, Ladder]:
    total, done = sum(duel.games for duel in schedule.duels), itertools.count(1)

    def show() -> None:
        dispatcher.runner.progress("Verifying", next(done), total)

    dispatcher.measures_luck = False  # fresh games count as they fall
    dial, ladders = find_dial(dispatcher.info), schedule.play(dispatcher, seed, show)
    digests = play_digests(dispatcher, schedule.cast)
    return {
        each.character.key: dataclasses.replace(
            ladder,
            numbers=numbers_digest(dispatcher.info, dial, each.character, ladder.handicaps),
            play=play,
        )
        for each, ladder, play in zip(schedule.cast, ladders, digests, strict=True)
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


def _is_in_use(dispatcher: Dispatcher, fit: Fit, fall: Fall) -> bool:
    """Whether the levels that the game now has run through it."""
    info, character = dispatcher.info, fit.field.cast[fall.character].character
    handicaps = fit.field.default_handicaps
    with contextlib.suppress(InputError):  # a damaged file is about to be replaced
        unpinned = dataclasses.replace(character, handicaps=())
        handicaps = handicaps_of(info, find_dial(info), unpinned, warns_if_stale=False)
    return fall.lies_within(handicaps)


def _doubt(dispatcher: Dispatcher, fit: Fit, ladders: Mapping[str, Ladder]) -> str:
    if fit.field.pins and fit.scale.is_empty and fit.has_room:
        return evenness.ENDS_CROSS
    if any(_is_in_use(dispatcher, fit, fall) for fall in fit.falls):
        return ""  # however vague, it is better than a dial that runs backwards
    if not (fit.is_rising or evenness.is_rising(ladders.values())):
        return evenness.NOT_RISING
    if fit.field.existing or fit.field.pins:
        return ""
    if fit.step_margin() > max(fit.scale.step_elo, evenness.LEAST_STEP):
        return evenness.TOO_VAGUE
    is_default_in_use = not any(map(Path.is_file, calibration_places(dispatcher.info)))
    if is_default_in_use and not fit.shows_uneven(fit.field.default_handicaps):
        return evenness.ALREADY_EVEN
    return ""


def _calibrated(dispatcher: Dispatcher, calibration: Calibration, cpu: Cpu) -> Calibrated:
    from playertwo.lab.calibrating.file import usual_path

    left = [key for key in own_characters(dispatcher.info) if key not in calibration.characters]
    path = usual_path(dispatcher.kind)
    return Calibrated(calibration, path, tuple(left), about=about(dispatcher, cpu))
