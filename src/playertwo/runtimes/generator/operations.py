"""Combining values that are already translated, by their types. It reads no syntax."""

import inspect
from collections.abc import Callable

from playertwo.runtimes.generator import manifest
from playertwo.runtimes.generator.program import defaults_of, omitted
from playertwo.runtimes.generator.scope import Scope, negated
from playertwo.runtimes.generator.tree import Expression, Statement, literal
from playertwo.runtimes.generator.types import (
    BOOL,
    FLOAT,
    INT,
    TEXT,
    UnportableError,
)

_WORD = 0xFFFFFFFF


class Operations(Scope):
    def member(self, owner: Expression, name: str) -> Expression:
        owner = self.present(owner)
        kind = owner.type.python
        if kind is None:
            raise UnportableError(f"a {owner.type.kind} has no {name}")
        if name in omitted(kind):
            return self.copy_of(defaults_of(kind).get(name))
        member = inspect.getattr_static(kind, name, None)
        if any(member is each for each in manifest.ITSELF):
            return owner
        if isinstance(member, property):
            return self.method_call(owner, name, [])
        if owner.type.kind == "class" and not self.program.is_assigned(kind, name):
            (constant,) = {getattr(each, name) for each in self.program.made_below(kind)}
            return self.copy_of(constant)
        field = self.program.field(kind, name)
        if field is None:
            raise UnportableError(f"{kind.__name__} has no {name}")
        return Expression("field", field.type, [owner], name)

    def method_call(self, owner: Expression, name: str, arguments: list[Expression]) -> Expression:
        function = self.program.method(owner.type.python, name)
        if not function.owner:
            return self.call(function, [owner, *arguments])
        call = self.call(function, arguments)
        return Expression("method", call.type, [owner, *call.operands], call.detail)

    def arithmetic(self, sign: str, left: Expression, right: Expression) -> Expression:
        if left.type.kind == "list":
            if sign == "*":
                return self.helper("filled", right, left.operands[0])
            return self.helper("concatenated", left, right)
        if left.type == TEXT:
            return Expression("append text", TEXT, [left, right])
        if sign in ("&", ">>"):
            return self._bits(sign, left, right)
        is_whole = left.type == right.type == INT
        if sign in ("//", "%") and not is_whole:
            return self.helper("modulo" if sign == "%" else "floor_divided", left, right)
        if left.is_literal and right.is_literal and sign in ("**", "*"):
            return literal(
                left.detail**right.detail if sign == "**" else left.detail * right.detail
            )
        return Expression(
            sign, INT if is_whole and sign not in ("/", "**") else FLOAT, [left, right]
        )

    def compared(self, sign: str, left: Expression, right: Expression) -> Expression:
        is_equality = sign in ("==", "!=")
        if is_equality and left.is_literal and right.is_literal:
            return literal((left.detail == right.detail) == (sign == "=="))
        if left.type.kind == "list" == right.type.kind and not is_equality:
            left, right = self.helper("compare_rows", left, right), literal(0)
        elif left.type.kind == "list" == right.type.kind:
            raise UnportableError("lists cannot be tested for equality")
        elif not is_equality:
            left, right = self.present(left), self.present(right)
        return Expression(sign, BOOL, [left, right])

    def joined(self, word: str, left: Expression, right: Callable[[], Expression]) -> Expression:
        """`and` or `or`. Any statements that the right side needs are run only if it is."""
        if left.is_literal:
            return right() if left.detail == (word == "and") else left
        with self.block() as needed:
            second = right()
        if second.is_literal and not needed:
            return left if second.detail == (word == "and") else second
        if not needed:
            return Expression(word, BOOL, [left, second])
        is_own = left.operation == "variable" and left.detail.is_temporary
        result = left if is_own else self.temporary("holds", BOOL, left)
        needed.append(Statement("assign", [result, second]))
        self.branch(result if word == "and" else negated(result), needed, [])
        return result

    def item(self, items: Expression, index: Expression) -> Expression:
        items = self.present(items)
        kind = items.type
        if kind.kind == "tuple":
            return Expression("part", kind.parts[index.detail], [items], index.detail)
        if kind.kind == "dict":
            return Expression("entry", kind.item, [items, self.converted(index, kind.parts[0])])
        return Expression("item", kind.item, [items, self.place(items, index)])

    def place(self, items: Expression, index: Expression) -> Expression:
        if index.is_literal and index.detail < 0:
            return Expression("-", INT, [self.length(items), literal(-index.detail)])
        return self.converted(index, INT)

    def branch(self, test: Expression, then: list[Statement], otherwise: list[Statement]) -> None:
        if test.is_literal:
            self.statements += then if test.detail else otherwise
        elif then:
            self.add("if", test, blocks=[then, otherwise])
        elif otherwise:
            self.add("if", negated(test), blocks=[otherwise, []])

    def awaited(self, work: Expression) -> Expression:
        if work.type.item.kind == "none":
            self.add("await", work)
            return literal(None)
        result = self.temporary("answer", work.type.item)
        self.add("await", work, result)
        return result

    def _bits(self, sign: str, left: Expression, right: Expression) -> Expression:
        """Only what doubles can do exactly: a shift to the right, or a mask of the low bits."""
        size = right.detail if right.is_literal else right.detail.value.detail
        if sign == ">>":
            return Expression("//", INT, [left, literal(2**size)])
        if size == _WORD and left.operation == "*":
            return Expression("times in a word", INT, left.operands)
        return Expression("%", INT, [left, literal(size + 1)])
