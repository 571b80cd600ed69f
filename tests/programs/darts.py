"""A game of darts with a bot of its own, as a program. Its argument names a way to misbehave."""

import json
import os
import random
import socket
import subprocess
import sys
import time
from pathlib import Path

FAULT = sys.argv[1] if sys.argv[1:] else ""
THROWS = 3
HELLO = {
    "type": "hello",
    "protocol": 1,
    "name": "Darts",
    "seats": [1, 2, 3],
    "engine": "a field that the lab does not know",
    "knobs": [
        {"name": "wobble", "easiest": 3, "hardest": 0.3, "low": 0, "high": 10, "scale": "log"},
        {"name": "pause", "easiest": 30, "hardest": 5, "whole": True, "low": 1, "high": 99},
        {"name": "lean", "default": 0, "low": -2, "high": 2, "colour": "red"},
    ],
    "options": [
        {"name": "wind", "default": 0, "low": -5, "high": 5},
        {"name": "board", "default": "pub", "choices": ["pub", "pro"]},
    ],
}


def play(request):
    misses = []
    for player in request["players"]:
        luck, knobs = random.Random(None if FAULT == "random" else player["seed"]), player["knobs"]
        centre = knobs["lean"] + request["options"]["wind"]
        misses.append(sum(abs(luck.gauss(centre, knobs["wobble"])) for _ in range(THROWS)))
    return {
        "type": "result",
        "id": float(request["id"]),  # as a parser that has only doubles gives it back
        "winner": float(misses.index(min(misses))),
        "frames": sum(player["knobs"]["pause"] for player in request["players"]),
        "stats": [{"miss": miss, "on_board": miss < 9} for miss in misses],
    }


def misbehave(result):
    print("the last thing that it said", file=sys.stderr, flush=True)
    if FAULT == "hang":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        Path("child.log").write_text(str(child.pid))
        time.sleep(600)
    elif FAULT == "die":
        sys.exit(3)
    elif FAULT == "chatter":
        print("Loading level 2...")
    while FAULT in ("flood", "endless-line", "flood-log"):
        text = '{"type": "info"}\n' if FAULT == "flood" else "x" * 65536
        (sys.stderr if FAULT == "flood-log" else sys.stdout).write(text)
    return {**result, **json.loads(FAULT)} if FAULT.startswith("{") else result


def main():
    with Path("launches.log").open("a") as log:
        print(os.getpid(), file=log)
    requests, answers = sys.stdin, sys.stdout
    if "PLAYERTWO_PORT" in os.environ:
        print("Some Engine 4.2 is starting", flush=True)
        address = ("127.0.0.1", int(os.environ["PLAYERTWO_PORT"]))
        silent, impostor = (socket.create_connection(address) for _ in range(2))
        impostor.sendall(
            json.dumps({**HELLO, "name": "Impostor", "token": "guess"}).encode() + b"\n"
        )
        assert impostor.recv(1) == b"" and silent
        requests = answers = socket.create_connection(address).makefile("rw")
        HELLO["token"] = os.environ["PLAYERTWO_TOKEN"]
    if FAULT.startswith("hello"):
        HELLO.update(json.loads(FAULT.removeprefix("hello")))
    # A byte-order mark and Windows' line endings, as C#'s StreamWriter gives them.
    answers.reconfigure(encoding="utf-8", newline="")
    print("\ufeff" + json.dumps(HELLO), file=answers, end="\r\n\r\n", flush=True)
    for count, line in enumerate(requests, 1):
        result = play(json.loads(line))
        if FAULT == "stateful":
            result["frames"] += count > 3
        print(json.dumps({"type": "info", "depth": 3}), file=answers)
        print(json.dumps(misbehave(result) if count == 9 else result), file=answers, flush=True)


main()
