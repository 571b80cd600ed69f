"""How each kind of game is checked. Its adapter names its class."""

from typing import Any

from playertwo.core.model import model_of
from playertwo.lab.checking import matches
from playertwo.lab.checking.action import ActionChecker
from playertwo.lab.checking.faults import Faults
from playertwo.lab.checking.positions import RulesChecker
from playertwo.lab.checking.program import check_program
from playertwo.lab.checking.unheeded import unheeded


class Checker:
    """For a Game of its own, whose rules are tested on positions from its matches."""

    #: How much of a match each character is tried for; 0 if none can be tried here.
    frames = 1800

    def __init__(self, kind: Any, seed: int, faults: Faults) -> None:
        self._kind, self._seed, self._faults = kind, seed, faults

    def check(self, games: int) -> None:
        self._check_rules(games)
        if not self._faults.found:
            matches.check_matches(self._kind, self._seed, self.frames, self._faults)

    def _check_rules(self, games: int) -> None:
        model = model_of(self._kind.rules)
        self._visit(RulesChecker(model, self._faults, self._seed), games)
        for fault in () if self._faults.found else unheeded(self._kind, model):
            self._faults.add(fault)

    def _visit(self, checker: RulesChecker, games: int) -> None:
        rules = self._kind.rules
        checker.visit([rules.parse_position(rules.example_position)])
        if not self._faults.found:
            checker.visit(matches.positions_in_play(self._kind, games, self._seed))


class TurnChecker(Checker):
    """For rules that are a whole game of turns."""

    def _visit(self, checker: RulesChecker, games: int) -> None:
        checker.play_turns(games)


class FrameChecker(Checker):
    """For rules that are a whole game in real time."""

    def _visit(self, checker: RulesChecker, games: int) -> None:
        checker.play_frames(games)


class AttachedChecker(Checker):
    """For ActionRules, whose tries make each frame slow."""

    frames = 360

    def _check_rules(self, games: int) -> None:
        ActionChecker(self._kind, self._faults, self._seed).play(games)


class ProgramChecker(Checker):
    """For a game in another program, which plays its characters itself."""

    frames = 0

    def _check_rules(self, games: int) -> None:
        check_program(self._kind, games, self._seed, self._faults)
