"""`match`: headless games."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from playertwo.cli import running as run
from playertwo.cli.common import (
    json_option,
    prepare_game,
    print_json,
    print_table,
    say,
    set_option,
)
from playertwo.core.errors import InputError, player_name, quote

if TYPE_CHECKING:
    from playertwo.lab import MatchResult

_WORTH_WORKERS = 50  # games; for fewer, starting a worker takes longer than it saves
_LOPSIDED = 0.6  # a seat's share of the wins
_BEATS_THE_BOT = 0.6  # as in the audit


@click.command()
@click.argument("game")
@click.argument("opponents", metavar="OPP [OPP ...]", nargs=-1, required=True)
@click.option("--games", type=int, help="Games in all; a pair shares a seed and swaps seats. [10]")
@click.option("--seed", type=int, help="Derives the games' seeds. [0]")
@click.option("--seeds", metavar="A,B,..", help="Play exactly these seeds.")
@set_option
@json_option
@run.running_options("[nowhere]", "Save each game's replay here.")
def match(
    game: str,
    opponents: tuple[str, ...],
    games: int | None,
    seed: int | None,
    seeds: str | None,
    settings: dict[str, str],
    as_json: bool,
    running: run.Running,
) -> None:
    """Play headless games of GAME; one opponent plays solo.

    Name an opponent for each seat; or two, who share out the seats or the teams.
    """
    from playertwo.core.loading import find_game
    from playertwo.core.model import model_of
    from playertwo.lab.match import play_match, schedule_games
    from playertwo.lab.running.crashes import save_replay

    if seed is not None and seeds is not None:
        raise InputError("give either --seed or --seeds, not both")
    kind = find_game(game)
    listed = None if seeds is None else _parse_seeds(seeds)
    total = len(schedule_games(kind, len(opponents), games, seed or 0, listed))
    prepare_game(game, opponents)
    own_code = any(".py" in opponent.lower() for opponent in opponents)
    if total < _WORTH_WORKERS and not own_code and running.is_usual:
        running.jobs, running.timeout = 1, 0
    folder = running.replays
    with running.runner(game, keep=False) as runner:
        result = play_match(
            game,
            opponents,
            games=games,
            seed=seed or 0,
            seeds=listed,
            settings=settings,
            runner=runner,
            on_replay=(lambda played, _: save_replay(folder, played)) if folder else None,
        )
    if as_json:
        print_json({"score": result.score, "interval": result.interval, **run.as_json(result)})
    else:
        _report(result, kind.fps, model_of(kind.rules).traits.teams)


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


def _remarks(result: "MatchResult") -> Iterator[str]:
    """What the score alone would hide."""
    from playertwo.lab.results import STALLS
    from playertwo.lab.stats.intervals import wilson

    games, names = result.games, result.opponents
    winners = Counter(game.seats[game.winner] for game in games if game.winner is not None)
    for seat, wins in winners.most_common(1) if len(names) == 2 else ():
        if wilson(wins / winners.total(), winners.total())[0] > _LOPSIDED:
            who = player_name(seat).capitalize()
            yield f"{who} won {wins:,} of the {winners.total():,} decided games, whoever it was."
    if any(game.reason in STALLS for game in games):
        yield "A game that reaches the limit on its length counts as a draw."
    if names == ("ace@10.0", "bot") and result.score < _BEATS_THE_BOT:
        yield 'See "If level 10 does not win" in docs/own-bot.md.'


def _report(result: "MatchResult", fps: float, teams: Sequence[int]) -> None:
    from playertwo.core.game import ON_POINTS
    from playertwo.lab.results import figure

    games, names = result.games, result.opponents
    low, high = result.interval
    shares = Counter(game.score for game in games)
    rivals, is_for_points = ", ".join(names[1:]), all(game.reason == ON_POINTS for game in games)
    summary = f"{result.score:.1%} (95% interval {low:.1%} to {high:.1%})"
    if is_for_points and len(names) == 1:
        mean = figure(statistics.fmean(game.stats[0]["points"] for game in games))
        say(f"{names[0]} scored a mean of {mean} points in {len(games)} solo games")
    elif len(names) == 1:
        say(f"{names[0]} won {shares[1]} of {len(games)} solo games: {summary}")
    elif is_for_points and len(names) > 2:
        partners = [name for seat, name in enumerate(names) if teams[seat] == teams[0]]
        rivals = ", ".join(name for name in names if name not in partners)
        team = " and ".join(partners)
        say(f"{team} came first in {shares[1]} of {len(games)} games against {rivals}.")
        say(f"Of its rivals, it finished ahead of {summary}")
    else:
        drawn = sum(game.winner is None for game in games)
        tally = f"won {shares[1]}, drew {drawn} and lost {len(games) - shares[1] - drawn}"
        say(f"{names[0]} {tally} against {rivals}: {summary}")
    for remark in _remarks(result):
        say(remark)
    endings = Counter("a win" if game.reason == "won" else game.reason for game in games)
    reasons = ", ".join(f"{why} ({count:,})" for why, count in endings.most_common())
    seconds = statistics.median(game.frames for game in games) / fps
    say(f"Endings: {reasons}. Median game: {seconds:.1f} s of game time.")
    rows = [
        [
            name,
            *(
                figure(statistics.median(g.stats[who].get(name, 0) for g in games))
                for who in range(len(names))
            ),
        ]
        for name in games[0].stats[0]
    ]
    if rows:
        click.echo()
        print_table(("Median", *names), rows, range(1, len(names) + 1))
