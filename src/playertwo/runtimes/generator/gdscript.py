"""Writing GDScript that is valid in both Godot 3 and Godot 4."""

import re
from collections.abc import Mapping
from typing import ClassVar

from playertwo.runtimes.generator.resumable import in_steps
from playertwo.runtimes.generator.tree import (
    Constant,
    Expression,
    Function,
    Shape,
    Statement,
    Variable,
)
from playertwo.runtimes.generator.writer import (
    CHOICE,
    PRODUCT,
    UNARY,
    Code,
    Writer,
    listing,
    words_in,
)


class GDScript(Writer):
    """A record is a Dictionary. An inner class cannot call its script's own functions in Godot 3,
    so they are those of `Lib`."""

    templates: ClassVar[Mapping[str, str | tuple[str, int]]] = {
        "self": "self",
        "blank": "null",
        "not": ("not {0:7}", 2),
        "negative": ("-{0:7}", UNARY),
        "choice": ("{1:1} if {0:1} else {2:1}", CHOICE),
        "//": ("{0:5} / {1:6}", PRODUCT),
        "**": "pow({all})",
        "^": "({0:7} ^ {1:7})",
        "times in a word": "({0:5} * {1:6} & 0xFFFFFFFF)",
        **{name: f"{name}({{all}})" for name in ("sqrt", "log")},
        "min": "Lib.lesser({all})",
        "max": "Lib.greater({all})",
        "abs": "Lib.magnitude({0})",
        **{name: f"int({name}({{0}}))" for name in ("floor", "ceil")},
        "truncated": "int({0})",
        "is nan": "is_nan({0})",
        "text": "Lib.data_text({0})",
        "lower": "{0:7}.to_lower()",
        "list": "[{all}]",
        "tuple": "[{all}]",
        "item": "{0:7}[{1}]",
        "list length": "{0:7}.size()",
        "append": "{0:7}.append({1})",
        "insert": "{0:7}.insert({1}, {2})",
        "take": "Lib.take({all})",
        "new dict": "{{}}",
        "copy dict": "{0:7}.duplicate()",
        "dict length": "{0:7}.size()",
        "keys": "{0:7}.keys()",
        "has": "{0:7}.has({1})",
        "entry": "{0:7}[{1}]",
        "lookup": "{0:7}.get({1})",
        "lookup or": "{0:7}.get({1}, {2})",
        "put": "{0:7}[{1}] = {2}",
        "clear": "{0:7}.clear()",
        "resume": "call({0:7}._method, {0})",
    }
    built_in: ClassVar[Mapping[str, str]] = {
        "copied": "{0:7}.duplicate()",
        "concatenated": "({0:4} + {1:5})",
        "as_floats": "{0:7}",
    }
    signs: ClassVar[Mapping[str, str]] = {"append text": "+"}
    words = ("null", "true", "false", "INF")
    #: Its keywords; its global functions; and Object's methods, which no class may replace.
    reserved = words_in(
        "class match signal pass tool static const enum var func in is as self extends await "
        "super seed floor ceil round min max abs sign range len load hash str char ord ease "
        "lerp log exp print call get set free connect task is_finite namespace trait void"
    )
    indent, remark, end = "\t", "#", ""
    branches = ("if {}:", "elif {}:", "else:")
    statements: ClassVar[Mapping[str, str]] = {
        "declare": "var {0}",
        "declare and assign": "var {0} = {1}",
        "assign": "{0} = {1}",
        "update": "{0} {sign}= {1}",
        "do": "{0}",
        # It cannot throw, so after an error each loop has to end by itself.
        "while": "while {0:2} and not Engine.has_meta(ERROR):",
        "each": "for {0} in {1}:",
        "break": "break",
        "continue": "continue",
        "return": "return {0}",
        "return nothing": "return",
    }
    #: In a resumable function: the few variables that are not kept in its task.
    _own: set[Variable] | None = None

    def text(self, frame: str) -> str:
        """No inner class may have the name of one of the game's own, so each gets a prefix."""
        text = super().text(frame).replace("while true and ", "while ")
        names = "|".join(re.findall(r"^class (\w+)", text, re.MULTILINE))
        used = rf"\b({names})(?=\.[a-z_])|(?:(?<=^class )|(?<= extends ))({names})\b"
        return re.sub(used, r"P2\g<0>", text, flags=re.MULTILINE)

    def constant(self, constant: Constant) -> list[str]:
        return [f"const {constant.name} = {self.code(constant.value)}"]

    def function(self, function: Function) -> list[str]:
        self._function, body, self._own = function, function.body or [], None
        parameters = listing([self.name(each.name) for each in function.parameters])
        parameters = "task" if function.is_resumable else parameters
        if function.is_resumable and body:
            body = in_steps(body)
            loops = (each for each in body[0].walk() if each.kind in ("count", "each"))
            self._own = {each.operands[0].detail for each in loops}
        owner = function.owner
        name = "_init" if owner and function is owner.constructor else self.member(function.name)
        heading = f"{'' if owner else 'static '}func {name}({parameters}):"
        lines = self.block(body) or ["\tpass"]
        return [*self.comment(function.doc, margin="##"), heading, *lines, ""]

    def shape(self, shape: Shape) -> list[str]:
        if shape.is_record:
            lines = self.comment(f"{shape.name}: {shape.doc}")
            for field in shape.fields.values():
                lines += self.comment(
                    f"- {self.member(field.name)}{': ' * bool(field.doc)}{field.doc}"
                )
            return [*lines, ""]
        members = []
        for field in shape.fields.values():
            members += [*self.comment(field.doc, margin="##"), f"var {self.member(field.name)}"]
        members += [""] * bool(members)
        for method in filter(
            None, (shape.constructor, *sorted(shape.methods, key=lambda x: x.line))
        ):
            members += self.function(method)
        base = f" extends {shape.base.name}" if shape.base else ""
        return [
            *self.comment(shape.doc, margin="##"),
            f"class {shape.name}{base}:",
            *self.indented(members or ["pass", ""]),
        ]

    def special(self, value: Expression, operands: list[Code]) -> Code | None:
        detail = value.detail
        match value.operation:
            case "variable" if self._own is not None and detail not in self._own:
                return Code(f"task.{self.name(detail.name)}")
            case "call" | "method" if value.type.kind == "work":
                return self._task(value, {"_method": f'"{self.member(detail[0].name)}"'})
            case "call" | "method":
                return self._called(value, operands[value.operation == "method" :])
            case "task":
                return self._task(value.operands[0], {})
            case "go on":
                return self._called(value.operands[0], operands[1:])
            case "new":
                return Code(f"{detail.name}.new({listing(operands)})")
            case "part":
                return Code(f"{operands[0]:7}[{detail}]")
            case "/" if not any(
                x.is_literal and isinstance(x.detail, float) for x in value.operands
            ):
                # Godot 3's float() rounds a whole number to single precision.
                return Code(f"1.0 * {operands[0]:6} / {operands[1]:6}", PRODUCT)
            case "record" | "object" | "changed":
                first = operands.pop(0) if value.operation == "changed" else None
                names = detail if value.operation == "object" else map(self.member, detail)
                table = _table(dict(zip(names, map(format, operands), strict=True)))
                return Code(f"Lib.changed({first}, {table})") if first else table
        return None

    def statement(self, statement: Statement) -> list[str] | None:
        operands = statement.operands
        match statement.kind:
            case "count":
                ends = operands[2:] if operands[1].detail == 0 else operands[1:]
                heading = (
                    f"for {self.code(operands[0])} in range({listing(list(map(self.code, ends)))}):"
                )
                return [heading, *self.block(statement.blocks[0])]
            case "fail":
                is_void = self._function.result.kind == "none"
                value = "" if is_void else " true" if self._function.is_resumable else " null"
                return [f"Lib.fail({self.code(operands[0])})", f"return{value}"]
            case "await":
                task = self._task(operands[0], {})
                called = self._called(operands[0], [Code("task")])
                return [
                    f"var task = {task}",
                    f"while not {called}:",
                    "\tpass",
                    f"{self.code(operands[1])} = task._result",
                ]
        return None

    def _called(self, call: Expression, arguments: list[Code]) -> Code:
        owner = (
            f"{self.code(call.operands[0]):7}."
            if call.operation == "method"
            else "Lib."
            if self._function.owner
            else ""
        )
        self._used.add(call.detail[0])
        return Code(f"{owner}{self.member(call.detail[0].name)}({listing(arguments)})")

    def _task(self, call: Expression, more: Mapping[str, str]) -> Code:
        names = [self.name(each.name) for each in call.detail[0].parameters]
        values = [self.code(each).text for each in call.operands[call.operation == "method" :]]
        return _table({"_step": "0", **more, **dict(zip(names, values, strict=True))})


def _table(entries: Mapping[str, str]) -> Code:
    return Code("{" + listing([f'"{name}": {value}' for name, value in entries.items()]) + "}")
