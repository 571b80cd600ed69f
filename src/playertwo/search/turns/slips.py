"""The moves that a careless player makes for the right one: a worse target, a near square."""

from collections.abc import Sequence

from playertwo.core.counter_rng import shuffled
from playertwo.search.turns.labels import number_in, words_of
from playertwo.search.turns.play_out import is_gain
from playertwo.search.turns.simulator import Glance

_MOST_SLIPS = 6
#: Where no move can be tried, these names are all that there is to go by.
_PASSES = frozenset({"end", "endturn", "pass", "done", "skip", "wait", "stop", "resign", "none"})


def nearest(candidates: Sequence[int], closeness: Sequence[list[float]], seed: int) -> list[int]:
    """Those of the candidates that come closest, in a random order."""
    ranked = sorted(shuffled(candidates, seed), key=closeness.__getitem__, reverse=True)
    return shuffled(ranked[:_MOST_SLIPS], seed + 1)


def is_excusable(glance: Glance, right: Glance, value_before: float) -> bool:
    """Whether it neither loses, nor cuts the turn short, nor passes up a gain for nothing."""
    if glance.result < right.result or (right.keeps_turn and not glance.keeps_turn):
        return False
    if is_gain(right.value, value_before):
        return is_gain(glance.value, value_before)
    return not (glance.keeps_turn and is_gain(value_before, glance.value))


def sounds_like_a_pass(name: str) -> bool:
    return "".join([word for word in words_of(name.lower()) if number_in(word) < 0]) in _PASSES
