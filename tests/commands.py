import contextlib
import io
import shlex
from dataclasses import dataclass

from playertwo.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str


def playertwo(line, *more, status=0):
    """Run a command line in this process, and check its exit status unless that is None."""
    out, err = io.StringIO(), io.StringIO()
    code = 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main([*shlex.split(line), *map(str, more)])
        except SystemExit as stop:
            code = stop.code or 0
    assert status in (code, None), out.getvalue() + err.getvalue()
    return Ran(code, out.getvalue(), err.getvalue())
