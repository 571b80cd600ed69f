"""`compiled`: the mark that makes a plain function run as machine code."""

import functools
import operator
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

from playertwo.core.native import compiling

P = ParamSpec("P")
R = TypeVar("R")


class StandInError(Exception):
    """Plain Python has failed part-way through a call. The machine code is ready now, so the call
    is to be made again, from arguments as they were."""


class Compiled(Generic[P, R]):
    """A function that is compiled when first called. `py_func` is the plain original."""

    def __init__(self, function: Callable[P, R], checked: bool, label: str) -> None:
        self.py_func: Callable[P, R] = getattr(function, "py_func", function)
        self.checked = checked
        #: Whether plain Python may do its work while it is compiled; see `compiling`. Its callers
        #: then have to expect a StandInError.
        self.may_stand_in = False
        self._label = label or label_of(self.py_func)
        self._call: Callable[..., R] = self._link
        functools.update_wrapper(self, self.py_func)

    if TYPE_CHECKING:

        def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R: ...

    else:  # a method would add a Python frame, which takes longer than most of these functions
        __call__ = property(operator.attrgetter("_call"))

    def __reduce__(self) -> str | tuple[object, ...]:
        """Machine code cannot be sent, so a copy links its own."""
        name = self.py_func.__qualname__
        if getattr(sys.modules.get(self.py_func.__module__), name, None) is self:  # as a decorator
            return name
        return Compiled, (self.py_func, self.checked, self._label)

    def retrace(self, error: Exception, *args: object) -> None:
        """After `error` from the machine code, raise it again from the plain function."""
        raise_plainly(error, self.py_func, *args)

    def _link(self, *args: Any, **kwargs: Any) -> R:
        if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
            self._call = self.py_func
        else:
            from playertwo.core.native.link import link

            self._call = link(self.py_func, self.checked, self._label)  # type: ignore[arg-type]
            if self.may_stand_in and compiling.is_ordering():
                self._order(self.py_func, self._call, args)
        return self._call(*args, **kwargs)

    def _order(self, function: Any, machine_code: Callable[..., R], args: Any) -> None:
        from playertwo.core.native.compiler_process import order_for
        from playertwo.core.native.stand_in import stand_in_for

        order = order_for(function, self.checked, machine_code, args)
        stand_in = order and stand_in_for(function, args)
        if not (order and stand_in):
            return

        def meanwhile(*args: object) -> Any:
            if order.is_filled:
                self._call = machine_code
                return machine_code(*args)
            try:
                return stand_in(*args)
            except Exception:
                compiling.finish()
                raise StandInError from None

        self._call = meanwhile
        compiling.place(order)


def compiled(function: Callable[P, R], *, checked: bool = True, label: str = "") -> Compiled[P, R]:
    """Run `function` as machine code, along with every function that it calls.

    All must be in the subset of Python that Numba compiles; the helpers need no mark of their own.
    `checked=False` drops the checks on array indices: faster, but a bad index can crash Python.
    `label` is what the first run says that it is compiling.
    """
    return Compiled(function, checked, label)


def raise_plainly(error: Exception, function: Callable[..., object], *args: object) -> None:
    """Call `function`, and let an exception like `error` out, now with a Python traceback."""
    import numpy as np

    try:
        with np.errstate(all="ignore", divide="raise"):
            function(*args)
    except FloatingPointError as plain:  # NumPy's word for it
        if isinstance(error, ZeroDivisionError):
            raise error.with_traceback(plain.__traceback__) from None
    except Exception as plain:
        if isinstance(plain, type(error)):
            raise plain from None


def label_of(function: Callable[..., object]) -> str:
    """The game or the package that a function belongs to, or else its file."""
    space = getattr(function, "__globals__", {})
    folders = (space.get("__package__") or "").split(".")
    package = folders[folders.index("games") + 1] if "games" in folders[:-1] else folders[-1]
    return package or os.path.basename(space.get("__file__", "your code"))  # noqa: PTH119
