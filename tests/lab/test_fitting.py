"""The calibration's fit, on simulated games whose truth is known."""

import statistics

import numpy as np
import pytest

from playertwo.lab.calibrating.curves import Curves, Point, Result
from playertwo.lab.stats.intervals import score_of
from tests.lab.simulated import SimulatedGame

HEAD_STARTS = {"ann": 0, "bob": -80, "weakling": -700}
OUTSIDERS = {"random": -1300, "expert": 150, "novice": -800, "champion": 2000}


def bent(name, handicap=None):
    if handicap is None:
        return OUTSIDERS[name]
    return HEAD_STARTS[name] - 300 * handicap - 700 * max(handicap, 0) ** 3


def true_elos(fit, character):
    name = fit.field.cast[character].name
    return np.array([bent(name, each) for each in fit.ladder(character).handicaps[::2]])


def unevenness(fit):
    return np.std(np.diff(true_elos(fit, 0)))


def lines(game):
    return game.stats[0]["lines"] - game.stats[1]["lines"]


def test_it_evens_a_bent_curve_and_stretches_the_weaker_character():
    fit = SimulatedGame(bent, 60_000, draws=0.3).fit(["ann", "bob"])
    ann, bob = true_elos(fit, 0), true_elos(fit, 1)
    assert np.diff(ann) == pytest.approx(fit.scale.step_elo, rel=0.25)
    assert bob == pytest.approx(ann, abs=45)
    assert fit.ladder(1).handicaps[-1] < 0 == fit.ladder(0).handicaps[-1]


def test_only_the_character_that_runs_out_of_strength_stops_short():
    fit = SimulatedGame(bent, 20_000).fit(["ann", "weakling"])
    ann, weakling = fit.ladder(0), fit.ladder(1)
    assert (ann.highest, ann.handicaps[-1], weakling.handicaps[-1]) == (10, 0, -1)
    assert weakling.highest == pytest.approx(10 - 400 / fit.scale.step_elo, abs=0.7)
    assert true_elos(fit, 1)[:5] == pytest.approx(true_elos(fit, 0)[:5], abs=80)


@pytest.mark.parametrize(("gain", "top_handicap"), [(250, -2), (-100, -1)])
def test_one_that_stops_short_searches_deeper_only_if_that_helps(gain, top_handicap):
    def elo(name, handicap=None):
        if handicap is None or handicap >= -1:
            return bent(name, handicap)
        return bent(name, -1) + gain * (-1 - handicap)

    for seed in range(3):
        weakling = SimulatedGame(elo, 20_000, seed).fit(["ann", "weakling"], least=-2.0).ladder(1)
        assert weakling.handicaps[-1] == top_handicap and weakling.highest < 10


def test_either_end_can_be_pinned():
    fit = SimulatedGame(bent, 40_000).fit(["ann"], pins={1.0: "novice", 10.0: "expert"})
    assert true_elos(fit, 0)[[0, -1]] == pytest.approx([-800, 150], abs=50)
    assert [fit.landmark_levels()[x].value for x in ("novice", "expert")] == pytest.approx([1, 10])


def test_a_pin_that_nobody_reaches_leaves_no_flat_levels():
    fit = SimulatedGame(bent, 10_000).fit(["ann"], pins={10.0: "champion"})
    assert np.diff(true_elos(fit, 0)).min() > 30 and fit.ladder(0).highest == 10
    assert fit.landmark_levels()["champion"].value > 11


def test_pins_the_wrong_way_round_leave_no_dial():
    fit = SimulatedGame(bent, 3_000).fit(["ann"], pins={1.0: "expert", 10.0: "novice"})
    assert fit.scale.is_empty


@pytest.mark.parametrize("margin_of", [lines, lambda game: -lines(game)])
def test_a_margin_makes_few_games_go_further_whichever_way_it_points(margin_of):
    def typical(margin_of):
        games = (SimulatedGame(bent, 6_000, seed, line_noise=60) for seed in range(4))
        return statistics.fmean(unevenness(game.fit(["ann"], margin_of)) for game in games)

    assert typical(margin_of) < 0.8 * typical(None)


@pytest.mark.parametrize("margin_of", [lambda game: 0, lambda game: hash(lines(game)) % 7 - 3])
def test_a_margin_that_means_nothing_does_no_harm(margin_of):
    fit = SimulatedGame(bent, 30_000).fit(["ann"], margin_of)
    assert np.diff(true_elos(fit, 0)) == pytest.approx(fit.scale.step_elo, rel=0.25)


def test_the_forecast_and_the_stated_precision_come_true():
    forecasts, covered = [], []
    for seed in range(5):
        fit = SimulatedGame(bent, 10_000, seed).fit(["ann"], on_forecast=forecasts.append)
        assert forecasts[seed] == pytest.approx(fit.step_margin(), rel=0.5)
        covered += list(abs(np.diff(true_elos(fit, 0)) - fit.scale.step_elo) < fit.step_margin())
    assert statistics.fmean(covered) > 0.9


def test_cheap_games_are_played_more_and_the_budget_is_kept():
    game = SimulatedGame(bent, 20_000)
    game.fit(["ann"])
    played = [(first.level, games) for first, _, games in game.duels if first.level]
    low, high = (sum(n for level, n in played if (level > 7) == x) for x in (False, True))
    assert low > 1.5 * high and 0.9 < game.spent / game.seconds < 1.05


@pytest.mark.parametrize("elo", [0, 100, -100])
def test_a_seat_s_advantage_is_measured(elo):
    found = SimulatedGame(bent, 10_000, first_seat=elo).fit(["ann"]).evidence.first_seat_score()
    assert abs(found.value - score_of(elo)) < 1.5 * found.margin < 0.06


def test_a_steadier_character_is_not_taken_for_a_stronger_one():
    """Both are equal at every handicap, but the second beats itself half as surely again."""
    results, curves = [], Curves([-1, -1], [])
    for low in np.arange(0, 0.9, 0.1):
        for player, step in enumerate((200, 300)):
            pair = Point(player, low), Point(player, low + 0.1)
            results.append(Result(pair, score_of(step), 2000))
        results.append(Result((Point(0, low), Point(1, low)), 0.5, 400))
    curves.fit(results)
    assert all(abs(curves.elo(0, h) - curves.elo(1, h)) < 15 for h in (0, 0.4, 0.8))


def test_an_erratic_landmark_is_placed_between_the_levels_that_it_splits():
    strong, weak, curves = Point(0, 0.2), Point(0, 0.6), Curves([-1], [])
    curves.fit([Result((strong, weak), 0.99, 1000)])
    found = curves.rate([(strong, 40, 100), (weak, 60, 100)])
    assert found.value == pytest.approx((curves.elo(*strong) + curves.elo(*weak)) / 2, abs=1)


def test_the_games_show_a_shallow_rise_but_seldom_one_that_is_not_there():
    def times_shown(elo_of_the_dial, seconds):
        def elo(name, handicap=1):
            return -elo_of_the_dial * handicap

        fits = (SimulatedGame(elo, seconds, seed).fit(["ann"]) for seed in range(8))
        return sum(fit.is_rising for fit in fits)

    assert times_shown(180, 6_000) == 8
    assert times_shown(0, 1_000) <= 1
