"""Round robins and gauntlets, and the question of whether one opponent is stronger than another."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from playertwo.core.errors import InputError, quote
from playertwo.core.game import Outcome
from playertwo.core.loading import GameSpec
from playertwo.core.rng import derive_seed
from playertwo.lab.about import About, about
from playertwo.lab.arguments import check_count, check_seed
from playertwo.lab.results import GameResult, Record, Variety
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import Cpu, OpponentSpec
from playertwo.lab.running.fixture import Fixture, duel_seats
from playertwo.lab.running.runner import Runner, given_or_new
from playertwo.lab.stats.intervals import score_of
from playertwo.lab.stats.ratings import Ratings
from playertwo.lab.stats.sequential import is_ahead
from playertwo.lab.stats.tally import Tally
from playertwo.opponent.calibration import Estimate

MAX_OPPONENTS = 200
_BLOCK = 20  # games that a pairing plays before the next has its turn

_Pair = tuple[int, int]


@dataclass(frozen=True)
class Standing:
    """One opponent's rating and record in a tournament."""

    name: str
    #: The ratings have a mean of 0.
    elo: Estimate
    score: float
    games: int
    forfeits: int
    #: Its style: the mean of each of the game's statistics, and of its games' seconds.
    habits: dict[str, float]


@dataclass(frozen=True)
class Tournament:
    """The standings and the cross table of a tournament."""

    game: str
    settings: dict[str, Any]
    #: The strongest first.
    standings: tuple[Standing, ...]
    #: `cross[a][b]` is a's record against b.
    cross: dict[str, dict[str, Record]]
    #: With a margin: whether the first opponent is the stronger. None if the games ran out first.
    stronger: bool | None = None
    #: The lead in Elo that such a test looked for.
    margin: float | None = None
    #: How many games were drawn only by a limit on their length, by its name.
    cut_short: dict[str, int] = field(default_factory=dict)
    #: The pairings that only played a few games over and over.
    repeated: tuple[tuple[str, str], ...] = ()
    about: About = field(default=About(), repr=False, compare=False)


def tournament(
    game: GameSpec,
    opponents: Sequence[OpponentSpec],
    *,
    games: int = 100,
    gauntlet: bool = False,
    margin: float | None = None,
    seed: int = 0,
    settings: Mapping[str, object] | None = None,
    runner: Runner | None = None,
    on_game: Callable[[tuple[str, ...], GameResult], None] | None = None,
) -> Tournament:
    """Play `games` games between each two opponents; in a `gauntlet`, the first against each other.

    With a `margin` in Elo, it tests whether the first of two is level with the second or ahead by
    that much, and stops as soon as it knows. `on_game` gets each game's names and result, in order.
    """
    check_count("games", games, 2)
    check_seed(seed)
    if games % 2:
        raise InputError(
            f"games must be even, so that each seed is played from both seats: {games}"
        )
    if margin is not None and not 0 < margin <= 1000:
        raise InputError(f"the margin must be above 0 and at most 1,000 Elo, not {quote(margin)}")
    with given_or_new(runner) as active:
        dispatcher = Dispatcher(active, game, settings)
        if not isinstance(opponents, str):
            check_count("the number of opponents", len(opponents), 2, MAX_OPPONENTS)
        if margin is not None and len(opponents) != 2:
            raise InputError(f"a sequential test is between 2 opponents, not {len(opponents)}")
        entrants = dispatcher.enter(opponents)
        book = _Scoreboard(entrants, gauntlet, dispatcher.kind.fps)
        total, stronger = games * len(book.tallies), None
        fixtures = _fixtures(dispatcher, entrants, list(book.tallies), games, seed)
        for done, (fixture, result) in enumerate(dispatcher.play(fixtures), 1):
            book.add(fixture, result)
            if on_game:
                on_game(fixture.names, result)
            active.progress("Playing", done, total)
            if margin and done % 2 == 0 and (stronger := book.test(margin)) is not None:
                break
    if margin and stronger is None:
        stronger = book.test_at_the_end(margin)
    resolved = dispatcher.kind.resolve(dispatcher.settings, duel_seats(dispatcher.kind))
    return Tournament(
        game=dispatcher.kind.name,
        settings=resolved,
        standings=book.standings(),
        cross=book.cross(),
        stronger=stronger,
        margin=margin,
        cut_short=dict(book.cut_short),
        repeated=tuple((a, b) for (a, b), variety in book.varieties.items() if variety.repeated),
        about=about(dispatcher, entrants[0]),
    )


