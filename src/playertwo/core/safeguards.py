"""Special cases that a game lays over its searches, as the published opponents do."""

from collections.abc import Sequence
from typing import Any

from playertwo.core.rules import Style


class Safeguards:
    """Add it to the base classes of your Rules, and write the ones that you need."""

    #: Whether a tie always goes to the first move listed, and not to the one that gains soonest.
    ties_to_first = False

    def adjust(self, state: Any, style: Style) -> Style:
        """The style to search this position with, in place of the character's."""
        return style

    def fallback(self, state: Any, moves: Sequence[Any]) -> Any:
        """The one of `moves` to make when every one loses. None keeps the one that loses last."""
        return None
