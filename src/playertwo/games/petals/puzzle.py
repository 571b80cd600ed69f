"""Puzzles: a set board, a few pushes, and kinds to clear."""

import functools
import tomllib
from dataclasses import dataclass
from pathlib import Path

from playertwo import Array, InputError, rank_moves
from playertwo.games.petals import board, notation, puzzle_code
from playertwo.games.petals.rules import PetalsRules

RULES = PetalsRules()
SOLVING_NODES = 200_000_000
_MOST_PUSHES = 8  # the deepest that the look-ahead goes


@dataclass(frozen=True)
class Puzzle:
    """One puzzle, which can be read, written as a code, and solved."""

    #: In the game's notation, such as `r.r:any=1,clear=r`.
    position: str
    author: str = ""
    title: str = ""

    @classmethod
    def read(cls, code: str) -> "Puzzle":
        """The puzzle with this code, or the built-in one with this title."""
        title = " ".join(code.lower().replace("-", " ").split())
        if title in built_in():
            return built_in()[title]
        try:
            author, title, state = puzzle_code.decode(code)
        except InputError as error:
            raise InputError(
                f"{error}. The built-in puzzles are: {', '.join(built_in())}"
            ) from None
        return cls(notation.write(state), author, title)

    @property
    def code(self) -> str:
        return puzzle_code.encode(self.author, self.title, notation.parse(self.position))

    def solve(self, nodes: int = SOLVING_NODES) -> list[str] | None:
        """A shortest solution's moves, or None if there is none.

        Raises InputError if `nodes` for each number of pushes are too few to settle it.
        """
        state = notation.parse(self.position)
        if RULES.outcome(state) is not None:
            return [] if RULES.outcome(state) == 0 else None
        for depth in range(1, pushes_left(state) + 1):
            ranking = depth <= _MOST_PUSHES and rank_moves(
                RULES, state, {"depth": depth}, nodes=nodes
            )
            if ranking and "win" in (best := ranking.candidate(ranking.order()[0])).terms:
                return list(map(RULES.move_name, best.line))
            if not ranking or ranking.depth < depth or len(ranking.values) < len(ranking.moves):
                raise InputError(
                    f"there is no solution in {depth - 1} pushes, and longer ones are beyond "
                    f"the limits of {nodes:,} nodes and {_MOST_PUSHES} pushes"
                )
        return None


def pushes_left(state: Array) -> int:
    return sum(board.allowance(state, way) for way in range(board.ANY_WAY + 1))


@functools.cache
def built_in() -> dict[str, Puzzle]:
    """By title in lower case, easiest first."""
    table = tomllib.loads(Path(__file__).with_name("puzzles.toml").read_text("utf-8"))
    return {title.lower(): Puzzle(text, "playertwo", title) for title, text in table.items()}
