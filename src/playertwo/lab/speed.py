"""Measuring how fast a game's search thinks, so that live play can keep to the lab's timing."""

import cProfile
import pstats
import statistics
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from playertwo.core import tried_crashes
from playertwo.core.files import write_atomically
from playertwo.core.game import Game
from playertwo.core.replay import Recorder
from playertwo.core.sandbox import sandbox
from playertwo.lab.running.origins import Origin, origin_of
from playertwo.opponent.dial_file import FORMAT, find_dial, speed_path
from playertwo.opponent.game_info import GameInfo, info_of
from playertwo.opponent.opponent import Opponent
from playertwo.opponent.roster import find_character
from playertwo.opponent.seating import play_out
from playertwo.opponent.setup import set_up, usual_mind
from playertwo.opponent.slicer import USUAL_SLICE_MS, Slicer
from playertwo.search.chooser import Chooser, Request

#: The speed that is kept is this machine's over this, so that one half as quick still keeps up.
MARGIN = 2
_SEARCHES, _SECONDS_APART, _LONGEST_SECONDS = 3, 1.5, 15
_FRAMES_EACH, _FRAME_SECONDS = 30, 1 / 60
#: A wait for thinking that is longer than this is worth telling the developer about.
_SLOW_SECONDS = 0.6
_LONG_SLICE_MS = 8  # half of a frame


class Speed(NamedTuple):
    """A measured thinking speed, and the file that holds it."""

    path: Path
    nodes_per_frame: float
    #: What to tell the developer, if thinking holds the opponents back.
    advice: str


def is_timed(info: GameInfo) -> bool:
    """Whether it is a user's game that runs on while a search thinks."""
    is_users = bool(info.sources) and origin_of(str(info.sources[0])) is not Origin.TOOLKIT
    return is_users and not info.waits_for_moves and usual_mind(info.model) == "search"


def promised_speed(info: GameInfo) -> float:
    """The nodes a frame on which the lab's matches count; 0 while that is only the usual guess."""
    return find_dial(info).speed or info.rules.nodes_per_frame or 0


class Sample:
    """A few searches from the start of a match. It is false if there were none."""

    def __init__(self, kind: type[Game]) -> None:
        ace = find_character(info_of(kind), "ace")
        self._setup = setup = set_up(info_of(kind), ace)
        self._requests: list[Request] = []
        seats, until = max(kind.seat_counts), 0
        opponents = [Opponent(kind, ace, 10, seed=seat, slice_ms=None) for seat in range(seats)]
        recorder = Recorder(kind(kind.nth_seed(0, 0), seats), ["ace"] * seats)
        while len(self._requests) < _SEARCHES and until < _LONGEST_SECONDS * kind.fps:
            until += round(_SECONDS_APART * kind.fps)
            play_out(recorder, opponents, until)
            if (decision := opponents[0].decision) and decision.nodes:
                state = setup.model.rules.adopt(decision.position)
                self._requests.append(Request(state, decision.style, 0, decision.nodes))

    def __bool__(self) -> bool:
        return bool(self._requests)

    def speed(self, slice_ms: float = USUAL_SLICE_MS) -> float:
        """The nodes that this machine searches in a frame's slice."""
        return statistics.median(self._sliced_speed(each, slice_ms) for each in self._requests)

    def advice(self, nodes_per_frame: float, fps: float, slice_ms: float) -> str:
        cost = self._cost_of_slowness(nodes_per_frame, fps)
        if not cost:
            return ""
        longer = (
            f". Or give opponents a longer slice: slice_ms={_LONG_SLICE_MS} in your loop, and "
            f"`playertwo speed GAME --slice-ms {_LONG_SLICE_MS}`"
        )
        return f"{cost}. Most of the time goes to {self._hot_spots()}; make those quicker" + (
            longer if slice_ms < _LONG_SLICE_MS else ""
        )

    def _cost_of_slowness(self, nodes_per_frame: float, fps: float) -> str:
        """What this speed does to the opponents; empty if it does not hold them back."""
        model, first = self._setup.model, self._requests[0]
        if self._setup.has_fixed_work:
            seconds = statistics.mean(x.budget for x in self._requests) / nodes_per_frame / fps
            if seconds >= _SLOW_SECONDS:
                return f"Each decision takes {seconds:.1f} s of thinking, which slows every level"
        elif model.traits.real_time:
            choices, depth = len(model.moves(first.state)), int(first.style["depth"])
            if choices**depth > nodes_per_frame * first.style["hold"]:
                return f"Roll-outs have no time to look {depth} holds ahead, which weakens the top"
        return ""

    def _started(self, request: Request) -> Chooser:
        assert self._setup.new_chooser
        chooser = self._setup.new_chooser()
        chooser.start(request)
        return chooser

    def _sliced_speed(self, request: Request, slice_ms: float) -> float:
        """As a live opponent searches: stopping and starting takes time, and code runs more slowly
        after a frame's sleep."""
        chooser, slicer, nodes = self._started(request), Slicer(slice_ms / 1000), 0
        for _ in range(_FRAMES_EACH):
            time.sleep(_FRAME_SECONDS)
            slicer.begin_frame()
            while not slicer.is_used_up() and slicer.run(chooser):
                nodes += chooser.nodes
                chooser.start(request)
        return (nodes + chooser.nodes) / _FRAMES_EACH

    def _hot_spots(self) -> str:
        """The game's own functions, each with the libraries that it calls; and our copying."""
        with cProfile.Profile() as profile:
            for request in self._requests:
                self._started(request).run()
        stats = pstats.Stats(profile)
        calls = stats.stats  # type: ignore[attr-defined]
        own = {key for key in calls if Path(key[0]).is_file() and origin_of(key[0]) is Origin.USER}
        seconds: Counter[str] = Counter()
        for key, (*_, total, callers) in calls.items():
            if key in own:
                seconds[_label(key)] += total
                for caller in own.intersection(callers):
                    seconds[_label(caller)] -= callers[caller][3]
            elif key[0] == sandbox.__file__ and key[2] == "_copy":
                seconds["copying the game"] += total
        whole = stats.total_tt  # type: ignore[attr-defined]
        return ", ".join(f"{name} ({part / whole:.0%})" for name, part in seconds.most_common(3))


def _label(key: tuple[str, int, str]) -> str:
    return f"{key[2]} at {Path(key[0]).name}:{key[1]}"


@tried_crashes.collected()  # the lab's own matches report those, with a replay
def write_speed(kind: type[Game], slice_ms: float = USUAL_SLICE_MS) -> Speed | None:
    """Measure the speed, and keep it beside the game. None if there was nothing to measure."""
    path, sample = speed_path(info_of(kind)), Sample(kind)
    if path is None or not sample:
        return None
    speed = max(0.01, float(f"{sample.speed(slice_ms) / MARGIN:.2g}"))
    text = (
        "# Written by `playertwo speed`. Keep it with the game, so that matches repeat anywhere.\n"
        f"format = {FORMAT}\nnodes_per_frame = {speed:g}\n"
    )
    write_atomically(path, text.encode())
    return Speed(path, speed, sample.advice(speed, kind.fps, slice_ms))
