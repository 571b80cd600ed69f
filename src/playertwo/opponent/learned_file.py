"""Finding the learned evaluation that lies beside a game."""

import functools
import warnings
from collections.abc import Sequence
from pathlib import Path
from weakref import WeakKeyDictionary

from playertwo.core.commands import command_line, game_word, variant_name
from playertwo.core.errors import StaleLearningWarning
from playertwo.core.learned.evaluation import Learned
from playertwo.core.model import Model
from playertwo.core.sandbox.sandbox import Sandbox

FILE_NAME = "learned.json"

#: For each game's rules: by an evaluation's digest, whether they still play as it remembers.
_fits: WeakKeyDictionary[Sandbox, dict[str, bool]] = WeakKeyDictionary()
_variants: WeakKeyDictionary[Sandbox, str] = WeakKeyDictionary()


def learned_path(model: Model, source: Path, names: Sequence[str], is_new: bool = False) -> Path:
    """For the game with these names in `x.py`: x_learned.json, unless that is another game's.

    Rules that a variable holds, as after `big = Nim(30)`, learn into a file with its name.
    """
    if model.sandbox not in _variants:
        _variants[model.sandbox] = variant_name(source, model.author)
    variant, usual = _variants[model.sandbox], source.with_name(f"{source.stem}_{FILE_NAME}")
    own = [source.with_name(f"{source.stem}_{x}_{FILE_NAME}") for x in (variant, *names) if x]
    if variant and is_new:
        return own[0]
    if found := next(filter(Path.is_file, own), None):
        return found
    return own[0] if usual.is_file() and _read(usual).game not in names else usual


def find_learned(model: Model, source: Path, names: Sequence[str]) -> Learned | None:
    """Raises InputError for a damaged file. One that was learned for other rules is not used."""
    path = learned_path(model, source, names)
    if not path.is_file():
        return None
    learned, fits = _read(path), _fits.setdefault(model.sandbox, {})
    if learned.digest not in fits:
        fits[learned.digest] = False  # the game's `start` may itself make an opponent
        fits[learned.digest] = still_fits(model, learned)
        if not fits[learned.digest]:
            warnings.warn(
                f"{path} is not used, since the rules have changed since it was learned; run: "
                + command_line("learn", game_word(source, names, model.author)),
                StaleLearningWarning,
                stacklevel=1,
            )
    return learned if fits[learned.digest] else None


def still_fits(model: Model, learned: Learned) -> bool:
    from playertwo.core.learned.proof import checksum_of_play

    games, length, checksum = learned.proof.games, learned.proof.length, learned.proof.checksum
    try:
        return checksum_of_play(model, learned.reading, games, length) == checksum
    except Exception:  # they did not fail when it was learned. `check` says why they now do.
        return False


def _read(path: Path) -> Learned:
    found = path.stat()
    return _read_version(path, found.st_mtime_ns, found.st_ino, found.st_size)


@functools.lru_cache(maxsize=8)
def _read_version(path: Path, *_version: int) -> Learned:
    from playertwo.core.learned.file import read_learned

    return read_learned(path)
