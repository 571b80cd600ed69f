"""A game that is a pseudo-random tree, as plain rules and as compiled ones."""

from playertwo import CompiledRules, End, Kernel, Number, Rules, random_below

STYLE = (Number("worth", 1.0), Number("bonus", 1.0))


def roll(node, salt, count):
    return random_below(node * 31 + salt, count)[0]


def child(node, move):
    return roll(node, 100 + move, 1 << 24)


def ending(node):
    luck = roll(node, 1, 24)
    return -luck if luck < 3 else None  # a win, a draw or a loss


def as_outcome(result):
    return End(result) if result and result < 0 else result


class Tree(Rules):
    style = STYLE

    def moves(self, node):
        return range(1 + roll(node, 0, 4))

    def play(self, node, move):
        return child(node, move)

    def outcome(self, node):
        return as_outcome(ending(node))

    def features(self, node, seat):
        return {"worth": roll(node, 2, 7) / 10}

    def reward(self, node, move, after, style):
        return {"bonus": style["bonus"] * roll(after, 3, 5) / 3}


def _moves(state, out):
    count = 1 + roll(state[0], 0, 4)
    for move in range(count):
        out[move] = move
    return count


def _play(state, move):
    state[0] = child(state[0], move)


def _outcome(state):
    return ending(state[0])


def _features(state, seat):
    return (roll(state[0], 2, 7) / 10,)


def _reward(state, move, after, style):
    return (style["bonus"] * roll(after[0], 3, 5) / 3,)


class CompiledTree(CompiledRules):
    kernel = Kernel(_moves, _play, _outcome, _features, _reward)
    state_size = 1
    style = STYLE
    feature_names = ("worth",)
    reward_names = ("bonus",)

    def at(self, node):
        state = self.new_state()
        state[0] = node
        return state
