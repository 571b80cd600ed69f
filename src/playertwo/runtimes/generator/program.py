"""All that a runtime holds: whatever its entry points reach, by name or through a base class."""

import ast
import dataclasses
import enum
import inspect
import re
import sys
import typing
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from playertwo.runtimes.generator import manifest
from playertwo.runtimes.generator.source import (
    assignment_of,
    class_syntax,
    source_of,
    targets_of,
)
from playertwo.runtimes.generator.tree import (
    Constant,
    Definition,
    Field,
    Function,
    Shape,
    Variable,
    literal,
)
from playertwo.runtimes.generator.types import Type, UnportableError, is_record, type_of
from playertwo.runtimes.portable import native


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name.lstrip("_")).lower()


def omitted(owner: Any) -> set[str]:
    """Of a function's parameters and locals, or a class's fields."""
    owners = owner.__mro__ if isinstance(owner, type) else [owner]
    return {name for each in owners for name in manifest.OMITTED.get(each, "").split()}


def defaults_of(kind: type) -> dict[str, Any]:
    """Of a record's or a dataclass's fields."""
    if not dataclasses.is_dataclass(kind):
        return dict(getattr(kind, "_field_defaults", {}))
    found = {}
    for each in dataclasses.fields(kind):
        if each.default_factory is not dataclasses.MISSING:
            found[each.name] = each.default_factory()
        elif each.default is not dataclasses.MISSING:
            found[each.name] = each.default
    return found


def all_fields_of(kind: Any) -> list[str]:
    """Those that its constructor takes, omitted or not."""
    return (
        list(kind._fields)
        if hasattr(kind, "_fields")
        else [x.name for x in dataclasses.fields(kind)]
    )


