"""Deep copies of states, also of those that `copy.deepcopy` alone cannot copy."""

import copy
import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NoReturn, Self, TypeVar, cast

from playertwo.core.errors import RulesError
from playertwo.core.states.contents import (
    READERS,
    UnreadableError,
    attributes_of,
    is_plain,
    is_record,
)
from playertwo.core.states.snapshot import WHOLE, Snapshot

Value = TypeVar("Value")


class Immutable:
    """Nothing changes an instance, so deep copies of what holds it can share it."""

    __slots__ = ()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self


class Uncopied(Immutable):
    """Takes the place of a generator, a socket or the like, so that no search can use it up."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):  # asked for by `copy` and `pickle`
            raise AttributeError(name)
        self._refuse()

    def _refuse(self, *_: object) -> NoReturn:
        raise RulesError(
            f"the rules use a {self.kind} in the state, which cannot be copied for a search; keep "
            "what they need from it in a list or another plain object, or give it __deepcopy__"
        )

    __iter__ = __next__ = __call__ = __enter__ = __exit__ = __getitem__ = __len__ = _refuse


def deep_copy(value: Value, shared: Mapping[int, object], root: object = None) -> Value:
    """`shared` gives, by id, what the copy holds in place of an object that is not to be copied.

    `root`, the state itself, is copied even if it is among those.
    """
    if is_plain(value):
        return value
    shared = dict(shared)
    shared.pop(id(root), None)
    try:
        return copy.deepcopy(value, shared.copy())
    except Exception:  # a long chain of objects, or one that refuses
        return cast(Value, _copy_part_by_part(value, shared, root))


@dataclass(frozen=True)
class WorkingCopy(Immutable):
    """A copy of a user's state, which knows the object that each of its own was copied from."""

    state: Any
    #: As `Snapshot.parts`: the copy's, and the original's.
    parts: Sequence[Any]
    originals: Sequence[Any]

    def __reduce__(self) -> tuple[object, ...]:
        return WorkingCopy, (self.state, self.parts, ())  # the originals stay with the user

    def original_move(self, move: object) -> Any:
        """A move that holds pieces of the copy, with the user's own pieces in their place."""
        if is_plain(move) or len(self.parts) != len(self.originals):
            return move
        if not any(id(part) in self._replacements for part in Snapshot(move).parts):
            return move
        return deep_copy(move, self._replacements)

    @functools.cached_property
    def _replacements(self) -> dict[int, Any]:
        return dict(zip(map(id, self.parts), self.originals, strict=True))


def _copy_part_by_part(value: object, copies: dict[int, object], root: object) -> Any:
    """Contents are copied before what holds them, so that `deepcopy` never has far to go."""
    parts = list(_contents_first(value, copies))
    # These are made empty beforehand, since a cycle can lead back to them.
    empty = {id(part): _empty_copy(part) for part in parts if _can_be_filled(part)}
    copies |= empty
    for part in parts:
        if id(part) in empty:
            _fill(empty[id(part)], part, copies)
        elif id(part) not in copies:
            try:
                copies[id(part)] = copy.deepcopy(part, copies)
            except Exception as error:
                if part is root:
                    raise RulesError(
                        f"the state, a {type(root).__name__}, cannot be copied ({error}); give its "
                        "class __deepcopy__, or keep the game's data in plain objects"
                    ) from error
                copies[id(part)] = Uncopied(type(part).__name__)
    return copies.get(id(value), value)


def _contents_first(value: object, copies: dict[int, object]) -> Iterator[Any]:
    """Each part that is not in `copies`, in post-order. Modules are added there, to be shared."""
    seen: dict[int, object] = {}
    path: list[tuple[object, Iterator[object]]] = [(None, iter([value]))]
    while path:
        for item in path[-1][1]:
            read = READERS[type(item)]
            if isinstance(item, ModuleType):
                copies[id(item)] = item
            elif read and id(item) not in seen and id(item) not in copies:
                seen[id(item)] = item
                try:
                    path.append((item, iter(read(item))))
                except UnreadableError:
                    path.append((item, iter(())))
                break
        else:
            part, _ = path.pop()
            if path:
                yield part
        if len(seen) > WHOLE.items:
            raise RulesError(f"the state has over {WHOLE.items:,} objects, which is too many")


def _can_be_filled(part: object) -> bool:
    kind = type(part)
    return kind in (list, dict, set) or (is_record(kind) and not hasattr(kind, "__deepcopy__"))


def _empty_copy(part: object) -> Any:
    kind = type(part)
    return object.__new__(kind) if is_record(kind) else kind()


def _fill(empty: Any, part: Any, copies: dict[int, Any]) -> None:
    if type(part) is list:
        empty.extend(copy.deepcopy(item, copies) for item in part)
    elif type(part) is set:
        empty.update(copy.deepcopy(item, copies) for item in part)
    elif type(part) is dict:
        empty.update(copy.deepcopy(pair, copies) for pair in part.items())
    else:
        for name, item in attributes_of(part).items():
            object.__setattr__(empty, name, copy.deepcopy(item, copies))
