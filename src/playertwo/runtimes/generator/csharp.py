"""Writing C# 9, for .NET Standard 2.1."""

from collections.abc import Mapping
from typing import ClassVar
from xml.sax.saxutils import escape

from playertwo.runtimes.generator.tree import Constant, Expression, Function, Shape, Statement
from playertwo.runtimes.generator.types import INT, Type
from playertwo.runtimes.generator.writer import (
    CHOICE,
    PRODUCT,
    UNARY,
    Code,
    Writer,
    camel_case,
    listing,
    words_in,
)

_PLAIN = {"int": "long", "float": "double", "bool": "bool", "text": "string", "generic": "T"}
_VALUES = ("int", "float", "bool", "tuple")


def pascal_case(name: str) -> str:
    words = camel_case(name.lower() if name.isupper() else name).lstrip("_")
    return words[0].upper() + words[1:]


class CSharp(Writer):
    """Every integer is a `long`. A resumable function is an iterator that ends on its result."""

    templates: ClassVar[Mapping[str, str | tuple[str, int]]] = {
        "self": "this",
        "blank": "null",
        "not": ("!{0:6}", UNARY),
        "negative": ("-{0:7}", UNARY),
        "choice": ("{0:1} ? {1:1} : {2}", CHOICE),
        "//": ("{0:5} / {1:6}", PRODUCT),
        "**": "Math.Pow({all})",
        "^": "({0:7} ^ {1:7})",
        "times in a word": "({0:5} * {1:6} & 0xFFFFFFFF)",
        **{name: f"Math.{name.title()}({{all}})" for name in ("min", "max", "abs", "sqrt", "log")},
        "floor": ("(long)Math.Floor((double){0:7})", UNARY),
        "ceil": ("(long)Math.Ceiling((double){0:7})", UNARY),
        "truncated": ("(long){0:7}", UNARY),
        "is nan": "double.IsNaN({0})",
        "text": "DataText({0})",
        "lower": "{0:7}.ToLowerInvariant()",
        "tuple": "({all})",
        "item": "{0:7}[{1}]",
        "list length": "{0:7}.Count",
        "append": "{0:7}.Add({1})",
        "insert": "{0:7}.Insert((int){1:7}, {2})",
        "take": "{0:7}.Take({1})",
        "dict length": "{0:7}.Count",
        "keys": "{0:7}.ListKeys()",
        "has": "{0:7}.ContainsKey({1})",
        "entry": "{0:7}[{1}]",
        "lookup or": "{0:7}.GetOr({1}, {2})",
        "put": "{0:7}[{1}] = {2}",
        "clear": "{0:7}.Clear()",
        "resume": "Resume({0})",
    }
    built_in: ClassVar[Mapping[str, str]] = {
        "reverse": "{0:7}.Reverse()",
        "joined": "string.Join({1}, {0})",
    }
    signs: ClassVar[Mapping[str, str]] = {"or": "||", "and": "&&", "append text": "+"}
    words = ("null", "true", "false", "double.PositiveInfinity")
    reserved = words_in(
        "this base checked event fixed in is new object out params ref string default case switch"
    )
    indent, remark, end = "    ", "//", "}"
    branches = ("if ({}) {{", "}} else if ({}) {{", "}} else {{")
    statements: ClassVar[Mapping[str, str]] = {
        "declare": "{type} {0} = default;",
        "declare and assign": "{type} {0} = {1};",
        "assign": "{0} = {1};",
        "update": "{0} {sign}= {1};",
        "do": "{0};",
        "while": "while ({0}) {{",
        "count": "for (long {0} = {1}; {0} < {2:4}; {0}++) {{",
        "each": "foreach (var {0} in {1}) {{",
        "break": "break;",
        "continue": "continue;",
        "return": "return {0};",
        "return nothing": "return;",
        "fail": "throw new RulesException({0});",
        "yield": "yield return default;",
    }

    def name(self, name: str) -> str:
        return super().name(camel_case(name))

    def member(self, name: str) -> str:
        return camel_case(name) if name.startswith("_") else pascal_case(name)

    def type_name(self, kind: Type) -> str:
        parts = listing([self.type_name(each) for each in kind.parts])
        if kind.python:
            return self.program.shapes[kind.python].name
        forms = {
            "list": f"Items<{parts}>",
            "dict": f"Table<{parts}>",
            "tuple": f"({parts})",
            "work": f"IEnumerator<Step<{parts}>>",
            "optional": parts + "?" * (kind.present.kind in _VALUES),
        }
        return forms.get(kind.kind) or _PLAIN.get(kind.kind, "object")

    def constant(self, constant: Constant) -> list[str]:
        kind, value = self.type_name(constant.value.type), self.code(constant.value)
        return [f"internal const {kind} {constant.name} = {value};"]

    def function(self, function: Function) -> list[str]:
        self._function, owner = function, function.owner
        result = "void" if function.result.kind == "none" else self.type_name(function.result)
        generic = "<T>" * any(each.type.is_generic for each in function.parameters)
        heading = f"internal {self._modifier(function)}{result} {self._called(function)}{generic}"
        if owner and function is owner.constructor:
            heading = f"internal {owner.name}"
        parameters = [f"{self.type_name(x.type)} {self.name(x.name)}" for x in function.parameters]
        heading += f"({listing(parameters)})"
        if function.body is None:
            return [*self._doc(function.doc), f"{heading};", ""]
        return [*self._doc(function.doc), f"{heading} {{", *self.block(function.body), "}", ""]

    def shape(self, shape: Shape) -> list[str]:
        members = []
        for field in shape.fields.values():
            members += [
                *self._doc(field.doc),
                f"internal {self.type_name(field.type)} {self.member(field.name)};",
            ]
        members += [""] * bool(members)
        for method in filter(
            None, (shape.constructor, *sorted(shape.methods, key=lambda x: x.line))
        ):
            members += self.function(method)
        kind = (
            "sealed record"
            if shape.is_record
            else "sealed class"
            if shape.constructor
            else "abstract class"
        )
        base = f" : {shape.base.name}" if shape.base else ""
        return [
            *self._doc(shape.doc),
            f"internal {kind} {shape.name}{base} {{",
            *self.indented(members[:-1]),
            "}",
            "",
        ]

    def declared(self, statement: Statement) -> str:
        return (
            self.type_name(statement.operands[0].type)
            if statement.declares or statement.kind == "declare"
            else ""
        )

    def special(self, value: Expression, operands: list[Code]) -> Code | None:
        detail, kinds = value.detail, [each.type for each in value.operands]
        match value.operation:
            case "call":
                generic = f"<{self.type_name(detail[1])}>" if detail[1].kind != "unknown" else ""
                return Code(f"{self._called(detail[0])}{generic}({listing(operands)})")
            case "method":
                return Code(f"{operands[0]:7}.{self._called(detail[0])}({listing(operands[1:])})")
            case "new":
                return Code(f"new {detail.name}({listing(operands)})")
            case "part":
                return Code(f"{operands[0]:7}.Item{detail + 1}")
            case "present" if value.type.kind in _VALUES:
                return Code(f"{operands[0]:7}.Value")
            case "cast":
                return Code(f"({self.type_name(value.type)}){operands[0]:7}", UNARY)
            case "lookup":
                has, entry = (
                    f"{operands[0]:7}.ContainsKey({operands[1]})",
                    f"{operands[0]:7}[{operands[1]}]",
                )
                return Code(f"{has} ? {entry} : ({self.type_name(value.type)})null", CHOICE)
            case "/" if kinds == [INT, INT] or "widened" in (
                each.operation for each in value.operands
            ):
                return Code(f"(double){operands[0]:7} / {operands[1]:6}", PRODUCT)
            case "==" | "!=" if kinds[0].kind == "generic":
                return Code(f"{'!' * (value.operation == '!=')}Equals({listing(operands)})", UNARY)
            case "list" if operands:
                return Code(f"new {self.type_name(value.type)} {{ {listing(operands)} }}")
            case "list" | "new dict" | "copy dict":
                return Code(f"new {self.type_name(value.type)}({listing(operands)})")
            case "object":
                pairs = [
                    f'["{name}"] = {each}' for name, each in zip(detail, operands, strict=True)
                ]
                return Code(f"new Dictionary<string, object> {{ {listing(pairs)} }}")
            case "record" | "changed":
                start = (
                    f"{operands.pop(0):7} with"
                    if value.operation == "changed"
                    else f"new {self.type_name(value.type)}"
                )
                pairs = [
                    f"{self.member(name)} = {each}"
                    for name, each in zip(detail, operands, strict=True)
                ]
                return Code(f"{start} {{ {listing(pairs)} }}", UNARY)
        return None

    def statement(self, statement: Statement) -> list[str] | None:
        is_resumable, operands = self._function.is_resumable, statement.operands
        if statement.kind == "return" and is_resumable:
            last = [
                f"yield return Done<{self.type_name(self._function.result.item)}>({self.code(x)});"
                for x in operands
            ]
            return [*last, "yield break;"]
        if statement.kind != "await":
            return None
        work, *target = map(self.code, operands)
        if not is_resumable:
            return [f"{target[0]} = Finish({work});"]
        if not target:
            return [f"for (var work = {work}; !Resume(work);) yield return default;"]
        return [f"for (var work = {work}; !Resume(work, out {target[0]});) yield return default;"]

    def _called(self, function: Function) -> str:
        """A private method keeps clear of any public one, or of a type, with the same name."""
        is_private = function.owner and function.name.startswith("_")
        others = (x.name for x in function.owner.methods) if function.owner else ()
        is_taken = is_private and function.name.lstrip("_") in others
        is_a_type = function.owner and pascal_case(function.name) == function.owner.name
        return pascal_case(function.name) + "Now" * bool(is_taken or is_a_type)

    def _modifier(self, function: Function) -> str:
        if not function.owner:
            return "static "
        base = function.owner.base
        while base and function.name not in (each.name for each in base.methods):
            base = base.base
        if function.body is None:
            return "abstract override " if base else "abstract "
        return "override " if base else "" if function.owner.constructor else "virtual "

    def _doc(self, text: str) -> list[str]:
        lines = self.comment(escape(text), margin="///")
        if len(lines) == 1:
            return [f"/// <summary>{lines[0][4:]}</summary>"]
        return ["/// <summary>", *lines, "/// </summary>"] * bool(lines)
