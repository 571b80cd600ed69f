"""Parsing a replay's JSON, which docs/formats.md describes."""

import json
import re
from typing import Any

from playertwo.core import schema
from playertwo.core.errors import InputError, Problems
from playertwo.core.game import Outcome
from playertwo.core.replay import FORMAT, KIND, Replay, checksum

MAX_FRAMES = 20_000_000
MAX_SEATS = 8
MAX_MOVES = 500_000

_LONGEST_NAME = 200
_DAMAGED = "the replay is damaged"
# The buttons are nearly all of a long replay, and as Python's lists they would take 20 times their
# size. So they are read straight from the text, and the JSON parser gets only the rest.
_RUN = re.compile(r"\[\s*(\d+)[^,]*,\s*(\d+)[^\]]*\]")
_WHOLE = r"\s*+[0-9]{1,9}(?:\.0+)?\s*+"
_RUNS = rf"\[(?:\s*+\[{_WHOLE},{_WHOLE}\]\s*+,?)*+\s*+\]"
_TAPE = re.compile(_RUNS)
_BUTTONS = re.compile(rf'"buttons"\s*+:\s*+\[((?:\s*+{_RUNS}\s*+,?){{0,{MAX_SEATS}}}+)\s*+\]')


def _name(given: object) -> str:
    if len(schema.text(given)) > _LONGEST_NAME:
        raise InputError(f"may have at most {_LONGEST_NAME} characters")
    return str(given)


_RESULT = {"winner": schema.or_none(schema.count), "reason": _name}
_MOVE = schema.row([schema.count, schema.count, _name], "[frame, seat, name]")
_KEYS = {
    "kind": schema.text,
    "game": _name,
    "seed": schema.count,
    "settings": schema.named(schema.anything),
    "players": schema.list_of(_name, range(1, MAX_SEATS + 1), f"1 to {MAX_SEATS} names"),
    "frames": schema.count,
    "result": schema.or_none(schema.table(_RESULT, required=_RESULT)),
    # Any that are well formed have been taken out by then.
    "buttons": schema.row([], "a list of [buttons, frames] for each seat"),
    "moves": schema.list_of(_MOVE, range(MAX_MOVES + 1), f"a list of at most {MAX_MOVES:,}"),
    "checksum": schema.text,
}


def parse_replay(text: str) -> Replay:
    buttons = _BUTTONS.search(text)
    rest = f'{text[: buttons.start()]}"buttons":[]{text[buttons.end() :]}' if buttons else text
    fields = schema.parse_document("", _load(rest), _fields, FORMAT)
    seats, frames, moves = len(fields["players"]), fields["frames"], fields["moves"]
    if frames > MAX_FRAMES:
        raise InputError(f"has more than the limit of {MAX_FRAMES:,} frames")
    written = list(_TAPE.finditer(text, *buttons.span(1))) if buttons else []
    if len(written) != seats:
        raise InputError(f"{_DAMAGED}: each seat needs {frames} frames of buttons")
    when = [frame for frame, _, _ in moves]
    if when != sorted(when) or any(frame >= frames or seat >= seats for frame, seat, _ in moves):
        raise InputError(f"{_DAMAGED}: a move's frame or seat is out of place")
    replay = Replay(
        game=fields["game"],
        seed=fields["seed"],
        settings=fields["settings"],
        players=fields["players"],
        tapes=tuple(_tape(runs, frames) for runs in written),
        moves=moves,
        outcome=fields["result"] and Outcome(**fields["result"]),
    )
    if checksum(replay) != fields["checksum"]:
        raise InputError(f"{_DAMAGED}: its seed or inputs do not match its checksum")
    return replay


def _load(text: str) -> dict[str, Any]:
    if text.count(",") > 4 * MAX_MOVES or text.count("[") + text.count("{") > 4 * MAX_MOVES:
        raise InputError(f"is not a replay, or has more than the limit of {MAX_MOVES:,} moves")
    try:
        document = json.loads(text)
    except RecursionError:
        raise InputError("is not a replay: it is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"is not a replay, or is cut short: {error}") from None
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise InputError(f'is not a replay: it lacks "kind": "{KIND}"')
    return document


def _fields(document: dict[str, object]) -> Any:
    problems = Problems(_DAMAGED)
    with problems.at():
        fields = schema.table(_KEYS, required=_KEYS)(document)
    problems.raise_any()
    return fields


def _tape(runs: re.Match[str], frames: int) -> bytes:
    tape = bytearray()
    for run in _RUN.finditer(runs.string, *runs.span()):
        held, count = int(run[1]), int(run[2])
        if held > 255 or count < 1:
            raise InputError(f"{_DAMAGED}: buttons: {run[0]} needs 0 to 255, and 1 frame or more")
        if len(tape) + count > frames:
            break
        tape += bytes([held]) * count
    else:
        if len(tape) == frames:
            return bytes(tape)
    raise InputError(f"{_DAMAGED}: each seat needs {frames} frames of buttons")
