"""Games for points: a solo score, placings and teams."""

import dataclasses

import pytest

from playertwo import CompiledRules, End, Kernel, Outcome, Points, Rules, RulesError, rank_moves
from playertwo.arcade.endings import announcement
from playertwo.core.loading import find_game
from playertwo.core.replay import verify
from playertwo.lab import Runner, check, play_match, read_results, tournament
from tests.commands import playertwo
from tests.matches import headless


class Draft(Rules, Points):
    """Each in turn takes a card, until all have two. (cards left, each seat's points)"""

    nodes_per_frame = 150
    seats = 3

    def start(self):
        return tuple(range(1, 2 * self.seats + 2)), (0,) * self.seats

    def turn(self, state):
        return (2 * self.seats + 1 - len(state[0])) % self.seats

    def moves(self, state):
        return state[0]

    def play(self, state, card):
        points = list(state[1])
        points[self.turn(state)] += card
        return tuple(each for each in state[0] if each != card), tuple(points)

    def outcome(self, state):
        return End.DRAW if len(state[0]) == 1 else None

    def points(self, state, seat):
        return state[1][seat]


class Solo(Draft):
    seats = 1


class Partners(Draft):
    seats, teams = 4, ("we", "we", "they", "they")


def test_among_three_the_score_is_the_share_of_rivals_beaten():
    result = play_match(Draft, ["idle", "ace", "idle"], games=3)
    assert [game.stats[1]["points"] for game in result.games] == [13] * 3
    assert [game.share(1) for game in result.games] == [1] * 3
    assert [game.score for game in result.games] == [0, 0.5, 0.5]
    assert result.interval[0] < result.score == pytest.approx(1 / 3)


def test_partners_share_a_result():
    game = headless(find_game(Partners), 0, ["idle", "ace", "idle", "idle"]).game
    assert (game.outcome.winner, game.outcome.placings) == (0, (1, 1, 0, 0))
    assert announcement(game.outcome, ["Ann", "Bo", "Cy", "Di"]) == "Ann and Bo win"


def test_two_entrants_take_a_team_each_and_their_games_are_stored_whole(tmp_path):
    with Runner(1, timeout=0, store=tmp_path / "games.sqlite") as runner:
        found = tournament(Partners, ["ace@9", "idle"], games=2, runner=runner)
    assert [(each.name, each.score) for each in found.standings] == [("ace@9.0", 1), ("idle", 0)]
    stored = [game for _, game in read_results(tmp_path / "games.sqlite")]
    assert [(game.seats, game.stats[0]["placing"]) for game in stored] == [((0, 1), 1), ((1, 0), 1)]


def test_a_solo_game_is_compared_and_reported_by_its_points(tmp_path):
    with Runner(1, timeout=0) as runner:
        found = tournament(Solo, ["idle", "ace"], games=2, runner=runner)
    assert [each.name for each in found.standings] == ["ace", "idle"]
    ran = playertwo("match tests.lab.test_points:Solo ace --games 2 --jobs 1")
    assert "ace scored a mean of 5 points in 2 solo games" in ran.out


def test_match_reports_placings():
    ran = playertwo("match tests.lab.test_points:Draft ace idle idle --games 3 --jobs 1")
    assert "came first in 3 of 3" in ran.out


@pytest.mark.parametrize("search", ["alpha-beta", "selective"])
def test_two_seats_play_for_the_lead(search):
    rules = type("Duel", (Draft,), {"seats": 2, "search": search})()
    best = rank_moves(rules, rules.start()).candidates()[0]
    assert (best.move, best.score.proved, best.score.lead) == (5, "win", 2)


def test_a_replay_from_before_the_game_had_points_still_opens():
    replay = headless(find_game(Draft), 0, ["ace", "idle", "idle"]).replay()
    verify(find_game(Draft), dataclasses.replace(replay, outcome=Outcome(0, "won")))
    with pytest.raises(ValueError, match="records a win for the second player"):
        verify(find_game(Draft), dataclasses.replace(replay, outcome=Outcome(1, "won")))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"points": lambda self, state, seat: state[1]}, "return one number"),
        ({"points": lambda self, state, seat: float("nan")}, "return one number"),
        ({"points": lambda self, state: 0}, r"must take \(self, state, seat\)"),
        ({"teams": (0, 1)}, "each of the 3 seats"),
    ],
)
def test_mistakes_are_named(changes, words):
    kind = type("Mine", (Draft,), changes)
    assert check(kind, games=1)
    with pytest.raises(RulesError, match=words):
        rank_moves(kind(), kind().start())


def _cards(state, out):
    count = 0
    for card in range(1, 8):
        out[count] = card
        count += 1 - (state[0] >> card & 1)
    return count


def _take(state, card):
    state[2 + state[1] % 3] += card
    state[0], state[1] = state[0] | 1 << card, state[1] + 1


class CompiledDraft(CompiledRules):
    kernel = Kernel(
        _cards,
        _take,
        outcome=lambda state: End.DRAW if state[1] == 6 else None,
        turn=lambda state: state[1] % 3,
        points=lambda state, seat: state[2 + seat],
    )
    state_size, seats = 5, 3


def test_compiled_rules_play_for_points_alike():
    plain, fast = (rank_moves(kind(), kind().start(), nodes=900) for kind in (Draft, CompiledDraft))
    assert (plain.nodes, plain.candidates()) == (fast.nodes, fast.candidates())
    assert check(Draft, games=2) == check(CompiledDraft, games=2) == []
    with pytest.raises(RulesError, match="its Kernel needs `points`"):
        kernel = dataclasses.replace(CompiledDraft.kernel, points=Kernel.points)
        mine = type("Mine", (CompiledDraft, Points), {"kernel": kernel, "points": Draft.points})()
        rank_moves(mine, mine.start())
