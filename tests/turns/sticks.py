"""A small game with a bot of its own."""

from playertwo import OwnBot, Rules


class Sticks(Rules, OwnBot):
    """Whoever takes the last stick wins."""

    def start(self):
        return 21, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return [take for take in (1, 2, 3) if take <= state[0]]

    def play(self, state, take):
        return state[0] - take, 1 - state[1]

    def outcome(self, state):
        return 1 - state[1] if state[0] == 0 else None

    def bot(self, state, seat):
        return min(state[0], 3)
