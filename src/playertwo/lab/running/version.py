"""Which version of a game a run is playing: its files, and its objects in memory."""

import dataclasses
import functools
import sys
import time
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from playertwo.core.game import Game
from playertwo.core.loading import IMPORTED_FILES, GameSpec, is_python, load_python
from playertwo.lab.running.fingerprint import Fingerprint, Variable
from playertwo.lab.running.game_files import GameFiles, Stamp, Stamps, differences, newest, stamp_of
from playertwo.lab.running.job import Job, make_job
from playertwo.lab.running.origins import (
    Origin,
    installed_packages,
    origin_of,
    project_folder,
    toolkit_digest,
)
from playertwo.opponent.calibration import digest
from playertwo.opponent.dial_file import dial_files, find_dial
from playertwo.opponent.game_info import info_of
from playertwo.opponent.learned_file import learned_path

#: Looking for changes takes at most one part in this many of a run's time.
_LOOKING_RATIO = 10


def forget_edited_modules() -> None:
    """So that a file that is named by its path is imported again after an edit in its folder.

    Otherwise a long-lived process would go on playing the old game.
    """
    last_edit = functools.cache(lambda folder: newest(GameFiles([folder]).scan()))
    for name, imported in list(IMPORTED_FILES.items()):
        module = sys.modules.get(name)
        if module and last_edit(imported.path.parent) > imported.time_ns:
            reached = Fingerprint(module).modules
            for key, each in list(sys.modules.items()):
                file = getattr(each, "__dict__", {}).get("__file__") or ""
                is_its_own = file in reached or (file and key in imported.modules)
                if is_its_own and key != "__main__" and origin_of(file) is Origin.USER:
                    del sys.modules[key]
                    IMPORTED_FILES.pop(key, None)


class GameVersion:
    """Stored games stand only for the version that played them."""

    def __init__(self, spec: GameSpec, kind: type[Game], outputs: Iterable[Path]) -> None:
        """`outputs` are the files and folders that the lab is to write."""
        self._spec, self._kind, self._outputs = spec, kind, list(outputs)
        self._sources = [
            file for file in kind.sources() if origin_of(str(file)) is not Origin.TOOLKIT
        ]
        #: The files of the game's and the opponents' modules, and the paths that their code names.
        self._modules, self._named = set(map(str, self._sources)), set[str]()
        #: Of objects that were handed over live. A file that is named is loaded as it is on disk.
        self._variables: dict[Variable, tuple[str, Any]] = {}
        is_file = isinstance(spec, str) and is_python(spec)
        if isinstance(spec, str) and is_file:
            self._modules.add(str(load_python(spec)[0].__file__))
        objects = Fingerprint(kind, kind.rules, getattr(kind, "attached", None))
        self._dial = self._dial_now()
        # A copy of the project's folder must not take the original's files for its own.
        places = [str(Path.cwd()), *map(str, self._sources)]
        tools = [toolkit_digest(), installed_packages()]
        #: Of all but its files.
        self.digest = digest([kind.name, objects.digest, self._dial, places, tools])
        #: The files that have changed during the run without changing its games. One that keeps
        #: its contents, as settings that a game saves again do, has their digest.
        self.written: dict[str, str] = {}
        self._module_stamps: dict[str, Stamp | None] = {}
        self._paths: set[Path] = set()
        self._stamps: Stamps = {}
        self._next_look = 0.0
        self.include(objects, is_live=not is_file)

    def include(self, code: Fingerprint, is_live: bool) -> None:
        """Add an opponent's own code."""
        self._modules |= code.modules
        self._named.update(code.named_paths)
        self._variables |= code.variables if is_live else {}
        self._module_stamps = {file: stamp_of(file) for file in self._modules} | self._module_stamps
        self.__dict__.pop("job", None)
        modules = [Path(file) for file in self._modules if Path(file).is_absolute()]
        paths = {*map(project_folder, modules), *map(Path, self._named), *self._kind.other_files()}
        if paths != self._paths or not paths:
            self._paths, self._files = paths, GameFiles(paths, self._outputs)
            self._latest = self._scan()
            self._stamps = self._latest | self._stamps

    @functools.cached_property
    def job(self) -> Job:
        info = info_of(self._kind)
        settings = [
            *dial_files(info),
            *(learned_path(info.model, x, info.names) for x in info.sources[:1]),
        ]
        variables = sorted(each for each, _ in self._variables.values())
        return make_job(
            self._spec,
            digest([self.digest, self.files_digest(()), variables]),
            self._module_stamps.copy(),
            self._variables,
            [*(str(path.absolute()) for path in settings if path.is_file()), *self._named],
            self._stamps,
        )

    @property
    def extent(self) -> tuple[int, int]:
        """It grows as more files come to count, or are found to be written."""
        return len(self._stamps), len(self.written)

    @property
    def last_edit_ns(self) -> int:
        return newest(self._stamps)

    def files_digest(self, leaving_out: Collection[str]) -> str:
        """As they were when the run began."""
        return digest(sorted(item for item in self._stamps.items() if item[0] not in leaving_out))

    @property
    def is_due_a_look(self) -> bool:
        return time.monotonic() >= self._next_look

    def look_for_changes(self) -> set[str]:
        """The files that have changed since the last look."""
        before, self._latest = self._latest, self._scan()
        return differences(before, self._latest)

    def rest_since(self, began: float) -> None:
        """Put off the next look, after one that began then."""
        self._next_look = began + (time.monotonic() - began) * _LOOKING_RATIO

    def has_another_dial(self) -> bool:
        return self._dial_now() != self._dial

    def _scan(self) -> Stamps:
        return self._files.scan(also_in=[str(Path.cwd().resolve())] if self._paths else [])

    def _dial_now(self) -> str:
        """With any learned evaluation. Layout, comments and names do not count."""
        info = info_of(self._kind)
        dial = dataclasses.replace(find_dial(info), max_name="", names={}, handicaps={})
        return digest([repr(dial), info.model.learned and info.model.learned.digest])
