"""An exception from a game's code, without the toolkit's own frames."""

import traceback
from pathlib import Path

from playertwo.core.errors import RulesError

_TOOLKIT = Path(__file__).parents[1]
_MOST_FRAMES = 8


def user_frames(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not _is_ours(frame.filename)]
    return "".join(traceback.format_list((theirs or frames)[-_MOST_FRAMES:]))


def describe_error(error: BaseException) -> str:
    """Its first line says what and where, and is the same each time that the same fault strikes."""
    if isinstance(error, RulesError):
        return f"A broken contract: {str(error).partition('()')[0]}\n{error}"
    frames = traceback.extract_tb(error.__traceback__)
    place = next((frame for frame in reversed(frames) if not _is_ours(frame.filename)), frames[-1])
    heading = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
    return f"{heading}\n{user_frames(error)}{type(error).__name__}: {error}"


def _is_ours(file: str) -> bool:
    path = Path(file)
    in_toolkit = path.is_relative_to(_TOOLKIT) and not path.is_relative_to(_TOOLKIT / "games")
    is_plumbing = path.name == "contextlib.py" or file.startswith("<frozen importlib")
    return in_toolkit or is_plumbing or "numba" in path.parts
