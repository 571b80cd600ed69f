"""Rules that run as machine code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from playertwo.core.errors import IllegalMoveError, RulesError, quote
from playertwo.core.native.function import compiled, label_of
from playertwo.core.rules import End, Rules, Style

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
else:
    Array = Any  # NumPy is not imported until it is needed


def _never_over(state: Array) -> int | None:
    return None


def _no_features(state: Array, seat: int) -> tuple[float, ...]:
    return ()


def _no_reward(state: Array, move: int, after: Array, style: Any) -> tuple[float, ...]:
    return ()


@dataclass(frozen=True)
class Kernel:
    """The functions of CompiledRules. Each mirrors the method of Rules with its name."""

    #: (state, out): write the moves into `out`, and return how many.
    moves: Callable[[Array, Array], int]
    #: (state, move): change `state`, which is a copy.
    play: Callable[[Array, int], None]
    outcome: Callable[[Array], int | None] = _never_over
    #: (state, seat): a tuple in the order of `feature_names`.
    features: Callable[[Array, int], tuple[float, ...]] = _no_features
    #: (state, move, after, style): a tuple in the order of `reward_names`. Read `style["name"]`.
    reward: Callable[[Array, int, Array, Any], tuple[float, ...]] = _no_reward
    #: (state, last, out): as `moves`.
    follow_ups: Callable[[Array, bool, Array], int] | None = None


class CompiledRules(Rules[Array, int]):
    """Rules whose state is a small one-dimensional array, and whose moves are integers.

    A subclass sets `kernel` and the sizes. It has all the methods of plain Rules.
    """

    kernel: Kernel
    #: The length and NumPy type of a state.
    state_size: int
    state_type = "int64"
    #: The most moves that any position has.
    max_moves = 256
    feature_names: Sequence[str] = ()
    reward_names: Sequence[str] = ()
    #: As for `compiled`. Turn it off for speed once the rules are well tested.
    checked = True
    nodes_per_frame = 10_000

    def __init__(self) -> None:
        kernel = self.kernel
        self.label = label_of(getattr(kernel.play, "py_func", kernel.play))
        self._moves = self.compile(kernel.moves)
        self._play = self.compile(kernel.play)
        self._outcome = self.compile(kernel.outcome)
        self._features = self.compile(kernel.features)
        self._reward = self.compile(kernel.reward)
        self._follow_ups = kernel.follow_ups and self.compile(kernel.follow_ups)
        self._prepared = False

    def compile(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Compile a function that works on these rules' states."""
        return compiled(function, checked=self.checked, label=self.label)

    def new_state(self) -> Array:
        """A state that is all zeros."""
        import numpy as np

        return np.zeros(self.state_size, self.state_type)

    def moves(self, state: Array) -> list[int]:
        return self._listed(self._moves, self.own(state))

    def follow_ups(self, state: Array, last: bool) -> list[int]:
        if self._follow_ups is None:
            return self.moves(state)
        return self._listed(self._follow_ups, self.own(state), last)

    def play(self, state: Array, move: int) -> Array:
        if move not in self.moves(state):
            raise IllegalMoveError(f"{quote(move)} is not a legal move here")
        return self.play_listed(state, move)

    def play_listed(self, state: Array, move: int) -> Array:
        """As `play`, for a move that is known to be legal."""
        after = state.copy()
        self._play(after, move)
        return after

    def outcome(self, state: Array) -> int | None:
        result: int | None = self._outcome(self.own(state))
        return End(result) if result is not None and result < 0 else result

    def features(self, state: Array, seat: int) -> Mapping[str, float]:
        return self._named("features", self.feature_names, self._features(self.own(state), seat))

    def reward(self, state: Array, move: int, after: Array, style: Style) -> Mapping[str, float]:
        terms = self._reward(self.own(state), move, self.own(after), self.pack(style)[0])
        return self._named("reward", self.reward_names, terms)

    def pack(self, style: Style) -> Array:
        """The style as an array of one record, which compiled code can read by name."""
        import numpy as np

        fields = [(number.name, np.float64) for number in self.style] or [("", np.float64)]
        packed = np.zeros(1, fields)
        for number in self.style:
            packed[number.name] = style[number.name]
        return packed

    def own(self, state: Any) -> Array:
        """`state`, once it is known to be an array that the kernel can safely be given."""
        if getattr(state, "shape", None) != (self.state_size,) or state.dtype != self.state_type:
            raise RulesError(
                f"{type(self).__name__} needs a state of {self.state_size} {self.state_type} "
                f"items, such as new_state() gives, not {quote(state)}"
            )
        return state  # type: ignore[no-any-return]

    def example(self) -> Array:
        """A position with a legal move, on which the kernel is first tried."""
        if self.example_position:
            return self.parse_position(self.example_position)
        return self.new_state()

    def prepare(self) -> None:
        if self._prepared:
            return
        state = self.example()
        self.outcome(state)
        self.features(state, 0)
        self.follow_ups(state, True)
        defaults = {number.name: number.default for number in self.style}
        for move in self.moves(state)[:1]:
            self.reward(state, move, self.play(state, move), defaults)
        self._prepared = True

    def _listed(self, function: Callable[..., int], *args: Any) -> list[int]:
        import numpy as np

        out = np.empty(self.max_moves, np.int64)
        moves: list[int] = out[: function(*args, out)].tolist()
        return moves

    def _named(self, what: str, names: Sequence[str], values: Any) -> dict[str, float]:
        if not isinstance(values, tuple) or len(values) != len(names):
            raise RulesError(
                f"{type(self).__name__}: the kernel's {what}() returned {quote(values)}; "
                f"it must return a tuple with one number for each of {tuple(names)}"
            )
        return dict(zip(names, map(float, values), strict=True))
