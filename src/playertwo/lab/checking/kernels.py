"""Running a kernel's functions both as plain Python and as checked machine code."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

import numpy as np

from playertwo.core.native.function import Compiled
from playertwo.core.native.rules import CompiledRules
from playertwo.core.real_time import TYPICAL_LUCK
from playertwo.core.sandbox.snapshot import Snapshot

#: (kind of fault, function, problem, remedy, exception) -> stops the game.
Report = Callable[[str, str, str, str, Exception | None], None]

_UNWRITTEN = -(2**52) + 12345  # no move or odds, and exact as a float
_A_SEED = 12345


class KernelChecker:
    """Compares a kernel's plain and compiled results."""

    def __init__(self, rules: CompiledRules, report: Report) -> None:
        self._rules = rules
        self._report = report
        self._functions = {
            name: Compiled(function, True, rules.label)
            for name, function in rules.kernel.own().items()
        }
        defaults = {number.name: number.default for number in rules.style}
        self._style = rules.pack(defaults)[0]

    def position(self, state: Any) -> None:
        """Prove all that may be asked about a position."""
        over = self._run("outcome", state) is not None
        for seat in range(self._rules.seats):
            self._run("features", state, seat)
            view = state.copy()
            self._run("view", view, seat, changes=0)
            self._run("deal", view, seat, _A_SEED, changes=0)
            if over:
                self._run("points", state, seat)
        if not over:
            self._run("turn", state)
            for name in ("moves", "forcing_moves"):
                self._list(name, np.int64, state)
            self._list("odds", np.float64, state)
            for last in (False, True):
                self._list("follow_ups", np.int64, state, last)

    def move(self, state: Any, move: int) -> None:
        after = state.copy()
        self._run("play", after, move, changes=0)
        self._run("reward", state, move, after, self._style)

    def tick(self, state: Any, pads: list[int], luck: float = TYPICAL_LUCK) -> None:
        self._run("tick", state.copy(), np.array(pads, np.int64), luck, changes=0)

    def _list(self, name: str, kind: type, *args: Any) -> None:
        out: Any = np.full(self._rules.max_moves, _UNWRITTEN, kind)
        count = self._run(name, *args, out, changes=len(args))
        if name in self._functions and (
            count not in range(len(out) + 1) or _UNWRITTEN in out[:count]
        ):
            problem = f"returned {count}, but did not write that many into `out`"
            remedy = f"return how many it wrote; there is room for max_moves, which is {len(out)}"
            self._report("overrun", name, problem, remedy, None)

    def _run(self, name: str, *args: Any, changes: int = -1) -> Any:
        """`changes` is the index of the one argument that the function is meant to change."""
        if name not in self._functions:
            return None
        function = self._functions[name]
        twins = [arg.copy() if isinstance(arg, np.ndarray) else arg for arg in args]
        before = _contents(twins)
        try:
            with np.errstate(all="ignore"):
                plain = function.py_func(*twins)
            native = function(*args)
        except IndexError as error:
            remedy = "mend the index, or raise state_size or max_moves"
            self._report("overrun", name, f"reaches outside an array: {error}", remedy, error)
        except Exception as error:
            if type(error).__module__.startswith("numba"):
                remedy = "keep to numbers, arrays, tuples and loops; see docs/compiled-rules.md"
                self._report("not-compilable", name, f"cannot be compiled: {error}", remedy, None)
            self._report("raises", name, "", "", error)
        after = _contents(args)
        if any(after[index] != before[index] for index in range(len(args)) if index != changes):
            self._report("changes-state", name, "changes the state", "only read it here", None)
        if changes == 0 and name != "tick" and plain is not None:
            remedy = f"a kernel's {name}() changes `state` in place, and returns nothing"
            self._report("contract", name, "returns a value", remedy, None)
        if repr(_numbers(plain)) != repr(_numbers(native)) or _contents(twins) != after:
            self._report(
                "disagrees",
                name,
                f"gives one result compiled and another in plain Python ({native} and {plain}, or "
                "in the array that it writes)",
                "use no random numbers, and look for overflow: machine code has 64-bit integers, "
                "where Python has endless ones and NumPy keeps the state's own type",
                None,
            )
        return native


def _contents(args: Iterable[Any]) -> list[Hashable]:
    return [Snapshot(arg).key for arg in args]


def _numbers(result: Any) -> Any:
    if isinstance(result, tuple):
        return [_numbers(each) for each in result]
    # Twelve digits, since libraries round powers and logarithms differently.
    return (
        f"{result + 0.0:.12g}" if isinstance(result, int | float | np.number | np.bool_) else result
    )
