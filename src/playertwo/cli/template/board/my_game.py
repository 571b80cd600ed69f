"""A small working game. Replace its rules with your own, and run `playertwo check my_game.py`.

Its characters are in my_game_characters/. `playertwo list my_game.py` shows what they can set.
"""

from playertwo import End, Number, Rules

SIDE = 5
MARKS = "XO"
NAMES = [f"{column}{row + 1}" for row in range(SIDE) for column in "abcde"]
# Every four cells in a row, as a slice of the board.
LINES = [
    slice(SIDE * y + x, SIDE * (y + 3 * dy) + x + 3 * dx + 1, SIDE * dy + dx)
    for y in range(SIDE)
    for x in range(SIDE)
    for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1))
    if 0 <= x + 3 * dx < SIDE and y + 3 * dy < SIDE
]


class MyGame(Rules[str, str]):
    """Get four in a row on a board of five by five."""

    # A state can be any object; here it is 25 letters. No method may change the one it is given.

    def start(self) -> str:
        return "." * SIDE**2

    def turn(self, board: str) -> int:
        return board.count("X") - board.count("O")

    def moves(self, board: str) -> list[str]:
        return [name for name, cell in zip(NAMES, board, strict=True) if cell == "."]

    def play(self, board: str, move: str) -> str:
        cell = NAMES.index(move)
        return board[:cell] + MARKS[self.turn(board)] + board[cell + 1 :]

    def outcome(self, board: str) -> int | None:
        """None while the game goes on; then the winner's seat, or a draw."""
        lines = [board[line] for line in LINES]
        for seat, mark in enumerate(MARKS):
            if mark * 4 in lines:
                return seat
        return None if "." in board else End.DRAW

    # Features give characters their styles, as a weight for each. Without `style`, `features` and
    # the characters, you still get an opponent with a level: `ace`.

    style = (
        Number("attack", 1.0, -100, 100, "Its own marks in lines that can still be finished"),
        Number("danger", -1.0, -100, 100, "The same, for its rival"),
    )

    def features(self, board: str, seat: int) -> dict[str, float]:
        mine, theirs = MARKS[seat], MARKS[1 - seat]
        lines = [board[line] for line in LINES]
        return {
            "attack": sum(line.count(mine) ** 2 for line in lines if theirs not in line),
            "danger": sum(line.count(theirs) ** 2 for line in lines if mine not in line),
        }

    # Optional: text for the terminal. Add `draw` and `spot` to appear in the arcade instead.

    def show(self, board: str) -> str:
        rows = [f"{y + 1} " + " ".join(board[SIDE * y : SIDE * (y + 1)]) for y in range(SIDE)]
        return "\n".join(["  a b c d e", *rows])
