"""Finding a way to a gain that lies beyond the plans' horizon, as round a wall.

It is best-first width search (Lipovetzky and Geffner, 2017): a position is tried sooner if one of
its numbers has a value that none before it had. So it spreads out, with no notion of a map.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from playertwo.core.model import Model
from playertwo.search.steering.runs import Run, Spot
from playertwo.search.stepwise import Work

HOLDS_A_STEP = 2
NODES_A_STEP = HOLDS_A_STEP + 2  # with a copy, and reading the result
_WIDEST_FRONTIER, _MOST_STEPS = 48, 1500


class Place(NamedTuple):
    """Where some buttons lead."""

    spot: Spot
    atoms: Sequence[Hashable]
    tape: bytes
    #: Its value, and the least on the way to it.
    value: float
    least: float
    is_novel: bool = True
    #: How many of the choices have been tried from it.
    tried: int = 0


class Exploration(NamedTuple):
    """It goes on over many decisions."""

    origin: Place
    frontier: tuple[Place, ...]
    #: The atoms' places and rounded values so far; and for each place, what it is rounded to.
    known: frozenset[Hashable] = frozenset()
    units: tuple[tuple[int, float], ...] = ()
    steps: int = 0
    found: Place | None = None

    @property
    def is_over(self) -> bool:
        return self.found is not None or not self.frontier or self.steps >= _MOST_STEPS


#: Holds some buttons from a spot. Gives the run, and the value of where it has got to.
Step = Callable[[Spot, int], Work[tuple[Run, float]]]


def begin_exploring(model: Model, spot: Spot, value: float) -> Exploration:
    origin = Place(spot, model.atoms_in(spot.state), b"", value, value)
    return Exploration(origin, (origin,))


def explore(
    model: Model, so_far: Exploration, choices: Sequence[int], step: Step, steps: int
) -> Work[Exploration]:
    origin, frontier, found = so_far.origin, list(so_far.frontier), None
    known, units = set(so_far.known), dict(so_far.units)
    for _ in range(steps):
        if not frontier:
            break
        place = frontier.pop()
        if place.tried + 1 < len(choices):
            frontier.append(place._replace(tried=place.tried + 1))
        run, value = yield from step(place.spot, choices[place.tried])
        atoms, tape = model.atoms_in(run.state), place.tape + run.tape
        yield
        facts = _facts(origin.atoms, place.atoms, atoms, units)
        new = Place(run.spot(), atoms, tape, value, min(value, place.least), not facts <= known)
        known |= facts
        if value > (found or origin).value + 1e-6:
            found = new
        elif run.outcome is None and atoms != place.atoms:
            frontier.append(new)
            frontier.sort(key=_promise)
            del frontier[:-_WIDEST_FRONTIER]
    rounding = tuple(units.items())
    return Exploration(
        origin, tuple(frontier), frozenset(known), rounding, so_far.steps + steps, found
    )


def _promise(place: Place) -> tuple[bool, bool, float]:
    return place.tried > 0, place.is_novel, place.value


def _facts(
    first: Sequence[Hashable],
    before: Sequence[Hashable],
    now: Sequence[Hashable],
    units: dict[int, float],
) -> set[Hashable]:
    """A number is rounded to the most that one step has changed it, which `units` keeps."""
    facts: set[Hashable] = set()
    for index, (origin, old, new) in enumerate(zip(first, before, now, strict=False)):
        if new in (old, origin):
            continue
        if (
            isinstance(origin, int | float)
            and isinstance(old, int | float)
            and isinstance(new, int | float)
        ):
            unit = units[index] = max(units.get(index, 0.0), abs(new - old))
            facts.add((index, ((new - origin) / unit + 0.5) // 1))
        else:
            facts.add((index, new))
    return facts
