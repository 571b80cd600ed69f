"""Running Godot 4 scripts on Godot 3, which is the one that Debian 12 has."""

import re
from pathlib import Path

#: Godot 4's calls, and Godot 3's in their place.
_RENAMED = {
    r'"godot", "--headless"': '"godot3-server"',
    r"config_version=5": "config_version=4",
    r"run/main_scene=.*": "",
    r"RefCounted": "Reference",
    r"JSON\.parse_string\(FileAccess\.get_file_as_string\((.*)\)\)": (
        r"File.new()\n\texported.open(\1, File.READ)\n"
        r"\texported = parse_json(exported.get_as_text())"
    ),
    r"JSON\.parse_string": "parse_json",
    r"JSON\.stringify": "to_json",
    r"to_utf8_buffer": "to_utf8",
    r"PackedByteArray": "PoolByteArray",
    r"bytes\.is_empty": "bytes.empty",
    r"\w+\.poll\(\)": "pass",
    r"maxi\((.*, 1)\)": r"int(max(\1))",
}


def backport(folder: Path) -> None:
    """Rewrite, in place, what the lab runs of a project. The runtime itself needs no change."""
    for file in (*folder.rglob("*.gd"), *folder.rglob("*.godot"), *folder.glob("*.py")):
        if file.name != "playertwo.gd":
            text = file.read_text("utf-8")
            for new, old in _RENAMED.items():
                text = re.sub(new, old, text)
            file.write_text(text, "utf-8")
