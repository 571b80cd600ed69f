"""Every search, held to one brute-force oracle on generated games."""

import dataclasses
import itertools

import pytest

from playertwo import Character, Opponent, rank_moves
from tests.search.generated import Shape, generate, rules_for
from tests.search.oracle import WIN_WORTH, Oracle

SEEDS = range(12)
SOLO = [Shape(1, points=points, rewards=True) for points in (False, True)]
DUELS = [Shape(2), Shape(2, points=True), Shape(1), Shape(1, points=True)]


def also(shapes, **changes):
    return [*shapes, *(dataclasses.replace(shape, **changes) for shape in shapes)]


SHAPES = {
    "look-ahead": also(SOLO, cycles=True),
    "beam": also(also(SOLO, chance=True), cycles=True),
    "alpha-beta": also([*DUELS, Shape(2, chance=True), Shape(1, chance=True)], cycles=True),
    "selective": also(DUELS, cycles=True),
    "tree-search": also(
        [
            *(Shape(seats, points=points) for seats in (1, 2, 3, 4) for points in (False, True)),
            Shape(4, points=True, teams=("a", "b", "a", "b")),
            Shape(3, points=True, teams=(0, 0, 0)),
        ],
        chance=True,
    ),
}
SHAPES["tree-search"] += [Shape(seats, chance=True, cycles=True) for seats in (1, 2, 3)]
CASES = [(search, shape) for search, shapes in SHAPES.items() for shape in shapes]


def label(value):
    if not isinstance(value, Shape):
        return value
    return "+".join(
        [
            str(value.seats),
            *(k for k, v in vars(value).items() if v is True or (v and k == "teams")),
        ]
    )


def games(search, shape, seeds=SEEDS):
    """Each comes with its moves in two orders, and some have up to 500."""
    for seed, shuffle in itertools.product(seeds, (None, 1)):
        wide = dataclasses.replace(shape, root_moves={0: 1, 1: 500, 2: 60}.get(seed, 0))
        nodes = generate(wide, seed)
        yield seed, rules_for(shape, nodes, search, shuffle), Oracle(shape, nodes)


def style_for(search, **more):
    known = {
        "beam": {"width": 1000, "win_worth": WIN_WORTH},
        "alpha-beta": {"win_worth": WIN_WORTH},
    }
    return {**known.get(search, {}), **more}


def by_move(ranking):
    return dict(zip(ranking.moves, ranking.values, strict=True))


def close_to(values):
    return pytest.approx(values, rel=0, abs=1e-6)


@pytest.mark.parametrize(
    ("search", "shape"), [c for c in CASES if c[0] not in ("tree-search", "selective")], ids=label
)
def test_to_a_depth_every_value_equals_the_oracle_s(search, shape):
    for seed, rules, oracle in games(search, shape):
        depth = 2 if len(rules.moves(0)) > 3 else 1 + seed % 4
        for glance in ({"glance": 0}, {"glance": 1}) if search == "beam" else ({},):
            ranking = rank_moves(rules, 0, style_for(search, depth=depth, **glance))
            assert by_move(ranking) == close_to(oracle.values(depth, search == "alpha-beta")), seed
            for candidate in ranking.candidates(3):
                assert sum(candidate.terms.values()) == pytest.approx(candidate.value)


@pytest.mark.parametrize("shape", DUELS, ids=label)
def test_with_depth_enough_the_selective_search_equals_the_oracle(shape):
    for seed, rules, oracle in games("selective", shape):
        found, true = by_move(rank_moves(rules, 0, nodes=100_000)), oracle.values(9, True)
        # A table shared between plies may prove a result by a longer way than the shortest.
        assert found == pytest.approx(true, rel=1e-14, abs=1e-6), seed


@pytest.mark.parametrize("shape", [s for s in SHAPES["tree-search"] if not s.cycles], ids=label)
def test_with_budget_enough_tree_search_makes_the_oracle_s_choice(shape):
    for seed, rules, oracle in games("tree-search", shape):
        if shape.seats == 1 and not shape.points:  # so that only winning counts
            rules.features = lambda name, seat: {"worth": 0}
        ranking = rank_moves(rules, 0, nodes=10**6, seed=seed)
        true = {
            m: oracle.solution(edge[0])[oracle.seat] for m, edge in oracle.nodes[0].edges.items()
        }
        assert ranking.nodes < 10**6
        assert true[ranking.best] == pytest.approx(max(true.values())), seed
        for each in ranking.candidates():
            if not shape.points and "doubt" not in each.terms and abs(each.value) <= 1:
                assert each.value == pytest.approx(true[each.move]), seed


@pytest.mark.parametrize(("search", "shape"), CASES, ids=label)
def test_with_any_budget_every_move_is_seen_and_every_proof_is_true(search, shape):
    proofs = 0
    for seed, rules, oracle in games(search, shape, range(16)):
        narrow = {"width": 1 + seed % 3, "glance": seed % 2} if search == "beam" else {}
        style = style_for(search, **narrow, **({} if search == "tree-search" else {"depth": 6}))
        for budget in (1, 7, 23, 150):
            ranking = rank_moves(rules, 0, style, nodes=budget, seed=seed)
            assert len(ranking.values) == len(ranking.moves)
            assert ranking.nodes <= max(budget, len(ranking.moves))
            for move, score in zip(ranking.moves, ranking.scores, strict=True):
                assert (score.proved in ("win", "loss")) == (abs(score.value) > 1000)
                assert not score.proved or oracle.confirms(move, score), (seed, budget, move)
                proofs += bool(score.proved)
            if search in ("alpha-beta", "look-ahead"):
                true = oracle.values(ranking.depth, True)
                for move, score in zip(ranking.moves, ranking.scores, strict=True):
                    assert score.proved or score.value == close_to(true[move]), (seed, budget)
    assert proofs or shape.points


@pytest.mark.parametrize(("search", "shape"), CASES[::3], ids=label)
@pytest.mark.parametrize("level", [1, 5, 10, "max"])
def test_decide_and_update_give_the_same_move_and_take_a_win_in_one(search, shape, level):
    for seed, rules, oracle in itertools.islice(games(search, shape), 0, 16, 2):
        character = Character(
            "c", style={"horizon": 3} if search == "tree-search" else {"depth": 3}
        )
        cpu = Opponent(rules, character, level, seed=seed, slice_ms=None)
        decided = cpu.decide(0).move
        assert decided == next(filter(None, map(cpu.update, [0] * 999))), seed
        wins = [
            move for move, edge in oracle.nodes[0].edges.items() if oracle.forces(edge[0], True, 0)
        ]
        assert shape.points or not wins or decided in wins
