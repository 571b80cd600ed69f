"""Choices that a right value does not settle: ties, draws, noise, and what cannot be a proof."""

import collections
import json
import math

import pytest

from playertwo import Candidate, Character, End, Number, Opponent, Rules, Scorer, rank_moves
from playertwo.core.model import model_of
from playertwo.games.checkers import Checkers
from playertwo.search.alphabeta import AlphaBeta
from tests.commands import playertwo
from tests.search.requests import request_for


def searching(kind, search, **details):
    return type(kind.__name__, (kind,), {"search": search, **details})()


def answer(cpu, state):
    return next((move, frame) for frame in range(9999) if (move := cpu.update(state)) is not None)


class Errand(Rules):
    """A coin lies two steps away, and there is no hurry. (steps taken, moves made)"""

    style = (Number("coins", 1.0),)

    def moves(self, state):
        return ["wait", "step"] if state[0] < 2 and self.turn(state) == 0 else ["wait"]

    def play(self, state, move):
        return state[0] + (move == "step"), state[1] + 1

    def features(self, state, seat):
        return {"coins": (state[0] == 2) * (-1) ** seat}


@pytest.mark.parametrize(
    ("search", "seats"), [("look-ahead", 1), ("beam", 1), ("alpha-beta", 2), ("selective", 2)]
)
@pytest.mark.parametrize("nodes", [None, 5000])
def test_a_gain_that_can_wait_is_not_put_off(search, seats, nodes):
    rules = searching(Errand, search, seats=seats, turn=lambda self, state: state[1] % seats)
    for steps in (0, 1):
        assert rank_moves(rules, (steps, 0), {"depth": 8}, nodes=nodes).best == "step"


class Offer(Rules):
    """Accept or refuse a draw. Then score one or two a turn. (scores, turns, drawn)"""

    style = (Number("mine", 1.0), Number("theirs", -1.0))

    def turn(self, state):
        return state[1] % 2

    def moves(self, state):
        return [1, 2] if state[1] else ["accept", "refuse"]

    def play(self, state, move):
        scores, turns, _ = state
        gained = [move * (seat == turns % 2) if turns else 0 for seat in (0, 1)]
        return (scores[0] + gained[0], scores[1] + gained[1]), turns + 1, move == "accept"

    def outcome(self, state):
        return End.DRAW if state[2] else None

    def features(self, state, seat):
        return {"mine": state[0][seat], "theirs": state[0][1 - seat]}


@pytest.mark.parametrize("search", ["alpha-beta", "selective"])
@pytest.mark.parametrize(
    ("mine", "theirs"), [(0.3, -2), (2, -0.3), (1, -0.01), (0.01, -1), (1, -1)]
)
@pytest.mark.parametrize(("scores", "wanted"), [((30, 10), "refuse"), ((10, 30), "accept")])
def test_a_draw_is_judged_by_who_is_ahead_whatever_the_style(search, mine, theirs, scores, wanted):
    rules, style = searching(Offer, search), {"mine": mine, "theirs": theirs}
    for depth in (1, 4, 30):
        assert (
            rank_moves(rules, (scores, 0, False), {**style, "depth": depth}, nodes=9000).best
            == wanted
        )
    assert Opponent(rules, Character("c", style=style)).decide((scores, 0, False)).move == wanted


class Menu(Rules):
    """One choice among moves that are worth what the state says. "win" wins."""

    style = (Number("worth", 1.0),)

    def moves(self, state):
        return range(len(state)) if isinstance(state, tuple) else [0]

    def play(self, state, move):
        return state[move] if isinstance(state, tuple) else state

    def outcome(self, state):
        return 0 if state == "win" else None

    def features(self, state, seat):
        return {"worth": 0 if isinstance(state, tuple | str) else state}


SOLO_SEARCHES = ["look-ahead", "beam", "alpha-beta", "selective", "tree-search"]


@pytest.mark.parametrize("search", SOLO_SEARCHES)
@pytest.mark.parametrize("huge", [math.inf, 1e300, 1e15])
def test_no_estimate_outbids_a_win_or_passes_for_one(search, huge):
    ranking = rank_moves(searching(Menu, search), (huge, "win", -huge, 5), nodes=200)
    assert [score.proved for score in ranking.scores] == [None, "win", None, None]
    assert (ranking.best, ranking.candidates()[0].terms) == (1, {"win": 10**15 - 1})


def test_a_scorer_s_infinity_is_an_estimate_too():
    class Sure(Scorer):
        def score(self, state, style, random):
            return [Candidate(move, value, (move,), {}) for move, value in enumerate(state)]

    decision = Opponent(Menu(), Character("c", mind=Sure())).decide((math.inf, 10**15 - 3))
    assert (decision.move, decision.candidates()[0].score.moves) == (1, 3)


