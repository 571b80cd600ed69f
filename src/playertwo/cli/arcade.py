"""The commands that open a window: none at all, `play` and `watch`."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import click

from playertwo.cli.common import seats_for, set_option
from playertwo.core.errors import InputError
from playertwo.core.game import Game

if TYPE_CHECKING:
    from playertwo.arcade.sources import Source
    from playertwo.arcade.window import Window

_PERSON = "person"
_seed_option = click.option(
    "--seed", type=int, help="The first game's own seed; random if left out."
)
_mind_option = click.option("--mind", is_flag=True, help="Start with the CPU's mind on show.")


def open_arcade() -> None:
    from playertwo.arcade.menu import Menu

    kinds = _games_for_menu()
    if not kinds:
        raise InputError("no game that can be drawn is installed")
    window = _open_window(_headless_match(kinds[0]))
    window.run(Menu(window.cabinet, kinds))


@click.command()
@click.argument("game")
@click.option("--vs", metavar="OPP", help=f"Whom to play; '{_PERSON}' for a friend.")
@click.option("--solo", is_flag=True, help="Play alone.")
@set_option
@_seed_option
@_mind_option
def play(
    game: str, vs: str | None, solo: bool, settings: dict[str, str], seed: int | None, mind: bool
) -> None:
    """Play GAME in a window."""
    from playertwo.arcade.setup import STARTING_LEVEL
    from playertwo.core.loading import find_game

    if solo and vs:
        raise InputError("give either --solo or --vs, not both")
    kind = find_game(game)
    if solo or (vs is None and seats_for(kind, settings) == 1):
        _start(kind, (None,), settings, seed, mind)
    else:
        rival = vs or f"{kind.default_opponent}@{STARTING_LEVEL}"
        _start(kind, (None, None if rival.lower() == _PERSON else rival), settings, seed, mind)


@click.command()
@click.argument("game")
@click.argument("opponents", metavar="OPP [OPP]", nargs=-1, required=True)
@set_option
@_seed_option
@_mind_option
def watch(
    game: str, opponents: tuple[str, ...], settings: dict[str, str], seed: int | None, mind: bool
) -> None:
    """Watch opponents play GAME in a window; one plays solo."""
    from playertwo.core.loading import find_game

    _start(find_game(game), opponents, settings, seed, mind)


def show(kind: type[Game], make: "Callable[[], Source]", headless: str, mind: bool = False) -> None:
    """Open a window on a match. `headless` is the command to suggest if there is no display."""
    from playertwo.arcade.window import Opening

    window = _open_window(headless)
    window.cabinet.show_mind = mind
    kinds = [kind, *(other for other in _games_for_menu() if other is not kind)]
    window.run(Opening(window.cabinet, kinds, make))


def _start(
    kind: type[Game],
    players: tuple[str | None, ...],
    settings: Mapping[str, str],
    seed: int | None,
    mind: bool,
) -> None:
    from playertwo.arcade.menu import fresh_series
    from playertwo.arcade.sources import Lineup, Live
    from playertwo.draw.scene import scene_of
    from playertwo.opponent.roster import find_opponent

    # Bad input is reported before a window opens, and where none can.
    chosen = {**scene_of(kind).settings, **settings}
    kind.resolve(chosen, len(players))
    if seed is not None:
        kind.check_seed(seed)
    for spec in filter(None, players):
        find_opponent(kind, spec)
    lineup = Lineup(kind, players, chosen, fresh_series() if seed is None else seed, seed)
    show(kind, lambda: Live(lineup), _headless_match(kind), mind)


def _games_for_menu() -> list[type[Game]]:
    from playertwo.core.loading import find_game, game_names

    kinds = [kind for kind in map(find_game, game_names()) if kind.scene]
    return sorted(kinds, key=lambda kind: not kind.featured)


def _headless_match(kind: type[Game]) -> str:
    from playertwo.draw.scene import scene_of

    scene = scene_of(kind)
    players = scene.demo_players or [kind.default_opponent] * min(kind.seat_counts)
    settings = [f"--set {key}={value}" for key, value in scene.demo_settings.items()]
    return " ".join(["match", kind.name, *players, *settings])


def _open_window(headless: str) -> "Window":
    import os

    from playertwo.arcade.window import NoDisplayError, Window

    try:
        return Window()
    except NoDisplayError as error:
        program = os.environ.get("PLAYERTWO_COMMAND", "playertwo")
        raise InputError(f"{error}. This needs none:\n  {program} {headless}") from None
