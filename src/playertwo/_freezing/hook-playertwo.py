"""Run by PyInstaller, for any program that imports playertwo."""

from pathlib import Path
from typing import Any

from playertwo._freezing import game_data

_DIALS = Path(__file__).parents[1] / "opponent" / "dials"


def hook(api: Any) -> None:
    api.add_datas([(str(_DIALS), "playertwo/opponent/dials")])
    for script in api.analysis.inputs:
        api.add_datas(game_data(Path(script)))
