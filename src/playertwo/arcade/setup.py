"""What the menu lets a player choose for one game, as rows that Left and Right change."""

import contextlib
import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playertwo.arcade.keys import MOST_PEOPLE
from playertwo.arcade.preferences import Preferences
from playertwo.arcade.sources import Lineup
from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.core.params import Choice, Number, Option
from playertwo.draw.scene import scene_of
from playertwo.opponent.adaptive import FIRST_DOUBT, Adaptive
from playertwo.opponent.dial import HIGHEST, LOWEST, STARTING_LEVEL, Level
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.game_info import info_of
from playertwo.opponent.roster import character_names, find_character

PRESSES_FOR_MAX = 5
_ADAPTS = "After each match, move the difficulty towards an even contest."


@dataclass(frozen=True)
class Entrant:
    """Someone who can take a seat. Only a CPU has a `key`."""

    name: str
    about: str
    key: str = ""


PERSON = Entrant("Person", "You, on the keyboard or a gamepad.")
NOBODY = Entrant("Nobody", "Leave this seat empty, and play solo.")


class Slider:
    """A level. Left from 1.0 is no level at all; five more presses of Right at 10.0 are `max`."""

    def __init__(self) -> None:
        self.level: Level = STARTING_LEVEL
        self.presses = 0

    def change(self, step: int, repeated: bool) -> None:
        level = self.level
        if level == HIGHEST and step > 0:
            self.presses += not repeated
            self.level = "max" if self.presses >= PRESSES_FOR_MAX else HIGHEST
            return
        self.presses = 0
        if isinstance(level, str):
            self.level = HIGHEST if step < 0 else level
        elif level is None:
            self.level = LOWEST if step > 0 else None
        elif level == LOWEST and step < 0:
            self.level = LOWEST if repeated else None
        else:
            self.level = round(level + step / 10, 1)


@dataclass
class Row:
    """One line of the menu, and the function that changes its value."""

    label: str
    value: str
    help: str
    change: Callable[[int, bool], None]
    #: The seat that it belongs to, if any.
    seat: int | None = None
    slider: Slider | None = None
    #: For the row that picks a seat's player: everyone who could take it.
    entrants: tuple[Entrant, ...] = ()


