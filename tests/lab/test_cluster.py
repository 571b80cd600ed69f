"""A real Dask scheduler and two workers. Every process here can reach 127.0.0.1 alone."""

import json
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from playertwo.lab import read_results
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
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""
LINE = "tournament darts.py ruby@5 characters/azure.toml@5 faulty.py:cheat --games 800 --json"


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


def test_a_cluster_is_sent_the_users_files_and_survives_losing_a_worker(
    toy, start, tmp_path_factory
):
    shutil.copy("darts.py", "darts_core.py")
    Path("darts.py").write_text(
        "from pathlib import Path\nimport darts_core\n"
        "class Darts(darts_core.Darts):\n"
        "    title = Path(__file__).with_name('title.txt').read_text()\n"
    )
    Path("title.txt").write_text("Darts")
    Path("faulty.py").write_text(Path("faulty.py").read_text().replace("== 2", "== 99"))
    expected = json.loads(playertwo(f"{LINE} --jobs 1 --timeout 0 --store here.sqlite").out)

    port, elsewhere = free_port(), tmp_path_factory.mktemp("cluster")
    address = f"tcp://127.0.0.1:{port}"
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    quiet = {"cwd": elsewhere, "stderr": subprocess.DEVNULL}
    start("distributed.cli.dask_scheduler", "--port", port, *local, **quiet)
    worker = ("distributed.cli.dask_worker", address, "--nthreads", 1, "--no-nanny", *local)
    workers = [start(*worker, **quiet) for _ in range(2)]
    from distributed import Client

    with Client(address, timeout=60, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)

    options = ("--scheduler", address, "--send", "title.txt")
    run = start("playertwo", *LINE.split(), *options, stdout=subprocess.PIPE)
    while _stored() < 50:
        assert run.poll() is None
        time.sleep(0.05)
    for file in ("darts.py", "darts_core.py", "faulty.py", "title.txt", "dial.toml"):
        Path(file).unlink()  # so a worker that starts again can use only what it was sent
    workers[0].kill()
    assert _stored() < 2400
    workers.append(start(*worker, **quiet))
    assert json.loads(run.communicate()[0]) == expected
    assert (_stored(), workers[1].poll(), workers[2].poll()) == (2400, None, None)


def _stored():
    if not Path("darts-results.sqlite-wal").exists() and not Path("darts-results.sqlite").exists():
        return 0
    try:
        return sum(1 for _ in read_results("darts-results.sqlite"))
    except ValueError:  # it has no tables yet
        return 0


def test_no_scheduler_or_no_dask_is_said_plainly(toy, monkeypatch):
    monkeypatch.setattr("playertwo.lab.running.executors._CONNECT_SECONDS", 0.3)
    line = f"tournament darts.py ruby azure --scheduler tcp://127.0.0.1:{free_port()}"
    assert "no Dask scheduler answers" in playertwo(line, status=2).err
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install distributed" in playertwo(line, status=2).err
