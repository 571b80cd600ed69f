"""Quick copies of a game's objects. One is frozen by pickle, and thawed once for each try.

That is several times as fast as `copy.deepcopy`. What is no part of the game's state is left out
of the bytes, and kept in a list beside them.
"""

import io
import pickle
import random
import sys
from collections.abc import Sequence
from types import FunctionType, ModuleType
from typing import Any

from playertwo.core.action.stand_ins import FrameClock, Silent, is_pygames, is_sound
from playertwo.core.errors import RulesError
from playertwo.core.states.copying import Uncopied

#: Like Rect, these are pygame's values. Its other objects, such as surfaces and fonts, are shared.
_PYGAME_VALUES = ("pygame.rect", "pygame.math", "pygame.color", "pygame.sprite", "pygame.event")
_PYGAME_NAMES = ("Rect", "Color")
_CODE = (type, FunctionType, ModuleType)


class _Generator:
    """Stands for a random generator of this class. Its state is never copied, so no copy can tell
    what the live game will draw."""

    def __init__(self, kind: type) -> None:
        self._kind = kind

    def make(self) -> Any:
        if self._kind.__name__ == "Generator":
            return sys.modules["numpy.random"].default_rng(0)
        return random.Random(0) if self._kind is random.SystemRandom else self._kind(0)


class Freezer:
    """Pickles and restores a game's objects, sharing those that need no copy."""

    def __init__(self, constants: frozenset[int], kept: Sequence[object] = ()) -> None:
        """`kept` is another freezer's, whose bytes this one is to thaw."""
        self._constants = constants
        #: What the bytes refer to by number.
        self.kept = [each.make() if isinstance(each, _Generator) else each for each in kept]
        self._numbers = {id(each): number for number, each in enumerate(self.kept)}
        self._originals: list[Any] = []  # so that their ids stay theirs

    def freeze(self, value: object) -> bytes:
        data = io.BytesIO()
        pickler = _Pickler(data, pickle.HIGHEST_PROTOCOL)
        pickler.freezer = self
        try:
            pickler.dump(value)
        except (RecursionError, pickle.PicklingError) as error:
            raise RulesError(
                "the game cannot be copied for an opponent to try moves on "
                f"({error}); leave what is no part of the game out of its __getstate__"
            ) from None
        return data.getvalue()

    def thaw(self, data: bytes) -> Any:
        unpickler = _Unpickler(io.BytesIO(data))
        unpickler.kept = self.kept
        return unpickler.load()

    def number_of(self, value: object) -> int | None:
        """Its place in `kept`; None if it is to be copied."""
        if id(value) not in self._numbers:
            if id(value) in self._constants or isinstance(value, _CODE):
                stand_in = value
            elif _is_copied(value):
                return None
            else:
                stand_in = _stand_in_for(value)
            self._numbers[id(value)] = len(self.kept)
            self.kept.append(stand_in)
            self._originals.append(value)
        return self._numbers[id(value)]


def _kept(number: int) -> Any:
    raise NotImplementedError  # only its name is used; see `_Unpickler`


class _Pickler(pickle.Pickler):
    """Writes a shared object as its number."""

    freezer: Freezer

    def reducer_override(self, value: object) -> Any:
        number = None if value is _kept else self.freezer.number_of(value)
        return NotImplemented if number is None else (_kept, (number,))


class _Unpickler(pickle.Unpickler):
    """Reads a number back as its shared object."""

    kept: list[Any]

    def find_class(self, module: str, name: str) -> Any:
        return self.kept.__getitem__ if module == __name__ else super().find_class(module, name)


_copied: dict[type, bool] = {}


def _is_copied(value: object) -> bool:
    kind = type(value)
    if kind not in _copied:
        try:
            value.__reduce_ex__(pickle.HIGHEST_PROTOCOL)
        except Exception:
            _copied[kind] = False
        else:
            _copied[kind] = not (kind is object or _is_random(kind) or _is_pygame_handle(kind))
    return _copied[kind]


def _stand_in_for(value: object) -> Any:
    kind = type(value)
    if _is_random(kind):
        return _Generator(kind)
    if is_sound(kind):
        return Silent()
    if is_pygames(value, "Clock"):
        return FrameClock()
    is_shared = kind is object or kind.__module__.partition(".")[0] == "pygame"
    return value if is_shared else Uncopied(kind.__name__)


def _is_random(kind: type) -> bool:
    is_numpys = kind.__module__.startswith("numpy.random")
    return issubclass(kind, random.Random) or (
        is_numpys and kind.__name__ in ("Generator", "RandomState")
    )


def _is_pygame_handle(kind: type) -> bool:
    is_value = kind.__module__ in _PYGAME_VALUES or kind.__name__ in _PYGAME_NAMES
    return kind.__module__.partition(".")[0] == "pygame" and not is_value
