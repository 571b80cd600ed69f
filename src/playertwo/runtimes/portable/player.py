"""One opponent: its memory of a match, and the decision that it is working on."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from playertwo.core.counter_rng import CounterRng, Stream, child_seed, draws
from playertwo.core.errors import InputError, RulesError
from playertwo.core.sandbox.luck import Roll
from playertwo.core.score import as_estimate
from playertwo.opponent.decide import decide
from playertwo.opponent.memory import Memory
from playertwo.opponent.moods import MoodMemory, mood_for
from playertwo.opponent.openings import keys_until_turn
from playertwo.opponent.requests import next_request
from playertwo.opponent.slicer import Slicer
from playertwo.opponent.thought import Thought
from playertwo.runtimes.portable import rows
from playertwo.runtimes.portable.learned import learned_from
from playertwo.runtimes.portable.model import Model
from playertwo.runtimes.portable.native import (
    Data,
    Host,
    data_field,
    data_item,
    data_keys,
    data_kind,
    data_length,
    data_number,
    data_text,
    number_at,
)
from playertwo.search.chooser import Chooser, Request
from playertwo.search.ranking import Ranking

#: A state may hold a clock. So once a decision has been begun again this often, only a change in
#: the moves or the features counts; and after as many times more, only one in the moves.
_RESTARTS = 2
_OPENING_STATES = 40
_VETTED_DECISIONS = 8
_CHECKSUMS = 67_108_859


class Choice(NamedTuple):
    """A decision, as a game sees it."""

    move: Any
    #: The move's place among all the `moves`, and what each is worth. A win in n is 1e15 - n.
    index: int  # type: ignore[assignment]  # no one searches it as a tuple
    moves: list[Any]
    values: list[float]
    #: How long it waits before it moves.
    frames: int
    #: Empty if it is in none.
    mood: str
    nodes: int


class Searches:
    """Runs the searches of one decision. `decide` asks for the same ones, in the same order, each
    time that it is called, until all are done."""

    def __init__(self, model: Model, thought: Thought, slicer: Slicer) -> None:
        self.thought = thought
        self._model, self._slicer = model, slicer
        self._working: Chooser | None = None
        self._asked_for = 0

    def __call__(self, chooser: Chooser | None, request: Request) -> Ranking | None:
        assert chooser
        self._asked_for += 1
        if self._asked_for > len(self.thought.rankings):
            self._model.luck().begin(Roll(request.seed))
            chooser.start(request)
            self._working = chooser
            if not self._go_on():
                return None
        return self.thought.rankings[self._asked_for - 1]

    def think(self) -> bool:
        """For the rest of this frame's slice. True once the decision is made."""
        thought = self.thought
        if not thought.is_finished and self._go_on():
            self._asked_for = 0
            verdict = decide(thought.parameters, thought.memory, thought.request, cast(Any, self))
            if verdict is not None:
                thought.finish(verdict)
        return thought.is_finished

    def _go_on(self) -> bool:
        if self._working:
            if not self._slicer.run(self._working):
                return False
            ranking = self._working.ranking()
            self.thought.rankings.append(ranking)
            self.thought.nodes += ranking.nodes
            self._working = None
        return True


