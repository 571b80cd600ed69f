import pytest

from playertwo import Buttons, IllegalMoveError, InputError, Outcome
from playertwo.games.pills import Pills, bottle
from playertwo.games.pills.capsule import pack
from playertwo.games.pills.seat import Phase, frames_per_row
from tests.pills.helpers import arrange, board_of, capsule, hold, place, steering, wait_for

SPARE = ".......B"  # a virus out of the way, so that the bottle is not cleared


def drop(game, x, y, o, seat=0):
    """Lock the falling capsule at a place, and play on to the next throw."""
    me = game.players.array[seat]
    me.x, me.y, me.o = x, y, o
    wait_for(game, Phase.RESET, seat)
    while me.phase not in (Phase.THROW, Phase.CLEARED):
        hold(game)


def test_the_console_s_first_bottle():
    game = Pills(0x8988, 1, {"level": 20})
    assert game.capsules[1:5].tolist() == list(map(capsule, ("rb", "bb", "ry", "yy")))
    assert (game.players[0].viruses, game.next_seed) == (84, 0xAC37)


def test_levels_above_twenty_are_level_twenty():
    assert board_of(Pills(99, 1, {"level": 24}).bottles[0]) == board_of(
        Pills(99, 1, {"level": 20}).bottles[0]
    )


@pytest.mark.parametrize("seed", [0, 1, 65536])
def test_a_seed_that_the_console_cannot_have_is_refused(seed):
    with pytest.raises(InputError, match="not a seed of pills"):
        Pills(seed)


def test_gravity_quickens_at_the_ninth_capsule():
    assert [frames_per_row(speed, 8) for speed in range(3)] == [40, 20, 14]
    assert [frames_per_row(speed, 9) for speed in range(3)] == [38, 19, 13]
    assert frames_per_row(2, 5000) == 1


def test_soft_drop_is_a_row_every_other_frame_and_only_with_down_alone():
    game = steering(SPARE + ":rb,yy")
    hold(game, Buttons.DOWN, 10)
    assert place(game) == (3, 5, 0)
    hold(game, Buttons.DOWN | Buttons.UP, 10)
    assert place(game) == (3, 5, 0)


def test_a_held_direction_moves_at_once_then_after_sixteen_then_every_six():
    game, xs = steering(SPARE + ":rb,yy", speed="low"), []
    for _ in range(30):
        hold(game, Buttons.LEFT)
        xs.append(place(game)[0])
    assert xs == [2] * 16 + [1] * 6 + [0] * 8


def test_turning_flat_kicks_off_a_wall_or_a_tile():
    for x in (7, 1):
        game = steering("..R:rb,yy")
        me = game.players.array[0]
        me.x, me.y, me.o = x, 15, 1
        hold(game, Buttons.B)
        assert place(game) == (x - 1, 15, 2)


def test_the_next_capsule_comes_when_the_console_s_formula_says():
    game = steering("R/R/R/./Y......B:ry,yy")
    me = game.players.array[0]
    me.x, me.y, me.o = 0, 10, 1
    wait_for(game, Phase.RESET)
    locked = game.frame
    wait_for(game, Phase.SPAWNED)
    assert board_of(game.bottles[0]) == "y/Y......B"
    assert game.frame - locked == 11 + (20 + 16 * 5) + 7 + 22


@pytest.mark.parametrize(("speed", "base"), [("low", 100), ("med", 200), ("hi", 300)])
def test_each_virus_of_a_capsule_scores_double_the_last(speed, base):
    game = steering("RRR....B:ry,yy", speed=speed)
    drop(game, 3, 15, 0)
    assert game.players[0].score == base * (1 + 2 + 4)


def test_a_blocked_spawn_loses():
    game = Pills(0x8988, 1, {"level": 20, "speed": "hi"})
    hold(game, Buttons.DOWN, 600)
    assert game.outcome == Outcome(None, "topped out")


def test_solo_play_goes_up_a_level_and_twenty_four_repeats():
    game, levels = Pills(0x8988, 1, {"level": 23, "bottles": 3}), []
    while not game.outcome:
        levels.append(game.players[0].level)
        arrange(game, "RRR:ry,yy")
        wait_for(game, Phase.FALLING)
        drop(game, 3, 15, 0)
        while game.break_frames:
            hold(game)
    assert (levels, game.outcome) == ([23, 24, 24], Outcome(0, "cleared"))


def test_two_players_share_a_layout_only_on_the_same_level():
    same, other = Pills(77, 2), Pills(77, 2, {"level2": 3, "speed2": "hi"})
    assert same.bottles[0].tolist() == same.bottles[1].tolist() == Pills(77).bottles[0].tolist()
    assert [(other.players[s].viruses, other.players[s].speed) for s in (0, 1)] == [
        (44, 1),
        (16, 2),
    ]


def test_a_combo_sends_its_colours_when_the_rival_next_locks():
    game = steering("...RY/...RY/...RY..B:ry,yy", 2)
    drop(game, 3, 12, 0)
    assert (game.players[0].attack, game.players[1].garbage_received) == (2, 0)
    wait_for(game, Phase.ATTACK, 1)
    first = game.frame % 4
    hold(game)
    top = [bottle.colour_at(game.bottles[1], x, 0) for x in range(8)]
    assert {x: c for x, c in enumerate(top) if c != bottle.EMPTY} == {first: 1, first + 4: 0}
    assert (game.players[0].attack, game.stats(0)["garbage_sent"]) == (0, 2)


def test_a_single_line_sends_nothing():
    game = steering("RRR....B:ry,yy", 2)
    drop(game, 3, 15, 0)
    assert game.players[0].attack == 0


def test_three_rounds_take_the_match_and_topping_out_together_is_no_win():
    game = Pills(0x8988, 2, {"level": 20})
    while not game.outcome:
        game.run([bytes([Buttons.DOWN]) * 999, bytes(999)])
    assert (game.outcome, game.round) == (Outcome(1, "topped out"), 3)
    game = Pills(0x8988, 2, {"level": 20})
    while not game.outcome:
        game.run([bytes(999), bytes(999)])
    assert (game.outcome, game.players[0].wins) == (Outcome(None, "round limit"), 0)


def test_a_move_is_taken_only_in_instant_mode_and_only_at_a_lock_position():
    with pytest.raises(IllegalMoveError, match="control=instant"):
        steering(SPARE + ":rb,yy").step([pack(0, 15, 0)])
    game = steering(SPARE + ":rb,yy", control="instant")
    for move in (pack(0, 9, 0), 10**30, "0,15,0"):
        with pytest.raises(IllegalMoveError, match="not a lock position"):
            game.step([move])
    game.step([pack(0, 15, 2)])
    assert board_of(game.bottles[0]) == "b-r.....B"
