"""The lookout, against trying every reply to every move."""

import random

import pytest

from playertwo import End
from playertwo.core.model import model_of
from playertwo.core.scorer import Candidate
from playertwo.search.chooser import Review
from playertwo.search.lookout import Lookout
from playertwo.search.ranking import ranking_of
from tests.model import races
from tests.search.duels import CompiledDiceDuel, CompiledLoudDuel, DiceDuel, LoudDuel
from tests.search.generated import CHANCE, Shape, generate, rules_for
from tests.search.requests import request_for

SHAPES = [
    Shape(2, layers=2, root_moves=6),
    Shape(2, points=True, layers=2, root_moves=6),
    Shape(3, chance=True, layers=3, root_moves=6),
    Shape(4, points=True, teams=("a", "b", "a", "b"), layers=2, root_moves=6),
]


def review(rules, state, order=None, safe_moves=99, step=10**9):
    moves = list(rules.moves(state))
    given = ranking_of([Candidate(move, 1.0, (move,), {"given": 1.0}) for move in moves])
    order = range(len(moves)) if order is None else order
    lookout = Lookout(model_of(rules))
    lookout.start(request_for(rules, state, {}, review=Review(given, order, safe_moves)))
    while not lookout.run(step):
        assert len(lookout.ranking().values) == len(moves)
    return lookout.ranking()


def losing(ranking):
    return {index for index, score in enumerate(ranking.scores) if score.proved == "loss"}


def loses_by_the_next_move(shape, nodes, name):
    teams = shape.teams or range(shape.seats)
    ours = [team == teams[nodes[0].mover] for team in teams]

    def is_lost(node):
        if node.ending is None:
            return False
        if shape.points:
            return sum(x if own else -x for x, own in zip(node.points, ours, strict=True)) < 0
        return node.ending != End.DRAW and not ours[node.ending]

    node = nodes[name]
    if node.ending is not None or node.mover == CHANCE or ours[node.mover]:
        return is_lost(node)
    return any(is_lost(nodes[target]) for target, _, _ in node.edges.values())


@pytest.mark.parametrize("shape", SHAPES)
def test_it_finds_just_the_losing_moves_up_to_enough_safe_ones(shape):
    found = 0
    for seed in range(100):
        nodes, rng = generate(shape, seed), random.Random(seed)
        rules, order, wanted = rules_for(shape, nodes, None), rng.sample(range(6), 6), 1 + seed % 6
        expected, safe = set(), 0
        for index in order:
            if safe < wanted and loses_by_the_next_move(shape, nodes, rules.play(0, f"m{index}")):
                expected.add(index)
            else:
                safe += 1
        ranking = review(rules, 0, order, wanted, step=rng.choice([1, 2, 99]))
        assert losing(ranking) == expected
        for index in range(6):
            candidate, state = ranking.candidate(index), 0
            for move in candidate.line:
                state = rules.play(state, move)
            assert list(candidate.terms) == ["loss" if index in expected else "given"]
            assert index not in expected or rules.outcome(state) is not None
        found += len(expected)
    assert found > 20


@pytest.mark.parametrize(
    ("plain", "compiled"), [(LoudDuel(), CompiledLoudDuel()), (DiceDuel(), CompiledDiceDuel())]
)
def test_compiled_rules_give_the_same(plain, compiled):
    nodes = [n for n in range(61) if plain.outcome(n) is None and not plain.odds(n)]
    expected = [review(plain, node) for node in nodes]
    found = [review(compiled, compiled.at(node), step=1) for node in nodes]
    assert [(x.values, x.nodes) for x in found] == [(x.values, x.nodes) for x in expected]
    assert any(map(losing, expected))


@pytest.mark.parametrize("kind", races.STRANGERS)
def test_it_works_on_states_as_strangers_write_them(kind):
    rules, model, rng, found = kind(), model_of(kind()), random.Random(1), 0
    for _ in range(3):
        state = rules.start()
        while rules.outcome(state) is None:
            ranking, seat = review(rules, state, step=1), rules.turn(state)
            for index, move in enumerate(model.moves(state)):
                after = model.play(state, move)
                replies = model.moves(after) if model.mover(after) == 1 - seat else []
                ends = [after, *(model.play(after, reply) for reply in replies)]
                assert (index in losing(ranking)) == any(model.outcome(x) == 1 - seat for x in ends)
            found += sum(len(ranking.candidate(index).line) == 2 for index in losing(ranking))
            state = model.play(state, rng.choice(model.moves(state)))
    assert found


def test_points_among_three_have_no_plain_loser():
    shape = Shape(3, points=True)
    assert not Lookout.accepts(model_of(rules_for(shape, generate(shape, 0), None)).traits)
