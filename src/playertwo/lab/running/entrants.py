"""Who plays in the lab. An entrant is data: it goes to a worker, and takes a seat there."""

import copy
import dataclasses
import functools
import os
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.lab.running.fingerprint import Fingerprint
from playertwo.opponent.calibration import describe, digest, handicaps_of
from playertwo.opponent.character import Character
from playertwo.opponent.dial import HIGHEST, NEAR_MAX, Level
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.game_info import GameInfo, info_of
from playertwo.opponent.opponent import Opponent
from playertwo.opponent.roster import find_opponent
from playertwo.opponent.seating import Seated
from playertwo.opponent.setup import set_up

#: An OPP as on a command line, or a Character; either may come with a level.
OpponentSpec: TypeAlias = (
    str | os.PathLike[str] | Character | tuple[str | os.PathLike[str] | Character, float | str]
)


@dataclass(frozen=True, eq=False)
class Entrant(ABC):
    """A description of a player that can be sent to a worker."""

    name: str

    @functools.cached_property
    def key(self) -> str:
        """Equal for entrants that play alike. Stored games are found by it."""
        return digest([type(self).__name__, self.identity()])

    @abstractmethod
    def identity(self) -> Any:
        """Plain data that holds all that shapes its play."""

    @abstractmethod
    def sit(self, kind: type[Game], seed: int) -> Seated: ...

    def runs_own_code(self, kind: type[Game]) -> bool:
        """If it does not, an exception while it thinks has come from the game's rules."""
        return False


@dataclass(frozen=True, eq=False)
class Cpu(Entrant):
    """A character at a level. Its handicap is settled, so no worker reads a calibration."""

    character: Character
    level: Level

    @property
    def player(self) -> Character:
        """The character that does the playing: at `max`, another may take over."""
        character = self.character
        while character.at_max and (self.level or self.character.without_level) == "max":
            character = character.at_max
        return character

    @property
    def code(self) -> Fingerprint:
        """Of its evaluator and its mind."""
        mind = self.player.mind
        return Fingerprint(self.player.evaluator, None if isinstance(mind, str) else mind)

    def identity(self) -> Any:
        player = self.player
        level = self.level or self.character.without_level
        return [describe(player), self.code.digest, player.handicaps, level]

    def runs_own_code(self, kind: type[Game]) -> bool:
        return set_up(info_of(kind), self.player).runs_own_code

    def sit(self, kind: type[Game], seed: int) -> Seated:
        """Making an Opponent looks for files, which on Windows can outlast a short game."""
        if self not in _originals or _originals[self][0] is not kind:
            made = Opponent(kind, self.character, self.level, seed=seed, slice_ms=None)
            _originals[self] = kind, copy.deepcopy(made)  # a copy has none of a search's tables
            return made
        opponent = copy.deepcopy(_originals[self][1])
        opponent.new_match(seed)
        return opponent

    def but(self, name: str, character: Character) -> "Cpu":
        """Another character, at the same level and handicap."""
        kept = dataclasses.replace(character, handicaps=self.character.handicaps)
        return Cpu(name, kept, self.level)


_originals: WeakKeyDictionary[Cpu, tuple[type[Game], Opponent]] = WeakKeyDictionary()


def is_named(spec: OpponentSpec) -> bool:
    """Whether it is given by its name or file, rather than as a Character."""
    return not isinstance(spec[0] if isinstance(spec, tuple) else spec, Character)


def at_handicap(name: str, character: Character, level: float, handicap: float) -> Cpu:
    return Cpu(name, dataclasses.replace(character, handicaps=(handicap, handicap)), level)


def enter(kind: type[Game], spec: OpponentSpec, with_level: bool = True) -> Cpu:
    """Unless `with_level`, the character is wanted for itself, and may not come with one."""
    character, level = find_opponent(kind, *(spec if isinstance(spec, tuple) else (spec,)))
    if not with_level:
        if level is not None:
            raise InputError(f"give {character.key} without a level here")
        return at_handicap(character.key, character, HIGHEST, 0.0)
    info = info_of(kind)
    dial = find_dial(info)
    name = character.key + ("" if level is None else f"@{dial.level_name(level)}")
    if level != "max" and isinstance(character.without_level if level is None else level, str):
        return Cpu(name, character, level)
    return Cpu(name, _with_handicaps(info, character, level), level)


def _with_handicaps(info: GameInfo, character: Character, level: Level) -> Character:
    if level == "max" and character.at_max:
        return dataclasses.replace(character, at_max=_with_handicaps(info, character.at_max, level))
    handicaps = tuple(handicaps_of(info, find_dial(info), character, warns_if_stale=level != "max"))
    if level == "max" and handicaps[-1] >= NEAR_MAX:
        handicaps = (0.0, 0.0)  # which it does not use, so its games outlive a calibration
    return dataclasses.replace(character, handicaps=handicaps)


def enter_all(kind: type[Game], specs: Sequence[OpponentSpec], with_levels: bool) -> list[Cpu]:
    """As `enter`, with a number after any name that has come before."""
    entrants, seen = [], Counter[str]()
    for entrant in (enter(kind, spec, with_levels) for spec in specs):
        seen[entrant.name] += 1
        count = seen[entrant.name]
        name = f"{entrant.name} ({count})" if count > 1 else entrant.name
        entrants.append(dataclasses.replace(entrant, name=name))
    return entrants
