"""A duel in which both players act at once: playertwo play examples/standoff.py --vs reader@6"""

from typing import NamedTuple

from playertwo import End, Number, SimultaneousRules

LIVES, MOST_BULLETS, MOST_ROUNDS = 3, 3, 30


class Duel(NamedTuple):
    lives: tuple = (LIVES, LIVES)
    bullets: tuple = (1, 1)
    rounds: tuple = ()


class Standoff(SimultaneousRules):
    """Load, shoot or duck. A shot hits whoever is loading, and a volley of three always hits."""

    style = (
        Number("lives", 3.0, -100, 100, "Its lives, less its rival's"),
        Number("bullets", 1.0, -100, 100, "Its bullets, less its rival's"),
    )

    def start(self):
        return Duel()

    def moves(self, duel, seat):
        costs = {"load": 0, "duck": 0, "shoot": 1, "volley": MOST_BULLETS}
        return [move for move, cost in costs.items() if cost <= duel.bullets[seat]]

    def play(self, duel, moves):
        lives, bullets = list(duel.lives), list(duel.bullets)
        for seat, move in enumerate(moves):
            gained = {"load": 1, "duck": 0, "shoot": -1, "volley": -MOST_BULLETS}[move]
            bullets[seat] = min(bullets[seat] + gained, MOST_BULLETS)
            if move == "volley" or (move == "shoot" and moves[1 - seat] == "load"):
                lives[1 - seat] -= 1
        return Duel(tuple(lives), tuple(bullets), (*duel.rounds, moves))

    def outcome(self, duel):
        if all(duel.lives) and len(duel.rounds) < MOST_ROUNDS:
            return None
        return End.DRAW if duel.lives[0] == duel.lives[1] else duel.lives.index(max(duel.lives))

    def history(self, duel):
        return duel.rounds

    def features(self, duel, seat):
        return {
            "lives": duel.lives[seat] - duel.lives[1 - seat],
            "bullets": duel.bullets[seat] - duel.bullets[1 - seat],
        }

    def show(self, duel):
        return "\n".join(
            f"Player {seat + 1}: lives {duel.lives[seat]}, bullets {duel.bullets[seat]}"
            for seat in range(2)
        )
