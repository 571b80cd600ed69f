"""Replays as files: naming a new one, and reading one back with its game."""

import itertools
import os
import re
from pathlib import Path

from playertwo.core.errors import InputError, Problems, quote, unknown
from playertwo.core.files import read_text, write_atomically
from playertwo.core.game import Game
from playertwo.core.loading import GameSpec, find_game, game_names
from playertwo.core.replay import Replay, replay_text, verify
from playertwo.core.replay_parser import parse_replay

MAX_BYTES = 32 * 1024 * 1024


def save_in_folder(replay: Replay, folder: Path, stem: str) -> Path:
    """Save as GAME-STEM.json, numbered if another file has that name, unless it is this replay."""
    data, stem = replay_text(replay).encode(), re.sub(r"[^\w-]", "_", f"{replay.game}-{stem}")
    for count in itertools.count(1):
        path = folder / f"{stem}{f'-{count}' if count > 1 else ''}.json"
        if not os.path.lexists(path):
            write_atomically(path, data)
            return path
        if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            return path
    raise AssertionError


def read_replay(path: str | os.PathLike[str], game: GameSpec) -> Replay:
    """Read a replay of this game, and check that it plays to its recorded result."""
    return load_replay(Path(path), find_game(game))[1]


def load_replay(path: Path, kind: type[Game] | None = None) -> tuple[type[Game], Replay]:
    """Read a replay, and check that it plays to its recorded result.

    A file never chooses code to import: unless its game is registered, the caller gives `kind`.
    """
    text = read_text(path, MAX_BYTES)
    problems = Problems(str(path))
    with problems.at():
        replay = parse_replay(text)
        kind = _game_of(replay, kind)
        with problems.at("the replay is damaged, or the game has changed since it was recorded"):
            verify(kind, replay)
    problems.raise_any()
    assert kind is not None
    return kind, replay


def _game_of(replay: Replay, kind: type[Game] | None) -> type[Game]:
    if kind is None:
        if replay.game not in game_names():
            error = unknown("game", replay.game, game_names())
            raise InputError(f"{error}. For a game of your own, add --game FILE.py")
        return find_game(replay.game)
    if kind.name != replay.game:
        raise InputError(f"is a replay of {quote(replay.game)}, not of '{kind.name}'")
    return kind
