"""A match of Cookies: rounds, one after another."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from playertwo import (
    Choice,
    Game,
    InputError,
    Number,
    Outcome,
    Records,
    Signal,
    View,
    compiled,
    derive_seed,
)
from playertwo.games.cookies import frames, values
from playertwo.games.cookies.hands import CookiesHands
from playertwo.games.cookies.rules import CookiesRules
from playertwo.games.cookies.seat import FIRST_OF_MATCH, Phase, Seat, Side, Table
from playertwo.games.cookies.values import SIDE

_FIELDS = [field.name for field in dataclasses.fields(Seat)]
_PER_ROUND = _FIELDS[: _FIELDS.index(FIRST_OF_MATCH)]
_SEEN = len(Side._fields) - 1

_run = compiled(frames.run)
_begin_round = compiled(frames.begin_round)


@dataclasses.dataclass(slots=True)
class CookiesView(View):
    """What a Cookies player can see."""

    def signals(self) -> Mapping[str, float]:
        own, rival = self.position
        return {"score": own.score, "rival_score": rival.score, "fuse": own.fuse}


class Cookies(Game):
    """A puzzle duel of sliding rows and columns, after Yoshi's Cookie."""

    name = "cookies"
    title = "Cookies"
    about = "Slide rows and columns into lines of five. After Yoshi's Cookie."
    options = (
        Choice("speed", "medium", tuple(values.SPEEDS), "How fast the fuse burns", per_seat=True),
        Choice(
            "stats",
            "own",
            ("own", *values.STATS),
            "Attack, defence, window and fuse; a person's own are Mario's",
            per_seat=True,
        ),
        Number("head_start", 0, 0, 20, "Points at the start of a round", per_seat=True),
        Number("rounds", values.ROUNDS_TO_WIN, 1, 5, "Rounds to win"),
    )
    rules = CookiesRules()
    hands = CookiesHands()
    signals = (
        Signal("score", "Its points in this round"),
        Signal("rival_score", "The rival's"),
        Signal("fuse", "What is left of its fuse, from 80"),
    )
    default_opponent = "mario"
    scene = "playertwo.games.cookies.scene:CookiesScene"

    def __init__(
        self, seed: int, seats: int = 2, settings: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(seed, seats, settings)
        self.players = Records(Seat, 2)
        self.boards = np.zeros((2, SIDE, SIDE), np.uint8)
        #: Rounds begun; frames left of the break after one; and how the latest ended.
        self.round = self.break_frames = 0
        self.last_round: Outcome | None = None
        self._news = self.players.array["news"]
        for index, seat in enumerate(self.players.array):
            stats = values.STATS.get(self.settings[f"stats{index + 1}"], values.STATS["mario"])
            seat.attack, seat.defence, message, limit = stats
            seat.window_period = values.WINDOW_FRAMES * message
            seat.fuse_period = limit * values.SPEEDS[self.settings[f"speed{index + 1}"]]
            seat.rng = derive_seed(seed, index)
        self._begin_round()
        self.ticks([b"", b""], 0)  # changes nothing, but compiles now rather than during play

    @classmethod
    def from_position(cls, position: Table, settings: Mapping[str, Any]) -> "Cookies":
        """Its windows stay as they are, until they are fired."""
        game = cls(0, 2, settings)
        for seat, cells, side in zip(game.players.array, game.boards, position, strict=True):
            if side.phase >= Phase.CLEAR:
                raise InputError("a board is clearing on that frame; pick one a little later")
            cells[:] = np.frombuffer(side.cells, np.uint8).reshape(SIDE, SIDE)
            for name in Side._fields[1:]:
                seat[name] = getattr(side, name)
            seat.phase, seat.window_frames = Phase.IDLE, game.frame_limit
        return game

    def tick(self, pads: Sequence[int]) -> None:
        self.ticks([bytes([held]) for held in pads], 1)

    def ticks(self, tapes: Sequence[bytes], frames: int) -> int:
        if self.break_frames:
            played = min(frames, self.break_frames)
            self.break_frames -= played
            if not self.break_frames:
                self._begin_round()
            return played
        played, over = _run(self.players.array, self.boards, tapes[0], tapes[1], frames)
        if over:
            self._end_round()
        return played

    def turn(self, seat: int) -> int | None:
        """It changes with a phase, status, window or the cursor's cell, but not with the fuse."""
        return None if self.break_frames else self._news.item(seat)

    def view(self, seat: int) -> CookiesView:
        table = Table(self.side(seat), self.side(1 - seat))
        return CookiesView(self.frame, seat, self.turn(seat), table, False)

    def side(self, seat: int) -> Side:
        return Side(self.boards[seat].tobytes(), *self.players.array.item(seat)[:_SEEN])

    def stats(self, seat: int) -> dict[str, float]:
        me = self.players[seat]
        names = ("rounds", "lines", "clears", "doubles", "effects", "harmful", "fuse_outs")
        reversals = self.players[1 - seat].reversed
        return {**{name: getattr(me, name) for name in names}, "reversals": reversals}

    def _begin_round(self) -> None:
        self.round += 1
        for name in _PER_ROUND:
            self.players.array[name] = 0
        for index, seat in enumerate(self.players.array):
            seat.score = self.settings[f"head_start{index + 1}"]
            _begin_round(seat, self.boards[index])

    def _end_round(self) -> None:
        seats = self.players.array
        won = [frames.has_won(self.players[index], self.players[1 - index]) for index in (0, 1)]
        seats["fuse_outs"] += seats["fuse"] == 0
        winner = None if all(won) else won.index(True)
        reason = "25 points" if values.POINTS_TO_WIN in seats["score"] else "fuse"
        self.last_round = Outcome(winner, reason)
        if winner is not None:
            seats[winner].rounds += 1
        if max(seats["rounds"]) == self.settings["rounds"]:
            self.outcome = self.last_round
        elif self.round == values.MOST_ROUNDS:
            self.outcome = Outcome(None, "round limit")
        else:
            self.break_frames = values.BREAK_FRAMES
