"""What the arcade remembers from one run to the next. See docs/formats.md."""

import os
from pathlib import Path
from typing import Any

import platformdirs

from playertwo.core import schema
from playertwo.core.errors import InputError
from playertwo.core.files import read_toml, write_atomically

FORMAT = 1


def home() -> Path:
    """The folder for the arcade's settings and saved replays."""
    return Path(os.environ.get("PLAYERTWO_HOME") or platformdirs.user_data_dir("playertwo"))


class Preferences:
    """A file that cannot be read is left as it is, and nothing is remembered until it is mended.

    Whoever reads a value checks it, and takes its default if it no longer fits.
    """

    def __init__(self) -> None:
        self.path = home() / "arcade.toml"
        #: What is wrong with the file, if anything.
        self.problem = ""
        self._values: dict[str, Any] = {"format": FORMAT}
        self._readable = True
        try:
            if self.path.exists():
                self._values = self._read()
        except (InputError, OSError) as error:
            self.problem, self._readable = f"Settings are not remembered: {error}", False

    def get(self, *keys: str) -> dict[str, Any]:
        """The table under these keys; empty if there is none."""
        table = self._values
        for key in keys:
            table = found if isinstance(found := table.get(key), dict) else {}
        return table

    def put(self, *keys: str, **values: Any) -> None:
        """Change some values of a table, and save the file if that changed anything."""
        import tomlkit

        table = self._values
        for key in keys:
            table[key] = table[key] if isinstance(table.get(key), dict) else {}
            table = table[key]
        if any(table.get(key) != value for key, value in values.items()):
            table.update(values)
            try:
                if self._readable:
                    write_atomically(self.path, tomlkit.dumps(self._values).encode())
            except InputError as error:
                self.problem = f"Settings are not remembered: {error}"

    def _read(self) -> dict[str, Any]:
        values = {"format": FORMAT, **read_toml(self.path)}
        schema.parse_document(self.path, values, schema.anything, FORMAT)
        return values
