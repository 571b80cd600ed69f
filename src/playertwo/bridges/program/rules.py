"""A program as the lab sees it: what its hello says, and one running copy to play matches on."""

import contextlib
import os
import sys
import threading
import time
import weakref
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from playertwo.bridges.borrowed import Borrowed
from playertwo.bridges.program.connection import Connection
from playertwo.bridges.program.messages import read_hello, read_result, unread_in_place_of_a_winner
from playertwo.bridges.program.process import Launch
from playertwo.core.errors import InputError, RulesError, quote
from playertwo.core.external import ExternalRules, ProgramError, Report
from playertwo.core.model.traits import Traits

#: The first match of each run of the program is played again after its 1st, 4th, 16th and so on.
_MOST_FIRST_DRAWS = 12
_REPEAT_SPACING = 4


class _Session:
    """One run of the program."""

    def __init__(self, launch: Launch, folder: Path) -> None:
        self._connection = Connection(launch, folder)
        self.close = weakref.finalize(self, self._connection.close)
        try:
            self.hello = read_hello(self._connection.hello)
        except InputError as error:
            self._connection.fail(f"sent a faulty hello:\n{_indented(error)}")
        self.files = self._connection.process.files
        self._sent = self._matches = 0
        self._first: tuple[dict[str, Any], Report] | None = None
        self._next_repeat = 1
        self._has_named_a_winner = False

    def play(self, match: dict[str, Any], on_wait: Callable[[], object]) -> Report:
        report = self._ask(match, on_wait)
        self._first, self._matches = self._first or (match, report), self._matches + 1
        if self._matches == self._next_repeat:
            self._next_repeat *= _REPEAT_SPACING
            first_match, first_report = self._first
            if (again := self._ask(first_match, on_wait)) != first_report:
                self._connection.fail(_not_repeated(first_match["seed"], first_report, again))
        return report

    def _ask(self, match: dict[str, Any], on_wait: Callable[[], object]) -> Report:
        self._sent += 1
        request = {"type": "match", "id": self._sent, **match}
        try:
            answer = self._connection.ask(request, "result", on_wait)
        except ProgramError as error:
            problem, *log = str(error).split("\n")
            seed = f"  The match had seed {match['seed']}."
            raise ProgramError("\n".join([problem, seed, *log])) from None
        try:
            self._watch_for_a_misnamed_winner(answer)
            return read_result(answer, self._sent, len(match["players"]))
        except InputError as error:
            self._connection.fail(f"sent a faulty result:\n{_indented(error)}")

    def _watch_for_a_misnamed_winner(self, result: dict[str, Any]) -> None:
        """Or else every game would pass for a draw."""
        self._has_named_a_winner |= "winner" in result
        unread = unread_in_place_of_a_winner(result)
        if unread and not self._has_named_a_winner and self._sent >= _MOST_FIRST_DRAWS:
            raise InputError(
                f"winner: is missing from all {self._sent} results so far, and {quote(unread[0])} "
                "is not read in its place; give a seat from 0, or -1 for a draw"
            )


def _not_repeated(seed: int, first: Report, second: Report) -> str:
    field = next(name for name in Report._fields if getattr(first, name) != getattr(second, name))
    before, after = (str(getattr(each, field))[:200] for each in (first, second))
    return (
        f"does not repeat a match from its seed: with seed {seed}, its {field} was {before} and "
        f"then {after}. Draw every random number from the seeds, run on a fixed time step, and "
        "reset everything between matches"
    )


def _indented(error: Exception) -> str:
    return "\n".join(f"  {line}" for line in str(error).splitlines())


class ProgramRules(ExternalRules, Borrowed):
    """Starts the program when it is needed, and again after it has been rebuilt."""

    _session: _Session | None
    _started: list[Path]

    def __init__(self, launch: Launch, files: Sequence[str], module: str) -> None:
        self._launch, self._files, self._module = launch, files, module
        self._set_up()
        launch.build(self._folder)
        try:
            self._hello = self._running().hello
        except ProgramError as error:
            raise RulesError(str(error)) from error
        details = dict(self._hello)
        file = getattr(sys.modules.get(module), "__file__", None) or launch.command[0]
        title, about = details.pop("name") or Path(file).stem, details.pop("about")
        vars(self).update(details)
        super().__init__(title, about or "A game in a program of its own.", module, None)

    def __getstate__(self) -> dict[str, Any]:
        """Each process runs a program of its own."""
        own = ("_session", "_began_ns", "_started", "_lock")
        return {name: value for name, value in vars(self).items() if name not in own}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._set_up()

    def traits(self, usual: Traits) -> Traits:
        traits = super().traits(usual)
        if self.runtime is None:
            return replace(traits, plays_whole_turns=False)
        methods = self.runtime.methods
        return replace(
            traits,
            hooks=traits.hooks | methods - {"play"},
            hidden_information="view" in methods,
            is_simulated="play" in methods,
        )

    def play_match(
        self,
        seed: int,
        settings: Mapping[str, Any],
        players: Sequence[Mapping[str, Any]],
        on_wait: Callable[[], object],
    ) -> Report:
        with self._lock:
            session = self._running()
            if session.hello != self._hello:
                self.stop()
                raise InputError(
                    "the program's hello has changed since it was loaded; load it again"
                )
            try:
                return session.play(
                    {"seed": seed, "options": settings, "players": players}, on_wait
                )
            except BaseException:
                self.stop()
                raise

    def files(self) -> list[Path]:
        if not self._started:
            with contextlib.suppress(ProgramError):  # the first match will report it
                self._started = self._running().files()
        return [*self._paths(), *self._started]

    def note_edit(self, time_ns: int) -> None:
        if time_ns > self._began_ns:
            self.stop()
            self._launch.build(self._folder)

    def stop(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()

    def _set_up(self) -> None:
        self._session = None
        #: When the program was last started.
        self._began_ns = 0
        #: What it turns out to run, as through a shell script.
        self._started = []
        self._lock = threading.Lock()

    def _running(self) -> _Session:
        if self._session is None:
            self._began_ns = time.time_ns()
            self._session = _Session(self._launch, self._folder)
        return self._session

    @property
    def _folder(self) -> Path:
        file = getattr(sys.modules.get(self._module), "__file__", None)
        return Path(file).absolute().parent if file else Path.cwd()

    def _paths(self) -> list[Path]:
        """A file that the command names is taken with its folder, where the rest of it may be."""
        folder, (program, *words) = self._folder, self._launch.command
        executable = Path(self._launch.executable(folder))
        named = [folder / word.rpartition("=")[2] for word in words]
        is_on_path = executable.name.startswith(program) and executable.parent != folder
        # On Windows, Python's own folder holds every installed package.
        is_installed = is_on_path or executable == Path(sys.executable)
        files = [*([] if is_installed else [executable]), *filter(os.path.isfile, named)]
        folders = [*filter(os.path.isdir, named), *(file.parent for file in files)]
        return [folder, executable, *files, *folders, *(folder / each for each in self._files)]
