"""CPU opponents that are fun to play against. `_api.py` lists what is public."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playertwo._api import *  # noqa: F403
else:
    # Loaded on first use, so that a command which needs little of it starts quickly.
    def __getattr__(name: str) -> Any:
        import importlib

        api = importlib.import_module("playertwo._api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module 'playertwo' has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
