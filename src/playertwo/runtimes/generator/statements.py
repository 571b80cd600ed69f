"""Translating statements, and so a whole function."""

import ast
import inspect
from collections.abc import Callable

from playertwo.runtimes.generator import manifest
from playertwo.runtimes.generator.calls import Calls
from playertwo.runtimes.generator.program import Program, omitted
from playertwo.runtimes.generator.scope import DYNAMIC, negated
from playertwo.runtimes.generator.source import source_of
from playertwo.runtimes.generator.tree import (
    Expression,
    Function,
    Statement,
    Variable,
    declare_variables,
    ends_its_block,
    literal,
    read,
)
from playertwo.runtimes.generator.types import (
    INT,
    TEXT,
    Type,
    UnportableError,
    optional,
    unknown,
)

_UPDATES = ("+", "-", "*")


def translate(program: Program, function: Function) -> None:
    translator = _Translator(program, function)
    if function.owner and function.owner.constructor is function:
        translator.begin_constructor()
    else:
        translator.translate(translator.syntax.body)
    function.body = translator.statements
    declare_variables(function)


class _Translator(Calls):
    """A `try` or a `with` stands for its body alone: they only reword errors, or guard Python."""

    def begin_constructor(self) -> None:
        assert self.function.owner
        kind = self.function.owner.python
        for name, value in manifest.FIRST_VALUES.items():
            if hasattr(kind, name):
                self.assign(ast.Attribute(ast.Name("self"), name), literal(value))
        if "__init__" in vars(kind):
            self.translate(self.syntax.body)
            return
        base = self.call(
            self.program.inherited(kind, "__init__"), list(map(read, self.function.parameters))
        )
        self.add(
            "do",
            Expression(
                "method", base.type, [self.value(ast.Name("self")), *base.operands], base.detail
            ),
        )

    def translate(self, block: list[ast.stmt]) -> None:
        for node in block:
            if self.statements and ends_its_block(self.statements[-1]):
                return
            first = len(self.statements)
            try:
                self._statement(node)
            except UnportableError as error:
                if not getattr(error, "__notes__", None):
                    error.add_note(f"in {self.python.__module__}, line {node.lineno}")
                raise
            comment = source_of(self.python.__module__).comment_on(node)
            is_a_fields = isinstance(node, ast.Assign | ast.AnnAssign) and "#:" in self._line_above(
                node
            )
            if comment and len(self.statements) > first and not is_a_fields:
                self.statements.insert(first, Statement("comment", text=comment))

    def assign(self, target: ast.expr, value: Expression) -> None:
        match target:
            case ast.Name(id="_"):
                pass
            case ast.Name(id=name) if name not in self.variables:
                self._new_variable(name, value)
            case ast.Tuple(elts=parts):
                whole = self.simple(self.present(value), "parts")
                for index, part in enumerate(parts):
                    self.assign(part, self.item(whole, literal(index)))
            case ast.Subscript(value=items, slice=ast.Slice(lower=start)):
                place = self.value(start, INT) if start else literal(0)
                self.add("do", self.helper("write_into", self.value(items), place, value))
            case ast.Subscript(value=items, slice=key) if self.value(items).type.kind == "dict":
                self.put(self.value(items), key, value)
            case _:
                if isinstance(target, ast.Attribute) and ast.unparse(target.value) == "self":
                    self.program.field(
                        self.value(target.value).type.python, target.attr, _kept(value.type)
                    )
                place = self.value(target)
                self.add("assign", place, self.converted(value, place.type))

    def loop(
        self, target: ast.expr, over: ast.expr, body: Callable[[], None], is_apart: bool
    ) -> None:
        """With `is_apart`, the target's names are the loop's own, whatever they are outside it."""
        names = [x.id for x in ast.walk(target) if isinstance(x, ast.Name)] if is_apart else []
        header = self._header(over)
        if header is None:
            return
        kind, operands, parts = header
        outer = {name: self.variables.pop(name) for name in names if name in self.variables}
        hidden = {name: self.aliases.pop(name) for name in names if name in self.aliases}
        shared = set(outer) | (set(names) & self._assigned_outside_loops())
        counter, count = operands[0].detail, len(parts)
        counter.is_temporary = False  # so that no variable which outlives the loop becomes it
        targets = target.elts if isinstance(target, ast.Tuple) and count > 1 else [target]
        with self.block() as inner:
            for each, part in zip(_flattened(targets, count), parts, strict=True):
                is_counter = part.operation == "variable" and part.detail is counter
                if isinstance(each, ast.Name) and each.id in names and each.id != "_":
                    name = self.new_name(each.id) if each.id in shared else each.id
                    self.variables[each.id] = counter if is_counter else Variable(name, part.type)
                    self.variables[each.id].name = name
                    if is_counter:
                        continue
                self.assign(each, part)
            body()
        for name in names:
            self.variables.pop(name, None)
        self.variables |= outer
        self.aliases |= hidden
        self.add(kind, *operands, blocks=[inner])

    def _header(self, over: ast.expr) -> tuple[str, list[Expression], list[Expression]] | None:
        """A loop's kind and operands, and what each round has; None if there are no rounds."""
        called = ast.unparse(over.func) if isinstance(over, ast.Call) else ""
        arguments = over.args if isinstance(over, ast.Call) else []
        if called == "range":
            start, stop = [literal(0), *(self.value(each, INT) for each in arguments)][-2:]
            is_fixed = stop.operation in ("literal", "constant", "variable", "list length")
            stop = stop if is_fixed else self.simple(stop, "stop")
            index = self.temporary("index", INT)
            return "count", [index, start, stop], [index]
        if called in ("enumerate", "zip"):
            is_zipped = (
                isinstance(arguments[0], ast.Call) and ast.unparse(arguments[0].func) == "zip"
            )
            sources = (
                arguments[0].args
                if isinstance(arguments[0], ast.Call) and is_zipped
                else arguments[: 1 if called == "enumerate" else None]
            )
            lists = [self.listed(each) for each in sources]
            if lists[0].type.kind == "none":
                return None
            lists = [self.simple(each, "items") for each in lists]
            index, stop = self.temporary("index", INT), self.length(lists[0])
            for other in lists[1:] if "strict=False" in ast.unparse(over) else ():
                stop = Expression("min", INT, [stop, self.length(other)])
            items = [self.item(each, index) for each in lists]
            if called == "enumerate" and arguments[1:]:
                return (
                    "count",
                    [index, literal(0), stop],
                    [self.arithmetic("+", index, self.value(arguments[1])), *items],
                )
            return "count", [index, literal(0), stop], [index] * (called == "enumerate") + items
        if (
            isinstance(over, ast.Call)
            and isinstance(over.func, ast.Attribute)
            and over.func.attr == "items"
        ):
            table = self.simple(self.value(over.func.value), "table")
            key = self.temporary("key", table.type.parts[0])
            return "each", [key, self.listed(over.func.value)], [key, self.item(table, key)]
        listed = self.listed(over)
        if listed.type.kind == "none" or (listed.operation == "list" and not listed.operands):
            return None
        item = self.temporary("item", listed.type.item)
        return "each", [item, listed], [item]

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(value=ast.Constant()) | ast.Pass() | ast.Assert():
                pass
            case ast.Expr(value=ast.Yield()):
                self.add("yield")
            case ast.Expr(value=value):
                result = self.value(value)
                if not result.is_simple:
                    self.add("do", result)
            case ast.Assign(targets=targets, value=value):
                self._assignment(targets, value)
            case ast.AnnAssign(target=ast.Name(id=name) as target, value=value) if (
                name not in self.aliases
            ):
                kind = self.program.annotation(node, self.python.__module__)
                given = value and self.value(value, kind)
                if given and given.type == kind:
                    self.assign(target, given)
                else:
                    self.variables[name] = Variable(name, kind)
                    if given:
                        self.assign(target, given)
            case ast.AnnAssign(target=target, value=value):
                self._assignment([target] if value else [], value or ast.Constant(None))
            case ast.AugAssign(target=target):
                if not self._is_omitted(target):
                    self._update(node)
            case ast.Delete(
                targets=[
                    ast.Subscript(
                        value=items, slice=ast.Slice(lower=ast.expr() as start, upper=None)
                    )
                ]
            ):
                self.add("do", self.helper("truncate", self.value(items), self.value(start, INT)))
            case ast.If(test=test, body=body, orelse=orelse):
                known = self.test(test)
                self.branch(
                    known,
                    *(
                        self._block(x if not known.is_literal or known.detail == wanted else [])
                        for x, wanted in ((body, True), (orelse, False))
                    ),
                )
            case ast.While(test=test, body=body, orelse=[]):
                with self.block() as needed:
                    known = self.test(test)
                if needed:
                    needed.append(Statement("if", [negated(known)], [[Statement("break")], []]))
                self.add(
                    "while", literal(True) if needed else known, blocks=[needed + self._block(body)]
                )
            case ast.For(target=target, iter=over, body=body, orelse=[]):
                names = {x.id for x in ast.walk(target) if isinstance(x, ast.Name)}
                is_apart = not (names - {"_"}) & self._assigned_outside_loops()
                self.loop(target, over, lambda: self.translate(body), is_apart)
            case ast.Break() | ast.Continue():
                self.add(type(node).__name__.lower())
            case ast.Return(value=value):
                declared = self.function.result
                wanted = declared.item if self.function.is_resumable else declared
                self.add("return", *([self.value(value, wanted)] if value else []))
            case ast.Raise(exc=ast.expr() as error):
                self.add("fail", self._message(error))
            case ast.Try(body=body, orelse=[], finalbody=[]) | ast.With(body=body):
                self.translate(body)
            case _:
                raise UnportableError(f"{type(node).__name__} is not portable")

    def _block(self, nodes: list[ast.stmt]) -> list[Statement]:
        with self.block() as statements:
            self.translate(nodes)
        return statements

    def _assignment(self, targets: list[ast.expr], value: ast.expr) -> None:
        targets = [each for each in targets if not self._is_omitted(each)]
        match targets, value:
            case [], _:
                pass
            case [ast.Tuple(elts=places)], ast.Tuple(elts=values):
                self._in_parallel(list(zip(places, values, strict=True)))
            case [ast.Tuple()], ast.IfExp(test=test, body=one, orelse=other):
                then, otherwise = (
                    [ast.copy_location(ast.Assign(targets, x), x)] for x in (one, other)
                )
                self._statement(ast.If(test, list(then), list(otherwise)))
            case [ast.Name(id=name)], ast.Attribute(attr="array"):
                self.aliases[name] = value
            case _:
                first, *others = sorted(targets, key=lambda each: not isinstance(each, ast.Name))
                given = self.value(value, self._type_of(first))
                if others and not isinstance(first, ast.Name):
                    given = self.simple(given)
                self.assign(first, given)
                for other in others:
                    self.assign(
                        other,
                        self.value(first)
                        if isinstance(first, ast.Name) and not given.is_literal
                        else given,
                    )

    def _in_parallel(self, pairs: list[tuple[ast.expr, ast.expr]]) -> None:
        """A value that reads one of the earlier targets is worked out before any is assigned."""
        pairs = [
            (x, value)
            for x, value in pairs
            if not self._is_omitted(x) and ast.unparse(x) != ast.unparse(value)
        ]
        early: dict[int, Expression] = {}
        for index, (target, value) in enumerate(pairs):
            earlier = {
                ast.unparse(x.value if isinstance(x, ast.Subscript) else x)
                for x, _ in pairs[:index]
            }
            if earlier & {
                ast.unparse(each)
                for each in ast.walk(value)
                if isinstance(each, ast.Name | ast.Attribute)
            }:
                known = self.value(value, self._type_of(target))
                name = "".join(filter(str.isalpha, ast.unparse(target).rpartition(".")[2]))
                early[index] = self.temporary(f"next_{name}", known.type, known)
        for index, (target, value) in enumerate(pairs):
            if index in early:
                self.assign(target, early[index])
            else:
                self._assignment([target], value)

    def _update(self, node: ast.AugAssign) -> None:
        place = self.value(node.target)
        if isinstance(node.op, ast.BitOr):
            whole: ast.expr = ast.BoolOp(ast.Or(), [node.value, node.target])
        else:
            whole = ast.BinOp(node.target, node.op, node.value)
        value = self.value(whole, place.type)
        if place.type.kind == "list":  # in place, since others may hold it
            self.add("do", self.helper("extend", place, value.operands[1]))
        elif value.operation in _UPDATES and place.operation != "entry":
            self.add("update", place, value.operands[1], text=value.operation)
        else:
            self.assign(node.target, value)

    def _new_variable(self, name: str, value: Expression) -> None:
        if value.operation == "variable" and value.detail.is_temporary:
            value.detail.name, value.detail.is_temporary = name, False
            self.variables[name] = value.detail
        else:
            variable = self.variables[name] = Variable(name, _kept(value.type))
            self.add("assign", read(variable), value)

    def _type_of(self, target: ast.expr) -> Type | None:
        """Of a place that has one already."""
        match target:
            case ast.Name(id=name):
                return self.variables[name].type if name in self.variables else None
            case ast.Attribute(value=ast.Name(id="self") as owner, attr=name):
                field = self.program.field(self.value(owner).type.python, name, unknown())
                return field.type if field else None
            case ast.Subscript(value=items, slice=index):
                kind = self.value(items).type.present
                return kind if isinstance(index, ast.Slice) else kind.item
            case ast.Attribute():
                return self.value(target).type
        return None

    def _is_omitted(self, target: ast.expr) -> bool:
        if isinstance(target, ast.Subscript):
            return self._is_omitted(target.value)
        if isinstance(target, ast.Attribute):
            return target.attr in omitted(self.value(target.value).type.present.python)
        return isinstance(target, ast.Name) and target.id in omitted(self.python)

    def _message(self, error: ast.expr) -> Expression:
        """Its own, if it is given one; or else its docstring."""
        if isinstance(error, ast.Call) and isinstance(self.static(error.func), type):
            return self.value(error.args[0], TEXT)
        known = self.static(error.func if isinstance(error, ast.Call) else error)
        assert known is not DYNAMIC
        return literal(manifest.MESSAGES[known])

    def _assigned_outside_loops(self) -> set[str]:
        """The parameters, and the names that are assigned other than as a loop's target."""
        loops = (x for x in ast.walk(self.syntax) if isinstance(x, ast.For | ast.comprehension))
        targets = {id(name) for loop in loops for name in ast.walk(loop.target)}
        names = (x for x in ast.walk(self.syntax) if isinstance(x, ast.Name))
        stored = {x.id for x in names if isinstance(x.ctx, ast.Store) and id(x) not in targets}
        return stored | {each.name for each in self.function.parameters}

    def _line_above(self, node: ast.stmt) -> str:
        lines, first = inspect.getsourcelines(self.python)
        return lines[max(node.lineno - first - 1, 0)]


def _kept(kind: Type) -> Type:
    """The type of a place that is first given a value of this one."""
    return optional(unknown()) if kind.kind == "none" else kind


def _flattened(targets: list[ast.expr], count: int) -> list[ast.expr]:
    """As in `for index, (one, other) in enumerate(zip(...))`."""
    last = targets[-1]
    return (
        [*targets[:-1], *last.elts]
        if len(targets) < count and isinstance(last, ast.Tuple)
        else targets
    )
