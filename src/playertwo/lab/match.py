"""A series of headless games between the same opponents."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from playertwo.core.errors import InputError, quote
from playertwo.core.game import Game
from playertwo.core.loading import GameSpec
from playertwo.core.replay import Replay
from playertwo.lab.arguments import check_count, check_seed
from playertwo.lab.results import GameResult
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.entrants import OpponentSpec
from playertwo.lab.running.fixture import Fixture, duel_seats
from playertwo.lab.running.runner import Runner
from playertwo.lab.stats.tally import Tally

MAX_GAMES = 1_000_000  # all of their results are returned


@dataclass(frozen=True)
class MatchResult:
    """The games of a series, and the first opponent's score in them."""

    game: str
    opponents: tuple[str, ...]
    settings: dict[str, Any]
    games: tuple[GameResult, ...]

    @property
    def score(self) -> float:
        return sum(game.score for game in self.games) / len(self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """The score's 95% interval. Games that share a seed are not taken as independent."""
        return Tally.of(self.games).interval


def play_match(
    game: GameSpec,
    opponents: Sequence[OpponentSpec],
    *,
    games: int | None = None,
    seed: int = 0,
    seeds: Sequence[int] | None = None,
    settings: Mapping[str, object] | None = None,
    runner: Runner | None = None,
    on_replay: Callable[[GameResult, Replay], object] | None = None,
) -> MatchResult:
    """Play `games` games in all: singly when solo, else in pairs that share a seed and swap seats.

    Three or more opponents take each seat in turn. Two share out a larger table's seats or teams.
    `seed` derives the games' seeds, or `seeds` gives them exactly. With no `runner`, they are
    played in this process. `on_replay` is called for each, in order.
    """
    if isinstance(opponents, str):
        raise InputError(f"give a list of opponents, not {quote(opponents)}")
    dispatcher = Dispatcher(runner or Runner(1, timeout=0), game, settings)
    seats = max(duel_seats(dispatcher.kind), 2) if len(opponents) == 2 else len(opponents)
    resolved = dispatcher.kind.resolve(dispatcher.settings, seats)
    schedule = schedule_games(dispatcher.kind, len(opponents), games, seed, seeds)
    entrants = tuple(dispatcher.enter(opponents, seats))
    fixtures = (
        Fixture(entrants, each, index, dispatcher.settings, on_replay is not None)
        for index, each in enumerate(schedule)
    )
    results = []
    for _, result in dispatcher.play(fixtures):
        if on_replay and result.replay:
            on_replay(result, result.replay)
        results.append(result if result.fault else replace(result, replay=None))
        dispatcher.runner.progress("Playing", len(results), len(schedule))
    names = tuple(entrant.name for entrant in entrants)
    return MatchResult(dispatcher.kind.name, names, resolved, tuple(results))


def schedule_games(
    kind: type[Game], seats: int, games: int | None, seed: int, seeds: Sequence[int] | None
) -> list[int]:
    """The seed of each game."""
    if seeds is None:
        games = 10 if games is None else games
        check_count("games", games, 1, MAX_GAMES)
        check_seed(seed)
        return [kind.nth_seed(seed, index // seats) for index in range(games)]
    if not seeds:
        raise InputError("the list of seeds is empty")
    for each in seeds:
        kind.check_seed(each)
    if games not in (None, len(seeds) * seats):
        raise InputError(
            f"these seeds make {len(seeds) * seats} games, not {games}; leave `games` out"
        )
    return [each for each in seeds for _ in range(seats)]
