"""Rules that roll their own dice."""

import random

import numpy as np
import pytest

from examples.pig import Pig, Table
from playertwo import Buttons, Character, End, MutableRules, Number, Opponent, Rules, rank_moves
from playertwo.core.loading import find_game
from playertwo.core.replay import verify
from playertwo.lab import check
from tests.matches import frame_by_frame, headless, inputs_of, seat_all

#: What a game has at its top, and in its state; and how it gets a number from 0 to 1.
HABITS = {
    "the module": ("import random", "None", "random.random()"),
    "a name from it": ("from random import random", "None", "random()"),
    "a method by name": ("from random import randrange", "None", "randrange(10) / 10"),
    "in the state": ("import random", "random.Random()", "bet.dice.uniform(0, 1)"),
    "a method in the state": ("import random", "random.Random().random", "bet.dice()"),
    "a subclass": (
        "import random\nclass Die(random.Random):\n    def d10(self): return self.randrange(10)",
        "Die()",
        "bet.dice.d10() / 10",
    ),
    "named": ("import random\nrng = random.Random()", "None", "rng.random()"),
    "in a named object": (
        "import random, types\nbag = types.SimpleNamespace(rng=random.Random())",
        "None",
        "bag.rng.choices([0, 0.5, 0.9], [2, 6, 2])[0]",
    ),
    "a new one each time": ("import random", "None", "random.Random().random()"),
    "numpy": ("import numpy as np", "None", "np.random.rand()"),
    "numpy, in the state": ("import numpy as np", "np.random.default_rng()", "bet.dice.random()"),
    "numpy, named": ("import numpy as np\nrng = np.random.default_rng()", "None", "rng.random()"),
}
BET = """
{0}
class Bet:
    def __init__(self):
        self.dice, self.wins = {1}, []

class Gamble(MutableRules):
    def start(self): return Bet()
    def turn(self, bet): return 0
    def moves(self, bet): return [0.2, 0.8, 0.4]
    def make(self, bet, odds): bet.wins.append(bool({2} < odds))
    def outcome(self, bet): return int(not bet.wins[-1]) if len(bet.wins) == self.rounds else None
    rounds = 1
"""


def generators(game, bet):
    """The state of every one that the game may have."""
    bag = getattr(game, "bag", None)
    found = [getattr(bet.dice, "__self__", bet.dice), getattr(game, "rng", None), bag and bag.rng]
    own = [
        x.getstate() if isinstance(x, random.Random) else x.bit_generator.state for x in found if x
    ]
    return repr([random.getstate(), np.random.get_state()[1:], own])


@pytest.mark.parametrize("habit", HABITS)
def test_the_odds_are_weighed_and_no_live_generator_moves(module, habit):
    game = module(BET.format(*HABITS[habit]))
    rules, bet = game.Gamble(), game.Bet()
    np.random.normal()  # which keeps a spare number
    before = generators(game, bet)
    decisions = [Opponent(rules, seed=seed).decide(bet) for seed in range(6)]
    assert [each.move for each in decisions] == [0.8] * 6
    assert decisions[0].candidates()[0].line == (0.8,)
    assert generators(game, bet) == before


@pytest.mark.parametrize("habit", HABITS)
def test_a_seed_repeats_a_match(module, habit):
    game = module(BET.format(*HABITS[habit]), "Gamble.rounds = 14")
    kind = find_game(game.Gamble)
    first, again, other = (headless(kind, seed, ["ace@1", "idle"]) for seed in (1, 1, 2))
    assert first.game.state.wins == again.game.state.wins != other.game.state.wins
    assert first.replay().play(kind).state.wins == first.game.state.wins
    assert check(kind, games=1) == []


def test_taking_a_move_back_does_not_roll_again(module):
    game = find_game(module(BET.format(*HABITS["the module"]), "Gamble.rounds = 30").Gamble)(3)
    for _ in range(20):
        game.step([0.4, None])
        wins = game.state.wins
        game.take_back([0])
        game.step([0.4, None])
        assert game.state.wins == wins
    assert 0 < sum(wins) < 20


class RolledPig(Rules):
    """The example, with the die rolled inside the move."""

    style, start, turn, moves = Pig.style, Pig.start, Pig.turn, Pig.moves
    outcome, features = Pig.outcome, Pig.features

    def play(self, table, move):
        table = Pig.play(self, table, move)
        return Pig.play(self, table, random.randint(1, 6)) if table.rolling else table


@pytest.mark.parametrize("table", [Table(), Table((30, 41), 1, 7), Table((44, 10), 0, 3)])
def test_a_small_die_gives_the_very_values_that_odds_do(table):
    def values(kind):
        rules = type("Expecting", (kind,), {"search": "alpha-beta"})()
        return rank_moves(rules, table, {"depth": 2, "win_worth": 100}).values

    assert values(RolledPig)[0] == pytest.approx(values(Pig)[0])


