"""A game whose truth is known: each point is worth the same odds, and a dart's colour nothing."""

import math

from playertwo import Candidate, End, Number, Outcome, Rules, Scorer, Signal, TurnGame, View

THROWS = 3
MOVES = [f"{colour}{points}" for points in range(6) for colour in "rb"]


class Thrower(Scorer):
    style = (Number("aim", 1.0), Number("red", 0.0), Number("unused", 0.0))

    def score(self, state, style, random):
        values = (
            style["aim"] * int(move[1]) + style["red"] * (move[0] == "r") + 2 * random()
            for move in MOVES
        )
        return [Candidate(m, value, (m,), {}) for m, value in zip(MOVES, values, strict=True)]


class DartsRules(Rules):
    minds = {"thrower": Thrower()}  # noqa: RUF012

    def start(self):
        return ()

    def turn(self, state):
        return len(state) % 2

    def moves(self, state):
        return MOVES

    def play(self, state, move):
        return (*state, move)

    def outcome(self, state):
        return End.DRAW if len(state) >= 2 * THROWS else None


class Darts(TurnGame):
    name = "darts"
    rules = DartsRules()
    signals = (Signal("thrown"),)
    options = (
        Number("head_start", 0.0, help="Points for the first seat"),
        Number("red_bonus", 0.0, help="Points for each red dart"),
    )

    def judge(self):
        if self.rules.outcome(self.state) is None:
            return None
        worth = [
            x["points"] + self.settings["red_bonus"] * x["reds"] for x in map(self.stats, (0, 1))
        ]
        lead = worth[0] - worth[1] + self.settings["head_start"]
        return Outcome(int(self.rng.random() * (1 + math.exp(-0.6 * lead)) > 1), "judged")

    def view(self, seat):
        view = super().view(seat)
        return _View(view.frame, seat, view.turn, view.position, True)

    def stats(self, seat):
        own = self.state[seat::2]
        return {"points": sum(int(m[1]) for m in own), "reds": sum(m[0] == "r" for m in own)}


class _View(View):
    def signals(self):
        return {"thrown": len(self.position) // 2}
