"""The player that a game already has."""

from abc import ABC, abstractmethod
from typing import Any

from playertwo.core.errors import RulesError


class OwnBot(ABC):
    """Add it to the base classes of any kind of rules, and write `bot`.

    The opponent named `bot` plays it as it is. Higher levels improve on it, and lower ones weaken
    it. Rules that cannot be simulated may leave out `play`. See docs/own-bot.md.
    """

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if getattr(getattr(cls, "play", None), "__isabstractmethod__", False):
            cls.play = cannot_play  # type: ignore[attr-defined]

    @abstractmethod
    def bot(self, state: Any, seat: int) -> Any:
        """The move that it would make, or a dict from moves to scores; in real time, the buttons.

        It is given only what an opponent may see, and must not change it.
        """


def cannot_play(rules: object, state: object, move: object) -> None:
    raise RulesError(
        f"{type(rules).__name__} has no play(), so its opponents can play only in your own loop; "
        "add play(self, state, move), which returns the new state"
    )
