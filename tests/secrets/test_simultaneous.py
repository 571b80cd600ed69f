import json
from collections import Counter

import pytest

from benchmarks.simultaneous import exploitability
from playertwo import (
    Character,
    IllegalMoveError,
    InputError,
    Number,
    Opponent,
    RulesError,
    TurnGame,
    rank_moves,
)
from playertwo.cli.template.simultaneous.my_game import MyGame as Standoff
from playertwo.lab import check, play_match
from tests.commands import playertwo
from tests.secrets.games import (
    THROWS,
    Auction,
    Bidding,
    BlindBids,
    Goof,
    PlainGoof,
    Throws,
    variant,
)

BEATS = dict(zip(THROWS, (*THROWS[1:], THROWS[0]), strict=True))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    "stakes", [[[0, -1, 2], [1, 0, -5], [-2, 5, 0]], [[9, -1], [-1, 1]], [[3, 1, 4], [2, 0, -6]]]
)
def test_its_odds_are_near_the_equilibrium_that_linear_programming_finds(stakes, seat):
    assert exploitability(stakes, seat, seed=0, level=10) < 0.05


def test_its_moves_follow_its_odds_and_no_default_seed_gives_them_away():
    for seeds in (range(60), [None] * 60):
        moves = Counter(Opponent(Throws(), level=7, seed=s).decide([]).move for s in seeds)
        assert len(moves) == 3


def test_the_second_seat_has_no_advantage():
    games = play_match(variant(Throws, rounds=3), ["ace@6", "ace@6"], games=60).games
    wins = Counter(game.seats[game.winner] for game in games if game.winner is not None)
    assert min(wins.values()) > 12


def wins(self, log, seat):
    return {"wins": self.points(log[-8:], seat)}


def points_against(person, character, level, rounds=60, seed=3):
    """The person's lead, in the game's own loop."""
    rules, log = variant(Throws, rounds=rounds, style=[Number("wins", 1.0)], features=wins), []
    character = Character("cpu", style=character)
    cpu = Opponent(rules, character, level, seed=seed, slice_ms=None)
    while rules.outcome(log) is None:
        if (move := cpu.update(log)) is not None:
            log = rules.play(log, (person(log), move))
    return rules.points(log, 0) - rules.points(log, 1)


def punishing_repeats(log):
    return BEATS[log[-1][1]] if log else "rock"


def test_a_weak_level_and_a_stubborn_character_can_be_read_and_a_strong_level_cannot():
    assert points_against(punishing_repeats, {}, 1) > 25
    assert points_against(punishing_repeats, {"repeats": 0.7}, 8) > 25
    assert points_against(punishing_repeats, {}, 8) < 15


@pytest.mark.parametrize("habit", [lambda log: "rock", lambda log: THROWS[len(log) % 3]])
def test_a_character_that_adapts_punishes_a_habit(habit):
    assert sum(points_against(habit, {"adapts": 0.9}, 8, seed=seed) for seed in (0, 1)) < -40


def test_instinct_leans_to_the_move_that_the_features_like():
    def odds(**style):
        hoarder = Character("hoarder", style={"lives": 0, **style})
        return Opponent(Standoff(), hoarder, 10, seed=0).decide(Standoff().start()).ranking.odds

    assert odds(instinct=0.8)[0] == pytest.approx(0.8 + 0.2 * odds()[0])


def test_compiled_rules_decide_as_plain_ones_do():
    decisions = [
        Opponent(rules, level=9, seed=2).decide(rules.roll(rules.start(), 2))
        for rules in (Goof(), PlainGoof())
    ]
    assert decisions[0].ranking.odds == decisions[1].ranking.odds != [0.25] * 4
    assert decisions[0].ranking.values == decisions[1].ranking.values


@pytest.mark.parametrize("rules", [Standoff, Bidding, Goof, Throws])
def test_sound_games_pass_the_check(rules):
    assert check(rules, games=2) == []


@pytest.mark.parametrize(("rules", "games"), [(Goof, 60), (Bidding, 40), (BlindBids, 120)])
def test_it_beats_random(rules, games):
    assert play_match(rules, ["ace@7", "random"], games=games).score > 0.53


def test_a_tree_with_no_room_for_every_pair_of_moves_still_avoids_a_bad_one():
    rules = variant(PlainGoof, max_positions=12)
    assert Opponent(rules, level=9, seat=0, seed=0).decide([9, 6, 1, 4, 0]).ranking.odds[1] > 0.9


def test_a_seat_that_sits_out_gives_no_move():
    auction = Auction([[1], [2], []], [], 4)
    cpu = Opponent(Bidding(), level=10, seed=0)
    assert all(cpu.update(auction) is None for _ in range(100))
    with pytest.raises(InputError, match="third player has no move"):
        cpu.decide(auction)


def test_an_evaluator_and_a_game_of_its_own_get_the_game_s_own_states():
    class Short(TurnGame):
        rules = variant(Throws, rounds=2)

    kinds = set()
    judge = Character("judge", evaluator=lambda log, seat: kinds.add(type(log)) or 0.0)
    assert play_match(Short, [(judge, 3), "random"], games=1).games[0].stats[0]["moves"] == 2
    assert kinds == {list}


def test_explain_shows_the_odds_and_a_replay_plays_back(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = "standoff.py"
    assert "hoarder@7 reader@3" in playertwo(f"new {game} --kind simultaneous").out
    found = json.loads(playertwo(f"explain {game} ace@7 load,load --seat 2 --json").out)
    assert sum(each["odds"] for each in found["candidates"]) == pytest.approx(1)
    assert "Odds" in playertwo(f"explain {game} mule@7 start").out
    playertwo(f"match {game} ace@3 mule@3 --games 1 --replays", tmp_path / "replays")
    (replay,) = (tmp_path / "replays").iterdir()
    assert "ace@3.0: " in playertwo(f"replay --game {game}", replay).out


def appending(self, log, moves):
    log.append(moves)
    return log


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"moves": lambda self, log: THROWS}, r"must take \(self, state, seat\)"),
        ({"play": lambda *_: None}, "returned None"),
        ({"play": appending}, "changes the state"),
        ({"odds": lambda *_: [1, 1]}, "return a dict"),
        ({"odds": lambda self, log: {"x": 1} if log else {}, "rounds": 2}, "needs roll"),
        ({"history": lambda *_: ["rock"]}, "a tuple for each round"),
        ({"search": "information-sets"}, "use regret-matching"),
    ],
)
def test_a_mistake_in_the_rules_is_named(changes, message):
    with pytest.raises(RulesError, match=message):
        Opponent(variant(Throws, **changes), level=5).decide([])


def test_other_misuse():
    with pytest.raises(RulesError, match=r"`adapts` needs Bidding.history"):
        Opponent(Bidding(), Character("x", style={"adapts": 1}), 5).decide(Auction(prize=1))
    with pytest.raises(InputError, match="use Opponent"):
        rank_moves(Throws(), [])
    with pytest.raises(RulesError, match="states are int64"):
        variant(Goof, state_type="int8")
    with pytest.raises(IllegalMoveError):
        Goof().play(Goof().start(), (0, 7))
    with pytest.raises(IllegalMoveError):
        Goof().roll(Goof().start(), 7)