def choices(rules, state, level, count=200):
    style = {} if rules.search == "tree-search" else {"depth": 2}
    cpus = (Opponent(rules, Character("c", style=style), level, seed=seed) for seed in range(count))
    return [cpu.decide(state).move for cpu in cpus]


@pytest.mark.parametrize(
    "values",
    [(1, 2, -1e6), (1, -1e6), (3, 3, -1e6), (1, 2, -900, -950, -999), (5, 0, 2, 7, -200, -1e9)],
)
def test_noise_never_takes_a_ruinous_move(values):
    chosen = {values[move] for move in choices(Menu(), values, 1, 100)}
    assert min(chosen) >= 0
    assert len(chosen) > 1 or len({value for value in values if value >= 0}) == 1


@pytest.mark.parametrize("search", SOLO_SEARCHES)
@pytest.mark.parametrize("worth", [0, "win"])
def test_a_move_s_place_in_the_list_does_not_sway_a_weak_level(search, worth):
    rules = searching(Menu, search, max_positions=1000)
    thirds = collections.Counter(move // 100 for move in choices(rules, (worth,) * 300, 2, 90))
    assert min(thirds[third] for third in range(3)) >= 15


@pytest.mark.parametrize("search", SOLO_SEARCHES)
def test_the_only_move_takes_no_thought_and_is_still_explained(search):
    cpu = Opponent(searching(Menu, search), level=10, slice_ms=None)
    move, frames = answer(cpu, (7,))
    assert move == 0 and frames < cpu.decision.limits.delay_frames
    assert cpu.decision.nodes == 1 < cpu.decide((7,)).nodes


class Trap(Rules):
    """The tempting move loses after four. The others go on widely, and for ever."""

    style = (Number("worth", 1.0),)

    def turn(self, line):
        return len(line) % 2

    def moves(self, line):
        return ["on"] if line[:1] == ("tempting",) else range(30) if line else ["tempting", 0, 1]

    def play(self, line, move):
        return (*line, move)

    def outcome(self, line):
        return 1 if len(line) == 4 and line[0] == "tempting" else None

    def features(self, line, seat):
        return {"worth": (line[:1] == ("tempting",)) * (-1) ** seat}


@pytest.mark.parametrize("exact", [True, False])
def test_a_loss_that_an_unfinished_pass_has_proved_is_avoided(exact):
    search = AlphaBeta(model_of(Trap()))
    search.start(request_for(Trap(), (), {}, 10**6, exact=exact))
    while search.ranking().depth < 3:
        search.run(1)
    search.run(10)
    ranking = search.ranking()
    assert (ranking.depth, ranking.scores[0].proved, ranking.best != "tempting") == (
        3,
        "loss",
        True,
    )


def test_a_move_that_left_the_beam_is_neither_won_nor_lost_with_it():
    class Ladder(Rules):
        search = "beam"

        def moves(self, line):
            return ["climb", "sit"]

        def play(self, line, move):
            return (*line, move)

        def outcome(self, line):
            return self.ending if line[:2] == ("climb", "climb") and len(line) == 3 else None

        def reward(self, line, move, after, style):
            return {"height": move == "climb"}

    def proofs(ending):
        rules = searching(Ladder, "beam", ending=ending)
        return [score.proved for score in rank_moves(rules, (), {"depth": 4, "width": 1}).scores]

    assert (proofs(0), proofs(End.LOSS)) == (["win", None], [None, None])


def test_a_crowded_beam_merges_lines_that_reach_one_position():
    class Shopping(Rules):
        """Only the pair c, d pays, and each of them costs a little."""

        search = "beam"

        def moves(self, basket):
            return [item for item in "abcd" if item not in basket]

        def play(self, basket, item):
            return basket | {item}

        def reward(self, basket, item, after, style):
            return {"worth": {"a": 2, "b": 2, "c": 1, "d": -9}[item] + 50 * (after == set("acd"))}

    assert max(rank_moves(Shopping(), frozenset(), {"depth": 3, "width": 2}).values) == 44


def test_explain_names_the_move_that_a_match_plays_and_counts_all_of_its_work():
    position = "B:W18,23,25,26,28,29,30,32:B3,4,5,7,8,9,20,21"
    game, cpu = Checkers(0, 2, {"opening": position}), Opponent(Checkers, slice_ms=None)
    while (move := cpu.update(game.view(0))) is None:
        game.step([None, None])
    shown = json.loads(playertwo(f"explain checkers ace {position} --json").out)
    assert shown["choice"] == shown["candidates"][0]["move"] == Checkers.rules.move_name(move)
    assert cpu.decision.nodes < shown["nodes"] <= 6 * cpu.decision.nodes
    values = [each["value"] for each in shown["candidates"]]
    assert values == sorted(values, reverse=True)
