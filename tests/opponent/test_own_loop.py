import inspect
import traceback

import pygame
import pytest

from examples.connect_four import compiled, connect_four
from examples.connect_four.connect_four import ConnectFour
from examples.pig import Pig, Table
from playertwo import CompiledRules, IllegalMoveError, InputError, Kernel, Opponent, RulesError
from playertwo.core.loading import find_game
from playertwo.lab import play_match
from tests.matches import frame_by_frame, headless, inputs_of, seat_all


def answer(cpu, state):
    return next(move for _ in range(10_000) if (move := cpu.update(state)) is not None)


def test_connect_four_takes_25_lines_of_rules_and_5_in_the_loop():
    source = inspect.getsource(connect_four)
    rules = source[source.index("WAYS =") : source.index("    # The rest of the class")]
    assert len([line for line in rules.splitlines() if line.strip()]) <= 25
    assert inspect.getsource(connect_four.main).count("# playertwo") <= 5


def test_the_example_s_own_loop(monkeypatch):
    def key(code):
        return [pygame.event.Event(pygame.KEYDOWN, key=code)]

    click = [pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(50, 50))]
    frames = [
        key(pygame.K_TAB),
        key(pygame.K_LEFT),
        click,
        *[[]] * 200,
        [pygame.event.Event(pygame.QUIT)],
    ]
    monkeypatch.setattr(pygame.event, "get", iter(frames).__next__)
    monkeypatch.setattr(pygame.time, "Clock", lambda: type("Quick", (), {"tick": print})())
    board = connect_four.main()
    pygame.quit()
    assert (board[35], board.count("X"), board.count("O")) == ("X", 1, 1)


@pytest.mark.parametrize("specs", [["bully@3", "jumpy@8"], ["jumpy@5", "turtle@max"]])
def test_moving_to_compiled_rules_changes_no_decision(specs):
    plain, fast = (
        [move for _, move in headless(find_game(rules), 1, specs).game.history]
        for rules in (ConnectFour, compiled.ConnectFour)
    )
    assert plain == fast


@pytest.mark.parametrize(
    ("rules", "specs"), [(ConnectFour, ["jumpy@4", "idle"]), (Pig, ["ace@3", "random"])]
)
def test_a_headless_match_equals_one_played_frame_by_frame(rules, specs):
    kind = find_game(rules)
    assert inputs_of(frame_by_frame(kind, 2, seat_all(kind, specs))) == inputs_of(
        headless(kind, 2, specs)
    )


def test_it_waits_for_its_own_turn_and_for_chance():
    cpu = Opponent(Pig(), level=1, seat=1)
    for table in (Table(), Table(player=1, rolling=True), Table((0, 50), 1)):
        assert {cpu.update(table) for _ in range(100)} == {None}
    assert answer(cpu, Table(player=1)) == "roll"


def test_a_mood_can_read_a_feature():
    rules = ConnectFour()
    cpu, moods = Opponent(rules, "jumpy@2"), []
    for position in ("start", "3,0,2,0,3"):
        answer(cpu, rules.parse_position(position))
        moods.append(cpu.decision.mood)
    assert moods == ["", "scared"]


def test_explaining_at_max_gives_true_values_and_the_move_that_it_would_play():
    rules = ConnectFour()
    board, cpu = rules.parse_position("3,3,2"), Opponent(rules, slice_ms=None)
    played = answer(cpu, board)
    assert cpu.decision.ranking.bounds
    decision = cpu.decide(board)
    assert (decision.move, decision.ranking.bounds) == (played, frozenset())


def test_a_user_s_exception_arrives_with_its_traceback_and_their_state_intact():
    class Clumsy(ConnectFour):
        slips = True

        def turn(self, board):
            return 0

        def moves(self, board):
            return [0, 1]

        def outcome(self, board):
            return None

        def features(self, board, seat):
            return {}

        def play(self, board, move):
            if self.slips:
                board.append("spoilt")
                raise KeyError("mine")
            return board

    rules, board = Clumsy(), ["intact"]
    cpu = Opponent(rules, level=1)
    for call in (cpu.update, cpu.decide):
        with pytest.raises(KeyError, match="mine") as caught:
            call(board)
        assert (caught.traceback[-1].name, board) == ("play", ["intact"])
    rules.slips = False
    assert answer(cpu, board) in (0, 1)


def _two(state, out):
    out[0], out[1] = 0, 1
    return 2


def _stumble(state, move):
    state[0] += 1
    state[1] = state[1] * 2 + move
    if state[0] == 11 and state[1] == 1500:
        state[2] = 0


class Stumbling(CompiledRules):
    kernel = Kernel(_two, _stumble, features=lambda state, seat: ())
    state_size = 2
    search = "alpha-beta"


def test_an_exception_deep_in_machine_code_points_at_the_user_s_line():
    rules = Stumbling()
    with pytest.raises(IndexError) as caught:
        Opponent(rules).decide(rules.start())
    assert traceback.extract_tb(caught.tb)[-1].line == "state[2] = 0"


def test_positions_are_moves_from_the_start():
    class Pairs(ConnectFour):
        def move_name(self, move):
            return f"(Col, {move})"

    assert Pairs().parse_position("(col,3) (Col, 3),( Col, 0)") == ConnectFour().parse_position(
        "3 3,0"
    )
    with pytest.raises(IllegalMoveError, match="legal ones are 3, 2"):
        ConnectFour().parse_position("3,33")
    with pytest.raises(IllegalMoveError, match="the game is over"):
        ConnectFour().parse_position("0,1,0,1,0,1,0,1")
    with pytest.raises(InputError, match="the game is over"):
        Opponent(ConnectFour()).decide(ConnectFour().parse_position("0,1,0,1,0,1,0"))


def test_a_game_refuses_a_move_out_of_turn_or_illegal_and_ends_at_its_limit():
    game = find_game(ConnectFour)(0)
    for inputs, cause in (
        ([None, 3], "not the second player's turn"),
        ([9, None], "not a legal move"),
    ):
        with pytest.raises(IllegalMoveError, match=cause):
            game.step(inputs)
    short = find_game(type("Short", (ConnectFour,), {"move_limit": 4}))
    assert headless(short, 0, ["idle", "idle"]).game.outcome.reason == "move limit"


def test_random_opening_moves_follow_the_seed():
    games = [find_game(ConnectFour)(seed, 2, {"random_moves": 4}) for seed in (1, 1, 2)]
    assert games[0].state == games[1].state != games[2].state
    assert games[0].state.count(".") == 38


@pytest.mark.parametrize(
    ("method", "result", "cause"),
    [
        ("moves", [], "add a pass"),
        ("outcome", "X", "the winner's seat"),
        ("turn", 2, "count seats from 0"),
    ],
)
def test_broken_rules_raise_rather_than_hang(method, result, cause):
    rules = type("Broken", (ConnectFour,), {method: lambda *_: result})()
    for use in (lambda: Opponent(rules).update("." * 42), lambda: find_game(rules)(0)):
        with pytest.raises(RulesError, match=cause):
            use()


def test_the_level_of_an_own_game_works():
    result = play_match(
        compiled.ConnectFour, ["bully@9", "bully@2"], games=40, settings={"random_moves": 2}
    )
    assert result.score >= 0.75
