"""A time budget that buys the same games on any machine."""

import contextlib
import itertools
from types import SimpleNamespace

import pytest

from playertwo.lab.running import table
from playertwo.lab.running.budget import Budget


@contextlib.contextmanager
def one_second_a_game():
    """It holds for games that are played in this process."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table, "time", SimpleNamespace(perf_counter=itertools.count().__next__))
        patch.setattr(Budget, "spent", property(lambda budget: budget._dispatcher.seconds))
        yield
