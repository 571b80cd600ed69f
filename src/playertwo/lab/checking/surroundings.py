"""The tests of what a game keeps outside its state, which are too slow to make in play."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from playertwo.core.sandbox.naming import outline
from playertwo.core.sandbox.sandbox import Sandbox
from playertwo.core.sandbox.scope import Kind
from playertwo.core.sandbox.watch import Watch
from playertwo.core.sandbox.world import World
from playertwo.lab.checking.faults import Fault, Faults, Unsound


@contextlib.contextmanager
def watching_tries(sandbox: Sandbox, state: object, name: str, faults: Faults) -> Iterator[None]:
    """Tries on copies of `state` must change no variable at all, and nothing `unchanging`."""
    declared = Watch(sandbox.unchanging_in(state))
    with sandbox.undoing_everything((Kind.OWN, Kind.INSTALLED)) as changes:
        yield
    for change in changes:
        if change.space.kind is Kind.OWN or not change.name.startswith("_"):  # a library's caches
            faults.add(Fault("changes-state", name, f"is unsafe: {change.problem}", change.remedy))
            raise Unsound
    for part in declared.changed():
        problem = f"covers {outline(part, 1)}, which a move changes"
        faults.add(Fault("changes-state", f"{name}.unchanging", problem, "leave that out of it"))
        raise Unsound


def check_timers(world: World, faults: Faults) -> None:
    """For a timer that only the game's own main loop sets. `world` is that of a new match."""
    scope = world.sandbox.scope
    if world.moment.timers or "set_timer" in scope.mentions:
        return
    for space in scope.spaces.values():
        file = Path(space.variables.get("__file__") or "")
        lines = file.read_bytes().splitlines() if space.kind is Kind.OWN and file.is_file() else []
        for number, line in enumerate(lines, 1):
            if b"set_timer(" in line.partition(b"#")[0] and "event" in scope.mentions:
                problem = "sets a timer, but none is running when a match starts"
                remedy = "call pygame.time.set_timer in start(), so that each match has it"
                faults.add(Fault("timer", f"{file}, line {number}", problem, remedy))
