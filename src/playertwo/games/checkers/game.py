"""A match of checkers: its opening, its referee and its draws."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, ClassVar

from playertwo import (
    Array,
    Choice,
    End,
    IllegalMoveError,
    InputError,
    Outcome,
    Text,
    TurnGame,
    count_bits,
    derive_seed,
)
from playertwo.games.checkers import board, fen, moves
from playertwo.games.checkers.ballots import ballots
from playertwo.games.checkers.board import (
    COPIES,
    FIRST_MOVE,
    KINGS,
    LAX,
    MOST_SEEN,
    QUIET,
    SEEN,
    SIDE,
)
from playertwo.games.checkers.picking import refusal
from playertwo.games.checkers.rules import RULES

OPENINGS = ("ballot", "random", "start")
RANDOM_OPENING_MOVES = 6
_BALLOTS, _BALLOT_STRIDE = 157, 97  # a prime, so a series meets each before any comes again
_COPY_MARK = "+"


class Checkers(TurnGame):
    """English draughts, with a choice of openings and of referee."""

    name = "checkers"
    title = "Checkers"
    about = "English draughts, against a real engine or the BASIC programs of 1978 on."
    options = (
        Text(
            "opening", "ballot", "ballot: a tournament's three moves; random: six; start; or a FEN"
        ),
        Choice(
            "referee", "strict", ("strict", "basic"), "basic lets the originals break the rules"
        ),
        Choice("draws", "automatic", ("automatic", "off"), "By repetition, and by 40 moves each"),
    )
    rules = RULES
    default_opponent = "ace"
    scene = "playertwo.games.checkers.scene:CheckersScene"
    commands = "playertwo.games.checkers.commands:checkers"
    importers: ClassVar = {".pdn": "playertwo.games.checkers.commands:replay_of"}

    @classmethod
    def resolve(cls, settings: Mapping[str, object], seats: int) -> dict[str, Any]:
        resolved = super().resolve(settings, seats)
        opening = resolved["opening"]
        try:
            known = opening.lower() in OPENINGS
            resolved["opening"] = opening.lower() if known else fen.write(fen.parse(opening))
        except InputError as error:
            if ":" not in opening:
                Choice("opening", "", OPENINGS).parse(opening)  # says which is nearest
            raise InputError(f"opening: {error}") from None
        return resolved

    @classmethod
    def nth_seed(cls, base: int, index: int) -> int:
        """A seed's remainder picks its ballot."""
        ballot = (derive_seed(base) + index * _BALLOT_STRIDE) % _BALLOTS
        return derive_seed(base, index) // _BALLOTS // 2 * _BALLOTS + ballot

    @classmethod
    def read_position(cls, text: str, settings: Mapping[str, Any]) -> Array:
        state = RULES.parse_position(text)
        state[LAX] = settings["referee"] == "basic"
        return state

    def first_state(self) -> Array:
        opening = self.settings["opening"]
        state = self.read_position("start" if opening in OPENINGS else opening, self.settings)
        state[FIRST_MOVE] = opening == "start"
        return state

    def opening_move(self) -> int | None:
        made, opening = len(self.history), self.settings["opening"]
        if opening == "ballot" and made < 3:
            return ballots()[self.seed % _BALLOTS][made]
        if opening == "random" and made < RANDOM_OPENING_MOVES:
            move: int = self.rng.choice(self.legal)
            return move
        return None

    def judge(self) -> Outcome | None:
        state, result = self.state, RULES.outcome(self.state)
        if result not in (None, End.DRAW):
            return Outcome(result, "blocked" if state[state[SIDE]] else "no pieces")
        if self.settings["draws"] == "off":
            return None
        if result == End.DRAW:
            return Outcome(None, "40 moves")
        repeats = self._recent_keys().count(moves.key_of(state))
        return Outcome(None, "repetition") if repeats >= 2 else None

    def position(self) -> Array:
        """A search counts a return to a recent position as a draw, so that it makes progress."""
        state: Array = self.state.copy()
        if self.settings["draws"] == "off":
            state[QUIET] = 0
        else:
            keys = Counter(reversed(self._recent_keys()))  # those seen twice come first
            seen = [key for key, _ in keys.most_common() if key != moves.key_of(state)][:MOST_SEEN]
            state[SEEN], state[SEEN + 1 : SEEN + 1 + len(seen)] = len(seen), seen
        return state

    def tolerates(self, move: Any) -> bool:
        """Under `referee=basic`: whether the mover's piece could make these hops at all."""
        return bool(self.state[LAX]) and isinstance(move, int) and _is_possible(self.state, move)

    def refusal(self, text: str) -> str:
        return refusal(self.state, text) or super().refusal(text)

    def write_move(self, move: int) -> str:
        return board.move_name(move) + (_COPY_MARK if move & COPIES else "")

    def read_move(self, seat: int, name: str) -> int:
        try:
            route = [int(square) for square in name.rstrip(_COPY_MARK).replace("x", "-").split("-")]
            return board.move_along(route) | (COPIES if name.endswith(_COPY_MARK) else 0)
        except ValueError:
            raise IllegalMoveError(f"{name[:40]!r} is not a move of checkers") from None

    def stats(self, seat: int) -> dict[str, float]:
        own = [
            (m, s)
            for (mover, m), s in zip(self.history, self.earlier, strict=True)
            if mover == seat
        ]
        stats = {
            "moves": len(own),
            "taken": sum(board.jumps_in(move) for move, _ in own),
            "pieces": count_bits(self.state[seat]),
            "kings": count_bits(self.state[seat] & self.state[KINGS]),
        }
        if self.state[LAX]:
            stats["illegal"] = sum(move not in RULES.moves(state) for move, state in own)
        return dict(stats)

    def _recent_keys(self) -> list[int]:
        """Of the earlier positions that could still come again, oldest first."""
        quiet = min(int(self.state[QUIET]), len(self.earlier))
        return [moves.key_of(state) for state in self.earlier[len(self.earlier) - quiet :]]


def _is_possible(state: Array, move: int) -> bool:
    try:
        route = board.route_of(move)
        if board.move_along(route) != move & ~COPIES:
            return False
    except (KeyError, ValueError):
        return False
    side, bits = int(state[SIDE]), [board.BITS[square] for square in route]
    theirs, far_row = int(state[1 - side]), board.TOP_ROW if side else board.BOTTOM_ROW
    blocked, king = int(state[side]) & ~(1 << bits[0]) | theirs, state[KINGS] >> bits[0] & 1
    for start, end in zip(bits, bits[1:], strict=False):  # noqa: RUF007
        victim = 1 << (start + end) // 2 if board.jumps_in(move) else 0
        if blocked >> end & 1 or victim & ~theirs or not (king or (end < start) == side):
            return False
        theirs, blocked, king = theirs ^ victim, blocked ^ victim, king or far_row >> end & 1
    return bool(state[side] >> bits[0] & 1) and not (move & COPIES and not far_row >> bits[-1] & 1)
