"""Pig, a dice game, played by tree search. The one thing that chance adds is `odds`.

playertwo play pig.py --vs gambler@5
playertwo match pig.py ace@8 banker@3
"""

from dataclasses import dataclass, replace

from playertwo import Number, Rules

GOAL = 50


@dataclass(frozen=True)
class Table:
    scores: tuple[int, int] = (0, 0)
    player: int = 0
    pot: int = 0
    rolling: bool = False


class Pig(Rules):
    """Roll to fill the pot, and hold to bank it. A 1 loses the pot. First to 50."""

    style = (
        Number("banked", 1.0, 0, 10, "Its points so far"),
        Number("pot", 1.0, 0, 10, "Its points that are still at risk"),
    )

    def start(self):
        return Table()

    def turn(self, table):
        return table.player

    def moves(self, table):
        if table.rolling:
            return range(1, 7)
        return ["roll", "hold"] if table.pot else ["roll"]

    def odds(self, table):
        return [1] * 6 if table.rolling else []

    def play(self, table, move):
        if move == "roll":
            return replace(table, rolling=True)
        if move == 1:
            return Table(table.scores, 1 - table.player)
        if move == "hold":
            scores = list(table.scores)
            scores[table.player] += table.pot
            return Table(tuple(scores), 1 - table.player)
        return Table(table.scores, table.player, table.pot + move)

    def outcome(self, table):
        return table.player if table.scores[table.player] + table.pot >= GOAL else None

    def features(self, table, seat):
        return {"banked": table.scores[seat], "pot": table.pot if seat == table.player else 0}

    def show(self, table):
        return f"Scores {table.scores[0]} to {table.scores[1]}, with {table.pot} in the pot"
