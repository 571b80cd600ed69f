"""Installing outside the checkout with no compiler, and freezing the Connect Four example.

PYTHONS lists the interpreters to try, as in a PATH. The git URL gets the latest commit.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import heading, row
from benchmarks.godot3 import backport
from benchmarks.startup import PLAY

ROOT = Path(__file__).parents[1]
PYTHONS = os.environ.get("PYTHONS", sys.executable).split(os.pathsep)
DATA = {".toml", ".xz", ".html", ".txt", ".js", ".json", ".cs", ".gd", ".lua"}
IN_PYTHON = ("board", "tactics", "fighter", "action", "cards", "simultaneous")
TEMPLATES = (*IN_PYTHON, "web", "csharp", "lua", "godot")
LEFT_OUT = ("numba", "llvmlite", "numpy", "scipy")
QUIET = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYTHONDONTWRITEBYTECODE": "1"}


def run(*command: object, **options) -> str:
    words = list(map(str, command))
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def install(python: str, source: object, pygame: str, folder: Path) -> Path:
    """Plain pygame is there first, as in a game's own project. `arcade` brings pygame-ce."""
    run(python, "-m", "venv", folder)
    pip = (folder / "bin/pip", "install", "--quiet", "--only-binary", ":all:")
    if pygame == "pygame":
        run(*pip, "pygame")
        run(*pip, f"playertwo @ {source}")
    else:
        run(*pip, f"playertwo[arcade] @ {source}")
    return folder / "bin/python"


def files_in(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def try_out(label: str, python: Path, pygame: str, home: Path) -> None:
    """Two processes compile at once into an empty cache, with nothing but Python on the PATH."""
    (package,) = python.parents[1].glob("lib/*/site-packages/playertwo")
    before = files_in(package)
    assert {each for each in files_in(ROOT / "src/playertwo") if each.suffix in DATA} <= before
    env, began = {**QUIET, "PATH": str(python.parent), "HOME": str(home)}, time.perf_counter()
    match = [python, "-m", "playertwo", "match", "pills", "ace@5", "classic", "--games=2", "--json"]
    with subprocess.Popen(match, stdout=subprocess.PIPE, env=env, cwd=home) as other:
        run(python, "-c", PLAY.format("pills", 60), env=env, cwd=home)
        frames = [game["frames"] for game in json.load(other.stdout)["games"]]
    assert files_in(package) == before, "it wrote into its own folder"
    taken, version = time.perf_counter() - began, run(python, "--version").strip()
    templates = f"{len(list(try_templates(python, home)))} of {len(TEMPLATES)}"
    row(label, f"{version}, {pygame}", f"{taken:.0f} s", frames, templates)


def try_templates(python: Path, home: Path) -> Iterator[str]:
    """Yields each kind once it has been written, checked and played. The last four need Node,
    the .NET SDK, Lua 5.4 and Godot 3."""
    env = {**os.environ, **QUIET, "HOME": str(home), "PYTHONPATH": ""}
    for kind in TEMPLATES:
        folder, command = home / kind, (python, "-m", "playertwo")
        folder.mkdir()
        run(*command, "new", "mine", "--kind", kind, env=env, cwd=folder)
        if kind == "godot":
            backport(folder)
        for words in ("check mine.py --games 2", "match mine.py ace@3 ace@1 --games 4"):
            run(*command, *words.split(), env=env, cwd=folder)
        yield kind


def freeze(python: Path, folder: Path) -> None:
    """By the tutorial's command."""
    run(python, "-m", "pip", "install", "--quiet", "pyinstaller")
    shutil.copytree(ROOT / "examples/connect_four", folder)
    tutorial = (ROOT / "docs/tutorial.md").read_text("utf-8").replace("\\\n", " ")
    line = re.search(r"^pyinstaller (.*) four\.py$", tutorial, re.MULTILINE)
    flags = [*shlex.split(line[1]), "--log-level=WARN"]
    run(python, "-m", "PyInstaller", *flags, "connect_four.py", cwd=folder)
    built = folder / "dist/connect_four"
    assert not any(each for name in LEFT_OUT for each in built.rglob(f"*{name}*"))
    try:
        run(built / "connect_four", env=QUIET, timeout=5)
        raise AssertionError("it ended by itself")
    except subprocess.TimeoutExpired:
        size = sum(each.lstat().st_size for each in built.rglob("*"))
    heading("Frozen by PyInstaller", "With Python and pygame")
    row("Connect Four", f"{size / 1e6:.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, ROOT)
        (wheel,) = folder.glob("*.whl")
        both = "The arcade and `match`, compiling at once"
        heading("From", "On", both, "The matches' frames", "Templates that work")
        from_wheel = (f"A wheel of {wheel.stat().st_size / 1e6:.1f} MB", wheel.as_uri())
        trials = [
            (*from_wheel, PYTHONS[0], "pygame"),
            *((*from_wheel, base, "pygame-ce") for base in PYTHONS[1:]),
            # pip 23 takes no URL without a host.
            ("A git URL", f"git+file://localhost{ROOT}", PYTHONS[0], "pygame-ce"),
        ]
        for count, (label, source, base, pygame) in enumerate(trials):
            home = folder / str(count)
            python = install(base, source, pygame, home / "venv")
            try_out(label, python, pygame, home)
        freeze(python, folder / "frozen")


if __name__ == "__main__":
    main()
