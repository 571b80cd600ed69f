"""Calibration: a dial whose whole steps are equal in Elo, and whose characters match at a level."""

import dataclasses
import datetime
import itertools
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from playertwo.core.errors import InputError
from playertwo.core.loading import GameSpec
from playertwo.lab.arguments import check_count, check_seed
from playertwo.lab.calibrating import evenness, verifying
from playertwo.lab.calibrating.fitting import Existing, Fit
from playertwo.lab.calibrating.staleness import present_calibration, stale_parts
from playertwo.lab.running.budget import Budget
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, OpponentSpec
from playertwo.lab.running.runner import Runner, given_or_new
from playertwo.lab.running.table import duel_seats
from playertwo.opponent.calibration import (
    Calibration,
    Estimate,
    Ladder,
    find_calibration,
    numbers_digest,
)
from playertwo.opponent.character import is_baseline
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.roster import own_characters

__all__ = ["Calibrated", "calibrate", "stale_parts", "verify_calibration"]

MAX_CHARACTERS = 32
_FIT_SHARE = 0.6  # of the budget, when the verifying games come out of it too
_MARGIN = 0.95  # for the work around the games


@dataclass(frozen=True)
class Calibrated:
    """A calibration that has just been measured."""

    calibration: Calibration
    #: Where its game will look for it.
    path: Path
    #: Half the width of the fit's 95% interval for a typical step, in Elo; 0 if it was not fitted.
    step_margin: float
    #: Why a new fit is not shown to be better than the default dial; empty if it is.
    doubt: str = ""
    #: The game's own characters that it leaves out.
    unmeasured: tuple[str, ...] = ()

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
    landmarks: Sequence[OpponentSpec] = (),
    add: bool = False,
    seed: int = 0,
    settings: Mapping[str, object] | None = None,
    runner: Runner | None = None,
) -> Calibrated:
    """Fit the dial for `characters`, and verify it on fresh games.

    With none named, it takes those of the present calibration, or else all of the game's own.
    `games` is the number of fresh games for each step; if it is given, they come on top of
    `minutes`. `landmarks` are other opponents, to be placed on the dial. With `add`, the
    characters join the game's present calibration, and those that are in it stay as they are.
    """
    check_seed(seed)
    if games is not None:
        check_count("games", games, 2)
    with given_or_new(runner) as active:
        dispatcher = Dispatcher(active, game, settings)
        budget, old = Budget(dispatcher, minutes), present_calibration(dispatcher) if add else None
        dispatcher.settings = {**(old.settings if old else {}), **dispatcher.settings}
        cast = _cast(dispatcher, characters, old)
        kept = {k: v for k, v in old.characters.items() if k not in _keys(cast)} if old else {}
        peers = [rungs for _, rungs in _ladders(dispatcher, kept)]
        old = old if peers else None  # with nobody left to join, it starts afresh
        marks = list(
            {mark.name: mark for mark in dispatcher.enter(["random", *landmarks])}.values()
        )
        existing = Existing(old.step_elo, list(zip(*peers, strict=True))) if old else None
        fit = Fit(dispatcher, cast, marks, existing)
        fit.run(budget, _MARGIN if games else _FIT_SHARE, seed)
        if games is None:
            affordable = fit.games * (_MARGIN * budget.seconds / budget.spent - 1)
            each_pair = verifying.games_in_all(len(cast), len(peers), 1000) / 500
            games = 2 * max(1, int(affordable / each_pair))
        handicaps = [fit.handicaps(index) for index in range(len(cast))]
        ladders = _measure(dispatcher, cast, handicaps, peers, games, seed)
        levels = {name: _rounded(level, 2) for name, level in fit.landmark_levels().items()}
    note = (
        f"{_today()}, {', '.join(ladders) + ' added' if old else 'fitted'} on {fit.games:,} games"
    )
    calibration = Calibration(
        dispatcher.kind.name,
        f"{old.measured}; {note}"[-200:] if old else note,
        round(fit.step_elo, 1),
        _changed_settings(dispatcher),
        {**kept, **ladders},
        {**levels, **old.landmarks} if old else levels,
    )
    doubt = ""
    if not evenness.is_rising(ladders.values()):
        doubt = "its fresh games are too few to show that a higher level is stronger"
    elif not old and not fit.shows_uneven(find_dial(dispatcher.info).handicaps["default"]):
        doubt = "as far as these games can tell, the default dial is already as even"
    return _calibrated(dispatcher, calibration, fit.step_margin, doubt)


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
        cast = [cpu for cpu, _ in _ladders(dispatcher, old.characters)]
        handicaps = [ladder.handicaps for ladder in old.characters.values()]
        ladders = _measure(dispatcher, cast, handicaps, [], games, seed)
    return _calibrated(dispatcher, dataclasses.replace(old, characters=ladders), 0.0, "")


