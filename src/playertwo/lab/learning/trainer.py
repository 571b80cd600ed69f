"""Turning games of self-play into weights."""

import math
from collections import deque
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from playertwo.core.learned.evaluation import FEATURES, RESULT
from playertwo.core.learned.learner import Learner
from playertwo.lab.learning.journal import Trail
from playertwo.lab.learning.network import Network

# These were chosen on Connect Four, Othello and 2048. A trace of 0.8 cost Othello eight points in a
# hundred, and made little difference to the others.
_TRACE, _SETTLING = 0.5, 1000
#: The share of an error that one position's terms make up for. Where few tables serve a whole
#: board, their many uses are counted too, and the share is less.
_RATE, _LEAN_RATE = 1.0, 0.3
#: The rate rises over so many positions. A table that many terms share would overshoot at first.
_WARM_UP = 3000
_KEPT_POSITIONS = 100_000


class Aim(NamedTuple):
    """What is predicted from a seat's positions, and how that is learned."""

    predicts: str
    #: What the next position's worth is multiplied by.
    discount: float
    #: What a win is worth, on top of any gains.
    win_worth: float
    #: For each new game that is learned from, so many of the latest ones are again.
    repeats: int


class Trainer:
    """It keeps the latest games, to learn from them again."""

    def __init__(self, network: Network, aim: Aim, is_warm: bool = False) -> None:
        self.network, self._aim = network, aim
        self.learner = Learner(
            network.size,
            trace=_TRACE,
            settling=_SETTLING,
            discount=aim.discount,
            squash=float(aim.predicts == RESULT),
        )
        #: How many it has learned from, counting repeats.
        self.positions = _WARM_UP if is_warm else 0
        self._kept: deque[Trail[bytes]] = deque()
        self._kept_positions = 0
        self._random = Random(0)
        self._room = Learner.room(0, len(network.terms))
        self._rate = 0.0 if aim.predicts == FEATURES else _RATE / network.width

    def learn(self, trails: Sequence[Trail[bytes]], pace: float = 1.0) -> float:
        """`pace` multiplies the rate. Returns the mean squared error before it learned."""
        errors = [self._learn_from(trail, pace) * len(trail.positions) for trail in trails]
        count = sum(len(trail.positions) for trail in trails)
        self._kept += trails
        self._kept_positions += count
        while self._kept_positions > _KEPT_POSITIONS and len(self._kept) > 1:
            self._kept_positions -= len(self._kept.popleft().positions)
        for _ in range(self._aim.repeats * len(trails)):
            self._learn_from(self._random.choice(self._kept), pace)
        return sum(errors) / max(count, 1)

    def latest(self, count: int) -> list[Trail[bytes]]:
        """Up to so many, but at most the newer half."""
        return list(self._kept)[-min(count, len(self._kept) // 2 + 1) :]

    def _learn_from(self, trail: Trail[bytes], pace: float) -> float:
        count = len(trail.positions)
        if count > len(self._room.bases):
            self._room = Learner.room(2 * count, len(self.network.terms))
        room, codes = self._room, np.frombuffer(b"".join(trail.positions), np.uint8)
        self.network.fill(room, codes.reshape(count, -1))
        # A feature may be infinite, to forbid a position. That tells nothing of what follows it.
        with np.errstate(invalid="ignore"):
            room.gains[:count] = np.nan_to_num(np.diff(trail.standings), posinf=0, neginf=0)
        room.trust[:count], room.endings[:count] = 0.0, math.nan
        for place, promise in trail.forgone.items():
            room.trust[place], room.searched[place] = 1.0, math.tanh(promise)
        ending = self._aim.win_worth * trail.result
        room.endings[count - 1] = self._estimate(count - 1) if math.isnan(ending) else ending
        self._rate = self._rate or _LEAN_RATE / fmean(map(self._leverage, range(count)))
        self.positions += count
        return self.learner.learn(
            room, count, pace * min(self.positions / _WARM_UP, 1) * self._rate
        )

    def _estimate(self, row: int) -> float:
        """It stands for what would have followed a game that was cut short."""
        room, used = self._room, slice(self._room.reads[row])
        total = float(self.learner.weights[room.entries[row, used]] @ room.amounts[row, used])
        return math.tanh(total) if self._aim.predicts == RESULT else total

    def _leverage(self, row: int) -> float:
        """How far a position's estimate would move, at a rate and an error of 1."""
        room, used = self._room, slice(self._room.reads[row])
        return float(np.square(np.bincount(room.entries[row, used], room.amounts[row, used])).sum())
