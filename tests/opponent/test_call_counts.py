"""What a headless match costs, in calls of Python functions, which no machine's speed affects."""

import sys

from playertwo import Opponent
from playertwo.core.replay import Recorder
from playertwo.games.cars import Cars
from playertwo.games.petals import Petals
from playertwo.opponent.seating import play_out


def calls_in(kind, names, frames):
    """The game, and all the calls after its first second, the game's own included."""
    game, count = kind(kind.nth_seed(0, 1), 2), 0
    opponents = [Opponent(kind, name, seed=seat, slice_ms=None) for seat, name in enumerate(names)]
    recorder = Recorder(game, names)
    play_out(recorder, opponents, until=60)

    def note(frame, event, argument):
        nonlocal count
        count += event == "call"

    before = sys.getprofile()
    sys.setprofile(note)
    try:
        play_out(recorder, opponents, until=60 + frames)
    finally:
        sys.setprofile(before)
    return game, count


def test_a_reflex_s_frame():
    game, calls = calls_in(Cars, ["classic", "classic"], 1000)
    assert game.frame > 500
    assert calls / (2 * (game.frame - 60)) <= 25


def test_a_petals_decision():
    game, calls = calls_in(Petals, ["yosoti@6", "rosalia@6"], 5000)
    decisions = sum(game.stats(seat)["turns"] for seat in range(2))
    assert decisions > 50
    assert calls / decisions <= 125
