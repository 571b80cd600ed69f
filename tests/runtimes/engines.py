"""The programs that run each runtime, and how to start a script in each."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import playertwo.runtimes

RUNTIMES = Path(playertwo.runtimes.__file__).parent
_MONO_LIBRARIES = ("mscorlib", "System", "System.Core")


def needs(*programs):
    absent = [each for each in programs if not shutil.which(each)]
    return pytest.mark.skipif(bool(absent), reason=f"{' and '.join(absent)} is not installed")


def _node(script, folder):
    shutil.copytree(RUNTIMES / "javascript", folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    return ["node", script.name]


def _lua(program):
    def prepare(script, folder):
        shutil.copytree(RUNTIMES / "lua", folder, dirs_exist_ok=True)
        return [program, script.name]

    return prepare


def _godot(script, folder):
    shutil.copy(RUNTIMES / "godot/playertwo.gd", folder)
    (folder / "player.gd").write_text("class_name Player\n")  # as most games have
    (folder / "project.godot").write_text(
        '_global_script_classes=[{"base": "Reference", "class": "Player", '
        '"language": "GDScript", "path": "res://player.gd"}]\n'
    )
    return ["godot3-server", "--script", script.name]


def dotnet_folder(listing):
    """Of the newest that `dotnet --list-sdks` or `--list-runtimes` names."""
    listed = subprocess.run(["dotnet", listing], capture_output=True, text=True, check=True).stdout
    words, _, folder = [x for x in listed.splitlines() if "AspNet" not in x][-1].partition(" [")
    return Path(folder.rstrip("]"), words.split()[-1])


def compile_csharp(sources, libraries, out, target="exe"):
    """By the compiler itself, which starts far sooner than `dotnet build`."""
    compiler = dotnet_folder("--list-sdks") / "Roslyn/bincore/csc.dll"
    options = ["-nologo", "-langversion:9", "-optimize", "-warnaserror", f"-target:{target}"]
    words = [*options, f"-out:{out}", *(f"-r:{each}" for each in libraries), *sources]
    built = subprocess.run(
        ["dotnet", compiler, *words], capture_output=True, text=True, check=False
    )
    assert built.returncode == 0, built.stdout


def _dotnet(script, folder):
    shared = dotnet_folder("--list-runtimes")
    libraries = [x for x in shared.glob("System*.dll") if "Native" not in x.name]
    compile_csharp([script, *RUNTIMES.glob("csharp/Runtime/*.cs")], libraries, folder / "run.dll")
    framework = {"name": "Microsoft.NETCore.App", "version": shared.name}
    options = {"framework": framework, "configProperties": {"System.Globalization.Invariant": True}}
    (folder / "run.runtimeconfig.json").write_text(json.dumps({"runtimeOptions": options}))
    return ["dotnet", "run.dll"]


def _mono(script, folder):
    home = Path(shutil.which("mono")).resolve().parents[1] / "lib/mono/4.5"
    libraries = [home / f"{name}.dll" for name in _MONO_LIBRARIES]
    compile_csharp([script, *RUNTIMES.glob("csharp/Runtime/*.cs")], libraries, folder / "run.exe")
    return ["mono", "run.exe"]


#: By name: the ending of its scripts, the programs that it needs, and what readies a folder.
ENGINES = {
    "node": (".js", ["node"], _node),
    "dotnet": (".cs", ["dotnet"], _dotnet),
    "mono": (".cs", ["dotnet", "mono"], _mono),
    "lua5.1": (".lua", ["lua5.1"], _lua("lua5.1")),
    "lua5.4": (".lua", ["lua5.4"], _lua("lua5.4")),
    "luajit": (".lua", ["luajit"], _lua("luajit")),
    "godot3": (".gd", ["godot3-server"], _godot),
}


def each_engine(*names):
    chosen = [pytest.param(x, marks=needs(*ENGINES[x][1])) for x in names or ENGINES]
    return pytest.mark.parametrize("engine", chosen)


def command_for(engine, scripts, folder):
    """`scripts` is a folder with one for each language."""
    ending, _, prepare = ENGINES[engine]
    (script,) = Path(scripts).glob(f"*{ending}")
    return prepare(Path(shutil.copy(script, folder)), Path(folder))
