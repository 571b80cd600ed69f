"""Writing a calibration. The opponent layer reads it."""

import contextlib
import dataclasses
from pathlib import Path
from typing import Any

import tomlkit

from playertwo.core.errors import InputError
from playertwo.core.files import write_atomically
from playertwo.core.game import Game
from playertwo.opponent.calibration import (
    FILE_NAME,
    FORMAT,
    Calibration,
    Estimate,
    calibration_path,
    read_calibration,
)
from playertwo.opponent.game_info import info_of

_HEADING = "Written by `playertwo calibrate`. An estimate is [value, 95% margin]."


def usual_path(kind: type[Game]) -> Path:
    """Where the game finds it: shared by the folder only if its characters are."""
    info = info_of(kind)
    source = info.sources[0] if info.sources else Path("game.py")
    own, found = source.with_name(f"{source.stem}_{FILE_NAME}"), calibration_path(info)
    if found:
        with contextlib.suppress(InputError):
            return found if read_calibration(found).game in ("", kind.name) else own
        return found
    folders = info.beside("characters")
    shared = folders and folders[0].name == "characters" and folders[0].is_dir()
    return source.with_name(FILE_NAME) if shared else own


def write_calibration(calibration: Calibration, path: Path) -> None:
    document = tomlkit.document().add(tomlkit.comment(_HEADING))
    ladders = {
        key: {
            field.name: _plain(value)
            for field in dataclasses.fields(ladder)
            if (value := getattr(ladder, field.name))
        }
        for key, ladder in calibration.characters.items()
    }
    document.update(
        format=FORMAT,
        game=calibration.game,
        measured=calibration.measured,
        step_elo=calibration.step_elo,
        settings=dict(calibration.settings),
        landmarks={name: _plain(level) for name, level in calibration.landmarks.items()},
        characters=ladders,
    )
    write_atomically(path, tomlkit.dumps(document).encode())


def _plain(value: Any) -> Any:
    if isinstance(value, Estimate):
        return [value.value, value.margin]
    return list(map(_plain, value)) if isinstance(value, tuple) else value
