"""The evidence of a crash in a game's own code."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from playertwo.core.errors import RulesError, player_name
from playertwo.core.files import write_atomically
from playertwo.core.game import Game
from playertwo.core.game_adapter import match_runner_of
from playertwo.core.replay_file import save_in_folder
from playertwo.core.tried_crashes import LEFT_OUT, TriedCrashWarning
from playertwo.lab.results import GameResult


def save_replay(folder: Path | None, result: GameResult) -> Path | None:
    if folder is None or result.replay is None:
        return None
    return save_in_folder(result.replay, folder, f"{result.index + 1:04}-seed{result.seed}")


def describe_crash(names: Sequence[str], result: GameResult) -> str:
    """Its seed, its opponents and its traceback."""
    seated = sorted(zip(result.seats, names, strict=True))
    who = " and ".join(f"{name} as {player_name(seat)}" for seat, name in seated)
    when = f"On frame {result.frames:,} of" if result.replay else "In the game of"
    return f"{when} seed {result.seed}, with {who}:\n{result.fault}" if who else result.fault


def save_crash(folder: Path | None, names: Sequence[str], result: GameResult) -> Path | None:
    """Save its replay, and its description beside that."""
    path = save_replay(folder, result)
    if path:
        text = describe_crash(names, result) + "\n"
        write_atomically(path.with_suffix(".crash.txt"), text.encode(errors="replace"))
    return path


def warn_of_tried_crash(names: Sequence[str], result: GameResult, folder: Path | None) -> None:
    lines = describe_crash(names, result).splitlines()
    if path := save_crash(folder, names, result):
        lines.append(f"The replay: {path}")
    warnings.warn("\n  ".join([LEFT_OUT, *lines]), TriedCrashWarning, stacklevel=2)


def crash_error(
    names: Sequence[str], result: GameResult, folder: Path | None, kind: type[Game]
) -> RulesError:
    lines = describe_crash(names, result).splitlines()
    runner = match_runner_of(kind)
    if path := save_crash(folder, names, result):
        lines.append(f"The replay up to the fault: {path}")
    lines += filter(None, [runner.advice])
    return RulesError(f"the game's {runner.culprit} failed.\n  " + "\n  ".join(lines))
