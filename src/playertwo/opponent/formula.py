"""The small formulas in character files, such as `queue >= 4 or lives_lost > 0`.

They are parsed into arithmetic on named numbers and never executed, so a file stays data.
"""

import ast
import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from playertwo.core.errors import InputError, Problems, quote, unknown
from playertwo.core.params import normal_name
from playertwo.core.sandbox.uncopied import Immutable

MAX_LENGTH = 300

#: A number; the name of a signal; or a list of an operation and its operands, as [">", "queue", 4].
Tree: TypeAlias = "float | str | list[Tree]"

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
_FUNCTIONS = ("min", "max", "abs", "streak")
_ALLOWED = "numbers, signals, + - * / // %, comparisons, and, or, not, min, max, abs and streak"


class Term(NamedTuple):
    """A number, a signal, or an operation on other terms."""

    operation: str
    number: float
    signal: str
    operands: Sequence["Term"]


@dataclass(frozen=True)
class Formula(Immutable):
    """A parsed formula, which can be evaluated on a mood's signals."""

    text: str
    tree: Tree = field(compare=False, repr=False)
    term: Term = field(compare=False, repr=False)
    #: The names of the signals and moods that it was parsed with.
    names: tuple[Collection[str], Collection[str]] = field(compare=False, repr=False)

    def __reduce__(self) -> tuple[object, ...]:
        return parse_formula, (self.text, *self.names)

    def evaluate(self, signals: Mapping[str, float]) -> float:
        """True is 1, and dividing by 0 gives 0."""
        return _value(self.term, signals)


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


def _term(tree: Tree) -> Term:
    if isinstance(tree, str):
        return Term("signal", 0.0, tree, ())
    if isinstance(tree, list):
        return Term(str(tree[0]), 0.0, "", tuple(map(_term, tree[1:])))
    return Term("number", tree, "", ())


def _value(term: Term, signals: Mapping[str, float]) -> float:
    operation, operands = term.operation, term.operands
    if not operands:
        return signals.get(term.signal, 0.0) if term.signal else term.number
    result = _value(operands[0], signals)
    for index in range(1, len(operands)):
        result = _combined(operation, result, _value(operands[index], signals))
    if len(operands) > 1:
        return result
    if operation == "not":
        return not result
    return abs(result) if operation == "abs" else -result


def _combined(operation: str, a: float, b: float) -> float:
    if operation in (">", "<="):
        return (a > b) == (operation == ">")
    if operation in ("<", ">="):
        return (a < b) == (operation == "<")
    if operation in ("==", "!="):
        return (a == b) == (operation == "==")
    if operation in ("and", "or"):
        return a != 0 and b != 0 if operation == "and" else a != 0 or b != 0
    if operation in ("+", "-"):
        return a + b if operation == "+" else a - b
    if operation in ("min", "max"):
        return min(a, b) if operation == "min" else max(a, b)
    if operation == "*":
        return a * b
    if not b:
        return 0.0
    return a / b if operation == "/" else a // b if operation == "//" else a % b
