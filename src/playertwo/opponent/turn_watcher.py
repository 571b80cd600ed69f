"""Following a game of turns from the bare states that `update` is given."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from playertwo.core.errors import InputError, player_name
from playertwo.core.model import Model
from playertwo.core.rules_game import RulesView
from playertwo.core.sandbox.plain import is_plain
from playertwo.core.sandbox.snapshot import Snapshot
from playertwo.core.sandbox.uncopied import Immutable
from playertwo.core.sandbox.watch import Watch, is_rebuilt
from playertwo.core.sandbox.working_copy import WorkingCopy
from playertwo.opponent.openings import nearby_keys, start_keys
from playertwo.opponent.watchers import Sighting, Watcher

#: A state is restless once it has upset this many decisions in a row, over this many frames.
_MOST_UPSETS, _MOST_UPSET_FRAMES = 3, 120


class _Reading(NamedTuple):
    """A user's state, and a watch on the parts that it had when it was read."""

    state: object
    watch: Watch

    def is_current(self, state: object, may_skim: bool) -> bool:
        """False may also mean that an equal state has been built from new objects."""
        return is_rebuilt(state, self.state) and self.watch.is_unchanged(may_skim)


def _reading_of(state: object, snapshot: Snapshot) -> _Reading | None:
    """None if the state could change unseen."""
    return None if snapshot.misses_state or not snapshot.watch else _Reading(state, snapshot.watch)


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
    _is_certain = False
    _reading: _Reading | None = None

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_reading": None}  # it holds the user's own objects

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
        return self._follow(self._model.whole(given), turn, self._frame)

    def _follow(self, state: object, turn: object, frame: int) -> Sighting:
        """`frame` is the one on which it was given the state. A decision's time runs from then."""
        is_new_match = is_restless = False
        if new := self._new_position(state, turn):
            is_new_match = self._starts_again(new)
            if is_new_match:
                since = self._frame - frame
                self.new_match()
                frame, self._frame = 0, since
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
        view = RulesView(frame if new else self._frame, seat, number, now.copy.state, True, rules)
        return Sighting(view, is_new_match, is_restless)

    def hand_over(self, move: object) -> Any:
        assert self._position
        now = self._position = replace(self._position, move=move)
        self._moved_as, self._upsets = now.mover, 0
        self._is_stale = now.turn is None  # even the same state is then a new turn
        return now.copy.original_move(move)

    def see_for_certain(self, given: object, turn: object) -> Sighting | None:
        self._is_certain = True
        try:
            return self.see(given, turn)
        finally:
            self._is_certain = False

    @property
    def _may_skim(self) -> bool:
        """While it thinks, a large state is not worth a whole look on every frame."""
        is_thinking = self._position is not None and self._awaits_move(self._position)
        return is_thinking and not self._is_certain

    def _awaits_move(self, position: _Position) -> bool:
        return position.move is None and self._is_ours(position)

    def _is_ours(self, position: _Position) -> bool:
        return position.mover is not None and self._seat in (None, position.mover)

    def _new_position(self, state: object, turn: object) -> _Position | None:
        """None if this frame goes on with the last one's."""
        model, last = self._model, self._position
        may_go_on = last is not None and not self._is_stale and turn == last.turn
        is_numbered = last is not None and turn is not None and self._is_ours(last)
        if (
            may_go_on
            and self._reading
            and (is_numbered or self._reading.is_current(state, self._may_skim))
        ):
            return None
        outdated, self._reading = self._reading, None  # until the rules have answered
        if outdated:
            outdated.watch.close()
        snapshot = model.snapshot(state, is_watched=True)
        key, new = self._key_of(state, snapshot), None
        if last and may_go_on and (is_numbered or key == last.key):  # but made of other objects
            self._position = replace(last, copy=replace(last.copy, originals=snapshot.parts))
        else:
            copy = model.working_copy(state, snapshot)
            with model.thinking():
                is_over = model.outcome(copy.state) is not None
                new = _Position(copy, key, turn, is_over, model.mover(copy.state))
        self._reading = _reading_of(state, snapshot)
        return new

    def _key_of(self, state: object, snapshot: Snapshot) -> Hashable:
        if not snapshot.misses_state:
            return snapshot.key
        # Some of it cannot be read, so a change there shows only in what the rules say.
        model = self._model
        own = model.private_copy(state)
        with model.thinking():
            mover = model.mover(own)
            names = () if mover is None else sorted(map(model.rules.move_name, model.moves(own)))
        return (snapshot.key, mover, *names)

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
            if model.has("start") and model.traits.is_simulated:
                keys |= start_keys(model, None if self._sees_every_turn else self._moved_as)
            self._openings = frozenset(keys)
        if not any(new.key == key for key in self._openings):  # a large key is slow to hash
            return False
        if not model.traits.is_simulated:
            return True
        with model.thinking():
            before = last.copy.state
            state = before if last.move is None else model.play(before, last.move)
            return new.key not in nearby_keys(model, state, self._moved_as)


class SecretsWatcher(TurnWatcher):
    """For a game with secrets. When its seat is to move, it follows a state that is dealt from the
    seat's view. So a change that the seat cannot see does not even start its thinking again."""

    #: Of the user's own state; and the state that is followed for it.
    _given: _Reading | None = None
    _followed: Any = None
    #: If its moves hold pieces: a copy of the user's state, with the real cards in it.
    _undealt: WorkingCopy | None = None

    def __init__(self, model: Model, seat: int | None) -> None:
        takes_last_seat = seat is None and model.traits.simultaneous
        super().__init__(model, model.traits.seats - 1 if takes_last_seat else seat)

    def __getstate__(self) -> dict[str, object]:
        return {**super().__getstate__(), "_given": None, "_followed": None, "_undealt": None}

    def see(self, given: object, turn: object) -> Sighting:
        model, frame = self._model, self._frame
        given = model.whole(given)
        if not (self._given and self._given.is_current(given, self._may_skim)):
            outdated, self._given = self._given, None
            if outdated:
                outdated.watch.close()
            snapshot = model.snapshot(given, is_watched=True)
            self._undealt = model.working_copy(given, snapshot)
            with model.thinking():
                state = model.from_game(self._undealt.state, self._seat or 0)
                is_ours = self._seat in (None, model.mover(state))
                self._followed = super().position_of(state) if is_ours else state
            self._given = _reading_of(given, snapshot)
        return self._follow(self._followed, turn, frame)

    def hand_over(self, move: object) -> Any:
        assert self._undealt
        return self._moves_in(self._undealt, [super().hand_over(move)])[0]

    def position_of(self, given: object) -> Any:
        model = self._model
        state = model.from_game(model.working_copy(model.whole(given)).state, self._seat or 0)
        if model.traits.simultaneous and model.mover(state) not in (None, self._seat):
            raise InputError(f"{player_name(self._seat or 0)} has no move in this round")
        return super().position_of(state)

    def own_moves(self, moves: Sequence[object], given: object) -> Sequence[Any]:
        model = self._model
        return self._moves_in(model.working_copy(model.whole(given)), moves)

    def _moves_in(self, undealt: WorkingCopy, moves: Sequence[object]) -> Sequence[Any]:
        if all(map(is_plain, moves)):
            return moves
        model = self._model
        with model.thinking():
            state = model.from_game(undealt.state, self._seat or 0)
            legal = model.moves(state)
            places = [model.index_of(move, legal, state) for move in moves]
        return [
            move if place is None else undealt.original_move(legal[place])
            for move, place in zip(moves, places, strict=True)
        ]
