"""English draughts as a search sees it."""

from collections.abc import Mapping
from typing import ClassVar

from playertwo import Array, CompiledRules, Kernel, Number
from playertwo.games.checkers import board, endings, evaluation, fen, moves
from playertwo.games.checkers.board import BLACK, KINGS, SIDE, SQUARE_AT, WHITE
from playertwo.games.checkers.originals import BasicScorer


def _legal_moves(state: Array) -> list[int]:
    return RULES.moves(state)


class CheckersRules(CompiledRules):
    """The compiled rules of English draughts."""

    kernel = Kernel(
        moves.list_moves,
        moves.play,
        moves.outcome,
        evaluation.features,
        turn=moves.turn,
        forcing_moves=moves.list_jumps,
    )
    state_size, key_size = board.SIZE, SIDE + 1
    max_moves = 1000  # a king among nine spaced men has hundreds of routes
    nodes_per_frame = 4000
    move_limit = 10_000
    search = "selective"
    style = (
        Number("margin", 60.0, 0, 1e9, "A lead past which a line is searched less deeply"),
        *evaluation.WEIGHTS,
    )
    feature_names = tuple(number.name for number in evaluation.WEIGHTS)
    minds: ClassVar = {"basic": BasicScorer(_legal_moves)}
    example_position = "B:W14,22:B1,3,9"
    notation = fen.HELP + " A move is its whole route, such as 11-15 or 9x18x27."

    def start(self) -> Array:
        return fen.parse(fen.START)

    def known_wins(self, state: Array) -> Mapping[int, int]:
        if endings.moves_to_end(state) % 2 == 0:
            return {}
        lengths = {m: endings.moves_to_end(self.play_listed(state, m)) for m in self.moves(state)}
        return {move: length + 1 for move, length in lengths.items() if length and length % 2 == 0}

    def prepare(self) -> None:
        endings.load()
        super().prepare()

    def observation(self, state: Array, seat: int) -> Array:
        return state[: SIDE + 1]

    def move_name(self, move: int) -> str:
        return board.move_name(move)

    def parse_position(self, text: str) -> Array:
        return self.start() if text.strip().lower() == "start" else fen.parse(text)

    def position_name(self, state: Array) -> str:
        return fen.write(state)

    def show(self, state: Array) -> str:
        kings = board.squares_of(int(state[KINGS]))
        letters = {
            square: letter.upper() if square in kings else letter
            for colour, letter in ((BLACK, "b"), (WHITE, "w"))
            for square in board.squares_of(int(state[colour]))
        }
        lines = []
        for row in range(8):
            squares = [SQUARE_AT.get((column, row), 0) for column in range(8)]
            pieces = " ".join(letters.get(square, ".") if square else " " for square in squares)
            lines.append(pieces + "    " + "".join(f"{square or '':>2}" for square in squares))
        return "\n".join(line.rstrip() for line in lines)


RULES: CheckersRules = CheckersRules()
