"""Connect Four on bit masks, with one set of helpers behind our rules and easyAI's."""

from playertwo import CompiledRules, End, Kernel, Number, Rules, count_bits

# Bit 7 * column + row, from the bottom; the seventh row stays empty.
ORDER = (3, 2, 4, 1, 5, 0, 6)
BOTTOM = sum(1 << 7 * column for column in range(7))
BOARD = BOTTOM * 0x3F
CENTRE, MIDDLE = 0x3F << 21, (0x3F << 14 | 0x3F << 21 | 0x3F << 28)
STYLE = (Number("lead", 1.0),)


def has_four(discs):
    up, across = discs & discs >> 1, discs & discs >> 7
    rising, falling = discs & discs >> 8, discs & discs >> 6
    return up & up >> 2 | across & across >> 14 | rising & rising >> 16 | falling & falling >> 12


def landing(filled, column):
    return filled + (1 << 7 * column) & ~filled


def lead(mine, theirs):
    """The evaluation: discs near the middle."""
    centre = (mine & CENTRE).bit_count() - (theirs & CENTRE).bit_count()
    return 2 * centre + (mine & MIDDLE).bit_count() - (theirs & MIDDLE).bit_count()


class Plain(Rules):
    """A state is (the mover's discs, the other's, the mover's seat)."""

    style = STYLE

    def start(self):
        return 0, 0, 0

    def turn(self, state):
        return state[2]

    def moves(self, state):
        filled = state[0] | state[1]
        return [column for column in ORDER if not filled >> 7 * column + 5 & 1]

    def play(self, state, column):
        mine, theirs, seat = state
        return theirs, mine | landing(mine | theirs, column), 1 - seat

    def outcome(self, state):
        mine, theirs, seat = state
        if has_four(theirs):
            return 1 - seat
        return End.DRAW if mine | theirs == BOARD else None

    def features(self, state, seat):
        mine, theirs, mover = state
        score = lead(mine, theirs)
        return {"lead": score if seat == mover else -score}


def _moves(state, out):
    count, filled = 0, state[0] | state[1]
    for column in ORDER:
        out[count] = column
        count += 1 - (filled >> 7 * column + 5 & 1)
    return count


def _play(state, column):
    mine, theirs = state[0], state[1]
    state[0], state[1], state[2] = theirs, mine | landing(mine | theirs, column), 1 - state[2]


def _outcome(state):
    if has_four(state[1]):
        return 1 - state[2]
    return End.DRAW if state[0] | state[1] == BOARD else None


def _turn(state):
    return state[2]


def _features(state, seat):
    mine, theirs = state[0], state[1]
    score = 2 * (count_bits(mine & CENTRE) - count_bits(theirs & CENTRE))
    score += count_bits(mine & MIDDLE) - count_bits(theirs & MIDDLE)
    return (score if seat == state[2] else -score,)


class Compiled(CompiledRules):
    kernel = Kernel(_moves, _play, _outcome, _features, turn=_turn)
    state_size, max_moves = 3, 8
    style, feature_names = STYLE, ("lead",)


class NoFeatures(CompiledRules):
    kernel = Kernel(_moves, _play, _outcome, turn=_turn)
    state_size, max_moves = 3, 8
    max_positions = 1_000_000
