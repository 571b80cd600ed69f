import pytest

from playertwo import Buttons, InputError, Outcome, count_bits
from playertwo.games.petals import Petals, board, notation
from tests.petals.helpers import aim, arranged, finish, hold

CHAIN_OF_THREE = "r.rb.byy"  # six petals, five garbage, 82 frames


def cursor(game):
    return game.players[0].x, game.players[0].y


def count(game, layer, seat=0):
    return count_bits(board.marked(game.boards[seat], layer))


def touching_own_colour(state):
    cells = [
        board.holding(state, board.BLOCKS, kind) | board.holding(state, board.SPAWNERS, kind)
        for kind in range(2, 7)
    ]
    return any(alike & board.beside(alike) for alike in cells)


def test_both_players_start_on_the_same_board():
    game = Petals(5)
    assert game.boards[0].tolist() == game.boards[1].tolist() != Petals(6).boards[0].tolist()
    assert (count(game, board.BLOCKS), count(game, board.SPAWNERS)) == (16, 8)


def test_the_two_placement_rules():
    def touching(rule):
        games = [Petals(seed, 1, {"spawners": rule}) for seed in range(20)]
        return sum(touching_own_colour(game.boards[0]) for game in games)

    assert touching("apart") == 0
    assert touching("anywhere") > 15


def test_a_held_direction_repeats_and_stops_at_the_edge():
    game, xs = arranged("."), []
    for _ in range(24):
        hold(game, Buttons.RIGHT)
        xs.append(cursor(game)[0])
    assert xs == [4] * 12 + [5] * 3 + [6] * 3 + [7] * 6


def test_the_newest_direction_counts_and_a_holds_the_cursor_still():
    game = arranged(".")
    hold(game, Buttons.RIGHT)
    hold(game, Buttons.RIGHT | Buttons.UP)
    hold(game, Buttons.A | Buttons.LEFT, frames=30)
    assert cursor(game) == (4, 2)
    assert game.players[0].turns == 0


def test_a_turn_counts_only_when_it_finishes():
    game = arranged(CHAIN_OF_THREE, ".")
    hold(game, aim(game, 0, 0, 0, "right"))
    hold(game, frames=81)
    assert (game.turn(0), game.players[0].pull, game.players[1].queue) == (None, 0, 0)
    hold(game)
    assert (game.turn(0), game.players[0].pull, game.players[1].queue) == (1, 6, 5)


def test_a_push_held_during_a_turn_is_made_on_the_first_free_frame():
    game = arranged("rr/./bb")
    hold(game, aim(game, 0, 0, 0, "right"))
    second = aim(game, 0, 0, 2, "right")
    hold(game, second, frames=26)
    assert game.turn(0) == 1
    hold(game, second)
    assert game.turn(0) is None


def test_a_skip_lays_a_wave_and_a_push_comes_first():
    game = arranged("r:b20=3,g40=3,x60=4,clock=3")
    hold(game, Buttons.B, frames=40)
    assert notation.write(game.boards[0]).startswith("r.b.g:")
    assert (count(game, board.SPAWNERS), game.boards[0, board.CLOCK]) == (8, 8)
    assert game.players[0].skips == 1
    hold(game)
    hold(game, aim(game, 0, 0, 0, "down") | Buttons.B)
    assert game.players[0].move != board.SKIP


def attacked(own="."):
    game = arranged(CHAIN_OF_THREE, own)
    hold(game, aim(game, 0, 0, 0, "right"))
    finish(game)
    return game


def test_garbage_drops_after_three_seconds_at_rest():
    game = attacked()
    hold(game, frames=179)
    assert count(game, board.GARBAGE_IN, 1) == 0
    hold(game)
    assert (count(game, board.GARBAGE_IN, 1), game.players[1].queue) == (5, 0)
    assert game.view(1).signals()["garbage_dropped"] == 5


def test_a_clear_cancels_queued_garbage_and_holds_off_the_rest():
    game = attacked("r.rr")
    hold(game, frames=170)
    hold(game, 0, aim(game, 1, 0, 0, "right"))
    finish(game, 1)
    assert (game.players[1].queue, game.players[1].queue_frames) == (4, 59)
    assert game.players[0].queue == 0


def test_garbage_that_does_not_fit_is_discarded():
    game = attacked("/".join(["x" * 8] * 7) + "/xxxxxx")
    hold(game, frames=180)
    assert (count(game, board.GARBAGE_IN, 1), game.players[1].queue) == (2, 0)


def test_the_shrinking_goal_meets_the_bar_and_costs_a_life():
    game = attacked()
    hold(game, frames=29 * 120 - game.frame - 1)
    assert (game.match[0].goal, game.players[1].lives) == (7, 3)
    assert game.view(1).signals()["danger"] == -game.view(0).signals()["danger"] == 6 / 7
    hold(game)
    assert (game.match[0].goal, game.players[1].lives, game.players[0].pull) == (35, 2, 0)


def test_a_chain_in_flight_averts_a_hit():
    game = arranged(".", CHAIN_OF_THREE, lives=1)
    hold(game, 0, aim(game, 1, 0, 0, "right"))
    assert game.view(0).signals()["rival_chain"] == 3
    game.players.array[0].pull = 36
    finish(game, 1)
    assert game.outcome is None
    game.players.array[0].pull = 41
    hold(game)
    assert game.outcome == Outcome(0, "out of lives")


def test_overgrowth_loses_at_once_and_two_together_draw():
    nearly = "/".join(["x" * 8] * 7) + "/xxxxxxx.:r77=1"
    for other, winner in ((".", 1), (nearly, None)):
        game = arranged(nearly, other)
        hold(game, Buttons.B, Buttons.B, frames=13)
        assert game.outcome == Outcome(winner, "overgrown")


def test_in_a_turn_trial_a_skip_costs_its_growth_steps():
    game = arranged(CHAIN_OF_THREE, turns=8)
    hold(game, aim(game, 0, 0, 0, "right"))
    finish(game)
    assert game.outcome is None
    hold(game, Buttons.B, frames=13)
    assert (game.outcome, game.stats(0)["score"]) == (Outcome(0, "finished"), 1200)


@pytest.mark.parametrize(
    ("seats", "settings", "cause"),
    [
        (2, {"mode": "puzzle"}, "for one player"),
        (1, {"mode": "tug-of-war"}, "for two players"),
        (2, {"puzzle": "weeding"}, "played solo"),
        (1, {"puzzle": "weeds"}, "built-in puzzles are"),
    ],
)
def test_settings_that_do_not_go_together(seats, settings, cause):
    with pytest.raises(InputError, match=cause):
        Petals(1, seats, settings)
