"""Steering: keep a plan of buttons from one decision to the next, and try changes to it.

It is rolling-horizon evolution with a shift buffer (Gaina, Lucas and Perez-Liebana, 2017), on one
plan. Where the plan says nothing, the seat plays on as the own bot would.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from playertwo.core.buttons import Buttons, Combo
from playertwo.core.counter_rng import CounterRng, Stream
from playertwo.core.errors import RulesError
from playertwo.core.model.bot import bot_buttons
from playertwo.core.model.traits import Traits
from playertwo.core.params import Number
from playertwo.core.rules import End
from playertwo.core.scorer import Candidate
from playertwo.search.base import adding_up_to
from playertwo.search.chooser import UNLIMITED
from playertwo.search.ranking import Ranking
from playertwo.search.steering import detours
from playertwo.search.steering.anticipation import Outlook, first_outlook
from playertwo.search.steering.runs import AS_BOT, Run, Spot
from playertwo.search.stepwise import Stepwise, Work

#: The buttons that are wanted on each frame, or AS_BOT.
Plan: TypeAlias = tuple[int, ...]

_WIN_WORTH = 1e9
#: What each change of buttons costs, so that of two equal plans the calmer one is kept.
_FUSS = 1e-7
_FEWEST_PLANS = 5  # it looks less far ahead, sooner than try fewer
_FEWEST_NODES, _ENOUGH_NODES, _USUAL_BUDGET = 24, 40, 400
#: After so many decisions in a row with no gain in sight, half of the nodes go to a detour.
_PATIENCE = 5


class Detour(NamedTuple):
    """What a plan that is longer than the horizon leads to, and the worst that it may pass."""

    goal: float
    floor: float


class Course(NamedTuple):
    """What one search passes on to the next."""

    plan: Plan = ()
    #: The buttons that it comes to, frame by frame.
    tape: bytes = b""
    #: How many of the simple plans have been tried, which are taken in turn.
    cursor: int = 0
    idle_decisions: int = 0
    exploration: detours.Exploration | None = None
    detour: Detour | None = None


class _Tried(NamedTuple):
    """How a plan has done."""

    score: float
    plan: Plan
    tape: bytes
    #: After each hold: the value, and its terms.
    values: list[float]
    terms: list[Mapping[str, float]]


class Steering(Stepwise):
    """A node is one hold, or one copy of the game."""

    name = "steering"
    numbers = (
        Number("depth", 8, 1, 40, "Holds in a plan"),
        Number("hold", 6, 1, 600, "Frames in a hold"),
        Number("depth_weight", 0.9, 0, 10, "Worth of each later hold"),
    )
    plain_nodes_per_frame = 15
    keeps_secrets = None

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return traits.real_time

    def ranking(self) -> Ranking:
        leaders, best = self._leaders, self._best
        if best is None:
            return Ranking(self._choices, [], 0, self.nodes, [].__getitem__)
        pads = list(dict.fromkeys([*self._choices, *leaders, self._habit]))
        lowest = min(tried.score for tried in leaders.values())
        untried = lowest - max(1.0, abs(lowest) * 1e-6)
        values = [leaders[pad].score if pad in leaders else untried for pad in pads]
        explain = functools.partial(_candidate, pads, dict(leaders), self._weights, untried)
        ranking = Ranking(list(map(Buttons, pads)), values, len(self._weights), self.nodes, explain)
        ranking.fallback, ranking.slips = pads.index(best.tape[0]), [pads.index(self._habit)]
        ranking.carried = self._course._replace(plan=best.plan, tape=best.tape)
        return ranking

    def _begin(self) -> None:
        model, request = self._model, self._request
        if request.seat not in range(model.traits.seats):
            raise RulesError(f"{model.traits.name} has no seat {request.seat}; set `seats`")
        self._outlook: Outlook = request.situation or first_outlook(model, request)
        self._course: Course = self._outlook.course or Course()
        self._choices = list(map(int, model.moves(request.state)))
        self._rng = CounterRng(request.seed, Stream.CHOOSER)
        #: By the first buttons: the best plan that begins with them.
        self._leaders: dict[int, _Tried] = {}
        self._best: _Tried | None = None
        self._budget, budget = math.inf, request.budget
        self._allowed = _USUAL_BUDGET if budget == UNLIMITED else budget
        depth = min(int(request.style["depth"]), max(self._allowed // _FEWEST_PLANS - 1, 2))
        weights = [request.style["depth_weight"] ** ply for ply in range(depth)]
        self._weights = [weight / sum(weights) for weight in weights]
        self._hold = int(request.style["hold"])
        self._frames = depth * self._hold
        self._rest = AS_BOT if model.has("bot") else self._choices[0]

    def _search(self) -> Work[None]:
        model, seat, start = self._model, self._request.seat, self._outlook.start
        #: What a careless player does: as the bot would, or else as he was doing.
        self._habit = (
            bot_buttons(model, start.state, seat) if model.has("bot") else start.pads[seat]
        )
        value_now = sum(self._terms(start.state).values())
        yield from self._go_on_with_the_plan()
        if self._course.idle_decisions >= _PATIENCE and not self._course.detour:
            yield from self._look_for_a_detour(value_now)
        plans, known = self._changes(), set[Plan]()
        while self.nodes + len(self._weights) < self._allowed and len(known) < self._allowed:
            plan = next(plans)
            if plan not in known and self._best and plan != self._best.plan:
                if self._keep((yield from self._try(plan))):
                    self._course = self._course._replace(detour=None)
            else:
                yield
            known.add(plan)
        assert self._best
        if self._best.score > value_now + 1e-6 * (1 + abs(value_now)):
            self._course = self._course._replace(idle_decisions=0, exploration=None)
        else:
            self._course = self._course._replace(idle_decisions=self._course.idle_decisions + 1)

    def _go_on_with_the_plan(self) -> Work[None]:
        course = self._course
        plan = course.plan[max(self._outlook.elapsed, 0) :]
        detour = course.detour if len(plan) > self._frames else None
        last = AS_BOT if self._rest == AS_BOT else plan[-1] if plan else self._rest
        tried = yield from self._try(plan + (last,) * (self._frames - len(plan)))
        if detour and min(tried.values) >= detour.floor:
            tried = tried._replace(score=max(tried.score, detour.goal))
        else:
            tried, detour = tried._replace(plan=tried.plan[: self._frames]), None
        self._course = course._replace(detour=detour)
        self._keep(tried)

    def _look_for_a_detour(self, value_now: float) -> Work[None]:
        model, start = self._model, self._outlook.start
        exploration = self._course.exploration
        if exploration is None or exploration.is_over:
            exploration = detours.begin_exploring(model, start, value_now)
        steps = max(self._allowed // 2 // detours.NODES_A_STEP, 1)
        exploration = yield from detours.explore(
            model, exploration, self._choices, self._step, steps
        )
        self._course = self._course._replace(exploration=exploration)
        if found := exploration.found:
            floor = found.least - (exploration.origin.value - found.least) / 2 - 1e-6
            tried = yield from self._try((*found.tape, *(self._rest,) * self._frames))
            if min(tried.values) >= floor and self._keep(tried._replace(score=found.value)):
                self._course = self._course._replace(detour=Detour(found.value, floor))

    def _changes(self) -> Iterator[Plan]:
        """All the simple plans; and then in turn one of those, and random changes to the best."""
        frames, hold, tap, rng = self._frames, self._hold, self._outlook.tap_frames, self._rng
        rest = (self._rest,) * frames
        combos = [each for each in self._model.particular.buttons if isinstance(each, Combo)]
        presses = [(pad,) * hold for pad in self._choices]
        presses += [tuple(combo.tape(tap)) for combo in combos]
        simple = [rest, *((pad,) * frames for pad in self._choices)]
        simple += [(press + rest)[:frames] for press in presses]
        simple = list(dict.fromkeys(simple))
        while True:
            cursor = self._course.cursor
            self._course = self._course._replace(cursor=cursor + 1)
            yield simple[cursor % len(simple)]
            for _ in range(2 if cursor >= len(simple) else 0):
                assert self._best
                plan, (where, length, ending) = self._best.plan[:frames], rng.take(3)
                first, press = int(where**2 * frames / tap) * tap, rng.choice(presses)
                if len(set(press)) == 1:
                    press = press[:1] * (tap + int(length**3 * frames))
                after = plan[first + len(press) :] if ending < 0.5 else rest
                yield (plan[:first] + press + after)[:frames]

    def _try(self, plan: Plan) -> Work[_Tried]:
        run, hold = self._run_from(self._outlook.start), self._hold
        yield
        values: list[float] = []
        terms: list[Mapping[str, float]] = []
        for ply in range(len(self._weights)):
            if run.outcome is None:
                self._play(run, plan[ply * hold : (ply + 1) * hold])
                terms.append(self._terms(run.state, run.outcome))
                yield
            else:
                terms.append(terms[-1])
            values.append(sum(terms[-1].values()))
        score = sum(weight * value for weight, value in zip(self._weights, values, strict=True))
        if score != score:
            raise RulesError(f"{self._model.traits.name}: a feature or evaluator gave NaN")
        tape = bytes(run.tape or run.pads[self._request.seat : self._request.seat + 1])
        changes = sum(1 + (pad != self._choices[0]) for pad, _ in itertools.groupby(tape))
        return _Tried(score - _FUSS * changes, plan, tape, values, terms)

    def _step(self, spot: Spot, pad: int) -> Work[tuple[Run, float]]:
        run = self._run_from(spot)
        yield
        for _ in range(detours.HOLDS_A_STEP):
            if run.outcome is None:
                self._play(run, (pad,) * self._hold)
                yield
        return run, sum(self._terms(run.state, run.outcome).values())

    def _run_from(self, spot: Spot) -> Run:
        return Run(self._model, self._request.seat, spot, self._request.seed)

    def _play(self, run: Run, wanted: Plan) -> None:
        guesses = self._outlook.guesses(self._model, run, self._request.seat)
        run.hold(wanted, guesses, self._outlook.tap_frames)

    def _terms(self, state: Any, outcome: int | None = None) -> Mapping[str, float]:
        model, seat = self._model, self._request.seat
        if outcome is not None and model.traits.points and model.outcome(state) is not None:
            return {"points": model.lead(state, seat)}
        if outcome is None or outcome == End.DRAW:
            return model.value_terms(self._evaluator, self._request.style, state, seat)
        teams = model.traits.teams
        is_won = outcome >= 0 and teams[outcome] == teams[seat]
        return {"win": _WIN_WORTH} if is_won else {"loss": -_WIN_WORTH}

    def _keep(self, tried: _Tried) -> bool:
        """Returns whether it is the best so far."""
        leader = self._leaders.get(tried.tape[0])
        if leader is None or tried.score > leader.score:
            self._leaders[tried.tape[0]] = tried
        if self._best is None or tried.score > self._best.score:
            self._best = tried
        return self._best is tried


def cycle_frames(hold: int, nodes_per_frame: float) -> int:
    """From one decision to the next: a hold; or on a slow game, long enough to try some plans."""
    nodes_a_hold = nodes_per_frame * hold
    holds = min(math.ceil(_ENOUGH_NODES / nodes_a_hold), 2)
    return hold * max(holds, math.ceil(_FEWEST_NODES / nodes_a_hold))


def _candidate(
    pads: list[int], leaders: Mapping[int, _Tried], weights: list[float], untried: float, index: int
) -> Candidate:
    pad, tried = pads[index], leaders.get(pads[index])
    if tried is None:
        return Candidate(Buttons(pad), untried, (), {"unknown": untried}, "not tried")
    terms: dict[str, float] = {}
    for weight, each in zip(weights, tried.terms, strict=True):
        for name, value in each.items():
            terms[name] = terms.get(name, 0.0) + weight * value
    if terms and abs(fuss := tried.score - sum(terms.values())) < 1000 * _FUSS:
        terms[next(iter(terms))] += fuss  # it is too small to be worth showing
    line = tuple(Buttons(held) for held, _ in itertools.groupby(tried.tape))
    return Candidate(Buttons(pad), tried.score, line, adding_up_to(tried.score, terms))
