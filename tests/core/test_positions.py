"""A position, typed as the moves that lead to it."""

import pytest

from playertwo import IllegalMoveError, Rules


class Log(Rules):
    def __init__(self, *legal):
        self.legal = legal

    def start(self):
        return ()

    def turn(self, log):
        return len(log) % 2

    def moves(self, log):
        return self.legal

    def play(self, log, move):
        return (*log, move)

    def outcome(self, log):
        return None


@pytest.mark.parametrize("text", ["(1, 2),(1, 12)", "(1,2) (1,12)", "1,2 1,12", "1, 2, 1, 12"])
def test_a_tuple_needs_no_parentheses(text):
    assert Log((1, 1), (1, 2), (1, 12)).parse_position(text) == ((1, 2), (1, 12))


def test_the_name_that_was_typed_exactly_is_taken():
    assert Log("(a)", "a", "R", "r").parse_position("a,(a),r,R") == ("a", "(a)", "r", "R")


def test_half_of_a_tuple_is_refused():
    with pytest.raises(IllegalMoveError, match=r"the legal ones are \(1, 2\)"):
        Log((1, 2)).parse_position("1")
