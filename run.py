"""Set playertwo up in .venv, if need be, and run it.

python3 run.py             opens the arcade
python3 run.py test        runs the tests; further arguments go to pytest
python3 run.py COMMAND     runs any playertwo command
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extra: str) -> None:
    """Install the project into .venv, unless this pyproject.toml is installed there already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{name}" for name in (extra, "dev")]
    if PYTHON.exists() and any(s.exists() and s.read_text() == wanted for s in stamps):
        return
    print(f"Setting up {VENV} (once; about a minute)...", file=sys.stderr)
    has_pip = PYTHON.exists() and any(PYTHON.parent.glob("pip*"))
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", VENV], stdout=sys.stderr):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu: install python3-venv.")
    target = f".[{extra}]"
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target]
    if subprocess.call([str(PYTHON), *install], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Could not install playertwo's dependencies; pip's message is above.")
    stamps[0].write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python would run)
        sys.exit("playertwo needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        set_up("dev")
        return subprocess.call(
            [PYTHON, "-m", "pytest", "-n", "auto", "--maxschedchunk", "25", *arguments[1:]],
            cwd=ROOT,
        )
    set_up("arcade")
    os.environ["PLAYERTWO_COMMAND"] = f"{Path(sys.executable).stem} {sys.argv[0]}"  # for hints
    return subprocess.call([PYTHON, "-m", "playertwo", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
