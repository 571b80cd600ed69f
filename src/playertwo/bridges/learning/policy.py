"""A trained policy as a character, to play in the arcade or be rated in the lab."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from playertwo.bridges.learning.encoding import Encoding
from playertwo.core.errors import IllegalMoveError, quote
from playertwo.core.scorer import Candidate, Scorer
from playertwo.core.script import Script
from playertwo.opponent.character import Character

#: (observation, action mask) -> an action, or a score for each.
Policy: TypeAlias = Callable[[Any, Any], Any]

_SLOWING = 2  # in real time, an action is held 1 + this times the level's script delay as long


def policy_character(policy: Policy, encoding: Encoding, name: str = "policy") -> Character:
    """`encoding` is that of the environment it was trained in. If the policy gives scores rather
    than an action, a level's noise can weaken it, and `explain` shows them."""
    if not encoding.by_pad:
        return Character(name, mind=_Choosing(policy, encoding))

    class Holding(Script):
        """Asks a policy for the buttons to hold in a real-time game."""

        first = "act"

        def act(self, state: Any) -> None:
            if not self.wait():
                scored = _scored(policy, encoding, state, self.seat)
                self.pad = max(scored, key=lambda each: each[0])[1]
                self.delay = round(encoding.frames * (1 + _SLOWING * self.delay_scale)) - 1

    return Character(name, mind=Holding)


class _Choosing(Scorer):
    """Asks a policy for the move in a turn-based game."""

    def __init__(self, policy: Policy, encoding: Encoding) -> None:
        self._policy, self._encoding = policy, encoding

    def score(
        self, state: Any, style: Mapping[str, float], random: Callable[[], float]
    ) -> Sequence[Candidate]:
        seat = self._encoding.kind.rules.turn(state)
        scored = _scored(self._policy, self._encoding, state, seat)
        return [Candidate(move, value, (move,), {"policy": value}) for value, move in scored]


def _scored(policy: Policy, encoding: Encoding, state: Any, seat: int) -> list[tuple[float, Any]]:
    legal = encoding.legal(state)
    answer = np.asarray(policy(encoding.observe(state, seat), encoding.mask(legal)))
    if answer.size == encoding.actions > 1:
        return [(float(answer.flat[action]), move) for action, move in legal.items()]
    if answer.size != 1 or answer.item() not in legal:
        raise IllegalMoveError(
            f"the policy gave {quote(answer.tolist())}, which is neither a legal action nor "
            f"{encoding.actions} scores"
        )
    return [(float(action == answer.item()), move) for action, move in legal.items()]
