"""Following a match from what `update` is given on each frame: a Game's views, or bare states."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from playertwo.core.action.hands import SeatTracker, position_to_search
from playertwo.core.action.rules import ActionRules
from playertwo.core.action.trial import capture
from playertwo.core.buttons import Buttons
from playertwo.core.errors import InputError, player_name, quote
from playertwo.core.model import Model
from playertwo.core.rules_game import RulesView
from playertwo.core.states.contents import is_plain
from playertwo.core.states.copying import Immutable, WorkingCopy
from playertwo.core.states.snapshot import ChangeDetector, Snapshot
from playertwo.core.view import View
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.openings import keys_until_turn

#: A state is restless once it has upset this many decisions in a row, over this many frames.
_MOST_UPSETS, _MOST_UPSET_FRAMES = 3, 120
_PADS = tuple(Buttons(held) for held in range(256))


class Sighting(NamedTuple):
    """What a watcher makes of one frame."""

    view: View
    is_new_match: bool = False
    #: Whether the state keeps changing before any decision on it falls due.
    is_restless: bool = False


class Watcher(ABC):
    """Turns what `update` is given into a View, and notices a new match."""

    def __init__(self, model: Model, seat: int | None) -> None:
        self._model = model
        self._seat = seat
        self.new_match()

    @abstractmethod
    def see(self, given: object, turn: object) -> Sighting: ...

    def new_match(self) -> None:
        self._frame = -1

    def look_again(self) -> None:  # noqa: B027 (optional)
        """The decision in progress has been cancelled."""

    def hand_over(self, move: object) -> Any:
        """A move is being given to the game. Returns it as the game can use it."""
        return move

    def press(self, buttons: int) -> Any:
        """Buttons are being given to the game. Returns them as the game can use them."""
        return _PADS[buttons]

    def position_of(self, given: object) -> Any:
        """The state to search, for what `decide` is given."""
        model = self._model
        if model.traits.has_secrets and (seat := model.mover(given)) is not None:
            return model.position_for(given, seat)
        return given

    def own_moves(self, moves: Sequence[object], given: object) -> Sequence[Any]:
        """Moves of `position_of(given)`, with the pieces of `given` itself."""
        return moves

    def seat_in(self, state: object) -> int:
        """Whose decision a state is."""
        if not self._model.traits.real_time:
            return self._model.turn(state)
        return self._model.traits.seats - 1 if self._seat is None else self._seat


class ViewWatcher(Watcher):
    """The watcher for a Game, which gives Views already."""

    def see(self, given: object, turn: object) -> Sighting:
        if not isinstance(given, View):
            raise InputError(f"update() needs game.view(seat), not {quote(given)}")
        if turn is not None:
            raise InputError("with a Game, leave `turn` out: the view says which decision this is")
        before, self._frame = self._frame, given.frame
        return Sighting(given, is_new_match=given.frame < before)


class FrameWatcher(Watcher):
    """For real-time rules."""

    def new_match(self) -> None:
        super().new_match()
        self._was_over = False

    def see(self, given: object, turn: object) -> Sighting:
        if turn is not None:
            raise InputError("a real-time game has no turns, so leave `turn` out")
        model = self._model
        state = model.copy(given)
        is_over = model.rules.outcome(state) is not None
        is_new_match = self._was_over and not is_over
        self._frame, self._was_over = 0 if is_new_match else self._frame + 1, is_over
        view = RulesView(self._frame, self.seat_in(state), 0, state, False, model.rules)
        return Sighting(view, is_new_match)


class MatchWatcher(Watcher):
    """For ActionRules, in the game's own loop."""

    def __init__(self, model: Model, seat: int | None, rules: ActionRules) -> None:
        self._rules = rules
        self._own_seat = rules.seats - 1 if seat is None else seat
        super().__init__(model, seat)

    def new_match(self) -> None:
        super().new_match()
        self._tracker = SeatTracker(self._rules, self._own_seat)
        self._was_over = False

    def see(self, given: object, turn: object) -> Sighting:
        if turn is not None:
            raise InputError("leave `turn` out: the rules' decision() says which this is")
        is_over = self._rules.outcome(given) is not None
        is_new_match = self._was_over and not is_over
        if is_new_match:
            self.new_match()
        self._frame, self._was_over = self._frame + 1, is_over
        self._tracker.look(given, is_over)
        return Sighting(self._tracker.view(given, self._frame), is_new_match)

    def press(self, buttons: int) -> Any:
        return self._tracker.press(buttons)

    def position_of(self, given: object) -> Any:
        return position_to_search(capture(self._rules, given, self._own_seat, 0))


