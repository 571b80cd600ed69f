"""What a search would gain by keeping its table or tree from one move to the next."""

import random
from typing import Any

import numpy as np

from benchmarks import four
from benchmarks.common import FRESH_SEED, heading, row
from playertwo import End
from playertwo.core.model import Model, model_of
from playertwo.games.checkers import Checkers
from playertwo.lab.stats.tally import Tally
from playertwo.opponent.game_info import info_of
from playertwo.search.alphabeta import AlphaBeta
from playertwo.search.catalogue import full_style, style_numbers
from playertwo.search.chooser import Request
from playertwo.search.selective import Selective
from playertwo.search.tree import TreeSearch

OPENING_MOVES, MOST_MOVES = 4, 200
TABLE_SIZE = 500_000


class Fresh:
    """Mixed into a search, so that a match can tell it what is played."""

    def new_game(self) -> None:
        pass

    def note(self, move: int) -> None:
        pass


class KeptTable(Fresh):
    """The best moves that earlier searches found are tried first."""

    def new_game(self: Any) -> None:
        table = type(self._states).table(self._states, TABLE_SIZE)
        self._states.table = lambda size: table


class KeptTree(Fresh):
    """The subtree below the moves that were played is the next search's tree."""

    def new_game(self: Any) -> None:
        self._present = None

    def note(self: Any, move: int) -> None:
        tree, node = self._tree, self._present
        if node is not None:
            children = range(tree.first[node], tree.first[node] + tree.children[node])
            self._present = next((each for each in children if tree.move[each] == move), None)

    def _begin(self: Any) -> None:
        tree, root = self._tree, self._present
        self._present = 0
        if root is None or tree.children[root] == 0 or tree.settled[root]:
            TreeSearch._begin(self)
            return
        size = self._progress.size[0]
        is_kept, count = np.arange(size) == root, 0
        while count != is_kept.sum():
            count = is_kept.sum()
            is_kept |= is_kept[tree.parent[:size]]
        kept, new_place = np.flatnonzero(is_kept), np.cumsum(is_kept) - 1
        rows = [field.reshape(len(tree.parent), -1) for field in tree]
        saved = [each[kept] for each in rows]
        TreeSearch._begin(self)
        for each, values in zip(rows, saved, strict=True):
            each[:count] = values
        tree.parent[1:count], tree.parent[0] = new_place[tree.parent[1:count]], 0
        tree.first[:count] = new_place[np.where(tree.children[:count], tree.first[:count], 0)]
        self._children = [self._moves.index(move) for move in tree.move[1 : 1 + len(self._moves)]]
        self._progress.size[0], self._progress.glanced[0] = count, len(self._moves)


def first_seats_score(model: Model, players: list[Any], budgets: list[int], seed: int) -> float:
    luck, state = random.Random(seed), model.rules.start()
    style = full_style(style_numbers(model), {})
    for player in players:
        player.new_game()
    for number in range(MOST_MOVES):
        seat = model.turn(state)
        if number < OPENING_MOVES:
            move = luck.choice(model.moves(state))
        else:
            request = Request(state, style, seat, budgets[seat], luck.getrandbits(32), exact=False)
            players[seat].start(request)
            players[seat].run()
            move = players[seat].ranking().best
        for player in players:
            player.note(move)
        state = model.play(state, move)
        if (outcome := model.outcome(state)) is not None:
            return 0.5 if outcome == End.DRAW else float(outcome == 0)
    return 0.5


def against_fresh(model: Model, search: type, way: type, nodes: int, times: int, games: int) -> str:
    """The score of a search that works in this way, with so many times its rival's nodes."""
    players = [type("Player", (mixed, search), {})(model) for mixed in (way, Fresh)]
    budgets, tally = [times * nodes, nodes], Tally()
    for seed in range(FRESH_SEED, FRESH_SEED + games // 2):
        tally.add(first_seats_score(model, players, budgets, seed))
        tally.add(1 - first_seats_score(model, players[::-1], budgets[::-1], seed))
    low, high = tally.interval
    return f"{tally.score:.1%} ({100 * low:.1f}-{100 * high:.1f})"


def main() -> None:
    heading(
        "Against a fresh search", "Nodes a move", "Games", "Kept", "Fresh, with twice the nodes"
    )
    for name, rules, search, way, nodes, games in (
        ("Alpha-beta, Connect Four", four.Compiled(), AlphaBeta, KeptTable, 50_000, 400),
        ("Selective, checkers", info_of(Checkers).rules, Selective, KeptTable, 20_000, 200),
        ("Tree search, Connect Four", four.NoFeatures(), TreeSearch, KeptTree, 100_000, 400),
    ):
        model = model_of(rules)
        kept = against_fresh(model, search, way, nodes, 1, games)
        row(name, f"{nodes:,}", games, kept, against_fresh(model, search, Fresh, nodes, 2, games))


if __name__ == "__main__":
    main()
