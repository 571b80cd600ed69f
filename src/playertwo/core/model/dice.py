"""Moves that roll their own dice, as a search sees them: each is followed by a move of chance.

Where the dice are few and small, their outcomes are all listed, with their true odds. Otherwise the
move is made on some samples (sparse sampling: Kearns, Mansour and Ng, 2002). Outcomes that give the
same state are merged, so a shot that hits or misses has two, however it is rolled.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from playertwo.core.model.base import Model
from playertwo.core.model.steps import PLAYING, UNSEEN
from playertwo.core.native.bits import total
from playertwo.core.rng import random_below
from playertwo.core.rules import Style
from playertwo.core.sandbox.luck import Roll, present_luck

#: It divides evenly among the faces of the common dice.
_SAMPLES = 12
#: For a root move whose samples have fallen together into a few outcomes, to learn their odds.
_ROOT_SAMPLES, _FEW_OUTCOMES = 60, 6
_SEEDS = 1 << 30


class _Rolled(NamedTuple):
    """A move that has been seen to draw random numbers."""

    before: Any
    move: Any
    #: What it earned on the sample that showed that.
    reward: float


class Dice:
    """Wraps the steps of a stack of Python objects, for one search at a time."""

    def __init__(self, lists_outcomes: bool) -> None:
        """A search that stops at chance has no need for its outcomes."""
        self._lists_outcomes = lists_outcomes
        self.begin(0)

    def begin(self, seed: int) -> None:
        self._seed, self._playouts = seed, 0
        #: The moves that have been made below the root, only to find their outcomes.
        self.extra_nodes = 0
        #: Whether every outcome has been listed, of every move that has been met.
        self.is_exact = True

    def adapt(
        self, model: Model, states: list[Any], moves: list[Any], style: Style, usual: dict[str, Any]
    ) -> dict[str, Any]:
        #: For each ply: the move whose dice are about to fall, and the moves made since the root.
        rolled: list[_Rolled | None] = [None] * len(moves)
        depths, rewards = [0] * len(moves), [0.0] * len(moves)
        weights: list[list[float]] = [[] for _ in moves]
        is_playing_out = False

        def earned(before: Any, move: Any, after: Any) -> float:
            has_reward = model.has("reward")
            return (
                total(model.rules.reward(before, move, after, style).values())
                if has_reward
                else 0.0
            )

        def make(ply: int, onto: int, move: Any) -> int:
            luck, pending = present_luck(), rolled[ply]
            before, made = pending[:2] if pending else (states[ply], move)
            luck.begin(move if pending else Roll(self._seed_at(depths[ply] + 1), 0, _SAMPLES))
            after = states[onto] = model.play(before, made)
            rewards[onto] = earned(before, made, after) - (pending.reward if pending else 0.0)
            depths[onto], rolled[onto] = depths[ply] + (not pending), None
            if luck.has_drawn and not pending:
                rolled[onto] = _Rolled(before, made, rewards[onto])
                return PLAYING
            result = model.outcome(after)
            return PLAYING if result is None else result

        def descend(memory: None, ply: int, move: Any) -> int:
            return make(ply, ply + 1, move)

        def advance(memory: None, ply: int, move: Any) -> int:
            if is_playing_out and not rolled[ply]:
                return int(usual["advance"](memory, ply, move))
            return make(ply, ply, move)

        def fork(memory: None, ply: int) -> None:
            nonlocal is_playing_out
            usual["fork"](memory, ply)
            rolled[ply + 1], depths[ply + 1], is_playing_out = rolled[ply], depths[ply], False

        def begin_playout(memory: None) -> None:
            nonlocal is_playing_out
            is_playing_out, self._playouts = True, self._playouts + 1
            present_luck().begin(Roll(self._seed_at(-self._playouts)))

        def chance_moves(memory: None, ply: int) -> int:
            pending = rolled[ply]
            if pending is None:
                return int(usual["chance_moves"](memory, ply))
            found = [(present_luck().roll, 1.0)]
            if self._lists_outcomes and not is_playing_out:
                found = self._outcomes(model, pending, depths[ply])
            moves[ply], weights[ply] = map(list, zip(*found, strict=True))
            return len(found)

        def odds(memory: None, ply: int, index: int) -> Any:
            return weights[ply][index] if rolled[ply] else usual["odds"](memory, ply, index)

        def unless_rolled(name: str) -> Callable[..., Any]:
            """A Roll is its own bookmark."""
            return lambda memory, ply, x: x if type(x) is Roll else usual[name](memory, ply, x)

        def recall(memory: None, ply: int, table: Any) -> Any:
            """Until its dice have fallen, a ply holds only a sample, which is no key."""
            if not rolled[ply]:
                return usual["recall"](memory, ply, table)
            entry = table.recalled[ply] = [UNSEEN, -math.inf, math.inf, None]
            return entry

        return {
            "descend": descend,
            "advance": advance,
            "fork": fork,
            "begin_playout": begin_playout,
            "chance_moves": chance_moves,
            "odds": odds,
            "reward": lambda memory, ply, move: rewards[ply + 1],
            "bookmark": unless_rolled("bookmark"),
            "revisit": unless_rolled("revisit"),
            "recall": recall,
            "restores_states": False,
        }

    def _seed_at(self, depth: int) -> int:
        """All moves at one depth meet the same luck, so that none is preferred for its own."""
        return random_below(self._seed + depth * 0x10001, _SEEDS)[0]

    def _outcomes(self, model: Model, rolled: _Rolled, depth: int) -> list[tuple[Roll, float]]:
        seed = self._seed_at(depth)

        def key_after(roll: Roll) -> Hashable:
            present_luck().begin(roll)
            self.extra_nodes += depth > 1
            key = model.key(model.play(rolled.before, rolled.move))
            return roll if key is None else key

        listed = list(_listed(seed, key_after))
        if math.isclose(sum(odds for *_, odds in listed), 1.0):
            return _merged(listed)
        self.is_exact = False
        for count in (_SAMPLES, _ROOT_SAMPLES):
            rolls = (Roll(seed, sample, count) for sample in range(count))
            found = _merged((roll, key_after(roll), 1.0) for roll in rolls)
            if depth > 1 or len(found) > _FEW_OUTCOMES:
                break
        return found


def _listed(
    seed: int, key_after: Callable[[Roll], Hashable]
) -> Iterator[tuple[Roll, Hashable, float]]:
    """Each way for the dice to fall, counted like an odometer. It stops if there are too many."""
    script: list[int] = []
    while True:
        roll = Roll(seed, script=tuple(script))
        key, luck = key_after(roll), present_luck()
        if not luck.is_exact or luck.sizes is None:
            return
        yield roll, key, 1 / math.prod(luck.sizes)
        script += [0] * (len(luck.sizes) - len(script))
        while script and script[-1] + 1 >= luck.sizes[len(script) - 1]:
            script.pop()
        if not script:
            return
        script[-1] += 1


def _merged(outcomes: Iterable[tuple[Roll, Hashable, float]]) -> list[tuple[Roll, float]]:
    by_key: dict[Hashable, tuple[Roll, float]] = {}
    for roll, key, odds in outcomes:
        first, so_far = by_key.get(key, (roll, 0.0))
        by_key[key] = first, so_far + odds
    return list(by_key.values())
