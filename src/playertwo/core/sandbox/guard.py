"""Keeping track of a game's variables, and undoing what thinking does to them."""

import operator
import sys
from collections.abc import Callable, Container, Hashable, Iterator
from enum import Enum
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, NamedTuple

from playertwo.core.sandbox import hidden
from playertwo.core.sandbox.contents import READERS, read_identity
from playertwo.core.sandbox.cpython import assign
from playertwo.core.sandbox.devices import Devices
from playertwo.core.sandbox.named import Named
from playertwo.core.sandbox.plain import is_plain
from playertwo.core.sandbox.scope import Kind, Scope, Space
from playertwo.core.sandbox.variables import is_left_in_place
from playertwo.core.sandbox.watch import Referents, is_rebuilt

_ABSENT = object()


class Change(NamedTuple):
    """A variable that a try has changed, or changed something in."""

    space: Space
    name: str

    @property
    def problem(self) -> str:
        name = f"{self.space.name}.{self.name}".removeprefix("<captured>.")
        if self.name == hidden.MEMBERS:
            name = f"a member of {self.space.name}"
        return f"a try on a copy of the game changes {name}, which is not copied with it"

    @property
    def remedy(self) -> str:
        space = self.space
        if space.kind is Kind.PRIVATE:
            return "reach it only through the state that the rules are given"
        if self.name == hidden.MEMBERS or callable(space.variables.get(self.name)):
            return (
                "keep that data in the state; or, if play never reads it, list it as `unchanging`"
            )
        what = "class" if isinstance(space.owner, type) else "module"
        is_script = space.variables.get("__name__") == "__main__"
        listed = "sys.modules[__name__]" if is_script else space.name
        return f"list the {what} on your rules: shared = [{listed}]"


class _Namespace:
    """One Space, as it was when a world was last entered."""

    def __init__(self, space: Space, is_copied: bool, is_whole: bool) -> None:
        self.space, self.is_copied = space, is_copied
        self._counts_all = is_whole or space.kind is Kind.INSTALLED
        is_enum = isinstance(space.owner, type) and issubclass(space.owner, Enum)
        self.is_guarded = (is_whole or space.kind is Kind.OWN) and not (is_copied or is_enum)
        #: An installed package's variables are taken to stay as they are.
        self.is_followed = is_whole or space.kind is not Kind.INSTALLED
        self.before: dict[str, Any] = {}
        self.named: dict[str, Named] = {}
        self.devices = Devices()

    def changed_names(self) -> list[str]:
        now, before = self.space.variables, self.before
        if len(now) == len(before) and all(map(operator.is_, now.values(), before.values())):
            return []
        return [x for x in now | before if now.get(x, _ABSENT) is not before.get(x, _ABSENT)]

    def holds_objects(self, name: str) -> bool:
        """Whether it does now, or did before."""
        return any(READERS[type(x.get(name))] for x in (self.space.variables, self.before))

    def names_objects(self, name: str) -> bool:
        space, value = self.space, self.space.variables[name]
        if hidden.is_code(name, value):
            return name in space.used and (hidden.is_cache(value) or bool(hidden.data_in(value)))
        if not _is_data(name, value) or (self.is_copied and not is_left_in_place(value)):
            return False
        is_constant = name.isupper() and isinstance(space.owner, ModuleType | type)
        return name in space.used or is_constant or self._counts_all

    def undo(self, scope: Scope) -> Iterator[Change]:
        space = self.space
        for name in self.changed_names():
            value, before = space.variables.get(name), self.before.get(name, _ABSENT)
            if name.startswith("__") or isinstance(value, ModuleType):  # Python's own doing
                continue
            if before is _ABSENT:
                del space.variables[name]
            assign(space.owner, space.variables, {} if before is _ABSENT else {name: before})
            is_same = (is_plain(value) or isinstance(value, float)) and is_rebuilt(value, before)
            is_private = name in scope.repeated and scope.functions_naming[name] == 1
            is_lazy_constant = before is None and is_private
            if not (is_same or is_lazy_constant):
                yield Change(space, name)


def _is_data(name: str, value: object) -> bool:
    kind = type(value)
    if READERS[kind] in (None, read_identity) or name.startswith("__") or name == "_abc_impl":
        return False
    return kind is FunctionType or not (kind is BuiltinFunctionType or hasattr(kind, "__get__"))


