"""Commands as advice gives them, so that they work as printed."""

import os
import re
import shlex
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from types import ModuleType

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
    for module in _modules_of(source):
        if module.__package__ and (registered := [x for x in game_names() if x in names]):
            return registered[0]
        keys = [variant_name(source, rules)]
        for key, game in games_in(module).items():
            own_names = {getattr(game, "name", None), name_of(getattr(game, "__name__", key))}
            keys += [key] * bool(game is rules or own_names.intersection(names))
        for key in filter(None, keys):
            if module.__package__ and module.__spec__:
                return f"{module.__spec__.name}:{key}"
            return path_word(source) + f":{key}" * (list(default_games(module)) != [key])
    return path_word(source)


def variant_name(source: Path, rules: object) -> str:
    """The variable of `source` that holds these rules, unless the file alone stands for them."""
    objects = (rules, getattr(rules, "wrapped", None))  # an attached game's are wrapped
    for module in _modules_of(source):
        for key, game in games_in(module).items():
            if any(game is each for each in objects) and list(default_games(module)) != [key]:
                return key
    return ""


def _modules_of(source: Path) -> Iterator[ModuleType]:
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if file.endswith(source.name) and Path(file).resolve() == source.resolve():
            yield module
