"""Choosing a move: mood, then search, then noise."""

import dataclasses
from collections.abc import Generator, Mapping
from dataclasses import dataclass
from typing import Any

from playertwo.core.errors import InputError, Problems, unknown
from playertwo.core.params import parse_values
from playertwo.core.rng import Rng
from playertwo.core.rules import Rules, Style
from playertwo.core.view import View
from playertwo.opponent.character import PACE, Character, Mood
from playertwo.opponent.decision import Decision
from playertwo.opponent.dial import HIGHEST, Dial, Level, Limits, round_half_up
from playertwo.opponent.moods import MoodTracker
from playertwo.opponent.noise import LAWS
from playertwo.opponent.slicer import Slicer
from playertwo.opponent.stage import Stage
from playertwo.search.line import runs_compiled
from playertwo.search.lookahead import Lookahead
from playertwo.search.ranking import Candidate, Ranking
from playertwo.search.scoring import full_style

_LEAST_TAP_FRAMES = 2  # a button has to come up before it can be pressed again
_MOST_STALL_FRAMES = 3600


@dataclass(frozen=True)
class Temper:
    """How a character plays in one mood, at one level."""

    style: Style
    limits: Limits
    nodes_per_frame: int


@dataclass(slots=True)
class Thought:
    decision: Decision
    #: The frame on which the move is due. It follows from nodes and pace, never from the clock.
    due: int
    stall_frames: int
    fidget_frames: int


class Mind:
    def __init__(self, stage: Stage, dial: Dial, slicer: Slicer, seed: int) -> None:
        self._stage = stage
        self._dial = dial
        self._slicer = slicer
        self._rng = Rng(seed, "mind")
        self._moods = MoodTracker(stage.signals)
        self._searches: dict[Any, Lookahead] = {}
        self._decisions = 0

    def become(self, character: Character, level: Level) -> None:
        """Play as this character from the next decision on. Changes nothing if it is unfit."""
        dial = self._dial
        if level == "max" or (level is None and character.without_level == "max"):
            limits, signal = dial.at_max, HIGHEST + 1
            while character.at_max:
                character = character.at_max
        elif level is None:
            limits, signal = dial.limits(0.0), HIGHEST
        else:
            limits, signal = dial.limits(dial.handicap(character.key, level)), level
        moods = (Mood(""), *character.moods)
        tempers = {mood.name: self._temper(character, mood, limits) for mood in moods}
        self._stage.rules.prepare()
        if character.mind == "search" and character.evaluator not in self._searches:
            self._searches[character.evaluator] = Lookahead(self._stage.rules, character.evaluator)
        self._character, self._tempers, self._level_signal = character, tempers, signal

    @property
    def idle(self) -> bool:
        return self._character.mind == "idle"

    def think(self, view: View) -> Generator[None, None, Thought | None]:
        """Yields each time the frame's slice is used up. Returns None if there is no legal move."""
        return self._think(view, *self._mood(view))

    def decide(self, view: View, mood: str | None) -> Decision:
        """Think to the end, for a position that is not part of a match."""
        if self.idle:
            raise InputError("idle makes no decisions")
        moods = {each.name: each for each in self._character.moods}
        if mood is not None and mood.lower() not in moods:
            raise unknown("mood", mood, moods)
        usual = next((each for each in moods.values() if each.when is None), None)
        thinking = self._think(view, usual if mood is None else moods[mood.lower()], 0)
        while True:
            try:
                self._slicer.begin_frame()
                next(thinking)
            except StopIteration as finished:
                if finished.value is None:
                    raise InputError("there is no legal move in this position") from None
                decision: Decision = finished.value.decision
                return decision

    def _think(
        self, view: View, mood: Mood | None, stall: int
    ) -> Generator[None, None, Thought | None]:
        stage, character, seat = self._stage, self._character, view.seat
        temper = self._tempers[mood.name if mood else ""]
        limits = temper.limits
        position = view.position
        if stage.hands and not view.wants_move:
            position = stage.hands.position(view, limits.delay_frames + stall, limits.tap_frames)

        noisy = None
        if character.mind == "random":
            ranking = self._lottery(position)
            order, nodes = ranking.order(), 0
        else:
            search = self._searches[character.evaluator]
            style = stage.rules.adjust(position, temper.style)
            ranking = yield from self._search(search, position, style, seat, limits.nodes)
            nodes = ranking.nodes
            if self._looks_deeper(position, ranking, limits):
                style = {**style, "depth": ranking.depth + 1}
                ranking = yield from self._search(search, position, style, seat, limits.nodes)
                nodes += ranking.nodes
            if limits.noise:
                noisy = LAWS[self._dial.noise_law](ranking.values, limits.noise, self._rng.random)
            order = ranking.order(noisy)
        if not order:
            return None

        self._decisions += 1
        move, name = ranking.moves[order[0]], mood.name if mood else ""
        return Thought(
            Decision(view.turn, position, ranking, noisy, order, move, name, limits, nodes),
            view.frame + max(limits.delay_frames, nodes // temper.nodes_per_frame),
            stall,
            mood.fidget if mood else 0,
        )

    def _search(
        self, search: Lookahead, position: Any, style: Style, seat: int, budget: int
    ) -> Generator[None, None, Ranking]:
        search.start(position, style, seat, budget or None)
        while not self._slicer.run(search):
            yield
        return search.ranking()

    def _looks_deeper(self, position: Any, ranking: Ranking, limits: Limits) -> bool:
        rules = self._stage.rules
        if not limits.look_deeper or ranking.depth >= rules.max_depth or len(ranking.values) < 2:
            return False
        best = ranking.order()[0]
        return (
            rules.worth_deeper_look(position, ranking.moves[best], ranking.values[best])
            and self._rng.random() < limits.look_deeper
        )

    def _lottery(self, position: Any) -> Ranking:
        moves = list(self._stage.rules.moves(position))
        draws = [self._rng.random() for _ in moves]

        def candidate(index: int) -> Candidate:
            return Candidate(moves[index], draws[index], (moves[index],), {"chance": draws[index]})

        return Ranking(moves, draws, 1, 0, None, candidate)

    def _mood(self, view: View) -> tuple[Mood | None, int]:
        """The mood for this decision, and the frames that it stalls for."""
        values = self._moods.read(view.signals())
        if not self._character.moods:
            return None, 0
        values["seconds"] = view.frame / self._stage.fps
        values["decisions"] = self._decisions
        values["level"] = self._level_signal
        mood = self._moods.choose(self._character.moods, values)
        stall = mood.stall.evaluate(values) if mood and mood.stall else 0
        return mood, round_half_up(min(stall, _MOST_STALL_FRAMES)) if stall > 0 else 0

    def _temper(self, character: Character, mood: Mood, limits: Limits) -> Temper:
        rules = self._stage.rules
        pace = _full_pace({**character.pace, **mood.pace})
        plain = not runs_compiled(rules, character.evaluator)
        slowed = plain and character.evaluator is not None
        return Temper(
            full_style(rules, {**character.style, **mood.style}),
            dataclasses.replace(
                limits,
                delay_frames=round_half_up(limits.delay_frames * pace["delay"]),
                tap_frames=max(_LEAST_TAP_FRAMES, round_half_up(limits.tap_frames * pace["hands"])),
            ),
            int(pace["nodes_per_frame"]) or (Rules if slowed else rules).nodes_per_frame,
        )


def _full_pace(given: Mapping[str, float]) -> dict[str, float]:
    problems = Problems("pace")
    values = parse_values(PACE, given, "name", problems)
    problems.raise_any()
    return {name: values.get(name, number.default) for name, number in PACE.items()}
