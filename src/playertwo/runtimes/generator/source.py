"""The syntax and comments of the toolkit's own modules."""

import ast
import functools
import inspect
import io
import re
import sys
import tokenize
from collections.abc import Iterator
from typing import Any


class Source:
    """One module's."""

    def __init__(self, module: str) -> None:
        text = inspect.getsource(sys.modules[module])
        self.syntax = ast.parse(text)
        #: By line: comments that stand alone, and those that follow code.
        self._alone: dict[int, str] = {}
        self._trailing: dict[int, str] = {}
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type == tokenize.COMMENT and not re.search("type: ignore|noqa", token.string):
                kept = self._alone if token.line.lstrip().startswith("#") else self._trailing
                kept[token.start[0]] = token.string.removeprefix("#").removeprefix(":").strip()

    def comment_on(self, node: ast.stmt) -> str:
        """The lines above a statement, and any at the end of its first line."""
        lines: list[str] = []
        line = node.lineno - 1
        while line in self._alone:
            lines.insert(0, self._alone[line])
            line -= 1
        if trailing := self._trailing.get(node.lineno):
            lines.append(trailing[0].upper() + trailing[1:] + ".")
        return "\n".join(lines)


@functools.cache
def source_of(module: str) -> Source:
    return Source(module)


def syntax_of(function: Any) -> ast.FunctionDef:
    line = function.__code__.co_firstlineno
    return next(
        node
        for node in ast.walk(source_of(function.__module__).syntax)
        if isinstance(node, ast.FunctionDef)
        and min([node.lineno, *(each.lineno for each in node.decorator_list)]) == line
    )


def class_syntax(kind: type) -> ast.ClassDef:
    body = source_of(kind.__module__).syntax.body
    return next(x for x in body if isinstance(x, ast.ClassDef) and x.name == kind.__name__)


def targets_of(statement: ast.AST) -> Iterator[ast.expr]:
    """Each name, attribute or item that it assigns."""
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        for target in targets:
            yield from target.elts if isinstance(target, ast.Tuple) else [target]


def assignment_of(name: str, module: str) -> tuple[str, ast.stmt]:
    """Where a module's global is first given its value, through any imports."""
    for statement in source_of(module).syntax.body:
        if isinstance(statement, ast.ImportFrom) and name in (x.name for x in statement.names):
            return assignment_of(name, str(statement.module))
        if any(isinstance(x, ast.Name) and x.id == name for x in targets_of(statement)):
            return module, statement
    raise LookupError(name)