@dataclass(frozen=True)
class _Position(Immutable):
    """A state as it was when it was first seen."""

    copy: WorkingCopy
    key: Hashable
    #: What the loop gave as `turn`.
    turn: object
    is_over: bool
    #: The seat that has to decide, if any.
    mover: int | None
    #: The opponent's move, once it has been given.
    move: Any = None


class TurnWatcher(Watcher):
    """A state that differs from the last one is a new turn, unless the loop numbers the turns.

    The rules are given only copies, so nothing can harm the user's own state.
    """

    _turns = 0
    _detector: ChangeDetector | None = None

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_detector": None}  # it holds the user's own objects

    def new_match(self) -> None:
        super().new_match()
        self._position: _Position | None = None
        self._is_stale = True
        #: The seat that it has last moved for in this match.
        self._moved_as: int | None = None
        self._first_key: Hashable = None
        self._openings: frozenset[Hashable] | None = None
        self._sees_every_turn = False
        self._upsets = self._upset_since = 0

    def look_again(self) -> None:
        self._is_stale, self._upsets = True, 0

    def see(self, given: object, turn: object) -> Sighting:
        self._frame += 1
        is_new_match = is_restless = False
        if new := self._new_position(given, turn):
            is_new_match = self._starts_again(new)
            if is_new_match:
                self.new_match()
                self._frame = 0
            is_restless = self._count_upsets(new)
            if self._position is None:
                self._first_key = new.key
            self._position, self._is_stale = new, False
            self._turns += 1
            self._sees_every_turn |= not self._awaits_move(new)
        now = self._position
        assert now
        number = self._turns if self._awaits_move(now) else None
        seat, rules = now.mover or 0, self._model.rules
        view = RulesView(self._frame, seat, number, now.copy.state, True, rules)
        return Sighting(view, is_new_match, is_restless)

    def hand_over(self, move: object) -> Any:
        assert self._position
        now = self._position = replace(self._position, move=move)
        self._moved_as, self._upsets = now.mover, 0
        self._is_stale = now.turn is None  # even the same state is then a new turn
        return now.copy.original_move(move)

    def _awaits_move(self, position: _Position) -> bool:
        return position.move is None and self._is_ours(position)

    def _is_ours(self, position: _Position) -> bool:
        return position.mover is not None and self._seat in (None, position.mover)

    def _new_position(self, state: object, turn: object) -> _Position | None:
        """None if this frame goes on with the last one's."""
        model, last = self._model, self._position
        if last is None or self._is_stale or turn != last.turn:
            snapshot, key = self._read(state)
        else:
            is_numbered = turn is not None and self._is_ours(last)
            if self._detector and (is_numbered or self._detector.is_unchanged(state)):
                return None
            snapshot, key = self._read(state)
            if is_numbered or key == last.key:  # but it may be made of other objects
                self._position = replace(last, copy=replace(last.copy, originals=snapshot.parts))
                return None
        copy = model.working_copy(state, snapshot)
        is_over = model.outcome(copy.state) is not None
        return _Position(copy, key, turn, is_over, model.mover(copy.state))

    def _read(self, state: object) -> tuple[Snapshot, Hashable]:
        model = self._model
        self._detector = None  # until the rules have answered without an exception
        snapshot = model.snapshot(state)
        if snapshot.complete:
            self._detector = ChangeDetector(state, snapshot)
            return snapshot, snapshot.key
        # Some of it cannot be read, so a change there shows only in what the rules say.
        own = model.copy(state)
        mover = model.mover(own)
        names = () if mover is None else sorted(map(model.rules.move_name, model.moves(own)))
        return snapshot, (snapshot.key, mover, *names)

    def _count_upsets(self, new: _Position) -> bool:
        """Returns whether the state is restless."""
        last = self._position
        if last and not self._is_stale and self._awaits_move(last) and new.mover == last.mover:
            self._upsets += 1
        else:
            self._upsets, self._upset_since = 0, self._frame
        waited = self._frame - self._upset_since
        return self._upsets >= _MOST_UPSETS and waited >= _MOST_UPSET_FRAMES

    def _starts_again(self, new: _Position) -> bool:
        """After the end; or at an opening position, if play cannot have led back to it."""
        model, last = self._model, self._position
        if last is None or new.key == last.key:
            return False
        if last.is_over or self._moved_as is None:
            return last.is_over and not new.is_over
        if self._openings is None:
            keys = {self._first_key}
            if model.has("start"):
                start = model.spare_start()
                keys.add(model.snapshot(start).key)
                if not self._sees_every_turn:
                    keys |= keys_until_turn(model, start, self._moved_as)
            self._openings = frozenset(keys)
        if new.key not in self._openings:
            return False
        state = last.copy.state if last.move is None else model.play(last.copy.state, last.move)
        return new.key not in keys_until_turn(model, state, self._moved_as)


