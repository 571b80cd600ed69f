"""Each game's ace against its originals, and the time that it takes to think."""

import dataclasses
import statistics
import time

from benchmarks.common import FRESH_SEED, RUNNER, frame_loop, heading, milliseconds, row, score
from playertwo import Opponent
from playertwo.core.loading import find_game, game_names
from playertwo.draw.scene import scene_of
from playertwo.lab import play_match
from playertwo.opponent.roster import find_opponent

COOKIES = ("mario", "yoshi", "peach", "bowser")


def strength() -> None:
    untuned = dataclasses.replace(find_opponent(find_game("cars"), "ace")[0], style={})
    heading("Game", "Match", "Games", "Score (95% interval)")
    for game, ace, rival, games in (
        ("pills", "ace", "classic", 200),
        ("petals", "ace", "rosalia", 200),
        ("petals", "ace", "rosalia@skull", 200),
        *(("cookies", ace, f"{name}@hard", 100) for ace in ("ace", "ace@hard") for name in COOKIES),
        ("cars", "ace", "classic", 200),
        ("cars", "ace", untuned, 200),
        ("checkers", "ace", "jim8", 100),
    ):
        result = play_match(game, [ace, rival], games=games, seed=FRESH_SEED, runner=RUNNER)
        against = "its untuned self" if rival is untuned else f"`{rival}`"
        row(game, f"`{ace}` against {against}", games, score(result))
        if game == "pills":
            sent = (
                statistics.fmean(g.stats[who]["garbage_sent"] for g in result.games)
                for who in (0, 1)
            )
            row(
                game,
                "Garbage that each sent in those",
                "",
                "{:.0f} and {:.0f} a match".format(*sent),
            )


def thinking(name: str) -> None:
    kind = find_game(name)
    settings = scene_of(kind).demo_settings

    def table(slice_ms):
        game = kind(kind.nth_seed(FRESH_SEED, 0), 2, settings)
        rival = Opponent(kind, f"{kind.default_opponent}@7", slice_ms=None)
        return game, Opponent(kind, "ace", slice_ms=slice_ms), rival

    def frame() -> float:
        view, began = game.view(0), time.perf_counter()
        given = ace.update(view)
        taken = time.perf_counter() - began
        game.step([given, rival.update(game.view(1))])
        return taken

    (game, ace, rival), decisions = table(None), []
    while len(decisions) < 200 and not game.outcome:
        before, taken = ace.decision, frame()
        decisions += [taken] * (ace.decision is not before)
    game, ace, rival = table(2.0)
    times, dropped = frame_loop(frame, 1200)
    row(name, milliseconds(decisions), milliseconds(times), dropped, ace.late)


def main() -> None:
    strength()
    RUNNER.close()
    heading("`ace` at `max`", "A decision", "`update`, 20 s at 60 fps", "Frames dropped", "Late")
    for name in game_names():
        thinking(name)


if __name__ == "__main__":
    main()
