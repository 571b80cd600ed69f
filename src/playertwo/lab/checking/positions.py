"""Trying a game's rules on position after position."""

import copy
import random
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NoReturn

from playertwo.core.buttons import Buttons
from playertwo.core.contracts import checked_odds, checked_outcome, checked_turn
from playertwo.core.errors import RulesError, quote
from playertwo.core.freeze import freeze
from playertwo.core.native.rules import CompiledRules
from playertwo.core.real_time import Player, RealTimeRules
from playertwo.core.rng import Rng
from playertwo.core.rules import Rules
from playertwo.lab.checking.faults import Fault, Faults, Unsound, raised
from playertwo.search.catalogue import can_search, full_style
from playertwo.search.scoring import DECISIVE

_MOVES_TRIED = 8  # in each position
_FRAMES_A_GAME = 600
_LONGEST_SHOWN = 600
_ON_A_COPY = "work on a copy, such as copy.deepcopy(state), and leave the given one alone"
_NO_RANDOMNESS = (
    "depend on the state alone. Let the game roll dice, through odds() or tick()'s luck"
)


class RulesChecker:
    def __init__(self, rules: Rules[Any, Any], faults: Faults, seed: int) -> None:
        self._rules = rules
        self._faults = faults
        self._rng = Rng(seed, "check")
        self._style = full_style(rules, {})
        #: The state being tried, and the names of the moves that led to it if they are known.
        self._state: Any = None
        self._path: list[str] | None = None
        self._kernel = None
        if isinstance(rules, CompiledRules):
            from playertwo.lab.checking.kernels import KernelChecker

            self._kernel = KernelChecker(rules, self._stop)

    def play_turns(self, games: int) -> None:
        for _ in range(games):
            with self._faults.catching(type(self._rules).__name__):
                self._path = []
                state = self._ask("start")
                while moves := self._try(state, must_move=True):
                    if len(self._path) >= self._rules.move_limit:
                        self._stop(
                            "never-ends",
                            "outcome",
                            f"is still None after {len(self._path)} random moves",
                            "add a rule that ends such a game, or raise move_limit if it is long",
                        )
                    move = self._rng.choice(moves)
                    state = self._after(state, move)
                    self._path.append(self._rules.move_name(move))

    def play_frames(self, games: int) -> None:
        rules = self._rules
        assert isinstance(rules, RealTimeRules)
        for _ in range(games):
            with self._faults.catching(type(rules).__name__):
                state, pads = self._ask("start"), [0] * rules.seats
                for frame in range(_FRAMES_A_GAME):
                    if frame % 10 == 0:
                        moves = self._try(state, must_move=True, play=False)
                        if not moves:
                            break
                        pads = [int(self._rng.choice(moves)) for _ in pads]
                        self._try_reflex(rules, state)
                    self._tick(rules, state, pads, closely=frame % 10 == 0)
                    if rules.outcome(state) is not None:
                        break

    def visit(self, states: Iterable[Any]) -> None:
        """For a Game of its own, whose rules may be a model that has no start or end."""
        for state in states:
            with self._faults.catching(type(self._rules).__name__):
                self._try(state, must_move=False, play=can_search(self._rules))

    def _try(self, state: Any, must_move: bool, play: bool = True) -> Sequence[Any]:
        """Ask all there is to ask about a position. Returns its moves; none if the game is over."""
        self._state, rules = state, self._rules
        if self._kernel:
            self._kernel.position(state)
        over = self._contract("outcome", checked_outcome, self._ask("outcome", state)) is not None
        for seat in range(rules.seats):
            self._check_terms("features", self._ask("features", state, seat))
        self._ask("show", state)
        if over:
            return ()
        moves: Sequence[Any] = self._ask("moves", state)
        self._check_moves(moves, must_move)
        if not self._contract("odds", checked_odds, self._ask("odds", state), len(moves)):
            self._contract("turn", checked_turn, self._ask("turn", state))
        if any(move not in moves for move in self._ask("forcing_moves", state)):
            self._stop("contract", "forcing_moves", "lists an illegal move", "pick from moves()")
        if play and moves:
            few = len(moves) <= _MOVES_TRIED
            for move in moves if few else [self._rng.choice(moves) for _ in range(_MOVES_TRIED)]:
                self._after(state, move)
        return moves

    def _after(self, state: Any, move: Any) -> Any:
        if self._kernel:
            self._kernel.move(state, move)
        after = self._ask("play", state, move)
        if after is None:
            self._stop("contract", "play", "returned None", "return the new state")
        self._check_terms("reward", self._ask("reward", state, move, after, self._style))
        return after

    def _tick(self, rules: RealTimeRules[Any], state: Any, pads: list[int], closely: bool) -> None:
        luck = self._rng.random()
        if self._kernel:
            self._kernel.tick(state, pads, luck)
        if not closely:
            self._call("tick", state, pads, luck)
            return
        before, twin = freeze(state), self._call("copy", state)
        if self._call("tick", twin, pads, luck) is not None:
            self._stop("contract", "tick", "returns a value", "change the state in place")
        if freeze(state) != before:
            self._stop("changes-state", "copy", "shares part of the state", "copy every part")
        self._call("tick", state, pads, luck)
        if freeze(state) != freeze(twin):
            self._stop("random", "tick", "gives two results for one input", _NO_RANDOMNESS)

    def _try_reflex(self, rules: RealTimeRules[Any], state: Any) -> None:
        for seat in range(rules.seats if rules.declares("reflex") else 0):
            held = self._ask("reflex", state, Player(seat, self._style, self._rng.random() - 0.5))
            if held not in range(256):
                remedy = f"return Buttons, such as Buttons.{Buttons.NONE.name}"
                self._stop("contract", "reflex", f"returned {quote(held)}", remedy)

    def _ask(self, name: str, *args: Any) -> Any:
        """Call a method twice, and see that it is a pure function of its arguments."""
        given = [copy.deepcopy(args[0]), *args[1:]] if args else []
        before = freeze(given[:1])
        result = self._call(name, *given)
        if freeze(given[:1]) != before:
            self._stop("changes-state", name, "changes the state that it is given", _ON_A_COPY)
        if name in ("moves", "forcing_moves") and not isinstance(result, Sequence):
            problem = f"returned a {type(result).__name__}"
            self._stop("contract", name, problem, "return a list, always in the same order")
        if isinstance(result, Mapping) and name in ("features", "reward"):
            self._check_terms(name, result)  # NaN equals nothing, and would pass for randomness
        if freeze(result) != freeze(self._call(name, *given)):
            self._stop("random", name, "gives two results for one position", _NO_RANDOMNESS)
        return result

    def _call(self, name: str, *args: Any) -> Any:
        before = _global_generators()
        try:
            result = getattr(self._rules, name)(*args)
        except RulesError as error:
            self._stop("contract", name, f"breaks a contract: {error}", "")
        except Exception as error:
            self._stop("raises", name, "", "", error)
        if _global_generators() != before:
            self._stop("random", name, "draws on a global random generator", _NO_RANDOMNESS)
        return result

    def _contract(self, name: str, checked: Any, *result: Any) -> Any:
        try:
            return checked(self._rules, *result)
        except RulesError as error:
            problem, _, remedy = str(error).partition("() ")[2].partition("; ")
            self._stop("contract", name, problem, remedy)

    def _check_moves(self, moves: Sequence[Any], must_move: bool) -> None:
        if must_move and not moves:
            remedy = "make outcome() end the game here, or list a pass as a move"
            self._stop("no-moves", "moves", "is empty, but the game is not over", remedy)
        if any(
            move is None or (isinstance(move, Buttons) and self._path is not None) for move in moves
        ):
            remedy = 'those mean "no move" in a turn-based game; use a word such as "pass"'
            self._stop("contract", "moves", "lists None or Buttons", remedy)
        names = [self._call("move_name", move) for move in moves]
        if len(set(names)) < len(names) or any(" at 0x" in name for name in names):
            remedy = "list each move once, with a name of its own that is the same on every run"
            self._stop("contract", "move_name", f"gives {quote(names)}", remedy)

    def _check_terms(self, name: str, terms: Any) -> None:
        if not isinstance(terms, Mapping):
            remedy = 'return a dict, such as {"centre": 2}'
            self._stop("contract", name, f"returned {quote(terms)}", remedy)
        for term, number in terms.items():
            if not hasattr(number, "__float__") or not abs(float(number)) < DECISIVE / 1e3:
                remedy = "return an ordinary number; look for 0 / 0, and leave winning to outcome()"
                self._stop("not-a-number", name, f"gives {quote(number)} for {term!r}", remedy)
            if name == "features" and term not in self._style:
                remedy = f"add Number({term!r}, 1.0) to the rules' style"
                self._stop("contract", name, f"gives {term!r}, which has no weight", remedy)

    def _stop(
        self, kind: str, name: str, problem: str, remedy: str, error: Exception | None = None
    ) -> NoReturn:
        function, position = f"{type(self._rules).__name__}.{name}()", self._position()
        crash = raised(function, error, position) if error else None
        if crash and not problem:
            self._faults.add(crash)
        else:
            trace = crash.traceback if crash else ""
            self._faults.add(Fault(kind, function, problem, remedy, position, trace))
        raise Unsound

    def _position(self) -> str:
        state = " ".join(repr(self._state).split())[:_LONGEST_SHOWN]
        if self._path is None:
            return self._rules.position_name(self._state) or state
        moves = ",".join(self._path)
        if len(moves) > _LONGEST_SHOWN:
            return f"{state}, after {len(self._path)} moves"
        return f"{moves} (the state {state})" if moves else "start"


def _global_generators() -> tuple[Any, ...]:
    numpy = sys.modules.get("numpy.random")
    theirs = numpy.get_state() if numpy else (None, [0], 0)
    return random.getstate(), theirs[1][0], theirs[2]
