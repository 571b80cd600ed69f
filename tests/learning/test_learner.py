"""The arithmetic, against plain ways of doing the same; and that it learns."""

import dataclasses
import math
import random
from array import array

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playertwo import Learner, read_character
from playertwo.core.learned.judge import Judge, coder
from playertwo.core.learned.tables import entry_of, indexing_of, quick_sum
from playertwo.core.model import model_of
from playertwo.lab import play_match
from playertwo.search.catalogue import full_style, new_search, search_for, style_numbers
from playertwo.search.chooser import Request
from tests.learning import games
from tests.learning.helpers import learned_for, positions_of, student_of


@given(st.lists(st.integers(1, 9), min_size=1, max_size=12), st.randoms(use_true_random=False))
def test_the_quick_sum_is_that_of_each_pattern_s_entry(sizes, chooser):
    slots = range(len(sizes))
    patterns = [
        tuple(chooser.sample(slots, chooser.randint(1, min(3, len(sizes)))))
        for _ in range(chooser.randint(1, 6))
    ]
    indexing = indexing_of(patterns, sizes)
    weights = array("h", random.Random(1).choices(range(-32768, 32768), k=indexing.starts[-1]))
    codes = bytes(map(chooser.randrange, sizes))
    plain = sum(weights[entry_of(indexing, each, codes)] for each in range(len(patterns)))
    assert quick_sum(patterns, sizes, weights)(codes) == plain


@pytest.mark.parametrize("trace", [0.0, 0.7])
def test_the_learner_finds_the_true_values_of_a_random_walk(trace):
    """Sutton's: from place n of 5, the chance of leaving by the right is (n + 1) / 6."""
    learner, room, chooser = (
        Learner(5, trace=trace, settling=20),
        Learner.room(500, 1),
        random.Random(0),
    )
    room.reads[:] = room.counts[:] = 1
    for _ in range(3000):
        place, count = 2, 0
        while 0 <= place < 5:
            room.entries[count, 0], room.endings[count] = place, math.nan
            place, count = place + chooser.choice((-1, 1)), count + 1
        room.endings[count - 1] = place > 0
        learner.learn(room, count, 0.05)
    assert learner.weights == pytest.approx(np.arange(1, 6) / 6, abs=0.04)


def test_an_entry_past_the_learner_s_size_is_an_error():
    room = Learner.room(1, 1)
    room.entries[0, 0], room.counts[0] = 5, 1
    with pytest.raises(IndexError):
        Learner(5, trace=0, settling=1).learn(room, 1, 0.1)


@pytest.mark.parametrize("game", [games.Drop, games.Gamble])
def test_the_folded_tables_give_what_the_terms_do(game):
    student, rules = student_of(game, 100), game()
    learned, trainer = student.learned(), student.trainer
    codes = [coder(model_of(rules), learned.reading)(x, 0, None) for x in positions_of(rules, 5)]
    room = Learner.room(len(codes), len(trainer.network.terms))
    trainer.network.fill(room, np.array([list(each) for each in codes], np.uint8))
    terms = trainer.learner.weights[room.entries] * room.amounts
    sums = [row[:count].sum() for row, count in zip(terms, room.reads, strict=True)]
    assert [learned.unit * learned.total(x) for x in codes] == pytest.approx(sums, abs=1e-3)
    assert np.ptp(sums) > 0.1


def test_mirrored_positions_are_worth_the_same_and_a_rival_s_value_is_the_opposite():
    rules = games.Drop()
    judge = Judge(model_of(rules), learned_for(games.Drop, 600))
    for cells in positions_of(rules, 5):
        mirrored = tuple(cell for row in games.rows_of(cells) for cell in row[::-1])
        assert judge.whole(cells, 0) == pytest.approx(judge.whole(mirrored, 0), abs=1e-3)
        assert judge.whole(cells, 1) == -judge.whole(cells, 0)


def test_it_learns_to_beat_the_game_s_own_features():
    ace = read_character("ace", games.Judged())
    shallow = dataclasses.replace(ace, style={"depth": 1})
    taught = dataclasses.replace(shallow, learned=learned_for(games.Judged, 600))
    result = play_match(games.Judged, [taught, shallow], games=100, settings={"random_moves": 2})
    assert result.interval[0] > 0.55


def test_it_learns_what_dice_are_worth_without_seeing_them_fall():
    """Running is right at the start, where there is nothing to lose, and wrong a step from home."""
    model = model_of(games.Gamble())
    judge = Judge(model, learned_for(games.Gamble, 1500))

    def gain_by_running(at):
        value = lambda place: math.tanh(judge.predicted(games.Race([place, 3], 1), 0))  # noqa: E731
        return 0.6 * value(at + 3) + 0.4 * value(0) - value(at + 1)

    assert gain_by_running(0) > 0 > gain_by_running(6)


def test_alone_it_learns_to_wait_for_more_points():
    ace = read_character("ace", games.Savings())
    taught = dataclasses.replace(ace, learned=learned_for(games.Savings, 600), style={"depth": 1})
    assert play_match(games.Savings, [taught], games=1).games[0].stats[0]["points"] == 24


@pytest.mark.parametrize("style", [{}, {"middle": 5, "time": 1}, {"learned": 0.5}])
def test_machine_code_gives_the_values_that_python_does(style):
    rules = games.CompiledDrop()
    model = model_of(rules).with_learned(learned_for(games.CompiledDrop, 100))
    whole = full_style(style_numbers(model), {**style, "depth": 1})
    search, compared = new_search(search_for(model), model, None), 0
    for state in positions_of(rules, 4):
        search.start(Request(state, whole, rules.turn(state), 100, exact=True))
        search.run()
        ranking = search.ranking()
        for move, value in zip(ranking.moves, ranking.values, strict=True):
            if rules.outcome(after := rules.play(state, move)) is None:
                terms = model.value_terms(None, whole, after, rules.turn(state))
                assert value == pytest.approx(sum(terms.values()), abs=1e-9)
                compared += terms["learned"] != 0
    assert compared > 50
