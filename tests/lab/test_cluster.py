"""A real Dask scheduler and two workers. Every process here can reach 127.0.0.1 alone."""

import dataclasses
import json
import multiprocessing
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path, PureWindowsPath

import pytest

from playertwo import Character, InputError
from playertwo.lab import Runner, learn, play_match, read_results, tournament
from playertwo.lab.running.job import Job, pack, portable
from tests.commands import playertwo

# Dask finds its own address by aiming a socket at a public host, unless it is given one.
LOOPBACK_ONLY = """
import os, runpy, sys
def guard(event, details):
    if event in ("socket.connect", "socket.bind") and isinstance(details[1], tuple):
        if details[1][0] != "127.0.0.1":
            os.write(2, f"refused {details[1]}".encode())
            os._exit(99)
sys.addaudithook(guard)
if os.environ.get("HAS_PLAYERTWO") == "":
    sys.modules["playertwo"] = None
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""
LINE = "tournament darts.py ruby@5 characters/azure.toml@5 faulty.py:cheat --games 400 --json"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def start():
    processes = []

    def launch(module, *arguments, **options):
        command = [sys.executable, "-c", LOOPBACK_ONLY, module, *map(str, arguments)]
        processes.append(subprocess.Popen(command, **options))
        return processes[-1]

    yield launch
    for process in processes:
        process.kill()
        process.wait()


class Cluster:
    LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")

    def __init__(self, start, folder):
        self._start, self._folder, port = start, folder, free_port()
        self.address = f"tcp://127.0.0.1:{port}"
        self._launch("scheduler", "--port", port, has_playertwo=False)

    def add_workers(self, count, has_playertwo=True):
        from distributed import Client

        options = (self.address, "--nthreads", 1, "--no-nanny")
        added = [
            self._launch("worker", *options, has_playertwo=has_playertwo) for _ in range(count)
        ]
        with Client(self.address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=60)
        return added

    def _launch(self, kind, *options, has_playertwo):
        environment = {**os.environ, "HAS_PLAYERTWO": "yes" * has_playertwo}
        environment["DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES"] = "1"
        # Under Wine, the scheduler may notice a killed worker only by its silence.
        environment["DASK_DISTRIBUTED__SCHEDULER__WORKER_TTL"] = "45s"
        quiet = {"cwd": self._folder, "stderr": subprocess.DEVNULL, "env": environment}
        return self._start(f"distributed.cli.dask_{kind}", *options, *self.LOCAL, **quiet)


@pytest.fixture
def cluster(start, tmp_path_factory):
    return Cluster(start, tmp_path_factory.mktemp("cluster"))


def test_a_cluster_is_sent_what_the_game_reads_and_survives_losing_a_worker(toy, start, cluster):
    Path("parts").mkdir()
    shutil.copy("darts.py", "parts/core.py")
    Path("darts.py").write_text(
        "import time\nfrom pathlib import Path\nfrom parts import core\n"
        "class Darts(core.Darts):\n"
        "    title = Path(__file__).with_name('title.txt').read_text()\n"
        "    def stats(self, seat):\n"  # a file that the first games do not open
        "        time.sleep(0.003)\n"  # so that the run is still going when a worker is killed
        "        prize = self.seed % 7 == 0 and int(Path(f'prize{seat}.txt').read_text())\n"
        "        return {**super().stats(seat), 'prize': prize}\n"
    )
    files = {"title.txt": "Darts", "prize0.txt": "5", "prize1.txt": "9"}
    for name, text in files.items():
        Path(name).write_text(text)
    Path("faulty.py").write_text(Path("faulty.py").read_text().replace("== 2", "== 99"))
    expected = json.loads(playertwo(f"{LINE} --jobs 1 --timeout 0 --store here.sqlite").out)
    workers = cluster.add_workers(2)

    run = start("playertwo", *LINE.split(), "--scheduler", cluster.address, stdout=subprocess.PIPE)
    while _stored() < 300:
        assert run.poll() is None
        time.sleep(0.05)
    for file in ("darts.py", "parts/core.py", "faulty.py", "dial.toml", *files):
        Path(file).unlink()  # so a worker that starts again can use only what it was sent
    workers[0].kill()
    assert _stored() < 1200
    workers += cluster.add_workers(1)
    assert json.loads(run.communicate()[0]) == expected
    assert (_stored(), workers[1].poll(), workers[2].poll()) == (1200, None, None)


def test_workers_that_lack_playertwo_or_are_gone_are_named(toy, cluster, monkeypatch):
    (worker,) = cluster.add_workers(1, has_playertwo=False)
    line = f"tournament darts.py ruby azure --scheduler {cluster.address}"
    assert "install playertwo on every worker" in playertwo(line, status=2).err

    monkeypatch.setattr("playertwo.lab.running.cluster._PATIENCE_SECONDS", 4.0)
    phases = []
    runner = Runner(scheduler=cluster.address, progress=lambda what, *_: phases.append(what))
    with runner, pytest.raises(InputError, match="has had no workers for 4 s"):
        runner.workers()
        worker.kill()
        tournament("darts.py", ["ruby", "azure"], runner=runner)
    assert "Waiting for a Dask worker" in phases


def test_games_that_keep_killing_workers_are_named(toy, cluster):
    pids = [worker.pid for worker in cluster.add_workers(2)]
    kill = f"        os.getppid() in {pids} and os.kill(os.getppid(), 9)\n        worth = ["
    source = Path("darts.py").read_text().replace("        worth = [", kill)
    Path("darts.py").write_text(f"import os\n{source}")
    line = f"tournament darts.py ruby azure --games 2 --scheduler {cluster.address}"
    assert "lost several workers in a row" in playertwo(line, status=2).err


def test_a_windows_client_s_paths_work_on_any_worker(tmp_path):
    game = PureWindowsPath(r"C:\Users\Ann\my game\duel.py")
    assert portable(game) == "C/Users/Ann/my game/duel.py"
    assert portable(PureWindowsPath(r"\\server\share\duel.py")) == "server_share/duel.py"
    job = Job(
        (str(game), "rules"), "", str(game.parent), (str(game.parent),), {}, "", "", {}, (), (), {}
    )
    sent = job.with_paths(lambda path: portable(PureWindowsPath(path)))
    there = dataclasses.replace(sent, files={portable(game): b"x = 1"}).unpacked(tmp_path)
    assert Path(there.game[0]).read_bytes() == b"x = 1" and Path(there.folder).is_dir()
    assert type(tmp_path).__name__.encode() not in pack(Character("Ann", path=tmp_path))


def _play_in_a_worker():
    with Runner(1) as runner:
        play_match("darts.py", ["ruby", "azure"], games=2, runner=runner)


def test_a_daemon_such_as_dask_s_own_worker_can_start_ours(toy):
    process = multiprocessing.get_context("spawn").Process(target=_play_in_a_worker, daemon=True)
    process.start()
    process.join()
    assert process.exitcode == 0


def _stored():
    try:
        return sum(1 for _ in read_results("darts-results.sqlite"))
    except ValueError:  # it is not there yet
        return 0


def test_no_scheduler_or_no_dask_is_said_plainly(toy, monkeypatch):
    monkeypatch.setattr("playertwo.lab.running.cluster._CONNECT_SECONDS", 0.3)
    line = f"tournament darts.py ruby azure --scheduler tcp://127.0.0.1:{free_port()}"
    assert "no Dask scheduler answers" in playertwo(line, status=2).err
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install distributed" in playertwo(line, status=2).err


def test_a_cluster_learns_and_is_sent_what_has_been_learned(tmp_path, monkeypatch, cluster):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("playertwo.lab.learning.progress.cache_folder", lambda: tmp_path / "cache")
    playertwo("new duel")
    cluster.add_workers(1)
    with Runner(scheduler=cluster.address) as runner:
        learning = learn("duel.py", minutes=0.01, runner=runner)
        learning.save()
        there = play_match("duel.py", ["bully@2", "turtle@2"], games=8, runner=runner)
    assert learning.games > 1 and learning.trial.record.games > 1
    assert there.games == play_match("duel.py", ["bully@2", "turtle@2"], games=8).games
