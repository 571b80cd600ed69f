"""How long the Nintaco client holds each frame, against the tests' server in another process."""

import multiprocessing

from benchmarks.common import heading, milliseconds, row
from playertwo.bridges import play_nintaco
from tests.bridges.emulator import Cartridge, Emulator

FRAMES = 20_000


def serve(pipe) -> None:
    with Emulator(Cartridge(level=20, bottles=9)) as emulator:
        pipe.send(emulator.port)
        pipe.recv()
    pipe.send(emulator.held_for)


def main() -> None:
    heading("20,000 frames", "A frame is held for: median, 99th percentile, worst")
    for opponent in ("classic", "ace"):
        ours, theirs = multiprocessing.Pipe()
        server = multiprocessing.get_context("spawn").Process(target=serve, args=(theirs,))
        server.start()
        frames = iter(range(FRAMES))
        until = lambda frames=frames: next(frames, None) is None  # noqa: E731
        play_nintaco(opponent, port=ours.recv(), say=len, until=until)
        ours.send("stop")
        row(f"`{opponent}`", milliseconds(ours.recv()))
        server.join()


if __name__ == "__main__":
    main()
