"""`compiled`: the mark that makes a plain function run as machine code."""

import functools
import os
import sys
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Compiled(Generic[P, R]):
    """A function that is compiled when first called. `py_func` is the plain original."""

    def __init__(self, function: Callable[P, R], checked: bool, label: str) -> None:
        self.py_func: Callable[P, R] = getattr(function, "py_func", function)
        self.checked = checked
        self._label = label or label_of(self.py_func)
        self._call: Callable[..., R] = self._link
        functools.update_wrapper(self, self.py_func)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self._call(*args, **kwargs)

    def __reduce__(self) -> str | tuple[Any, ...]:
        """Machine code cannot be sent, so a copy links its own."""
        name = self.py_func.__qualname__
        if getattr(sys.modules.get(self.py_func.__module__), name, None) is self:  # as a decorator
            return name
        return Compiled, (self.py_func, self.checked, self._label)

    def retrace(self, error: Exception, *args: Any) -> None:
        """After `error` from the machine code, raise it again from the plain function."""
        raise_plainly(error, self.py_func, *args)

    def _link(self, *args: Any, **kwargs: Any) -> R:
        if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
            self._call = self.py_func
        else:
            from playertwo.core.native.link import link

            self._call = link(self.py_func, self.checked, self._label)  # type: ignore[arg-type]
        return self._call(*args, **kwargs)


def compiled(function: Callable[P, R], *, checked: bool = True, label: str = "") -> Compiled[P, R]:
    """Run `function` as machine code, along with every function that it calls.

    All must be in the subset of Python that Numba compiles; the helpers need no mark of their own.
    `checked=False` drops the checks on array indices: faster, but a bad index can crash Python.
    `label` is what the first run says that it is compiling.
    """
    return Compiled(function, checked, label)


def raise_plainly(error: Exception, function: Callable[..., Any], *args: Any) -> None:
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


def label_of(function: Callable[..., Any]) -> str:
    """The game or the package that a function belongs to, or else its file."""
    space = getattr(function, "__globals__", {})
    folders = (space.get("__package__") or "").split(".")
    package = folders[folders.index("games") + 1] if "games" in folders[:-1] else folders[-1]
    return package or os.path.basename(space.get("__file__", "your code"))  # noqa: PTH119
