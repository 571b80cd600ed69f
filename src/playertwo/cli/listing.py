"""`list`: the games, or all about one."""

from typing import Any

import click

from playertwo.cli.common import json_option, print_json, print_table
from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.core.params import Option


@click.command("list")
@click.argument("game", required=False)
@json_option
def list_(game: str | None, as_json: bool) -> None:
    """List the games, or one game's opponents, options, style and signals."""
    from playertwo.core.loading import find_game, game_names

    if game is None:
        games = [_summary(find_game(name)) for name in game_names()]
        if as_json:
            print_json({"games": games})
        else:
            rows = [(g["name"], " or ".join(map(str, g["players"])), g["about"]) for g in games]
            print_table(("Game", "Players", "About"), rows)
        return
    details = _details(find_game(game))
    if as_json:
        print_json(details)
        return
    click.echo(": ".join(filter(None, [details["name"], details["about"]])))
    click.echo(f"Search: {details['search']}")
    sections = {
        "opponents": ("Opponent", "About"),
        "options": ("Option", "Default", "Allowed", "Meaning"),
        "style": ("Style", "Default", "Allowed", "Meaning"),
        "pace": ("Pace", "Default", "Allowed", "Meaning"),
        "signals": ("Signal", "Meaning"),
    }
    for key, headings in sections.items():
        if details[key]:
            click.echo()
            print_table(headings, [list(map(str, row.values())) for row in details[key]])
    for name, numbers in details["minds"].items():
        click.echo(f'\nThe style of a character with mind = "{name}":')
        print_table(sections["style"], [list(map(str, row.values())) for row in numbers])
    if details["position"]:
        click.echo(f"\nPOSITION example: {details['position']}")
        click.echo(click.wrap_text(details["notation"], 100))
    if find_game(game).commands:
        click.echo(f"\nIt has commands of its own: playertwo {details['name']} --help")


def _summary(kind: type[Game]) -> dict[str, Any]:
    return {"name": kind.name, "about": kind.about, "players": list(kind.seat_counts)}


def _details(kind: type[Game]) -> dict[str, Any]:
    from playertwo.lab.exporting.rows import can_play
    from playertwo.opponent.character import PACE
    from playertwo.opponent.game_info import COMMON_SIGNALS, info_of
    from playertwo.opponent.roster import character_names, find_character
    from playertwo.opponent.setup import numbers_of, usual_mind
    from playertwo.search.catalogue import can_search, search_for
    from playertwo.search.external import ProgramsOwn

    info = info_of(kind)

    names = [
        name
        for name in character_names(info)
        if name not in ("idle", "random") or can_play(info, find_character(info, name))
    ]
    search = search_for(info.model) if can_search(info.model) else None

    def about(name: str) -> str:
        try:
            return find_character(info, name).about
        except InputError as error:
            return f"Cannot be used. {error}"

    return {
        **_summary(kind),
        "search": search.name if search else "none",
        "opponents": [{"name": name, "about": about(name)} for name in names],
        "options": list(map(_describe, kind.options)),
        "style": list(map(_describe, numbers_of(info).values())),
        "minds": {
            name: list(map(_describe, numbers_of(info, name).values()))
            for name in kind.rules.minds
            if name != usual_mind(info.model)
        },
        "pace": [] if search is ProgramsOwn else list(map(_describe, PACE.values())),
        "signals": [{"name": s.name, "help": s.help} for s in (*kind.signals, *COMMON_SIGNALS)],
        "position": kind.rules.example_position,
        "notation": kind.rules.notation,
    }


def _describe(option: Option) -> dict[str, Any]:
    seats = f" (for one seat: {option.name}1, {option.name}2)" if option.per_seat else ""
    return {
        "name": option.name,
        "default": option.default,
        "allowed": option.allowed,
        "help": option.help + seats,
    }
