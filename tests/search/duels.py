"""A pseudo-random game for two, with transpositions, double moves, draws and forcing moves."""

from playertwo import CompiledRules, Kernel, Number, Rules
from tests.search.trees import as_outcome, roll

STYLE = (Number("mine", 1.0), Number("theirs", 1.0))
POSITIONS = 61  # few, so that lines often meet


def child(node, move):
    return node - node % POSITIONS + roll(node, 100 + move, POSITIONS)


def width(node):
    return 1 + roll(node, 0, 4)


def ending(node):
    luck = roll(node, 1, 30)
    return luck - 1 if luck < 3 else None  # a draw, or either seat wins


def loud(node):
    return min(width(node), max(roll(node, 5, 8) - 5, 0))


class Duel(Rules):
    style = STYLE

    def turn(self, node):
        return roll(node, 4, 2)

    def moves(self, node):
        return range(width(node))

    def play(self, node, move):
        return child(node, move)

    def outcome(self, node):
        return as_outcome(ending(node))

    def features(self, node, seat):
        return {"mine": roll(node, 10 + seat, 5) / 3, "theirs": roll(node, 11 - seat, 5)}


class LoudDuel(Duel):
    def forcing_moves(self, node):
        return range(loud(node))


class DiceDuel(Duel):
    seats = 3

    def turn(self, node):
        return roll(node, 4, 3)

    def odds(self, node):
        return [1 + move for move in range(width(node))] if node % 3 == 1 else []


def fill(out, count, first):
    for index in range(count):
        out[index] = first + index
    return count


def _play(state, move):
    state[0] = child(state[0], move)


_SHARED = {
    "moves": lambda state, out: fill(out, width(state[0]), 0),
    "play": _play,
    "outcome": lambda state: ending(state[0]),
    "features": lambda s, seat: (roll(s[0], 10 + seat, 5) / 3, roll(s[0], 11 - seat, 5)),
}


class CompiledLoudDuel(CompiledRules):
    kernel = Kernel(
        **_SHARED,
        turn=lambda state: roll(state[0], 4, 2),
        forcing_moves=lambda state, out: fill(out, loud(state[0]), 0),
    )
    state_size = 1
    style = STYLE
    feature_names = ("mine", "theirs")

    def at(self, node):
        return self.new_state() + node


class CompiledDiceDuel(CompiledLoudDuel):
    kernel = Kernel(
        **_SHARED,
        turn=lambda state: roll(state[0], 4, 3),
        odds=lambda state, out: fill(out, width(state[0]) if state[0] % 3 == 1 else 0, 1),
    )
    seats = 3
