"""Trying the `make`, `unmake` and `key` of MutableRules."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from playertwo.core.errors import quote
from playertwo.core.model.in_place import Behaviour, behaviour_of
from playertwo.core.sandbox.contents import attributes_of, is_record
from playertwo.core.sandbox.snapshot import Snapshot
from playertwo.lab.checking.caller import Caller

_MOST_KEYS = 50_000


class _Keyed(NamedTuple):
    """The first position that had a given key."""

    #: The moves that lead to the first position seen with a key, and what the rules said of it.
    path: str
    behaviour: Behaviour


class InPlaceChecker:
    """Tests each move's `make` against its `unmake` and its key."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._model = caller.model
        self._keyed: dict[Hashable, _Keyed] = {}

    def after(self, state: Any, move: Any) -> Any:
        """The state after a move, once that has been made twice and unmade."""
        caller, model = self._caller, self._model
        before = model.snapshot(state).key
        (after, its_move), (twin, twins_move) = (model.copy_with(state, move) for _ in range(2))
        caller.call("make", after, its_move)
        caller.call("make", twin, twins_move)
        if model.snapshot(state).key != before:
            remedy = "reach the state only through the argument, not by a global"
            caller.stop("changes-state", "make", "changes another state than its own", remedy)
        caller.expect_same("make", after, twin)
        name = model.rules.move_name(move)
        if model.has("copy"):
            self._check_own_copy(state, move)
        if model.has("unmake"):
            caller.call("unmake", twin, twins_move)
            if changed := _difference(model.copy(state), twin):
                problem = f"does not restore {changed} after the move {quote(name)}"
                remedy = "put back all that make() changes, or leave unmake() out"
                caller.stop("unmake", "unmake", problem, remedy)
        if model.has("key"):
            self._check_key(after, ",".join([*(caller.path or ()), name]))
        return after

    def _check_own_copy(self, state: Any, move: Any) -> None:
        caller, model = self._caller, self._model
        own, move = model.copy_with(state, move)
        before = model.snapshot(own).key
        caller.watch("make", model.play, own, move)
        if model.snapshot(own).key != before:
            caller.stop("changes-state", "copy", "shares part of the state", "copy every part")

    def _check_key(self, state: Any, path: str) -> None:
        self._caller.expect_same("key", *(self._caller.call("key", state) for _ in range(2)))
        key = self._model.key(state)
        if key is None:
            problem = (
                f"returned {quote(self._model.particular.key(state))}, which cannot be compared"
            )
            self._caller.stop("key", "key", problem, "return a small tuple, number or string")
        now = _Keyed(path, behaviour_of(self._model, state))
        first = self._keyed.get(key, now)
        if changed := first.behaviour.difference(now.behaviour):
            problem = f"is the same after {first.path} as after {path}, but {changed} differs"
            remedy = "put all that affects play into it, such as whose turn it is"
            self._caller.stop("key", "key", problem, remedy)
        if len(self._keyed) < _MOST_KEYS:
            self._keyed[key] = first


def _difference(before: Any, after: Any) -> str:
    """The name of what differs between two states; empty if nothing does."""
    if _contents(before) == _contents(after):
        return ""
    old, new = (attributes_of(state) if is_record(type(state)) else {} for state in (before, after))
    changed = [
        name
        for name in old | new
        if name not in old.keys() & new.keys() or _contents(old[name]) != _contents(new[name])
    ]
    # The smallest, since an attribute that refers back to the state always differs.
    changed.sort(key=lambda name: len(_contents(old.get(name))))
    return f"state.{changed[0]}" if changed else "the state"


def _contents(value: Any) -> tuple[Hashable, ...]:
    """Taking an item out of a dict and putting it back changes its order, which is let pass."""
    return Snapshot(value, sorts_dicts=True).key
