"""The plain language that Python is translated into, and that each writer prints."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from playertwo.runtimes.generator.types import BOOL, FLOAT, INT, NONE, TEXT, Type


@dataclass(eq=False)
class Variable:
    """A parameter or a local."""

    name: str
    type: Type
    #: Whether the translator has made it, so that it may still be given a better name.
    is_temporary: bool = False


@dataclass(eq=False)
class Expression:
    """An operation on its operands. The writers' tables have one entry for each operation."""

    operation: str
    type: Type
    operands: list["Expression"] = field(default_factory=list)
    #: A literal's value; the Variable, Constant, Function or Shape; or the names of fields.
    detail: Any = None

    @property
    def is_literal(self) -> bool:
        return self.operation == "literal"

    @property
    def is_simple(self) -> bool:
        """Whether it costs little, and does nothing, to work out twice."""
        is_a_read = self.operation in ("literal", "variable", "constant", "self", "field", "item")
        return is_a_read and all(each.is_simple for each in self.operands)

    def walk(self) -> Iterator["Expression"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


@dataclass(eq=False)
class Statement:
    """By its kind, with its operands and blocks:

    comment; declare (variable); assign (target, value); update (target, value), with an operator as
    its text; do (call); if (test) [then, else]; while (test) [body]; count (variable, start, stop)
    [body]; each (variable, list) [body]; break; continue; return (any value); fail (message);
    yield; and await (call, any target), which runs a resumable function to its end.
    """

    kind: str
    operands: list[Expression] = field(default_factory=list)
    blocks: list[list["Statement"]] = field(default_factory=list)
    text: str = ""
    #: For an assignment: whether it also declares its variable.
    declares: bool = False

    def walk(self) -> Iterator["Statement"]:
        yield self
        for block in self.blocks:
            for statement in block:
                yield from statement.walk()

    def variables(self) -> Iterator[Variable]:
        for statement in self.walk():
            for operand in statement.operands:
                yield from (x.detail for x in operand.walk() if x.operation == "variable")


@dataclass(eq=False)
class Definition:
    """Anything that has a name of its own in a runtime."""

    name: str
    module: str
    line: int
    doc: str


@dataclass(eq=False)
class Constant(Definition):
    """A named number or string."""

    value: Expression


@dataclass(eq=False)
class Field:
    """Of a record or a class."""

    name: str
    type: Type
    doc: str = ""


@dataclass(eq=False)
class Shape(Definition):
    """A record, whose methods become functions; or a class."""

    python: type
    is_record: bool
    base: "Shape | None" = None
    fields: dict[str, Field] = field(default_factory=dict)
    methods: list["Function"] = field(default_factory=list)
    constructor: "Function | None" = None


@dataclass(eq=False)
class Function(Definition):
    """A function, or a method of its `owner`. One that is abstract or native has no body."""

    python: Any
    parameters: list[Variable]
    result: Type
    owner: Shape | None = None
    body: list[Statement] | None = None
    is_native: bool = False

    @property
    def is_resumable(self) -> bool:
        return self.result.kind == "work"


def literal(value: object, kind: Type | None = None) -> Expression:
    plain = {bool: BOOL, int: INT, float: FLOAT, str: TEXT}
    return Expression("literal", kind or plain.get(type(value), NONE), detail=value)


def read(variable: Variable) -> Expression:
    return Expression("variable", variable.type, detail=variable)


def ends_its_block(statement: Statement) -> bool:
    if statement.kind == "if":
        return all(block and ends_its_block(block[-1]) for block in statement.blocks)
    return statement.kind in ("return", "break", "continue", "fail")


def declare_variables(function: Function) -> None:
    """Each in the innermost block that has all of its uses."""
    assert function.body is not None
    _declare(function.body, set(function.parameters))


def _declare(block: list[Statement], known: set[Variable]) -> None:
    uses = [dict.fromkeys(statement.variables()) for statement in block]
    for statement, own in list(zip(block, uses, strict=True)):
        if statement.kind in ("count", "each"):
            known.add(statement.operands[0].detail)
        for variable in [each for each in own if each not in known]:
            inner = [x for x in statement.blocks if any(variable in y.variables() for y in x)]
            is_own = variable in Statement("do", statement.operands).variables()
            if sum(variable in each for each in uses) == 1 and len(inner) == 1 and not is_own:
                continue
            known.add(variable)
            if statement.kind == "assign" and statement.operands[0].detail is variable:
                statement.declares = True
            else:
                place = block.index(statement)
                while place and block[place - 1].kind == "comment":
                    place -= 1
                block.insert(place, Statement("declare", [read(variable)]))
        for inner_block in statement.blocks:
            _declare(inner_block, known)
