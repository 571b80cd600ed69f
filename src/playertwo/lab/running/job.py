"""All that another process needs to load a game, on this machine or on one without its files."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import cloudpickle

from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.core.loading import (
    IMPORTED_FILES,
    GameSpec,
    find_game,
    import_file,
    is_python,
    load_python,
)
from playertwo.lab.running.code import TOOLKIT, code_files, toolkit_digest
from playertwo.opponent.game_info import info_of

MAX_SENT_BYTES = 64 * 1024 * 1024


@dataclass(frozen=True)
class Job:
    #: The game's name or file; or else it pickled, to be opened once its code can be imported.
    game: str | bytes
    #: A digest of the game's code and dial, so that a worker is not used again after a change.
    version: str
    folder: str
    import_path: tuple[str, ...]
    #: The users' files that were imported by path, by module name; and the script that is running.
    modules: dict[str, str]
    script: str
    #: For another machine: the contents of the users' files, by their paths here.
    files: dict[str, bytes]
    toolkit: str

    def load(self, scratch: Path) -> type[Game]:
        """Make this process like the one that sent the job. Sent files go under `scratch`."""
        if self.toolkit != toolkit_digest():
            raise InputError("a worker has another version of playertwo; install the same on all")

        def here(path: str) -> Path:
            return scratch.joinpath(*Path(path).parts[1:]) if self.files else Path(path)

        for path, data in self.files.items():
            here(path).parent.mkdir(parents=True, exist_ok=True)
            here(path).write_bytes(data)
        if self.files:
            here(self.folder).mkdir(parents=True, exist_ok=True)
        if here(self.folder).is_dir():
            os.chdir(here(self.folder))
        sys.path[:0] = [str(here(each)) for each in self.import_path]
        if self.script:  # a class that it defines looks for its dial beside it
            sys.modules["__main__"].__file__ = str(here(self.script))
        for name, path in self.modules.items():
            import_file(here(path), name)
        if isinstance(self.game, bytes):
            return find_game(cloudpickle.loads(self.game))
        return find_game(str(here(self.game)) if is_python(self.game) else self.game)


def make_job(
    spec: GameSpec,
    kind: type[Game],
    version: str,
    code: Iterable[Path],
    send: Iterable[Path] | None,
) -> Job:
    """`code` defines the opponents. With `send`, the job carries those files and all the code."""
    info = info_of(kind)
    named = [load_python(spec)[0]] if isinstance(spec, str) and is_python(spec) else []
    sources = code_files([*info.sources, *code, *(Path(str(each.__file__)) for each in named)])
    modules = {name: str(path) for name, path in IMPORTED_FILES.items() if path in sources}
    game = spec if isinstance(spec, str) else pack(spec)
    if isinstance(game, str) and is_python(game):
        game = str(Path(game).resolve())
    files = {} if send is None else _read([*sources, *info.beside("dial.toml")], send)
    script = getattr(sys.modules["__main__"], "__file__", None)
    paths = tuple(str(Path(each).resolve()) for each in sys.path)
    script = str(Path(script).resolve()) if script else ""
    return Job(game, version, str(Path.cwd()), paths, modules, script, files, toolkit_digest())


def pack(value: object) -> bytes:
    try:
        return cloudpickle.dumps(value)  # type: ignore[no-any-return]
    except Exception as error:
        raise InputError(
            f"the game or an opponent cannot be sent to a worker ({error}); name it as "
            "file.py:NAME, or play in this process, with one job and no timeout"
        ) from None


def _read(code: list[Path], send: Iterable[Path]) -> dict[str, bytes]:
    files = [file for file in code if file.is_file() and not file.is_relative_to(TOOLKIT)]
    for path in send:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder to send")
        files += [each for each in (path, *path.rglob("*")) if each.is_file()]
    if sum(file.stat().st_size for file in set(files)) > MAX_SENT_BYTES:
        raise InputError(f"the files to send are over the limit of {MAX_SENT_BYTES >> 20} MiB")
    return {str(file.resolve()): file.read_bytes() for file in files}
