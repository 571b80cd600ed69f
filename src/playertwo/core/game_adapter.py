"""All that the lab does differently for one kind of game."""

import pkgutil
from typing import Any, NamedTuple


class GameAdapter(NamedTuple):
    """Its parts are named as `module:Class`, since a shipped game does not import the lab."""

    checker: str = "playertwo.lab.checking.checkers:Checker"
    match_runner: str = "playertwo.lab.running.table:MatchRunner"


def checker_of(kind: Any) -> Any:
    return pkgutil.resolve_name(kind._adapter.checker)


def match_runner_of(kind: Any) -> Any:
    return pkgutil.resolve_name(kind._adapter.match_runner)(kind)
