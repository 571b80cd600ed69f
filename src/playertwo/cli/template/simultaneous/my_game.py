"""A small game in which both players choose at once. Replace its rules with your own, and run
`playertwo check my_game.py`.

Its characters are in my_game_characters/. `playertwo list my_game.py` shows what they can set.
"""

from typing import Any, NamedTuple

from playertwo import End, Number, SimultaneousRules

LIVES, MOST_BULLETS, MOST_ROUNDS = 3, 3, 30
BULLETS_GAINED = {"load": 1, "duck": 0, "shoot": -1, "volley": -MOST_BULLETS}


class Standoff(NamedTuple):
    """The whole state of a game."""

    lives: tuple[int, ...] = (LIVES, LIVES)
    bullets: tuple[int, ...] = (1, 1)
    rounds: tuple[tuple[str, ...], ...] = ()  # for each round so far, every seat's move


class MyGame(SimultaneousRules[Standoff, Any]):
    """Load, shoot or duck. A shot hits whoever is loading, and a volley of three always hits."""

    def start(self) -> Standoff:
        return Standoff()

    def moves(self, state: Standoff, seat: int) -> list[str]:  # type: ignore[override]
        bullets = state.bullets[seat]
        return [move for move, gained in BULLETS_GAINED.items() if bullets + gained >= 0]

    def play(self, state: Standoff, moves: tuple[str, ...]) -> Standoff:
        """One round. `moves` has each seat's."""
        lives, bullets = list(state.lives), list(state.bullets)
        for seat, move in enumerate(moves):
            bullets[seat] = min(bullets[seat] + BULLETS_GAINED[move], MOST_BULLETS)
            if move == "volley" or (move == "shoot" and moves[1 - seat] == "load"):
                lives[1 - seat] -= 1
        return Standoff(tuple(lives), tuple(bullets), (*state.rounds, moves))

    def outcome(self, state: Standoff) -> int | None:
        """None while the game goes on; then the winner's seat, or a draw."""
        lives = state.lives
        if all(lives) and len(state.rounds) < MOST_ROUNDS:
            return None
        return End.DRAW if lives[0] == lives[1] else lives.index(max(lives))

    def history(self, state: Standoff) -> tuple[tuple[str, ...], ...]:
        """Optional: with it, a character can have habits, and learn its rival's."""
        return state.rounds

    # The search judges a long game by its features, and a character has a weight for each.

    style = (
        Number("lives", 3.0, -100, 100, "Its lives, less its rival's"),
        Number("bullets", 1.0, -100, 100, "Its bullets, less its rival's"),
    )

    def features(self, state: Standoff, seat: int) -> dict[str, float]:
        return {
            "lives": state.lives[seat] - state.lives[1 - seat],
            "bullets": state.bullets[seat] - state.bullets[1 - seat],
        }

    # Optional: text for the terminal.

    def show(self, state: Standoff) -> str:
        return "\n".join(
            f"Player {seat + 1}: lives {state.lives[seat]}, bullets {state.bullets[seat]}"
            for seat in range(2)
        )
