"""An evaluation that is being learned."""

import dataclasses
import itertools
import statistics
from collections.abc import Sequence

from playertwo.core.learned.evaluation import Learned
from playertwo.core.learned.parts import sizes_of
from playertwo.lab.learning.journal import Trail
from playertwo.lab.learning.network import Network
from playertwo.lab.learning.planning import Plan
from playertwo.lab.learning.trainer import Trainer

#: The learned value is scaled to change from move to move by this many times as much as the
#: features' value does. More would make the characters stronger, and more alike.
_LOUDNESS = 1.5
_MOST_POSITIONS = 500  # from which the scale is judged


class Student:
    """`games` and `minutes` are those of all its self-play so far."""

    def __init__(
        self, plan: Plan, games: int = 0, minutes: float = 0.0, scale: float = 1.0
    ) -> None:
        self.plan, self.games, self.minutes, self._scale = plan, games, minutes, scale
        network = Network(plan.terms, sizes_of(plan.reading.parts), plan.numbers)
        self.trainer = Trainer(network, plan.aim)
        self._latest: Sequence[Trail[bytes]] = ()

    def learn(self, games: Sequence[Sequence[Trail[bytes]]], pace: float = 1.0) -> None:
        """`pace` multiplies the rate of learning."""
        self._latest = [trail for game in games for trail in game]
        self.trainer.learn(self._latest, pace)
        self.games += len(games)

    def learned(self) -> Learned:
        """As it now stands."""
        plan, network = self.plan, self.trainer.network
        weights, unit = network.folded(self.trainer.learner.weights)
        facts = plan.game, plan.reading, network.patterns, weights, unit
        learned = Learned(*facts, self._scale, plan.proof, self.games, round(self.minutes, 2))
        if plan.usual_change and (change := self._usual_change(learned)):
            self._scale = float(f"{_LOUDNESS * plan.usual_change / change:.3g}")
        return dataclasses.replace(learned, scale=self._scale)

    def _usual_change(self, learned: Learned) -> float:
        """Of its prediction, from one position of the latest games to the next."""
        changes: list[float] = []
        for trail in self._latest:
            if len(changes) >= _MOST_POSITIONS:
                break
            places = zip(trail.positions[:_MOST_POSITIONS], trail.standings, strict=False)
            values = [so_far + learned.unit * learned.total(codes) for codes, so_far in places]
            changes += [abs(after - before) for before, after in itertools.pairwise(values)]
        return statistics.fmean(changes or [0.0])
