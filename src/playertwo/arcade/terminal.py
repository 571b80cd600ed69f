"""Playing a turn-based game in the terminal."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

import click

from playertwo.arcade.endings import announcement
from playertwo.arcade.sources import Lineup, Live
from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.core.model import model_of
from playertwo.core.replay import Playback, Replay
from playertwo.core.rules_game import TurnGame
from playertwo.opponent.decision import Decision
from playertwo.opponent.wording import show_scores

_SHOWN_CANDIDATES = 5
_Word = Enum("_Word", "UNDO HINT QUIT")


def play_in_terminal(lineup: Lineup, show_mind: bool) -> None:
    _require_turns(lineup.kind)
    live = Live(lineup, slice_ms=None)
    game = live.game
    assert isinstance(game, TurnGame)
    told = _tell(game, live.names, 0)
    people = [seat for seat, opponent in enumerate(live.opponents) if opponent is None]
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
            told = _tell(game, live.names, len(game.history))
        else:
            while len(game.history) == told:
                live.step([move if each == seat else None for each in people])
            if show_mind and cpu and cpu.decision:
                _show_mind(game, cpu.decision)
            told = _tell(game, live.names, told)
    _announce_end(game, live.names)


def replay_in_terminal(kind: type[Game], replay: Replay) -> None:
    _require_turns(kind)
    playback = Playback(kind, replay)
    game = playback.game
    assert isinstance(game, TurnGame)
    told = _tell(game, replay.players, 0)
    for frame, _, _ in replay.moves:
        playback.go_to(frame + 1)
        told = _tell(game, replay.players, told)
    _announce_end(game, replay.players)


def _require_turns(kind: type[Game]) -> None:
    if not issubclass(kind, TurnGame):
        advice = "" if kind.scene else "; give its rules draw() to play it in a window"
        raise InputError(f"{kind.name} is not turn-based, so the terminal cannot show it{advice}")


def _say(text: str) -> None:
    """Names in a replay come from a file, so they must not carry terminal codes."""
    click.echo("".join(letter if letter.isprintable() else "?" for letter in text))


def _tell(game: TurnGame, names: Sequence[str], told: int) -> int:
    dealer = "Chance" if model_of(game.rules).traits.chance else "Opening"
    for seat, move in game.history[told:]:
        _say(f"{dealer if seat is None else names[seat]}: {game.rules.move_name(move)}")
    click.echo(f"\n{game.rules.show(game.state)}\n")
    return len(game.history)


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
    _say(f"({decision.mood or 'calm'}, depth {ranking.depth}. {'; '.join(thoughts)})")


def _announce_end(game: TurnGame, names: Sequence[str]) -> None:
    if game.outcome is None:
        return
    if game.outcome.winner is None and not game.outcome.points:
        _say(f"No winner: {game.outcome.reason}.")
    else:
        text = announcement(game.outcome, names)
        _say(text if text.endswith("!") else f"{text}.")
