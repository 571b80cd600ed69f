import statistics

import pytest

from playertwo import Buttons, Character, InputError, Opponent, Outcome
from playertwo.core.replay import verify
from playertwo.games.cars import Cars, classic
from playertwo.games.cars.state import BALL, CAR, COUNTDOWN, LIVE, PADS, SCORED, SCORES, VX, X, Y
from playertwo.lab import play_match
from tests.matches import frame_by_frame, headless, inputs_of, seat_all

RULES = Cars.rules
ORIGINAL = {"kickoff": "original"}


def game_at(position):
    return Cars.from_position(RULES.parse_position(position), ORIGINAL)


def against_classic(held):
    game, cpu = Cars(0, 2, ORIGINAL), Opponent(Cars, "classic")
    while not game.outcome:
        game.step([held, cpu.update(game.view(1))])
    return game


@pytest.mark.parametrize(
    ("ball", "after"),
    [
        ((80, 40, 0, 0), [(80, 41, 0, 1), (80, 43, 0, 2), (80, 55, 0, 5)]),
        ((80, 136, 20, -7), [(99, 130, 19, -6), (117, 125, 18, -5), (129, 116, -15, -2)]),
        ((80, 10, 0, -20), [(80, 136, 0, 0)] * 3),
        ((20, 70, -25, 0), [(0, 71, 0, 1), (0, 73, 0, 2), (0, 85, 0, 5)]),
    ],
)
def test_the_ball_alone(ball, after):
    assert [classic.predict(ball, ticks) for ticks in (1, 2, 5)] == after


def test_the_pads_are_first_read_on_tick_sixty():
    game, changes = Cars(0, 2, ORIGINAL), {}
    while not game.state[PADS]:
        game.step([Buttons.RIGHT, None])
        changes.setdefault(int(game.state[COUNTDOWN]), game.frame)
    assert (changes, game.frame) == ({3: 1, 2: 9, 1: 34, 0: 59}, 60)


def test_a_held_jump_is_one_jump():
    game, heights = game_at("30,140,0,0,0/140,140,0,0,0/80,136,0,0"), []
    for _ in range(24):
        game.step([Buttons.A, None])
        heights.append(game.state[Y])
    assert heights[:12] == [130, 121, 113, 106, 100, 95, 91, 88, 86, 85, 85, 86]
    assert heights[19:] == [130, 140, 140, 140, 140]


def test_a_goal_blasts_both_cars_cuts_the_second_pad_and_counts_an_own_goal():
    game = game_at("30,66,-9,0,0/140,140,0,0,0/20,68,0,0")
    game.step([None, None])
    assert (game.state[SCORES + 1], game.state[VX], game.state[CAR + VX]) == (1, 15, 15)
    assert (game.stats(0)["own_goals"], game.stats(1)["own_goals"]) == (1, 0)
    game.step([Buttons.LEFT, Buttons.LEFT])
    assert (game.state[SCORED], *game.state[PADS : PADS + 2]) == (1, 2, 0)


def test_holding_right_and_a_beats_the_original_five_nil():
    game = against_classic(Buttons.RIGHT | Buttons.A)
    assert (game.outcome, game.frame, game.stats(1)["goals"]) == (Outcome(0, "five goals"), 905, 0)


def test_its_mirror_image_beats_it_and_an_idle_car_stalls_it():
    game = headless(Cars, 0, ["classic", "classic"], ORIGINAL).game
    assert (game.outcome.winner, game.frame, game.stats(1)["goals"]) == (0, 1460, 0)
    assert against_classic(Buttons.NONE).outcome == Outcome(None, "time limit")


def test_varied_kickoffs_follow_the_seed_and_a_still_ball_is_kicked_off_again():
    starts = [tuple(Cars(seed).state[[X, CAR + X, BALL + X]]) for seed in (1, *range(40))]
    assert len(set(starts)) == 40
    assert all(16 <= a <= 56 and 104 <= b <= 144 and 70 <= c <= 90 for a, b, c in starts)
    game = Cars(1)
    game.run([bytes(159)] * 2)
    assert (game.stats(0)["stalls"], game.state[LIVE]) == (1, 0)


def test_a_point_with_a_ball_that_keeps_moving_still_ends():
    game = Cars(1)
    while not game.stats(0)["stalls"]:
        game.state[BALL + Y] = 100 + 20 * (game.frame % 2)
        game.step([None, None])
    assert game.frame == 58 + 1200


@pytest.mark.parametrize(
    ("repair", "position", "published", "repaired"),
    [
        ({"jump_repaired": 1}, "20,140,0,0,0/140,140,0,0,0/60,50,0,0", "a", "left"),
        ({"diagonals_repaired": 1}, "20,140,0,0,0/120,100,0,0,230/40,30,0,0", "left", "left+b"),
        ({"look_ahead": 2}, "20,140,0,0,0/100,140,0,0,0/70,136,12,0", "right", "left+b"),
    ],
)
def test_each_quirk_is_a_setting(repair, position, published, repaired):
    state = RULES.parse_position(position)
    pads = [
        Opponent(RULES, Character("c", style=style)).decide(state).move for style in ({}, repair)
    ]
    assert list(map(RULES.move_name, pads)) == [published, repaired]


def test_a_match_is_the_same_headless_stepped_and_replayed():
    specs = ["ace@6", "classic@7"]
    recorder = headless(Cars, 5, specs, until=700)
    assert inputs_of(frame_by_frame(Cars, 5, seat_all(Cars, specs), until=700)) == inputs_of(
        recorder
    )
    verify(Cars, recorder.replay())


def test_ace_wins_from_both_seats_and_the_others_have_their_habits():
    assert play_match(Cars, ["ace", "classic"], games=2).score == 1
    games = play_match(Cars, ["keeper@7", "flyer@7"], games=4).games

    def keepers_lead(name):
        return statistics.fmean(game.stats[0][name] - game.stats[1][name] for game in games)

    assert keepers_lead("in_own_half") > 0.1 and keepers_lead("in_air") < -0.2


def test_ace_s_dial_works():
    assert play_match(Cars, ["ace@9", "ace@3"], games=6).score >= 5 / 6


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1,2,3", "For example"), ("300,0,0,0,0/0,0,0,0,0/0,0,0,0", "nearest is 255")],
)
def test_a_bad_position_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        RULES.parse_position(text)
