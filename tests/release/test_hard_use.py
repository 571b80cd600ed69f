"""Input past the limits, Ctrl-C and a full disk, each in a process of its own."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from playertwo.lab import read_results
from tests.commands import playertwo

resource = pytest.importorskip("resource", reason="Windows has no resource limits")

COMMAND = (sys.executable, "-m", "playertwo")
TOURNAMENT = "tournament darts.py ruby azure --jobs 1 --games"
MEGABYTE = 1 << 20


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[1] / "lab/toy", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread's buffer counts as memory


def refusal(line, limit, most):
    ran = subprocess.run(
        [*COMMAND, *line.split()],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(limit, (most, most)),
    )
    assert (ran.returncode, "Traceback" in ran.stderr) == (2, False), ran.stderr[-2000:]
    return ran.stderr


CHARACTER, REPLAY = "match darts.py in.toml random", "replay in.toml --png out.png"
PAST_THE_LIMITS = {
    "a huge character": (CHARACTER, None, "limit of 256 KiB"),
    "a huge replay": (REPLAY, None, "limit of 32,768 KiB"),
    "a huge PDN file": ("checkers list in.toml", None, "limit of 65,536 KiB"),
    "nested lists": (CHARACTER, "a = " + "[" * 100_000, "nested too deeply"),
    "a long dotted key": (CHARACTER, "a" + ".a" * 100_000 + " = 1", "nested too deeply"),
    "a long table's name": (CHARACTER, "[a" + ' . "a"' * 40_000 + "]", "nested too deeply"),
    "a nested replay": (REPLAY, "[" * MEGABYTE, "nested too deeply"),
    "a nested formula": (CHARACTER, f"moods.a.when = '{'(' * 999}1{')' * 999}'", "300"),
    "a depth": ("match petals in.toml random", "style.depth = 99", "out of range"),
    "games": (f"{TOURNAMENT} {10**12}", "", "games must be"),
    "minutes": ("calibrate darts.py --minutes 1e12", "", "minutes must be"),
}


@pytest.mark.parametrize("name", PAST_THE_LIMITS)
def test_input_past_a_limit_is_refused_in_little_memory(name):
    line, text, cause = PAST_THE_LIMITS[name]
    with Path("in.toml").open("w") as file:
        file.truncate(4096 * MEGABYTE) if text is None else file.write(text)
    assert cause in refusal(line, resource.RLIMIT_DATA, 500 * MEGABYTE)


def test_a_full_disk_loses_no_game_and_damages_no_file():
    Path("games.csv").write_text("as it was")
    line = f"{TOURNAMENT} 2000 --csv games.csv --force"
    assert "darts-results.sqlite" in refusal(f"{TOURNAMENT} 2000", resource.RLIMIT_FSIZE, 100_000)
    kept = list(read_results("darts-results.sqlite"))
    assert 0 < len(kept) < 2000
    playertwo(f"{TOURNAMENT} 2000")
    games = list(read_results("darts-results.sqlite"))
    assert len(games) == 2000 and all(each in games for each in kept)

    assert "no room for the CSV" in refusal(line, resource.RLIMIT_FSIZE, 100_000)
    assert Path("games.csv").read_text() == "as it was"
    assert not list(Path().glob("*.part"))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_ends_a_run_quietly_and_keeps_its_games(ending):
    line = [*COMMAND, *f"{TOURNAMENT} 1000000".split()]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as run:
        log = Path("darts-results.sqlite")
        while not (log.exists() and log.stat().st_size > 100_000):
            with pytest.raises(subprocess.TimeoutExpired):
                run.wait(0.05)
        run.send_signal(ending)
        said = run.communicate()[1]
    assert (run.returncode, "Traceback" in said) == (130, False), said
    assert "darts-results.sqlite" in said and "leaked" not in said
    numbers = [game.index for _, game in read_results("darts-results.sqlite")]
    assert len(set(numbers)) == len(numbers) > 0
