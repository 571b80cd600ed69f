"""Self-play for a game that runs on buttons, or whose seats move at once: whole matches between
real opponents, which think little and choose with some noise."""

import math
from collections.abc import Callable
from typing import Any

from playertwo.core.action.trial import as_judged
from playertwo.core.game import Game
from playertwo.core.model import Model
from playertwo.core.replay import Recorder
from playertwo.core.rng import derive_seed
from playertwo.core.view import View
from playertwo.lab.learning.journal import Journal, Trail
from playertwo.lab.running.entrants import Entrant
from playertwo.opponent.character import Character
from playertwo.opponent.driver import Act
from playertwo.opponent.seating import Seated, play_out

#: A match is cut short after this much game time, so that there are many different ones.
_LONGEST_SECONDS = 240
#: In real time, a position is noted this often at most.
_SECONDS_APART = 0.2


class _Noted:
    """An opponent whose positions are noted."""

    def __init__(self, seated: Seated, note: Callable[[View], None]) -> None:
        self._seated, self._note = seated, note

    @property
    def character(self) -> Character:
        return self._seated.character

    def act(self, view: View) -> Act:
        self._note(view)
        return self._seated.act(view)

    def cancel(self) -> None:
        self._seated.cancel()


def play_match(
    game: Game, model: Model, entrant: Entrant, journal: Journal[Any], alive: Callable[[], None]
) -> list[Trail[Any]]:
    """The entrant takes every seat."""
    kind, traits = type(game), model.traits
    apart = round(_SECONDS_APART * game.fps) if traits.real_time else game.frame_limit + 1
    latest: dict[int, tuple[int | None, int]] = {}

    def note(view: View) -> None:
        alive()
        turn, frame = latest.get(view.seat, (None, 0))
        if view.position is not None and (view.turn != turn or view.frame >= frame + apart):
            latest[view.seat] = view.turn, view.frame
            with model.thinking(), as_judged(view.position) as state:
                journal.note(state, view.seat)

    seats = range(game.seats)
    seated = [_Noted(entrant.sit(kind, derive_seed(game.seed, seat)), note) for seat in seats]
    until = round(_LONGEST_SECONDS * game.fps) if not traits.simultaneous else None
    play_out(Recorder(game, [entrant.name] * game.seats), seated, until)
    if game.outcome is None:
        return journal.close([math.nan] * game.seats)
    winner, is_lost = game.outcome.winner, game.outcome.reason == "lost"
    results = [-float(is_lost) if winner is None else 2.0 * (seat == winner) - 1 for seat in seats]
    with model.thinking():
        return journal.close(results, getattr(game, "state", None))
