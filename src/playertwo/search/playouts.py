"""What the Monte Carlo searches share: drawing chance's moves, and scoring a simulation.

A result has two numbers for each seat. Its *share* of a win runs from 0 to 1. Its *gain* is in the
game's own units: a lead in points, or the value of a solo position.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from playertwo.core.model.steps import StateStack, Steps
from playertwo.core.model.storage import (
    Floats,
    Memory,
)
from playertwo.core.model.traits import Traits
from playertwo.core.rng import random_below
from playertwo.core.rules import End

_INDICES_ARE_SAFE = True  # see core/native/link.py
#: In place of a seat.
CHANCE = -1
#: In a solo game that can be won, all that its features can add is half of a win. So a win always
#: beats an unfinished game, and that always beats a loss.
SOLO_GAIN_SPAN = 0.5
_EVEN_LEADS = 3  # a lead of this many usual ones counts as three quarters of a win
_FINE = 1 << 30  # the steps of a random fraction


class Scores(NamedTuple):
    """Each field has one item, but for the last two."""

    #: Positions judged by their features, and their mean lead.
    judged: Floats
    lead: Floats
    #: The least and greatest gains so far.
    lowest: Floats
    highest: Floats
    #: What that whole range is worth as a share of a win, or 0 with no gains; and so one unit.
    gain_span: Floats
    per_gain: Floats
    #: The simulation's result: each seat's share, and then each seat's gain.
    result: Floats
    #: Each seat's value at the horizon.
    values: Floats


def new_scores(states: StateStack, traits: Traits, has_values: bool) -> Scores:
    scores = Scores(
        judged=states.array(1, float),
        lead=states.array(1, float),
        lowest=states.array(1, float),
        highest=states.array(1, float),
        gain_span=states.array(1, float),
        per_gain=states.array(1, float),
        result=states.array(2 * traits.seats, float),
        values=states.array(traits.seats, float),
    )
    if traits.points or (has_values and not traits.has_rivals):
        scores.gain_span[0] = 1.0 if traits.points else SOLO_GAIN_SPAN
    return scores


def clear_scores(scores: Scores) -> None:
    scores.judged[0] = scores.lead[0] = scores.per_gain[0] = 0.0
    scores.lowest[0], scores.highest[0] = math.inf, -math.inf
    scores.result[:] = [0.0] * len(scores.result)


def random_fraction(rng: int, whole: float) -> tuple[float, int]:
    step, rng = random_below(rng, _FINE)
    return whole * step / _FINE, rng


def build_draw(steps: Steps) -> Callable[[Memory, int, int], tuple[int, int]]:
    """A function that picks one of chance's `count` moves at ply 1, by their odds."""
    odds = steps.odds

    def draw_outcome(memory: Memory, count: int, rng: int) -> tuple[int, int]:
        whole = 0.0
        for index in range(count):
            whole += odds(memory, 1, index)
        left, rng = random_fraction(rng, whole)
        for index in range(count - 1):
            left -= odds(memory, 1, index)
            if left < 0:
                return index, rng
        return count - 1, rng

    return draw_outcome


def build_scoring(steps: Steps) -> tuple[Callable[..., None], Callable[..., None]]:
    """Two functions that put the result at ply 1 into `Scores.result`: for a game that has ended,
    and for one that has not."""
    value, points, lead_weights = steps.value, steps.points, steps.lead_weights
    for_points, has_rivals, has_values = steps.for_points, steps.has_rivals, steps.has_values
    seats = steps.seats

    def note_gain(memory: Memory, scores: Scores, seat: int, gain: float) -> None:
        scores.result[seats + seat] = gain
        if not scores.lowest[0] <= gain <= scores.highest[0]:
            lowest = scores.lowest[0] = min(scores.lowest[0], -abs(gain) if has_rivals else gain)
            highest = scores.highest[0] = max(scores.highest[0], abs(gain) if has_rivals else gain)
            if highest > lowest:
                scores.per_gain[0] = scores.gain_span[0] / (highest - lowest)

    def score_ending(memory: Memory, scores: Scores, outcome: int) -> None:
        draw_share = 0.5 if for_points else 1 / max(seats, 2)
        for seat in range(seats):
            is_level = for_points or outcome == End.DRAW
            scores.result[seat] = draw_share if is_level else 1.0 if outcome == seat else 0.0
            if for_points:
                note_gain(memory, scores, seat, points(memory, 1, seat))
            elif has_values and not has_rivals:
                note_gain(memory, scores, seat, value(memory, 1, seat))

    def share_by_lead(scores: Scores, lead: float) -> float:
        """It grows with the lead, measured against the usual one, so units do not matter."""
        judged, usual, size = scores.judged, scores.lead, abs(lead)
        judged[0] += 1
        usual[0] += (size - usual[0]) / judged[0]
        return 0.5 + 0.5 * lead / (size + _EVEN_LEADS * usual[0]) if lead else 0.5

    def score_horizon(memory: Memory, scores: Scores) -> None:
        result, values = scores.result, scores.values
        leader, runner_up, draw_share = 0, -1, 0.5 if for_points else 1 / max(seats, 2)
        for seat in range(seats):
            result[seat], result[seats + seat] = draw_share, 0.0
            values[seat] = value(memory, 1, seat)
            if not has_rivals:
                # With nothing to judge by, a solo game that goes on counts as the worst one yet.
                unknown = scores.lowest[0] if scores.lowest[0] < math.inf else 0.0
                note_gain(memory, scores, seat, values[seat] if has_values else unknown)
            elif values[seat] > values[leader]:
                leader, runner_up = seat, leader
            elif seat and (runner_up < 0 or values[seat] > values[runner_up]):
                runner_up = seat
        if has_rivals and for_points:
            for seat in range(seats):
                lead = 0.0
                for other in range(seats):
                    lead += lead_weights[seat][other] * values[other]
                result[seat] = share_by_lead(scores, lead)
        elif has_rivals:
            lead = values[leader] - values[runner_up]
            share = share_by_lead(scores, lead)
            if lead:
                for seat in range(seats):
                    result[seat] = 0.0
                result[leader], result[runner_up] = share, 1 - share

    return score_ending, score_horizon
