"""A worker process. It reads pickled requests from standard input, and answers on its output.

The first message is the Job. Each later one is a Request, and is answered with a result for each of
its fixtures. If it is traced, each call to an opponent is reported too, as a number.
"""

import dataclasses
import faulthandler
import os
import pickle
import signal
import sys
import time
import traceback
from pathlib import Path
from typing import IO, Any, NamedTuple

from playertwo.core.errors import InputError, RulesError
from playertwo.core.game import Game
from playertwo.lab.running.entrants import Entrant
from playertwo.lab.running.table import FatalCall, play_fixture

#: Seating an opponent may have to compile it.
SET_UP_SECONDS = 600.0
_KEPT_ENTRANTS = 2000


class Request(NamedTuple):
    #: A pickled list of fixtures, and those of them to play.
    fixtures: bytes
    part: slice
    timeout: float
    traced: bool = False
    fatal: FatalCall | None = None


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
    def __init__(self, kind: type[Game], answers: IO[bytes]) -> None:
        self._kind, self._answers = kind, answers
        self._watchdog = _Watchdog()
        self._entrants: dict[tuple[str, str], Entrant] = {}

    def play(self, request: Request) -> None:
        timeout, traced = request.timeout, request.traced

        def watch(call: int) -> None:
            self._watchdog.feed(timeout)
            if traced:
                _send(self._answers, call)

        try:
            for fixture in pickle.loads(request.fixtures)[request.part]:
                self._watchdog.allow(timeout and max(timeout, SET_UP_SECONDS))
                known = tuple(map(self._known, fixture.entrants))
                same = dataclasses.replace(fixture, entrants=known)
                watcher = watch if timeout or traced else None
                _send(self._answers, play_fixture(self._kind, same, watcher, request.fatal))
        finally:
            self._watchdog.allow(0)

    def _known(self, entrant: Entrant) -> Entrant:
        """The first copy to arrive, so that its evaluator is compiled only once."""
        if len(self._entrants) > _KEPT_ENTRANTS:
            self._entrants.clear()
        return self._entrants.setdefault((entrant.name, entrant.key), entrant)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    # What a game prints or reads must not meet the messages.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    try:
        _serve(requests, answers, Path(sys.argv[-1]))
    except (EOFError, BrokenPipeError):  # the parent has finished, or has been killed
        sys.stdout.flush()
        os._exit(0)


def _serve(requests: IO[bytes], answers: IO[bytes], scratch: Path) -> None:
    job, worker = pickle.load(requests), None
    while True:
        request = pickle.load(requests)
        try:
            worker = worker or _Worker(job.load(scratch), answers)
            worker.play(request)
        except (InputError, RulesError) as error:
            _send(answers, error)
        except BrokenPipeError:
            raise
        except Exception:
            lines = traceback.format_exc(-4).splitlines()[1:]
            _send(answers, RulesError("the game's own code failed:\n  " + "\n  ".join(lines)))


def _send(answers: IO[bytes], message: Any) -> None:
    answers.write(pickle.dumps(message))
    answers.flush()
