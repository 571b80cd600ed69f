"""Petals as a search sees it: one board, and what each move earns in a character's style."""

from collections.abc import Sequence
from typing import Any, ClassVar

from playertwo import Array, CompiledRules, End, Kernel, Number, Safeguards, Style, count_bits
from playertwo.games.petals import board, moves, notation, values
from playertwo.games.petals.board import BLOCKS, CELLS, CHAIN, PETALS, SKIP, SWEPT, TARGETS


def _outcome(state: Array) -> int | None:
    """Only a puzzle ends. Elsewhere a full board is just a very bad score."""
    if state[TARGETS] == 0:
        return None
    if moves.is_solved(state):
        return 0
    return None if moves.has_push(state) else End.LOSS


def _reward(state: Array, move: int, after: Array, style: Any) -> tuple[float, ...]:
    if board.is_overgrown(after):
        return 0.0, 0.0, 0.0, values.OVERGROWTH_SCORE
    if move == SKIP:
        return 0.0, 0.0, style["skip"] * count_bits(~board.marked(state, BLOCKS)) / CELLS, 0.0
    clear = 0.0
    if after[PETALS]:
        petals = min(after[PETALS], style["clears_cap"])
        chain = min(after[CHAIN], style["chain_cap"])
        # The chain multiplies the petals, so one long chain is worth more than its pieces.
        clear = petals * (style["clears"] + style["chain"] * (chain - 1))
        if style["chain_exponent"] != 1:
            clear **= style["chain_exponent"]
    return clear, style["garbage"] * after[SWEPT], 0.0, 0.0


class _Pushes(CompiledRules, Safeguards):
    """What the look-ahead's rules and the beam's have in common."""

    kernel = Kernel(
        moves.list_moves, moves.play, _outcome, reward=_reward, follow_ups=moves.list_follow_ups
    )
    state_size = board.SIZE
    max_moves = SKIP + 2
    checked = False
    ties_to_first = True
    nodes_per_frame = 4000
    style: Sequence[Number] = (
        Number(
            "depth_weight", 0.6, 0, 10, "Worth of each later move; above 1 it would rather wait"
        ),
        Number("clears", 1.0, 0, 100, "Worth of each petal burst"),
        Number("chain", 1.0, 0, 100, "Extra worth of each petal, for each group after the first"),
        Number("chain_exponent", 1.0, 0.1, 3, "Power of the two above; over 1 loves big moves"),
        Number("garbage", 1.0, -100, 100, "Worth of each garbage block destroyed"),
        Number("skip", 2.0, -1000, 1000, "Worth of a skip, times the share of empty cells"),
        Number("clears_cap", 64, 1, 64, "It cannot tell more petals than this from this many"),
        Number("chain_cap", 32, 1, 32, "It cannot tell a longer chain from one this long"),
    )
    reward_names = ("clear", "garbage", "skip", "overgrowth")
    example_position = "r.rb/./.....b:g70=3,x07=2,clock=3"
    notation = notation.HELP + " A move is 'x,y way', with y from the top, or 'skip'."

    def __init__(self) -> None:
        super().__init__()
        self.crowd = self.compile(board.crowd)

    def adjust(self, state: Array, style: Style) -> Style:
        most = values.CROWDED_DEPTH_WEIGHT
        if style["depth_weight"] > most and self.crowd(self.own(state)) >= values.CROWDED:
            return {**style, "depth_weight": most}
        return style

    def worth_deeper_look(self, state: Array, move: int, value: float) -> bool:
        if value < values.POOR_SCORE:
            return True
        return bool(self.play_listed(state, move)[CHAIN] >= values.DEEPER_CHAIN)

    def move_name(self, move: int) -> str:
        cell, way = divmod(move, 4)
        return "skip" if move == SKIP else f"{cell % 8},{cell // 8} {board.WAYS[way]}"

    def parse_position(self, text: str) -> Array:
        return notation.parse(text)

    def position_name(self, state: Array) -> str:
        return notation.write(state)

    def prepare(self) -> None:
        self.crowd(self.new_state())
        super().prepare()


class _BeamRules(_Pushes):
    """The rules that `ace` searches with the beam."""

    search = "beam"
    key_size = board.CLOCK + 1  # so that lines merge, whatever their latest moves did
    style = (
        Number("glance", 1, 0, 1, "1: a line is judged with its best next burst"),
        *_Pushes.style,
    )

    def worth_deeper_look(self, state: Array, move: int, value: float) -> bool:
        return False


class PetalsRules(_Pushes):
    """The rules that the seven original characters search."""

    minds: ClassVar = {"beam": _BeamRules()}
