"""Finding games, and users' Python files, by the names given on a command line."""

import hashlib
import importlib
import importlib.util
import sys
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from playertwo.core.errors import InputError, quote, unknown
from playertwo.core.game import Game

_GROUP = "playertwo.games"


def game_names() -> list[str]:
    """The games registered in the entry-point group `playertwo.games`."""
    return sorted(entry_points(group=_GROUP).names)


def find_game(spec: str) -> type[Game]:
    """The game that `spec` names: a registered name, `file.py`, `file.py:name` or `module:name`."""
    if not is_python(spec) and ":" not in spec:
        for entry in entry_points(group=_GROUP):
            if entry.name == spec.strip().lower():
                game: type[Game] = entry.load()
                return game
        raise unknown("game", spec, game_names())
    module, name = load_python(spec)
    games = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Game) and value is not Game
    }
    if name:
        if name not in games:
            raise unknown("game", name, games)
        return games[name]
    own = [key for key, value in games.items() if value.__module__ == module.__name__]
    if len(own) != 1:
        found = f"several games ({', '.join(own)}); name one as {spec}:NAME"
        raise InputError(f"{spec} defines {found if own else 'no subclass of playertwo.Game'}")
    return games[own[0]]


def is_python(spec: str) -> bool:
    """Whether `spec` is `file.py` or `file.py:name`."""
    return any(part.lower().endswith(".py") for part in (spec, spec.rpartition(":")[0]))


def load_python(spec: str) -> tuple[ModuleType, str]:
    """Import `file.py`, `file.py:name` or `module:name`. Returns the module and the name."""
    source, _, name = (spec, "", "") if spec.lower().endswith(".py") else spec.rpartition(":")
    if source.lower().endswith(".py"):
        return _import_file(Path(source)), name
    if not all(part.isidentifier() for part in source.split(".")):
        raise InputError(f"{quote(spec)} is neither file.py nor module:name")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return importlib.import_module(source), name
    except ModuleNotFoundError as error:
        if not f"{source}.".startswith(f"{error.name}."):
            raise  # the user's module was found, and its own import failed
        raise InputError(f"there is no module named {quote(source)}") from None


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise InputError(f"{path}: there is no such file")
    path = path.resolve()
    name = f"{path.stem.replace('.', '_')}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        if spec is None or spec.loader is None:
            raise InputError(f"{path}: is not a Python file")
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))  # so that the file can import its neighbours
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
