"""Replays: a seed, settings and inputs. They hold no opponent, so retuning one changes none."""

import json
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playertwo.core.buttons import Buttons
from playertwo.core.errors import InputError, player_name
from playertwo.core.files import write_atomically
from playertwo.core.game import Game, Outcome, is_move
from playertwo.core.game_classes import game_of

FORMAT = 1
KIND = "playertwo replay"
_SAME_BYTE = re.compile(rb"(.)\1*", re.DOTALL)


@dataclass(frozen=True)
class Replay:
    """All that is needed to play a match again, and how it ended."""

    game: str
    seed: int
    settings: dict[str, Any]
    #: The name of whoever had each seat.
    players: tuple[str, ...]
    #: Each seat's buttons, a byte a frame.
    tapes: tuple[bytes, ...]
    #: (frame, seat, name) of each move that was given in place of buttons, in order.
    moves: tuple[tuple[int, int, str], ...]
    #: None if the match was left unfinished.
    outcome: Outcome | None

    @property
    def frames(self) -> int:
        return len(self.tapes[0])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it, in place of any file that is there."""
        write_atomically(Path(path), replay_text(self).encode())

    def each_frame(self, game: Any) -> Iterator[Game]:
        """A new game of these rules or this Game class, after each frame in turn."""
        playback = Playback(game_of(game), self)
        while not playback.finished:
            playback.advance(1)
            yield playback.game

    def play(self, game: type[Game]) -> Game:
        """A new game of this class, played to the end of these inputs."""
        playback = Playback(game, self)
        playback.advance(self.frames)
        return playback.game


def replay_text(replay: Replay) -> str:
    outcome = replay.outcome
    document = {
        "kind": KIND,
        "format": FORMAT,
        "game": replay.game,
        "seed": replay.seed,
        "settings": replay.settings,
        "players": replay.players,
        "frames": replay.frames,
        "result": outcome and {"winner": outcome.winner, "reason": outcome.reason},
        "checksum": checksum(replay),
        "buttons": [
            [(run[1][0], len(run[0])) for run in _SAME_BYTE.finditer(tape)] for tape in replay.tapes
        ],
        "moves": replay.moves,
    }
    lines = [f'"{key}": {json.dumps(v, separators=(",", ":"))}' for key, v in document.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def checksum(replay: Replay) -> str:
    header = json.dumps([hex(replay.seed), replay.moves], separators=(",", ":")).encode()
    return f"{zlib.crc32(header + b''.join(replay.tapes)):08x}"


class Recorder:
    """Plays inputs into a new game, and keeps them."""

    def __init__(self, game: Game, players: Sequence[str]) -> None:
        self.game = game
        self._players = tuple(players)
        self._tapes = [bytearray() for _ in players]
        self._moves: list[tuple[int, int, Any]] = []

    def make_move(self, seat: int, move: Any) -> None:
        self.game.make_move(seat, move)
        self._moves.append((self.game.frame, seat, move))

    def run(self, tapes: Sequence[bytes]) -> int:
        """As `Game.run`."""
        played = self.game.run(tapes)
        for kept, tape in zip(self._tapes, tapes, strict=True):
            kept += tape[:played]
        return played

    def step(self, inputs: Sequence[Any]) -> None:
        """As `Game.step`."""
        frame = self.game.frame
        self.game.step(inputs)
        if self.game.frame > frame:
            for seat, given in enumerate(inputs):
                self._tapes[seat].append(given if isinstance(given, Buttons) else 0)
                if is_move(given):
                    self._moves.append((frame, seat, given))

    def keep_moves(self, count: int) -> None:
        """Forget all but the first `count` moves, which have been taken back."""
        del self._moves[count:]

    def replay(self) -> Replay:
        game = self.game
        return Replay(
            game.name,
            game.seed,
            dict(game.settings),
            self._players,
            tuple(map(bytes, self._tapes)),
            tuple((frame, seat, game.write_move(move)) for frame, seat, move in self._moves),
            game.outcome,
        )


class Playback:
    """A new game, driven by a replay's inputs."""

    _STRIDE = 4096  # frames handed over at a time, so that slicing a long tape stays cheap

    def __init__(self, kind: type[Game], replay: Replay) -> None:
        self.game = kind(replay.seed, len(replay.players), replay.settings)
        self.replay = replay
        self._moves: Iterator[tuple[int, int, str]] = iter(replay.moves)
        self._due = next(self._moves, None)

    @property
    def finished(self) -> bool:
        return self.game.outcome is not None or self.game.frame >= self.replay.frames

    def go_to(self, frame: int, early: int = 0) -> None:
        """Play on to `early` frames before a frame that a user has asked for."""
        if not 0 <= frame <= self.replay.frames:
            last = self.replay.frames
            raise InputError(f"there is no frame {frame}; the replay runs from 0 to {last}")
        self.advance(frame - early - self.game.frame)

    def advance(self, frames: int) -> None:
        """Play `frames` more frames, or to the end."""
        game = self.game
        target = game.frame + frames
        while game.frame < target and not self.finished:
            while self._due and self._due[0] <= game.frame:
                _, seat, name = self._due
                game.make_move(seat, game.read_move(seat, name))
                self._due = next(self._moves, None)
            stop = min(target, game.frame + self._STRIDE, self._due[0] if self._due else target)
            game.run([tape[game.frame : stop] for tape in self.replay.tapes])


def verify(kind: type[Game], replay: Replay) -> None:
    """Raise InputError unless the replay's inputs lead to the result that it records."""
    game = replay.play(kind)
    outcome = game.outcome
    if outcome and outcome.points and replay.outcome:  # it may be from before the game had points
        outcome = Outcome(outcome.winner, replay.outcome.reason)
    if (game.frame, outcome) != (replay.frames, replay.outcome):
        raise InputError(
            f"its inputs give {_ending(game.outcome, game.frame)}, "
            f"but it records {_ending(replay.outcome, replay.frames)}"
        )


def _ending(outcome: Outcome | None, frame: int) -> str:
    if outcome is None:
        return f"no result by frame {frame}"
    who = "no winner" if outcome.winner is None else f"a win for {player_name(outcome.winner)}"
    return f"{who} ({outcome.reason!r}) on frame {frame}"
