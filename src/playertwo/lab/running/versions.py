"""Which version of a game a run is playing, so that stored games stand only for that one."""

import dataclasses
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.core.loading import GameSpec, is_python, load_python
from playertwo.lab.running import provenance
from playertwo.lab.running.fingerprint import Fingerprint, Variable
from playertwo.lab.running.job import Job, make_job
from playertwo.lab.running.origins import toolkit_digest
from playertwo.lab.running.provenance import INSTALLED, UNKNOWN, WRITTEN, Sources
from playertwo.opponent.calibration import digest
from playertwo.opponent.dial_file import dial_files, find_dial
from playertwo.opponent.game_info import info_of

_DIAL = "(the dial)"


def dial_version(kind: type[Game]) -> Sources:
    """As its files are now. Their layout, comments and names do not count."""
    dial = find_dial(info_of(kind))
    shapes_play = dataclasses.replace(dial, max_name="", names={}, handicaps={})
    return {_DIAL: digest(repr(shapes_play))}


class GameVersion:
    """A game is known by what is in memory before it is played, and by what it reads as it is."""

    def __init__(self, spec: GameSpec, kind: type[Game], build: str) -> None:
        """`build` is the game's `build_stamp`."""
        self._spec, self._kind = spec, kind
        self._files = [str(source) for source in kind.sources()]
        #: The files of the game's modules and of the opponents', and those that their code names.
        self._modules, self._named = set(self._files), set[str]()
        #: Of objects that were handed over live. A file that is named is loaded as it is on disk.
        self._variables: dict[Variable, tuple[str, Any]] = {}
        is_file = isinstance(spec, str) and is_python(spec)
        if isinstance(spec, str) and is_file:
            self._modules.add(str(load_python(spec)[0].__file__))
        found = Fingerprint(kind, kind.rules, getattr(kind, "attached", None))
        self.include(found, is_live=not is_file)
        # A copy of the project's folder must not take the original's files for its own.
        places = [str(Path.cwd()), *self._files, *found.named_files]
        self.digest = digest([kind.name, found.digest, places, toolkit_digest(), build])
        #: What each source held when this run first looked at it.
        self._held = dial_version(kind)
        self._job: Job | None = None

    def include(self, code: Fingerprint, is_live: bool) -> None:
        """Add an opponent's own code."""
        self._modules |= code.modules
        self._named.update(code.named_files)
        self._variables |= code.variables if is_live else {}
        self._job = None

    def job(self) -> Job:
        if self._job is None:
            dials = [str(path.absolute()) for path in dial_files(info_of(self._kind))]
            variables = sorted(each for each, _ in self._variables.values())
            self._job = make_job(
                self._spec,
                digest([self.digest, self._held[_DIAL], variables]),
                self._modules,
                self._variables,
                [*dials, *sorted(self._named)],
            )
        return self._job

    def read_here(self) -> Sources:
        """The record of games that were played in this process."""
        read = provenance.sources_read_by(self._modules)
        files = [name for name in self._modules - read.keys() if Path(name).is_absolute()]
        own = {name: self._version(name) for name in files}
        return own | read | provenance.loaded_libraries() | dial_version(self._kind)

    def distrust_outdated(self) -> None:
        """Before playing in this process, which may have kept what a file once held."""
        read = provenance.sources_read_by(self._modules)
        self._held |= dict.fromkeys(provenance.outdated(read), UNKNOWN)

    def accept(self, read: Sources) -> Sources:
        """The record to store with some games. Raises InputError if the game has been edited."""
        sources = {name: self._version(name) for name in self._named - read.keys()}
        for name, version in read.items():
            if version == WRITTEN:
                continue
            held = self._version(name)
            if UNKNOWN in (version, held) or (version != held and _is_listing(name, version)):
                sources[name] = UNKNOWN
            elif version in (held, INSTALLED):
                sources[name] = held
            else:
                raise InputError(
                    f"{name.strip('()')} has changed during the run, which would mix the games of "
                    "two versions; run it again"
                )
        return sources

    def is_current(self, sources: Iterable[tuple[str, str]]) -> bool:
        return all(self._version(name) == version != UNKNOWN for name, version in sources)

    def _version(self, name: str) -> str:
        if name not in self._held:
            self._held[name] = provenance.version_of(name)
        return self._held[name]


def _is_listing(name: str, version: str) -> bool:
    """Files come and go in a folder, such as the lab's own reports, and that stops no run."""
    return version != INSTALLED and Path(name).is_dir()
