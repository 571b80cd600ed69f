import statistics
from random import Random

import pytest

from examples.pig import Pig
from playertwo import Adaptive, InputError
from playertwo.lab.stats.intervals import score_of


def levels(game, step, true_level, matches, random):
    """Those that a simulated person is given, match by match."""
    adaptive, found = Adaptive(game), []
    for _ in range(matches):
        adaptive.record(random.random() < score_of(step * (true_level - adaptive.level)))
        found.append(adaptive.level)
    return found


@pytest.mark.parametrize("true_level", [1.5, 4, 9])
def test_it_settles_within_ten_matches_and_then_moves_little(true_level):
    random = Random(1)
    runs = [levels(Pig(), 150, true_level, 20, random) for _ in range(60)]
    assert statistics.median(abs(run[9] - true_level) for run in runs) < 0.8
    assert max(abs(run[19] - run[18]) for run in runs) < 0.7


def test_it_stays_on_the_dial_and_a_draw_moves_nothing():
    adaptive = Adaptive(Pig(), 9.5)
    adaptive.record(0.5)
    assert (adaptive.level, adaptive.doubt < 3) == (9.5, True)
    for _ in range(9):
        adaptive.record(1)
    assert adaptive.level == 10


def test_bad_input():
    with pytest.raises(InputError, match="a result is from 0"):
        Adaptive(Pig()).record("won")
    with pytest.raises(InputError, match="out of range"):
        Adaptive(Pig(), 11)
