"""Choosing a move: mood, then search or reflex, then noise."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from playertwo.core.buttons import Buttons
from playertwo.core.errors import InputError, RulesError, quote, unknown
from playertwo.core.real_time import Player, RealTimeRules
from playertwo.core.rng import Rng
from playertwo.core.rules import Style
from playertwo.core.scorer import Candidate, Scorer
from playertwo.core.view import View
from playertwo.opponent.character import Character, Mood
from playertwo.opponent.decision import Decision
from playertwo.opponent.dial import Dial, Level, Limits, round_half_up
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.moods import MoodTracker
from playertwo.opponent.noise import LAWS, aim_error
from playertwo.opponent.slicer import Slicer
from playertwo.opponent.temper import Temper, Tempers
from playertwo.search.base import Search
from playertwo.search.catalogue import can_search, model_of, search_for, usual_mind
from playertwo.search.ranking import Ranking, ranking_of

_MOST_STALL_FRAMES = 3600
_LEAST_BUDGET = 0.457  # (this + u) squared, for u from 0 to 1, averages 1 and runs from 0.2 to 2.1
_PHASES = 997
_AIM_SECONDS = 1.5  # how long one misjudgement lasts


@dataclass(slots=True)
class Thought:
    decision: Decision
    #: The frame on which the move is due. It follows from nodes and pace, never from the clock.
    due: int
    stall_frames: int
    fidget_frames: int


class Mind:
    def __init__(self, info: GameInfo, dial: Dial, slicer: Slicer, seed: int) -> None:
        self._info = info
        self._dial = dial
        self._slicer = slicer
        self._rng = Rng(seed, "mind")
        self._phase = seed % _PHASES / _PHASES
        self._noise = LAWS[dial.noise_law]()
        self._moods = MoodTracker(info.signals)
        self._searches: dict[Any, Search] = {}
        self._decisions = 0
        self._aim = (-1, 0.0)

    def become(self, character: Character, level: Level) -> None:
        """Play as this character from the next decision on. Changes nothing if it is unfit."""
        rules = self._info.rules
        tempers = Tempers(self._info, self._dial, character, level, self._phase)
        character = tempers.character
        way = self._way_of(character)
        model, evaluator = model_of(rules, way), character.evaluator
        way = way if model is rules else "search"
        rules.prepare()
        if way == "search" and (id(model), evaluator) not in self._searches:
            self._searches[id(model), evaluator] = search_for(model)(model, evaluator)
        self.model = model
        self._character, self._tempers = character, tempers
        self._temper = tempers.at(None, 0)
        # Where the game waits for a move, even `idle` has to make one.
        waited_for = not (self._info.hands or isinstance(rules, RealTimeRules))
        self._way = "first" if way == "idle" and waited_for else way
        self.idle, self.reacts = self._way == "idle", way == "reflex"
        own = rules.minds.get(way) if isinstance(character.mind, str) else character.mind
        self.script = own if isinstance(own, type) else None
        self._scorer = own if isinstance(own, Scorer) else None

    @property
    def limits(self) -> Limits:
        """Those of the latest decision's mood."""
        return self._temper.limits

    def think(self, view: View) -> Generator[None, None, Thought | None]:
        """Yields each time the frame's slice is used up. Returns None if there is no legal move."""
        return self._think(view, *self._mood(view))

    def react(self, view: View) -> Decision:
        return self._reflex(view, self._mood(view)[0])

    def temper_for(self, view: View) -> Temper:
        _, temper = self._assume(self._mood(view)[0], view)
        self._decisions += 1
        return temper

    def frames_to_think(self, position: Any) -> int:
        """For roll-outs: the frames from one decision to the next, known before it searches."""
        temper, choices = self._temper, len(self._info.rules.moves(position))
        nodes = sum(choices**ply for ply in range(1, int(temper.style.get("depth", 0)) + 1))
        nodes = min(nodes, temper.limits.nodes or nodes) if self._way == "search" else 0
        return max(temper.limits.tap_frames, nodes // temper.nodes_per_frame + 1)

    def decide(self, view: View, mood: str | None) -> Decision:
        """Think to the end, and value every move, for a position that is not part of a match."""
        if self.idle:
            raise InputError("idle makes no decisions")
        if self.script:
            raise InputError("a script acts over many frames; call update() on each")
        moods = {each.name: each for each in self._character.moods}
        if mood is not None and mood.lower() not in moods:
            raise unknown("mood", mood, moods)
        usual = next((each for each in moods.values() if each.when is None), None)
        chosen = usual if mood is None else moods[mood.lower()]
        if self.reacts:
            return self._reflex(view, chosen)
        thinking = self._think(view, chosen, 0, in_full=True)
        while True:
            try:
                self._slicer.begin_frame()
                next(thinking)
            except StopIteration as finished:
                if finished.value is None:
                    raise InputError("there is no legal move in this position") from None
                decision: Decision = finished.value.decision
                return decision

    def _assume(self, mood: Mood | None, view: View) -> tuple[str, Temper]:
        """Play in this mood from now on. Returns its name and temper."""
        self._temper = self._tempers.at(mood, view.frame)
        return mood.name if mood else "", self._temper

    def _way_of(self, character: Character) -> str:
        rules, way = self._info.rules, character.mind
        if not isinstance(way, str):
            return "its own"
        if way not in (ways := ("usual", "search", "reflex", "random", "idle", *rules.minds)):
            raise unknown("mind", way, ways)
        has_reflex = isinstance(rules, RealTimeRules) and rules.declares("reflex")
        if way == "usual":
            way = usual_mind(rules)
        if way == "reflex" and not has_reflex:
            raise InputError(f"{character.name} plays by reflex, but these rules have none")
        if way == "search" and not can_search(rules):
            raise InputError(f"{character.name} plays by roll-outs, but these rules have no tick()")
        judges = character.evaluator or rules.declares("features")
        if way == "search" and has_reflex and not judges:
            raise InputError(f"{character.name} plays by roll-outs, which need features()")
        return way

    def _think(
        self, view: View, mood: Mood | None, stall: int, in_full: bool = False
    ) -> Generator[None, None, Thought | None]:
        info = self._info
        name, temper = self._assume(mood, view)
        limits, position = temper.limits, view.position
        if info.hands and not view.wants_move:
            position = info.hands.position(view, limits.delay_frames + stall, limits.tap_frames)

        noisy, nodes = None, 0
        if self._way == "search":
            ranking, nodes = yield from self._search(position, view.seat, temper, in_full)
        elif self._scorer:
            ranking = ranking_of(self._scorer.score(position, temper.style, self._rng.random))
        else:
            draw = self._rng.random if self._way == "random" else float
            ranking = ranking_of([_one(m, "chance", draw()) for m in info.rules.moves(position)])
        if limits.noise and self._way not in ("random", "first"):
            noisy = self._noise(ranking.values, limits.noise, self._rng.random)
        order = ranking.order(noisy)
        if not order:
            return None

        self._decisions += 1
        move = ranking.moves[order[0]]
        found = (ranking, noisy, order, move, name, limits, nodes, temper.style, self.model)
        due = view.frame + max(limits.delay_frames, nodes // temper.nodes_per_frame)
        return Thought(
            Decision(view.turn, position, *found), due, stall, mood.fidget if mood else 0
        )

    def _search(
        self, position: Any, seat: int, temper: Temper, in_full: bool
    ) -> Generator[None, None, tuple[Ranking, int]]:
        model, limits = self.model, temper.limits
        search = self._searches[id(model), self._character.evaluator]
        position = model.adopt(position)
        seed = self._rng.below(1 << 32) if search.random else 0

        def run(style: Style, budget: int, exact: bool) -> Generator[None, None, Ranking]:
            search.start(position, style, seat, budget or None, seed, exact)
            while not self._slicer.run(search):
                yield
            return search.ranking()

        style = model.adjust(position, temper.style)
        exact = limits.noise > 0 or (in_full and search.random)
        budget = limits.nodes
        if budget and limits.noise:  # or strength would jump where a budget first buys a depth
            budget = max(1, round(budget * (_LEAST_BUDGET + self._rng.random()) ** 2))
        ranking = yield from run(style, budget, exact)
        nodes = ranking.nodes
        if self._looks_deeper(position, ranking, limits):
            ranking = yield from run({**style, "depth": ranking.depth + 1}, budget, exact)
            nodes += ranking.nodes
        if in_full and ranking.bounds:  # the same depth, so the same choice
            ranking = yield from run({**style, "depth": ranking.depth}, 0, True)
        return ranking, nodes

    def _looks_deeper(self, position: Any, ranking: Ranking, limits: Limits) -> bool:
        if not limits.look_deeper or len(ranking.values) < 2:
            return False
        best = ranking.order()[0]
        return (
            self.model.worth_deeper_look(position, ranking.moves[best], ranking.values[best])
            and self._rng.random() < limits.look_deeper
        )

    def _reflex(self, view: View, mood: Mood | None) -> Decision:
        rules = self._info.rules
        assert isinstance(rules, RealTimeRules)
        name, temper = self._assume(mood, view)
        spell = int(view.frame / self._info.fps / _AIM_SECONDS)
        if spell != self._aim[0]:
            self._aim = (spell, aim_error(self._rng.random))
        error = self._aim[1] * temper.limits.noise
        held = rules.reflex(view.position, Player(view.seat, temper.style, error))
        if held not in range(256):
            raise RulesError(
                f"the reflex returned {quote(held)}; it must return Buttons, such as Buttons.NONE"
            )
        self._decisions += 1
        ranking = ranking_of([_one(Buttons(held), "aim_error", error)])
        found = (ranking, None, [0], ranking.moves[0], name, temper.limits, 0, temper.style, rules)
        return Decision(view.turn, view.position, *found)

    def _mood(self, view: View) -> tuple[Mood | None, int]:
        """The mood for this decision, and the frames that it stalls for."""
        moods = self._character.moods
        if not (moods or self._moods.counts_events):
            return None, 0
        values = self._moods.read(view.signals())
        if not moods:
            return None, 0
        values["seconds"] = view.frame / self._info.fps
        values["decisions"] = self._decisions
        values["level"] = self._tempers.level_signal
        mood = self._moods.choose(moods, values)
        stall = mood.stall.evaluate(values) if mood and mood.stall else 0
        return mood, round_half_up(min(stall, _MOST_STALL_FRAMES)) if stall > 0 else 0


def _one(move: Any, term: str, value: float) -> Candidate:
    return Candidate(move, value, (move,), {term: value})
