"""Games whose states have any number of objects, for `large_states`.

Run as a script in the root of either version, with a kind of game and a number of objects. It plays
at 60 frames a second, and prints how long each call of `update` took.
"""

import json
import sys
import time

import playertwo
from benchmarks.common import frame_loop
from playertwo import (
    ActionRules,
    Buttons,
    End,
    MutableRules,
    Number,
    Opponent,
    RealTimeRules,
    Rules,
)

FRAMES = 600
#: After so many frames with no move, one is made for the opponent, so that the state changes.
PATIENCE = 150


class Cell:
    def __init__(self, number):
        self.number, self.owner, self.goods = number, None, "wood"


class Land:
    """A map, and two players' places on it."""

    def __init__(self, cells, places=(0, 0), moves=0):
        self.cells, self.places, self.moves = cells, list(places), moves


class Walking(Rules):
    """Each new state points at the same map."""

    style = (Number("ahead", 1),)

    def turn(self, land):
        return land.moves % 2

    def moves(self, land):
        return [1, 2, 3]

    def play(self, land, steps):
        after = Land(land.cells, land.places, land.moves + 1)
        after.places[self.turn(land)] += steps
        return after

    def outcome(self, land):
        return End.DRAW if land.moves > 500 else None

    def features(self, land, seat):
        return {"ahead": land.places[seat] - land.places[1 - seat]}


class Claiming(MutableRules):
    """Each move changes the map, so each node copies all of it."""

    style, turn, moves = Walking.style, Walking.turn, Walking.moves
    outcome, features = Walking.outcome, Walking.features

    def make(self, land, steps):
        seat = self.turn(land)
        land.places[seat] += steps
        land.cells[land.places[seat] % len(land.cells)].owner = seat
        land.moves += 1


class Racing(RealTimeRules):
    buttons, style = (Buttons.NONE, Buttons.LEFT, Buttons.RIGHT), Walking.style
    features = Walking.features

    def tick(self, land, pads, luck):
        for seat, held in enumerate(pads):
            land.places[seat] += (held == Buttons.RIGHT) - (held == Buttons.LEFT)


class Dropping(ActionRules):
    controls = {Buttons.LEFT: "left", Buttons.RIGHT: "right", Buttons.A: "drop"}  # noqa: RUF012
    drop, seats, style = Buttons.A, 1, Walking.style

    def start(self, seed):
        return Land([])

    def step(self, land, keys):
        pressed = keys[0].pressed
        land.places[0] = min(4, max(0, land.places[0] + ("right" in pressed) - ("left" in pressed)))
        if "drop" in pressed:
            land.places, land.moves = [0, land.places[1] + land.places[0]], land.moves + 1

    def outcome(self, land):
        return None

    def board(self, land, seat):
        return land

    def decision(self, land):
        return land.moves

    def pose(self, land):
        return land.places[0]

    def features(self, land):
        return {"ahead": land.places[1]}


def declared(kind):
    return type(kind.__name__, (kind, playertwo.Copying), {"unchanging": ["cells"]})


KINDS = {
    "`Rules` that point at a map": lambda: Walking,
    "`MutableRules`, copied for each node": lambda: Claiming,
    "`RealTimeRules`": lambda: Racing,
    "`RealTimeRules`, with the map `unchanging`": lambda: declared(Racing),
    "`ActionRules`": lambda: Dropping,
}


class Loop:
    def __init__(self, rules, objects):
        self.rules, self.land = rules, Land([Cell(number) for number in range(objects)])
        self.cpu, self.waited = Opponent(rules, level=3), 0

    def frame(self):
        rules, land = self.rules, self.land
        began = time.perf_counter()
        answer = self.cpu.update(land)
        taken = time.perf_counter() - began
        if isinstance(rules, ActionRules):
            rules.step(land, [answer])
        elif isinstance(rules, RealTimeRules):
            rules.tick(land, [0, answer], 0.5)
        elif answer or self.waited == PATIENCE:
            self.waited = 0
            if isinstance(rules, MutableRules):
                rules.make(land, answer or 1)
            else:
                self.land = rules.play(land, answer or 1)
        self.waited += 1
        return taken


if __name__ == "__main__":
    loop = Loop(KINDS[sys.argv[1]]()(), int(sys.argv[2]))
    print(json.dumps(frame_loop(loop.frame, FRAMES)))
