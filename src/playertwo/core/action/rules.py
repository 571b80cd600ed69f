"""ActionRules: the few functions that attach an existing action game."""

import functools
import itertools
import operator
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from playertwo.core.buttons import Buttons, Combo
from playertwo.core.params import Number
from playertwo.core.rules import Rules
from playertwo.core.sandbox.keys import Keys, keys_for
from playertwo.core.sandbox.sandbox import sandbox_of
from playertwo.core.sandbox.world import World


class ActionRules(ABC):
    """Attaches a real-time game as it is. An opponent presses buttons on copies of it.

    A *match* is your game's own object, and a *board* is one seat's part of it. With `decision` and
    `pose`, it steers one thing after another into place; see docs/action-games.md. With neither,
    it steers all the time; see docs/real-time.md.
    """

    #: Each button's key or action in your game; or a list with such a dict for each seat.
    controls: Mapping[Buttons, Any] | Sequence[Mapping[Buttons, Any]]
    #: The button that finishes a move, such as a drop. With none, it waits for the move to end.
    drop = Buttons.NONE
    #: The buttons to steer with. Left empty, they are all the others in `controls`.
    steering: Sequence[Buttons] = ()
    #: If it is steered all the time: what to try, such as chords and Combos. Left empty, that is
    #: nothing, and each button alone.
    buttons: Sequence[Buttons | Combo] = ()
    #: A weight for each feature.
    style: Sequence[Number] = ()
    #: Rules of your own to search in place of trying buttons. Their moves are poses.
    model: Rules | None = None
    #: The classes and modules whose own variables are part of a match.
    shared: Sequence[Any] = ()
    seats = 2
    fps = 60.0
    #: A match is a draw after this long.
    seconds_limit = 600.0
    #: Of the surface that `draw` is given.
    size = (960, 720)

    @abstractmethod
    def start(self, seed: int) -> Any:
        """A new match. Python's and NumPy's global generators have been seeded already."""

    @abstractmethod
    def step(self, match: Any, keys: Sequence[Keys]) -> None:
        """Advance the match by one frame, with each seat's keys."""

    @abstractmethod
    def outcome(self, match: Any) -> int | None:
        """None while the match goes on; then the winner's seat, `End.DRAW` or `End.LOSS`."""

    @abstractmethod
    def board(self, match: Any, seat: int) -> Any:
        """The seat's own part of the match, which the methods below are given."""

    def decision(self, board: Any) -> object:
        """Something that is new with each decision, such as the falling piece or a count of
        pieces. None while there is nothing to steer."""
        raise NotImplementedError

    def pose(self, board: Any) -> Hashable:
        """What the buttons steer, such as (column, rotation). Leave out what changes by itself."""
        raise NotImplementedError

    def features(self, board: Any) -> Mapping[str, float]:
        """Named measures of a board, after a move. Moods can read them too."""
        return {}

    def step_board(self, board: Any, keys: Keys) -> None:
        """Advance one board alone. With it, a try copies only that board, which is much quicker."""
        raise NotImplementedError

    def row(self, board: Any) -> Hashable:
        """How far the piece has fallen. It is needed only to slide pieces under overhangs."""
        return None

    def position(self, board: Any) -> Any:
        """The state of `model` for a copy of a board."""
        return board

    def draw(self, surface: Any, match: Any) -> None:  # noqa: B027 (optional)
        """Draw the match on a pygame surface, for the arcade and for replays."""


def has(rules: ActionRules, method: str) -> bool:
    return getattr(type(rules), method) is not getattr(ActionRules, method)


def is_steered(rules: ActionRules) -> bool:
    return not (has(rules, "decision") or has(rules, "pose"))


def match_world(rules: ActionRules, seed: int) -> World:
    """It starts with the shared variables that the first one found."""
    sandbox = sandbox_of(rules)
    world = sandbox.match(seed, rules.fps)
    if sandbox.shared:
        with world:
            variables = sandbox.first_variables()
        world.variables = variables
    return world


class Controls:
    """One seat's."""

    def __init__(self, rules: ActionRules, seat: int) -> None:
        given = rules.controls
        table = given if isinstance(given, Mapping) else given[seat]
        self.steering = [int(each) for each in rules.steering or table if each != rules.drop]
        #: From the buttons that are held, and those that were on the frame before.
        self.keys = functools.cache(functools.partial(keys_for, table))


@functools.lru_cache(maxsize=64)
def controls_of(rules: ActionRules, seat: int) -> Controls:
    return Controls(rules, seat)


def stack_features(rows: Iterable[Iterable[object]]) -> dict[str, int]:
    """The usual measures of a stack of blocks, from its rows, top first. An empty cell is false.

    `holes` are empty cells under a block, `bumps` the steps from column to column, and `height`
    that of the tallest.
    """
    columns = [list(itertools.dropwhile(operator.not_, each)) for each in zip(*rows, strict=True)]
    heights = [len(column) for column in columns]
    return {
        "holes": sum(not cell for column in columns for cell in column),
        "bumps": sum(abs(left - right) for left, right in itertools.pairwise(heights)),
        "height": max(heights, default=0),
    }