class Program:
    """`translate` gives a function its body, and so reaches more."""

    def __init__(self, translate: Callable[["Program", Function], None]) -> None:
        self._translate = translate
        self.constants: dict[tuple[str, str], Constant] = {}
        self.shapes: dict[type, Shape] = {}
        self.functions: dict[tuple[Any, str], Function] = {}
        self._begun: set[Function] = set()
        #: The methods that are called, each with the class on which.
        self._called: dict[tuple[type, str], None] = {}
        for entry in manifest.ENTRY_POINTS:
            self._enter(entry)
        while waiting := [each for each in self._reached() if each not in self._begun]:
            for function in waiting:
                self._begin(function)
        self._name_apart()

    def constant(self, name: str, module: str, value: object) -> Constant:
        if isinstance(value, enum.Enum):
            kind = type(value)
            name, module = f"{kind.__name__.upper()}_{value.name}", kind.__module__
            line, doc, value = class_syntax(kind).lineno, "", value.value
        else:
            module, statement = assignment_of(name, module)
            line, doc = statement.lineno, source_of(module).comment_on(statement)
        made = Constant(name.lstrip("_"), module, line, doc, literal(value))
        return self.constants.setdefault((module, name), made)

    def shape(self, kind: type) -> Shape:
        if kind not in self.shapes:
            syntax, source = class_syntax(kind), source_of(kind.__module__)
            place = (kind.__module__, syntax.lineno, ast.get_docstring(syntax) or "")
            shape = self.shapes[kind] = Shape(
                kind.__name__.lstrip("_"), *place, kind, is_record(kind)
            )
            if base := next(iter(_own_bases(kind)[1:]), None):
                shape.base = self.shape(base)
            for line in syntax.body if shape.is_record else ():
                if isinstance(line, ast.AnnAssign) and ast.unparse(line.target) not in omitted(
                    kind
                ):
                    name, hint = ast.unparse(line.target), self.annotation(line, kind.__module__)
                    shape.fields[name] = Field(name, hint, source.comment_on(line))
        return self.shapes[kind]

    def annotation(self, line: ast.AnnAssign, module: str) -> Type:
        hint = eval(ast.unparse(line.annotation), vars(sys.modules[module]))
        return self.hinted(hint, module)

    def hinted(self, hint: Any, module: str) -> Type:
        holder = type("Holder", (), {"__annotations__": {"it": hint}, "__module__": module})
        return self._with_shapes(
            type_of(typing.get_type_hints(holder, localns=manifest.FORWARD_REFERENCES)["it"])
        )

    def function(self, python: Any, owner: type | None = None, name: str = "") -> Function:
        """A method of a record becomes a function, whose first parameter is the record."""
        key = (python.__code__, name)
        if key not in self.functions:
            hints, module = python.__annotations__, python.__module__
            names = [x for x in inspect.signature(python).parameters if x not in omitted(python)]
            parameters = [Variable(x, self.hinted(hints[x], module)) for x in names if x != "self"]
            name, shape = name or python.__name__, self.shape(owner) if owner else None
            if shape and shape.is_record:
                record = snake_case(shape.name)
                parameters.insert(0, Variable(record, Type("record", python=owner)))
                name, shape = f"{record}_{name.strip('_')}", None
            place = (module, python.__code__.co_firstlineno, inspect.cleandoc(python.__doc__ or ""))
            made = Function(name, *place, python, parameters, self.hinted(hints["return"], module))
            made.owner, made.is_native = shape, module == native.__name__
            made.name = "apply" if name == "__call__" else name if shape else name.lstrip("_")
            self.functions[key] = made
            if shape and python.__name__ == "__init__" and not key[1]:
                shape.constructor = made
            elif shape:
                shape.methods.append(made)
        return self.functions[key]

    def method(self, kind: type, name: str) -> Function:
        """As called on this class or any below it."""
        self._called[kind, name] = None
        return self._resolved(kind, name)

    def inherited(self, kind: type, name: str) -> Function:
        """A base class's version, under a name of its own. Not every language has `super`."""
        base = next(each for each in _own_bases(kind)[1:] if name in vars(each))
        return self.function(
            vars(base)[name], base, f"_{name.strip('_')}_{snake_case(base.__name__)}"
        )

    def constructor(self, kind: type) -> Function:
        """Only a class that is made has one, so that none has to call its base's."""
        shape = self.shape(kind)
        if shape.constructor is None and "__init__" in vars(kind):
            self.function(vars(kind)["__init__"], kind)
        elif shape.constructor is None:
            base = self.inherited(kind, "__init__")
            made = dataclasses.replace(base, name="__init__", owner=shape, doc="", body=None)
            shape.constructor = self.functions[kind, ""] = made
        assert shape.constructor
        return shape.constructor

    def field(self, kind: type, name: str, assigned: Type | None = None) -> Field | None:
        """Its type is that of its annotation, or else of what it is first `assigned`."""
        for base in reversed(_own_bases(kind)):
            shape = self.shape(base)
            if name in shape.fields:
                return shape.fields[name]
            for method, line in _assignments(base, name):
                doc = source_of(base.__module__).comment_on(line)
                if isinstance(line, ast.AnnAssign):
                    assigned = self.annotation(line, base.__module__)
                elif method is None:
                    assigned = literal(vars(base)[name]).type
                elif assigned is None:
                    self._begin(self._assigner(base, method))
                    if name not in shape.fields:
                        raise UnportableError(f"{base.__name__}.{name} needs an annotation")
                    assigned = shape.fields[name].type
                return shape.fields.setdefault(name, Field(name, assigned, doc))
        return None

    def is_assigned(self, kind: type, name: str) -> bool:
        """Otherwise it is a constant of the class."""
        family = {base for each in (kind, *self.made_below(kind)) for base in _own_bases(each)}
        return name in manifest.FIRST_VALUES or any(
            method for each in family for method, _ in _assignments(each, name)
        )

    def made_below(self, kind: type) -> list[type]:
        return [each for each in manifest.CHOOSERS if issubclass(each, kind)] or [kind]

    def definitions(self) -> list[Definition]:
        functions = [each for each in self.functions.values() if not each.owner]
        everything = (*self.constants.values(), *self.shapes.values(), *functions)
        return [each for each in everything if each.module != native.__name__]

    def _assigner(self, kind: type, method: str) -> Function:
        if method != "__init__":
            return self._resolved(kind, method)
        leaf = self.made_below(kind)[0]
        return (
            self.constructor(kind)
            if leaf is kind
            else self.function(vars(kind)[method], kind, f"_init_{snake_case(kind.__name__)}")
        )

    def _enter(self, entry: Any) -> None:
        if not isinstance(entry, type):
            self.function(entry)
            return
        self.constructor(entry)
        for name, member in vars(entry).items():
            if inspect.isfunction(member) and not name.startswith("_"):
                self.method(entry, name)

    def _resolved(self, kind: type, name: str) -> Function:
        base = next(each for each in kind.__mro__ if name in vars(each))
        member = vars(base)[name]
        return self.function(member.fget if isinstance(member, property) else member, base)

    def _reached(self) -> list[Function]:
        for kind, name in list(self._called):
            for each in self.made_below(kind):
                self._resolved(each, name)
        return list(self.functions.values())

    def _begin(self, function: Function) -> None:
        if function not in self._begun:
            self._begun.add(function)
            if not (function.is_native or getattr(function.python, "__isabstractmethod__", False)):
                self._translate(self, function)

    def _with_shapes(self, found: Type) -> Type:
        if found.python:
            self.shape(found.python)
        for part in found.parts:
            self._with_shapes(part)
        return found

    def _name_apart(self) -> None:
        """A runtime has one namespace. A name that is met twice is given its module's as well."""
        members = {
            name.lstrip("_")
            for shape in self.shapes.values()
            for name in (
                *(each.name for each in shape.methods),
                *([] if shape.is_record else shape.fields),
            )
        }
        for function in self.functions.values():
            members.update(each.name for each in function.parameters)
            members.update(
                x.name for statement in function.body or () for x in statement.variables()
            )
        definitions = self.definitions()
        counts = Counter((isinstance(x, Constant), snake_case(x.name)) for x in definitions)
        shapes = Counter(x.name for x in definitions if isinstance(x, Shape))
        for each in definitions:
            prefix = each.module.rpartition(".")[2].removesuffix("_loop")
            if isinstance(each, Shape) and shapes[each.name] > 1:
                each.name = prefix.title().replace("_", "") + each.name
            elif isinstance(each, Constant) and counts[True, snake_case(each.name)] > 1:
                each.name = f"{prefix.upper()}_{each.name}"
            elif isinstance(each, Function) and (
                each.name in members or counts[False, each.name] > 1
            ):
                each.name = f"find_{each.name}" if prefix == each.name else f"{prefix}_{each.name}"


def _own_bases(kind: type) -> list[type]:
    """Itself first."""
    own = [each for each in kind.__mro__ if each.__module__.startswith("playertwo")]
    return [each for each in own if each not in manifest.MARKERS]


def _assignments(kind: type, name: str) -> Iterator[tuple[str | None, ast.stmt]]:
    """Of a field: each statement, with its method or None. Annotated ones come first."""
    found: list[tuple[str | None, ast.stmt]] = []
    for member in class_syntax(kind).body:
        if isinstance(member, ast.FunctionDef):
            for line in ast.walk(member):
                if isinstance(line, ast.stmt) and f"self.{name}" in map(
                    ast.unparse, targets_of(line)
                ):
                    found.append((member.name, line))
        elif name in map(ast.unparse, targets_of(member)):
            found.append((None, member))
    yield from sorted(
        found, key=lambda each: (not isinstance(each[1], ast.AnnAssign), each[0] == "prepare")
    )
