"""Writing JavaScript."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar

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
    UNARY,
    Code,
    Writer,
    camel_case,
    listing,
    words_in,
)


class JavaScript(Writer):
    """A record is a plain object, a tuple an array, and a resumable function a generator."""

    templates: ClassVar[Mapping[str, str | tuple[str, int]]] = {
        "self": "this",
        "blank": "null",
        "not": ("!{0:6}", UNARY),
        "negative": ("-{0:7}", UNARY),
        "choice": ("{0:1} ? {1:1} : {2}", CHOICE),
        "//": "Math.floor({0:5} / {1:6})",
        "**": "Math.pow({all})",
        "^": "(({0:7} ^ {1:7}) >>> 0)",
        "times in a word": "(Math.imul({all}) >>> 0)",
        **{
            name: f"Math.{name}({{all}})"
            for name in ("min", "max", "abs", "sqrt", "log", "floor", "ceil")
        },
        "truncated": "Math.trunc({0})",
        "is nan": "Number.isNaN({0})",
        "text": "String({0})",
        "lower": "{0:7}.toLowerCase()",
        "list": "[{all}]",
        "tuple": "[{all}]",
        "item": "{0:7}[{1}]",
        "list length": "{0:7}.length",
        "append": "{0:7}.push({1})",
        "insert": "{0:7}.splice({1}, 0, {2})",
        "take": "{0:7}.splice({1}, 1)[0]",
        "new dict": "new Map()",
        "copy dict": "new Map({0})",
        "dict length": "{0:7}.size",
        "keys": "[...{0:7}.keys()]",
        "has": "{0:7}.has({1})",
        "entry": "{0:7}.get({1})",
        "lookup": "({0:7}.get({1}) ?? null)",
        "lookup or": "({0:7}.get({1}) ?? {2:4})",
        "put": "{0:7}.set({1}, {2})",
        "clear": "{0:7}.clear()",
        "resume": "{0:7}.next().done",
    }
    built_in: ClassVar[Mapping[str, str]] = {
        "copied": "{0:7}.slice()",
        "sliced": "{0:7}.slice({1}, {2})",
        "concatenated": "{0:7}.concat({1})",
        "index_of": "{0:7}.indexOf({1})",
        "reverse": "{0:7}.reverse()",
        "joined": "{0:7}.join({1})",
        "filled": "new Array({0}).fill({1})",
        "is_finite": "Number.isFinite({0})",
        "as_floats": "{0:7}",
    }
    signs: ClassVar[Mapping[str, str]] = {
        "or": "||",
        "and": "&&",
        "==": "===",
        "!=": "!==",
        "append text": "+",
    }
    words = ("null", "true", "false", "Infinity")
    reserved = words_in("this new default function class case switch var let const in arguments")
    indent, remark, end = "  ", "//", "}"
    branches = ("if ({}) {{", "}} else if ({}) {{", "}} else {{")
    statements: ClassVar[Mapping[str, str]] = {
        "declare": "let {0};",
        "declare and assign": "{type} {0} = {1};",
        "assign": "{0} = {1};",
        "update": "{0} {sign}= {1};",
        "do": "{0};",
        "while": "while ({0}) {{",
        "count": "for (let {0} = {1}; {0} < {2:4}; {0}++) {{",
        "each": "for (const {0} of {1}) {{",
        "break": "break;",
        "continue": "continue;",
        "return": "return {0};",
        "return nothing": "return;",
        "fail": "throw new Error({0});",
        "yield": "yield;",
    }

    def name(self, name: str) -> str:
        return super().name(camel_case(name))

    def member(self, name: str) -> str:
        return camel_case(name)

    def constant(self, constant: Constant) -> list[str]:
        return [f"const {constant.name} = {self.code(constant.value)};"]

    def function(self, function: Function) -> list[str]:
        if function.body is None:
            return []
        self._is_resumable = function.is_resumable
        everything = (each for statement in function.body for each in statement.walk())
        self._assignments: Counter[Variable] = Counter(
            each.operands[0].detail
            for each in everything
            if each.kind in ("assign", "update") and each.operands[0].operation == "variable"
        )
        star, owner, body = "*" * function.is_resumable, function.owner, self.block(function.body)
        name = (
            f"{star}{self.member(function.name)}"
            if owner
            else f"function{star} {self.name(function.name)}"
        )
        if owner and function is owner.constructor:
            name, body = "constructor", [f"{self.indent}super();"] * bool(owner.base) + body
        parameters = listing([self.name(each.name) for each in function.parameters])
        return [*self._doc(function.doc), f"{name}({parameters}) {{", *body, "}", ""]

    def shape(self, shape: Shape) -> list[str]:
        if shape.is_record:
            lines = [*self.comment(shape.doc, margin=" *"), f" * @typedef {{object}} {shape.name}"]
            for field in shape.fields.values():
                lines += self.comment(
                    f"@property {self.member(field.name)} {field.doc}", margin=" *"
                )
            return ["/**", *lines, " */", ""]
        members = []
        for field in shape.fields.values():
            members += [*self._doc(field.doc), f"{self.member(field.name)};"]
        members += [""] * bool(members)
        for method in filter(
            None, (shape.constructor, *sorted(shape.methods, key=lambda x: x.line))
        ):
            members += self.function(method)
        base = f" extends {shape.base.name}" if shape.base else ""
        return [
            *self._doc(shape.doc),
            f"class {shape.name}{base} {{",
            *self.indented(members[:-1]),
            "}",
            "",
        ]

    def declared(self, statement: Statement) -> str:
        return (
            "const"
            if statement.declares and self._assignments[statement.operands[0].detail] == 1
            else "let"
        )

    def special(self, value: Expression, operands: list[Code]) -> Code | None:
        detail = value.detail
        match value.operation:
            case "call":
                return Code(f"{self.name(detail[0].name)}({listing(operands)})")
            case "method":
                return Code(
                    f"{operands[0]:7}.{self.member(detail[0].name)}({listing(operands[1:])})"
                )
            case "new":
                return Code(f"new {detail.name}({listing(operands)})")
            case "part":
                return Code(f"{operands[0]:7}[{detail}]")
            case "record" | "object" | "changed":
                names = detail if value.operation == "object" else map(self.member, detail)
                spread = [f"...{operands.pop(0):7}"] if value.operation == "changed" else []
                pairs = (
                    x if x == y.text else f"{x}: {y}" for x, y in zip(names, operands, strict=True)
                )
                return Code(f"{{ {listing([*spread, *pairs])} }}".replace("{  }", "{}"))
        return None

    def statement(self, statement: Statement) -> list[str] | None:
        if statement.kind != "await":
            return None
        work, *target = map(self.code, statement.operands)
        run = f"yield* {work}" if self._is_resumable else f"finish({work})"
        return [f"{target[0]} = {run};" if target else f"{run};"]

    def _doc(self, text: str) -> list[str]:
        lines = self.comment(text, margin=" *")
        return (
            [f"/**{lines[0][2:]} */"] if len(lines) == 1 else ["/**", *lines, " */"] * bool(lines)
        )
