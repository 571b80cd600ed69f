"""Measuring how fast a game's search thinks, so that live play can keep to the lab's timing."""

import statistics
from pathlib import Path

from playertwo.core.files import write_atomically
from playertwo.core.game import Game
from playertwo.core.replay import Recorder
from playertwo.lab.running.origins import Origin, origin_of
from playertwo.opponent.character import ACE
from playertwo.opponent.dial_file import FORMAT, find_dial, speed_path
from playertwo.opponent.game_info import GameInfo, info_of
from playertwo.opponent.minds import mind_of, usual_mind
from playertwo.opponent.opponent import Opponent
from playertwo.opponent.seating import play_out
from playertwo.opponent.slicer import USUAL_SLICE_MS, Slicer
from playertwo.search.chooser import Chooser, Request

#: The speed that is kept is this machine's over this, so that one half as quick still keeps up.
MARGIN = 2
_POSITIONS, _SECONDS_APART, _FRAMES_EACH = 7, 1.5, 40


def is_timed(info: GameInfo) -> bool:
    """Whether it is a user's game that runs on while a search thinks."""
    is_users = bool(info.sources) and origin_of(str(info.sources[0])) is not Origin.TOOLKIT
    return is_users and info.hands is not None and usual_mind(info.model) == "search"


def promised_speed(info: GameInfo) -> int:
    """The nodes a frame on which the lab's matches count."""
    return find_dial(info).speed or mind_of(info, ACE).nodes_per_frame


def machine_speed(kind: type[Game], slice_ms: float = USUAL_SLICE_MS) -> float:
    """The nodes that this machine searches in a frame's slice; 0 if it met no search."""
    seats, speeds = max(kind.seat_counts), []
    mind = mind_of(info_of(kind), ACE)
    opponents = [Opponent(kind, ACE, 10, seed=seat, slice_ms=None) for seat in range(seats)]
    recorder = Recorder(kind(kind.nth_seed(0, 0), seats), ["ace"] * seats)
    for number in range(1, _POSITIONS + 1):
        play_out(recorder, opponents, until=round(number * _SECONDS_APART * kind.fps))
        decision = opponents[0].decision
        if decision and decision.nodes and mind.new_chooser:
            state = mind.model.rules.adopt(decision.position)
            request = Request(state, decision.style, 0, decision.nodes)
            speeds.append(_sliced_speed(mind.new_chooser(), request, slice_ms))
    return statistics.median(speeds or [0])


def _sliced_speed(chooser: Chooser, request: Request, slice_ms: float) -> float:
    """As a live opponent searches, since stopping and starting takes time too."""
    slicer, nodes = Slicer(slice_ms / 1000), 0
    chooser.start(request)
    for _ in range(_FRAMES_EACH):
        slicer.begin_frame()
        while slicer.run(chooser):
            nodes += chooser.nodes
            chooser.start(request)
            if slicer.is_used_up:
                break
    return (nodes + chooser.nodes) / _FRAMES_EACH


def write_speed(kind: type[Game], slice_ms: float = USUAL_SLICE_MS) -> tuple[Path, int] | None:
    """Measure the speed, and keep it beside the game. None if there was nothing to measure."""
    path, measured = speed_path(info_of(kind)), machine_speed(kind, slice_ms)
    if path is None or not measured:
        return None
    speed = max(1, int(measured / MARGIN))
    text = (
        "# Written by `playertwo speed`. Keep it with the game, so that matches repeat anywhere.\n"
        f"format = {FORMAT}\nnodes_per_frame = {speed}\n"
    )
    write_atomically(path, text.encode())
    return path, speed
