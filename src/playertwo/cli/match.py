"""`match`: headless games."""

import dataclasses
import itertools
import os
import statistics
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from playertwo.cli.common import json_option, print_json, print_table, progress_bar, set_option
from playertwo.core.errors import InputError, quote

if TYPE_CHECKING:
    from playertwo.core.replay import Replay
    from playertwo.lab import GameResult, MatchResult

_WORTH_WORKERS = 50  # games; for fewer, starting a worker takes longer than it saves


@click.command()
@click.argument("game")
@click.argument("opponents", metavar="OPP [OPP]", nargs=-1, required=True)
@click.option("--games", type=int, help="Games in all; a pair shares a seed and swaps seats. [10]")
@click.option("--seed", type=int, help="Derives the games' seeds. [0]")
@click.option("--seeds", metavar="A,B,..", help="Play exactly these seeds.")
@click.option("--jobs", type=int, help=f"Processes. [every core, from {_WORTH_WORKERS} games]")
@click.option("--replays", metavar="DIR", type=Path, help="Save each game's replay here.")
@set_option
@json_option
def match(
    game: str,
    opponents: tuple[str, ...],
    games: int | None,
    seed: int | None,
    seeds: str | None,
    jobs: int | None,
    replays: Path | None,
    settings: dict[str, str],
    as_json: bool,
) -> None:
    """Play headless games of GAME; one opponent plays solo."""
    from playertwo.core.loading import find_game
    from playertwo.lab.match import play_match, schedule_games

    if seed is not None and seeds is not None:
        raise InputError("give either --seed or --seeds, not both")
    kind = find_game(game)
    listed = None if seeds is None else _parse_seeds(seeds)
    total = len(schedule_games(kind, len(opponents), games, seed or 0, listed))
    if jobs is None:
        jobs = (os.cpu_count() or 1) if total >= _WORTH_WORKERS else 1
    with progress_bar("Playing") as advance:
        result = play_match(
            game,
            opponents,
            games=games,
            seed=seed or 0,
            seeds=listed,
            settings=settings,
            jobs=jobs,
            on_game=lambda played: advance(played.index + 1, total),
            on_replay=(lambda played, replay: _save(replays, played, replay)) if replays else None,
        )
    if as_json:
        print_json(
            {"score": result.score, "interval": result.interval, **dataclasses.asdict(result)}
        )
    else:
        _report(result, kind.fps)


def _parse_seeds(text: str) -> list[int]:
    seeds = []
    for word in text.replace(",", " ").split():
        try:
            seeds.append(int(word, 16 if word.lower().startswith("0x") else 10))
        except ValueError:
            raise InputError(
                f"--seeds takes whole numbers such as 7,42, not {quote(word)}"
            ) from None
    return seeds


def _save(folder: Path, played: "GameResult", replay: "Replay") -> None:
    """Save under a name that is not taken, so that no earlier replay is lost."""
    from playertwo.core.replay_file import save_replay

    stem = f"{replay.game}-{played.index + 1:04}-seed{played.seed}"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.json" for n in itertools.count(1))
    save_replay(replay, next(path for path in paths if not os.path.lexists(path)))


def _report(result: "MatchResult", fps: float) -> None:
    games, names = result.games, result.opponents
    low, high = result.interval
    winners = Counter(game.winner for game in games)
    if len(names) == 1:
        tally = f"won {winners[0]} of {len(games)} solo games"
    else:
        lost = len(games) - winners[0] - winners[None]
        tally = (
            f"won {winners[0]}, drew {winners[None]} and lost {lost} against {', '.join(names[1:])}"
        )
    click.echo(f"{names[0]} {tally}: {result.score:.1%} (95% interval {low:.1%} to {high:.1%})")
    reasons = ", ".join(f"{why} {n}" for why, n in Counter(g.reason for g in games).most_common())
    seconds = statistics.median(game.frames for game in games) / fps
    click.echo(f"Endings: {reasons}. Median game: {seconds:.1f} s.")
    rows = [
        [
            name,
            *(
                _figure(statistics.median(g.stats[who].get(name, 0) for g in games))
                for who in range(len(names))
            ),
        ]
        for name in games[0].stats[0]
    ]
    if rows:
        click.echo()
        print_table(("Median", *names), rows, range(1, len(names) + 1))


def _figure(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").rstrip(".")
