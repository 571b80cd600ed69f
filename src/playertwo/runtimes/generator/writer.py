"""What the writers of all the languages share."""

import itertools
import json
import math
import re
import sys
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from playertwo.runtimes.generator import manifest
from playertwo.runtimes.generator.layout import WIDTH, wrapped
from playertwo.runtimes.generator.program import Program
from playertwo.runtimes.generator.tree import (
    Constant,
    Definition,
    Expression,
    Function,
    Shape,
    Statement,
)
from playertwo.runtimes.portable import library

#: How tightly an expression binds.
CHOICE, OR, AND, COMPARISON, SUM, PRODUCT, UNARY, ATOM = range(8)
_LEVELS = {
    "or": OR,
    "and": AND,
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), COMPARISON),
    **dict.fromkeys(("+", "-", "append text"), SUM),
    **dict.fromkeys(("*", "/", "%"), PRODUCT),
}


@dataclass
class Code:
    """In a template, `{0:7}` puts it in brackets unless it binds at least that tightly."""

    text: str
    level: int = ATOM

    def __format__(self, level: str) -> str:
        return f"({self.text})" if self.level < int(level or 0) else self.text


def camel_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])_([a-z0-9])", lambda found: found[1].upper(), name)


def words_in(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Writer(ABC):
    """Its tables give a template for each operation and each kind of statement."""

    #: A template; with how tightly it binds, unless that is as an atom.
    templates: ClassVar[Mapping[str, str | tuple[str, int]]]
    #: Templates for the library's functions that the language has already.
    built_in: ClassVar[Mapping[str, str]] = {}
    #: The operators that are not spelt as in Python.
    signs: ClassVar[Mapping[str, str]]
    #: None, True, False and infinity.
    words: ClassVar[tuple[str, str, str, str]]
    reserved: ClassVar[frozenset[str]]
    indent: ClassVar[str]
    remark: ClassVar[str]
    #: The lines that begin an `if`, an `elif` and an `else`; and any that ends a block.
    branches: ClassVar[tuple[str, str, str]]
    end: ClassVar[str]
    statements: ClassVar[Mapping[str, str]]

    def __init__(self, program: Program) -> None:
        self.program = program
        self._used: set[Function] = set()

    @abstractmethod
    def constant(self, constant: Constant) -> list[str]: ...

    @abstractmethod
    def function(self, function: Function) -> list[str]: ...

    @abstractmethod
    def shape(self, shape: Shape) -> list[str]: ...

    @abstractmethod
    def special(self, value: Expression, operands: list[Code]) -> Code | None:
        """For what no template can say."""

    @abstractmethod
    def statement(self, statement: Statement) -> list[str] | None:
        """The same."""

    def sections(self) -> dict[str, list[str]]:
        """By the name that marks its place in the hand-written file."""
        found: dict[str, list[str]] = {"constants": [], "functions": [], "classes": []}
        definitions = sorted(self.program.definitions(), key=_place)
        for module, group in itertools.groupby(definitions, lambda each: each.module):
            parts: dict[str, list[str]] = {name: [] for name in found}
            for each in group:
                if isinstance(each, Constant):
                    parts["constants"] += [*self.comment(each.doc), *self.constant(each)]
                elif isinstance(each, Shape):
                    parts["classes"] += self.shape(each)
                elif isinstance(each, Function) and module != library.__name__:
                    parts["functions"] += self.function(each)
            about = self.comment(_doc_of(module), is_heading=True)
            for name, lines in parts.items():
                is_first_mention = name == "functions" or (
                    name == "classes" and not parts["functions"]
                )
                found[name] += [*(about if is_first_mention else ()), *lines] if lines else []
        written: dict[Function, list[str]] = {}
        while waiting := [
            x for x in self._used if x.module == library.__name__ and x not in written
        ]:
            written |= {each: self.function(each) for each in waiting}
        found["functions"] += self.comment(_doc_of(library.__name__), is_heading=True)
        found["functions"] += [
            line for each in sorted(written, key=_place) for line in written[each]
        ]
        return found

    def text(self, handwritten: str) -> str:
        """The whole runtime."""
        sections, lines = self.sections(), []
        for line in handwritten.splitlines():
            if found := re.fullmatch(r"(\s*)\S+ GENERATED: (\w+)", line):
                whole = (found[1] + each if each else "" for each in sections[found[2]])
                lines += [
                    part for each in whole for part in wrapped(each, self.indent, self.remark)
                ]
            else:
                lines.append(line)
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"

    def name(self, name: str) -> str:
        """Of a variable."""
        return f"{name}_" if name in self.reserved else name

    def member(self, name: str) -> str:
        return self.name(name)

    def comment(self, text: str, is_heading: bool = False, margin: str = "") -> list[str]:
        text = re.sub(r"`(\w+)`", lambda found: f"`{self.name(found[1]).rstrip('_')}`", text)
        lines: list[str] = []
        for paragraph in filter(None, text.split("\n\n")):
            lines += [""] * bool(lines) + textwrap.wrap(paragraph, WIDTH - 16)
        remarks = [f"{margin or self.remark} {line}".rstrip() for line in lines]
        return ["", f"{self.remark} {'-' * (WIDTH - 16)}", *remarks, ""] if is_heading else remarks

    def indented(self, lines: list[str]) -> list[str]:
        return [self.indent + line if line else "" for line in lines]

    def block(self, statements: list[Statement]) -> list[str]:
        return self.indented([line for each in statements for line in self.lines(each)])

    def lines(self, statement: Statement) -> list[str]:
        if (own := self.statement(statement)) is not None:
            return own
        if statement.kind == "comment":
            return self.comment(statement.text)
        if statement.kind == "if":
            return [*self._branches(statement, self.branches[0]), *filter(None, [self.end])]
        kind = (
            "return nothing"
            if statement.kind == "return" and not statement.operands
            else statement.kind
        )
        template = self.statements["declare and assign" if statement.declares else kind]
        first = template.format(
            *map(self.code, statement.operands), sign=statement.text, type=self.declared(statement)
        )
        if not statement.blocks:
            return first.split("\n")
        return [first, *self.block(statement.blocks[0]), *filter(None, [self.end])]

    def declared(self, statement: Statement) -> str:
        """What comes before a new variable's name, where that varies."""
        return ""

    def code(self, value: Expression) -> Code:
        operation, operands = value.operation, list(map(self.code, value.operands))
        if (
            operation == "call"
            and value.detail[0].python.__name__ in self.built_in
            and value.detail[0].module == library.__name__
        ):
            return Code(self.built_in[value.detail[0].python.__name__].format(*operands))
        if operation == "call":
            self._used.add(value.detail[0])
        if own := self.special(value, operands):
            return own
        if operation == "literal":
            return self.literal(value.detail)
        if operation in ("variable", "constant"):
            return Code(
                self.name(value.detail.name) if operation == "variable" else value.detail.name
            )
        if operation == "field":
            return Code(f"{operands[0]:7}.{self.member(value.detail)}")
        if operation in self.templates:
            template = self.templates[operation]
            text, level = (template, ATOM) if isinstance(template, str) else template
            return Code(text.format(*operands, all=listing(operands)), level)
        if operation in ("present", "widened", "cast"):
            return operands[0]
        level, sign = _LEVELS[operation], self.signs.get(operation, operation)
        # An `and` within an `or` is clearer in brackets.
        first = {OR: COMPARISON, COMPARISON: SUM}.get(level, level)
        later = first if level <= COMPARISON else level + 1
        parts = [
            format(x, str(level if x.level == level <= AND else later if index else first))
            for index, x in enumerate(operands)
        ]
        return Code(f" {sign} ".join(parts), level)

    def literal(self, value: object) -> Code:
        if value is None or isinstance(value, bool):
            return Code(self.words[(None, True, False).index(value)])
        if isinstance(value, str):
            return Code(json.dumps(value))
        assert isinstance(value, int | float)
        size = self.words[3] if math.isinf(value) else _shortest(abs(value))
        return Code(f"-{size}", UNARY) if value < 0 else Code(size)

    def _branches(self, statement: Statement, opening: str) -> Iterator[str]:
        then, otherwise = statement.blocks
        yield opening.format(self.code(statement.operands[0]))
        yield from self.block(then)
        if len(otherwise) == 1 and otherwise[0].kind == "if":
            yield from self._branches(otherwise[0], self.branches[1])
        elif otherwise:
            yield self.branches[2].format()
            yield from self.block(otherwise)


def listing(parts: list[Code] | list[str]) -> str:
    return ", ".join(map(format, parts))


def _doc_of(module: str) -> str:
    return (sys.modules[module].__doc__ or "").strip()


def _shortest(number: float) -> str:
    if isinstance(number, float) and number >= 1e6 and float(f"{number:.0e}") == number:
        return f"{number:.0e}".replace("e+0", "e").replace("e+", "e")
    return repr(number)


def _place(definition: Definition) -> tuple[int, str, int]:
    """A base class comes before those that extend it."""
    module = definition.module.removeprefix("playertwo.")
    order = next(index for index, start in enumerate(manifest.ORDER) if module.startswith(start))
    return order, module, definition.line
