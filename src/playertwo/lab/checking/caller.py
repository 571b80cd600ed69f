"""Calling a game's methods under watch, and noting the first thing that is wrong."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

from playertwo.core.errors import LeakError, RulesError, quote
from playertwo.core.model import Model
from playertwo.core.sandbox.difference import first_difference
from playertwo.core.sandbox.luck import Roll, present_luck
from playertwo.core.sandbox.moment import Moment
from playertwo.core.sandbox.naming import outline
from playertwo.core.sandbox.present import present
from playertwo.lab.checking.faults import Fault, Faults, Unsound, raised

NO_RANDOMNESS = (
    "depend on the state alone. Only a move, a frame or the start may roll dice, by `random`, "
    "NumPy, or a generator in the state"
)
#: The methods that may draw random numbers.
_MAY_ROLL = ("start", "first_deal", "play", "make", "tick", "reflex", "bot")

_LONGEST_STATE, _LONGEST_SHOWN, _SHOWN_DEPTH = 300, 600, 3
_ON_A_COPY = "work on a copy, such as copy.deepcopy(state), and leave the given one alone"


class Caller:
    """Calls the rules for `check`, and turns what goes wrong into a Fault."""

    def __init__(self, model: Model, faults: Faults) -> None:
        self.model = model
        self._faults = faults
        #: The state being tried, and the names of the moves that led to it if they are known.
        self.state: Any = None
        self.path: list[str] | None = None
        #: The dice and the clocks that each call meets, so that two calls can be compared.
        self.roll = Roll(0)
        self.moment = Moment()

    def ask(self, name: str, *args: Any) -> Any:
        """Call a method twice on a copy, and see that it is a pure function of its arguments."""
        given: list[Any] = []
        if args:
            state, others = self.model.copy_with(args[0], args[1:])
            given = [state, *others]
        before = self.model.snapshot(given[:1]).key
        result = self.call(name, *given)
        if self.model.snapshot(given[:1]).key != before:
            self.stop("changes-state", name, self.changes(args[0], given[0]), _ON_A_COPY)
        self.expect_same(name, result, self.call(name, *given))
        return result

    def call(self, name: str, *args: Any) -> Any:
        return self.watch(name, getattr(self.model.rules, name), *args)

    def call_on_each(self, name: str, arguments: Sequence[Any]) -> list[Any]:
        """Watching a call takes far longer than most calls do, so these are watched as one."""
        return self.watch(name, map, getattr(self.model.rules, name), arguments)  # type: ignore[no-any-return]

    def watch(self, name: str, function: Callable[..., Any], *args: Any) -> Any:
        """Call a function that stands for the method of this name."""
        luck = present_luck()
        luck.begin(self.roll)
        if present.world:
            present.world.moment = self.moment.copy()
        try:
            result = function(*args)
            if isinstance(result, Iterator):
                result = list(result)
        except LeakError:
            raise
        except RulesError as error:
            self.stop("contract", name, f"breaks a contract: {error}", "")
        except Exception as error:
            self.stop("raises", name, "", "", error)
        if luck.has_drawn and name not in _MAY_ROLL:
            self.stop(
                "random",
                name,
                "draws on a global random generator, or another",
                NO_RANDOMNESS,
            )
        return result

    def differ(self, one: Any, other: Any) -> str:
        """The place at which two values are known not to be the same; or else empty."""
        first, second = self.model.snapshot(one), self.model.snapshot(other)
        if not (first.complete and second.complete) or first.key == second.key:
            return ""
        return first_difference(one, other)

    def changes(self, state: Any, changed: Any) -> str:
        """The problem with a method that has changed its copy of the state."""
        place = self.differ(state, changed)
        where = "" if place in ("", "state") else f", in {place.removeprefix('state.')}"
        return f"changes the state that it is given{where}"

    def expect_same(self, name: str, one: Any, other: Any, given: str = "position") -> None:
        """Of what two calls of one method have made."""
        if place := self.differ(one, other):
            detail = "" if place == "state" else f", which differ in {place.removeprefix('state.')}"
            self.stop("random", name, f"gives two results for one {given}{detail}", NO_RANDOMNESS)

    def hold_to(self, name: str, contract: Callable[..., Any], *result: Any) -> Any:
        """Pass a method's result through one of the model's contracts."""
        try:
            return contract(self.model.traits, *result)
        except RulesError as error:
            problem, _, remedy = str(error).partition("() ")[2].partition("; ")
            self.stop("contract", name, problem, remedy)

    def stop(
        self, kind: str, name: str, problem: str, remedy: str, error: Exception | None = None
    ) -> NoReturn:
        function, position = f"{self.model.traits.name}.{name}()", self.position()
        crash = raised(function, error, position) if error else None
        if crash and not problem:
            self._faults.add(crash)
        else:
            trace = crash.traceback if crash else ""
            self._faults.add(Fault(kind, function, problem, remedy, position, trace))
        raise Unsound

    def position(self) -> str:
        if self.state is None:
            return "start"
        try:
            text = repr(self.state)
            text = outline(self.state, _SHOWN_DEPTH) if " at 0x" in text else text
            state = " ".join(text.split())[:_LONGEST_STATE]
        except RecursionError:
            state = quote(self.state)
        if self.path is None:
            return self.model.rules.position_name(self.state) or state
        moves = ",".join(self.path)
        if len(moves) > _LONGEST_SHOWN:
            return f"{state}, after {len(self.path)} moves"
        return f"{moves} (the state {state})" if moves else "start"
