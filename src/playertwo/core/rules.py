"""Rules: the model of a game that a search uses."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, ClassVar, Generic, TypeAlias

from playertwo.core.errors import IllegalMoveError, InputError, RulesError, quote
from playertwo.core.params import Number
from playertwo.core.sandbox.naming import outline
from playertwo.core.scorer import Scorer
from playertwo.core.script import Script
from playertwo.core.variables import Move, State

Style: TypeAlias = Mapping[str, float]

_LONGEST_POSITION = 20_000
_LONGEST_NAME = 200  # as a replay's file allows
_MOVE_DEPTH = 2  # a move, and the pieces that it holds


class End(IntEnum):
    """The ways for a game to end with no winner."""

    DRAW = -1
    LOSS = -2  # a solo game that was lost


class Rules(ABC, Generic[State, Move]):
    """A game's moves and their results, in plain Python on your own objects.

    A state may be any object, and a move anything but None. No method may change the state that
    it is given; `MutableRules` are for that. A turn-based game writes the first five methods;
    the rest are optional.
    """

    #: The numbers that a character may set: a weight for each feature, and any that `reward` reads.
    #: One named like a search's own, such as `depth`, replaces that number's default and range.
    style: Sequence[Number] = ()
    #: How many play. It is 2 for rules that have `turn`, unless you say otherwise.
    seats = 1
    #: Set by `HiddenRules`. Other rules that set it are declined, since a search would cheat.
    hidden_information = False
    #: The search's name, if not the one that these rules would be given. See docs/searches.md.
    search = ""
    #: The game's own ways of choosing a move, by the name that a character's `mind` gives.
    #: Other Rules are a second model to search, with the same moves; see `adopt`.
    minds: ClassVar[Mapping[str, "Scorer | type[Script] | Rules"]] = {}
    #: The most positions that a search keeps, which bounds its memory.
    max_positions = 100_000
    #: Thinking speed in game time: the nodes that a modest machine searches in a millisecond.
    #: 0 takes the search's own guess.
    nodes_per_frame: float = 0
    #: A match is a draw after this many moves.
    move_limit = 1000
    #: A position in the notation of `parse_position`, and a line that explains the notation.
    example_position = "start"
    notation = "The moves so far, chance's too, with commas between; or 'start'."

    #: Whether a move changes the state that it is made on.
    _changes_states = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "turn" in vars(cls) and "seats" not in vars(cls) and cls.__module__ != _COMPILED:
            cls.seats = max(cls.seats, 2)

    def start(self) -> State:
        """The state in which a match begins."""
        raise RulesError(f"{type(self).__name__} needs start(self), which returns the first state")

    def turn(self, state: State) -> int:
        """The seat that is to move, from 0. It may be the one that has just moved."""
        return 0

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """The legal moves, always in the same order.

        An unfinished game needs at least one, so make a pass a move.
        """

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """A new state, after the move."""

    def outcome(self, state: State) -> int | None:
        """None while the game goes on; then the winner's seat, `End.DRAW` or `End.LOSS`."""
        return None

    # What gives characters their styles.

    def features(self, state: State, seat: int) -> Mapping[str, float]:
        """Named measures of a position, as `seat` sees it. Moods can read them too.

        The position's value is the sum of each feature times its weight, added in this order.
        """
        return {}

    def reward(self, state: State, move: Move, after: State, style: Style) -> Mapping[str, float]:
        """For the look-ahead: the named terms of what one move earns. They add up along a line."""
        return {}

    # Chance.

    def odds(self, state: State) -> Sequence[float]:
        """Where chance moves next, the relative odds of each of `moves`. Otherwise empty."""
        return ()

    # Help for a search.

    def forcing_moves(self, state: State) -> Sequence[Move]:
        """For alpha-beta: the moves, such as captures, that it plays out before it scores.

        If all the legal moves are forcing, it takes one of them to be compulsory.
        """
        return ()

    def known_wins(self, state: State) -> Mapping[Move, int]:
        """For alpha-beta: moves that are known to win, as from a table, and in how many moves."""
        return {}

    def follow_ups(self, state: State, last: bool) -> Sequence[Move]:
        """For the look-ahead, beam and roll-outs: the moves to try below the root. To go faster,
        leave out moves that cannot beat those that are kept.

        `last` means that none will follow them, and that the rules' own terms will score them.
        """
        return self.moves(state)

    def worth_deeper_look(self, state: State, move: Move, value: float) -> bool:
        """Whether the best move is so poor, or so final, that `max` should look a move further."""
        return False

    def adopt(self, state: Any) -> State:
        """Convert the game's position into this model's own state, for rules listed in `minds`."""
        return state  # type: ignore[no-any-return]

    def observation(self, state: State, seat: int) -> Any:
        """What a learning agent in `seat` is shown of a state: any numbers, text or containers."""
        return state

    def prepare(self) -> None:
        """Do any slow set-up now, so that no frame has to."""

    # Words and pictures.

    def move_name(self, move: Move) -> str:
        """The move as people and replays write it. Moves in one position need different names."""
        name = str(move)
        return outline(move, _MOVE_DEPTH) if " at 0x" in name or len(name) > _LONGEST_NAME else name

    def parse_position(self, text: str) -> State:
        """Read the game's one-line notation, raising InputError for a bad one."""
        return follow_moves(self, self.start(), text)

    def position_name(self, state: State) -> str:
        """A state in the notation of `parse_position`; empty if the game has none."""
        return ""

    def show(self, state: State) -> str:
        """A state as text, for play in a terminal."""
        return self.position_name(state) or str(state)

    def draw(self, canvas: Any, state: State) -> None:
        """Draw a state on a `playertwo.draw.Canvas`, 720 units square, to be in the arcade."""

    def spot(self, state: State, move: Move) -> tuple[float, float] | None:
        """Where on that canvas a person points to make a move. With None, it is in a list."""
        return None


