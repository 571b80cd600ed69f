"""What every search shares: a budget in nodes, stopping and going on, and an answer at any time."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from playertwo.core.errors import InputError, RulesError
from playertwo.core.native.function import Compiled, raise_plainly
from playertwo.core.native.rules import CompiledRules
from playertwo.core.params import Number
from playertwo.core.rules import Rules, Style
from playertwo.search.line import Line, Steps, runs_compiled
from playertwo.search.object_line import ObjectLine
from playertwo.search.ranking import Ranking
from playertwo.search.scoring import DECISIVE, Evaluator

UNLIMITED = 2**62
#: What a loop returns in place of its position when a score is NaN.
NOT_A_NUMBER = -1
_RETRACED_NODES = 256


class Search(ABC):
    """A search on one set of rules, to be used again for each decision.

    Call `start`, then `run` until it returns True. However the work is cut up, the result is the
    same, and `ranking` has a legal answer at any point.
    """

    name: ClassVar[str]
    #: The numbers that it adds to a style.
    numbers: ClassVar[Sequence[Number]]
    #: The thinking speed of plain rules that give none.
    plain_nodes_per_frame: ClassVar[int]
    #: Whether it would go on too long with no budget, in a style that leaves `depth` out.
    needs_budget: ClassVar[bool] = True
    #: Whether it uses its seed.
    random: ClassVar[bool] = False

    def __init__(self, rules: Rules[Any, Any], evaluator: Evaluator | None = None) -> None:
        self._rules = rules
        self._evaluator = evaluator
        self._moves: Sequence[Any] = ()
        self.nodes = 0

    def start(
        self,
        state: Any,
        style: Style,
        seat: int = 0,
        budget: int | None = None,
        seed: int = 0,
        exact: bool = True,
    ) -> None:
        """Drop any search in progress, and begin on `state` with a full style.

        Unless `exact`, it may settle for showing that a move is not the best.
        """
        if budget is not None and budget < 1:
            raise InputError(f"a budget must be at least 1 node, not {budget}")
        self._state, self._style, self._seat = state, style, seat
        self._budget, self._seed, self._exact = budget or UNLIMITED, seed, exact
        self._restart()

    def run(self, nodes: int = UNLIMITED) -> bool:
        """Search at most `nodes` more nodes. Returns whether the search is finished."""
        try:
            return self._work(min(self.nodes + nodes, self._budget)) or self.nodes >= self._budget
        except Exception as error:
            if isinstance(self._loop, Compiled) and not isinstance(error, RulesError):
                self._retrace(self._loop, error)
            raise

    @abstractmethod
    def ranking(self) -> Ranking: ...

    @abstractmethod
    def _begin(self) -> None: ...

    @abstractmethod
    def _work(self, limit: int) -> bool:
        """Go on until `nodes` reaches `limit`. Returns True if there is nothing more to find."""

    def _bind(self, build: Callable[[Steps], Callable[..., Any]], plies: int) -> Line:
        rules, evaluator = self._rules, self._evaluator
        if isinstance(rules, CompiledRules) and runs_compiled(rules, evaluator):
            from playertwo.search.array_line import ArrayLine

            self._line: Line = ArrayLine(rules, evaluator, plies)
        else:
            self._line = ObjectLine(rules, evaluator, plies)
        self._loop = self._line.bind(build)
        return self._line

    def _deepest(self) -> int:
        """The most that a style's `depth` can be."""
        return int(next(n for n in (*self._rules.style, *self.numbers) if n.name == "depth").high)

    def _restart(self) -> None:
        self._moves = self._line.load(self._state, self._style)
        self.nodes = 0
        self._begin()

    def _count(self, position: int, spent: int) -> None:
        self.nodes += spent
        if position == NOT_A_NUMBER:
            raise RulesError(
                f"{type(self._rules).__name__}: a feature, reward or evaluator gave NaN; "
                "look for 0 / 0 or inf - inf"
            )

    def _fallback(self, values: list[float]) -> int | None:
        if not values or len(values) < len(self._moves) or max(values) > -DECISIVE:
            return None
        move = self._rules.fallback(self._state, self._moves)
        return None if move is None else self._moves.index(move)

    def _retrace(self, loop: Compiled[..., Any], error: Exception) -> None:
        """Machine code has no traceback. So search again, and take the last nodes in Python."""
        self._restart()
        safe = 0
        with contextlib.suppress(Exception):
            while safe < self._budget and not self._work(safe + _RETRACED_NODES):
                safe = self.nodes
        self._restart()
        self._work(safe)
        self._loop = loop.py_func
        try:
            raise_plainly(error, self._work, safe + _RETRACED_NODES)
        finally:
            self._loop = loop
