"""However a game is written, every search, the loop and the lab treat it alike."""

import copy
import re
from pathlib import Path

import pytest

import playertwo
from playertwo import Character, End, Opponent, Rules, RulesError, rank_moves
from playertwo.core.loading import find_game
from playertwo.core.replay import verify
from playertwo.core.sandbox.snapshot import Snapshot
from playertwo.lab import check
from tests.matches import headless
from tests.model import races
from tests.model.races import STRANGERS, Race, WithHistory


def searching(kind, search):
    """The solo searches play both sides' pawns, and score from the first seat."""
    details = {"search": search}
    if search in ("look-ahead", "beam"):
        details |= {"seats": 1, "turn": lambda self, state: 0, "moves": both_sides(kind)}
        details["outcome"] = lambda self, s: {1: End.LOSS}.get(o := kind.outcome(self, s), o)
    return type(kind.__name__, (kind,), details)()


def both_sides(kind):
    return lambda self, state: kind().moves(state)


def described(rules, ranking):
    return [
        (
            rules.move_name(each.move),
            each.value,
            dict(each.terms),
            [*map(rules.move_name, each.line)],
        )
        for each in ranking.candidates()
    ]


@pytest.mark.parametrize("kind", STRANGERS)
@pytest.mark.parametrize(
    ("search", "style", "nodes"),
    [
        ("alpha-beta", {"depth": 5}, None),
        ("tree-search", {}, 600),
        ("look-ahead", {"depth": 4}, None),
        ("beam", {"depth": 5, "width": 3}, None),
    ],
)
def test_every_search_finds_the_same_values_and_leaves_the_state_alone(kind, search, style, nodes):
    found = []
    for rules in (searching(Race, search), searching(kind, search)):
        state = rules.parse_position("02,21,11")
        before = Snapshot(state).key
        ranking = rank_moves(rules, state, style, nodes=nodes)
        found.append(sorted((name, value) for name, value, *_ in described(rules, ranking)))
        assert Snapshot(state).key == before
        for _, value, terms, line in described(rules, ranking):
            assert sum(terms.values()) == pytest.approx(value)
            rules.parse_position(",".join(["02,21,11", *line]))  # so the line is legal
        rules.play(state, ranking.best)  # so it holds this state's pieces
    assert found[0] == found[1]


@pytest.mark.parametrize("kind", [races.OnArrays, races.OnAListWithAttributes])
@pytest.mark.parametrize("search", ["alpha-beta", "selective"])
def test_the_table_and_the_order_of_moves_save_as_many_nodes(kind, search):
    def nodes(rules):
        return rank_moves(rules, rules.start(), {"depth": 7}).nodes

    assert nodes(searching(kind, search)) == pytest.approx(nodes(searching(Race, search)), rel=0.1)


def own_loop(rules, rebuild=lambda state: state):
    """Against a person who always moves the first pawn by one, and takes a while over it."""
    cpu, state, made = (
        Opponent(rules, Character("c", style={"depth": 3}), seat=1),
        rules.start(),
        [],
    )
    for frame in range(3000):
        if rules.outcome(state) is not None:
            return made
        state = rebuild(state)
        move = cpu.update(state)
        if rules.turn(state) == 0 and frame % 5 == 4:
            move = next(iter(rules.moves(state)))
        if move is not None:
            made.append(rules.move_name(move))
            if hasattr(rules, "make"):
                rules.make(state, move)
            else:
                state = rules.play(state, move)
    raise AssertionError(f"it stopped moving after {made}")


@pytest.mark.parametrize("kind", STRANGERS)
def test_a_loop_gets_the_same_moves_with_its_own_pieces_in_them(kind):
    assert own_loop(kind()) == own_loop(Race())


def test_a_loop_may_pass_a_new_copy_on_every_frame():
    assert own_loop(races.Unmaking(), copy.deepcopy) == own_loop(Race())


