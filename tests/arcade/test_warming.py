import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from playertwo.arcade import warming
from playertwo.core.native import compiling

OPEN_A_MATCH = """
from playertwo.arcade.sources import Lineup, Live
from playertwo.core.native import compiling
from playertwo.games.cars import Cars

with compiling.together():
    Live(Lineup(Cars, ("ace", "classic"), {}, 0))
assert not compiling.has_ordered()
"""


@pytest.mark.parametrize(
    ("has_compiled", "progress", "starts"), [(True, None, 1), (True, 0.5, 0), (False, None, 0)]
)
def test_it_starts_once_when_a_first_game_has_compiled(monkeypatch, has_compiled, progress, starts):
    start = Mock()
    monkeypatch.setattr(subprocess, "Popen", start)
    monkeypatch.setattr(compiling, "has_ordered", lambda: has_compiled)
    monkeypatch.setattr(compiling, "progress", lambda: progress)
    for _ in range(3):
        warming.warm_if_cold(("pills", "cars", "mine.py"))
    warming._start.cache_clear()
    assert [call.args[0][3:] for call in start.call_args_list] == [["pills", "cars"]] * starts


def test_a_warmed_game_opens_with_nothing_to_compile(tmp_path):
    env = {**os.environ, "PLAYERTWO_CACHE": str(tmp_path)}
    subprocess.run([sys.executable, "-m", warming.__name__, "cars"], env=env, check=True)
    subprocess.run([sys.executable, "-c", OPEN_A_MATCH], env=env, check=True)
