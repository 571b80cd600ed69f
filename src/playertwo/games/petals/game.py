"""A match of Petals: a tug-of-war for two, or a turn trial or a puzzle for one."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from playertwo import (
    Array,
    Choice,
    Game,
    InputError,
    Number,
    Outcome,
    Records,
    Text,
    compiled,
    derive_seed,
)
from playertwo.games.petals import board, frames, growth, notation, values
from playertwo.games.petals.hands import PetalsHands
from playertwo.games.petals.puzzle import RULES, Puzzle, built_in
from playertwo.games.petals.seat import Match, Seat
from playertwo.games.petals.view import SIGNALS, PetalsView

MODES = TUG_OF_WAR, TURN_TRIAL, PUZZLE = ("tug-of-war", "turn-trial", "puzzle")
_FIRST_CURSOR = 3


def _observe(matches: Any, seats: Any, boards: Array, afters: Array, index: int) -> Any:
    """A seat's cursor, held buttons and signals."""
    me, other = seats[index], len(seats) - 1 - index
    rival, duel = seats[other], len(seats) == 2
    signals = (
        board.crowd(boards[index]),
        me.queue,
        (rival.pull - me.pull) / matches[0].goal,
        afters[other, board.CHAIN] * (duel and rival.busy > 0),
        me.lives,
        rival.lives * duel,
        me.garbage_dropped,
        me.lives_lost,
    )
    return board.SIDE * me.y + me.x, me.held, signals


_run = compiled(frames.run, checked=False)
_start = compiled(growth.start, checked=False)
_look = compiled(_observe, checked=False)


class Petals(Game):
    """A puzzle of pushed blocks and chains, after Petal Crash."""

    name = "petals"
    title = "Petals"
    about = "Slide petals into their own colour, and set off chains. After Petal Crash."
    seat_counts = (1, 2)
    options = (
        Choice("mode", TUG_OF_WAR, MODES, "Tug-of-war is for two; solo, it is a turn trial"),
        Choice("spawners", "apart", ("apart", "anywhere"), "apart: not beside their own colour"),
        Number("lives", values.LIVES, 1, 5, "Tug-of-war: hits to lose"),
        Number("goal", values.FIRST_GOAL, 15, 70, "Tug-of-war: the lead in petals that is a hit"),
        Number("turns", 150, 1, 1000, "Turn trial: its length"),
        Text("puzzle", "", "Puzzle: a code, or the title of a built-in one"),
    )
    rules = RULES
    hands = PetalsHands()
    signals = SIGNALS
    default_opponent = "rosalia"
    scene = "playertwo.games.petals.scene:PetalsScene"
    commands = "playertwo.games.petals.commands:petals"

    def __init__(
        self, seed: int, seats: int = 2, settings: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(seed, seats, settings)
        self.mode = self.settings["mode"]
        self.players = Records(Seat, seats)
        self.match = Records(Match, 1)
        #: Each seat's board; and during a turn, that board once the move is played out.
        self.boards = np.zeros((seats, board.SIZE), np.int64)
        self.afters = np.zeros_like(self.boards)
        self._state = (self.match.array, self.players.array, self.boards, self.afters)
        self._busy, self._turns = self.players.array["busy"], self.players.array["turns"]
        self._lives, self._overgrown = self.players.array["lives"], self.players.array["overgrown"]

        match = self.match.array[0]
        match.apart = apart = self.settings["spawners"] == "apart"
        match.goal = match.first_goal = self.settings["goal"]
        for index, seat in enumerate(self.players.array):
            seat.x = seat.y = _FIRST_CURSOR
            seat.lives = self.settings["lives"]
            seat.wave_rng = _start(self.boards[index], apart, derive_seed(seed, "waves"))
            seat.garbage_rng = derive_seed(seed, "garbage", index)
        if self.mode == PUZZLE:
            self.boards[0] = notation.parse(Puzzle.read(self.settings["puzzle"]).position)
        # Neither changes anything, but both compile now rather than during play.
        _run(*self._state, b"", b"", 0)
        self.view(0)

    @classmethod
    def resolve(cls, settings: Mapping[str, object], seats: int) -> dict[str, Any]:
        resolved = super().resolve(settings, seats)
        if seats == 1 and "mode" not in (key.strip().lower() for key in settings):
            resolved["mode"] = PUZZLE if resolved["puzzle"] else TURN_TRIAL
        mode = resolved["mode"]
        if (mode == TUG_OF_WAR) != (seats == 2):
            raise InputError(f"{mode} is for {'one player' if seats == 2 else 'two players'}")
        if mode == PUZZLE:  # kept as a code, so that a replay does not depend on the built-in set
            resolved["puzzle"] = Puzzle.read(resolved["puzzle"] or next(iter(built_in()))).code
        elif resolved["puzzle"]:
            raise InputError(f"a puzzle is played solo, with mode={PUZZLE}")
        return resolved

    def tick(self, pads: Sequence[int]) -> None:
        self.ticks([bytes([held]) for held in pads], 1)

    def ticks(self, tapes: Sequence[bytes], frames: int) -> int:
        if self.mode == PUZZLE and self.frame == 0 and self._solo_outcome():
            frames = 1  # there was never a push to make
        played = _run(*self._state, tapes[0], tapes[-1], frames)
        if self.seats == 1:
            self.outcome = self._solo_outcome()
        elif 0 in self._lives.tolist() or 1 in self._overgrown.tolist():
            lost = ((self._lives == 0) | (self._overgrown == 1)).tolist()
            reason = "overgrown" if self._overgrown.any() else "out of lives"
            self.outcome = Outcome(None if all(lost) else lost.index(False), reason)
        return played

    def turn(self, seat: int) -> int | None:
        return None if self._busy.item(seat) else self._turns.item(seat)

    def view(self, seat: int) -> PetalsView:
        turn = self.turn(seat)
        position = None if turn is None else self.boards[seat].copy()
        return PetalsView(self.frame, seat, turn, position, False, *_look(*self._state, seat))

    def stats(self, seat: int) -> dict[str, float]:
        me = self.players[seat]
        names = ["turns", "skips", "clears", "chains", "best_chain", "petals"]
        names += ["score"] if self.seats == 1 else ["garbage_sent", "lives"]
        names += ["cursor_steps", "shortest_pause", "longest_pause"]
        totals = {"mean_pause": me.pause_total, "mean_crowd": me.crowd_total}
        means = {name: round(total / max(me.turns, 1), 2) for name, total in totals.items()}
        return {**{name: getattr(me, name) for name in names}, **means}

    def _solo_outcome(self) -> Outcome | None:
        me = self.players[0]
        ending = self.rules.outcome(self.boards[0])
        if ending is not None:
            return Outcome(0, "solved") if ending == 0 else Outcome(None, "out of pushes")
        if me.overgrown:
            return Outcome(None, "overgrown")
        if self.mode == TURN_TRIAL and me.growth_steps >= self.settings["turns"]:
            return Outcome(0, "finished")
        return None
