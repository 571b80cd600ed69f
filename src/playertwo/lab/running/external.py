"""Having a game's own program play a fixture."""

import functools
import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from playertwo.core.external import SEEDS, ExternalGame, ProgramError, Report
from playertwo.lab.exporting.rows import row_of
from playertwo.lab.results import CRASH, GameResult
from playertwo.lab.running.entrants import Cpu, Entrant
from playertwo.lab.running.fixture import Fixture
from playertwo.lab.running.table import MatchRunner
from playertwo.lab.running.watched import FatalCall, Watch
from playertwo.opponent.game_info import info_of
from playertwo.opponent.seating import opponent_seed

_rows: WeakKeyDictionary[Entrant, tuple[type[ExternalGame], dict[str, Any]]] = WeakKeyDictionary()


class ProgramRunner(MatchRunner):
    """The program plays its own matches."""

    culprit, advice = "program", ""

    def rehearse(
        self, entrants: Sequence[Entrant], seats: int, settings: Mapping[str, object]
    ) -> None:
        for entrant in entrants:
            row_for(self._kind, entrant)

    def table(
        self, fixture: Fixture, watch: Watch | None, fatal: FatalCall | None
    ) -> Callable[[list[int]], GameResult]:
        """It has a timeout of its own, so it only feeds the watchdog."""
        return functools.partial(play_in_program, self._kind, fixture, lambda: watch and watch(0))


def row_for(kind: type[ExternalGame], entrant: Entrant) -> dict[str, Any]:
    if entrant not in _rows or _rows[entrant][0] is not kind:
        assert isinstance(entrant, Cpu)
        _rows[entrant] = kind, row_of(info_of(kind), entrant.character, entrant.level)
    return _rows[entrant][1]


def ask_program(
    kind: type[ExternalGame], fixture: Fixture, owners: list[int], on_wait: Callable[[], object]
) -> Report:
    """`owners` is the entrant for each seat. Raises ProgramError."""
    players = [
        {
            **row_for(kind, fixture.entrants[owner]),
            "seed": opponent_seed(fixture.seed, fixture.index, seat) % len(SEEDS),
        }
        for seat, owner in enumerate(owners)
    ]
    settings = kind.resolve(fixture.settings, len(owners))
    return kind.rules.play_match(fixture.seed, settings, players, on_wait)


def play_in_program(
    kind: type[ExternalGame], fixture: Fixture, on_wait: Callable[[], object], owners: list[int]
) -> GameResult:
    named = sorted(set(owners))
    result = functools.partial(GameResult, fixture.index, fixture.seed, fixture.seats(len(named)))
    try:
        report = ask_program(kind, fixture, owners, on_wait)
    except ProgramError as error:
        return result(None, CRASH, 0, tuple({} for _ in named), fault=str(error))
    return result(
        winner=None if report.winner is None else owners[report.winner],
        reason=report.reason,
        frames=report.frames,
        stats=tuple(report.stats[owners.index(owner)] for owner in named),
        inputs=zlib.crc32(ascii(report).encode()),
    )