class Player:
    """With a `seat` of -1, it moves for whoever is to move."""

    def __init__(self, host: Host, row: Data, seat: int, seed: int, slice_ms: float) -> None:
        self._model, self._seat = Model(host), seat
        if seat < -1 or (seat >= self._model.seats and host.has("moves")):
            raise InputError(f"there is no seat {seat}; the first is 0")
        self._slicer, self._at_once = Slicer(slice_ms / 1000), Slicer(None)
        self._setup: rows.Setup | None = None
        self._setup_for = self._character = ""
        self._by_scores = rows.ByScores()
        self._was_over = False
        self._pending: Searches | None = None
        self.latest: Choice | None = None
        self._seed = self._frame = self._restarts = 0
        self._position = ""
        self._memory = Memory()
        #: For the lab: the nodes and the frames of the match's decisions, and a hash of its moves.
        self.nodes_spent = self.frames_waited = self.checksum = 0
        self.become(row)
        self.new_match(seed)

    def become(self, row: Data) -> None:
        """Play as this row, from the next decision on."""
        if data_kind(data_field(row, "limits")) == "null":
            raise InputError(
                "this is not a row of an export for a runtime; look one up by name and level"
            )
        character = data_text(data_field(row, "character"))
        if character != self._character:  # a mood is not passed on
            self._memory, self._pending = self._memory._replace(moods=MoodMemory()), None
            self.latest = None
        self._row, self._moods, self._character = row, rows.moods_of(row), character
        names = ["mind", "looks_out", "second_opinion", "common_sense", "uses_learned"]
        wanted = " ".join([data_text(data_field(row, name)) for name in names])
        if wanted != self._setup_for and self._model.host.has("moves"):
            self._model.judge_by(None, self._model)
            if number_at(row, "uses_learned"):
                self._model.judge_by(
                    learned_from(data_field(row, "learned")), Model(self._model.host)
                )
            self._setup, self._setup_for = rows.set_up(self._model, row), wanted
            self._pending = None

    def new_match(self, seed: int) -> None:
        """Forget the match so far. With a `seed` of -1, the next follows from the last."""
        self._seed = seed if seed >= 0 else child_seed(self._seed, 0)
        self._frame, self._memory, self._restarts = -1, Memory(), 0
        self.nodes_spent = self.frames_waited = self.checksum = 0
        self._pending = None
        self.latest = None

    def update(self, state: Any) -> Choice | None:
        """Think for one slice. Returns its choice, on the frame on which that is due."""
        self._slicer.begin_frame()
        is_over = self._model.outcome(state) is not None
        if self._was_over and not is_over:
            self.new_match(-1)
        self._was_over, self._frame = is_over, self._frame + 1
        mover = self._model.mover(state)
        if mover is None or self._seat not in (-1, mover):
            self._pending, self._restarts = None, 0
            return None
        pending, self._pending = self._pending, None  # so that after an error it starts afresh
        if pending is None or self._identity(state, mover) != self._position:
            self._restarts += pending is not None
            self._position = self._identity(state, mover)
            pending = Searches(self._model, self._begin(state, mover, self._frame), self._slicer)
        thought = pending.thought
        if pending.think() and self._frame >= thought.due + thought.stall_frames:
            return self._commit(thought, self._model.moves(state))
        self._pending = pending
        return None

    def decide(self, state: Any, frame: int) -> Choice:
        """Make the match's next decision at once."""
        mover = self._model.mover(state)
        if mover is None:
            raise InputError("there is nothing to decide: the game is over, or chance moves next")
        if self._seat not in (-1, mover):
            raise InputError("it is another seat's turn")
        thought = self._begin(state, mover, frame)
        Searches(self._model, thought, self._at_once).think()
        return self._commit(thought, self._model.moves(state))

    def choose(self, options: Data, signals: Data, frame: int) -> Choice:
        """Pick one of some options. Each is a score, or has named terms for the style to weigh."""
        if not data_length(options):
            raise InputError("there are no options to choose from")
        mind = data_text(data_field(self._row, "mind"))
        judges = mind not in ("random", "idle")
        setup = rows.Setup(
            self._model, self._by_scores, None, None, None, False, False, judges, False
        )
        thought = self._thought(setup, None, max(self._seat, 0), rows.numbers_in(signals), frame)
        style, count = thought.request.style, data_length(options)
        self._by_scores.scores = [_score(data_item(options, x), style) for x in range(count)]
        if not judges:
            luck = draws(thought.request.seed, Stream.CHOOSER, 0, count)
            self._by_scores.scores = luck if mind == "random" else [0.0] * count
        Searches(self._model, thought, self._at_once).think()
        return self._commit(thought, list(self._by_scores.ranking().moves))

    def _begin(self, state: Any, seat: int, frame: int) -> Thought:
        model, setup, position = self._model, self._setup, state
        assert setup
        self._pending = None
        if model.hidden_information:  # from here on, nothing can tell what the view leaves out
            position = model.dealer(model.view(state, seat), seat)(0)
        if not model.moves(position):
            raise RulesError("there are no moves, but the game has no outcome")
        thought = self._thought(setup, position, seat, model.features(position, seat), frame)
        if self._memory.decisions < _VETTED_DECISIONS:
            self._vet(state, thought.request)
        if self._memory.decisions == 0 and setup.new_lookout and thought.parameters.opening_noise:
            thought.memory = thought.memory._replace(began_at_start=self._is_opening(position))
        return thought

    def _thought(
        self, setup: rows.Setup, state: Any, seat: int, signals: Mapping[str, float], frame: int
    ) -> Thought:
        memory, values = self._memory, dict(signals)
        values["seconds"] = frame / number_at(self._row, "fps")
        values["decisions"], values["level"] = memory.decisions, number_at(self._row, "level")
        mood, moods, stall = mood_for(self._moods, signals, values, memory.moods)
        parameters = rows.parameters_of(setup, self._row, mood, frame, self._seed)
        request, memory = next_request(parameters, memory, state, seat, self._seed)
        return Thought(None, frame, None, True, request, parameters, memory, mood, moods, stall)

    def _commit(self, thought: Thought, moves: list[Any]) -> Choice:
        """`moves` are those of the game's own state, and not of a deal or an earlier copy."""
        decision = thought.decision
        assert decision
        index, frames = decision.order[0], thought.due + thought.stall_frames - thought.frame
        self._memory, self._restarts = thought.memory, 0
        self.nodes_spent += decision.nodes
        self.frames_waited += frames
        self.checksum = (self.checksum * 31 + index + 1) % _CHECKSUMS
        values = decision.ranking.values
        choice = Choice(moves[index], index, moves, values, frames, decision.mood, decision.nodes)
        self.latest = choice
        return choice

    def _identity(self, state: Any, seat: int) -> str:
        if self._restarts < _RESTARTS:
            return self._model.host.key(state)
        if self._restarts < 2 * _RESTARTS:
            return self._model.digest(state, seat)
        return " ".join(map(self._model.move_name, self._model.moves(state)))

    def _is_opening(self, state: Any) -> bool:
        """Whether it is one in which the first two seats make their first moves."""
        model = self._model
        if not model.host.has("start"):
            return False
        start = model.host.start(CounterRng(0, Stream.DEALS))
        first = model.mover(start)
        if first is None:
            return False
        keys = keys_until_turn(cast(Any, model), start, (first + 1) % model.seats, _OPENING_STATES)
        return model.host.key(state) in keys

    def _vet(self, state: Any, request: Request) -> None:
        """Look for the mistakes that would only make the opponent seem stupid."""
        model, position, seat = self._model, request.state, request.seat
        for name in model.features(position, seat):
            if name not in request.style:
                raise RulesError(
                    f"the feature {name} has no weight; add it to the style, and export again"
                )
        moves = model.moves(position)
        if model.hidden_information:
            own, dealt = map(model.move_name, model.moves(state)), map(model.move_name, moves)
            if " ".join(own) != " ".join(dealt):
                raise RulesError(
                    "a seat's moves differ after view and deal, so one of them is wrong"
                )
            dealt_again = model.dealer(model.view(position, seat), seat)(0)
            if model.host.key(dealt_again) != model.host.key(position):
                raise RulesError("deal changes what a seat can see, or has randomness of its own")
        if not model.has("play"):
            return
        key, move = model.host.key(position), moves[self._memory.decisions % len(moves)]
        after = model.play(position, move)
        if model.host.key(position) != key:
            raise RulesError("play changes the state that it is given; it must change a copy")
        again = model.play(position, move)
        if model.outcome(after) is None and model.digest(after, seat) != model.digest(again, seat):
            raise RulesError(
                "play gives different states for one move; make each roll a move, with odds"
            )


def _score(option: Data, style: Mapping[str, float]) -> float:
    score = 0.0 if data_kind(option) == "object" else data_number(option)
    for name in data_keys(option):
        if name not in style:
            raise RulesError(
                f"the term {name} has no weight; add it to the style, and export again"
            )
        score += style[name] * number_at(option, name)
    if math.isnan(score):
        raise RulesError("an option is a number, or has a number for each of its terms")
    return as_estimate(score)
