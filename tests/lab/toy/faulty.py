"""Opponents that go wrong on their second throw from the first seat."""

import os

from playertwo import Candidate, Character, Scorer


class Faulty(Scorer):
    def __init__(self, how):
        self.how = how

    def score(self, state, style, random):
        move = "r0"
        if len(state) == 2:
            print("What an opponent prints must not upset its worker.")
            while self.how == "hang":
                pass
            if self.how == "die":
                os._exit(7)
            if self.how == "raise":
                raise KeyError("lost the dart")
            move = "bull's-eye"
        return [Candidate(move, 1.0, (move,), {})]


hanger, dier, raiser, cheat = (
    Character(how, mind=Faulty(how)) for how in ("hang", "die", "raise", "cheat")
)
