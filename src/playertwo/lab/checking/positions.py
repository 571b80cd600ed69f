"""Trying a game's rules on position after position."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, nullcontext
from typing import Any

from playertwo.core.buttons import Buttons
from playertwo.core.errors import quote
from playertwo.core.model import Model
from playertwo.core.model.bot import bot_answer, checked_scores
from playertwo.core.model.contracts import (
    checked_moves,
    checked_odds,
    checked_outcome,
    checked_points,
    checked_turn,
)
from playertwo.core.model.in_place import behaviour_of
from playertwo.core.model.traits import States
from playertwo.core.real_time import TYPICAL_LUCK, Player
from playertwo.core.rng import Rng, derive_seed
from playertwo.core.sandbox.luck import Roll
from playertwo.core.sandbox.present import present
from playertwo.core.score import LARGEST_ESTIMATE
from playertwo.lab.checking.caller import Caller
from playertwo.lab.checking.faults import RULES_SHARE, Fault, Faults
from playertwo.lab.checking.features import FeatureLog, Seen
from playertwo.lab.checking.in_place import InPlaceChecker
from playertwo.lab.checking.secrets import SecretsChecker
from playertwo.lab.checking.surroundings import check_timers, watching_tries
from playertwo.search.catalogue import can_search, full_style, style_numbers

_MOVES_TRIED = 8  # in each position
_ALWAYS_CLOSELY = 4  # positions at the start of each game
_SMALL_STATE = 12  # objects
_MOVES_LIKE_AN_OBJECT = 10  # take about as long to try as one more object in the state
_WIDE = 1000  # moves; after a position with more, the next is not sure to be tried closely
_FRAMES_A_GAME = 600
_FRAMES_A_HOLD = 10
_LATEST_SHARE = 0.75  # of the check's time, at which a game that has begun is given up
_BOT_THAT_MEDDLES = "only read it; to try a move, work on copy.deepcopy(state)"
_BOT_WITH_TIMERS = (
    "that change is lost, so it would not play as your bot does. Run it in the frame, and have "
    'bot() return what it chose; see "A bot with timers" in docs/real-time.md'
)


class RulesChecker:
    """Plays random games, and holds every method to its contract."""

    def __init__(self, model: Model, faults: Faults, seed: int) -> None:
        self._model = model
        self._faults = faults
        self._caller = caller = Caller(model, faults)
        self._rng = Rng(seed, "check")
        self._style = full_style(style_numbers(model), {})
        self._seats = range(model.traits.seats)
        weights = {name: self._style.get(name, 0.0) for name in model.feature_names}
        self._log = FeatureLog(weights, model.traits.seats if model.traits.has_rivals else 1)
        self._in_place = InPlaceChecker(caller) if model.has("make") else None
        self._secrets = SecretsChecker(caller, seed) if model.traits.hidden_information else None
        self._width = 0  # the moves of the latest position that had any
        self._is_cut_short = False  # whether there was no time for even one whole game
        self._kernel = None
        if model.traits.states is States.COMPILED:
            from playertwo.lab.checking.kernels import KernelChecker

            self._kernel = KernelChecker(model.particular, caller.stop)

    def play_turns(self, games: int) -> None:
        played = 0
        for index in self._faults.games("Playing at random", games):
            played += 1
            with self._faults.catching(self._model.traits.name), self._game(index) as state:
                self._play_a_game(state, index)
        self._report_one_sided()
        if self._secrets and not self._faults.found:
            with self._faults.catching(self._model.traits.name):
                self._secrets.conclude(played, self._faults)

    def play_frames(self, games: int) -> None:
        steering: set[int] = set()
        for index in self._faults.games("Playing at random", games):
            with self._faults.catching(self._model.traits.name), self._game(index) as state:
                for _ in range(_FRAMES_A_GAME // _FRAMES_A_HOLD):
                    if not self._has_time_for(index):
                        break
                    moves = self._try(state, must_move=True, play=False)
                    if not moves:
                        break
                    pads = [int(self._rng.choice(moves)) for _ in self._seats]
                    self._try_reflex(state)
                    steering |= {
                        s for s in set(self._seats) - steering if self._steers(state, pads, s)
                    }
                    before = self._features(state)
                    for frame in range(_FRAMES_A_HOLD):
                        if self._model.rules.outcome(state) is None:
                            self._tick(state, pads, self._rng.random(), closely=frame == 0)
                    self._log.note(before, self._features(state), self._seats)
        if not (steering or self._faults.found or self._is_cut_short):
            problem = "does the same whichever buttons are held, so no opponent can play"
            remedy = (
                "steer by the buttons that it is given; to use the game's own keys, attach it by "
                "ActionRules, and see that `controls` names the keys that it reads"
            )
            self._faults.add(Fault("input", f"{self._model.traits.name}'s frame", problem, remedy))
        if len(steering) > 1:  # a game for one often leaves `seats` at 2
            self._report_one_sided()

    def visit(self, states: Iterable[Any]) -> None:
        """For a Game of its own, whose rules may be a model that has no start or end."""
        for count, state in enumerate(states):
            if count and not self._faults.has_time(RULES_SHARE, "some positions from its matches"):
                return
            with self._faults.catching(self._model.traits.name), self._model.thinking():
                self._try(state, must_move=False, play=can_search(self._model))

    def _has_time_for(self, index: int) -> bool:
        """The rest of that game."""
        is_in_time = self._faults.has_time(_LATEST_SHARE, "the end of a random game")
        self._is_cut_short |= not (is_in_time or index)
        return is_in_time

    @contextmanager
    def _game(self, index: int) -> Iterator[Any]:
        """Gives a first state, on which to play as a search would."""
        caller, model = self._caller, self._model
        caller.path, caller.roll = None if model.traits.real_time else [], Roll(index)
        if not model.is_sandboxed:
            yield model.copy(self._first_state())
            return
        sandbox = model.sandbox
        match = sandbox.match(index, model.particular.fps if model.traits.real_time else None)
        caller.moment = match.moment
        with sandbox.new_thinking(is_guarded=False) as world:
            state = model.private_copy(self._first_state())
            caller.moment = match.moment = world.moment
        if model.traits.real_time:
            check_timers(match, self._faults)
        watching = watching_tries(sandbox, state, model.traits.name, self._faults)
        with watching if index == 0 else nullcontext(), sandbox.new_thinking():
            yield state

    def _first_state(self) -> Any:
        return self._secrets.new_game() if self._secrets else self._caller.ask("start")

    def _play_a_game(self, state: Any, index: int) -> None:
        caller, model = self._caller, self._model
        path = caller.path = []
        before, movers = None, self._seats
        while self._has_time_for(index):
            # Trying a position closely takes many copies, so only some of the large ones are tried.
            if len(path) < _ALWAYS_CLOSELY or len(path) % _ALWAYS_CLOSELY == 0:
                size = len(model.snapshot(state).parts)
            cost = size + self._width // _MOVES_LIKE_AN_OBJECT
            is_early = len(path) < _ALWAYS_CLOSELY and self._width <= _WIDE
            closely = is_early or self._rng.random() * cost < _SMALL_STATE
            if closely and not (index or is_early):  # in a hurry, reaching the end matters more
                closely = self._faults.has_time(RULES_SHARE / 2, "a close look at late positions")
            moves = self._try(state, must_move=True) if closely else self._glance(state)
            self._width = len(moves) or self._width
            now = self._features(state)
            self._log.note(before or now, now, movers)
            if not moves:
                return
            if len(path) >= model.rules.move_limit:
                problem = f"is still None after {len(path)} random moves"
                remedy = "add a rule that ends such a game, or raise move_limit if it is long"
                caller.stop("never-ends", "outcome", problem, remedy)
            move, mover = self._rng.choice(moves), model.mover(state)
            if len(path) >= model.rules.move_limit // 2 and self._can_ask_bot(state):
                # Random moves may never end a game that any sensible play does, such as rummy.
                move = moves[self._bots_choice(state)]
            before, movers = now, self._seats if mover is None else range(mover, mover + 1)
            state = self._after(state, move) if closely else self._step(state, move)
            path.append(model.rules.move_name(move))
            caller.roll = _next(caller.roll)

    def _glance(self, state: Any) -> Sequence[Any]:
        """As `_try`, but with one call to each method. Whatever looks wrong is then tried."""
        caller = self._caller
        caller.state = state
        goes_on = caller.call("outcome", state) is None
        moves = goes_on and caller.hold_to("moves", checked_moves, caller.call("moves", state))
        return moves or self._try(state, must_move=True)

    def _step(self, state: Any, move: Any) -> Any:
        if not self._in_place:
            return self._caller.call("play", state, move)
        after, move = self._model.copy_with(state, move)
        self._caller.call("make", after, move)
        return after

    def _try(self, state: Any, must_move: bool, play: bool = True) -> Sequence[Any]:
        """Ask all there is to ask about a position. Returns its moves; none if the game is over."""
        caller = self._caller
        caller.state = state
        if self._kernel:
            self._kernel.position(state)
        over = caller.hold_to("outcome", checked_outcome, caller.ask("outcome", state)) is not None
        for seat in self._seats:
            self._check_terms("features", caller.ask("features", state, seat))
            if over and self._model.traits.points and not self._kernel:
                caller.hold_to("points", checked_points, caller.ask("points", state, seat))
        moves = [] if over else self._try_moves(state, must_move)
        if moves and self._model.has("bot"):
            self._try_bot(state)
        self._check_copy(state)
        if self._secrets:
            self._secrets.position(state)
        else:
            caller.ask("show", state)
        if play and moves:
            few = len(moves) <= _MOVES_TRIED
            for move in moves if few else [self._rng.choice(moves) for _ in range(_MOVES_TRIED)]:
                self._after(state, move)
        return moves

    def _try_moves(self, state: Any, must_move: bool) -> list[Any]:
        caller = self._caller
        if isinstance(caller.ask("moves", state), Set):
            caller.stop("contract", "moves", "returned a set", "return a list, always in one order")
        # These hold the pieces of `state` itself, and not those of a copy.
        moves: list[Any] = caller.hold_to("moves", checked_moves, caller.call("moves", state))
        if must_move and not moves:
            remedy = "make outcome() end the game here, or list a pass as a move"
            caller.stop("no-moves", "moves", "is empty, but the game is not over", remedy)
        if caller.path is not None and any(isinstance(move, Buttons) for move in moves):
            remedy = 'those mean "no move" in a turn-based game; use a word such as "left"'
            caller.stop("contract", "moves", "lists Buttons", remedy)
        names = caller.call_on_each("move_name", moves)
        if len(set(names)) < len(names) or any(" at 0x" in name for name in names):
            remedy = "list each move once, with a name of its own that is the same on every run"
            caller.stop("contract", "move_name", f"gives {quote(names)}", remedy)
        if not caller.hold_to("odds", checked_odds, caller.ask("odds", state), len(moves)):
            caller.hold_to("turn", checked_turn, caller.ask("turn", state))
        for move in caller.ask("forcing_moves", state):
            if self._model.index_of(move, moves, state) is None:
                caller.stop(
                    "contract", "forcing_moves", "lists an illegal move", "pick from moves()"
                )
        return moves

    def _try_bot(self, state: Any) -> None:
        if self._model.traits.real_time:
            for seat in self._seats:
                self._ask_bot(state, seat, _BOT_WITH_TIMERS)
        elif self._can_ask_bot(state):  # or else its matches show whether it works
            self._bots_choice(state)

    def _can_ask_bot(self, state: Any) -> bool:
        model = self._model
        return model.has("bot") and not (model.traits.simultaneous or model.odds(state))

    def _bots_choice(self, state: Any) -> int:
        """The index of its move."""
        model = self._model
        own, answer = self._ask_bot(state, model.turn(state), _BOT_THAT_MEDDLES)
        scores: dict[int, float] = self._caller.hold_to(
            "bot", lambda _: checked_scores(model, answer, model.moves(own), own)
        )
        return max(scores, key=scores.__getitem__)

    def _ask_bot(self, state: Any, seat: int, remedy: str) -> tuple[Any, Any]:
        """Returns the copy that it was given, and its answer."""
        caller, model = self._caller, self._model
        own = model.copy(state)
        before = model.snapshot(own).key
        answer = caller.watch("bot", functools.partial(bot_answer, model), own, seat)
        if model.snapshot(own).key != before:
            caller.stop("changes-state", "bot", caller.changes(state, own), remedy)
        return own, answer

    def _check_copy(self, state: Any) -> None:
        model = self._model
        if changed := behaviour_of(model, state).difference(behaviour_of(model, model.copy(state))):
            method = changed.removesuffix("()") if changed.endswith("()") else "features"
            remedy = (
                "compare pieces by what they hold, make them an Enum, or declare them `unchanging`"
            )
            self._caller.stop("copy", method, "answers differently for a copy of the state", remedy)

    def _features(self, state: Any) -> Seen:
        seen = [self._caller.call("features", state, seat) for seat in self._seats]
        for features in seen:
            self._check_terms("features", features)
        return seen

    def _report_one_sided(self) -> None:
        if not (self._faults.found or self._is_cut_short) and (names := self._log.one_sided()):
            function = f"{self._model.traits.name}.features()"
            problem = f"gives every seat the same {quote(names[0])}, so one plays for the other"
            remedy = "measure it as `seat` sees it, or set its weight to 0 if only moods read it"
            self._faults.add(Fault("one-sided", function, problem, remedy))

    def _after(self, state: Any, move: Any) -> Any:
        caller = self._caller
        if self._kernel:
            self._kernel.move(state, move)
        if self._in_place:
            after = self._in_place.after(state, move)
        elif (after := caller.ask("play", state, move)) is None:
            caller.stop("contract", "play", "returned None", "return the new state")
        if self._model.has("reward"):
            self._check_terms("reward", caller.ask("reward", state, move, after, self._style))
        return after

    def _tick(self, state: Any, pads: list[int], luck: float, closely: bool) -> None:
        caller = self._caller
        if self._kernel and not closely:
            self._kernel.tick(state, pads, luck)
        caller.moment.begin_frame()
        caller.roll = _next(caller.roll)
        if closely:
            self._tick_twice(state, pads, luck)
        else:
            caller.call("tick", state, pads, luck)
        if present.world:
            caller.moment = present.world.moment

    def _tick_twice(self, state: Any, pads: list[int], luck: float) -> None:
        caller = self._caller
        if self._kernel:
            self._kernel.tick(state, pads, luck)
        before, twin = self._model.snapshot(state).key, caller.call("copy", state)
        if caller.call("tick", twin, pads, luck) is not None:
            caller.stop("contract", "tick", "returns a value", "change the state in place")
        if self._model.snapshot(state).key != before:
            caller.stop("changes-state", "copy", "shares part of the state", "copy every part")
        caller.call("tick", state, pads, luck)
        caller.expect_same("tick", state, twin, "input")

    def _steers(self, state: Any, pads: list[int], seat: int) -> bool:
        """Whether the next frame would go differently with this seat's pad released."""
        held, released = self._model.copy(state), self._model.copy(state)
        self._tick_twice(held, pads, TYPICAL_LUCK)
        self._tick_twice(released, [*pads[:seat], 0, *pads[seat + 1 :]], TYPICAL_LUCK)
        if self._model.traits.survives_crashes:  # an attached game's state has the pads in it
            return self._model.atoms_in(held) != self._model.atoms_in(released)
        return bool(self._caller.differ(held, released))

    def _try_reflex(self, state: Any) -> None:
        for seat in self._seats if self._model.has("reflex") else ():
            me = Player(seat, self._style, self._rng.random() - 0.5)
            held = self._caller.ask("reflex", state, me)
            if held not in range(256):
                remedy = f"return Buttons, such as Buttons.{Buttons.NONE.name}"
                self._caller.stop("contract", "reflex", f"returned {quote(held)}", remedy)

    def _check_terms(self, name: str, terms: Any) -> None:
        stop = self._caller.stop
        if not isinstance(terms, Mapping):
            stop(
                "contract", name, f"returned {quote(terms)}", 'return a dict, such as {"centre": 2}'
            )
        for term, number in terms.items():
            if not hasattr(number, "__float__") or not abs(float(number)) < LARGEST_ESTIMATE / 100:
                remedy = "return an ordinary number; look for 0 / 0, and leave winning to outcome()"
                stop("not-a-number", name, f"gives {quote(number)} for {term!r}", remedy)
            if name == "features" and term not in self._style:
                remedy = f"add Number({term!r}, 1.0) to the rules' style; 0.0 if it is for moods"
                stop("contract", name, f"gives {term!r}, which has no weight", remedy)


def _next(roll: Roll) -> Roll:
    return Roll(derive_seed(roll.seed))
