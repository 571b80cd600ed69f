"""Sandbox: how one game's states are copied and compared, and the worlds in which its code runs."""

import contextlib
import functools
import random
import weakref
from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence
from typing import Any, cast

from playertwo.core.copying import Copying
from playertwo.core.errors import RulesError, quote
from playertwo.core.sandbox import timers
from playertwo.core.sandbox.contents import READERS, UnreadableError, parts_of
from playertwo.core.sandbox.copying import EXACT, GLIMPSE, PRIVATE, Copier, Methods, Purpose, Value
from playertwo.core.sandbox.cpython import space_of
from playertwo.core.sandbox.guard import Change, Guard
from playertwo.core.sandbox.moment import Moment
from playertwo.core.sandbox.own_copies import by_own_copy
from playertwo.core.sandbox.pausing import PARTS_AT_ONCE, await_new_slice, checkpoint
from playertwo.core.sandbox.plain import is_plain
from playertwo.core.sandbox.present import outside_any_world, present
from playertwo.core.sandbox.scope import Kind, Scope
from playertwo.core.sandbox.snapshot import WHOLE, Snapshot, table_key
from playertwo.core.sandbox.stand_ins import libraries
from playertwo.core.sandbox.uncopied import Immutable, Uncopied
from playertwo.core.sandbox.variables import Values, Variables, shared_by
from playertwo.core.sandbox.watch import Watch
from playertwo.core.sandbox.working_copy import WorkingCopy
from playertwo.core.sandbox.world import World

#: If the game's code names none of these, what is drawn on a Surface cannot matter to it.
_READING_PIXELS = frozenset(
    {
        *("get_at", "get_at_mapped", "get_buffer", "get_view", "get_bounding_rect"),
        *("from_surface", "from_threshold", "surfarray", "PixelArray", "collide_mask"),
        *("average_color", "image.tobytes", "image.tostring"),
    }
)
_COMPARED = frozenset({int, float, bool, str, type(None)})
_MOST_SANDBOXES = _MOST_UNCHANGING = 64


class Wrapper:
    """Rules of the toolkit's that stand for a game's own, and so have the same sandbox."""

    wrapped: Any


class WrappedState:
    """A state of such rules, which holds the game's own."""

    __slots__ = ()
    match: Any


