"""Probes for cheap strategies that win, and for what a change of option is worth to whom."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from playertwo.core.errors import player_name
from playertwo.core.rng import derive_seed
from playertwo.lab.auditing.claims import Played, Probe, Scores, ScreenedClaim, seat_cause
from playertwo.lab.auditing.tricks import Favourite, held_inputs
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, Entrant
from playertwo.lab.running.fixture import Fixture
from playertwo.lab.stats.tally import Tally

_PERIODS = (4, 10)
_SAME_SEEDS = 3  # two tricks whose first few games end alike are taken to be one


class Trick(Probe):
    """Does a trick beat a character? From one seat, since Right is forwards for only one of them.

    `seen` is shared by all the probes of a character.
    """

    def __init__(
        self,
        dispatcher: Dispatcher,
        trick: Entrant,
        cpu: Cpu,
        seats: Sequence[int],
        seed: int,
        seen: set[Any],
    ) -> None:
        super().__init__()
        self._dispatcher, self._table, self._seats = dispatcher, (trick, cpu), seats
        self._base, self._scores = derive_seed(seed, "trick", cpu.name), Scores()
        self._seen, self._endings = seen, list[str]()
        claim = ScreenedClaim(
            "cheap", cpu.name, f"It loses to {trick.name}", self._shows, 0.5, 0.03
        )
        claim.causes = (("beaten", cpu.name), ("trick", trick.name))
        if len(seats) == 1:
            claim.says = f"It loses to {player_name(seats[0])} {trick.name}"
            claim.worth, claim.explained_by = 0.1, seat_cause(seats[0])
        self.claims.append(claim)

    def fixtures(self, seed: int) -> list[Fixture]:
        indices = [2 * seed + seat for seat in self._seats]
        return list(self._dispatcher.series(self._table, self._base, indices))

    def take(self, played: Played) -> None:
        score, best, _ = self._scores.add(played)
        self.claims[0].observe(score, best)
        if self.seeds < _SAME_SEEDS:
            self._endings += [repr((each.seats, each.frames, each.stats)) for _, each in played]
        if self.seeds == _SAME_SEEDS - 1:
            self.claims[0].dropped = tuple(self._endings) in self._seen
            self._seen.add(tuple(self._endings))

    def _shows(self) -> str:
        return self._scores().replace("It scores", "The trick scores", 1)


def habits(cpu: Cpu, moves: Sequence[str]) -> list[Favourite]:
    return [
        Favourite(f"{cpu.name} playing {move} every {period} turns", cpu, move, period)
        for move in moves
        for period in _PERIODS
    ]


def trick_probes(
    dispatcher: Dispatcher, cpu: Cpu, moves: Sequence[str], seed: int
) -> Iterator[Probe]:
    seen: set[Any] = set()
    only = [Favourite(f"playing {move} whenever it can", cpu, move, 1) for move in moves]
    for trick in (*held_inputs(dispatcher.kind), *only):
        yield from (Trick(dispatcher, trick, cpu, [seat], seed, seen) for seat in (0, 1))


def habit_probes(
    dispatcher: Dispatcher, cpu: Cpu, moves: Sequence[str], seed: int
) -> Iterator[Probe]:
    seen: set[Any] = set()
    return (Trick(dispatcher, habit, cpu, (0, 1), seed, seen) for habit in habits(cpu, moves))


class Contrast(Probe):
    """A player's score against its rivals, as the options are and with some of them changed."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        player: Entrant,
        rivals: Sequence[Cpu],
        changed: Mapping[str, object],
        seed: int,
    ) -> None:
        super().__init__()
        self.player, self.rivals = player, rivals
        self.usual, self.changed = Tally(), Tally()
        self._dispatcher, self._options = dispatcher, changed
        self._base = derive_seed(seed, "contrast", player.name)

    @property
    def open(self) -> bool:
        return True

    def fixtures(self, seed: int) -> list[Fixture]:
        table, indices = (
            (self.player, self.rivals[seed % len(self.rivals)]),
            (2 * seed, 2 * seed + 1),
        )
        both = (
            self._dispatcher.series(table, self._base, indices, each)
            for each in ({}, self._options)
        )
        return [fixture for series in both for fixture in series]

    def take(self, played: Played) -> None:
        for index, (_, result) in enumerate(played):
            (self.usual if index < 2 else self.changed).add(result.score)
