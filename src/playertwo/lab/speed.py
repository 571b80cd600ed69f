"""Measuring how fast a game's search thinks, so that live play can keep to the lab's timing."""

import contextlib
import math
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from playertwo.core import tried_crashes
from playertwo.core.errors import InputError, RulesError
from playertwo.core.external import ExternalGame, ExternalRules, ProgramError
from playertwo.core.files import write_atomically
from playertwo.core.game import Game
from playertwo.core.replay import Recorder
from playertwo.lab.hot_spots import hot_spots
from playertwo.lab.program_speed import nodes_a_second
from playertwo.lab.running.origins import Origin, origin_of
from playertwo.opponent.character import ACE, BOT, RANDOM, Character
from playertwo.opponent.dial_file import FORMAT, find_dial, needs_no_speed, speed_path
from playertwo.opponent.game_info import GameInfo, info_of
from playertwo.opponent.opponent import Opponent
from playertwo.opponent.roster import find_character, own_characters
from playertwo.opponent.seating import play_out
from playertwo.opponent.setup import set_up
from playertwo.opponent.slicer import USUAL_SLICE_MS, Slicer
from playertwo.search.catalogue import full_style
from playertwo.search.chooser import USUAL_BUDGET, Chooser, Request
from playertwo.search.steering.plans import Steering, cycle_frames

#: The speed that is kept is this machine's over this, so that one half as quick still keeps up.
MARGIN = 2
#: Where a game waits, falling behind costs only time. So one half as quick takes 1.6 times as long.
_MARGIN_WHEN_WAITING = 1.25
_GLIMPSE = 2  # a first measure, of whether a game is slow at all, takes this many times less
_POSITIONS, _MOVES_PLAYED = 6, 60
_SEARCHES, _SECONDS_APART, _LONGEST_SECONDS = 3, 1.5, 15
_FRAMES, _FRAME_SECONDS = 90, 1 / 60
#: A wait for thinking that is longer than this is worth telling the developer about.
_SLOW_SECONDS = 0.6
_SLOW_CYCLE_SECONDS = 0.25
_LONG_SLICE_MS = 8  # half of a frame
_SLOW_TURN_PLANS = 5  # nodes a frame, which give a turn only some dozens of play-outs
_DROPPED_FRAMES = 3  # fewer may be the machine's doing
_SLOW_BOT_SHARE, _PROFILED_SECONDS = 0.7, 1.0


class Speed(NamedTuple):
    """A measured thinking speed, and the file that holds it."""

    path: Path
    nodes_per_frame: float
    #: What to tell the developer, if thinking holds the opponents back.
    advice: str


def is_timed(info: GameInfo) -> bool:
    """Whether it is a user's game whose search has to fit its speed."""
    is_users = bool(info.sources) and origin_of(str(info.sources[0])) is not Origin.TOOLKIT
    is_a_runtime = isinstance(info.rules, ExternalRules) and info.rules.runtime is not None
    is_slow = not info.waits_for_moves or info.model.is_sandboxed or is_a_runtime
    return is_users and is_slow and _searcher(info) is not None


def _searcher(info: GameInfo) -> Character | None:
    """`ace`, or else the first character that searches."""
    for name in ("ace", *own_characters(info)):
        with contextlib.suppress(InputError):
            character = find_character(info, name)
            if set_up(info, character).searches:
                return character
    return None


def promised_speed(info: GameInfo) -> float:
    """The nodes a frame on which the lab's matches count; 0 while that is only the usual guess."""
    return find_dial(info).speed or info.rules.nodes_per_frame or 0