@pytest.mark.parametrize("kind", [kind for kind in STRANGERS if kind is not WithHistory])
def test_the_lab_plays_replays_and_checks_it(kind):
    deep = Character("c", style={"depth": 3})
    ours, theirs = (
        headless(find_game(each), 1, [deep, "random"]).replay() for each in (Race, kind)
    )
    assert theirs.moves == ours.moves
    verify(find_game(kind), theirs)
    assert check(kind, games=1) == []


def test_a_move_of_a_plain_class_has_a_name_that_is_the_same_on_every_run():
    assert Rules.move_name(None, races.Step(1, (2, "a"))) == "Step(1, (2, 'a'))"
    assert (
        Rules.move_name(None, races.Step(races.Board().pawns[3], 2)) == "Step(Pawn(Board, 3, 0), 2)"
    )


def test_different_moves_with_one_name_are_refused_rather_than_guessed():
    class Vague(races.MovesHoldPieces):
        def move_name(self, move):
            return str(move[1])

    with pytest.raises(RulesError, match="for different moves"):
        headless(find_game(Vague), 1, ["random", "random"])


def test_a_state_that_cannot_be_read_is_followed_by_what_the_rules_say():
    class Sealed:
        def __init__(self, state):
            self.state = state

        def __deepcopy__(self, memo):
            return Sealed(self.state)

        def __reduce__(self):
            raise TypeError("as an object of a C library would")

    class Boxed(Race):
        def read(self, box):
            return box.state

        def play(self, box, move):
            return Sealed(super().play(box.state, move))

    box, cpu = Sealed(Race().start()), Opponent(Boxed(), level=10, seat=1, slice_ms=None)
    assert cpu.update(box) is None
    box.state = Race().play(box.state, (0, 1))
    assert {cpu.update(box) for _ in range(200)} & set(Boxed().moves(box))


class ByIdentity(Race):
    def __init__(self):
        self.box = {"deep": {"squares": {"list": [races.Mark() for _ in range(8)]}}}

    def squares(self):
        return self.box["deep"]["squares"]["list"]

    def start(self):
        return [self.squares()[1]] * 4, 0

    def read(self, state):
        squares = self.squares()
        return [squares.index(at) if at in squares else 0 for at in state[0]], state[1]

    def play(self, state, move):
        landed = races.landing(self.read(state)[0], *move)
        return [self.squares()[at] for at in landed], state[1] + 1


def test_pieces_that_the_rules_hold_keep_their_identity_at_any_depth():
    rules = ByIdentity()
    assert rules.read(Opponent(rules, level=1).decide(rules.start()).position)[0] == [1] * 4


def test_check_finds_pieces_that_a_copy_breaks():
    class Hidden(ByIdentity):
        def __init__(self):
            vars(self)["bag"] = [races.Mark() for _ in range(8)]

        def squares(self):
            return vars(self)["bag"]

    assert [(fault.kind, "unchanging" in fault.remedy) for fault in check(Hidden)] == [
        ("copy", True)
    ]


@pytest.mark.parametrize("moves", [[None], [(0, 1), None], None])
def test_none_is_no_move(moves):
    rules = type("Passing", (Race,), {"moves": lambda self, state: moves})()
    for use in (
        lambda: Opponent(rules).update(rules.start()),
        lambda: Opponent(rules, "random").decide(rules.start()),
        lambda: find_game(rules)(0),
    ):
        with pytest.raises(RulesError, match="None"):
            use()


def test_a_game_s_own_helpers_are_never_taken_for_hooks():
    def helper(self):
        raise AssertionError("the toolkit called a method that belongs to the game")

    names = "make unmake key copy tick reflex fallback adjust refusal declares traits points scores"
    kind = type("Helped", (Race,), dict.fromkeys(names.split(), helper))
    assert check(kind, games=1) == []


def test_only_the_model_asks_what_class_rules_have():
    asks = re.compile(r"is(instance|subclass)\([^)]*\b(RealTime|Mutable|Compiled\w*)Rules")
    root = Path(playertwo.__file__).parent
    found = [path for path in root.rglob("*.py") if asks.search(path.read_text("utf-8"))]
    assert found == [root / "core" / "model" / "__init__.py"]
