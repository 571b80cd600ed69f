"""The tests on Windows' Python, under Wine. Further arguments go to pytest.

It needs `wine`, `micromamba` and the `peers` extra. What it installs is kept in the user's cache.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from pytest import ExitCode

from benchmarks.common import heading, row
from playertwo.core.files import cache_folder

ROOT = Path(__file__).parents[1]
FOLDER = cache_folder() / "wine"
PYTHON = FOLDER / "python"
ENVIRONMENT = {
    **os.environ,
    "WINEPREFIX": str(FOLDER / "prefix"),
    "WINEDEBUG": "-all",
    "PYTHONDONTWRITEBYTECODE": "",  # nothing has been compiled for this Python yet
    # NumPy needs Microsoft's own C library. Wine's thread for real gamepads can crash SDL.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winebus.sys=d;mscoree=d;mshtml=d",
    "SDL_DIRECTINPUT_ENABLED": "0",
    "SDL_XINPUT_ENABLED": "0",
    "SDL_JOYSTICK_HIDAPI": "0",
    "SDL_JOYSTICK_RAWINPUT": "0",
    "SDL_JOYSTICK_WGI": "0",
    "WINEPATH": f"Z:{PYTHON / 'Library/bin'}",
}
#: Windows' clock ticks 64 times a second, and Wine's far more often. Dask waits until it has read
#: the same time several times in a row, which under Wine would be for ever.
WINDOWS_CLOCK = "import time\ntime.time = lambda: time.time_ns() // 15_625_000 / 64\n"
#: A test that hangs with the GIL held stops pytest-timeout's thread too, but not faulthandler's.
AGAINST_HANGS = ("--timeout=0", "-ofaulthandler_timeout=400", "-ofaulthandler_exit_on_timeout=1")


def run(*command: object) -> None:
    subprocess.run(
        list(map(str, command)), stdout=sys.stderr, check=True, cwd=ROOT, env=ENVIRONMENT
    )


def install() -> None:
    if not (PYTHON / "python.exe").exists():
        options = ("--platform", "win-64", "--channel", "conda-forge", "--prefix", PYTHON)
        run("micromamba", "create", "--quiet", "--yes", *options, "python=3.11")
    run(
        *(sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode", "copy"),
        *("--python-platform", "windows", "--python-version", "3.11"),
        *("--target", PYTHON / "Lib/site-packages", "--reinstall-package", "playertwo", ".[dev]"),
    )
    (PYTHON / "Lib/site-packages/sitecustomize.py").write_text(WINDOWS_CLOCK)
    # Wine 8 calls itself Windows 7, but its pipes work as later ones do. Python believes it, and
    # then waits for ever for an empty message that it has already read.
    run("wine", "winecfg", "-v", "win10")


def run_tests(arguments: list[str]) -> tuple[dict[str, str], int]:
    """Each test's result, and pytest's exit status."""
    report = FOLDER / "report.xml"
    report.unlink(missing_ok=True)
    pytest = ["-m", "pytest", "-n", "auto", f"--junit-xml=Z:{report}", *AGAINST_HANGS]
    # Wine's Python needs real files or pipes as its standard streams.
    with subprocess.Popen(
        ["wine", PYTHON / "python.exe", *pytest, *arguments],
        cwd=ROOT,
        env=ENVIRONMENT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        while chunk := process.stdout.read1():
            sys.stderr.buffer.write(chunk)
            sys.stderr.flush()
    return results_in(report), process.returncode


def results_in(report: Path) -> dict[str, str]:
    cases = ElementTree.parse(report).iter("testcase")
    return {f"{case.get('classname')} {case.get('name')}": result_of(case) for case in cases}


def main(arguments: list[str]) -> None:
    install()
    results, status = run_tests(arguments)
    failed = [name for name, result in results.items() if result == "Failed"]
    # Wine now and then cannot start a process, with an internal error of its own.
    if status == ExitCode.TESTS_FAILED:
        again, status = run_tests([*arguments, "--last-failed"])
        results |= {
            name: "Passed on a second try" for name in failed if again.get(name) == "Passed"
        }
    counts = Counter(results.values())
    heading("Under Wine", "Tests")
    for result in ("Passed", "Failed", *sorted(counts.keys() - {"Passed", "Failed"})):
        row(result, f"{counts[result]:,}")
    sys.exit(status)


def result_of(case: ElementTree.Element) -> str:
    if (skip := case.find("skipped")) is not None:
        return "Skipped: " + re.sub(r"(?s).*(Skipped|\d): |: No module.*|\W+$", "", skip.text or "")
    return "Passed" if case.find("failure") is None and case.find("error") is None else "Failed"


if __name__ == "__main__":
    main(sys.argv[1:])