class Sample:
    """A few searches from the start of a match. It is false if there were none."""

    def __init__(self, kind: type[Game]) -> None:
        info = self._info = info_of(kind)
        ace = _searcher(info) or ACE
        self._setup = set_up(info, ace)
        self._requests: list[Request] = []
        self._longest_slice = 0.0
        if self._setup.searches and info.waits_for_moves:
            self._take_turns(kind, Opponent(kind, ace, 10, slice_ms=None))
        elif self._setup.searches:
            self._run_frames(kind, ace)

    def _take_turns(self, kind: type[Game], ace: Opponent) -> None:
        """A search may take many seconds here, so the moves are the bot's, or random."""
        info, seats = info_of(kind), max(kind.seat_counts)
        player = BOT if info.model.has("bot") else RANDOM
        opponents = [Opponent(kind, player, seed=seat, slice_ms=None) for seat in range(seats)]
        recorder, views = Recorder(kind(kind.nth_seed(0, 0), seats), ["ace"] * seats), {}

        def note_choices() -> bool:
            for seat in range(seats):
                if (turn := recorder.game.turn(seat)) is not None and turn not in views:
                    views[turn] = recorder.game.view(seat)
            return len(views) >= _MOVES_PLAYED

        play_out(recorder, opponents, stop=note_choices)
        model, dial = self._setup.model, find_dial(info)
        style = full_style(self._setup.numbers, ace.character.style)
        with model.thinking():
            choices = [x for x in views.values() if len(info.model.moves(x.position)) > 1]
            for view in choices[:: max(1, math.ceil(len(choices) / _POSITIONS))]:
                state, budget = model.rules.adopt(view.position), dial.limits(0).nodes
                self._requests.append(Request(state, style, view.seat, budget or USUAL_BUDGET))

    def _run_frames(self, kind: type[Game], ace: Character) -> None:
        setup = self._setup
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

    def speed(self, slice_ms: float = USUAL_SLICE_MS, pause: float = _FRAME_SECONDS) -> float:
        """The nodes that this machine searches in a frame's slice."""
        frames = _FRAMES // len(self._requests)
        speeds = [self._sliced_speed(each, slice_ms, frames, pause) for each in self._requests]
        return statistics.median(speeds)

    def advice(self, nodes_per_frame: float, fps: float, slice_ms: float) -> str:
        """Call it after `speed`."""
        cost = self._cost_of_slowness(nodes_per_frame, fps)
        drops_frames = self._longest_slice > _DROPPED_FRAMES / fps + slice_ms / 1000
        if not (cost or drops_frames):
            return ""
        spots = hot_spots(self._think_for_a_while)
        costs = [cost] if cost else []
        if drops_frames and not spots.is_mostly_copying:  # live, a copy is made in slices
            costs.append(
                f"One call to your code took {1000 * self._longest_slice:,.0f} ms, and holds up "
                "the game for as long"
            )
        if not costs:
            return ""
        remedy = f"Most of the time goes to {spots.functions}; make those quicker"
        if spots.bot_share > _SLOW_BOT_SHARE:
            remedy = (
                f"Your bot takes {spots.bot_share:.0%} of the time. Give bot() a quick version of "
                "it, with no search of its own"
            )
        if cost and slice_ms < _LONG_SLICE_MS:
            remedy += (
                f". Or give opponents a longer slice: slice_ms={_LONG_SLICE_MS} in your loop, and "
                f"run: {self._info.command('speed', '--slice-ms', _LONG_SLICE_MS)}"
            )
        return ". ".join([*costs, remedy])

    def _cost_of_slowness(self, nodes_per_frame: float, fps: float) -> str:
        """What this speed does to the opponents; empty if it does not hold them back."""
        model, first = self._setup.model, self._requests[0]
        if self._setup.has_fixed_work:
            seconds = statistics.mean(x.budget for x in self._requests) / nodes_per_frame / fps
            if seconds >= _SLOW_SECONDS:
                return f"Each decision takes {seconds:.1f} s of thinking, which slows every level"
        elif self._setup.search is Steering:
            frames = cycle_frames(int(first.style["hold"]), nodes_per_frame)
            if frames > _SLOW_CYCLE_SECONDS * fps:
                return f"It can plan only once in {frames / fps:.1f} s, which weakens the top"
        elif model.traits.real_time:
            choices, depth = len(model.moves(first.state)), int(first.style["depth"])
            if choices**depth > nodes_per_frame * first.style["hold"]:
                return f"Roll-outs have no time to look {depth} holds ahead, which weakens the top"
        elif self._setup.plans and nodes_per_frame < _SLOW_TURN_PLANS:
            moves = nodes_per_frame * fps
            return f"It can try only {moves:.0f} moves a second, which weakens the top"
        return ""

    def _started(self, request: Request) -> Chooser:
        assert self._setup.new_chooser
        chooser = self._setup.new_chooser()
        chooser.start(request)
        return chooser

    def _sliced_speed(self, request: Request, slice_ms: float, frames: int, pause: float) -> float:
        """As a live opponent searches: stopping and starting takes time, and code runs more slowly
        after a frame's sleep."""
        chooser, slicer, nodes = self._started(request), Slicer(slice_ms / 1000), 0
        busy = 0.0
        for _ in range(frames):
            time.sleep(pause)
            began = time.perf_counter()
            slicer.begin_frame()
            while not slicer.is_used_up() and slicer.run(chooser):
                nodes += chooser.nodes
                chooser.start(request)
            # Live, a node that outlasts the slice is spread over several frames.
            seconds = time.perf_counter() - began
            busy += max(seconds * 1000 / slice_ms, 1)
            self._longest_slice = max(self._longest_slice, seconds)
        return (nodes + chooser.nodes) / busy

    def _think_for_a_while(self) -> None:
        for request in self._requests:
            slicer = Slicer(_PROFILED_SECONDS / len(self._requests))
            slicer.begin_frame()
            slicer.run(self._started(request))