class Attack(MutableRules):
    """A hit is rolled for, and then its damage. `luck` gives both."""

    style = (Number("damage", 1),)

    def start(self):
        return [0, 0]

    def moves(self, state):
        return ["wait", "swing"]

    def make(self, state, move):
        state[0] += 1
        state[1] += self.luck() if move == "swing" else 1

    def outcome(self, state):
        return End.DRAW if state[0] else None

    def features(self, state, seat):
        return {"damage": state[1]}


@pytest.mark.parametrize("search", ["look-ahead", "beam", "alpha-beta"])
@pytest.mark.parametrize(
    ("luck", "mean", "error"),
    [
        (lambda: random.randint(1, 6) + random.randint(1, 6), 7, 1e-9),
        (lambda: random.randint(1, 6) if random.randint(1, 4) > 1 else 0, 2.625, 1e-9),
        (lambda: random.sample([1, 2, 9], 2)[1], 4, 1e-9),
        (lambda: 100 * (random.random() < 0.03), 3, 1.7),
        (lambda: random.randint(1, 100), 50.5, 4.2),
        (lambda: next(x for x in iter(lambda: random.randint(1, 4), 0) if x > 1), 3, 0.3),
    ],
)
def test_few_small_dice_are_listed_exactly_and_others_are_sampled_evenly(search, luck, mean, error):
    rules = type("Mine", (Attack,), {"search": search, "luck": staticmethod(luck)})()
    for seed in range(4):
        values = rank_moves(rules, rules.start(), {"depth": 2}, seed=seed).values
        assert values == [1, pytest.approx(mean, abs=error)]


def test_a_result_is_proved_only_by_every_outcome_and_never_by_samples():
    def score(luck):
        details = {"luck": staticmethod(luck), "outcome": lambda _, s: 0 if s[1] > 1 else None}
        return rank_moves(type("Mine", (Attack,), details)(), [0, 0], {"depth": 2}).scores[1]

    assert score(lambda: random.randint(2, 6)).proved == "win"
    assert score(lambda: 2 * (random.random() > 1e-6)).proved is None


@pytest.mark.parametrize("search", ["alpha-beta", "selective", "tree-search"])
def test_a_match_with_dice_is_the_same_however_it_is_sliced(search):
    kind = find_game(type("Rolled", (RolledPig,), {"search": search, "move_limit": 16}))
    specs = ["ace@4", "ace@2"]
    whole = headless(kind, 2, specs)
    sliced = frame_by_frame(kind, 2, seat_all(kind, specs, slice_ms=0.3))
    assert [x[1:] for x in sliced.replay().moves] == [x[1:] for x in whole.replay().moves]
    verify(kind, whole.replay())


CHASE = """
import random

class Chase(RealTimeRules):
    buttons, seconds_limit = (Buttons.NONE, Buttons.A, Buttons.B), 1
    style = (Number("gold", 1), Number("hold", 1, 1, 9), Number("depth", 1, 1, 3))
    nodes_per_frame, search = 1000, "roll-outs"
    def start(self): return {"gold": [0, 0], "dice": random.Random()}
    def tick(self, state, pads, luck):
        for seat, held in enumerate(pads):
            if held:
                odds = 0.3 if held == Buttons.A else 0.7
                state["gold"][seat] += 10 if DICE.random() < odds else -10
    def features(self, state, seat): return {"gold": state["gold"][seat]}
"""


@pytest.mark.parametrize("dice", ["random", "state['dice']"])
def test_steering_does_not_count_on_a_lucky_roll(module, dice):
    rules = module(CHASE.replace("DICE", dice).replace("roll-outs", "steering")).Chase()
    for seed in range(10):
        assert Opponent(rules, Character("c"), seed=seed).decide(rules.start()).move == Buttons.B


@pytest.mark.parametrize("dice", ["random", "state['dice']"])
def test_roll_outs_take_the_mean_over_the_dice(module, dice):
    game = module(CHASE.replace("DICE", dice))
    rules, state = game.Chase(), game.Chase().start()
    before = random.getstate(), state["dice"].getstate()
    for seed in range(10):
        best = Opponent(rules, Character("c"), seed=seed).decide(state).candidates()[0]
        assert best.move == Buttons.B and best.value == pytest.approx(4, abs=1.7)
        assert sum(best.terms.values()) == pytest.approx(best.value)
    assert (random.getstate(), state["dice"].getstate()) == before
    kind = find_game(rules)
    first, again = (headless(kind, 1, ["ace@8", "ace@5"]) for _ in range(2))
    assert first.game.state["gold"] == again.game.state["gold"] != [0, 0]
    assert inputs_of(frame_by_frame(kind, 1, seat_all(kind, ["ace@8", "ace@5"]))) == inputs_of(
        first
    )
    assert [fault.kind for fault in check(kind, games=1)] == ["speed"]  # it is given too much
