"""Each game's ace against its originals, and the time that it takes to think."""

import dataclasses
import os
import statistics
import time

from benchmarks.common import FRESH_SEED, RUNNER, frame_loop, heading, milliseconds, row, score
from playertwo.arcade.match_screen import MatchScreen
from playertwo.arcade.sources import Lineup, Live
from playertwo.arcade.window import Window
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
    players = ("ace", f"{kind.default_opponent}@7")
    lineup = Lineup(kind, players, scene_of(kind).demo_settings, FRESH_SEED)

    live, decisions = Live(lineup, slice_ms=None), []
    game, (ace, rival) = live.game, live.opponents
    while len(decisions) < 200 and not game.outcome:
        before, view, began = ace.decision, game.view(0), time.perf_counter()
        given = ace.update(view)
        decisions += [time.perf_counter() - began] * (ace.decision is not before)
        game.step([given, rival.update(game.view(1))])

    def frame() -> float:
        began = time.perf_counter()
        window.frame(1 / 60)
        return time.perf_counter() - began

    window, live = Window(), Live(lineup)
    window.screen = MatchScreen(window.shared, live, lambda: None)
    times, dropped = frame_loop(frame, 1200)
    window.close()
    row(name, milliseconds(decisions), milliseconds(times), dropped, live.opponents[0].late)


def main() -> None:
    strength()
    RUNNER.close()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    heading("`ace` at `max`", "A decision", "A whole frame", "Of 1,200, dropped", "Late decisions")
    for name in game_names():
        thinking(name)


if __name__ == "__main__":
    main()
