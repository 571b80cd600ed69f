"""What the translator keeps while it works on one function, and how it converts between types."""

import ast
import builtins
import contextlib
import dataclasses
import inspect
import itertools
from collections.abc import Iterator
from typing import Any

from playertwo.runtimes.generator.program import Program, all_fields_of, omitted
from playertwo.runtimes.generator.source import syntax_of
from playertwo.runtimes.generator.tree import (
    Expression,
    Function,
    Statement,
    Variable,
    literal,
    read,
)
from playertwo.runtimes.generator.types import (
    BOOL,
    INT,
    TEXT,
    Type,
    UnportableError,
    list_of,
    unknown,
)
from playertwo.runtimes.portable import library

#: In place of what a name stands for, where that is known only as the program runs.
DYNAMIC = object()


class Scope:
    """An expression that needs statements of its own adds them to the present block."""

    def __init__(self, program: Program, function: Function) -> None:
        self.program, self.function, self.python = program, function, function.python
        self.syntax = syntax_of(self.python)
        self.statements: list[Statement] = []
        self.variables = {each.name: each for each in function.parameters}
        if not function.owner and "self" in inspect.signature(self.python).parameters:
            self.variables["self"] = self.variables.pop(function.parameters[0].name)
        #: Locals that only stand for some syntax, such as a method or an omitted value.
        self.aliases: dict[str, ast.expr] = dict.fromkeys(omitted(self.python), ast.Constant(None))
        self._taken = {x.id for x in ast.walk(self.syntax) if isinstance(x, ast.Name)}
        self._taken.update(each.name for each in function.parameters)

    def static(self, node: ast.expr) -> Any:
        """What a name of the module, or one of its attributes, stands for."""
        if isinstance(node, ast.Attribute):
            owner = self.static(node.value)
            is_a_namespace = inspect.ismodule(owner) or isinstance(owner, type)
            return getattr(owner, node.attr) if is_a_namespace else DYNAMIC
        if not isinstance(node, ast.Name) or node.id in (*self.variables, *self.aliases, "self"):
            return DYNAMIC
        cells = zip(self.python.__code__.co_freevars, self.python.__closure__ or (), strict=True)
        names = {
            **vars(builtins),
            **self.python.__globals__,
            **{x: y.cell_contents for x, y in cells},
        }
        if node.id not in names:
            raise UnportableError(f"{node.id} is read before it is assigned")
        return names[node.id]

    def add(self, kind: str, *operands: Expression, **details: Any) -> None:
        self.statements.append(Statement(kind, list(operands), **details))

    @contextlib.contextmanager
    def block(self) -> Iterator[list[Statement]]:
        outer, self.statements = self.statements, []
        try:
            yield self.statements
        finally:
            self.statements = outer

    def new_name(self, wanted: str) -> str:
        names = (f"{wanted}{number}" if number > 1 else wanted for number in itertools.count(1))
        self._taken.add(name := next(each for each in names if each not in self._taken))
        return name

    def temporary(self, name: str, kind: Type, value: Expression | None = None) -> Expression:
        made = read(Variable(self.new_name(name), kind, is_temporary=True))
        if value:
            self.add("assign", made, value)
        return made

    def simple(self, value: Expression, name: str = "known") -> Expression:
        """The same value, fit to be used twice."""
        return value if value.is_simple else self.temporary(name, value.type, value)

    def helper(self, name: str, *arguments: Expression) -> Expression:
        """A call to the runtimes' library."""
        return self.call(self.program.function(getattr(library, name)), list(arguments))

    def call(self, function: Function, arguments: list[Expression]) -> Expression:
        generic, given = unknown(), []
        for argument, parameter in zip(arguments, function.parameters, strict=True):
            given.append(self.converted(argument, parameter.type.with_generic(generic)))
        return Expression("call", function.result.with_generic(generic), given, (function, generic))

    def converted(self, value: Expression, wanted: Type | None) -> Expression:
        given = value.type
        if wanted is None:
            return value
        wanted.settle(given)
        if wanted == given or wanted.kind in ("opaque", "data"):
            return value
        if given.kind == "none" or (wanted.kind == "optional" and given.kind != "optional"):
            if given.kind == "none":
                return literal(None, wanted)
            return self.converted(value, wanted.item)
        if given.kind == "optional":
            is_kept = wanted.kind == "optional"
            return value if is_kept else self.converted(self.present(value), wanted)
        if given.kind == "bool" and wanted.is_number:
            count = self.choice(value, literal(1), literal(0))
            return self.converted(count, wanted)
        if (given.kind, wanted.kind) == ("int", "float"):
            return (
                literal(float(value.detail))
                if value.is_literal
                else Expression("widened", wanted, [value])
            )
        if wanted == TEXT and given.kind in ("list", "tuple"):
            return self.as_text(value)
        if given.kind == "class" == wanted.kind and issubclass(given.python, wanted.python):
            return value
        if given.kind == "opaque" and wanted.python:
            return Expression("cast", wanted, [value])
        raise UnportableError(f"a {given.kind} is given for a {wanted.kind}: {given} for {wanted}")

    def present(self, value: Expression) -> Expression:
        """mypy has shown that it is not None here."""
        is_optional = value.type.kind == "optional"
        return Expression("present", value.type.item, [value]) if is_optional else value

    def as_text(self, value: Expression) -> Expression:
        if value.type.kind == "list":
            return self.helper("joined", value, literal("|"))
        if value.operation == "tuple":
            return self.as_text(
                Expression("list", list_of(TEXT), list(map(self.as_text, value.operands)))
            )
        return value if value.type == TEXT else Expression("text", TEXT, [value])

    def truth(self, value: Expression) -> Expression:
        """As Python's `bool`."""
        kind = value.type
        if value.is_literal or value.operation == "constant":
            return literal(bool(value.detail if value.is_literal else value.detail.value.detail))
        if value.operation in ("list", "new dict"):
            return literal(bool(value.operands))
        if kind.kind == "optional":
            if kind.item.kind in ("record", "class", "tuple"):
                return Expression("!=", BOOL, [value, literal(None)])
            value = self.simple(value)
            is_there = Expression("!=", BOOL, [value, literal(None)])
            return Expression("and", BOOL, [is_there, self.truth(self.present(value))])
        if kind.kind in ("list", "dict"):
            return Expression(">", BOOL, [self.length(value), literal(0)])
        if kind.is_number or kind == TEXT:
            return Expression("!=", BOOL, [value, literal("" if kind == TEXT else 0)])
        return literal(True) if kind.kind in ("record", "class") else self.converted(value, BOOL)

    def length(self, value: Expression) -> Expression:
        value = self.present(value)
        if value.operation == "list" or value.type.kind == "none":
            return literal(len(value.operands))
        return Expression(f"{value.type.kind} length", INT, [value])

    def choice(self, test: Expression, one: Expression, other: Expression) -> Expression:
        if test.is_literal:
            return one if test.detail else other
        return Expression("choice", one.type, [test, one, other])

    def copy_of(self, value: Any, wanted: Type | None = None) -> Expression:
        """A default or a constant that is plain data."""
        wanted = wanted and wanted.present
        if hasattr(value, "_fields") or dataclasses.is_dataclass(value):
            fields = self.program.shape(type(value)).fields
            names = [name for name in all_fields_of(type(value)) if name in fields]
            parts = [self.copy_of(getattr(value, name), fields[name].type) for name in names]
            return Expression("record", Type("record", python=type(value)), parts, names)
        if isinstance(value, dict | frozenset) and not value:
            return Expression("new dict", wanted or Type("dict", (unknown(), unknown())))
        if isinstance(value, tuple | list | frozenset):
            items = sorted(value) if isinstance(value, frozenset) else value
            kind = wanted or list_of(unknown())
            return Expression("list", kind, [self.copy_of(each, kind.item) for each in items])
        return self.converted(literal(value), wanted)


def negated(test: Expression) -> Expression:
    if test.is_literal:
        return literal(not test.detail)
    opposites = {"==": "!=", "!=": "=="}
    if test.operation in opposites:
        return Expression(opposites[test.operation], BOOL, test.operands)
    if (
        test.operation == ">"
        and test.operands[0].operation.endswith("length")
        and test.operands[1].detail == 0
    ):
        return Expression("==", BOOL, test.operands)
    return test.operands[0] if test.operation == "not" else Expression("not", BOOL, [test])
