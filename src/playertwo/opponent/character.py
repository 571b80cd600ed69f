"""A character: a style, a pace, and moods that override them."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

from playertwo.core.errors import InputError
from playertwo.core.learned.evaluation import Learned
from playertwo.core.model.steps import Evaluator
from playertwo.core.params import Number
from playertwo.core.sandbox.uncopied import Immutable
from playertwo.core.scorer import Scorer
from playertwo.core.script import Script
from playertwo.opponent.formula import Formula

PACE = {
    number.name: number
    for number in (
        Number("delay", 1.0, 0, 20, "Times the level's wait before each move"),
        Number("hands", 1.0, 0, 20, "Times the level's frames from one press to the next"),
        Number("misses_threats", 1.0, 0, 20, "Times the level's chance of overlooking a threat"),
        Number("misses_wins", 0.0, 0, 20, "Times that chance, for a win in one of its own"),
        Number("nodes_per_frame", 0, 0, 10**9, "Thinking speed in game time; 0 takes the game's"),
    )
}


@dataclass(frozen=True)
class Mood(Immutable):
    """A change of style, pace or theatre. It is tested each time the character starts to decide."""

    name: str
    #: It starts when this holds; None means always.
    when: Formula | None = None
    #: It then stays until this holds, or for `lasts` seconds. With neither, it follows `when`.
    until: Formula | None = None
    lasts: float = 0.0
    #: It starts at most once in a match.
    once: bool = False
    style: Mapping[str, float] = field(default_factory=dict)
    pace: Mapping[str, float] = field(default_factory=dict)
    #: Extra frames to sit on the chosen move, tapping a random direction every `fidget` frames.
    stall: Formula | None = None
    fidget: int = 0


@dataclass(frozen=True)
class Character(Immutable):
    """Who an opponent is. Usually read from a TOML file; see docs/characters.md."""

    name: str
    about: str = ""
    _: KW_ONLY
    #: What these leave out takes the game's default.
    style: Mapping[str, float] = field(default_factory=dict)
    pace: Mapping[str, float] = field(default_factory=dict)
    #: The first that is active applies.
    moods: tuple[Mood, ...] = ()
    #: How it plays when no level is given: at this level, or at the "top" of the raw dial.
    without_level: str | float = "max"
    #: The game's options that it brings to its own seat, unless they are set otherwise.
    settings: Mapping[str, object] = field(default_factory=dict)
    #: The character that takes over at `max`, if another does.
    at_max: "Character | None" = None
    #: Your own function in place of the game's features and weights. No file can name one.
    evaluator: Evaluator | None = None
    #: How it chooses a move: "search", "reflex", "bot", "random", "idle" or one of the rules'
    #: minds; or your own Scorer or Script. The usual way is the rules' reflex, or else a search.
    mind: str | Scorer | type[Script] = "usual"
    #: Its handicap at evenly spaced levels from 1.0 to 10.0, in place of its calibration's.
    handicaps: Sequence[float] = ()
    #: For `learn`'s own trials: an evaluation in place of the one that lies beside the game, and
    #: what its level's nodes are multiplied by.
    learned: Learned | None = None
    effort: float = 1.0
    #: For `calibrate`'s own trials: by limit, a handicap in place of its level's.
    eased: Mapping[str, float] = field(default_factory=dict)
    #: The file that it came from.
    path: Path | None = None

    def __post_init__(self) -> None:
        if not all(isinstance(mood, Mood) for mood in self.moods):
            raise InputError("moods are written in a file; start from read_character(file, game)")

    @property
    def style_names(self) -> set[str]:
        """All that it sets, in any mood."""
        return set(self.style).union(*(mood.style for mood in self.moods))

    @property
    def key(self) -> str:
        """What it is called on a command line and in a dial file."""
        return (self.path.stem if self.path else self.name).lower()


def is_baseline(character: Character) -> bool:
    """Whether it is `idle`, `random` or `bot`, which are there to be measured against."""
    return character.mind in ("idle", "random") or (character.mind, character.key) == ("bot", "bot")


ACE = Character("Ace", "Plays in the game's own default style.")
BOT = Character("bot", "The game's own bot, as it is.", mind="bot")
IDLE = Character("idle", "Does nothing, or else the first move if it must.", mind="idle")
RANDOM = Character("random", "Makes a legal move at random.", without_level="top", mind="random")
