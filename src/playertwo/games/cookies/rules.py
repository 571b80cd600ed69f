"""What an opponent of Cookies is given: its script, its pad, and a notation for positions."""

from typing import ClassVar

import numpy as np

from playertwo import Buttons, Choice, InputError, Number, RealTimeRules
from playertwo.games.cookies import board, values
from playertwo.games.cookies.cpu import NineSteps
from playertwo.games.cookies.planner.rules import PlannerRules
from playertwo.games.cookies.seat import Phase, Side, Table
from playertwo.games.cookies.values import BLANK, CURSOR_REST, KINDS, SIDE

_WAYS = (Buttons.UP, Buttons.RIGHT, Buttons.DOWN, Buttons.LEFT)
_WINDOWS = {
    values.window_name(w).replace(" ", ""): w for w in range(BLANK, 2 * len(values.EFFECTS))
}
_DETAILS: dict[str, Number | Choice] = {
    "x": Number("x", 2, 0, SIDE - 1),
    "y": Number("y", 2, 0, SIDE - 1),
    "score": Number("score", 0, 0, values.POINTS_TO_WIN - 1),
    "fuse": Number("fuse", values.FULL_FUSE, 1, values.FULL_FUSE),
    "window": Choice("window", "blank", tuple(_WINDOWS)),
    **{status: Number(status, 0, 0, 9999) for status in ("blind", "panic", "slave")},
}
_PLAIN_BOARD = "HFGKO/FGKOH/GKOHF/KOHFG/OHFGK"
_LONGEST = 400


class CookiesRules(RealTimeRules[Table]):
    """Lists the script and the planner as this game's minds."""

    minds: ClassVar = {"nine-steps": NineSteps, "planner": PlannerRules()}
    buttons = (Buttons.NONE, *_WAYS, *(Buttons.A | way for way in _WAYS))
    example_position = "FGKOF/GKOFY/YYYYG/KOFGK/OFGKY:x=4,window=self-7"
    notation = (
        "Five rows from the top, of H F G K O and Y for Yoshi. After a colon, any of: x and y "
        "(from the bottom), score, fuse, window (such as rival-7, selfblind or blank), and frames "
        "of blind, panic or slave. The rival's side may follow, after a semicolon."
    )

    def copy(self, state: Table) -> Table:
        return state  # nothing in it can be changed

    def observation(self, state: Table, seat: int) -> Table:
        return Table(*(side._replace(cells=side.visible) for side in state))

    def parse_position(self, text: str) -> Table:
        if len(text) > _LONGEST:
            raise InputError(f"a position has at most {_LONGEST} characters")
        own, _, rival = "".join(text.split()).partition(";")
        return Table(_parse_side(own), _parse_side(rival or _PLAIN_BOARD))

    def position_name(self, state: Table) -> str:
        return ";".join(map(_write_side, state))


def rows_of(side: Side, width: int = SIDE, height: int = SIDE) -> str:
    rows = (side.cells[SIDE * y : SIDE * y + width] for y in reversed(range(height)))
    return "/".join("".join(KINDS[kind] for kind in row) for row in rows)


def _write_side(side: Side) -> str:
    window = values.window_name(side.window).replace(" ", "")
    given = {**side._asdict(), "x": side.cursor[0], "y": side.cursor[1], "window": window}
    details = [
        f"{key}={given[key]}" for key, each in _DETAILS.items() if given[key] != each.default
    ]
    return f"{rows_of(side)}:{','.join(details)}".rstrip(":")


def _parse_side(text: str) -> Side:
    letters, _, extras = text.partition(":")
    rows = letters.upper().split("/")
    if [len(row) for row in rows] != [SIDE] * SIDE or "".join(rows).strip(KINDS):
        raise InputError(f"a board is five rows of five of {KINDS}, such as {_PLAIN_BOARD}")
    cells = np.array([[KINDS.index(letter) for letter in row] for row in reversed(rows)], np.uint8)
    if board.find_line(cells, SIDE, SIDE) != board.NO_LINE:
        raise InputError("the board has a complete line, which would have cleared")
    found: dict[str, object] = {key: each.default for key, each in _DETAILS.items()}
    for key, _, value in (extra.partition("=") for extra in extras.split(",") if extra):
        name = Choice("detail", "", tuple(_DETAILS)).parse(key)
        try:
            found[name] = _DETAILS[name].parse(value)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    found["window"] = _WINDOWS[str(found["window"])]
    x, y, *rest = (int(str(value)) for value in found.values())
    return Side(cells.tobytes(), 16 * x + CURSOR_REST, 16 * y + CURSOR_REST, Phase.IDLE, *rest)
