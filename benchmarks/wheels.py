"""Whether each platform installs from wheels alone. It needs the `peers` extra.

pip's `--platform` does not change how markers are read, and `--only-binary` would quietly take an
older version. So uv picks the versions that a plain install would, and pip must find their wheels.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.common import heading, row

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
VERSIONS = ("3.11", "3.12", "3.13", "3.14")
GLIBC = ("2014", "_2_17", "_2_24", "_2_26", "_2_27", "_2_28")
#: Each has uv's name for it, and pip's.
PLATFORMS = {
    "Windows": ("x86_64-pc-windows-msvc", ["win_amd64"]),
    "macOS, Apple silicon": ("aarch64-apple-darwin", ["macosx_14_0_arm64"]),
    "macOS, Intel": ("x86_64-apple-darwin", ["macosx_14_0_x86_64"]),
    "Linux": ("x86_64-manylinux_2_28", [f"manylinux{each}_x86_64" for each in GLIBC]),
    "Linux, Arm": ("aarch64-manylinux_2_28", [f"manylinux{each}_aarch64" for each in GLIBC]),
}


def try_out(target: str, tags: list[str], version: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        pins = Path(folder, "pins.txt")
        resolve = ["uv", "pip", "compile", PROJECT, "--python-platform", target, "-o", pins]
        fetch = ["pip", "download", "--no-deps", "--only-binary=:all:", "-r", pins, "-d", folder]
        for command in (resolve, [*fetch, *(f"--platform={tag}" for tag in tags)]):
            words = [sys.executable, "-m", *command, "--quiet", "--python-version", version]
            ran = subprocess.run(words, capture_output=True, text=True)
            if ran.returncode:
                return f"No: {ran.stderr.split()[-1]}"
        return next(f"Numba {pin[7:]}" for pin in pins.read_text().split() if pin[:7] == "numba==")


def main() -> None:
    heading("From wheels alone", *(f"Python {version}" for version in VERSIONS))
    for name, (target, tags) in PLATFORMS.items():
        row(name, *(try_out(target, tags, version) for version in VERSIONS))


if __name__ == "__main__":
    main()
