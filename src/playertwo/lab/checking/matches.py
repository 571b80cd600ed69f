"""Trying a whole game: its characters, its searches, and that a match can be repeated."""

import warnings
from collections.abc import Iterator
from typing import Any

from playertwo.core.commands import path_word
from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.core.replay import Recorder, verify
from playertwo.lab import speed
from playertwo.lab.calibrating import stale_parts
from playertwo.lab.checking.faults import Fault, Faults
from playertwo.lab.exporting import stale_exports
from playertwo.opponent.calibration import find_calibration, recalibration_command
from playertwo.opponent.game_info import info_of
from playertwo.opponent.opponent import Opponent
from playertwo.opponent.roster import character_names
from playertwo.opponent.seating import play_out

_POSITIONS_A_GAME, _FRAMES_APART = 5, 900


def positions_in_play(kind: type[Game], games: int, seed: int) -> Iterator[Any]:
    for index in range(games):
        recorder, opponents = _table(kind, kind.nth_seed(seed, index), "random")
        for step in range(_POSITIONS_A_GAME):
            play_out(recorder, opponents, until=(step + 1) * _FRAMES_APART)
            views = map(recorder.game.view, range(recorder.game.seats))
            yield from [view.position for view in views if view.turn is not None][:1]


def check_matches(kind: type[Game], seed: int, frames: int, faults: Faults) -> None:
    """Each character is tried for so many frames."""
    try:
        names = character_names(info_of(kind)) if frames else []
        for done, name in enumerate(faults.each("Trying the characters", names)):
            # Each match is played twice, and a share is kept for what follows.
            share = faults.share_spent + (1 - faults.share_spent) / (len(names) - done + 1) / 2
            with faults.catching(f"{kind.__name__}, played by {name},"):
                _check_character(kind, kind.nth_seed(seed, 0), name, frames, share, faults)
        if speed.is_timed(info_of(kind)) and not faults.found:
            _check_speed(kind, faults)
        if find_calibration(info_of(kind)) and faults.has_time(1, "whether its levels are stale"):
            for part in stale_parts(kind):
                remedy = "run: " + recalibration_command(info_of(kind))
                faults.add(Fault("file", kind.__name__, f"has a stale calibration: {part}", remedy))
        for path in [] if faults.found else stale_exports(kind):
            problem = "is out of date, so the game that reads it has other opponents than the lab"
            remedy = "run: " + info_of(kind).command("export", "--out", path_word(path))
            faults.add(Fault("file", f"The export {path}", problem, remedy))
    except InputError as error:
        faults.add(Fault("file", kind.__name__, f"has a faulty file: {error}", ""))


def _check_speed(kind: type[Game], faults: Faults) -> None:
    """A game that waits gets the same moves, only later, so there a slow machine is no fault."""
    info = info_of(kind)
    promised = speed.promised_speed(info)
    if not (promised and faults.has_time(1, "its thinking speed")):
        return
    real = speed.measured_speed(kind)
    if real is None or real >= promised / speed.MARGIN:
        return
    finding = f"searches {real:.3g} nodes a frame here, and the lab counts on {promised:,g}"
    remedy = "run: " + info.command("speed")
    if info.waits_for_moves:
        warnings.warn(f"{kind.__name__} {finding}, so turns take longer; {remedy}", stacklevel=1)
    else:
        problem = f"{finding}, so live opponents would be weaker than measured ones"
        faults.add(Fault("speed", kind.__name__, problem, remedy))


def _check_character(
    kind: type[Game], seed: int, name: str, frames: int, share: float, faults: Faults
) -> None:
    """It plays frame by frame until this share of the time has gone, and then again, headless."""
    try:
        stepped, opponents = _table(kind, seed, f"{name}@3")
    except InputError as error:
        faults.add(Fault("file", f"The character {name}", f"cannot be used:\n{error}", ""))
        return
    game = stepped.game
    while not game.outcome and game.frame < frames:
        stepped.step([cpu.update(game.view(seat)) for seat, cpu in enumerate(opponents)])
        if not faults.has_time(share, "a longer match for each character"):
            frames = game.frame
    recorder, opponents = _table(kind, seed, f"{name}@3")
    play_out(recorder, opponents, until=frames)
    replay = recorder.replay()
    if stepped.replay() != replay:
        problem = "plays two different matches from one seed"
        remedy = "draw random numbers only from the seed, and make ticks() equal tick()"
        faults.add(Fault("random", kind.__name__, problem, remedy, f"seed {seed}, with {name}@3"))
    else:
        verify(kind, replay)


def _table(kind: type[Game], seed: int, spec: str) -> tuple[Recorder, list[Opponent]]:
    seats = max(kind.seat_counts)
    opponents = [Opponent(kind, spec, seed=seat, slice_ms=None) for seat in range(seats)]
    return Recorder(kind(seed, seats), [spec] * seats), opponents
