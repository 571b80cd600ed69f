"""The commands that open a window: none at all, `play` and `watch`."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import click

from playertwo.cli.common import prepare_game, seats_for, set_option
from playertwo.core.commands import shell_word
from playertwo.core.errors import InputError
from playertwo.core.game import Game

if TYPE_CHECKING:
    from playertwo.arcade.sources import Source
    from playertwo.arcade.window import Window

_PERSON = "person"


def _match_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--terminal", is_flag=True, help="Use the terminal, for a turn-based game."),
        click.option("--mind", is_flag=True, help="Start with the CPU's mind on show."),
        click.option("--seed", type=int, help="The first game's own seed; random if left out."),
        set_option,
    ):
        command = option(command)
    return command


def open_arcade() -> None:
    from playertwo.arcade.menu import Menu

    kinds = _games_for_menu()
    if not kinds:
        raise InputError("no game that can be drawn is installed")
    window = _open_window(_headless_command(kinds[0], kinds[0].name))
    window.run(Menu(window.shared, kinds, resume=True))


@click.command()
@click.argument("game")
@click.option(
    "--vs",
    metavar="OPP",
    multiple=True,
    help=f"Whom to play, once or for each other seat; '{_PERSON}' for a friend.",
)
@click.option("--solo", is_flag=True, help="Play alone.")
@click.option("--second", is_flag=True, help="Take the last seat instead of the first.")
@_match_options
def play(game: str, vs: tuple[str, ...], solo: bool, second: bool, **options: Any) -> None:
    """Play GAME in a window, or in the terminal if it has no picture."""
    from playertwo.core.loading import find_game
    from playertwo.opponent.dial import STARTING_LEVEL

    if solo and vs:
        raise InputError("give either --solo or --vs, not both")
    kind = find_game(game)
    seats = 1 if solo else seats_for(kind, options["settings"])
    named = vs or (f"{kind.default_opponent}@{STARTING_LEVEL}",)
    if len(named) == 1:
        named *= max(seats - 1, bool(vs))
    rivals = [None if rival.lower() == _PERSON else rival for rival in named]
    _start(game, (*rivals, None) if second else (None, *rivals), **options)


@click.command()
@click.argument("game")
@click.argument("opponents", metavar="OPP [OPP ...]", nargs=-1, required=True)
@_match_options
def watch(game: str, opponents: tuple[str, ...], **options: Any) -> None:
    """Watch opponents play GAME; one plays solo."""
    _start(game, opponents, **options)


def show(kind: type[Game], make: "Callable[[], Source]", headless: str, mind: bool = False) -> None:
    """Open a window on a match. `headless` is the command to suggest if there is no display."""
    from playertwo.arcade.window import Opening

    window = _open_window(headless)
    window.shared.show_mind = mind
    kinds = [kind, *(other for other in _games_for_menu() if other is not kind)]
    window.run(Opening(window.shared, kinds, make))


def _start(
    spec: str,
    players: tuple[str | None, ...],
    settings: Mapping[str, str],
    seed: int | None,
    mind: bool,
    terminal: bool,
) -> None:
    from playertwo.arcade.sources import Lineup, Live, fresh_series
    from playertwo.core.loading import find_game
    from playertwo.opponent.roster import find_opponent

    kind, series = find_game(spec), fresh_series() if seed is None else seed
    prepare_game(spec, players)
    if terminal or not kind.scene:
        from playertwo.arcade.terminal import play_in_terminal

        play_in_terminal(Lineup(kind, players, settings, series, seed), mind)
        return

    from playertwo.arcade.keys import MOST_PEOPLE
    from playertwo.draw.scene import scene_of

    # Bad input is reported before a window opens, and where none can.
    chosen = {**scene_of(kind).settings, **settings}
    kind.resolve(chosen, len(players))
    if seed is not None:
        kind.check_seed(seed)
    if players.count(None) > MOST_PEOPLE:
        raise InputError(f"the window takes at most {MOST_PEOPLE} people; try --terminal")
    for player in filter(None, players):
        find_opponent(kind, player)
    lineup = Lineup(kind, players, chosen, series, seed)
    show(kind, lambda: Live(lineup), _headless_command(kind, spec), mind)


def _games_for_menu() -> list[type[Game]]:
    from playertwo.core.loading import find_game, game_names

    kinds = [kind for kind in map(find_game, game_names()) if kind.scene]
    return sorted(kinds, key=lambda kind: not kind.featured)


def _headless_command(kind: type[Game], spec: str) -> str:
    from playertwo.core.turn_game import TurnGame
    from playertwo.draw.scene import demo_players, scene_of

    if issubclass(kind, TurnGame):
        return f"play {shell_word(spec)} --terminal"
    settings = [f"--set {key}={value}" for key, value in scene_of(kind).demo_settings.items()]
    return " ".join(["match", shell_word(spec), *demo_players(kind), *settings])


def _open_window(headless: str) -> "Window":
    import os

    from playertwo.arcade.window import NoDisplayError, Window

    try:
        return Window()
    except NoDisplayError as error:
        program = os.environ.get("PLAYERTWO_COMMAND", "playertwo")
        raise InputError(f"{error}. This needs none:\n  {program} {headless}") from None