class Sandbox(Immutable):
    """Make one with `sandbox_of`."""

    def __init__(self, rules: Any) -> None:
        self._rules = rules
        self.scope = Scope(rules)
        self.shared = shared_by(rules)
        for owner in self.shared:
            self.scope.meet(owner)
        declared = _unchanging_in(rules)
        self._unchanging_classes = tuple(x for x in declared if isinstance(x, type))
        self._unchanging_paths = [x for x in declared if isinstance(x, str)]
        self._listed = {id(x): x for x in declared if not isinstance(x, type | str)}
        #: By id: the objects that have been declared, and those found at the declared paths.
        self.unchanging = dict(self._listed)
        self._has_declared = bool(declared)
        self.guard = Guard(self.scope, self.shared, self._is_declared)
        self.variables = Variables(self.shared)
        #: Only those of them that a search can come to use.
        self.used_variables = Variables(self.shared, self._used_in)
        #: Those of pygame's that copies share.
        self.surfaces: weakref.WeakSet[Any] = weakref.WeakSet()
        self._methods = Methods(self.scope.meet, self._unchanging_classes)
        self._methods.copy_surface = self._copy_surface
        #: The classes of states whose own copies cannot be used as they are.
        self.distrusted = self._methods.distrusted
        #: The ids of named parts that have been seen in a state.
        self._held: set[int] = set()
        self._spare_start: list[Any] = []

    def __reduce__(self) -> tuple[object, ...]:
        return sandbox_of, (self._rules,)

    # Worlds.

    def thinking(self) -> World:
        """The present world if it is one in which this game is thought about; or else a new one."""
        world = present.world
        is_fit = world is not None and world.is_thinking and world.sandbox is self
        return world if world and is_fit else self.new_thinking()

    def new_thinking(self, is_guarded: bool = True) -> World:
        return World(self, 0, Moment(), is_thinking=True, is_guarded=is_guarded)

    @contextlib.contextmanager
    def undoing_everything(self, kinds: Container[Kind]) -> Iterator[list[Change]]:
        """Guard all the variables in such spaces, even those that no search is thought to use.

        That may be slow. Afterwards, the list has the changes that were undone.
        """
        guard, changes = Guard(self.scope, self.shared, lambda _: False, kinds), list[Change]()
        with outside_any_world():
            guard.refresh()
        try:
            yield changes
        finally:
            with outside_any_world():
                changes += guard.undo()

    def spare_start(self, start: Callable[[], Value]) -> Value:
        """A copy of the first state. What `start` resets is put back: it may be the live game."""
        if not self._spare_start:
            with self.undoing_everything((Kind.OWN, Kind.PRIVATE)), self.new_thinking(False):
                self._spare_start.append(self.private_copy(start()))
        return self._spare_start[0]  # type: ignore[no-any-return]

    def unchanging_in(self, state: object) -> list[object]:
        """All the parts of a state that have been declared never to change."""
        self._find_unchanging(state)
        declared = [x for x in parts_of(state, lambda _: False) if self._is_declared(x)]
        return list(parts_of(declared, lambda _: False))[1:]

    def match(self, seed: int, fps: float | None = None) -> World:
        """For a match. With `fps`, its clocks follow its frames."""
        modules = {space.variables.get("__name__", "") for space in self.scope.spaces.values()}
        moment = Moment({}, 1 / fps, timers=timers.set_by(modules)) if fps else Moment()
        return World(self, seed, moment, is_thinking=False, is_guarded=False)

    def uses_numpy(self, is_thinking: bool) -> bool:
        """Whether NumPy's random numbers may be drawn. Setting them aside takes a while."""
        scope = self.scope
        return scope.draws_by_numpy if is_thinking else "numpy" in scope.imports

    def first_variables(self) -> Values:
        """For a new match: the shared variables as the first one found them, with new dice."""
        values = self.copy(self._first_variables)
        for part in parts_of(values, self._is_fixed):
            if isinstance(part, random.Random):
                part.seed()  # from the match's seed, in its world
        return values

    # Copies.

    def copy(self, value: Value, state: object = None, own_copy: Any = None) -> Value:
        """It plays on exactly as the original would. `state` is the state, if `value` holds more.

        `own_copy` is the rules' way of copying a state.
        """
        return self._copy(value, state, own_copy, EXACT)

    def private_copy(self, value: Value, state: object = None, own_copy: Any = None) -> Value:
        """For an opponent to try moves on. It draws other random numbers than the original."""
        return self._copy(value, state, own_copy, PRIVATE)

    def working_copy(
        self, state: object, parts: Sequence[Any] | None, own_copy: Any
    ) -> WorkingCopy:
        """A private copy. `parts` are the state's, if a snapshot has been taken."""
        originals: list[Any] = []
        twins: list[Any] = []

        def note(copier: Copier) -> None:
            originals.extend(copier.originals if parts is None else parts)
            for start in range(0, len(originals), PARTS_AT_ONCE):
                twins.extend(
                    map(copier.memo.get, map(id, originals[start : start + PARTS_AT_ONCE]))
                )
                if start:
                    checkpoint(start)

        twin = self._copy(state, None, own_copy, PRIVATE, note)
        return WorkingCopy(twin, twins, originals, self)

    def copier(self) -> Copier:
        return Copier(self._methods, self._shared_with(None), EXACT)

    def glimpse(self, state: Value, own_copy: Any = None) -> Value:
        """For an opponent only to look at. It is quicker than a private copy."""
        return self._copy(state, None, own_copy, GLIMPSE)

    def used_parts(self) -> set[int]:
        """The ids of those that a search can reach by name, and so may tell from their copies."""
        if self.guard.is_behind:
            self.refresh()
        return {part for named in self.guard.named if named.is_used for part in named.parts}

    def needs_no_copy(self, value: object) -> bool:
        return all(isinstance(x, tuple | frozenset) for x in parts_of(value, self._is_fixed))

    # Comparisons.

    def snapshot(self, state: object, is_watched: bool = False) -> Snapshot:
        self._find_unchanging(state)
        watch = Watch() if is_watched else None
        snapshot = Snapshot(state, self._labels(), WHOLE, False, self._unread(), watch)
        await_new_slice(len(snapshot.parts))
        for kind in set(map(type, snapshot.parts)) - self._methods.keys():
            _ = self._methods[kind]  # which meets its class, whose code may name some of the parts
        return self.snapshot(state, is_watched) if self.guard.is_behind else snapshot

    def atoms_in(self, state: object) -> list[Any]:
        """Its numbers, texts and Nones that can change, in an order that copies share."""
        atoms, level, seen = [], [(state,)], set()
        fixed, is_unchanging = self.guard.parts, self._unread()
        for items in level:  # grows as parts are read
            for item in items:
                if type(item) in _COMPARED:
                    atoms.append(item)
                elif (read := READERS[type(item)]) and id(item) not in seen:
                    seen.add(id(item))
                    if not (id(item) in fixed or (is_unchanging and is_unchanging(item))):
                        with contextlib.suppress(UnreadableError):
                            level.append(read(item))
                    if not len(seen) % PARTS_AT_ONCE:
                        checkpoint(len(seen))
        return atoms

    def key(self, state: object) -> Hashable | None:
        return table_key(state, self._labels(), self._unread())

    def _labels(self) -> Mapping[int, Hashable]:
        if self.guard.is_behind:
            self.refresh()
        return self.guard.labels

    def _unread(self) -> Any:
        """The test for parts that are known by their identity, if there can be any."""
        return self._is_unchanging if self._has_declared or "pygame" in self.scope.imports else None

    def _is_declared(self, part: object) -> bool:
        return id(part) in self.unchanging or issubclass(type(part), self._unchanging_classes)

    def _is_unchanging(self, part: object) -> bool:
        is_surface = type(part).__name__ == "Surface"
        return (is_surface and not self._reads_pixels) or self._is_declared(part)

    @property
    def _reads_pixels(self) -> bool:
        return not self.scope.mentions.isdisjoint(_READING_PIXELS)

    def _is_fixed(self, part: object) -> bool:
        return id(part) in self.guard.parts or self._is_unchanging(part)

    def _copy(
        self,
        value: Value,
        state: Any,
        own_copy: Callable[[Value], Value] | None,
        purpose: Purpose,
        note: Callable[[Copier], None] | None = None,
    ) -> Value:
        if is_plain(value):
            return value
        state = value if state is None else state
        if self.guard.is_behind or (present.world is None and self.guard.has_moved_on()):
            self.refresh()
        if self._unchanging_paths:
            self._find_unchanging(state)
        copier = Copier(self._methods, self._shared_with(state), purpose)
        if own_copy:
            twin = by_own_copy(copier, value, 0, lambda memo: own_copy(value))
        else:
            twin = copier.copy(value)
        copier.finish()
        if self.guard.is_behind:  # it has met more of the game's code, which may name its parts
            return self._copy(value, state, own_copy, purpose, note)
        if type(twin) is Uncopied:
            raise RulesError(
                f"the state, a {type(state).__name__}, cannot be copied; give its class "
                "__deepcopy__, or keep the game's data in plain objects"
            )
        if not copier.held <= self._held or id(state) in self.guard.parts:
            self._held |= copier.held
            if self.guard.hold(copier.held, state):
                self.refresh()
        if note:
            note(copier)
        copier.close()
        return cast(Value, twin)

    def refresh(self) -> None:
        """The stand-ins are made first, so that a function imported by name can be recognised."""
        with outside_any_world(), libraries.held():
            self.guard.refresh()

    def _shared_with(self, state: object) -> Mapping[int, object]:
        shared = self.guard.parts
        if id(state) in shared:
            shared = {}
            for named in self.guard.named:
                shared |= named.shared_with(state)
        return shared | self.unchanging if self.unchanging else shared

    def _find_unchanging(self, state: Any) -> None:
        for path in self._unchanging_paths:
            part = state.match if isinstance(state, WrappedState) else state
            for step in path.split("."):
                part = part.get(step) if isinstance(part, Mapping) else getattr(part, step, None)
            if READERS[type(part)] and id(part) not in self.unchanging:
                if len(self.unchanging) > len(self._listed) + _MOST_UNCHANGING:  # of past matches
                    del self.unchanging[list(self.unchanging)[len(self._listed)]]
                self.unchanging[id(part)] = part

    def _copy_surface(self, surface: Any) -> Any:
        if self._reads_pixels:
            return surface.copy()
        world = present.world
        if not (world and world.has_muted(surface)):
            self.surfaces.add(surface)
            if world and world.is_thinking:
                world.mute(surface)
        return surface

    def _used_in(self, owner: Any) -> Container[str]:
        space = self.scope.spaces.get(id(space_of(owner)))
        return space.used if space and space.kind is not Kind.INSTALLED else vars(owner)

    @functools.cached_property
    def _first_variables(self) -> Values:
        with outside_any_world():
            values = self.variables.read()
        return self.copy(values)


def _unchanging_in(rules: object) -> list[object]:
    declared = rules.unchanging if isinstance(rules, Copying) else ()
    if not isinstance(declared, list | tuple):
        raise RulesError(
            f"{type(rules).__name__}.unchanging must be a list of classes, objects, or names of "
            f'the state\'s attributes, such as [Tile, "map"], not {quote(declared)}'
        )
    return list(declared)


_sandboxes: dict[int, Sandbox] = {}


def sandbox_of(rules: object) -> Sandbox:
    rules = rules.wrapped if isinstance(rules, Wrapper) else rules
    if id(rules) not in _sandboxes:
        if len(_sandboxes) >= _MOST_SANDBOXES:
            del _sandboxes[next(iter(_sandboxes))]
        _sandboxes[id(rules)] = Sandbox(rules)
    return _sandboxes[id(rules)]
