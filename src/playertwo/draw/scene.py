"""Scene: how a game looks and sounds. It is all that the arcade needs to know about a game."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from playertwo.core.buttons import Buttons
from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.core.params import Option
from playertwo.draw.canvas import Canvas
from playertwo.draw.effects import Effects
from playertwo.draw.sound import Tune
from playertwo.opponent.decision import Decision


class Scene(ABC):
    """Draws one match on a canvas of `size` units. It may read the game, and never changes it."""

    size: ClassVar[tuple[int, int]] = (960, 720)
    #: (buttons, what they do), for a person about to play. Buttons are words such as "Left Right".
    controls: ClassVar[Sequence[tuple[str, str]]] = ()
    #: The rules, in a few short paragraphs. With none, the game's `about` is shown.
    how_to_play: ClassVar[Sequence[str]] = ()
    #: Whether a person gets three seconds to be ready.
    countdown: ClassVar[bool] = True
    #: Settings that suit a window better than the game's defaults.
    settings: ClassVar[Mapping[str, object]] = {}
    #: The opponents and settings of the demonstration in the menu.
    demo_players: ClassVar[Sequence[str]] = ()
    demo_settings: ClassVar[Mapping[str, object]] = {}

    def __init__(self, game: Any, names: Sequence[str]) -> None:
        self.game = game
        self.names = names
        #: The seats of the people who are playing, to whom it must show no more than they may see.
        self.people: Sequence[int] = ()
        #: Sixtieths of a second of game time. It runs on after the game has ended.
        self.clock = 0.0
        self.effects = Effects()
        #: Append a tune to have it played.
        self.tunes: list[Tune] = []

    @classmethod
    def menu_options(
        cls, game: type[Game], seats: int, settings: Mapping[str, Any]
    ) -> Sequence[Option]:
        """The options that the menu offers, given what has been chosen so far."""
        return [option for option in game.options if option.name not in cls.settings]

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def steer(self, seat: int, pad: Buttons) -> Any:
        """A person's input for this frame. Override it to let them pick moves with a cursor."""
        return pad

    def point(self, x: float, y: float, clicked: bool) -> None:  # noqa: B027 (optional)
        """Follow the mouse, in the scene's own units."""

    def observe(self) -> None:  # noqa: B027 (optional)
        """Notice what has happened since the last call, which may be many frames ago."""

    def draw_mind(self, canvas: Canvas, seat: int, decision: Decision) -> None:  # noqa: B027
        """Mark an opponent's candidates and choice on the board, while it makes that move."""

    def draw_script(self, canvas: Canvas, seat: int, script: Any) -> None:  # noqa: B027
        """As `draw_mind`, for an opponent that plays by a Script."""

    def result(self) -> str:
        """A line on how the finished game went."""
        return str(self.game.outcome.reason).capitalize()

    def advance(self, seconds: float) -> None:
        """Catch up with the game, which has moved on by this much game time."""
        self.clock += 60 * seconds
        self.effects.advance(60 * seconds)
        self.tunes.clear()
        self.observe()


def demo_players(game: type[Game]) -> tuple[str, ...]:
    usual = [f"{game.default_opponent}@6"] * min(game.seat_counts)
    return tuple(scene_of(game).demo_players or usual)


def scene_of(game: type[Game]) -> type[Scene]:
    if not game.scene:
        raise InputError(
            f"{game.name} cannot be drawn, since its rules have no draw() and it has no scene"
        )
    given = game.scene
    scene: type[Scene] = pkgutil.resolve_name(given) if isinstance(given, str) else given
    return scene
