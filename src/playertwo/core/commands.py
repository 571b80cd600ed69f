"""Commands as advice gives them, so that they work as printed."""

import os
import re
import shlex
import sys
from collections.abc import Collection
from pathlib import Path

from playertwo.core.game import name_of
from playertwo.core.loading import default_games, game_names, games_in


def command_line(*words: object) -> str:
    return " ".join(["playertwo", *(shell_word(str(word)) for word in words)])


def shell_word(text: str) -> str:
    """Quoted for the user's shell. cmd.exe would keep single quotes as part of the word."""
    if sys.platform != "win32":
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w@+=:./\\-]+", text) else f'"{text}"'


def path_word(path: Path) -> str:
    """From the current folder, if it lies within that."""
    whole, here = path.resolve(), Path.cwd()
    word = str(whole.relative_to(here) if whole.is_relative_to(here) else whole)
    return f".{os.sep}{word}" if word.startswith("-") else word


def game_word(source: Path, names: Collection[str], rules: object) -> str:
    """What a command calls the game with these names and rules, which `source` defines."""
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if file and Path(file).name == source.name and Path(file).resolve() == source.resolve():
            break
    else:
        return path_word(source)
    is_in_a_package = bool(module.__package__)
    if is_in_a_package and (registered := [name for name in game_names() if name in names]):
        return registered[0]
    for key, game in games_in(module).items():
        own_names = {getattr(game, "name", None), name_of(getattr(game, "__name__", key))}
        if game is rules or own_names.intersection(names):
            if is_in_a_package:
                return f"{module.__name__}:{key}"
            return path_word(source) + f":{key}" * (list(default_games(module)) != [key])
    return path_word(source)
