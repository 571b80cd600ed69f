import math
import statistics
from collections import Counter

import pytest

from playertwo.core import counter_rng
from playertwo.core.counter_rng import CounterRng, Stream, child_seed, draws, shuffled


def chi_squared(pairs, side=10):
    cells = Counter((int(x * side), int(y * side)) for x, y in pairs)
    each = len(pairs) / side**2
    return sum((cells[x, y] - each) ** 2 / each for x in range(side) for y in range(side))


SOURCES = {
    "one stream": lambda n: draws(0, 1, n, 1)[0],
    "seeds in a row": lambda n: draws(n, 1, 0, 1)[0],
    "high seeds in a row": lambda n: draws(n << 26, 1, 0, 1)[0],
    "a match's decisions": lambda n: draws(child_seed(0, n), Stream.ERRORS, 0, 1)[0],
    "a seed's streams": lambda n: draws(n // 8, n % 8, 0, 1)[0],
}


@pytest.mark.parametrize("source", SOURCES)
def test_neighbours_are_even_and_independent(source):
    numbers = [SOURCES[source](n) for n in range(20_000)]
    assert 0 <= min(numbers) <= max(numbers) < 1
    # 99 degrees of freedom: a fair source is outside this once in a thousand.
    assert 59 < chi_squared(list(zip(numbers[::2], numbers[1::2], strict=True))) < 152
    assert abs(statistics.correlation(numbers[:-1], numbers[1:])) < 4 / math.sqrt(len(numbers))


@pytest.mark.parametrize("seed", [0, 1, 2**26 - 6, 2**53 - 1])
def test_doubles_give_the_same_as_integers(seed, monkeypatch):
    exact = draws(seed, Stream.SCRIPT, 2**22 - 50, 100)
    for name in ("_PRIME", "_STEP", "_SALT"):
        monkeypatch.setattr(counter_rng, name, float(getattr(counter_rng, name)))
    assert draws(float(seed), Stream.SCRIPT, 2**22 - 50, 100) == exact


def test_one_at_a_time_is_the_same_as_many_at_once():
    rng = CounterRng(5, Stream.CHOOSER)
    assert [rng.random(), *rng.take(3), rng.random()] == draws(5, Stream.CHOOSER, 0, 5)


def test_every_order_is_about_as_likely():
    orders = Counter("".join(shuffled("abc", seed)) for seed in range(6000))
    assert len(orders) == 6 and 880 < min(orders.values()) <= max(orders.values()) < 1120
