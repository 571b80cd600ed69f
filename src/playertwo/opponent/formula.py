"""The small formulas in character files, such as `queue >= 4 or lives_lost > 0`.

They are parsed into arithmetic on named numbers and never executed, so a file stays data.
"""

import ast
import math
import operator
import warnings
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from playertwo.core.errors import InputError, Problems, quote, unknown
from playertwo.core.params import normal_name
from playertwo.core.sandbox.uncopied import Immutable

MAX_LENGTH = 300

#: A number; the name of a signal; or a list of an operation and its operands, as [">", "queue", 4].
Tree: TypeAlias = "float | str | list[Tree]"
_Term: TypeAlias = Callable[[Mapping[str, float]], float]


def _or_zero(divide: Callable[[float, float], float]) -> Callable[[float, float], float]:
    return lambda a, b: divide(a, b) if b else 0.0


_SIGNS = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
_OF_ONE: dict[str, Callable[[float], float]] = {
    "not": operator.not_,
    "negative": operator.neg,
    "abs": math.fabs,
}
_OF_TWO: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _or_zero(operator.truediv),
    "//": _or_zero(operator.floordiv),
    "%": _or_zero(operator.mod),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_OF_MANY: dict[str, Callable[[list[float]], float]] = {
    "and": all,
    "or": any,
    "min": min,
    "max": max,
}
_FUNCTIONS = ("min", "max", "abs", "streak")
_ALLOWED = "numbers, signals, + - * / // %, comparisons, and, or, not, min, max, abs and streak"


@dataclass(frozen=True)
class Formula(Immutable):
    """A parsed formula, which can be evaluated on a mood's signals."""

    text: str
    tree: Tree = field(compare=False, repr=False)
    evaluate: _Term = field(compare=False, repr=False)
    #: The names of the signals and moods that it was parsed with.
    names: tuple[Collection[str], Collection[str]] = field(compare=False, repr=False)

    def __reduce__(self) -> tuple[object, ...]:
        return parse_formula, (self.text, *self.names)


def streak_signal(mood: str) -> str:
    """The name under which `streak(mood)` looks up its value."""
    return f"streak({mood.lower()})"


def parse_formula(source: object, signals: Collection[str], moods: Collection[str]) -> Formula:
    """Read a formula, or a plain number or boolean. Reports every unknown name in it."""
    if not isinstance(source, str | int | float):
        raise InputError(f"{quote(source)} is not a formula; write one in quotes")
    text = " ".join(str(source).lower().split())
    if len(text) > MAX_LENGTH:
        raise InputError(f"a formula may have at most {MAX_LENGTH} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            syntax = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        lone_equals = "=" in text and not any(sign in text for sign in ("==", "<=", ">=", "!="))
        hint = "; compare with ==, <= or >=" if lone_equals else f"; use {_ALLOWED}"
        raise InputError(f"cannot read the formula {quote(source)}{hint}") from None
    builder = _Builder(signals, moods)
    tree = builder.build(syntax)
    builder.problems.raise_any()
    return Formula(text, tree, _term(tree), (tuple(signals), tuple(moods)))


class _Builder:
    """Turns Python's syntax tree into a formula's, and refuses anything else."""

    def __init__(self, signals: Collection[str], moods: Collection[str]) -> None:
        self._signals = {normal_name(signal): signal for signal in signals}
        self._moods = moods
        self.problems = Problems()

    def build(self, node: ast.expr) -> Tree:
        with self.problems.at():
            return self._build(node)
        return 0.0

    def _build(self, node: ast.expr) -> Tree:
        match node:
            case ast.Constant(value=int() | float() as number) if abs(number) < 1e300:
                return float(number)
            case ast.Name(id="true" | "false" as word):
                return float(word == "true")
            case ast.Name(id=name):
                if name not in self._signals:
                    raise unknown("signal", name, self._signals.values())
                return self._signals[name]
            case ast.UnaryOp(op=ast.Not() | ast.USub() as sign, operand=operand):
                return ["not" if isinstance(sign, ast.Not) else "negative", self.build(operand)]
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _SIGNS:
                return [_SIGNS[type(op)], self.build(left), self.build(right)]
            case ast.Compare(ops=ops) if all(type(op) in _SIGNS for op in ops):
                sides = [self.build(side) for side in (node.left, *node.comparators)]
                pairs = zip(ops, sides, sides[1:], strict=False)
                tests: list[Tree] = [[_SIGNS[type(op)], a, b] for op, a, b in pairs]
                return ["and", *tests] if len(tests) > 1 else tests[0]
            case ast.BoolOp(op=op, values=parts):
                return ["and" if isinstance(op, ast.And) else "or", *map(self.build, parts)]
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                return self._call(name, args)
        raise InputError(f"{quote(ast.unparse(node))} is not allowed; use {_ALLOWED}")

    def _call(self, name: str, args: list[ast.expr]) -> Tree:
        match name, args:
            case ("min" | "max", [_, _, *_]) | ("abs", [_]):
                return [name, *map(self.build, args)]
            case "streak", [ast.Name(id=mood) | ast.Constant(value=str() as mood)]:
                for known in self._moods:
                    if normal_name(known) == normal_name(mood):
                        return streak_signal(known)
                raise unknown("mood", mood, self._moods)
        if name not in _FUNCTIONS:
            raise unknown("function", name, _FUNCTIONS)
        wanted = {"abs": "one number", "streak": "the name of a mood"}.get(name, "several numbers")
        raise InputError(f"{name}() takes {wanted}")


def _term(tree: Tree) -> _Term:
    if isinstance(tree, str):
        return operator.itemgetter(tree)
    if not isinstance(tree, list):
        return lambda values: tree
    name, terms = str(tree[0]), list(map(_term, tree[1:]))
    if name in _OF_ONE:
        apply, only = _OF_ONE[name], terms[0]
        return lambda values: apply(only(values))
    if name in _OF_TWO:
        combine, (left, right) = _OF_TWO[name], terms
        return lambda values: combine(left(values), right(values))
    gather = _OF_MANY[name]
    return lambda values: gather([term(values) for term in terms])
