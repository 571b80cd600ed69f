"""Compiling on a second core, while this process goes on.

Inside `together`, a kernel or a search that has no machine code yet is ordered, and runs as plain
Python meanwhile. Another process fills the orders through the cache. Whoever has to wait for them
compiles some too.
"""

import contextlib
import os
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

_is_ordering = ContextVar("is_ordering", default=False)
_lock = threading.Lock()
#: Every order since the last time that all were filled.
_orders: list["Order"] = []
_server: threading.Thread | None = None
_has_ordered = threading.Event()


class Order(ABC):
    """One function to compile, for one set of argument types."""

    def __init__(self, size: int) -> None:
        #: A measure of the work.
        self.size = size
        self.is_claimed = False
        self.attempted = threading.Event()
        #: Whether a call would now find the machine code, or else the reason why there is none.
        self.is_filled = False

    @abstractmethod
    def compile_elsewhere(self) -> None:
        """Have another process put it in the cache, if one can."""

    @abstractmethod
    def compile_here(self) -> None:
        """Load it from the cache, or else compile it."""

    def fill(self) -> None:
        with contextlib.suppress(Exception):  # the next call meets it again, and reports it
            self.compile_here()
        self.is_filled = True


@contextlib.contextmanager
def together(waits: bool = True) -> Iterator[None]:
    """Order what is set up in this block. The outermost block says whether to wait at its end."""
    is_outermost = not _is_ordering.get()
    token = _is_ordering.set(True)
    try:
        yield
    finally:
        _is_ordering.reset(token)
    if waits and is_outermost:
        finish()


def is_ordering() -> bool:
    return _is_ordering.get()


def can_start_python() -> bool:
    """In a frozen or embedding program, `sys.executable` is that program."""
    name = Path(sys.executable or "").name.lower()
    return name.startswith("python") and not getattr(sys, "frozen", False)


def has_ordered() -> bool:
    """Whether this process has found anything missing from the cache."""
    return _has_ordered.is_set()


def place(order: Order) -> None:
    global _server
    _has_ordered.set()
    with _lock:
        _orders.append(order)
        if not (_server and _server.is_alive()):
            _server = threading.Thread(target=_serve, daemon=True)
            _server.start()


def finish() -> None:
    """Return when every order is filled."""
    while _orders and (order := _claim()):
        try:
            order.fill()
        finally:
            order.attempted.set()
    for order in _orders.copy():
        order.attempted.wait()
        order.fill()


if hasattr(os, "register_at_fork"):  # the thread that fills the orders is not copied
    os.register_at_fork(before=finish)


def progress() -> float | None:
    """The share of the ordered work that is done; None if there is none.

    Numba reports nothing until it has finished, so an order that is under way counts as half done.
    """
    orders = _orders.copy()
    begun = sum(order.size for order in orders if order.is_claimed)
    ended = sum(order.size for order in orders if order.attempted.is_set())
    done = (begun + ended) / 2
    return done / sum(order.size for order in orders) if orders else None


def _claim() -> Order | None:
    """The largest comes first, so that both processes end at about the same time."""
    with _lock:
        waiting = [order for order in _orders if not order.is_claimed]
        if not waiting:
            return None
        order = max(waiting, key=lambda order: order.size)
        order.is_claimed = True
        return order


def _serve() -> None:
    global _server
    while True:
        while order := _claim():
            try:
                order.compile_elsewhere()
            finally:
                order.attempted.set()
        # Loading waits for Numba's lock, so it comes after the other process has had all its work.
        for order in _orders.copy():
            if order.is_claimed:
                order.attempted.wait()
                order.fill()
        with _lock:
            if all(order.is_filled for order in _orders):
                _orders.clear()
                _server = None
                return