class SecretsWatcher(TurnWatcher):
    """For a game with secrets. When its seat is to move, it follows a state that is dealt from the
    seat's view. So a change that the seat cannot see does not even start its thinking again."""

    #: The user's own state, a detector of changes to it, and the state that is followed for it.
    _given: Any = None
    _changes: ChangeDetector | None = None
    _followed: Any = None

    def __init__(self, model: Model, seat: int | None) -> None:
        takes_last_seat = seat is None and model.traits.simultaneous
        super().__init__(model, model.traits.seats - 1 if takes_last_seat else seat)

    def __getstate__(self) -> dict[str, object]:
        return {**super().__getstate__(), "_given": None, "_changes": None, "_followed": None}

    def see(self, given: object, turn: object) -> Sighting:
        model, self._given = self._model, given
        if not (self._changes and self._changes.is_unchanged(given)):
            self._changes, snapshot = None, model.snapshot(given)
            state = self._copy_of(given)
            is_ours = self._seat in (None, model.mover(state))
            self._followed = super().position_of(state) if is_ours else state
            self._changes = ChangeDetector(given, snapshot) if snapshot.complete else None
        return super().see(self._followed, turn)

    def hand_over(self, move: object) -> Any:
        return self.own_moves([super().hand_over(move)], self._given)[0]

    def position_of(self, given: object) -> Any:
        state = self._copy_of(given)
        if self._model.traits.simultaneous and self._model.mover(state) not in (None, self._seat):
            raise InputError(f"{player_name(self._seat or 0)} has no move in this round")
        return super().position_of(state)

    def own_moves(self, moves: Sequence[object], given: object) -> Sequence[Any]:
        if all(map(is_plain, moves)):
            return moves
        model, whole = self._model, self._model.working_copy(given)
        state = model.from_game(whole.state, self._seat or 0)
        legal = model.moves(state)
        places = [model.index_of(move, legal, state) for move in moves]
        return [
            move if place is None else whole.original_move(legal[place])
            for move, place in zip(moves, places, strict=True)
        ]

    def _copy_of(self, given: object) -> Any:
        model = self._model
        return model.from_game(model.copy_with(given, None)[0], self._seat or 0)


def watcher_for(info: GameInfo, seat: int | None) -> Watcher:
    if info.attached:
        return MatchWatcher(info.model, seat, info.attached)
    if info.gives_views:
        return ViewWatcher(info.model, seat)
    if info.model.traits.has_secrets:
        return SecretsWatcher(info.model, seat)
    return (FrameWatcher if info.model.traits.real_time else TurnWatcher)(info.model, seat)
