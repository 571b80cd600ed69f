"""Playing games to learn from, in whichever way suits the game."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from playertwo.core.game import Game
from playertwo.core.learned.evaluation import LEARNED, Learned
from playertwo.core.model import Model, model_of
from playertwo.core.turn_game import TurnGame
from playertwo.lab.learning.by_matches import play_match
from playertwo.lab.learning.by_moves import Manner, MovePlayer
from playertwo.lab.learning.journal import Journal, Trail
from playertwo.lab.running.entrants import at_handicap
from playertwo.lab.running.fixture import duel_seats
from playertwo.opponent.character import ACE
from playertwo.opponent.dial import HIGHEST

#: For matches: that of a middling level, which thinks little and errs now and then.
_HANDICAP = 0.3


def plays_by_moves(kind: type[Game]) -> bool:
    return issubclass(kind, TurnGame) and model_of(kind.rules).traits.takes_turns


def self_play(
    kind: type[Game],
    settings: Mapping[str, object],
    seeds: Iterable[int],
    manner: Manner,
    learned: Learned | None,
    new_journal: Callable[[Model], Journal[Any]],
    alive: Callable[[], None] = lambda: None,
) -> Iterator[list[Trail[Any]]]:
    """Yields each game's trails. `alive` is called after every move."""
    model = model_of(kind.rules)
    model.prepare()
    games: Iterator[Any] = (kind(seed, duel_seats(kind), settings) for seed in seeds)
    if plays_by_moves(kind):
        player = MovePlayer(model, manner, learned, alive)
        return (player.play(game.state, game.seed, new_journal(model)) for game in games)
    style = {} if learned else {LEARNED.name: 0}
    character = dataclasses.replace(ACE, learned=learned, style=style)
    entrant = at_handicap("ace", character, HIGHEST, _HANDICAP)
    return (play_match(game, model, entrant, new_journal(model), alive) for game in games)
