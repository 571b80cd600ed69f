"""The model that the beam searches: two capsules in sight, and then any that may come."""

from typing import Any

from playertwo import Array, CompiledRules, End, Kernel, Number, count_bits
from playertwo.games.pills import locks, notation, position
from playertwo.games.pills.bottle import TILES, VIRUSES, filled
from playertwo.games.pills.capsule import PLACES, spawn_blocked
from playertwo.games.pills.planner import moves, stored
from playertwo.games.pills.planner.moves import FRAMES, RUNS_CLEARED
from playertwo.games.pills.planner.patterns import A_VIRUS, read_sum
from playertwo.games.pills.planner.stored import SCALE
from playertwo.games.pills.position import CURRENT, DELAY, NEXT, ROW_FRAMES, TAP_FRAMES, UNKNOWN

_TABLES = stored.load()
#: Chance's moves are PLACES plus one of these. A capsule turned round is the same one.
_CAPSULES = (0, 4, 8, 1, 2, 5)
_MOST_GARBAGE = 4
_NECK_ROWS, _MIDDLE = 4, 0b0011_1100


def _moves(state: Array, out: Array) -> int:
    return _list(state, False, out)


def _follow_ups(state: Array, last: bool, out: Array) -> int:
    return _list(state, state[CURRENT] % 4 == 0, out) if state[VIRUSES] else 0


def _list(state: Array, one_colour: bool, out: Array) -> int:
    if state[CURRENT] == UNKNOWN:
        for index in range(len(_CAPSULES)):
            out[index] = PLACES + _CAPSULES[index]
        return len(_CAPSULES)
    delay, tap_frames, row_frames = state[DELAY], state[TAP_FRAMES], state[ROW_FRAMES]
    return locks.by_flooding(state, one_colour, delay, tap_frames, row_frames, out)


def _odds(state: Array, out: Array) -> int:
    if state[CURRENT] != UNKNOWN or state[VIRUSES] == 0:
        return 0
    for index in range(len(_CAPSULES)):
        out[index] = 1.0 if _CAPSULES[index] % 4 == 0 else 2.0
    return len(_CAPSULES)


def _play(state: Array, move: int) -> None:
    if move >= PLACES:
        state[CURRENT] = move - PLACES
    else:
        capsule = state[CURRENT] & 15
        state[CURRENT], state[NEXT] = state[NEXT], UNKNOWN
        moves.place(state, move, capsule)


def _outcome(state: Array) -> int | None:
    """A cleared bottle is no win, but has no frames to come, so that the quickest is chosen."""
    return End.LOSS if state[VIRUSES] and spawn_blocked(state) else None


def _features(state: Array, seat: int) -> tuple[float, ...]:
    if state[VIRUSES] == 0:
        return 0.0, 0.0, 0.0
    to_come, neck = A_VIRUS * state[VIRUSES] + read_sum(state, _TABLES, 0, 0) / SCALE, 0
    for y in range(_NECK_ROWS):
        neck += (_NECK_ROWS - y) * count_bits(filled(state, y) & _MIDDLE)
    return to_come, float(neck), float(state[TILES] - state[VIRUSES])


def _reward(state: Array, move: int, after: Array, style: Any) -> tuple[float, ...]:
    if move >= PLACES:  # a capsule is dealt
        return 0.0, 0.0
    runs = after[RUNS_CLEARED]
    sent = min(runs, _MOST_GARBAGE) if runs > 1 else 0
    return style["frames"] * after[FRAMES], style["garbage"] * sent


class PlannerRules(CompiledRules):
    """Scores a line by the frames that it takes and the frames still to come."""

    kernel = Kernel(_moves, _play, _outcome, _features, _reward, odds=_odds, follow_ups=_follow_ups)
    search = "beam"
    state_size, max_moves = moves.SIZE, locks.ROOM
    checked = False
    nodes_per_frame = 150  # measured in a 60 fps loop, where its tables go cold between frames
    style = (
        Number("depth", 2, 1, 3, "The two capsules in sight; 3 adds the mean over a third"),
        Number("frames", -1.0, -100, 100, "Each frame that a move takes"),
        Number("to_come", -1.0, -100, 100, "Each frame that the bottle is reckoned to need still"),
        Number("garbage", 0.0, -1000, 1000, "Each half that a combo would send to a rival"),
        Number("neck", 0.0, -1000, 1000, "Tiles under the bottle's mouth; higher ones count more"),
        Number("halves", 0.0, -1000, 1000, "Each half that is left lying"),
    )
    feature_names, reward_names = ("to_come", "neck", "halves"), ("frames", "garbage")
    example_position = "R:ry,bb"

    def adopt(self, state: Array) -> Array:
        own = self.new_state()
        own[: position.SIZE] = state
        return own

    def move_name(self, move: int) -> str:
        return notation.move_name(move)

    def parse_position(self, text: str) -> Array:
        return self.adopt(notation.parse(text))
