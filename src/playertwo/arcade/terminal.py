"""Playing a turn-based game in the terminal."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

import click

from playertwo.arcade.endings import announcement
from playertwo.arcade.sources import Lineup, Live
from playertwo.core.errors import InputError
from playertwo.core.external import ExternalGame
from playertwo.core.game import Game
from playertwo.core.model import model_of
from playertwo.core.replay import Playback, Replay
from playertwo.core.turn_game import TurnGame, viewer_after
from playertwo.opponent.decision import Decision
from playertwo.opponent.wording import show_scores

_SHOWN_CANDIDATES = 5
_Word = Enum("_Word", "UNDO HINT QUIT")


def play_in_terminal(lineup: Lineup, show_mind: bool) -> None:
    _require_turns(lineup.kind)
    live = Live(lineup, slice_ms=None)
    game = live.game
    assert isinstance(game, TurnGame)
    people = [seat for seat, opponent in enumerate(live.opponents) if opponent is None]
    narrator = _Narrator(game, live.names, people)
    narrator.catch_up()
    while game.mover is not None:
        seat, cpu = game.mover, live.opponents[game.mover]
        move = None if cpu else _ask(game, live.names[seat])
        if move is _Word.QUIT:
            return
        if move is _Word.HINT:
            live.ask_for_hint()
            while game.hint is None:
                live.step([None] * len(people))
            _say(f"Try {game.rules.move_name(game.hint)}")
        elif move is _Word.UNDO:
            _say("Undone." if live.undo() else "There is nothing to undo.")
            narrator.catch_up()
        else:
            made = len(game.history)
            while len(game.history) == made:
                live.step([move if each == seat else None for each in people])
            if show_mind and cpu and cpu.decision and not live.hides_minds:
                _show_mind(game, cpu.decision)
            narrator.catch_up()
    _announce_end(game, live.names)


def replay_in_terminal(kind: type[Game], replay: Replay) -> None:
    _require_turns(kind)
    playback = Playback(kind, replay)
    game = playback.game
    assert isinstance(game, TurnGame)
    narrator = _Narrator(game, replay.players, ())
    narrator.catch_up()
    for frame, _, _ in replay.moves:
        playback.go_to(frame + 1)
        narrator.catch_up()
    _announce_end(game, replay.players)


def _require_turns(kind: type[Game]) -> None:
    if issubclass(kind, ExternalGame):
        kind.rules.prepare()  # which says why it cannot be played here
    if not issubclass(kind, TurnGame):
        advice = "" if kind.scene else "; give its rules draw() to play it in a window"
        raise InputError(f"{kind.name} is not turn-based, so the terminal cannot show it{advice}")


def _say(text: str) -> None:
    """Names in a replay come from a file, so they must not carry terminal codes."""
    click.echo("".join(letter if letter.isprintable() else "?" for letter in text))


class _Narrator:
    """Prints the moves and the board, as far as the person at the terminal may see them."""

    def __init__(self, game: TurnGame, names: Sequence[str], people: Sequence[int]) -> None:
        self._game, self._names, self._people = game, names, people
        self._traits = model_of(game.rules).traits
        self._viewer: int | None = None
        #: How many of the moves have been told; to each person, if they have secrets to keep.
        self._told: dict[int | None, int] = {}

    def catch_up(self) -> None:
        game, before = self._game, self._viewer
        viewer = self._viewer = viewer_after(before, game.mover, self._people)
        is_private = self._traits.has_secrets and len(self._people) > 1
        if is_private and viewer != before:
            click.clear()
            click.pause(f"Pass to {self._names[viewer]}, and press a key.")
        listener = viewer if is_private else None
        told, self._told[listener] = self._told.get(listener, 0), game.revealed
        dealer = "Chance" if self._traits.chance else "Opening"
        for index in range(told, game.revealed):
            seat = game.history[index][0]
            _say(f"{dealer if seat is None else self._names[seat]}: {game.name_for(viewer, index)}")
        is_mid_round = told == game.revealed < len(game.history)
        if viewer != before or not is_mid_round:
            click.echo(f"\n{game.rules.show(game.seen_by(viewer))}\n")


def _ask(game: TurnGame, name: str) -> Any:
    """The person's move, or a _Word."""
    moves = {game.rules.move_name(move): move for move in game.legal}
    loose = {_squeezed(text): move for text, move in moves.items()}
    while True:
        try:
            text = click.prompt(f"{name} ({' | '.join(sorted(moves))}; undo, hint, quit)").strip()
        except click.Abort:
            return _Word.QUIT
        if text in moves or _squeezed(text) in loose:
            return moves[text] if text in moves else loose[_squeezed(text)]
        for word in _Word:
            if text.upper() in (word.name, word.name[0]):
                return word
        _say(game.refusal(text))


def _squeezed(text: str) -> str:
    return "".join(letter for letter in text.lower() if letter not in " ,()'")


def _show_mind(game: TurnGame, decision: Decision) -> None:
    ranking = decision.ranking
    shown = [index for index in decision.order[:_SHOWN_CANDIDATES] if index < len(ranking.values)]
    thoughts = [
        f"{game.rules.move_name(ranking.moves[index])}: {score}"
        for index, score in zip(shown, show_scores(decision, shown), strict=True)
    ]
    if ranking.odds:
        thoughts = [
            f"{game.rules.move_name(ranking.moves[i])}: {ranking.odds[i]:.0%}" for i in shown
        ]
    depth = f", depth {ranking.depth}" if ranking.depth else ""
    _say(f"({decision.mood or 'calm'}{depth}. {'; '.join(thoughts)})")


def _announce_end(game: TurnGame, names: Sequence[str]) -> None:
    if game.outcome is None:
        return
    if game.outcome.winner is None and not game.outcome.points:
        _say(f"No winner: {game.outcome.reason}.")
    else:
        text = announcement(game.outcome, names)
        _say(text if text.endswith("!") else f"{text}.")
