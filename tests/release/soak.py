"""Matches between random pads and cheap opponents, under varied options. Any fault raises."""

import shutil
from pathlib import Path
from random import Random

import playertwo
from playertwo import Choice, Opponent
from playertwo.core.loading import find_game
from playertwo.core.replay import Recorder, replay_text, verify
from playertwo.core.replay_parser import parse_replay
from playertwo.opponent.character import IDLE
from playertwo.opponent.driver import Act
from playertwo.opponent.game_info import info_of
from playertwo.opponent.roster import character_names
from playertwo.opponent.seating import play_out, seated_settings

REPLAYED = 20  # one match in so many
_SOLO_ONLY = {"mode"}
_TEMPLATES = Path(playertwo.__file__).parent / "cli/template"
#: A game of each kind that no built-in game is.
OTHER_KINDS = {
    "board": _TEMPLATES / "board/my_game.py",
    "tactics": _TEMPLATES / "tactics/my_game.py",
    "fighter": _TEMPLATES / "fighter/my_game.py",
    "action": _TEMPLATES / "action/my_game.py",
    "cards": _TEMPLATES / "cards/my_game.py",
    "simultaneous": _TEMPLATES / "simultaneous/my_game.py",
}


def copy_of_kind(kind, folder):
    """Its file, in a copy of its folder, since playing may write a speed file beside it."""
    original = OTHER_KINDS[kind]
    return str(shutil.copytree(original.parent, Path(folder, kind)) / original.name)


class Masher:
    """Any of the 256 pads, opposite directions included, for 1 to 12 frames at a time."""

    character = IDLE

    def __init__(self, kind, random):
        self._rules, self._random = kind.rules, random

    def act(self, view):
        random = self._random
        move = random.choice(self._rules.moves(view.position)) if view.wants_move else None
        return Act(
            move,
            b"".join(
                bytes([held]) * (1 + random.getrandbits(8) % 12) for held in random.randbytes(8)
            ),
        )

    def cancel(self):
        pass


def soak(name, matches):
    """Yields each finished game."""
    kind, random = find_game(name), Random(name)
    keys = character_names(info_of(kind))
    choices = [o for o in kind.options if isinstance(o, Choice) and o.name not in _SOLO_ONLY]
    for index in range(matches):
        seated = [
            Masher(kind, random)
            if random.random() < 0.5
            else Opponent(
                kind, random.choice(keys), random.uniform(1, 3), seed=index, slice_ms=None
            )
            for _ in range(random.choice(kind.seat_counts))
        ]
        settings = seated_settings(
            kind, {o.name: random.choice(o.choices) for o in choices}, seated
        )
        game = kind(kind.nth_seed(0, index), len(seated), settings)
        recorder = Recorder(game, [""] * game.seats)
        play_out(recorder, seated)
        if index % REPLAYED == 0:
            verify(kind, parse_replay(replay_text(recorder.replay())))
        yield game
