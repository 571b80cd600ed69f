"""The small formulas in character files, such as `queue >= 4 or lives_lost > 0`.

They are parsed into arithmetic on named numbers and never executed, so a file stays data.
"""

import ast
import math
import operator
import warnings
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from playertwo.core.errors import InputError, Problems, quote, unknown
from playertwo.core.params import normal_name
from playertwo.core.states.copying import Immutable

MAX_LENGTH = 300

_Term: TypeAlias = Callable[[Mapping[str, float]], float]


def _or_zero(divide: Callable[[float, float], float]) -> Callable[[float, float], float]:
    return lambda a, b: divide(a, b) if b else 0.0


_ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _or_zero(operator.truediv),
    ast.FloorDiv: _or_zero(operator.floordiv),
    ast.Mod: _or_zero(operator.mod),
}
_COMPARISONS: dict[type, Callable[[float, float], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_FUNCTIONS = ("min", "max", "abs", "streak")
_ALLOWED = "numbers, signals, + - * / // %, comparisons, and, or, not, min, max, abs and streak"


@dataclass(frozen=True)
class Formula(Immutable):
    text: str
    evaluate: _Term = field(compare=False, repr=False)
    #: The names of the signals and moods that it was parsed with.
    names: tuple[Collection[str], Collection[str]] = field(compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return parse_formula, (self.text, *self.names)


def streak_signal(mood: str) -> str:
    """The name under which `streak(mood)` looks up its value."""
    return f"streak({normal_name(mood)})"


def parse_formula(source: object, signals: Collection[str], moods: Collection[str]) -> Formula:
    """Read a formula, or a plain number or boolean. Reports every unknown name in it."""
    if not isinstance(source, str | int | float):
        raise InputError(f"{quote(source)} is not a formula; write one in quotes")
    text = " ".join(str(source).lower().split())
    if len(text) > MAX_LENGTH:
        raise InputError(f"a formula may have at most {MAX_LENGTH} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        lone_equals = "=" in text and not any(sign in text for sign in ("==", "<=", ">=", "!="))
        hint = "; compare with ==, <= or >=" if lone_equals else f"; use {_ALLOWED}"
        raise InputError(f"cannot read the formula {quote(source)}{hint}") from None
    builder = _Builder(signals, moods)
    term = builder.build(tree)
    builder.problems.raise_any()
    return Formula(text, term, (tuple(signals), tuple(moods)))


class _Builder:
    def __init__(self, signals: Collection[str], moods: Collection[str]) -> None:
        self._signals = {normal_name(signal): signal for signal in signals}
        self._moods = moods
        self.problems = Problems()

    def build(self, node: ast.expr) -> _Term:
        with self.problems.at():
            return self._build(node)
        return _constant(0.0)

    def _build(self, node: ast.expr) -> _Term:
        match node:
            case ast.Constant(value=int() | float() as number) if abs(number) < 1e300:
                return _constant(float(number))
            case ast.Name(id="true" | "false" as word):
                return _constant(float(word == "true"))
            case ast.Name(id=name):
                if name not in self._signals:
                    raise unknown("signal", name, self._signals.values())
                return operator.itemgetter(self._signals[name])
            case ast.UnaryOp(op=ast.Not() | ast.USub() as sign, operand=operand):
                apply: Any = operator.not_ if isinstance(sign, ast.Not) else operator.neg
                inner = self.build(operand)
                return lambda values: apply(inner(values))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return _pair(_ARITHMETIC[type(op)], self.build(left), self.build(right))
            case ast.Compare(ops=ops) if all(type(op) in _COMPARISONS for op in ops):
                sides = [self.build(side) for side in (node.left, *node.comparators)]
                tests = zip(ops, sides, sides[1:], strict=False)
                return _over(all, [_pair(_COMPARISONS[type(op)], a, b) for op, a, b in tests])
            case ast.BoolOp(op=op, values=parts):
                return _over(all if isinstance(op, ast.And) else any, list(map(self.build, parts)))
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                return self._call(name, args)
        raise InputError(f"{quote(ast.unparse(node))} is not allowed; use {_ALLOWED}")

    def _call(self, name: str, args: list[ast.expr]) -> _Term:
        match name, args:
            case "min" | "max", [_, _, *_]:
                return _over(min if name == "min" else max, list(map(self.build, args)))
            case "abs", [only]:
                inner = self.build(only)
                return lambda values: math.fabs(inner(values))
            case "streak", [ast.Name(id=mood) | ast.Constant(value=str() as mood)]:
                if normal_name(mood) not in map(normal_name, self._moods):
                    raise unknown("mood", mood, self._moods)
                return operator.itemgetter(streak_signal(mood))
        if name not in _FUNCTIONS:
            raise unknown("function", name, _FUNCTIONS)
        wanted = {"abs": "one number", "streak": "the name of a mood"}.get(name, "several numbers")
        raise InputError(f"{name}() takes {wanted}")


def _constant(number: float) -> _Term:
    return lambda values: number


def _pair(combine: Callable[[float, float], float], left: _Term, right: _Term) -> _Term:
    return lambda values: combine(left(values), right(values))


def _over(combine: Callable[[list[float]], float], terms: list[_Term]) -> _Term:
    if len(terms) == 1:
        return terms[0]
    return lambda values: combine([term(values) for term in terms])
