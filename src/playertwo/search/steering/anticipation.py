"""From what was on the screen a reaction time ago, to the position in which a decision will count.

No rival's pad is ever read. What he did is worked out from two sightings, by trying each guess on a
copy of the first and seeing which comes nearest to the second.
"""

import itertools
import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any, NamedTuple

from playertwo.core.counter_rng import shuffled
from playertwo.core.model import Model
from playertwo.core.scorer import Candidate
from playertwo.search.chooser import UNLIMITED, Chooser, Request
from playertwo.search.ranking import Ranking, ranking_of
from playertwo.search.steering.habits import Habits, cues_of
from playertwo.search.steering.runs import AS_BEFORE, AS_BOT, RECENT_HOLDS, Run, Spot
from playertwo.search.stepwise import Work

_READING_SHARE = 0.3  # of the budget
_NODES_A_GUESS = 3  # a copy, a hold, and reading the result
_USUAL_HOLD = 8


class Recollection(NamedTuple):
    """What one decision passes on to the next."""

    seen: Spot
    seen_frame: int
    #: The seat's own buttons from that frame on, up to the spot that was searched.
    ahead: bytes
    expected: Spot
    habits: Mapping[int, Habits]
    #: The search's own part.
    course: Any = None


class Sighting(NamedTuple):
    """What goes with a request's state, which is of the frame `seen_frame`."""

    seen_frame: int
    ahead: bytes
    tap_frames: int
    #: If not, it takes the rivals to do nothing.
    watches_rivals: bool
    before: Recollection | None


class Outlook(NamedTuple):
    """What goes with the state that the search itself is given."""

    start: Spot
    habits: Mapping[int, Habits]
    tap_frames: int
    #: What the last search carried, and the frames from its start to this one's.
    course: Any = None
    elapsed: int = 0

    def guesses(self, model: Model, run: Run, seat: int, features: Any = None) -> dict[int, int]:
        """What each rival is expected to do next."""
        guesses = {}
        for rival, habits in self.habits.items():
            if habits.weights:
                features = features or model.rules.features(run.state, seat)
                guesses[rival] = habits.guess(cues_of(features, run.pads[rival], run.recent))
            else:
                guesses[rival] = habits.usual
        return guesses


def first_outlook(model: Model, request: Request) -> Outlook:
    """For a position on its own, with nothing known of what has led to it."""
    seats, usual = model.traits.seats, AS_BOT if model.has("bot") else AS_BEFORE
    habits = {rival: Habits(usual) for rival in range(seats) if rival != request.seat}
    return Outlook(Spot(request.state, request.moment, (0,) * seats), habits, 1)


