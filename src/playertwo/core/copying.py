"""What a game can say about its states, so that copying them takes less time."""

from collections.abc import Sequence
from typing import Any


class Copying:
    """Add it to the base classes of your Rules or ActionRules, and write either member."""

    #: What never changes during a match, and so is neither copied nor read: classes, objects, and
    #: attributes of the state by name, as in `[Card, "map", "board.tiles"]`.
    unchanging: Sequence[object] = ()

    def copy(self, state: Any) -> Any:
        """The game's own quick copy. A move on the result must leave `state` as it was."""
        raise NotImplementedError
