"""Parsing a replay's JSON, which docs/formats.md describes. pydantic makes this slow to import."""

import json
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from playertwo.core.errors import InputError, Problems, unknown
from playertwo.core.files import check_format
from playertwo.core.game import Outcome
from playertwo.core.replay import FORMAT, KIND, Replay, checksum

MAX_FRAMES = 20_000_000
MAX_SEATS = 8
_MOST_PROBLEMS = 5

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
    if checksum(replay) != file.checksum:
        raise InputError("the replay is damaged: its seed or inputs do not match its checksum")
    return replay
