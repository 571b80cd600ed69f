"""Writing Lua, for versions 5.1 to 5.4 and LuaJIT."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from playertwo.runtimes.generator.tree import (
    Constant,
    Expression,
    Function,
    Shape,
    Statement,
    literal,
)
from playertwo.runtimes.generator.types import BOOL, INT
from playertwo.runtimes.generator.writer import (
    CHOICE,
    COMPARISON,
    OR,
    UNARY,
    Code,
    Writer,
    listing,
    words_in,
)

_LOOPS = ("while", "count", "each")


class Lua(Writer):
    """Indices still count from 0, and have 1 added as they are used. A resumable function runs in
    a coroutine. Functions are kept in `lib`, since Lua allows only 200 locals."""

    templates: ClassVar[Mapping[str, str | tuple[str, int]]] = {
        "self": "self",
        "blank": "false",
        "not": ("not {0:6}", UNARY),
        "negative": ("-{0:7}", UNARY),
        "choice": ("{0:2} and {1:3} or {2:2}", CHOICE),
        "//": "floor({0:5} / {1:6})",
        "**": ("{0:7} ^ {1:7}", UNARY),
        "^": "xor({all})",
        "times in a word": "times_in_a_word({all})",
        **{name: f"{name}({{all}})" for name in ("min", "max", "abs", "sqrt", "floor")},
        **{name: f"math.{name}({{all}})" for name in ("log", "ceil")},
        "truncated": "truncated({0})",
        "is nan": ("{0:4} ~= {0:4}", COMPARISON),
        "text": "lib.data_text({0})",
        "lower": "string.lower({0})",
        "list": "{{{all}}}",
        "tuple": "{{{all}}}",
        "list length": ("#{0:7}", UNARY),
        "append": "insert({0}, {1})",
        "new dict": "new_map()",
        "copy dict": "copy_map({0})",
        "dict length": ("#{0:7}.keys", UNARY),
        "keys": "map_keys({0})",
        "has": ("{0:7}.values[{1}] ~= nil", COMPARISON),
        "entry": "{0:7}.values[{1}]",
        "lookup": "{0:7}.values[{1}]",
        "lookup or": "({0:7}.values[{1}] or {2:2})",
        "put": "put({all})",
        "clear": "clear_map({0})",
        "resume": "resume({0})",
    }
    built_in: ClassVar[Mapping[str, str]] = {
        "joined": "table.concat({0}, {1})",
        "as_floats": "{0:7}",
    }
    signs: ClassVar[Mapping[str, str]] = {"!=": "~=", "append text": ".."}
    words = ("nil", "true", "false", "math.huge")
    reserved = words_in(
        "end until then repeat local function nil goto table string math lib floor min max abs "
        "sqrt insert put"
    )
    indent, remark, end = "  ", "--", "end"
    branches = ("if {} then", "elseif {} then", "else")
    statements: ClassVar[Mapping[str, str]] = {
        "declare": "local {0}",
        "declare and assign": "local {0} = {1}",
        "assign": "{0} = {1}",
        "do": "{0}",
        "break": "break",
        "return": "return {0}",
        "return nothing": "return",
        "fail": "error({0}, 0)",
        "yield": "coroutine.yield()",
    }

    def sections(self) -> dict[str, list[str]]:
        shapes = [
            x.name for x in self.program.definitions() if isinstance(x, Shape) and not x.is_record
        ]
        return {**super().sections(), "names": [f"local {name}" for name in sorted(shapes)]}

    def constant(self, constant: Constant) -> list[str]:
        return [f"local {constant.name} = {self.code(constant.value)}"]

    def function(self, function: Function) -> list[str]:
        if function.body is None:
            return []
        self._is_resumable, self._leaving = function.is_resumable, ["break"]
        owner, name = function.owner, self.member(function.name)
        name = (
            f"{owner.name}:{'init' if function is owner.constructor else name}"
            if owner
            else f"lib.{name}"
        )
        heading = (
            f"function {name}({listing([self.name(each.name) for each in function.parameters])})"
        )
        return [
            *self.comment(function.doc, margin="---"),
            heading,
            *self.block(function.body),
            "end",
            "",
        ]

    def shape(self, shape: Shape) -> list[str]:
        base = f": {shape.base.name}" if shape.base else ""
        lines = [*self.comment(shape.doc, margin="---"), f"---@class {shape.name}{base}"]
        for field in shape.fields.values():
            lines += self.comment(f"@field {self.member(field.name)} any {field.doc}", margin="---")
        if shape.is_record:
            return [*lines, ""]
        lines += [f"{shape.name} = class({shape.base.name if shape.base else ''})", ""]
        for method in filter(
            None, (shape.constructor, *sorted(shape.methods, key=lambda x: x.line))
        ):
            lines += self.function(method)
        return lines

    def special(self, value: Expression, operands: list[Code]) -> Code | None:
        detail = value.detail
        match value.operation:
            case "call" | "method" if value.type.kind == "work":
                return Code(f"work(function() return {self._called(value, operands)} end)")
            case "call" | "method":
                return self._called(value, operands)
            case "choice" if value.type == BOOL:
                return Code("({0:2} and {1:3}) or (not {0:6} and {2:3})".format(*operands), OR)
            case "new":
                return Code(f"{detail.name}.new({listing(operands)})")
            case "part":
                return Code(f"{self._prefix(operands[0])}[{detail + 1}]")
            case "item":
                return Code(f"{self._prefix(operands[0])}[{self._plus(value.operands[1], 1)}]")
            case "take":
                return Code(f"table.remove({operands[0]}, {self._plus(value.operands[1], 1)})")
            case "insert":
                return Code(
                    f"insert({operands[0]}, {self._plus(value.operands[1], 1)}, {operands[2]})"
                )
            case "record" | "object":
                pairs = [
                    f"{self.member(x) if value.operation == 'record' else x} = {y}"
                    for x, y in zip(detail, operands, strict=True)
                ]
                return Code(f"{{{listing(pairs)}}}")
            case "changed":
                pairs = [
                    f'"{self.member(x)}", {y}' for x, y in zip(detail, operands[1:], strict=True)
                ]
                return Code(f"changed({listing([operands[0].text, *pairs])})")
        return None

    def statement(self, statement: Statement) -> list[str] | None:
        operands = statement.operands
        match statement.kind:
            case "update":
                whole = Expression(statement.text, operands[0].type, operands)
                return [f"{self.code(operands[0])} = {self.code(whole)}"]
            case "await":
                call = self._called(operands[0], list(map(self.code, operands[0].operands)))
                run = call.text if self._is_resumable else f"finish(function() return {call} end)"
                return [f"{self.code(operands[1])} = {run}" if operands[1:] else run]
            case "continue":
                return ["break -- to the next round"]
            case "break":
                return self._leaving
            case "while":
                return self._loop(f"while {self.code(operands[0])} do", statement)
            case "count":
                variable, first = self.code(operands[0]), self.code(operands[1])
                last = self._plus(operands[2], -1)
                return self._loop(f"for {variable} = {first}, {last} do", statement)
            case "each":
                return self._loop(
                    f"for _, {self.code(operands[0])} in ipairs({self.code(operands[1])}) do",
                    statement,
                )
        return None

    def _loop(self, heading: str, statement: Statement) -> list[str]:
        """Lua has no `continue`. So a body that needs one is a loop of one round, to leave."""
        jumps, outer = set(_jumps(statement.blocks[0])), self._leaving
        self._leaving = ["is_leaving = true", "break"] if "continue" in jumps else ["break"]
        body, self._leaving = self.block(statement.blocks[0]), outer
        if "continue" in jumps:
            body = ["repeat", *body, "until true"]
            if "break" in jumps:
                body = ["local is_leaving = false", *body, "if is_leaving then break end"]
            body = self.indented(body)
        return [heading, *body, "end"]

    def _called(self, value: Expression, operands: list[Code]) -> Code:
        name = self.member(value.detail[0].name)
        if value.operation == "call":
            return Code(f"lib.{name}({listing(operands)})")
        return Code(f"{operands[0]:7}:{name}({listing(operands[1:])})")

    def _prefix(self, code: Code) -> str:
        return f"({code})" if code.text.startswith("{") else f"{code:7}"

    def _plus(self, value: Expression, more: int) -> Code:
        if value.is_literal:
            return self.literal(value.detail + more)
        if value.operation in ("+", "-") and value.operands[1].is_literal:
            more += value.operands[1].detail * (1 if value.operation == "+" else -1)
            value = value.operands[0]
        return self.code(
            Expression("+" if more > 0 else "-", INT, [value, literal(abs(more))])
            if more
            else value
        )


def _jumps(block: list[Statement]) -> Iterator[str]:
    """Those that belong to the loop whose body this is."""
    for statement in block:
        if statement.kind in ("break", "continue"):
            yield statement.kind
        for inner in statement.blocks if statement.kind not in _LOOPS else ():
            yield from _jumps(inner)
