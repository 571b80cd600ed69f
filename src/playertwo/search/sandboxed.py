"""Running any chooser on plain rules, inside their sandbox.

Nothing says beforehand whether rules roll dice of their own. So a search begins as if they did not,
and starts again as one that weighs their outcomes if they do. That depends on the request alone.
"""

import functools
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TypeAlias

from playertwo.core.errors import InputError, RulesError
from playertwo.core.model import Model
from playertwo.core.model.tracing import Tracer
from playertwo.core.sandbox.luck import Roll
from playertwo.core.scorer import Candidate
from playertwo.core.tried_crashes import Tried, mark, tried_before
from playertwo.core.variables import Move, State
from playertwo.search.chooser import UNLIMITED, Chooser, Request
from playertwo.search.ranking import Ranking

NewChooser: TypeAlias = Callable[[Model], Chooser]

#: The nodes before it first looks whether dice have been rolled. It looks again at each doubling.
_FIRST_LOOK = 16
_RETRACED_NODES = 100_000  # beyond those that had been spent; it is only a guard


class Sandboxed(Chooser[State, Move]):
    """Its nodes count from the latest start."""

    def __init__(self, model: Model, usual: NewChooser, with_dice: NewChooser | None) -> None:
        """Without `with_dice`, the usual chooser samples dice as it is, or tries no moves."""
        self._model, self._new_usual, self._new_with_dice = model, usual, with_dice
        self._usual = self._active = usual(model)

    @property
    def nodes(self) -> int:  # type: ignore[override]
        return self._active.nodes

    def prepare(self) -> None:
        self._usual.prepare()

    def working(self) -> AbstractContextManager[object]:
        return self._world

    def start(self, request: Request[State]) -> None:
        self._request, self._world = request, self._model.sandbox.thinking()
        with self._world:
            try:
                self._start(self._usual)
            except Exception as error:
                self._say_where(error)
                raise

    def run(self, nodes: int = UNLIMITED) -> bool:
        with self._world:
            try:
                return self._run(nodes)
            except Exception as error:
                self._say_where(error)
                raise

    def ranking(self) -> Ranking[Move]:
        with self._world:
            ranking = self._active.ranking()
        explain = functools.partial(_explain, self._model, self._request, ranking.explain)
        return replace(ranking, explain=explain)

    @functools.cached_property
    def _with_dice(self) -> Chooser:
        assert self._new_with_dice
        return self._new_with_dice(self._model)

    def _start(self, chooser: Chooser) -> None:
        self._active = chooser
        self._world.begin(Roll(self._request.seed), self._request.moment)
        chooser.start(self._request)

    def _run(self, nodes: int) -> bool:
        usual, limit = self._usual, self.nodes + nodes
        if self._active is not usual or self._new_with_dice is None:
            return self._active.run(nodes)
        luck, is_done = self._world.luck, False
        while not (is_done or luck.has_drawn or usual.nodes >= limit):
            try:
                is_done = usual.run(min(limit - usual.nodes, max(usual.nodes, _FIRST_LOOK)))
            except Exception:
                if not luck.has_drawn:  # or else a line did not repeat, which is no fault
                    raise
        if not luck.has_drawn:
            return is_done
        self._start(self._with_dice)
        return self._active.run(nodes)

    def _say_where(self, error: Exception) -> None:
        """Search again up to the crash, this time keeping the line of moves."""
        if isinstance(error, RulesError | InputError) or tried_before(error):
            return
        tracer = Tracer()
        new = self._new_usual if self._active is self._usual else self._new_with_dice
        assert new
        try:
            chooser = new(self._model.adapted(tracer))
            self._world.begin(Roll(self._request.seed), self._request.moment)
            chooser.start(self._request)
            chooser.run(self._usual.nodes + _RETRACED_NODES)
        except type(error):
            seat, line = self._request.seat, tracer.line
            is_held = self._model.traits.real_time
            mark(error, Tried(seat, tape=bytes(line)) if is_held else Tried(seat, line))
        except Exception:  # the first error is the one to show
            pass


def sandboxed(model: Model, usual: NewChooser, with_dice: NewChooser | None = None) -> Chooser:
    return Sandboxed(model, usual, with_dice) if model.is_sandboxed else usual(model)


def _explain(
    model: Model, request: Request, explain: Callable[[int], Candidate[Move]], index: int
) -> Candidate[Move]:
    """It plays a line again, perhaps long after the search."""
    with model.sandbox.new_thinking() as world:
        world.begin(Roll(request.seed), request.moment)
        return explain(index)
