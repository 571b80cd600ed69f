"""Making a match's decisions, one at a time: a mood, then a chooser's ranking, then noise.

A decision changes what the opponent remembers only when it is committed. How far a dropped one got
depends on the clock, so it must not matter.
"""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext

from playertwo.core.errors import InputError, unknown
from playertwo.core.rng import Rng, derive_seed
from playertwo.core.rules_game import RulesView, signals_of
from playertwo.core.sandbox.luck import Roll
from playertwo.core.sandbox.world import World
from playertwo.core.view import View
from playertwo.opponent.character import Character, Mood
from playertwo.opponent.decision import Decision
from playertwo.opponent.deliberation import Deliberation
from playertwo.opponent.dial import Dial, Level, round_half_up
from playertwo.opponent.explaining import with_all_values
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.match_memory import MatchMemory
from playertwo.opponent.mind import Mind
from playertwo.opponent.moods import MoodTracker
from playertwo.opponent.noise import aim_error
from playertwo.opponent.openings import opening_keys
from playertwo.opponent.parameters import Parameters, ParameterTable
from playertwo.opponent.reasoning import Reasoning
from playertwo.opponent.slicer import Slicer
from playertwo.search.chooser import Chooser, Request

_NO_WORLD = nullcontext()
_MOST_STALL_FRAMES = 3600
_AIM_SECONDS = 1.5  # how long one misjudgement lasts


