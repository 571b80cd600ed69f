"""Turning a generator into numbered steps, for a language that has no coroutines in common use.

The function is called again and again with the same *task*, which holds its variables and the step
that comes next. It returns whether it has finished.
"""

from typing import NamedTuple

from playertwo.runtimes.generator.scope import negated
from playertwo.runtimes.generator.tree import (
    Expression,
    Statement,
    Variable,
    ends_its_block,
    literal,
    read,
)
from playertwo.runtimes.generator.types import BOOL, INT, OPAQUE

STEP, INNER, RESULT = (read(Variable(name, OPAQUE)) for name in ("_step", "_inner", "_result"))


class _Loop(NamedTuple):
    """The steps that `continue` and `break` go to."""

    again: Expression
    after: Expression


def in_steps(body: list[Statement]) -> list[Statement]:
    cutter = _Cutter()
    cutter.cut(body, None)
    cutter.steps[-1].append(Statement("return", [literal(True)]))
    tests = (Expression("==", BOOL, [STEP, literal(number)]) for number in range(len(cutter.steps)))
    steps = [
        Statement("if", [test], [_alive(step), []])
        for test, step in zip(tests, cutter.steps, strict=True)
    ]
    return [Statement("while", [literal(True)], [steps])]


class _Cutter:
    """A step's number is a literal, which is filled in when the step begins."""

    def __init__(self) -> None:
        self.steps: list[list[Statement]] = [[]]
        self._loops = 0

    def cut(self, block: list[Statement], loop: _Loop | None) -> None:
        for statement in block:
            if not any(each.kind in ("yield", "await") for each in statement.walk()):
                self.steps[-1] += _plain([statement], loop)
            elif statement.kind == "yield":
                after = literal(0)
                self.steps[-1] += [_go_to(after)[0], Statement("return", [literal(False)])]
                self._begin(after)
            elif statement.kind == "await":
                self._await(statement)
            elif statement.kind == "if":
                self._branch(statement, loop)
            else:
                self._loop(statement)

    def _begin(self, number: Expression) -> None:
        """The step before falls through to it."""
        if self.steps[-1] or len(self.steps) == 1:
            self.steps[-1].append(_go_to(number)[0])
            self.steps.append([])
        number.detail = len(self.steps) - 1

    def _await(self, statement: Statement) -> None:
        work, *target = statement.operands
        self.steps[-1].append(Statement("assign", [INNER, Expression("task", OPAQUE, [work])]))
        self._begin(literal(0))
        is_done = Expression("go on", BOOL, [work, INNER])
        self._unless(is_done, [Statement("return", [literal(False)])])
        self.steps[-1] += [
            Statement("assign", [x, Expression("field", OPAQUE, [INNER], "_result")])
            for x in target
        ]

    def _branch(self, statement: Statement, loop: _Loop | None) -> None:
        (then, otherwise), other, after = statement.blocks, literal(0), literal(0)
        self._unless(statement.operands[0], _go_to(other))
        self.cut(then, loop)
        self.steps[-1] += _go_to(after) if otherwise else []
        self._begin(other)
        if otherwise:
            self.cut(otherwise, loop)
            self._begin(after)

    def _loop(self, statement: Statement) -> None:
        loop, test, first = _Loop(literal(0), literal(0)), statement.operands[0], []
        if statement.kind != "while":
            self._loops += 1
            place, items = (
                read(Variable(f"_{name}{self._loops}", INT)) for name in ("next", "items")
            )
            variable, start, *stop = statement.operands
            if statement.kind == "each":
                self.steps[-1].append(Statement("assign", [items, start]))
                start, stop = literal(0), [Expression("list length", INT, [items])]
            self.steps[-1].append(Statement("assign", [place, start]))
            test = Expression("<", BOOL, [place, stop[0]])
            value = (
                Expression("item", OPAQUE, [items, place]) if statement.kind == "each" else place
            )
            first = [
                Statement("assign", [variable, value]),
                Statement("update", [place, literal(1)], text="+"),
            ]
        self._begin(loop.again)
        self._unless(test, _go_to(loop.after))
        self.steps[-1] += first
        self.cut(statement.blocks[0], loop)
        self.steps[-1] += _go_to(loop.again)
        self._begin(loop.after)

    def _unless(self, test: Expression, block: list[Statement]) -> None:
        if not (test.is_literal and test.detail):
            self.steps[-1].append(Statement("if", [negated(test)], [block, []]))


def _go_to(number: Expression) -> list[Statement]:
    return [Statement("assign", [STEP, number]), Statement("continue")]


def _alive(step: list[Statement]) -> list[Statement]:
    last = next((index for index, each in enumerate(step) if ends_its_block(each)), len(step))
    return step[: last + 1]


def _plain(block: list[Statement], loop: _Loop | None) -> list[Statement]:
    """Statements that never pause. `loop` is the one around them, if that does."""
    found = []
    for each in block:
        if each.kind == "return":
            found += [Statement("assign", [RESULT, value]) for value in each.operands]
            found.append(Statement("return", [literal(True)]))
        elif each.kind in ("break", "continue") and loop:
            found += _go_to(loop.after if each.kind == "break" else loop.again)
        elif each.kind != "declare":
            blocks = [_plain(inner, loop if each.kind == "if" else None) for inner in each.blocks]
            found.append(Statement(each.kind, each.operands, blocks, each.text))
    return found
