"""Generates each runtime from the Python that the toolkit itself runs.

`manifest` says where to start. `program` gathers all that is reached from there, `statements`
translates each function into the small language of `tree`, and a writer prints that.
"""

from pathlib import Path

from playertwo.runtimes.generator.csharp import CSharp
from playertwo.runtimes.generator.gdscript import GDScript
from playertwo.runtimes.generator.javascript import JavaScript
from playertwo.runtimes.generator.lua import Lua
from playertwo.runtimes.generator.program import Program
from playertwo.runtimes.generator.statements import translate
from playertwo.runtimes.generator.writer import Writer

_RUNTIMES = Path(__file__).parents[1]
_WRITERS: dict[str, type[Writer]] = {
    "javascript/playertwo.js": JavaScript,
    "csharp/Runtime/Playertwo.cs": CSharp,
    "godot/playertwo.gd": GDScript,
    "lua/playertwo.lua": Lua,
}


def generate() -> dict[Path, str]:
    """Each runtime's file, and what it should hold."""
    program, files = Program(translate), {}
    for name, writer in _WRITERS.items():
        path = _RUNTIMES / name
        frame = Path(__file__).with_name("frames") / f"frame{path.suffix}"
        files[path] = writer(program).text(frame.read_text("utf-8"))
    return files
