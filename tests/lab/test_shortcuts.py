"""What lets the lab learn more from each game: the luck of the dice, and a margin that it finds."""

import statistics
from pathlib import Path
from random import Random

import numpy as np
import pytest

from playertwo.lab import Runner, calibrate, play_match, read_results, tune
from playertwo.lab.margins import Margins, luck_by_seed, merits
from playertwo.lab.results import GameResult
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.luck import LUCK, has_luck
from tests.clock import one_second_a_game
from tests.lab.simulated import SimulatedFight

BRAWLERS = """
from playertwo import End, MutableRules, Number

class Brawlers(MutableRules):
    style = (Number("health", 1.0), Number("foe_health", -1.0))
    nodes_per_frame = 50
    def start(self): return dict(hp=[0, 0], side=0, blow=None, turns=0)
    def turn(self, s): return s["side"]
    def moves(self, s): return list(range(SIDES)) if s["blow"] else ["poke", "jab", "swing"]
    def odds(self, s): return [1 + face for face in range(SIDES)] if s["blow"] else []
    def make(self, s, move):
        if not s["blow"]:
            s["blow"] = move
            return
        s["hp"][1 - s["side"]] -= ["poke", "jab", "swing"].index(s["blow"]) + 6 * move / SIDES
        s.update(side=1 - s["side"], blow=None, turns=s["turns"] + 1)
    def outcome(self, s):
        if s["turns"] == 6:
            return End.DRAW if s["hp"][0] == s["hp"][1] else s["hp"].index(max(s["hp"]))
    def features(self, s, seat):
        return {"health": s["hp"][seat], "foe_health": s["hp"][1 - seat]}
"""


def write_brawlers(sides=3, text=BRAWLERS):
    Path("brawlers_characters").mkdir()
    Path("brawlers.py").write_text(text.replace("SIDES", str(sides)))
    Path("brawlers_dial.toml").write_text("[limits]\nnodes = { hardest = 30, easiest = 3 }")


def with_luck(here, games):
    dispatcher = Dispatcher(here, "brawlers.py", None)
    dispatcher.measures_luck = has_luck(dispatcher.kind)
    (played,) = dispatcher.play_duels([(*dispatcher.enter(["random"] * 2), 0, games)], bool)
    return played


@pytest.mark.parametrize("sides", [3, 20])
def test_luck_averages_nothing_and_explains_much_of_a_lead(toy, here, sides):
    write_brawlers(sides)
    games = with_luck(here, 600)
    first_seats = games[::2]  # whose games share no seed
    luck = [game.stats[0][LUCK] for game in first_seats]
    leads = [game.stats[0]["health"] - game.stats[1]["health"] for game in first_seats]
    assert abs(statistics.fmean(luck)) < 3 * statistics.stdev(luck) / len(luck) ** 0.5
    assert statistics.correlation(luck, leads) > 0.7


def test_measuring_luck_changes_no_game_and_only_those_who_ask_see_it(toy, here):
    write_brawlers()
    plain = play_match("brawlers.py", ["random"] * 2, games=10, runner=here).games
    measured = with_luck(here, 10)
    assert [game.inputs for game in plain] == [game.inputs for game in measured]
    assert LUCK not in plain[0].stats[0] and LUCK in measured[0].stats[0]


def test_features_that_fail_in_mid_game_cost_only_that_roll(toy, here):
    line = '        return {"health"'
    write_brawlers(text=BRAWLERS.replace(line, f'        1 / (s["turns"] - 1)\n{line}'))
    assert np.count_nonzero(luck_by_seed(with_luck(here, 20))) > 5


def test_a_calibration_finds_the_margin_and_takes_out_the_luck(toy):
    write_brawlers()
    with one_second_a_game(), Runner(1, timeout=0, store="r.sqlite") as runner:
        result = calibrate("brawlers.py", minutes=5, runner=runner)
    assert result.by in ("health", "foe_health")
    assert sum(LUCK in game.stats[0] for _, game in read_results("r.sqlite")) == result.fit_games


def test_tuning_turns_a_weight_the_right_way_on_few_games(toy, here):
    write_brawlers()
    Path("shy.toml").write_text("[style]\nhealth = 0\nfoe_health = 0.1")
    options = {
        "generations": 3,
        "population": 12,
        "games": 6,
        "check_games": 60,
        "spread": 3,
        "runner": here,
    }
    tuned = tune("brawlers.py", "shy.toml@9", against=["random"], numbers=["foe_health"], **options)
    assert tuned.improved and tuned.character.style["foe_health"] < 0


def fights(seeds, lead=100, seed=0, **options):
    game = SimulatedFight(lambda name, handicap: -lead * handicap, 1e9, seed, **options)
    return game.duel(0, 1, 2 * seeds)


def test_the_margin_is_the_finest_figure_that_follows_the_result_and_does_not_repeat_it():
    def with_more(game):
        own = {**game.stats[0], "won": game.score, "hearts": round(game.stats[0]["health"])}
        return GameResult(0, 0, (0, 1), game.winner, "", 1, (own, {}))

    margins = Margins()
    margins.add(list(map(with_more, fights(3))))
    assert margins.name == ""
    margins.add(list(map(with_more, fights(60))))
    assert margins.name == "health"


def test_a_figure_that_only_tells_the_levels_apart_is_no_margin():
    margins = Margins()
    for game in (games := fights(200)):
        del game.stats[0]["health"]
    assert margins.add(games)["moves"].min() > 0 and margins.name == ""


def test_a_figure_that_only_follows_the_seat_is_no_margin():
    random, margins = Random(1), Margins()

    def game(seat):
        winner = seat if random.random() < 0.85 else 1 - seat
        return GameResult(0, 0, (0, 1), winner, "", 1, ({"moves": 1 - 2 * seat}, {}))

    margins.add([game(index % 2) for index in range(400)])
    assert margins.name == ""


@pytest.mark.parametrize("seed", [33, 39])
def test_much_luck_in_few_lopsided_games_does_not_upset_the_fit(seed):
    def steep(name, handicap=None):
        return -4000 if handicap is None else -1200 * handicap

    assert 50 < SimulatedFight(steep, 40, seed, dice=0.8).fit(["ann"]).scale.step_elo < 600


def test_merits_tell_a_lead_in_half_the_games_that_scores_need():
    games = fights(3000)
    (figures,) = merits([games], Margins())
    scores = np.reshape([game.score for game in games], (-1, 2)).mean(axis=1)
    told = [((each.mean() - 0.5) / each.std()) ** 2 for each in (figures, scores)]
    assert told[0] > 2 * told[1]


def bent(name, handicap=None):
    return -1500 if handicap is None else -100 * handicap - 500 * min(max(handicap, 0), 1) ** 2


def test_the_shortcuts_narrow_the_margins_which_still_hold_the_truth():
    def fits(has_stats):
        games = (SimulatedFight(bent, 300, x, draws=0.3, has_stats=has_stats) for x in range(20))
        return [game.fit(["ann"]) for game in games]

    sharp, plain = fits(True), fits(False)
    margins = [statistics.fmean(fit.step_margin() for fit in each) for each in (sharp, plain)]
    assert margins[0] < 0.8 * margins[1]
    covered = [
        abs(third.value - truth) <= third.margin
        for fit in sharp
        for third, truth in zip(
            fit.thirds(0),
            np.diff([bent("ann", x) for x in fit.ladder(0).handicaps[::6]]),
            strict=True,
        )
    ]
    assert statistics.fmean(covered) > 0.88