def _calibrated(
    dispatcher: Dispatcher, calibration: Calibration, step_margin: float, doubt: str
) -> Calibrated:
    from playertwo.lab.calibrating.file import usual_path

    left = [key for key in own_characters(dispatcher.info) if key not in calibration.characters]
    return Calibrated(calibration, usual_path(dispatcher.kind), step_margin, doubt, tuple(left))


def _cast(
    dispatcher: Dispatcher, named: Sequence[OpponentSpec], old: Calibration | None
) -> list[Cpu]:
    if not named:
        present = find_calibration(dispatcher.info)
        own = own_characters(dispatcher.info)
        if old:
            named = [key for key in own if key not in old.characters]
            if not named:
                raise InputError("every character is in it already; name those to fit again")
        else:
            named = [key for key in own if not present or key in present.characters] or own
    check_count("the number of characters", len(named), 1, MAX_CHARACTERS)
    cast = dispatcher.enter(named, with_levels=False)
    dial = find_dial(dispatcher.info)
    for cpu in cast:
        key = cpu.character.key
        if is_baseline(cpu.character):
            raise InputError(f"{key} has no skill for a level to limit; make it a landmark")
        if _keys(cast).count(key) > 1:
            raise InputError(f"two characters are named {key}")
        if key in dial.handicaps:
            raise InputError(f"dial.toml fixes {key}'s handicaps; take that line out first")
    return cast


def _keys(cast: list[Cpu]) -> list[str]:
    return [cpu.character.key for cpu in cast]


def _ladders(dispatcher: Dispatcher, ladders: Mapping[str, Ladder]) -> list[tuple[Cpu, list[Cpu]]]:
    cast = dispatcher.enter(list(ladders), with_levels=False)
    pairs = zip(cast, ladders.values(), strict=True)
    return [(cpu, verifying.rungs_of(cpu.character, ladder.handicaps)) for cpu, ladder in pairs]


def _measure(
    dispatcher: Dispatcher,
    cast: list[Cpu],
    handicaps: list[tuple[float, ...]],
    peers: list[list[Cpu]],
    games: int,
    seed: int,
) -> dict[str, Ladder]:
    ladders = [verifying.rungs_of(c.character, h) for c, h in zip(cast, handicaps, strict=True)]
    total, done = verifying.games_in_all(len(cast), len(peers), games), itertools.count(1)

    def show() -> None:
        dispatcher.runner.progress("Verifying", next(done), total)

    found = verifying.verify(dispatcher, ladders, peers, games, seed, show)
    dial, measured = find_dial(dispatcher.info), {}
    for cpu, points, rungs, (steps, offsets) in zip(cast, handicaps, ladders, found, strict=True):
        measured[cpu.character.key] = Ladder(
            points,
            numbers_digest(dispatcher.info, dial, cpu.character),
            verifying.play_digest(dispatcher, rungs),
            tuple(_rounded(step, None) for step in steps),
            games,
            tuple(_rounded(offset, None) for offset in offsets),
        )
    return measured


def _rounded(estimate: Estimate, digits: int | None) -> Estimate:
    return Estimate(round(estimate.value, digits), round(estimate.margin, digits))


def _changed_settings(dispatcher: Dispatcher) -> dict[str, object]:
    seats = duel_seats(dispatcher.kind)
    usual, given = (
        dispatcher.kind.resolve({}, seats),
        dispatcher.kind.resolve(dispatcher.settings, seats),
    )
    return {name: value for name, value in given.items() if value != usual[name]}


def _today() -> str:
    return datetime.date.today().isoformat()
