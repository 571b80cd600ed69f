"""Finding features that ignore `seat`, which make one player work for the other."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from playertwo.core.rules import Style

#: A position's features, as each seat sees them.
Seen = Sequence[Mapping[str, float]]

_ENOUGH_CHANGES = 10


@dataclass
class _History:
    """How one feature has changed over the games so far."""

    depends_on_seat: bool = False
    #: How often each seat's moves have raised it, and lowered it.
    rises: Counter[int] = field(default_factory=Counter)
    falls: Counter[int] = field(default_factory=Counter)

    @property
    def changes(self) -> int:
        return self.rises.total() + self.falls.total()

    def is_progress(self, seats: int) -> bool:
        """Whether everyone's moves take it the same way, as they do a count of the moves made."""
        return sorted((len(self.rises), len(self.falls))) == [0, seats]

    def is_partisan(self, seats: int) -> bool:
        """Whether each seat's moves take it only one way, but not all the same way."""
        one_way = not self.rises.keys() & self.falls.keys()
        return one_way and not self.is_progress(seats) and self.changes >= _ENOUGH_CHANGES


class FeatureLog:
    """Follows every feature through the games of a check."""

    def __init__(self, style: Style, seats: int) -> None:
        self._seats = seats
        self._histories = {name: _History() for name, weight in style.items() if weight}

    def note(self, before: Seen, after: Seen, movers: Iterable[int]) -> None:
        for name, history in self._histories.items():
            values = [seen.get(name, 0.0) for seen in after]
            history.depends_on_seat |= len(set(values)) > 1
            change = values[0] - before[0].get(name, 0.0)
            if change:
                (history.rises if change > 0 else history.falls).update(movers)

    def one_sided(self) -> list[str]:
        """Beside features that do depend on the seat, one that does not may well be meant so.

        So it may beside one that has not yet changed, as a lead in health before any blow."""
        seats, histories = self._seats, self._histories
        if seats == 1:
            return []
        blind = {name: each for name, each in histories.items() if not each.depends_on_seat}
        if len(blind) < len(histories) or not all(each.changes for each in blind.values()):
            return [name for name, each in blind.items() if each.is_partisan(seats)]
        return [
            name for name, each in blind.items() if each.changes and not each.is_progress(seats)
        ]
