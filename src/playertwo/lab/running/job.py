"""All that another process needs to load the very game that this one has."""

import contextlib
import functools
import importlib
import io
import os
import pickle
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

import cloudpickle

from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.core.loading import IMPORTED_FILES, GameSpec, find_game, import_file, split_spec
from playertwo.lab.running.fingerprint import Fingerprint, Variable
from playertwo.lab.running.game_files import Stamp, stamp_of
from playertwo.lab.running.origins import toolkit_digest

_LARGEST_VARIABLE = 1 << 20  # bytes


class UnlikeGameError(Exception):
    """A worker's game differs from the client's, in a way that cannot be sent."""


@dataclass(frozen=True)
class Job:
    """A game as it is sent to a worker."""

    #: The game's name; its file and the name in it; or else it pickled.
    game: str | tuple[str, str] | bytes
    #: A digest of all that is known to shape it, so that a worker is not used again after a change.
    version: str
    folder: str
    import_path: tuple[str, ...]
    #: The users' files that were imported by path, by module name; and the script that is running.
    modules: Mapping[str, str]
    script: str
    toolkit: str
    #: The stamp of each of its modules' files, as the run found them.
    stamps: Mapping[str, Stamp | None] = field(compare=False)
    #: For a cluster: the paths that it is known to need, and all the files that it may.
    named_paths: tuple[str, ...] = field(compare=False)
    all_files: tuple[str, ...] = field(compare=False)
    #: What the client's modules hold: each variable's digest, and its pickle if it has one.
    variables: Mapping[Variable, tuple[str, bytes]] = field(compare=False)
    #: For another machine, where every path above is `portable`: files, and None for a folder.
    files: Mapping[str, bytes | None] | None = None

    def with_paths(self, convert: Callable[[str], str]) -> "Job":
        game = self.game
        return replace(
            self,
            game=(convert(game[0]), game[1]) if isinstance(game, tuple) else game,
            folder=convert(self.folder),
            import_path=tuple(map(convert, self.import_path)),
            modules={name: convert(path) for name, path in self.modules.items()},
            script=self.script and convert(self.script),
            stamps={},
        )

    def unpacked(self, scratch: Path) -> "Job":
        """Write the files that were sent under `scratch`. Returns the job that uses them."""
        scratch.joinpath(self.folder).mkdir(parents=True, exist_ok=True)
        for name, data in (self.files or {}).items():
            path = scratch / name
            (path if data is None else path.parent).mkdir(parents=True, exist_ok=True)
            if data is not None:
                path.write_bytes(data)
        return replace(self.with_paths(lambda path: str(scratch / path)), files=None)

    def load(self) -> type[Game]:
        """Make this process like the one that sent the job."""
        if self.toolkit != toolkit_digest():
            raise InputError("a worker has another version of playertwo; install the same on all")
        for file, stamp in self.stamps.items():
            if stamp and stamp_of(file) != stamp:
                raise changed_during_the_run(file)
        os.chdir(self.folder)
        sys.path[:0] = self.import_path
        if self.script:  # a class that it defines looks for its dial beside it
            sys.modules["__main__"].__file__ = self.script
        for name, path in self.modules.items():
            import_file(Path(path), name)
        for variable, (digest, pickled) in self.variables.items():
            _restore(variable, digest, pickled)
        if isinstance(self.game, bytes):
            return find_game(pickle.loads(self.game))
        if isinstance(self.game, tuple):
            return find_game(":".join(filter(None, self.game)))
        return find_game(self.game)


def make_job(
    spec: GameSpec,
    version: str,
    modules: Mapping[str, Stamp | None],
    variables: Mapping[Variable, tuple[str, Any]],
    named_paths: Iterable[str],
    all_files: Iterable[str],
) -> Job:
    """`modules` are the files of the game's and the opponents' modules."""
    game: str | tuple[str, str] | bytes = spec if isinstance(spec, str) else pack(spec)
    if isinstance(game, str) and (parts := split_spec(game))[0].lower().endswith(".py"):
        game = (str(Path(parts[0]).resolve()), parts[1])
    script = getattr(sys.modules["__main__"], "__file__", None)
    return Job(
        game=game,
        version=version,
        folder=str(Path.cwd()),
        import_path=tuple(str(Path(each).resolve()) for each in sys.path),
        modules={name: str(x.path) for name, x in IMPORTED_FILES.items() if str(x.path) in modules},
        script=str(Path(script).resolve()) if script else "",
        toolkit=toolkit_digest(),
        stamps=modules,
        named_paths=tuple(named_paths),
        all_files=tuple(all_files),
        variables={name: (digest, _small_pickle(v)) for name, (digest, v) in variables.items()},
    )


def changed_during_the_run(what: str) -> InputError:
    return InputError(
        f"{what} has changed during the run, which would mix the games of two versions; "
        "run it again"
    )


def portable(path: str | PurePath) -> str:
    """An absolute path as a relative one that any system can use: C:\\a\\b becomes C/a/b."""
    pure = PurePath(path) if isinstance(path, str) else path
    return "/".join(filter(None, [re.sub(r"\W+", "_", pure.drive).strip("_"), *pure.parts[1:]]))


def pack(value: object) -> bytes:
    data = io.BytesIO()
    try:
        _Pickler(data).dump(value)
    except Exception as error:
        raise InputError(
            f"the game or an opponent cannot be sent to a worker ({error}); name it as "
            "file.py:NAME, or play in this process, with one job and no timeout"
        ) from None
    return data.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles paths so that a worker on another system can read them."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Path):  # a WindowsPath cannot be made on any other system
            return Path, (value.as_posix(),)
        return super().reducer_override(value)


def _small_pickle(value: Any) -> bytes:
    with contextlib.suppress(InputError):
        if len(pickled := pack(value)) <= _LARGEST_VARIABLE:
            return pickled
    return b""


def _restore(variable: Variable, digest: str, pickled: bytes) -> None:
    """The client may have set it since its module was imported, or the file may have changed."""
    path = filter(None, variable.owner.split("."))
    with contextlib.suppress(AttributeError, ImportError, TypeError):  # it is no longer there
        owner = functools.reduce(getattr, path, importlib.import_module(variable.module))

        def matches() -> bool:
            found = vars(owner).get(variable.name, UnlikeGameError)
            return Fingerprint.of_variable(found) == digest

        if not matches() and pickled:
            setattr(owner, variable.name, pickle.loads(pickled))
        if matches():
            return
    raise UnlikeGameError(".".join(filter(None, variable)))
