"""`playertwo checkers`: PDN files, and training the engine."""

import dataclasses
import json
import sys
from pathlib import Path

import click

from playertwo import InputError, Replay, read_replay
from playertwo.games.checkers import board, fen
from playertwo.games.checkers.annotation import annotate as annotated
from playertwo.games.checkers.game import OPENINGS, Checkers
from playertwo.games.checkers.pdn import Record, read_pdn, write_pdn
from playertwo.games.learned import train_into

_FRAMES_A_MOVE = 60
_TRAINING_GAMES = 100_000  # as the shipped tables were made


@click.group()
def checkers() -> None:
    """PDN files, and training. To watch a game in a file: replay FILE.pdn --number N"""


@checkers.command("list")
@click.argument("file", type=Path)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
def list_(file: Path, as_json: bool) -> None:
    """List and validate the games in FILE. Exits with 1 if any has a fault."""
    games, count, faulty = [], 0, 0
    for count, record in enumerate(read_pdn(file), 1):
        faulty += any(problem.is_fault for problem in record.problems)
        if as_json:
            games.append({**dataclasses.asdict(record), "final_fen": _final_fen(record)})
            continue
        players = f"{record.tag('Black', '?')} v {record.tag('White', '?')}"
        about = f"{len(record.moves):3} moves  {record.tag('Event')}"
        _say(f"{count:4}  {players:44} {record.tag('Result', '*'):7} {about}")
        for problem in record.problems:
            level = "FAULT" if problem.is_fault else "note"
            _say(f"      {level}: game {count}, line {problem.line}: {problem.message}")
    click.echo(
        json.dumps({"games": games}) if as_json else f"Games: {count}. With faults: {faulty}."
    )
    if faulty:
        sys.exit(1)


@checkers.command()
@click.argument("file", type=Path)
@click.option("--number", type=int, default=1, help="Which game of the file. [1]")
@click.option("--nodes", type=click.IntRange(1000, 10**9), default=1_000_000, help="For each move.")
def annotate(file: Path, number: int, nodes: int) -> None:
    """Print a game of FILE as PDN, with its mistakes marked and better moves shown."""
    _print_pdn(annotated(_playable(file, number), nodes))


@checkers.command()
@click.argument("file", type=Path)
def export(file: Path) -> None:
    """Print a replay from `match --replays` as PDN."""
    replay = read_replay(file, Checkers)
    game = replay.play(Checkers)
    assert isinstance(game, Checkers)
    if any(game.stats(seat).get("illegal") for seat in range(2)):
        raise InputError(f"{file}: has illegal moves from referee=basic, which PDN cannot hold")
    winner = game.outcome.winner if game.outcome else None
    result = {0: "1-0", 1: "0-1", None: "1/2-1/2"}[winner] if game.outcome else "*"
    tags = {
        "Black": replay.players[0],
        "White": replay.players[1],
        "Result": result,
        "GameType": "21",
    }
    if game.settings["opening"] not in OPENINGS:
        tags["FEN"] = game.settings["opening"]
    _print_pdn(Record(tags, tuple(board.move_name(move) for _, move in game.history)))


@checkers.command()
@click.argument("file", type=Path)
@click.option("--games", type=click.IntRange(1, 10**8), default=_TRAINING_GAMES, help="[100,000]")
def train(file: Path, games: int) -> None:
    """Learn the engine's pattern tables afresh, and write them to FILE.

    To play with them, put FILE in place of patterns.xz in the game's folder.
    """
    from playertwo.games.checkers import patterns, training

    train_into(file, lambda report: patterns.pack(training.train(games, report)))


def replay_of(file: Path, number: int) -> Replay:
    """Draws are claims, and recorded games run past them, so they are off."""
    record = _playable(file, number)
    first = next(record.positions())
    moves = tuple(
        ((made + 1) * _FRAMES_A_MOVE, int(first[board.SIDE] + made) % 2, name)
        for made, name in enumerate(record.moves)
    )
    settings = Checkers.resolve({"opening": fen.write(first), "draws": "off"}, 2)
    players = tuple(record.tag(colour)[:60] or colour for colour in ("Black", "White"))
    rest = bytes((len(moves) + 1) * _FRAMES_A_MOVE)
    replay = Replay(Checkers.name, 0, settings, players, (rest, rest), moves, None)
    game = replay.play(Checkers)
    return dataclasses.replace(replay, tapes=(rest[: game.frame],) * 2, outcome=game.outcome)


def _playable(file: Path, number: int) -> Record:
    """One game, as far as it is legal."""
    count = 0
    for count, record in enumerate(read_pdn(file), 1):
        if count == number:
            for problem in (each for each in record.problems if each.is_fault):
                place = f"{file}: game {number}, line {problem.line}: {problem.message}"
                if not record.moves:
                    raise InputError(place)
                _say(f"{place}. Only the moves before it are used.", err=True)
            return record
    raise InputError(f"{file}: has no game {number}; its games run from 1 to {count}")


def _final_fen(record: Record) -> str | None:
    if any(problem.kind in ("game_type", "bad_fen") for problem in record.problems):
        return None
    *_, last = record.positions()
    return fen.write(last)


def _print_pdn(record: Record) -> None:
    for line in write_pdn([record]).splitlines():
        _say(line)


def _say(text: str, err: bool = False) -> None:
    """A file's text must not reach the terminal as control codes."""
    click.echo("".join(c if c.isprintable() else " " for c in text).rstrip(), err=err)