class Setup:
    """The players, levels and options that have been chosen for one game."""

    def __init__(self, kind: type[Game], preferences: Preferences) -> None:
        self.kind, self._preferences = kind, preferences
        self.scene = scene_of(kind)
        info = info_of(kind)
        self._dial = find_dial(info)
        self._cpus = []
        for key in character_names(info):
            try:
                character = find_character(info, key)
                self._cpus.append(Entrant(character.name, character.about, key))
            except InputError as error:
                self._cpus.append(Entrant(key, str(error).rpartition(".toml: ")[2], key))
        rival = next(cpu for cpu in self._cpus if cpu.key == kind.default_opponent)
        self.players = [PERSON, *[rival] * (max(kind.seat_counts) - 1)]
        self.sliders = [Slider() for _ in self.players]
        self._settings: dict[str, Any] = {}
        #: Whether the level follows a lone person's results, and how unsure of it that still is.
        self.adapts, self._doubt = False, FIRST_DOUBT
        with contextlib.suppress(InputError, TypeError):  # the rest stays at its defaults
            self._recall(preferences.get("games", kind.name))

    def remember(self) -> None:
        self._preferences.put(
            "games",
            self.kind.name,
            players=[player.key or player.name for player in self.players],
            levels=["" if slider.level is None else slider.level for slider in self.sliders],
            settings=dict(self._settings),
            adapts=self.adapts,
            doubt=round(self._doubt, 3),
        )

    def adapt(self, result: float) -> Lineup | None:
        """After a person's match. Returns the next one's players, if the level follows results."""
        slider = self._adapting()
        if not (self.adapts and slider and isinstance(slider.level, float)):
            return None
        adaptive = Adaptive(self.kind, slider.level, doubt=self._doubt)
        adaptive.record(result)
        slider.level, self._doubt = adaptive.level, adaptive.doubt
        self.remember()
        return self.lineup(0)

    @property
    def seats(self) -> int:
        return len(self.players) - self.players.count(NOBODY)

    def lineup(self, series: int) -> Lineup:
        players = []
        for player, slider in list(zip(self.players, self.sliders, strict=True))[: self.seats]:
            level = "" if slider.level is None else f"@{slider.level}"
            players.append(player.key + level if player.key else None)
        chosen = {key: self._value(option, key) for option, key, _ in self._offered()}
        return Lineup(self.kind, tuple(players), {**self.scene.settings, **chosen}, series)

    def rows(self) -> list[Row]:
        options = [self._option_row(*offer) for offer in self._offered()]
        rows = []
        for seat, player in enumerate(self.players):
            change = functools.partial(self._change_player, seat)
            entrants = self._entrants(seat)
            rows.append(
                Row(f"Player {seat + 1}", player.name, player.about, change, seat, None, entrants)
            )
            if player.key:
                rows.append(self._slider_row(seat))
            if self.sliders[seat] is self._adapting():
                value, note = "on" if self.adapts else "off", _ADAPTS
                rows.append(Row("Adaptive", value, note, self._switch_adapting, seat))
            rows += [row for row in options if row.seat == seat]
        return rows + [row for row in options if row.seat is None]

    def _recall(self, kept: dict[str, Any]) -> None:
        self._settings = dict(self._preferences.get("games", self.kind.name, "settings"))
        self.adapts = kept.get("adapts") is True
        for seat, name in zip(range(len(self.players)), kept.get("players", ()), strict=False):
            fitting = (each for each in self._entrants(seat) if (each.key or each.name) == name)
            self.players[seat] = next(fitting, self.players[seat])
        for slider, level in zip(self.sliders, kept.get("levels", ()), strict=False):
            slider.level = self._dial.parse_level(level or None)
        self._doubt = Number("doubt", 1.0, 0, FIRST_DOUBT).parse(kept.get("doubt", FIRST_DOUBT))

    def _adapting(self) -> Slider | None:
        """The CPU's, where one person meets one CPU that has a level."""
        if len(self.players) != 2 or self.players.count(PERSON) != 1 or NOBODY in self.players:
            return None
        slider = self.sliders[1 - self.players.index(PERSON)]
        return slider if isinstance(slider.level, float) else None

    def _switch_adapting(self, step: int, repeated: bool) -> None:
        if not repeated:
            self.adapts, self._doubt = not self.adapts, FIRST_DOUBT

    def _entrants(self, seat: int) -> tuple[Entrant, ...]:
        others = self.players[:seat] + self.players[seat + 1 :]
        room = others.count(PERSON) < MOST_PEOPLE
        may_leave = seat == len(self.players) - 1 and seat in self.kind.seat_counts
        return (*[PERSON] * room, *self._cpus, *[NOBODY] * may_leave)

    def _change_player(self, seat: int, step: int, repeated: bool) -> None:
        if not repeated:
            self.players[seat] = cycle(self._entrants(seat), self.players[seat], step)

    def _slider_row(self, seat: int) -> Row:
        slider = self.sliders[seat]
        value, note = (
            self._dial.level_name(slider.level or LOWEST),
            "Sets its noise, delay and hand speed. Its style stays its own.",
        )
        if slider.level is None:
            value, note = "as is", "No level: it plays just as it was published."
        elif slider.level == "max":
            value, note = self._dial.level_name("max"), "Limiters off. Good luck."
        elif slider.level == HIGHEST:
            note = "Even this is held back. Is there anything further right?"
        return Row("Difficulty", value, note, slider.change, seat, slider)

    def _offered(self) -> list[tuple[Option, str, int | None]]:
        """(option, the key that it sets, its seat) for each option in the menu."""
        offered: list[tuple[Option, str, int | None]] = []
        for option in self.scene.menu_options(self.kind, self.seats, self._settings):
            if not isinstance(option, Number | Choice):
                continue
            if option.per_seat:
                offered += [(option, f"{option.name}{s + 1}", s) for s in range(self.seats)]
            else:
                offered.append((option, option.name, None))
        return offered

    def _value(self, option: Option, key: str) -> Any:
        try:
            return option.parse(self._settings.get(key, option.default))
        except InputError:  # chosen earlier, but not on offer now
            return option.default

    def _option_row(self, option: Option, key: str, seat: int | None) -> Row:
        value = self._value(option, key)

        def change(step: int, repeated: bool) -> None:
            if isinstance(option, Number):
                moved = value + step if option.whole else round(value + step / 10, 6)
                self._settings[key] = min(max(moved, option.low), option.high)
            elif isinstance(option, Choice) and not repeated:
                self._settings[key] = cycle(option.choices, value, step)

        return Row(
            option.name.replace("_", " ").capitalize(), str(value), option.help, change, seat
        )


def cycle(items: tuple[Any, ...], current: Any, step: int) -> Any:
    return items[(items.index(current) + step) % len(items)]
