"""For generated states and every search: thinking leaves the live game alone, and knows no dice."""

import functools
import itertools
import random
import weakref
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playertwo import (
    ActionRules,
    Buttons,
    End,
    HiddenRules,
    MutableRules,
    Number,
    Opponent,
    RealTimeRules,
    SimultaneousRules,
)
from playertwo.core.sandbox.sandbox import sandbox_of
from playertwo.core.sandbox.snapshot import Snapshot


class Card:
    def __init__(self, worth):
        self.worth = [worth]


crown = Card(3)


def capturing(table, seed):
    count = 0

    def gain():
        nonlocal count
        count += 1
        table.log.append(count)
        return count

    return gain


def in_a_cycle(table, seed):
    piece = SimpleNamespace(table=table, steps=[])
    return functools.partial(lambda own: own.steps.append(1) or len(own.table.log), piece)


def digging(table, seed):
    ground = pygame.Mask((9, 9), fill=True)
    return lambda: ground.set_at(divmod(ground.count() - 1, 9), 0) or ground.count() % 4


def fading(table, seed):
    colour, box = pygame.Color(200, 0, 0), pygame.Rect(0, 0, 1, 1)
    return lambda: colour.update(colour.r // 2, 0, 0) or box.move_ip(1, 0) or colour.r + box.x


def crowding(table, seed):
    crowd = [Card(number) for number in range(150)]
    return lambda: crowd.pop().worth[0]


#: Each makes a callback for the state, which changes something that it holds and gives a number.
PARTS = [
    capturing,
    in_a_cycle,
    digging,
    fading,
    lambda table, seed: lambda card=crown: card.worth[0] * (card is crown),
    lambda table, seed: lambda owner=weakref.ref(table): owner().log.append(0) or 1,  # noqa: B008
    lambda table, seed: itertools.cycle([1, 2, 3]).__next__,
    lambda table, seed: functools.partial(next, itertools.count()),
    lambda table, seed: list(range(5000)).pop,
    lambda table, seed: random.Random(seed).random,
    lambda table, seed: functools.partial(random.Random(seed).randint, 1, 3),
    lambda table, seed: functools.partial(lambda dice: dice.random(), np.random.default_rng(seed)),
    lambda table, seed: random.random,
    lambda table, seed: lambda: random.choice([0, 2]),
    crowding,
]


class Table:
    def __init__(self, parts, seed):
        self.log, self.gold, self.made, self.choice = [], [0, 0], 0, 0
        self.parts = [PARTS[part](self, seed) for part in parts]

    def use(self, seat, move):
        self.gold[seat] += self.parts[move % len(self.parts)]() % 5
        self.made += 1


class Solo(MutableRules):
    style = (Number("gold", 1), Number("depth", 2, 1, 4))

    def moves(self, table):
        return [0, 1, 2]

    def make(self, table, move):
        table.use(self.turn(table), move)

    def outcome(self, table):
        return End.DRAW if table.made > 5 else None

    def features(self, table, seat):
        return {"gold": table.gold[seat] - table.gold[1 - seat]}


class Duel(Solo):
    def turn(self, table):
        return table.made % 2


class Secret(Duel, HiddenRules):
    def view(self, table, seat):
        return table

    def deal(self, view, seat, luck):
        return view


class Rounds(SimultaneousRules):
    style, outcome, features = Solo.style, Solo.outcome, Solo.features

    def moves(self, table, seat):
        return [0, 1, 2]

    def play(self, table, moves):
        table = sandbox_of(self).copy(table)
        for seat, move in enumerate(moves):
            table.use(seat, move)
        return table


class Frames(RealTimeRules):
    style, features = (*Solo.style, Number("hold", 1, 1, 9)), Solo.features
    buttons = (Buttons.NONE, Buttons.UP, Buttons.DOWN)

    def tick(self, table, pads, luck):
        if pads[1]:
            table.use(1, pads[1])


class Attached(ActionRules):
    controls = {Buttons.RIGHT: "next", Buttons.A: "use"}  # noqa: RUF012
    drop, seats, style = Buttons.A, 1, Solo.style[:1]
    start = outcome = lambda self, _: None

    def step(self, table, keys):
        table.choice = min(2, table.choice + ("next" in keys[0].pressed))
        if "use" in keys[0].pressed:
            table.use(0, table.choice)

    def board(self, table, seat):
        return table

    def decision(self, table):
        return table.made

    def pose(self, table):
        return table.choice

    def features(self, table):
        return {"gold": table.gold[0]}


def by(search, kind):
    return type(kind.__name__, (kind,), {"search": search})()


SEARCHES = {
    **{name: by(name, Solo) for name in ("look-ahead", "beam")},
    **{name: by(name, Duel) for name in ("alpha-beta", "selective", "tree-search")},
    "information-sets": Secret(),
    "regret-matching": Rounds(),
    "roll-outs": Frames(),
    "placements": Attached(),
}


def coming_numbers(table):
    return [part() for part in table.parts], random.random()


@pytest.mark.parametrize("search", SEARCHES)
@settings(max_examples=12)
@given(st.lists(st.integers(0, len(PARTS) - 1), min_size=1, max_size=4), st.integers(0, 40))
def test_the_live_game_is_unchanged_and_its_dice_count_for_nothing(search, parts, slices):
    rules, values = SEARCHES[search], []
    for seed in (1, 2):
        table, untouched = Table(parts, seed), Table(parts, seed)
        random.seed(seed)
        cpu, before = Opponent(rules, level=2, seed=5, slice_ms=0.05), Snapshot(table).key
        for _ in range(slices):
            cpu.update(table)
            assert Snapshot(table).key == before
        cpu.new_match(5)
        decision = cpu.decide(table)
        values.append([(each.move, each.value) for each in decision.candidates()])
        assert Snapshot(table).key == before
        after_thinking = coming_numbers(table)
        random.seed(seed)
        assert after_thinking == coming_numbers(untouched)
    assert values[0] == values[1]
