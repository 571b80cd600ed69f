"""Who takes part in a calibration."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from playertwo.core.errors import InputError
from playertwo.lab.arguments import check_count
from playertwo.lab.calibrating.verifying import Levelled
from playertwo.lab.exporting.rows import can_play
from playertwo.lab.figures import Figure
from playertwo.lab.margins import Margins
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, OpponentSpec, at_handicap
from playertwo.lab.running.fixture import duel_seats
from playertwo.opponent.calibration import Calibration, Ladder, find_calibration
from playertwo.opponent.character import RANDOM, is_baseline
from playertwo.opponent.dial import HIGHEST, LEAST_HANDICAP, LOWEST, NEAR_MAX
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.roster import own_characters
from playertwo.opponent.setup import set_up
from playertwo.search.external import ProgramsOwn

MAX_CHARACTERS = 32


@dataclass(frozen=True)
class Existing:
    """A calibrated dial to join."""

    step_elo: float
    peers: list[Levelled]

    def at(self, level: int) -> list[Cpu]:
        return [peer.at(level) for peer in self.peers if peer.ladder.reaches(level)]


@dataclass(frozen=True)
class Field:
    """The characters, landmarks and pinned ends of one calibration."""

    cast: list[Cpu]
    #: How far each can be stretched.
    least_handicaps: list[float]
    default_handicaps: Sequence[float]
    #: The first is `random`, if the game has it.
    landmarks: list[Cpu]
    #: By level, LOWEST or HIGHEST: the opponent that this end of the dial is to equal.
    pins: Mapping[float, Cpu]
    existing: Existing | None
    has_seats: bool = True

    def default_level(self, handicap: float) -> float:
        """The level that is nearest to it on the default dial."""
        levels = np.linspace(HIGHEST, LOWEST, len(self.default_handicaps))
        return round(float(np.interp(handicap, self.default_handicaps[::-1], levels)), 1)


def enter_field(
    dispatcher: Dispatcher,
    characters: Sequence[OpponentSpec],
    landmarks: Sequence[OpponentSpec],
    pins: Mapping[float, OpponentSpec],
    joins: Calibration | None,
) -> Field:
    if pins and joins:
        raise InputError("a dial that is added to keeps its ends; pin them in a new calibration")
    if joins and all(ladder.is_flat for ladder in joins.characters.values()):
        command = dispatcher.info.command("calibrate", "--force")
        raise InputError(f"the present dial is flat, so it cannot be added to; run: {command}")
    cast = _cast(dispatcher, characters, joins)
    keys = [cpu.character.key for cpu in cast]
    kept = {k: v for k, v in joins.characters.items() if k not in keys} if joins else {}
    random = ["random"] if can_play(dispatcher.info, RANDOM) else []
    bot = ["bot"] if dispatcher.info.model.has("bot") and "bot" not in landmarks else []
    return Field(
        cast,
        least_handicaps=[_least_handicap(dispatcher.info, cpu) for cpu in cast],
        default_handicaps=find_dial(dispatcher.info).handicaps["default"],
        landmarks=[dispatcher.enter([each])[0] for each in (*random, *bot, *landmarks)],
        pins={level: dispatcher.enter([each])[0] for level, each in pins.items()},
        # With nobody left to join, it starts afresh.
        existing=Existing(joins.step_elo, levelled(dispatcher, kept)) if joins and kept else None,
        has_seats=duel_seats(dispatcher.kind) > 1,
    )


def levelled(dispatcher: Dispatcher, ladders: Mapping[str, Ladder]) -> list[Levelled]:
    cast = dispatcher.enter(list(ladders), with_levels=False)
    return [Levelled(cpu.character, x) for cpu, x in zip(cast, ladders.values(), strict=True)]


def margins_by(dispatcher: Dispatcher, cpu: Cpu, formula: str) -> Margins:
    if not formula:
        return Margins()
    quickest = at_handicap(f"{cpu.name}@{LOWEST}", cpu.character, LOWEST, 1.0)
    ((_, sample),) = dispatcher.play(dispatcher.series([quickest] * 2, 0, [0]))
    return Margins((formula, Figure(formula, dispatcher.kind.fps, sample).margin))


def _cast(
    dispatcher: Dispatcher, named: Sequence[OpponentSpec], joins: Calibration | None
) -> list[Cpu]:
    if not named:
        present = find_calibration(dispatcher.info)
        own = own_characters(dispatcher.info)
        if joins:
            named = [key for key in own if key not in joins.characters]
            if not named:
                raise InputError("every character is in it already; name those to fit again")
        else:
            named = [key for key in own if not present or key in present.characters] or own
    check_count("the number of characters", len(named), 1, MAX_CHARACTERS)
    cast = dispatcher.enter(named, with_levels=False)
    dial, keys = find_dial(dispatcher.info), [cpu.character.key for cpu in cast]
    for cpu, key in zip(cast, keys, strict=True):
        if is_baseline(cpu.character):
            raise InputError(f"{key} has no skill for a level to limit; make it a landmark")
        if keys.count(key) > 1:
            raise InputError(f"two characters are named {key}")
        if key in dial.handicaps:
            raise InputError(f"dial.toml fixes {key}'s handicaps; take that line out first")
    return cast


def _least_handicap(info: GameInfo, cpu: Cpu) -> float:
    """The last part of the stretch is only for a search that can go deeper."""
    setup = set_up(info, cpu.character)
    if setup.search is ProgramsOwn:
        return 0.0  # nothing is known of a knob past its hardest
    depth = setup.numbers.get("depth") if setup.searches else None
    if depth is None:
        return NEAR_MAX
    usual = cpu.character.style.get("depth", depth.default)
    depths = [usual, *(mood.style.get("depth", usual) for mood in cpu.character.moods)]
    return LEAST_HANDICAP if min(depths) < depth.high else NEAR_MAX
