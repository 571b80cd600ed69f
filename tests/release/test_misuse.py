"""Ordinary slips with the Python API are either understood or named."""

import pytest

from examples.pig import Pig
from examples.pong import Pong
from playertwo import (
    Adaptive,
    Character,
    InputError,
    Opponent,
    Outcome,
    RealTimeRules,
    RulesError,
    rank_moves,
    read_text,
)
from playertwo.bridges import Encoding
from playertwo.lab import Runner, audit, check, play_match


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: check(Pig, games=-1), "games must be"),
        (lambda: rank_moves(Pig, Pig().start()), "an instance of Rules"),
        (lambda: Runner(timeout=None), "the timeout must be"),
        (lambda: play_match(Pig, "random"), "a list of opponents"),
        (lambda: Encoding(Pig, moves=["typo"]), "needs a legal one"),
        (lambda: Character("A", moods={"angry": {}}), "read_character"),
        (lambda: read_text("no such file"), "cannot be read"),
    ],
)
def test_a_slip_is_named(slip, cause):
    with pytest.raises(InputError, match=cause):
        slip()


def test_a_slider_may_overshoot_by_less_than_half_a_tenth():
    assert [Opponent(Pig(), level=each).level for each in (0.96, 10.04)] == [1, 10]


def test_real_time_rules_that_cannot_work_are_refused_at_once():
    class Returns(Pong):
        def tick(self, state, pads, luck):
            return self.start()

    with pytest.raises(RulesError, match="in place"):
        play_match(Returns, ["idle", "idle"])

    class Blind(RealTimeRules):
        tick, reflex = Pong.tick, Pong.reflex

    with pytest.raises(InputError, match="need features"):
        Opponent(Blind(), Character("Planner", mind="search"))


def test_a_game_can_be_given_by_name():
    assert (
        Opponent("examples/pig.py", "ace", Adaptive("examples/pig.py", 3).level).name == "ace@3.0"
    )


def test_one_check_needs_no_list():
    options = {"checks": "levels", "games": 2, "runner": Runner(1, timeout=0)}
    assert audit(Pig, ["banker@1", "gambler@1"], **options).claims


def test_a_win_at_a_limit_is_not_cut_short():
    assert [Outcome(winner, "score limit").cut_short for winner in (0, None)] == [False, True]
