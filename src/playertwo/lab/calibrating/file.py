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
    calibration_places,
    read_calibration,
)
from playertwo.opponent.game_info import info_of

_HEADING = "Written by `playertwo calibrate`. An estimate is [value, 95% margin]."


def usual_path(kind: type[Game]) -> Path:
    """Where the game finds it, and never another game's file.

    It has the folder's plain name only if the game's characters are the folder's too.
    """
    info = info_of(kind)
    source = info.sources[0] if info.sources else Path("game.py")
    folders = info.beside("characters")
    is_shared = folders and folders[0].name == "characters" and folders[0].is_dir()
    prefixes = [*[""] * bool(is_shared), f"{source.stem}_", f"{source.stem}_{kind.name}_"]
    places = [source.with_name(prefix + FILE_NAME) for prefix in prefixes]
    with contextlib.suppress(InputError):  # a damaged file is replaced only with --force
        found = calibration_path(info)
        return found or next((path for path in places if not path.exists()), places[-1])
    return next(path for path in calibration_places(info) if _is_damaged(path))


def joined(present: Calibration, before: Calibration, new: Calibration) -> Calibration | None:
    """`new` adds characters to `before`, which another run has since made into `present`.

    None if that run has replaced the dial to which they were fitted.
    """
    added = {
        key: each for key, each in new.characters.items() if before.characters.get(key) != each
    }
    is_same_dial = (present.game, present.step_elo) == (before.game, before.step_elo)
    if not is_same_dial or any(
        present.characters.get(key) != before.characters.get(key) for key in added
    ):
        return None
    return dataclasses.replace(
        new,
        characters={**present.characters, **added},
        landmarks={**new.landmarks, **present.landmarks},
    )


def _is_damaged(path: Path) -> bool:
    try:
        return path.is_file() and not read_calibration(path)
    except InputError:
        return True


def write_calibration(calibration: Calibration, path: Path) -> None:
    document = tomlkit.document().add(tomlkit.comment(_HEADING))
    ladders = {
        key: {
            field.name: _plain(value)
            for field in dataclasses.fields(ladder)
            if (value := getattr(ladder, field.name)) != field.default
        }
        for key, ladder in calibration.characters.items()
    }
    document.update(
        format=FORMAT,
        game=calibration.game,
        measured=calibration.measured,
        step_elo=calibration.step_elo,
        first_seat=_plain(calibration.first_seat),
        settings=dict(calibration.settings),
        landmarks={name: _plain(level) for name, level in calibration.landmarks.items()},
        characters=ladders,
    )
    write_atomically(path, tomlkit.dumps(document).encode())


def _plain(value: Any) -> Any:
    if isinstance(value, Estimate):
        return [value.value, value.margin]
    return list(map(_plain, value)) if isinstance(value, tuple) else value
