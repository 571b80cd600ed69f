"""Keeping the line of moves that a search is trying, to say where it has met a crash."""

from typing import Any

from playertwo.core.model.base import Model
from playertwo.core.model.steps import PLAYING
from playertwo.core.rules import Style
from playertwo.core.sandbox.luck import Roll


class Tracer:
    """Wraps the steps of a stack of Python objects."""

    def __init__(self) -> None:
        #: From the root, up to the one that was last begun: moves' names, or each frame's buttons.
        self.line: tuple[Any, ...] = ()

    def adapt(
        self, model: Model, states: list[Any], moves: list[Any], style: Style, usual: dict[str, Any]
    ) -> dict[str, Any]:
        lines: list[tuple[Any, ...]] = [()] * len(moves)

        def note(ply: int, onto: int, move: Any) -> None:
            name = () if type(move) is Roll else (model.rules.move_name(move),)
            self.line = lines[onto] = (*lines[ply], *name)

        def descend(memory: None, ply: int, move: Any) -> Any:
            note(ply, ply + 1, move)
            return usual["descend"](memory, ply, move)

        def advance(memory: None, ply: int, move: Any) -> Any:
            note(ply, ply, move)
            return usual["advance"](memory, ply, move)

        def fork(memory: None, ply: int) -> None:
            self.line = lines[ply + 1] = lines[ply]
            usual["fork"](memory, ply)

        def tick(memory: None, ply: int, pads: Any, frames: int) -> Any:
            for _ in range(frames):
                self.line = lines[ply] = (*lines[ply], max(pads))  # no other seat holds anything
                if (result := usual["tick"](memory, ply, pads, 1)) != PLAYING:
                    return result
            return PLAYING

        steps = {"descend": descend, "advance": advance, "fork": fork, "tick": tick}
        return steps | {"restores_states": False}
