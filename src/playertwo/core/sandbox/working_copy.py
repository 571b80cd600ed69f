"""A copy of a user's state whose moves can be handed back."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from playertwo.core.sandbox.contents import parts_of
from playertwo.core.sandbox.copying import Copier
from playertwo.core.sandbox.plain import is_plain
from playertwo.core.sandbox.uncopied import Immutable

if TYPE_CHECKING:
    from playertwo.core.sandbox.sandbox import Sandbox


@dataclass(frozen=True)
class WorkingCopy(Immutable):
    """It knows the object that each of its own was copied from."""

    state: Any
    #: The copy's parts, with None for one that is shared; and the original's, in the same order.
    parts: Sequence[Any] = ()
    originals: Sequence[Any] = ()
    sandbox: "Sandbox | None" = None

    def __reduce__(self) -> tuple[object, ...]:
        return WorkingCopy, (self.state, self.parts, (), self.sandbox)  # the originals stay behind

    def original_move(self, move: object) -> Any:
        """A move that holds pieces of the copy, with the user's own pieces in their place."""
        if is_plain(move) or not self.parts or len(self.parts) != len(self.originals):
            return move
        copier = self._copier
        if not any(id(x) in copier.memo for x in parts_of(move, lambda x: id(x) in copier.named)):
            return move
        original = copier.copy(move)
        copier.finish()
        return original

    @functools.cached_property
    def _copier(self) -> Copier:
        assert self.sandbox
        copier = self.sandbox.copier()
        copier.memo.update(zip(map(id, self.parts), self.originals, strict=True))
        copier.memo.pop(id(None), None)
        return copier