class Decider:
    """Holds one opponent's choosers and memory, and runs its pending decision."""

    mind: Mind
    #: Those of the latest decision's mood.
    parameters: Parameters
    pending: Deliberation | None
    _memory: MatchMemory
    #: As it is after the decisions that were only asked for, since the latest real one.
    _aside: MatchMemory | None
    #: The last to be committed.
    latest: Decision | None

    def __init__(self, info: GameInfo, dial: Dial, slicer: Slicer, seed: int) -> None:
        self.info = info
        self._dial = dial
        self._slicer = slicer
        #: The mind's choosers by what makes them, and the one that is at work on `pending`.
        self._choosers: dict[Callable[[], Chooser], Chooser] = {}
        self._working: Chooser | None = None
        self._world: World | None = None
        self._forget(seed)

    def __getstate__(self) -> dict[str, object]:
        """A search's tables are left out. A copy repeats the nodes spent, when it next thinks."""
        return {**vars(self), "_choosers": {}, "_working": None, "_world": None}

    def become(self, mind: Mind, character: Character, level: Level) -> None:
        """Play as this character from the next decision on. Changes nothing if it is unfit."""
        table = ParameterTable(self.info, self._dial, mind, character, level)
        if mind != getattr(self, "mind", None):
            self.info.model.prepare()
            mind.model.prepare()
            choosers = {new: new() for new in (mind.new_chooser, mind.new_lookout) if new}
            for chooser in choosers.values():
                chooser.prepare()
            self._choosers = choosers
            self._openings = opening_keys(mind.model) if mind.new_lookout else frozenset()
            self.mind, self._world = mind, None
        self._character, self._table = character, table
        self.parameters = table.at(None, 0, self.seed)

    def new_match(self, seed: int) -> None:
        self._forget(seed)
        self.parameters = self._table.at(None, 0, seed)

    def thinking(self) -> AbstractContextManager[object]:
        """The world for the game's own code. Only a search tries moves, and so needs a guard."""
        model = self.mind.model
        if self._world is None and model.is_sandboxed:
            self._world = model.sandbox.new_thinking(is_guarded=self.mind.way == "search")
        return self._world or _NO_WORLD

    def begin(self, view: View) -> Deliberation:
        """Start on a decision, in place of any that is pending."""
        self.drop()
        memory = self._memory.for_next_decision()
        with self.thinking():
            self.pending = self._deliberate(view, memory, *self._mood(view, memory))
        return self.pending

    def think(self) -> bool:
        """Work on the pending decision for the rest of this frame's slice. True once it is made."""
        return self._think(self._slicer)

    def settle(self) -> bool:
        """Time is up: make the pending decision from the search so far, if that has any move."""
        assert self.pending
        if self._working and (ranking := self._working.ranking()).values:
            self.pending.cut_short(ranking)
        return self.pending.finished

    def commit(self, is_late: bool) -> Decision | None:
        """The pending decision is being carried out. Returns it; None if it found no move."""
        assert self.pending
        made = self.pending
        self._memory, self.parameters = made.memory, made.parameters
        self._aside = None
        self.latest = made.decision or self.latest
        self.late += is_late or made.was_cut_short
        self.drop()
        return made.decision

    def drop(self) -> None:
        self.pending = None
        self._working = None

    def decide_in_a_hurry(self, view: View) -> Decision | None:
        """Make a decision of the match in this one frame, however long it takes."""
        self.begin(view)
        self._think(Slicer(None))
        return self.commit(is_late=True)

    def decide_and_explain(self, view: View, mood_name: str | None) -> Decision:
        """Decide as the match's next decision would be, but at once, and value every move.

        The match is left as it was. A run of such calls follows on from each other, as a match's.
        """
        if self.mind.new_chooser is None:
            is_idle = self.mind.way == "idle"
            scripted = "a script acts over many frames; call update() on each"
            raise InputError("idle makes no decisions" if is_idle else scripted)
        memory = (self._aside or self._memory).for_next_decision()
        self.drop()
        with self.thinking():
            mood = self._mood_outside_a_match(view, memory, mood_name)
            made = self.pending = self._deliberate(view, memory, mood, 0)
        try:
            self._think(Slicer(None))
        finally:
            self.drop()
        if made.decision is None:
            raise InputError("there is no legal move in this position")
        self._aside = memory
        return with_all_values(made.decision, self._chooser(self.mind.new_chooser), made.request)

    def parameters_for(self, view: View) -> Parameters:
        """For a script, whose every change of step counts as a decision."""
        memory = self._memory.for_next_decision()
        mood, _ = self._mood(view, memory)
        self._memory, self.parameters = memory, self._table.at(mood, view.frame, self.seed)
        return self.parameters

    def _forget(self, seed: int) -> None:
        self.seed = seed
        self.late = 0
        self._memory = MatchMemory(MoodTracker(self.info.signals))
        self._aside = self.latest = None
        self._aim = (-1, 0.0)
        self.drop()

    def _deliberate(
        self, view: View, memory: MatchMemory, mood: Mood | None, stall: int
    ) -> Deliberation:
        parameters = self._table.at(mood, view.frame, self.seed)
        limits, hands, position = parameters.limits, self.info.hands, view.position
        if hands and not view.wants_move and self.mind.way != "reflex":
            wait = parameters.wait_frames(memory.nodes)
            position = hands.position(view, wait + stall, limits.tap_frames)
        state, style, model = position, parameters.style, self.mind.model
        if self.mind.way == "search":
            state = model.rules.adopt(position)
            style = model.adjust(state, style)
        if memory.decisions == 1 and self._openings and parameters.opening_noise:
            memory.began_at_start = model.snapshot(state).key in self._openings
        seed = derive_seed(self.seed, "decision", memory.decisions)
        request = Request(
            state,
            style,
            view.seat,
            seed=derive_seed(seed, "chooser"),
            exact=limits.weakens,
            shuffles=limits.weakens,
            aim_error=self._aim_error(view.frame) * limits.noise,
            moment=view.moment if isinstance(view, RulesView) else None,
        )
        reasoning = Reasoning(self.mind, parameters, memory, request, seed)
        return Deliberation(reasoning, view, position, mood, stall)

    def _think(self, slicer: Slicer) -> bool:
        pending = self.pending
        assert pending
        if pending.finished or not self.mind.model.is_sandboxed:
            return self._work_on(pending, slicer)
        with slicer.within(self.thinking()):
            return self._work_on(pending, slicer)

    def _work_on(self, pending: Deliberation, slicer: Slicer) -> bool:
        while not pending.finished:
            if self._working is None:
                self._working = self._chooser(pending.question.new_chooser)
                if self._world:
                    self._world.begin(Roll(pending.request.seed), pending.request.moment)
                self._working.start(pending.question.request)
                if pending.spent:  # this is a copy, made in the middle of the search
                    self._working.run(pending.spent)
            chooser = self._working
            if not slicer.run(chooser):
                pending.spent = chooser.nodes
                return False
            self._working = None
            pending.take(chooser.ranking())
        return True

    def _chooser(self, new_chooser: Callable[[], Chooser]) -> Chooser:
        if new_chooser not in self._choosers:  # in a copy, or after a change of character
            self._choosers[new_chooser] = new_chooser()
        return self._choosers[new_chooser]

    def _aim_error(self, frame: int) -> float:
        if self.mind.way != "reflex":
            return 0.0
        spell = int(frame / self.info.fps / _AIM_SECONDS)
        if spell != self._aim[0]:
            self._aim = (spell, aim_error(Rng(self.seed, "aim", spell).random))
        return self._aim[1]

    def _mood_outside_a_match(
        self, view: View, memory: MatchMemory, name: str | None
    ) -> Mood | None:
        """The named one; or the one that the position calls for, if it shows all the signals."""
        moods = {each.name: each for each in self._character.moods}
        if name is not None:
            if name.lower() not in moods:
                raise unknown("mood", name, moods)
            return moods[name.lower()]
        events = [signal.name for signal in self.info.signals if signal.event]
        lasting = [signal for signal in self.info.signals if not signal.event]
        if lasting == signals_of(self.info.model) and (lasting or not events):
            return self._mood(view, memory, dict.fromkeys(events, 0.0))[0]
        return next((each for each in moods.values() if each.when is None), None)

    def _mood(
        self, view: View, memory: MatchMemory, unseen: Mapping[str, float] | None = None
    ) -> tuple[Mood | None, int]:
        """The mood for this decision, and the frames that it stalls for."""
        moods = self._character.moods
        if not (moods or memory.moods.counts_events):
            return None, 0
        memory.moods = memory.moods.copy()
        values = memory.moods.read({**unseen, **view.signals()} if unseen else view.signals())
        if not moods:
            return None, 0
        values["seconds"] = view.frame / self.info.fps
        values["decisions"] = memory.decisions - 1  # before this one
        values["level"] = self._table.level_signal
        mood = memory.moods.choose(moods, values)
        stall = mood.stall.evaluate(values) if mood and mood.stall else 0
        return mood, round_half_up(min(stall, _MOST_STALL_FRAMES)) if stall > 0 else 0
