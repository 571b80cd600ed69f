"""Games with dice or points: expectimax beside tree search, and OpenSpiel's solo games."""

import copy
import statistics
import time

import pyspiel

from benchmarks.common import FRESH_SEED, RUNNER, heading, row
from examples.pig import Pig
from playertwo import Rules
from playertwo.bridges import from_openspiel
from playertwo.core.model import model_of
from playertwo.core.rng import Rng
from playertwo.lab import play_match
from playertwo.lab.stats.intervals import mean_of
from playertwo.lab.stats.tally import Tally
from playertwo.search.catalogue import full_style, search_for, style_numbers
from playertwo.search.chooser import Request

#: The processor time that each search may spend on a move, on average.
SECONDS_A_MOVE = 0.005


def backgammon_features(state: pyspiel.State, seat: int) -> dict[str, float]:
    def counts(player: int) -> list[int]:
        """The checkers that are 1 to 24 pips from home."""
        points = [state.board(player, point) for point in range(24)]
        return points[::-1] if player == 0 else points

    def measure(player: int) -> tuple[int, int, int]:
        board, on_bar = counts(player), state.observation_tensor(player)[192]
        pips = sum(pip * count for pip, count in enumerate(board, 1)) + 25 * on_bar
        return pips, board.count(1), sum(count > 1 for count in board)

    own, theirs = measure(seat), measure(1 - seat)
    return {
        "race": theirs[0] - own[0],
        "blots": 4 * (theirs[1] - own[1]),
        "points": 3 * (own[2] - theirs[2]),
    }


class Timed:
    """A search whose budget of nodes follows its speed, so that both have the same time."""

    def __init__(self, rules: Rules, search: str) -> None:
        self.rules = copy.copy(rules)
        self.rules.search = search
        model = model_of(self.rules)
        self.search, self.style = search_for(model)(model), full_style(style_numbers(model), {})
        self.seconds, self.moves, self.budget = 0.0, 0, 100.0

    def move(self, state: object, seconds: float) -> object:
        began = time.process_time()
        seat, budget = self.rules.turn(state), round(self.budget)
        self.search.start(Request(state, self.style, seat, budget, self.moves, exact=False))
        self.search.run()
        best = self.search.ranking().best
        self.seconds, self.moves = self.seconds + time.process_time() - began, self.moves + 1
        step = 0.98 if self.seconds > seconds * self.moves else 1.02
        self.budget = max(1.0, self.budget * step)
        return best


def duel(label: str, rules: Rules, games: int, seconds: float) -> None:
    players, tally = [Timed(rules, "alpha-beta"), Timed(rules, "tree-search")], Tally()
    for index in range(games):
        state, dice = rules.start(), Rng(FRESH_SEED, index // 2)
        while (winner := rules.outcome(state)) is None:
            moves = rules.moves(state)
            if odds := rules.odds(state):
                move = moves[dice.weighted(odds)]
            elif len(moves) == 1:
                move = moves[0]
            else:
                move = players[(rules.turn(state) + index) % 2].move(state, seconds)
            state = rules.play(state, move)
        tally.add(float(winner == index % 2))
    times = (f"{1000 * each.seconds / each.moves:.1f}" for each in players)
    row(label, " and ".join(times), tally.record())


def solo(name: str, games: int) -> None:
    cells = []
    for opponent, count in (("ace@10", games), ("random", 40)):
        rules = from_openspiel(name)
        played = play_match(rules, [opponent], games=count, seed=FRESH_SEED, runner=RUNNER).games
        points = [game.stats[0]["points"] for game in played]
        margin = mean_of(points).margin
        cells.append(
            f"{statistics.fmean(points):,.0f} ± {margin:,.0f}, at worst {min(points):,.0f}, "
            f"in {count} games"
        )
    row(name, *cells)


def main() -> None:
    heading("Expectimax against tree search", "Milliseconds a move", "Expectimax scores")
    duel("Pig", Pig(), 400, SECONDS_A_MOVE)
    duel("Backgammon", from_openspiel("backgammon", backgammon_features), 60, 10 * SECONDS_A_MOVE)
    heading("Mean points", "`ace@10`", "`random`")
    solo("cliff_walking", 40)


if __name__ == "__main__":
    main()