@tried_crashes.collected()  # the lab's own matches report those, with a replay
def write_speed(
    kind: type[Game], slice_ms: float = USUAL_SLICE_MS, only_if_needed: bool = False
) -> Speed | None:
    """Measure the speed, and keep it beside the game. None if there was nothing to measure."""
    info = info_of(kind)
    path = speed_path(info)
    if path and issubclass(kind, ExternalGame):  # it may run on a phone, so it keeps the margin
        real = measured_speed(kind, slice_ms)
        return Speed(path, _keep(path, real / MARGIN), "") if real else None
    if path is None or not (sample := Sample(kind)):
        return None
    margin = _MARGIN_WHEN_WAITING if info.waits_for_moves else MARGIN
    if only_if_needed and info.waits_for_moves:
        glimpse_ms = slice_ms / _GLIMPSE
        if needs_no_speed(info, sample.speed(glimpse_ms, pause=0) * _GLIMPSE / margin):
            return None
    speed = _keep(path, sample.speed(slice_ms) / margin)
    return Speed(path, speed, sample.advice(speed, kind.fps, slice_ms))


def measured_speed(kind: type[Game], slice_ms: float = USUAL_SLICE_MS) -> float | None:
    """The nodes that fit a slice here, with no margin. None if there is nothing to measure."""
    if not issubclass(kind, ExternalGame):
        sample = Sample(kind)
        return sample.speed(slice_ms) if sample else None
    searcher = _searcher(info_of(kind))
    if not (searcher and kind.rules.runtime):
        return None
    try:
        return nodes_a_second(kind, searcher) * slice_ms / 1000
    except ProgramError as error:
        raise RulesError(str(error)) from None


def _keep(path: Path, nodes_per_frame: float) -> float:
    """Returns it as it is written."""
    speed = max(0.01, float(f"{nodes_per_frame:.2g}"))
    text = (
        "# Written by `playertwo speed`. Keep it with the game, so that matches repeat anywhere.\n"
        f"format = {FORMAT}\nnodes_per_frame = {speed:g}\n"
    )
    write_atomically(path, text.encode())
    return speed