def _fixtures(
    dispatcher: Dispatcher, entrants: list[Cpu], pairs: list[_Pair], games: int, seed: int
) -> Iterator[Fixture]:
    """A pairing's games follow from its names alone, so a larger tournament reuses them."""
    for first in range(0, games, _BLOCK):
        for pair in pairs:
            table = [entrants[index] for index in pair]
            base = derive_seed(seed, *(each.name for each in table))
            yield from dispatcher.series(table, base, range(first, min(first + _BLOCK, games)))


class _Scoreboard:
    """Adds up a tournament's games as they come in."""

    def __init__(self, entrants: list[Cpu], gauntlet: bool, fps: float) -> None:
        self._names = names = [entrant.name for entrant in entrants]
        self._index = {name: index for index, name in enumerate(names)}
        self._fps = fps
        pairs = itertools.combinations(range(len(names)), 2)
        self.tallies: dict[_Pair, Tally] = {
            (a, b) if names[a] < names[b] else (b, a): Tally()
            for a, b in pairs
            if a == 0 or not gauntlet
        }
        self._totals: list[dict[str, float]] = [{} for _ in names]
        self._forfeits = Counter[int]()
        self.cut_short = Counter[str]()
        self.varieties: dict[tuple[str, ...], Variety] = defaultdict(Variety)

    def add(self, fixture: Fixture, result: GameResult) -> None:
        first, second = (self._index[entrant.name] for entrant in fixture.entrants)
        self.tallies[first, second].add(result.score)
        self.varieties[fixture.names].add(result)
        if Outcome(result.winner, result.reason).cut_short:
            self.cut_short[result.reason] += 1
        if result.forfeit is not None:
            self._forfeits[(first, second)[result.forfeit]] += 1
        for totals, stats in zip(
            map(self._totals.__getitem__, (first, second)), result.stats, strict=True
        ):
            for name, value in {"seconds": result.frames / self._fps, **stats}.items():
                totals[name] = totals.get(name, 0) + value

    def test(self, margin: float) -> bool | None:
        return is_ahead(self._firsts_tally(), margin)

    def test_at_the_end(self, margin: float) -> bool | None:
        """Where the games have run out, their interval may still leave only one answer."""
        low, high = self._firsts_tally().interval
        return True if low > 0.5 else False if high < score_of(margin) else None

    def _firsts_tally(self) -> Tally:
        return self.tallies.get((0, 1)) or self.tallies[1, 0].reversed()

    def cross(self) -> dict[str, dict[str, Record]]:
        cross: dict[str, dict[str, Record]] = {name: {} for name in self._names}
        for (a, b), tally in self.tallies.items():
            cross[self._names[a]][self._names[b]] = tally.record()
            cross[self._names[b]][self._names[a]] = tally.reversed().record()
        return cross

    def standings(self) -> tuple[Standing, ...]:
        ratings, cross, standings = Ratings(len(self._names), self.tallies), self.cross(), []
        for index, name in enumerate(self._names):
            games = sum(record.games for record in cross[name].values())
            score = sum(record.score * record.games for record in cross[name].values()) / games
            habits = {stat: total / games for stat, total in self._totals[index].items()}
            forfeits = self._forfeits[index]
            standings.append(Standing(name, ratings.of(index), score, games, forfeits, habits))
        return tuple(sorted(standings, key=lambda each: -round(each.elo.value, 6)))
