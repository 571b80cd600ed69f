"""What `ace` measures in a position. Each feature is its own count less its rival's."""

from playertwo import Array, Number, count_bits
from playertwo.games.checkers import patterns
from playertwo.games.checkers.board import BLACK, BOARD, KINGS, WHITE, mask_of

SIMPLE_WEIGHTS = (
    Number("men", 100.0, -1000, 1000, "Men"),
    Number("kings", 135.0, -1000, 1000, "Kings"),
    Number("back_row", 7.0, -1000, 1000, "Men at home, the bridge twice, while the rival has men"),
    Number("centre", 5.0, -1000, 1000, "Pieces on the eight middle squares"),
    Number("mobility", 2.5, -1000, 1000, "Steps that its pieces could take"),
    Number(
        "advance", 2.0, -1000, 1000, "Rows that its men have come, once half the pieces are gone"
    ),
    Number(
        "trade", 250.0, -1000, 1000, "Its lead as a share of all pieces, so it trades when ahead"
    ),
    Number("chase", -3.0, -1000, 1000, "Steps from the leading side's kings to their prey"),
)

WEIGHTS = (*SIMPLE_WEIGHTS, Number("patterns", 1.0, -100, 100, "What its learned patterns add"))

_TABLES = patterns.load()
_CENTRE = mask_of(10, 11, 14, 15, 18, 19, 22, 23)
_BLACK_HOME, _BLACK_BRIDGE = mask_of(1, 2, 3), mask_of(1, 3)
_WHITE_HOME, _WHITE_BRIDGE = mask_of(30, 31, 32), mask_of(30, 32)
# The squares whose row number has each binary digit set.
_ROW_ONES, _ROW_TWOS, _ROW_FOURS = (
    mask_of(*(square for square in range(1, 33) if (square - 1) // 4 & digit))
    for digit in (1, 2, 4)
)
_ENDGAME_PIECES = 12
_CLOSE_ENOUGH = 2


def features(state: Array, seat: int) -> tuple[float, ...]:
    learned = (1 - 2 * seat) * patterns.value_in(state, _TABLES) / patterns.SCALE
    return simple_features(state, seat) + (learned,)  # noqa: RUF005 (Numba has no starred items)


def simple_features(state: Array, seat: int) -> tuple[float, ...]:
    black, white, kings = state[BLACK], state[WHITE], state[KINGS]
    black_men, white_men = black & ~kings, white & ~kings
    pieces, lead = count_bits(black | white), count_bits(black) - count_bits(white)
    men = count_bits(black_men) - count_bits(white_men)
    empty = BOARD & ~(black | white)
    back_row = _home(black_men, _BLACK_HOME, _BLACK_BRIDGE) * (white_men != 0)
    back_row -= _home(white_men, _WHITE_HOME, _WHITE_BRIDGE) * (black_men != 0)
    mobility = _steps(black, black & kings, empty) - _steps(white & kings, white, empty)
    advance = chase = 0
    if pieces <= _ENDGAME_PIECES:
        advance = _rows(black_men) + _rows(white_men) - 7 * count_bits(white_men)
        if lead > 0:
            chase = _distance(black & kings, white)
        elif lead < 0:
            chase = -_distance(white & kings, black)
    sign = 1.0 - 2 * seat
    return (
        sign * men,
        sign * (lead - men),
        sign * back_row,
        sign * (count_bits(black & _CENTRE) - count_bits(white & _CENTRE)),
        sign * mobility,
        sign * advance,
        sign * lead / max(pieces, 1),
        sign * chase,
    )


def _home(men: int, home: int, bridge: int) -> int:
    return count_bits(men & home) + count_bits(men & bridge)


def _steps(down: int, up: int, empty: int) -> int:
    downward = count_bits(down << 4 & empty) + count_bits(down << 5 & empty)
    return downward + count_bits(up >> 4 & empty) + count_bits(up >> 5 & empty)


def _rows(men: int) -> int:
    return (
        count_bits(men & _ROW_ONES)
        + 2 * count_bits(men & _ROW_TWOS)
        + 4 * count_bits(men & _ROW_FOURS)
    )


def _distance(hunters: int, prey: int) -> int:
    """The steps that the hunters need, in all, to come close to any of the prey."""
    total = 0
    for step in range(1, 7):
        prey = (prey | prey << 4 | prey << 5 | prey >> 4 | prey >> 5) & BOARD
        total += count_bits(hunters & ~prey) * (step >= _CLOSE_ENOUGH)
    return total
