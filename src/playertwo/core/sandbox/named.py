"""A named object: the value of one of a game's variables, and all that it holds."""

from collections.abc import Callable
from types import FunctionType
from typing import Any

from playertwo.core.sandbox import hidden
from playertwo.core.sandbox.contents import (
    READERS,
    attributes_of,
    can_change,
    is_record,
    parts_of,
    read_identity,
)
from playertwo.core.sandbox.copying import EXACT, Copier, Methods
from playertwo.core.sandbox.devices import Devices
from playertwo.core.sandbox.introspection import FILES, is_the_toolkits
from playertwo.core.sandbox.plain import IMMUTABLE
from playertwo.core.sandbox.scope import Kind, Scope, Space
from playertwo.core.sandbox.undoing import Backup
from playertwo.core.sandbox.watch import Watch

_TABLES = (list, tuple, dict, set, frozenset)


class Named:
    """Copies share its parts. While it is guarded, any change to them can be undone."""

    _watch: Watch | None

    def __init__(
        self, space: Space, name: str, scope: Scope, is_unchanging: Callable[[object], bool]
    ) -> None:
        self.space, self.name, self.value = space, name, space.variables[name]
        self._scope, self._is_unchanging = scope, is_unchanging
        #: Whether a state has been seen to hold any of it.
        self.is_held = False
        self._is_code = hidden.is_code(name, self.value)
        self._read()

    @property
    def is_used(self) -> bool:
        return self.name in self.space.used

    @property
    def is_guarded(self) -> bool:
        """The rules object may keep caches and counts of its own."""
        return self.is_held or (self.is_used and self.space.kind is not Kind.PRIVATE)

    def shared_with(self, state: object) -> dict[int, Any]:
        """By id, the parts that a copy of this state shares.

        If it leads to the state, it is the live game or a piece of it. Then only the objects that
        it names directly can be told apart from the rest of the state.
        """
        if id(state) not in self.parts:
            return self.parts
        if self.space.kind is Kind.PRIVATE and self.space.owner is not None:
            return {}
        tables = list(parts_of(self.value, lambda x: x is state or type(x) not in _TABLES))
        items = [item for table in tables for item in READERS[type(table)](table)]  # type: ignore[misc]
        direct = (x for x in (self.value, *items) if x is not state and type(x) not in _TABLES)
        return {id(part): part for part in direct if id(part) in self.parts}

    def is_current(self) -> bool:
        if self._is_code and self._cache_size != hidden.cache_size(self.value):
            return False
        return self._watch is not None and self._watch.is_unchanged()

    def refresh(self) -> bool:
        """Take in what the game's own code has done to it. Returns whether there was anything."""
        if self.is_current():
            return False
        self._read()
        changeable = [part for part in self.parts.values() if can_change(type(part))]
        self._watch = Watch(changeable)
        # An object that is pickled as new objects each time would always seem to have changed.
        if unsteady := set(map(id, self._watch.changed())):
            self._watch = Watch([part for part in changeable if id(part) not in unsteady])
        self._backups = {id(part): Backup(part) for part in changeable}
        self._spare = None if is_record(type(self.value)) else self._copy_of_a_counter()
        return True

    def undo(self) -> bool:
        """Put back what has changed since `refresh`. Returns whether that was more than a cache."""
        if self._watch is None or self._watch.is_unchanged():
            return False
        has_changed = False
        for part in list(self._watch.changed()):
            backup = self._backups[id(part)]
            has_changed |= not backup.has_only_cached(self._may_be_a_cache(part))
            if not backup.restore() and part is self.value and self._spare is not None:
                setattr(self.space.owner, self.name, self._spare)
        return has_changed

    def _may_be_a_cache(self, part: object) -> bool:
        """A cache is one function's own business. A board is written by one and read by another."""
        records = (attributes_of(x) for x in self.parts.values() if is_record(type(x)))
        names = (name for each in records for name, item in each.items() if item is part)
        is_private = self._is_code or self._scope.functions_naming[next(names, self.name)] <= 1
        return is_private and not self.is_held

    def _read(self) -> None:
        self._watch, self._cache_size = None, hidden.cache_size(self.value)
        self.parts: dict[int, Any] = {}
        self.devices = Devices()
        is_opened = self._is_code and not self._is_declared()
        root = tuple(hidden.data_in(self.value)) if is_opened else self.value
        for part in parts_of(root, self._is_skipped) if is_opened or not self._is_code else ():
            kind = type(part)
            if self.is_used:
                self._scope.meet(part if kind is FunctionType else kind)
            if not issubclass(kind, FILES) and (kind not in IMMUTABLE or part is self.value):
                self.parts[id(part)] = part
            if kind is dict or (is_record(kind) and kind.__dictoffset__):
                self.devices.note_holder(None, part if kind is dict else vars(part))
        self.devices.note(self.parts.values())
        variable = f"{self.space.name}.{self.name}"
        self.labels = {identity: (variable, number) for number, identity in enumerate(self.parts)}

    def _is_declared(self) -> bool:
        """An enum is declared by its class, which makes its members unchanging."""
        is_enum = self.name == hidden.MEMBERS
        return all(map(self._is_unchanging, self.value.values() if is_enum else [self.value]))

    def _is_skipped(self, part: object) -> bool:
        kind = type(part)
        return READERS[kind] is read_identity or is_the_toolkits(kind) or self._is_unchanging(part)

    def _copy_of_a_counter(self) -> object:
        """An iterator cannot be wound back, so its variable is given a copy that has not moved."""
        if not hasattr(self.value, "__next__") or self.space.kind is Kind.PRIVATE:
            return None
        held = {identity: part for identity, part in self.parts.items() if part is not self.value}
        copier = Copier(Methods(lambda _: None, ()), held, EXACT)
        twin = copier.copy(self.value)
        copier.finish()
        return twin
