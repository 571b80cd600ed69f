"""The replay file: JSON, described in docs/formats.md."""

import itertools
import json
import os
import re
import zlib
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from playertwo.core.errors import InputError, Problems, quote, unknown
from playertwo.core.files import check_format, read_text, write_atomically
from playertwo.core.game import Game, Outcome
from playertwo.core.loading import find_game, game_names
from playertwo.core.replay import Replay, verify

FORMAT = 1
KIND = "playertwo replay"
MAX_BYTES = 32 * 1024 * 1024
MAX_FRAMES = 20_000_000
MAX_SEATS = 8
_MOST_PROBLEMS = 5
_SAME_BYTE = re.compile(rb"(.)\1*", re.DOTALL)

_Count = Annotated[int, Field(ge=0)]
_Run = tuple[Annotated[int, Field(ge=0, le=255)], Annotated[int, Field(ge=1, le=MAX_FRAMES)]]
_Name = Annotated[str, Field(max_length=200)]


class _Result(BaseModel):
    model_config = ConfigDict(extra="forbid")
    winner: _Count | None
    reason: _Name


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")
    kind: str
    format: int
    game: _Name
    seed: _Count
    settings: dict[str, int | float | str]
    players: Annotated[list[_Name], Field(min_length=1, max_length=MAX_SEATS)]
    frames: Annotated[int, Field(ge=0, le=MAX_FRAMES)]
    result: _Result | None
    buttons: list[Annotated[list[_Run], Field(fail_fast=True)]] = Field(max_length=MAX_SEATS)
    moves: list[tuple[_Count, _Count, _Name]] = Field(fail_fast=True)
    checksum: str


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


def replay_text(replay: Replay) -> str:
    outcome = replay.outcome
    document = {
        "kind": KIND,
        "format": FORMAT,
        "game": replay.game,
        "seed": replay.seed,
        "settings": replay.settings,
        "players": replay.players,
        "frames": replay.frames,
        "result": outcome and {"winner": outcome.winner, "reason": outcome.reason},
        "checksum": _checksum(replay),
        "buttons": [
            [(run[1][0], len(run[0])) for run in _SAME_BYTE.finditer(tape)] for tape in replay.tapes
        ],
        "moves": replay.moves,
    }
    lines = [f'"{key}": {json.dumps(v, separators=(",", ":"))}' for key, v in document.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def load_replay(path: Path, kind: type[Game] | None = None) -> tuple[type[Game], Replay]:
    """Read a replay, and check that it plays to its recorded result.

    A file never chooses code to import: unless its game is registered, the caller gives `kind`.
    """
    text = read_text(path, MAX_BYTES)
    problems = Problems(str(path))
    with problems.at():
        replay = parse_replay(text)
        kind = _game_of(replay, kind)
        with problems.at("the replay is damaged"):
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


def parse_replay(text: str) -> Replay:
    try:
        document = json.loads(text)
    except RecursionError:
        raise InputError("is not a replay: it is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"is not a replay, or is cut short: {error}") from None
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise InputError(f'is not a replay: it lacks "kind": "{KIND}"')
    problems = Problems()
    with problems.at("format"):
        check_format(document.get("format"), FORMAT)
    problems.raise_any()
    try:
        file = _File.model_validate(document)
    except ValidationError as error:
        for detail in error.errors()[:_MOST_PROBLEMS]:
            problems.add("the replay is damaged", _describe(detail))
        problems.raise_any()
    return _unpack(file)


def _describe(detail: Any) -> str:
    place = detail["loc"]
    if detail["type"] == "extra_forbidden":
        return str(unknown("key", place[-1], (_File if len(place) == 1 else _Result).model_fields))
    return f"{'.'.join(map(str, place))}: {detail['msg'].lower()}"


def _unpack(file: _File) -> Replay:
    seats = len(file.players)
    if [sum(count for _, count in runs) for runs in file.buttons] != [file.frames] * seats:
        raise InputError(f"the replay is damaged: each seat needs {file.frames} frames of buttons")
    frames = [frame for frame, _, _ in file.moves]
    if frames != sorted(frames) or any(f >= file.frames or s >= seats for f, s, _ in file.moves):
        raise InputError("the replay is damaged: a move's frame or seat is out of place")
    replay = Replay(
        file.game,
        file.seed,
        dict(file.settings),
        tuple(file.players),
        tuple(b"".join(bytes([held]) * count for held, count in runs) for runs in file.buttons),
        tuple(file.moves),
        Outcome(file.result.winner, file.result.reason) if file.result else None,
    )
    if _checksum(replay) != file.checksum:
        raise InputError("the replay is damaged: its seed or inputs do not match its checksum")
    return replay


def _checksum(replay: Replay) -> str:
    header = json.dumps([hex(replay.seed), replay.moves], separators=(",", ":")).encode()
    return f"{zlib.crc32(header + b''.join(replay.tapes)):08x}"