_COMPILED = f"{__package__}.native.rules"  # its `turn` only passes on to a kernel


def parse_move(rules: Rules[Any, Move], state: Any, name: str) -> Move:
    """The legal move that has this name."""
    for move in rules.moves(state):
        if rules.move_name(move) == name:
            return move
    raise IllegalMoveError(f"{quote(name)} is not a legal move here")


def follow_moves(rules: Rules[State, Any], state: State, text: str) -> State:
    """The state after the moves that `text` names."""
    if len(text) > _LONGEST_POSITION:
        raise InputError(f"a position has at most {_LONGEST_POSITION:,} characters")
    rest = "" if text.strip().lower() == "start" else text.strip()
    while rest:
        over = rules.outcome(state) is not None
        moves = {} if over else {rules.move_name(move): move for move in rules.moves(state)}
        # A name may itself have commas or spaces in it, so the longest that fits is taken.
        fits = {name: found.end() for name in moves if name and (found := _loose(name).match(rest))}
        if not fits:
            legal = f"the legal ones are {', '.join(moves)}"[:200] if moves else "the game is over"
            raise IllegalMoveError(f"{quote(rest)} does not begin with a legal move; {legal}")
        name = max(fits, key=lambda name: (fits[name], rest.startswith(name)))
        state, rest = rules.play(state, moves[name]), rest[fits[name] :]
    return state


def _loose(name: str) -> re.Pattern[str]:
    """A move's name and the separator after it, whatever its letter case and inner spaces.

    A tuple's name also fits without its parentheses, which a shell would want quoted.
    """
    words = [re.escape(word) for word in re.findall(r"\w+|\S", name)]
    forms = [words]
    if len(words) > 2 and name.startswith("(") and name.endswith(")"):
        forms.append(words[1:-1])
    either = "|".join(r"\s*".join(form) for form in forms)
    return re.compile(rf"({either})([\s,]+|$)", re.IGNORECASE)
