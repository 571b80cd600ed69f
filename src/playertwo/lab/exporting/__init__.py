"""A game's characters as data, for a game that ships without Python."""

import contextlib
import json
import os
from pathlib import Path
from typing import Any

from playertwo.core.errors import InputError
from playertwo.core.external import EXPORT_KIND, is_export
from playertwo.core.files import write_atomically
from playertwo.core.game import Game
from playertwo.core.loading import GameSpec, find_game
from playertwo.lab.exporting.learned import exported_learned
from playertwo.lab.exporting.rows import can_play, refuse_unplayable, row_of
from playertwo.opponent.calibration import find_calibration
from playertwo.opponent.dial import HIGHEST, LOWEST, Level
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.game_info import info_of
from playertwo.opponent.roster import character_names, find_character, own_characters

FORMAT = 1

_NEARBY = ("*.json", "*/*.json", "*/*/*.json")
_TENTHS = [tenths / 10 for tenths in range(round(LOWEST * 10), round(HIGHEST * 10) + 1)]


def export(game: GameSpec, path: str | os.PathLike[str] | None = None) -> dict[str, Any]:
    """Every character's row at every level. With a `path`, it is also written there as JSON."""
    kind = find_game(game)
    info = info_of(kind)
    dial, characters = find_dial(info), {}
    levels: list[Level] = [*_TENTHS, "max", *dial.presets]
    for key in character_names(info):
        character = find_character(info, key)
        if can_play(info, character) and character.mind != "idle":
            refuse_unplayable(info, character)
            rows = {str(level): row_of(info, character, level) for level in levels}
            characters[key] = {
                "name": character.name,
                "about": character.about,
                "is_own": key in own_characters(info),
                "levels": rows,
            }
    document = {
        "kind": EXPORT_KIND,
        "format": FORMAT,
        "game": kind.name,
        "calibrated": find_calibration(info) is not None,
        "level_names": {
            **{name: str(level) for name, level in dial.names.items()},
            **({dial.max_name: "max"} if dial.max_name else {}),
        },
        "characters": characters,
    }
    if info.model.learned:
        document["learned"] = exported_learned(info.model.learned)
    if path is not None:
        write_json(document, Path(path))
    return document


def stale_exports(kind: type[Game]) -> list[Path]:
    """The game's exports, in its folder or two below, that `export` would now write differently."""
    folders = [source.parent for source in kind.sources()[:1]]
    nearby = [path for folder in folders for pattern in _NEARBY for path in folder.glob(pattern)]
    stale = []
    for path in sorted(filter(is_export, nearby)):
        with contextlib.suppress(ValueError, InputError):  # then it may be any game's
            stored = json.loads(path.read_bytes())
            if stored.get("game") == kind.name and stored != json.loads(_text(export(kind), 0)):
                stale.append(path)
    return stale


def write_json(document: dict[str, Any], path: Path) -> None:
    write_atomically(path, (_text(document, 4) + "\n").encode())


def _text(value: Any, depth: int) -> str:
    """With a line for each item down to `depth`, so that a change makes a short diff."""
    is_numbers = isinstance(value, list) and all(isinstance(x, int) for x in value)
    if is_numbers or not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value, separators=(",", ":"), allow_nan=False)
    if isinstance(value, list):
        return "[\n" + ",\n".join(_text(item, 0) for item in value) + "\n]"
    items = (f"{json.dumps(key)}: {_text(item, depth - 1)}" for key, item in value.items())
    return "{\n" + ",\n".join(items) + "\n}"
