"""Rules that run as machine code."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from playertwo.core.errors import IllegalMoveError, RulesError, quote
from playertwo.core.hidden import DEALT_NOTATION, follow_deal
from playertwo.core.native.function import Compiled, StandInError, label_of
from playertwo.core.real_time import RealTimeRules
from playertwo.core.rules import End, Rules, Style

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
else:
    Array = Any  # NumPy is not imported until it is needed

_LINKED = ("label", "_native", "_declared", "_prepared", "_programs")


def _stand_still(state: Array, move: int) -> None:
    return None


def _hide_nothing(state: Array, seat: int) -> None:
    return None


def _deal_nothing(view: Array, seat: int, seed: int) -> None:
    return None


def _never_over(state: Array) -> int | None:
    return None


def _first_seat(state: Array) -> int:
    return 0


def _none(state: Array, out: Array) -> int:
    return 0


def _no_features(state: Array, seat: int) -> tuple[float, ...]:
    return ()


def _no_points(state: Array, seat: int) -> float:
    return 0.0


def _no_reward(state: Array, move: int, after: Array, style: Any) -> tuple[float, ...]:
    return ()


@dataclass(frozen=True)
class Kernel:
    """The functions of CompiledRules. Each mirrors the method of Rules with its name."""

    #: (state, out): write the moves into `out`, and return how many.
    moves: Callable[[Array, Array], int]
    #: (state, move): change `state`, which is a copy.
    play: Callable[[Array, int], None] = _stand_still
    outcome: Callable[[Array], int | None] = _never_over
    #: (state, seat): a tuple in the order of `feature_names`.
    features: Callable[[Array, int], tuple[float, ...]] = _no_features
    #: (state, move, after, style): a tuple in the order of `reward_names`. Read `style["name"]`.
    reward: Callable[[Array, int, Array, Any], tuple[float, ...]] = _no_reward
    turn: Callable[[Array], int] = _first_seat
    #: Both (state, out), as `moves`. For the odds, `out` holds floats.
    odds: Callable[[Array, Array], int] = _none
    forcing_moves: Callable[[Array, Array], int] = _none
    #: (state, last, out): as `moves`.
    follow_ups: Callable[[Array, bool, Array], int] | None = None
    #: (state, pads, luck): for real-time rules, in place of `play`.
    tick: Callable[[Array, Array, float], None] | None = None
    #: (state, seat): as `Points.points`, for a game that is played for them.
    points: Callable[[Array, int], float] = _no_points
    #: With hidden information. Each changes a copy of the state: (state, seat) wipes what the seat
    #: cannot see, (view, seat, seed) fills that in at random, and (state, seed) shuffles `start`.
    view: Callable[[Array, int], None] = _hide_nothing
    deal: Callable[[Array, int, int], None] = _deal_nothing
    first_deal: Callable[[Array, int], None] = _stand_still
    #: (state, event): for chance in a game of simultaneous moves.
    roll: Callable[[Array, int], None] = _stand_still

    def own(self) -> dict[str, Callable[..., Any]]:
        """The functions that were given, by name."""
        return {
            name: each for name, each in vars(self).items() if each is not vars(Kernel).get(name)
        }


class CompiledRules(Rules[Array, int]):
    """Rules whose state is a small one-dimensional array, and whose moves are integers.

    A subclass sets `kernel` and the sizes. It has all the methods of plain Rules.
    """

    kernel: Kernel
    #: The length and NumPy type of a state.
    state_size: int
    state_type = "int64"
    #: If not 0, alpha-beta takes states to be the same when this many first items are. It leaves
    #: out counters, such as that of a draw rule, at the price of some exactness near their limits.
    key_size = 0
    #: The length of `out`: the most moves that any position has.
    max_moves = 256
    feature_names: Sequence[str] = ()
    reward_names: Sequence[str] = ()
    #: As for `compiled`. Turn it off for speed once the rules are well tested.
    checked = True

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kernel" in vars(cls) and "seats" not in vars(cls) and "turn" in cls.kernel.own():
            cls.seats = max(cls.seats, 2)
        if "kernel" in vars(cls) and "view" in cls.kernel.own():
            cls.hidden_information = True
            cls.notation = vars(cls).get("notation", DEALT_NOTATION)

    def __init__(self) -> None:
        for needed in ("kernel", "state_size"):
            if not hasattr(self, needed):
                raise RulesError(f"{type(self).__name__} needs the class attribute `{needed}`")
        if not {"play", "tick"} & self.kernel.own().keys():
            raise RulesError(f"{type(self).__name__}: the kernel needs `play`")
        if len({"view", "deal"} & self.kernel.own().keys()) == 1:
            raise RulesError(f"{type(self).__name__}: the kernel needs both `view` and `deal`")
        self._link()

    def __getstate__(self) -> dict[str, Any]:
        """All but the machine code, which cannot be sent."""
        return {name: value for name, value in vars(self).items() if name not in _LINKED}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._link()

    def _link(self) -> None:
        kernel = self.kernel
        self.label = label_of(getattr(kernel.moves, "py_func", kernel.moves))
        functions = {field.name: getattr(kernel, field.name) for field in fields(kernel)}
        self._native = {name: self.compile(each) for name, each in functions.items() if each}
        for native in self._native.values():
            native.may_stand_in = True
        self._declared = kernel.own().keys()
        self._prepared = False
        #: Each search's loop, compiled with the kernel. All opponents on these rules share them.
        self._programs: dict[Any, Callable[..., Any]] = {}

    def compile(self, function: Callable[..., Any]) -> Compiled[..., Any]:
        """Compile a function that works on these rules' states."""
        return Compiled(function, self.checked, self.label)

    def new_state(self) -> Array:
        """A state that is all zeros."""
        import numpy as np

        return np.zeros(self.state_size, self.state_type)

    def start(self) -> Array:
        return self.new_state()

    def first_deal(self, random: Random) -> Array:
        """As `HiddenRules.first_deal`."""
        return self.changed_by("first_deal", self.start(), random.getrandbits(32))

    def parse_position(self, text: str) -> Array:
        return follow_deal(self, text) if self.hidden_information else super().parse_position(text)

    def turn(self, state: Array) -> int:
        return int(self._call("turn", self.own(state))) if "turn" in self._declared else 0

    def moves(self, state: Array) -> list[int]:
        return self._listed("moves", "int64", self.own(state))

    def odds(self, state: Array) -> list[float]:
        return self._listed("odds", "float64", self.own(state)) if "odds" in self._declared else []

    def forcing_moves(self, state: Array) -> list[int]:
        if "forcing_moves" not in self._declared:
            return []
        return self._listed("forcing_moves", "int64", self.own(state))

    def follow_ups(self, state: Array, last: bool) -> list[int]:
        if "follow_ups" not in self._declared:
            return self.moves(state)
        return self._listed("follow_ups", "int64", self.own(state), last)

    def play(self, state: Array, move: int) -> Array:
        if move not in self.moves(state):
            raise IllegalMoveError(f"{quote(move)} is not a legal move here")
        return self.play_listed(state, move)

    def play_listed(self, state: Array, move: int) -> Array:
        """As `play`, for a move that is known to be legal."""
        return self.changed_by("play", state, move)

    def changed_by(self, name: str, state: Array, *args: Any) -> Array:
        """A copy of the state, after one of the kernel's functions that change it."""
        after = state.copy()
        try:
            self._native[name](after, *args)
        except StandInError:
            return self.changed_by(name, state, *args)
        except Exception as error:
            self._native[name].retrace(error, state.copy(), *args)
            raise
        return after

    def outcome(self, state: Array) -> int | None:
        result: int | None = self._call("outcome", self.own(state))
        return End(result) if result in (End.DRAW, End.LOSS) else result

    def features(self, state: Array, seat: int) -> Mapping[str, float]:
        return self._named("features", self.feature_names, self.own(state), seat)

    def reward(self, state: Array, move: int, after: Array, style: Style) -> Mapping[str, float]:
        packed = self.pack(style)[0]
        return self._named("reward", self.reward_names, self.own(state), move, after, packed)

    def pack(self, style: Style) -> Array:
        """The style as an array of one record, which compiled code can read by name."""
        import numpy as np

        names = tuple(number.name for number in self.style)
        values = np.array([style[name] for name in names] or [0], np.float64)
        packed: Array = values.view(_record_of(names))
        return packed

    def own(self, state: Any) -> Array:
        """`state`, once it is known to be an array that the kernel can safely be given."""
        if getattr(state, "shape", None) != (self.state_size,) or state.dtype != self.state_type:
            raise RulesError(
                f"{type(self).__name__} needs a state of {self.state_size} {self.state_type} "
                f"items, such as new_state() gives, not {quote(state)}"
            )
        return state  # type: ignore[no-any-return]

    def prepare(self) -> None:
        if self._prepared:
            return
        state = self.parse_position(self.example_position)
        for method in (self.outcome, self.turn, self.odds, self.forcing_moves):
            method(state)
        self.features(state, 0)
        if "points" in self._declared:
            self._call("points", state, 0)
        self.follow_ups(state, True)
        if "deal" in self._declared:
            self.changed_by("deal", self.changed_by("view", state, 0), 0, 0)
        defaults = {number.name: number.default for number in self.style}
        for move in self.moves(state)[:1]:
            self.reward(state, move, self.play(state, move), defaults)
        self._prepared = True

    def _call(self, name: str, *args: Any) -> Any:
        try:
            return self._native[name](*args)
        except StandInError:
            return self._call(name, *args)
        except Exception as error:
            self._native[name].retrace(error, *args)
            raise

    def _listed(self, name: str, kind: str, *args: Any) -> list[Any]:
        import numpy as np

        out = np.empty(self.max_moves, kind)
        count = self._call(name, *args, out)
        if not isinstance(count, int | np.integer) or not 0 <= count <= self.max_moves:
            raise RulesError(
                f"{type(self).__name__}: the kernel's {name}() returned {quote(count)}; it must "
                f"return how many it wrote into `out`, from 0 to max_moves ({self.max_moves})"
            )
        return out[:count].tolist()  # type: ignore[no-any-return]

    def _named(self, name: str, names: Sequence[str], *args: Any) -> dict[str, float]:
        values = self._call(name, *args)
        if not isinstance(values, tuple) or len(values) != len(names):
            raise RulesError(
                f"{type(self).__name__}: the kernel's {name}() returned {quote(values)}; "
                f"it must return a tuple with one number for each of {tuple(names)}"
            )
        return dict(zip(names, map(float, values), strict=True))


@functools.cache
def _record_of(names: tuple[str, ...]) -> Any:
    import numpy as np

    return np.dtype([(name, np.float64) for name in names or ("",)])


class CompiledRealTimeRules(CompiledRules, RealTimeRules[Array]):  # type: ignore[misc]
    """Real-time rules whose kernel has `tick`, and whose `moves` lists the buttons to try."""

    def tick(self, state: Array, pads: Sequence[int], luck: float) -> None:
        import numpy as np

        before, held = self.own(state).copy(), np.array(pads, np.int64)
        try:
            self._native["tick"](state, held, luck)
        except StandInError:
            state[:] = before
            self.tick(state, pads, luck)
        except Exception as error:
            self._native["tick"].retrace(error, before, held, luck)
            raise

    def copy(self, state: Array) -> Array:
        return state.copy()

    def play_listed(self, state: Array, move: int) -> Array:
        return self.hold(state, 0, [move])
