"""Checking a game that runs in a program of its own."""

import time

from playertwo.core.errors import InputError
from playertwo.core.external import ExternalGame, ProgramError, Report
from playertwo.lab.checking.faults import Fault, Faults
from playertwo.lab.running.entrants import Cpu, enter
from playertwo.lab.running.external import ask_program, row_for
from playertwo.lab.running.fixture import Fixture
from playertwo.opponent.game_info import info_of
from playertwo.opponent.roster import own_characters

_LEVELS = (1, 4, 7)
_CLOCK_TICK = 1.0  # seconds; a seed that is taken from the clock changes no more often


def check_program(kind: type[ExternalGame], games: int, seed: int, faults: Faults) -> None:
    """It plays the games, and then plays them backwards in a new run of the program."""
    cast = _cast(kind, faults)
    if faults.found:
        return
    fixtures = []
    for index in range(games):
        seats = kind.seat_counts[index % len(kind.seat_counts)]
        entrants = tuple(cast[(index + seat) % len(cast)] for seat in range(seats))
        fixtures.append(Fixture(entrants, kind.nth_seed(seed, index), index))
    try:
        began = time.monotonic()
        first = [_play(kind, fixtures[each]) for each in faults.games("Playing", games, 0.5)]
        del fixtures[len(first) :]
        kind.rules.stop()
        time.sleep(max(began + _CLOCK_TICK - time.monotonic(), 0))
        again = [_play(kind, each) for each in faults.each("Playing again", fixtures[::-1])]
    except ProgramError as error:
        faults.add(Fault("program", "The program", str(error), ""))
        return
    for fixture, before, after in zip(fixtures, first, reversed(again), strict=True):
        if before != after:
            problem = "plays another match from the same seed, in a new run"
            remedy = "draw random numbers only from the seeds, and reset all between matches"
            faults.add(Fault("random", "The program", problem, remedy, f"seed {fixture.seed}"))
    if not (kind.rules.skills or "limits" in row_for(kind, cast[0])):
        remedy = 'give a knob an "easiest" and a "hardest" in the hello'
        faults.add(Fault("program", "The program", "has no knob for a level to set", remedy))


def _cast(kind: type[ExternalGame], faults: Faults) -> list[Cpu]:
    cast = []
    for name in own_characters(info_of(kind)):
        try:
            for level in _LEVELS:
                cast.append(enter(kind, (name, level)))
                row_for(kind, cast[-1])
        except InputError as error:
            faults.add(Fault("file", f"The character {name}", f"cannot be used:\n{error}", ""))
    return cast


def _play(kind: type[ExternalGame], fixture: Fixture) -> Report:
    return ask_program(kind, fixture, list(range(len(fixture.entrants))), lambda: None)
