"""Putting opponents into a game, and playing it out with no window."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from playertwo.core.game import Game
from playertwo.core.replay import Recorder
from playertwo.core.rng import derive_seed
from playertwo.core.sandbox.stand_ins import libraries
from playertwo.core.view import View
from playertwo.opponent.character import Character
from playertwo.opponent.driver import REST, Act


class Seated(Protocol):
    """What a headless match needs of an Opponent."""

    @property
    def character(self) -> Character: ...

    def act(self, view: View) -> Act: ...

    def cancel(self) -> None: ...


def opponent_seed(game_seed: int, index: int, seat: int) -> int:
    """The seed for a seat in the `index`-th game of a series. Twins never mirror each other."""
    return derive_seed(game_seed, index, seat)


def seated_settings(
    kind: type[Game], settings: Mapping[str, object], opponents: Sequence[Seated | None]
) -> dict[str, Any]:
    """A match's settings, with what each character brings to its seat in place of the defaults."""
    resolved = kind.resolve(settings, len(opponents))
    defaults = {option.name: option.default for option in kind.options}
    for seat, opponent in enumerate(opponents, 1):
        for name, value in opponent.character.settings.items() if opponent else ():
            if resolved.get(f"{name}{seat}") == defaults.get(name):
                resolved[f"{name}{seat}"] = value
    return resolved


def play_out(
    recorder: Recorder,
    opponents: Sequence[Seated],
    until: int | None = None,
    stop: Callable[[], bool] = bool,
) -> None:
    """Play to the end, or to frame `until`, asking an opponent only when it has a choice to make.

    The match is the same as if each had `update` called on every frame. It returns early once
    `stop` is true, which is asked whenever a turn may have changed.
    """
    with libraries.held():
        _play_out(recorder, opponents, until, stop)


def _play_out(
    recorder: Recorder, opponents: Sequence[Seated], until: int | None, stop: Callable[[], bool]
) -> None:
    game = recorder.game
    seats = list(enumerate(opponents))
    tapes = [b""] * len(seats)
    turns: list[int | None] = [None] * len(seats)
    while game.outcome is None and (until is None or game.frame < until) and not stop():
        moves = []
        for seat, opponent in seats:
            turn = game.turn(seat)
            if turn != turns[seat] or not tapes[seat]:
                turns[seat] = turn
                if turn is None:
                    opponent.cancel()  # as its `update` would
                    tapes[seat] = REST
                    continue
                move, tapes[seat] = opponent.act(game.view(seat))
                if move is not None:
                    moves.append((seat, move))
        for seat, move in moves:  # only now, so that every seat saw the same frame
            recorder.make_move(seat, move)
        if until is not None:
            tapes[0] = tapes[0][: until - game.frame]
        played = recorder.run(tapes)
        for seat, _ in seats:
            tapes[seat] = tapes[seat][played:]
