"""Translating calls: to the toolkit's own code, and to what Python has built in."""

import ast
import dataclasses
import inspect
import math
import typing
from typing import Any

from playertwo.runtimes.generator import manifest
from playertwo.runtimes.generator.expressions import Expressions
from playertwo.runtimes.generator.program import all_fields_of, defaults_of, omitted
from playertwo.runtimes.generator.scope import DYNAMIC, negated
from playertwo.runtimes.generator.tree import Expression, Function, Statement, literal
from playertwo.runtimes.generator.types import (
    BOOL,
    DATA,
    FLOAT,
    INT,
    NONE,
    TEXT,
    Type,
    UnportableError,
    dict_of,
    is_record,
    optional,
    unknown,
)
from playertwo.runtimes.portable.native import Data
from playertwo.search.stepwise import at_once

_OF_A_FLOAT = {
    math.sqrt: ("sqrt", FLOAT),
    math.log: ("log", FLOAT),
    math.isnan: ("is nan", BOOL),
    math.floor: ("floor", INT),
    math.ceil: ("ceil", INT),
}
_IN_THE_LIBRARY = {round: "rounded", math.copysign: "with_sign_of", math.isfinite: "is_finite"}


class Calls(Expressions):
    """A call that takes a function, as `sorted` does, is turned into a comprehension first."""

    def call_syntax(self, node: ast.Call, wanted: Type | None) -> Expression:
        callee = (
            self.aliases.get(node.func.id, node.func)
            if isinstance(node.func, ast.Name)
            else node.func
        )
        known = self.static(callee.value if isinstance(callee, ast.Subscript) else callee)
        if isinstance(known, manifest.Step):
            memory, *rest = node.args
            return self._method(self.value(memory), known.name, ast.Call(callee, rest, []))
        if known is not DYNAMIC:
            known = manifest.STAND_INS.get(known, known)
            is_ours = (
                getattr(known, "__module__", "").startswith("playertwo")
                if known != dict.fromkeys
                else False
            )
            return self._own(known, node) if is_ours else self._built_in(known, node, wanted)
        if not isinstance(callee, ast.Attribute):
            return self._method(self.present(self.value(callee)), "__call__", node)
        if ast.unparse(callee.value) == "super()":
            assert self.function.owner
            function = self.program.inherited(self.function.owner.python, callee.attr)
            call = self.call(function, self._arguments(function, node))
            return Expression(
                "method", call.type, [self.value(ast.Name("self")), *call.operands], call.detail
            )
        owner = self.present(self.value(callee.value))
        if owner.type.python:
            return self._method(owner, callee.attr, node)
        return self._of_a_container(owner, callee, node)

    def _own(self, known: Any, node: ast.Call) -> Expression:
        if known in manifest.FIXED:
            return self.copy_of(manifest.FIXED[known])
        if known is at_once:
            return self.awaited(self.value(node.args[0]))
        if is_record(known):
            return self._record(known, node)
        function = (
            self.program.constructor(known)
            if isinstance(known, type)
            else self.program.function(inspect.unwrap(known))
        )
        call = self.call(function, self._arguments(function, node))
        if isinstance(known, type):
            return Expression("new", Type("class", python=known), call.operands, function.owner)
        return call

    def _method(self, owner: Expression, name: str, node: ast.Call) -> Expression:
        kind = owner.type.python
        member = inspect.getattr_static(kind, name, None)
        if name == "_replace":
            return self._changed(owner, node)
        if name == "_loop":
            (leaf,) = self.program.made_below(kind)
            return self._own(manifest.loop_of(leaf), node)
        if member is manifest.NEW_ARRAY:
            item = self.program.hinted(self.static(node.args[1]), self.python.__module__)
            blank = (
                self.converted(literal(0), item) if item.is_number else Expression("blank", item)
            )
            return self.helper("filled", self.value(node.args[0], INT), blank)
        if not inspect.isfunction(member):
            return self._method(self.present(self.member(owner, name)), "__call__", node)
        if member in manifest.FIXED:
            return self.copy_of(manifest.FIXED[member])
        function = self.program.method(kind, name)
        return self.method_call(owner, name, self._arguments(function, node))

    def _arguments(self, function: Function, node: ast.Call) -> list[Expression]:
        signature = inspect.signature(function.python)
        names = [name for name in signature.parameters if name != "self"]
        given = _by_name(names, node)
        types, values = {each.name: each.type for each in function.parameters}, []
        for name in (each for each in names if each not in omitted(function.python)):
            if name not in given:
                values.append(self.copy_of(signature.parameters[name].default, types[name]))
            elif types[name].kind == "list":
                values.append(
                    self.listed(given[name], None if types[name].is_generic else types[name].item)
                )
            else:
                values.append(
                    self.value(given[name], None if types[name].is_generic else types[name])
                )
        return values

    def _record(self, kind: type, node: ast.Call) -> Expression:
        fields, given = self.program.shape(kind).fields, _by_name(all_fields_of(kind), node)
        values = [
            self.value(given[name], field.type)
            if name in given
            else self.copy_of(defaults_of(kind)[name], field.type)
            for name, field in fields.items()
        ]
        return Expression("record", Type("record", python=kind), values, list(fields))

    def _changed(self, record: Expression, node: ast.Call) -> Expression:
        fields = self.program.shape(record.type.python).fields
        given = {str(each.arg): each.value for each in node.keywords if each.arg in fields}
        values = [self.value(value, fields[name].type) for name, value in given.items()]
        return Expression("changed", record.type, [record, *values], list(given))

    def _built_in(self, known: Any, node: ast.Call, wanted: Type | None) -> Expression:
        arguments = node.args
        if known in _OF_A_FLOAT:
            operation, kind = _OF_A_FLOAT[known]
            return Expression(operation, kind, [self.value(arguments[0], FLOAT)])
        if known in _IN_THE_LIBRARY:
            return self.helper(_IN_THE_LIBRARY[known], *map(self.number, arguments))
        if known is dataclasses.replace:
            return self._changed(self.present(self.value(arguments[0])), node)
        if known is typing.cast:
            is_data = self.static(arguments[0]) is Data
            given = self.value(arguments[1], DATA if is_data else None)
            return dataclasses.replace(given, type=DATA) if is_data else given
        if known == dict.fromkeys:
            return self.helper("distinct", self.listed(arguments[0]))
        match known.__name__, arguments:
            case "len", [items]:
                return self.length(self.value(items))
            case "bool", [value]:
                return self.test(value)
            case "float", [value]:
                return self.converted(self.number(value), FLOAT)
            case "int", [value]:
                return self._whole(self.number(value))
            case "abs", [value]:
                number = self.number(value)
                return Expression("abs", number.type, [number])
            case "min" | "max", [first, *rest] if rest:
                result = self.number(first)
                for other in map(self.number, rest):
                    kind = INT if result.type == other.type == INT else FLOAT
                    result = Expression(known.__name__, kind, [result, other])
                return result
            case "max", [items] if node.keywords:
                listed, keys = self._keyed(items, node)
                return self.item(
                    listed,
                    self.helper(
                        "place_of_largest" + "_row" * (keys.type.item.kind == "list"), keys
                    ),
                )
            case "min" | "max" | "sum", [items]:
                return self._gathered(known.__name__, self.listed(items))
            case "any" | "all", [items]:
                is_any = known is any
                place = self.helper("index_of", self.listed(items, BOOL), literal(is_any))
                found = Expression(">=", BOOL, [place, literal(0)])
                return found if is_any else negated(found)
            case "sorted", [items]:
                return self._sorted(items, node)
            case "list" | "tuple", [items]:
                listed = self.listed(
                    items, wanted.item if wanted and wanted.kind == "list" else None
                )
                is_shared = listed.is_simple and not getattr(listed.detail, "is_temporary", False)
                return self.helper("copied", listed) if is_shared else listed
            case "dict", [table]:
                rounded = self.value(table)
                return Expression("copy dict", rounded.type, [rounded])
            case "set" | "frozenset" | "dict", []:
                return Expression("new dict", wanted or dict_of(unknown(), unknown()))
            case "set" | "frozenset", [ast.GeneratorExp(elt=item, generators=clauses)]:
                return self.comprehension(ast.SetComp(item, clauses), wanted)
            case "range", _:
                ends = [self.value(each, INT) for each in arguments]
                return self.helper("numbers_between", *[literal(0), *ends][-2:])
            case "map", [function, items]:
                return self.comprehension(_mapped(function, items), wanted)
            case "next", [work, _]:
                return Expression("resume", BOOL, [self.value(work)])
        raise UnportableError(f"{ast.unparse(node)} is not portable")

    def _of_a_container(
        self, owner: Expression, callee: ast.Attribute, node: ast.Call
    ) -> Expression:
        kind = owner.type
        match kind.kind, callee.attr, node.args:
            case "list", "append", [item]:
                return Expression("append", NONE, [owner, self.value(item, kind.item)])
            case "list", "insert", [place, item]:
                operands = [owner, self.value(place, INT), self.value(item, kind.item)]
                return Expression("insert", NONE, operands)
            case "list", "pop", places:
                index = (
                    self.value(places[0])
                    if places
                    else Expression("-", INT, [self.length(owner), literal(1)])
                )
                return Expression("take", kind.item, [owner, self.converted(index, INT)])
            case "list", "remove", [item]:
                return Expression(
                    "take", NONE, [owner, self.helper("index_of", owner, self.value(item))]
                )
            case "list", "index", [item]:
                return self.helper("index_of", owner, self.value(item))
            case "list", "__contains__", [item]:
                return self.test(ast.Compare(item, [ast.In()], [callee.value]))
            case "list", "copy", []:
                return self.helper("copied", owner)
            case "list", "reverse", []:
                return self.helper("reverse", owner)
            case "list", "sort", []:
                return self.helper(
                    "write_into", owner, literal(0), self._sorted(callee.value, node)
                )
            case "list" | "dict", "__getitem__", [index]:
                return self.item(owner, self.value(index))
            case "dict", "get", [key]:
                return Expression(
                    "lookup", optional(kind.item), [owner, self.value(key, kind.parts[0])]
                )
            case "dict", "get", [key, usual]:
                operands = [owner, self.value(key, kind.parts[0]), self.value(usual, kind.item)]
                return Expression("lookup or", kind.item, operands)
            case "dict", "add", [key]:
                self.put(owner, key, literal(True))
                return literal(None)
            case "dict", "update", [keys]:
                each = self.temporary("key", kind.parts[0])
                listed = self.listed(keys, kind.parts[0])
                adding = Expression(
                    "put", kind, [owner, each, self.converted(literal(True), kind.item)]
                )
                self.add("each", each, listed, blocks=[[Statement("do", [adding])]])
                return literal(None)
            case "dict", "clear", []:
                return Expression("clear", NONE, [owner])
            case "dict", "values", []:
                getter = ast.Attribute(callee.value, "__getitem__")
                return self.comprehension(_mapped(getter, callee.value), None)
            case "text", "lower", []:
                return Expression("lower", TEXT, [owner])
            case "text", "join", [parts]:
                return self.helper("joined", self.listed(parts, TEXT), owner)
        raise UnportableError(f"a {kind.kind}'s {callee.attr} is not portable")

    def _whole(self, number: Expression) -> Expression:
        return number if number.type == INT else Expression("truncated", INT, [number])

    def _gathered(self, name: str, items: Expression) -> Expression:
        """The library's versions are for floats, which hold these integers exactly."""
        is_whole = items.type.item != FLOAT
        if is_whole:
            items = self.helper("as_floats" if items.type.item == INT else "as_counts", items)
        result = self.helper({"min": "smallest", "max": "largest", "sum": "sum_of"}[name], items)
        return self._whole(result) if is_whole else result

    def _keyed(self, items: ast.expr, node: ast.Call) -> tuple[Expression, Expression]:
        """The items, and each one's key: a number, or a row of them."""
        listed = self.simple(self.listed(items), "items")
        name = self.new_name("keyed")
        self.variables[name] = (
            listed.detail
            if listed.operation == "variable"
            else self.temporary("items", listed.type, listed).detail
        )
        listed = self.value(ast.Name(name))
        key = next((each.value for each in node.keywords if each.arg == "key"), None)
        if key is None:
            return listed, listed if listed.type.item == FLOAT else self.helper("as_floats", listed)
        keys = self.comprehension(_mapped(key, ast.Name(name)), None)
        conversions = {"int": "as_floats", "bool": "as_counts"}
        conversion = conversions.get(keys.type.item.kind)
        return listed, self.helper(conversion, keys) if conversion else keys

    def _sorted(self, items: ast.expr, node: ast.Call) -> Expression:
        listed, keys = self._keyed(items, node)
        is_reversed = any(each.arg == "reverse" for each in node.keywords)
        name = "sorted_by_rows" if keys.type.item.kind == "list" else "sorted_by"
        return self.helper(name, listed, keys, literal(is_reversed))


def _by_name(names: list[str], node: ast.Call) -> dict[str, ast.expr]:
    named = {str(each.arg): each.value for each in node.keywords}
    return dict(zip(names, node.args, strict=False)) | named


def _mapped(function: ast.expr, items: ast.expr) -> ast.ListComp:
    if isinstance(function, ast.Lambda):
        name, item = function.args.args[0].arg, function.body
    else:
        name = "one" if "each" in ast.unparse(function) else "each"
        item = ast.Call(function, [ast.Name(name)], [])
    return ast.ListComp(item, [ast.comprehension(ast.Name(name), items, [], 0)])
