"""What runs inside a worker process: loading the job, and playing under a watchdog."""

import dataclasses
import faulthandler
import gc
import os
import pickle
import signal
import threading
import time
import traceback
import warnings
from collections.abc import Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from playertwo.core.errors import InputError, RulesError, StaleLearningWarning
from playertwo.core.game import Game
from playertwo.lab.results import GameResult
from playertwo.lab.running.entrants import Entrant
from playertwo.lab.running.job import Job, UnlikeGameError
from playertwo.lab.running.origins import users_modules
from playertwo.lab.running.table import play_fixture
from playertwo.lab.running.watched import FatalCall

#: Seating an opponent may have to compile it.
SET_UP_SECONDS = 600.0
_KEPT_ENTRANTS = 2000


class Request(NamedTuple):
    """The games that a worker is asked to play."""

    #: A pickled list of fixtures, and those of them to play.
    fixtures: bytes
    part: slice
    timeout: float
    #: Whether each call to an opponent is reported as it happens.
    traced: bool = False
    fatal: FatalCall | None = None


class Batch(NamedTuple):
    """A worker's results."""

    results: list[GameResult]
    #: The files of the user's modules that it has imported.
    modules: Sequence[str] = ()
    #: Whether it played on a copy of the game's files, which no edit can reach.
    is_remote: bool = False


class _Watchdog:
    """Ends the process when it is not fed. It runs outside Python, so no loop can block it."""

    def __init__(self) -> None:
        self._silence = Path(os.devnull).open("w")  # noqa: SIM115 (for the life of the process)
        self._next = 0.0

    def allow(self, seconds: float) -> None:
        self._next = 0.0
        if seconds:
            faulthandler.dump_traceback_later(seconds, exit=True, file=self._silence)
        else:
            faulthandler.cancel_dump_traceback_later()

    def feed(self, seconds: float) -> None:
        """Setting it starts a thread, so that is done only now and then, with time to spare."""
        if (now := time.monotonic()) >= self._next:
            self.allow(seconds * 1.25)
            self._next = now + seconds * 0.25


class _Worker:
    """The game and opponents that this process has loaded."""

    def __init__(self, job: Job, trace: Connection) -> None:
        self._job, self._trace = job, trace
        self._kind: type[Game] | None = None
        self._watchdog = _Watchdog()
        self._entrants: dict[tuple[str, str], Entrant] = {}

    def play(self, request: Request) -> Batch:
        timeout, results = request.timeout, []

        def watch(call: int) -> None:
            self._watchdog.feed(timeout)
            if request.traced:
                self._trace.send(call)

        try:
            self._watchdog.allow(timeout and max(timeout, SET_UP_SECONDS))
            is_first, kind = self._kind is None, self._kind or self._job.load()
            self._kind = kind
            for fixture in pickle.loads(request.fixtures)[request.part]:
                self._watchdog.allow(timeout and max(timeout, SET_UP_SECONDS))
                known = tuple(map(self._known, fixture.entrants))
                same = dataclasses.replace(fixture, entrants=known)
                watcher = watch if timeout or request.traced else None
                results.append(play_fixture(kind, same, watcher, request.fatal))
        finally:
            self._watchdog.allow(0)
        if is_first:
            gc.freeze()  # loky collects garbage every second, and need not look at the libraries
        return Batch(results, users_modules() if is_first else ())

    def _known(self, entrant: Entrant) -> Entrant:
        """The first copy to arrive, so that its evaluator is compiled only once."""
        if len(self._entrants) > _KEPT_ENTRANTS:
            self._entrants.clear()
        return self._entrants.setdefault((entrant.name, entrant.key), entrant)


_worker: _Worker


def start(job: Job, trace: Connection, lifeline: Connection) -> None:
    """`lifeline` closes when the parent ends, even if it is killed."""
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    warnings.simplefilter("ignore", StaleLearningWarning)  # the parent has given it
    os.dup2(2, 1)  # what a game prints must not get into a command's JSON
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()
    _worker = _Worker(job, trace)


def play(request: Request) -> Batch:
    try:
        return _worker.play(request)
    except (InputError, RulesError, UnlikeGameError):
        raise
    except (Exception, SystemExit):
        lines = traceback.format_exc(-4).splitlines()[1:]
        raise RulesError("a worker cannot load the game:\n  " + "\n  ".join(lines)) from None


def _end_with(lifeline: Connection) -> None:
    try:
        lifeline.recv()
    finally:
        os._exit(0)
