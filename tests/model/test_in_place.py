import os
import weakref
from pathlib import Path

import chess
import pytest

from examples import chess_game
from examples.chess_game import Chess
from playertwo import MutableRules, Number, Opponent, Rules, RulesError, rank_moves
from playertwo.lab import Runner, check, play_match
from tests.model.races import InPlace, Keyed, Unmaking


def test_the_rules_are_never_given_the_user_s_own_state():
    live, seen = Keyed().start(), []

    def spy(name):
        return lambda self, board, *rest: (
            seen.append(board) or getattr(Keyed, name)(self, board, *rest)
        )

    methods = ("turn", "moves", "make", "unmake", "key", "outcome", "features")
    rules = type("Spied", (Keyed,), {name: spy(name) for name in methods})()
    cpu = Opponent(rules, level=8)
    cpu.decide(live).candidates()
    rank_moves(rules, live, nodes=50).candidates()
    assert any(cpu.update(live) for _ in range(300))
    assert seen and not any(board is live for board in seen)


def test_an_exception_in_mid_search_spoils_nothing():
    class Clumsy(Unmaking):
        slips = 0

        def make(self, board, move):
            super().make(board, move)
            self.slips -= 1
            assert self.slips, "mine"

    rules = Clumsy()
    cpu, board = Opponent(rules, slice_ms=None), rules.start()
    rules.slips = 30
    with pytest.raises(AssertionError, match="mine"):
        cpu.decide(board)
    assert cpu.decide(board).ranking.values == Opponent(Unmaking()).decide(board).ranking.values


def test_a_key_lets_the_table_join_states_that_differ_only_in_their_history():
    keyed, plain = (rank_moves(kind(), kind().start(), {"depth": 8}) for kind in (Keyed, Unmaking))
    assert (keyed.values, keyed.nodes < plain.nodes) == (plain.values, True)


class Stairs(MutableRules):
    style = (Number("height", 1.0),)

    def moves(self, climbed):
        return [1, 2]

    def make(self, climbed, step):
        climbed.append(step)

    def unmake(self, climbed, step):
        climbed.pop()

    def reward(self, before, step, after, style):
        return {"height": sum(after) - sum(before)}


def test_a_reward_sees_the_states_both_before_and_after():
    assert rank_moves(Stairs(), [], {"depth": 3}).values == [5, 6]


def forgets_the_taken(self, board, move):
    board.taken[-1].clear()
    board.pop(*move)


def leaves_a_note(self, board, move):
    board.pop(*move)
    board.last = move[1]


@pytest.mark.parametrize(
    ("kind", "method", "mistake", "words"),
    [
        ("unmake", "unmake", forgets_the_taken, "does not restore"),
        ("unmake", "unmake", leaves_a_note, "does not restore state.last"),
        ("raises", "unmake", lambda self, board, move: board.undo(), "AttributeError"),
        ("key", "key", lambda self, board: self.read(board)[0], "differs"),
        ("key", "key", lambda self, board: board.made, "is the same after"),
        (
            "random",
            "make",
            lambda self, board, move: setattr(board, "luck", os.urandom(8)),
            "two results",
        ),
    ],
)
def test_check_finds_the_mistake(kind, method, mistake, words):
    (fault,) = check(type("Mine", (Keyed,), {method: mistake}), games=3)
    assert (fault.kind, fault.function, words in repr(fault)) == (kind, f"Mine.{method}()", True)


def test_a_weak_reference_leads_to_the_copy_and_not_to_the_original():
    class Leaky(InPlace):
        def start(self):
            board = super().start()
            board.owner = weakref.ref(board)
            return board

        def make(self, board, move):
            (board.owner() or board).taken.append([])
            super().make(board, move)

    class Kept(Leaky):
        first = Leaky().start()

        def start(self):
            return self.first

    assert check(Kept, games=1) == []
    Opponent(Kept(), level=5).decide(Kept.first)
    assert Kept.first.taken == []


def test_check_lets_the_order_of_a_dict_pass():
    class Taking(MutableRules):
        def start(self):
            return dict.fromkeys("abc", 1)

        def moves(self, left):
            return sorted(left)

        def make(self, left, item):
            del left[item]

        def unmake(self, left, item):
            left[item] = 1

        def outcome(self, left):
            return None if left else 0

    assert check(Taking, games=2) == []


def test_an_opponent_refuses_to_play_on_with_a_faulty_unmake():
    rules = type("Mine", (Unmaking,), {"unmake": lambda self, board, move: board.pop(move[0], 1)})()
    with pytest.raises(RulesError, match=r"unmake\(\) does not restore"):
        Opponent(rules).decide(rules.parse_position("02,21"))


def test_a_play_that_changes_its_state_points_to_mutable_rules():
    class Careless(Rules):
        def moves(self, climbed):
            return [1]

        def play(self, climbed, step):
            climbed.append(step)

    with pytest.raises(RulesError, match="subclass MutableRules"):
        Opponent(Careless()).decide([])


def test_chess_takes_forty_lines_and_passes_the_check():
    assert len(Path(chess_game.__file__).read_text().splitlines()) <= 40
    assert check(Chess, games=1, seed=3) == []


@pytest.mark.parametrize(
    "fen",
    [
        "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1",
        "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 1",
        "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 1 1",
        "6k1/pp4p1/2p5/2bp4/8/P5Pb/1P3rrP/2BRRN1K b - - 0 1",
    ],
)
def test_chess_mates_in_two_against_every_defence(fen):
    board, cpu = chess.Board(fen), Opponent(Chess(), slice_ms=None)

    def move():
        return next(move for _ in range(999) if (move := cpu.update(board)) is not None)

    board.push(move())
    assert board.legal_moves
    for defence in list(board.legal_moves):
        board.push(defence)
        board.push(move())
        assert board.is_checkmate()
        board.pop(), board.pop()


def test_chess_beats_random():
    with Runner(1, timeout=0) as here:
        assert play_match(Chess, ["ace@8", "random"], games=2, runner=here).score == 1
