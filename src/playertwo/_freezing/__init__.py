"""PyInstaller finds this by an entry point, and so puts a game's characters into its build."""

from pathlib import Path

_SETTINGS = (
    "*dial.toml",
    "*calibration.toml",
    "*_speed.toml",
    "*_learned.json",
    "*characters/*.toml",
)
_DEPTH = 3  # folders below the script's
_NOT_THE_GAME = ("build", "dist", "site-packages")


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]


def game_data(script: Path) -> list[tuple[str, str]]:
    """Each file of settings near a script, with its folder in the build."""
    root, found = script.parent, []
    for depth in range(_DEPTH + 1):
        for file in (each for name in _SETTINGS for each in root.glob("*/" * depth + name)):
            folder = file.parent.relative_to(root)
            if not any(part in _NOT_THE_GAME or part.startswith(".") for part in folder.parts):
                found.append((str(file), str(folder)))
    return found