class Anticipating(Chooser):
    """Gives another chooser the position that it expects, if the request comes with a Sighting."""

    def __init__(self, model: Model, new_chooser: Callable[[], Chooser]) -> None:
        self._model, self._chooser = model, new_chooser()

    @property
    def nodes(self) -> int:  # type: ignore[override]
        return self._own_nodes + (self._chooser.nodes if self._is_choosing else 0)

    def prepare(self) -> None:
        self._chooser.prepare()

    def working(self) -> AbstractContextManager[object]:
        return self._chooser.working() if self._is_choosing else nullcontext()

    def start(self, request: Request) -> None:
        self._request, self._own_nodes = request, 0
        self._recollection: Recollection | None = None
        self._is_choosing = request.situation is None
        if self._is_choosing:
            self._chooser.start(request)
        else:
            self._steps = self._anticipate(request.situation)

    def run(self, nodes: int = UNLIMITED) -> bool:
        limit = self.nodes + nodes
        while not self._is_choosing:
            if self._own_nodes >= limit:
                return False
            if not next(self._steps, True):
                self._own_nodes += 1
            elif not self._is_choosing:
                return True
        return limit > self.nodes and self._chooser.run(min(limit - self.nodes, nodes))

    def ranking(self) -> Ranking:
        if not self._is_choosing:  # there is no time, or the game is expected to be over
            held = self._request.situation.ahead[-1]
            return ranking_of([Candidate(held, 0.0, (held,), {}, "no change")])
        ranking: Ranking = self._chooser.ranking()
        carried = self._recollection and self._recollection._replace(course=ranking.carried)
        return replace(ranking, nodes=self.nodes, carried=carried)

    def _anticipate(self, sighting: Sighting) -> Work[None]:
        model, request, before = self._model, self._request, sighting.before
        outlook = first_outlook(model, request)._replace(tap_frames=sighting.tap_frames)
        seen, habits = outlook.start, before.habits if before else outlook.habits
        frames = sighting.seen_frame - before.seen_frame if before else 0
        if before and 0 < frames <= len(before.ahead):
            own, pads = before.ahead[:frames], list(before.seen.pads)
            if habits and sighting.watches_rivals:
                rival = list(habits)[request.seed % len(habits)]
                own_habits, pads[rival] = yield from self._read(before, rival, own)
                habits = {**habits, rival: own_habits}
            pads[request.seat] = own[-1]
            recent = (own[-1], *before.seen.recent[: RECENT_HOLDS - 1])
            seen = seen._replace(pads=tuple(pads), recent=recent)
        heeded = habits if sighting.watches_rivals else dict.fromkeys(habits, Habits(0))
        outlook = outlook._replace(habits=heeded)
        run = Run(model, request.seat, seen, request.seed, model.private_copy)
        hold = int(request.style.get("hold", _USUAL_HOLD))
        for first in range(0, len(sighting.ahead), hold):
            run.hold(
                sighting.ahead[first : first + hold], outlook.guesses(model, run, request.seat)
            )
            yield
            if run.outcome is not None:
                return
        start = run.spot()
        outlook = outlook._replace(start=start)
        if before:
            elapsed = frames + len(sighting.ahead) - len(before.ahead)
            outlook = outlook._replace(course=before.course, elapsed=elapsed)
        self._recollection = Recollection(seen, sighting.seen_frame, sighting.ahead, start, habits)
        budget = max(request.budget - self._own_nodes, 1)
        self._chooser.start(
            replace(
                request, state=start.state, moment=start.moment, budget=budget, situation=outlook
            )
        )
        self._is_choosing = True

    def _read(self, before: Recollection, rival: int, own: bytes) -> Work[tuple[Habits, int]]:
        """His habits, corrected by what he seems to have done since; and his latest buttons."""
        model, request, spot = self._model, self._request, before.seen
        habits, others = before.habits[rival], {x: y.usual for x, y in before.habits.items()}
        cues = cues_of(
            model.rules.features(spot.state, request.seat), spot.pads[rival], spot.recent
        )
        expected, shown = habits.guess(cues), model.atoms_in(request.state)
        presses = [int(x) for x in model.moves(spot.state) if x != spot.pads[rival]]
        guesses = dict.fromkeys(
            [expected, habits.usual, AS_BEFORE, *shuffled(presses, request.seed)]
        )
        count = max(int(_READING_SHARE * request.budget / _NODES_A_GUESS), 2)
        least, best, pad = math.inf, expected, spot.pads[rival]
        for guess in itertools.islice(guesses, min(count, len(guesses))):
            run = Run(model, request.seat, spot, request.seed, model.private_copy)
            yield
            run.hold(own, {**others, rival: guess})
            yield
            distance = _distance(model.atoms_in(run.state), shown)
            yield
            if distance < least - 1e-9:
                least, best, pad = distance, guess, run.pads[rival]
            if not distance:
                break
        return habits if best == expected else habits.corrected(cues, expected, best), pad


def _distance(one: Sequence[Hashable], other: Sequence[Hashable]) -> float:
    """Each value that differs counts for up to 1, and a number that is near for less."""
    distance = float(abs(len(one) - len(other)))
    for first, second in zip(one, other, strict=False) if one != other else ():
        if first != second:
            are_numbers = isinstance(first, int | float) and isinstance(second, int | float)
            gap = abs(first - second) if are_numbers else math.inf  # type: ignore[operator]
            distance += 1 - 0.9 / (1 + gap / 4) if gap < math.inf else 1
    return distance