class Guard:
    """Knows what a game's variables name. Use it only while no world is active."""

    def __init__(
        self,
        scope: Scope,
        copied: tuple[object, ...],
        is_unchanging: Callable[[object], bool],
        wholly: Container[Kind] = (),
    ) -> None:
        """`copied` are the modules and classes whose variables are copied with the state. In the
        kinds of space that are guarded `wholly`, every variable counts."""
        self._wholly = wholly
        self._scope, self._copied, self._is_unchanging = scope, copied, is_unchanging
        self._namespaces: list[_Namespace] = []
        self._version = -1
        self.named: list[Named] = []
        #: Every part of those, by id; and a label for each that is the same on every run.
        self.parts: dict[int, Any] = {}
        self.labels: dict[int, Hashable] = {}
        self.devices = Devices()
        self._guarded: list[Named] = []
        self._referents = Referents(())
        self._imported = len(sys.modules)

    @property
    def is_behind(self) -> bool:
        return self._version != self._scope.version

    def has_moved_on(self) -> bool:
        """Whether `refresh` has anything to do."""
        return self._referents.have_changed() or not all(x.is_current() for x in self._guarded)

    def refresh(self) -> None:
        """Take in whatever the game's own code has done."""
        has_changed, self._imported = False, len(sys.modules)
        while True:
            if self.is_behind or self._referents.have_changed():
                has_changed |= self._read_variables()
            for named in self._guarded:
                has_changed |= named.refresh()
            if not self.is_behind:  # or the objects have led to more of the game's code
                break
        if has_changed:
            self._gather()

    def hold(self, ids: set[int], state: object) -> bool:
        """A copy of this state shares these parts. Returns whether there is now more to guard."""
        found = [
            named
            for named in self.named
            if not named.is_held
            and (
                not named.parts.keys().isdisjoint(ids)
                or (named.is_used and id(state) in named.parts)
            )
        ]
        for named in found:
            named.is_held = True
        if found:
            self._version = -1
        return bool(found)

    def undo(self) -> list[Change]:
        """Undo all that has changed since `refresh`. Returns the changes that matter."""
        changes: list[Change] = []
        # An import cannot be undone, so a package keeps what it set up, such as Pillow's plug-ins.
        kept = Kind.INSTALLED if len(sys.modules) > self._imported else None
        if self._referents.have_changed():
            for namespace in self._namespaces:
                if namespace.is_guarded and namespace.space.kind is not kept:
                    changes += namespace.undo(self._scope)
        for named in self._guarded:
            if named.space.kind is not kept and named.undo():
                changes.append(Change(named.space, named.name))
        return changes

    def _read_variables(self) -> bool:
        """Returns whether any that holds an object has changed."""
        is_behind, self._version = self.is_behind, self._scope.version
        for space in list(self._scope.spaces.values())[len(self._namespaces) :]:
            is_copied = any(space.owner is owner for owner in self._copied)
            self._namespaces.append(_Namespace(space, is_copied, space.kind in self._wholly))
        has_changed = False
        for namespace in self._namespaces:
            if is_behind or namespace.is_followed:
                changed = namespace.changed_names()
                if is_behind or any(map(namespace.holds_objects, changed)):
                    has_changed |= self._read_namespace(namespace) or is_behind
                if changed:
                    namespace.before = namespace.space.variables.copy()
        self._referents = Referents([x.space.variables for x in self._namespaces if x.is_followed])
        if has_changed:
            self.named = [named for each in self._namespaces for named in each.named.values()]
            self._guarded = [named for named in self.named if self._is_guarded(named)]
        return has_changed

    def _is_guarded(self, named: Named) -> bool:
        return named.is_guarded or named.space.kind in self._wholly

    def _read_namespace(self, namespace: _Namespace) -> bool:
        space, old, devices = namespace.space, namespace.named, namespace.devices
        namespace.named, namespace.devices = {}, Devices()
        namespace.devices.note_holder(space.owner, space.variables)
        for name in filter(namespace.names_objects, list(space.variables)):
            named = old.get(name)
            if named is None or named.value is not space.variables[name]:
                named = Named(space, name, self._scope, self._is_unchanging)
                named.is_held = name in old and old[name].is_held
            namespace.named[name] = named
        return namespace.named != old or namespace.devices.differ_from(devices)

    def _gather(self) -> None:
        self.parts, self.labels, self.devices = {}, {}, Devices()
        for named in reversed(self.named):
            self.parts |= named.parts
            self.labels |= named.labels
            self.devices.include(named.devices)
        for namespace in self._namespaces:
            self.devices.include(namespace.devices)
