"""A person's way to a move: pick a piece, then where it lands."""

from collections.abc import Sequence

from playertwo import Array
from playertwo.games.checkers import board
from playertwo.games.checkers.rules import RULES


def refusal(state: Array, text: str) -> str:
    """Why a move that begins with this square is not legal; empty if `text` names no square."""
    first = text.lower().replace("x", "-").partition("-")[0].strip()
    if not (first.isascii() and first.isdigit() and len(first) <= 2):
        return ""
    legal = RULES.moves(state)
    own = [board.move_name(move) for move in legal if board.route_of(move)[0] == int(first)]
    if own:
        return f"From {first}, the whole move is {' or '.join(own)}"
    if int(first) not in board.squares_of(int(state[state[board.SIDE]])):
        return f"You have no piece on {first}"
    jump = ": you have to jump" if any(map(board.jumps_in, legal)) else ""
    return f"The piece on {first} cannot move{jump}"


class Picking:
    """The squares that a person has picked so far in one move."""

    def __init__(self, state: Array, legal: Sequence[int]) -> None:
        self._state = state
        self._routes = {board.route_of(move): move for move in legal}
        #: The piece, and the landings chosen so far.
        self.path: tuple[int, ...] = ()
        #: Why the latest pick was refused.
        self.message = ""

    @property
    def open_routes(self) -> list[tuple[int, ...]]:
        return [route for route in self._routes if route[: len(self.path)] == self.path]

    def pick(self, square: int | None) -> int | None:
        """Returns the move once only one fits. None, or a wrong square, starts again."""
        self.message, routes, depth = "", self.open_routes, len(self.path)
        onward = [route for route in routes if route[depth] == square]
        ending = [route for route in routes if route[-1] == square and square != route[0]]
        if depth and len(onward or ending) == 1:
            return self._routes[(onward or ending)[0]]
        if square and onward:
            self.path += (square,)
        elif depth and ending:
            self.message = "Several routes end there: pick each landing"
        elif square and self.path[:1] != (square,) and any(r[0] == square for r in self._routes):
            self.path = (square,)
        else:
            own = square in board.squares_of(int(self._state[self._state[board.SIDE]]))
            if own and self.path[:1] != (square,):
                self.message = refusal(self._state, str(square))
            self.path = ()
        return None
