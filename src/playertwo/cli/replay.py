"""`replay`: play one back, or render it."""

import functools
import pkgutil
from pathlib import Path

import click

from playertwo.cli.arcade import show
from playertwo.cli.common import progress_bar
from playertwo.cli.outputs import outputs
from playertwo.core.commands import shell_word
from playertwo.core.game import Game
from playertwo.core.params import Number
from playertwo.core.replay import Replay

_SECONDS = Number("seconds", 20.0, 0.05, 600)
_SPEED = Number("speed", 1.0, 0.1, 1000)


@click.command()
@click.argument("file", type=Path)
@click.option("--gif", metavar="F", type=Path, help="Write an animation; needs no display.")
@click.option("--png", metavar="F", type=Path, help="Write one frame; needs no display.")
@click.option("--frame", type=int, help="The PNG's frame [the last], and the GIF's first [0].")
@click.option(
    "--seconds", type=_SECONDS.parse, default=20.0, metavar="S", help="The GIF's longest. [20]"
)
@click.option("--speed", type=_SPEED.parse, default=1.0, metavar="X", help="The GIF's speed. [1]")
@click.option("--width", type=click.IntRange(64, 3840), help="In pixels. [PNG 960, GIF 480]")
@click.option("--game", metavar="GAME", help="The replay's game, if it is one of your own.")
@click.option("--number", type=int, default=1, help="Which game of a file that has several. [1]")
@click.option("--force", is_flag=True, help="Overwrite the GIF or PNG if it exists.")
def replay(
    file: Path,
    gif: Path | None,
    png: Path | None,
    frame: int | None,
    seconds: float,
    speed: float,
    width: int | None,
    game: str | None,
    number: int,
    force: bool,
) -> None:
    """Play the replay in FILE back in a window, or render it. A game may open files of its own."""
    from playertwo.arcade.sources import Recorded
    from playertwo.core.files import write_atomically
    from playertwo.draw.scene import scene_of

    kind, recording = _open(file, game, number)
    if not (kind.scene or gif or png):
        from playertwo.arcade.terminal import replay_in_terminal

        replay_in_terminal(kind, recording)
        return
    scene_of(kind)
    from playertwo.arcade.export import render_gif, render_png

    animation, still = outputs(force, gif, png, keep=[file])
    if still:
        chosen = recording.frames if frame is None else frame
        data = render_png(kind, recording, chosen, width or 960)
        click.echo(f"Wrote {still.write(functools.partial(write_atomically, data=data))}")
    if animation:
        with progress_bar() as progress:
            advance = functools.partial(progress, "Rendering")
            data = render_gif(kind, recording, frame or 0, seconds, speed, width or 480, advance)
        click.echo(f"Wrote {animation.write(functools.partial(write_atomically, data=data))}")
    if not (gif or png):
        headless = f"replay {shell_word(str(file))} --gif replay.gif"
        headless += f" --game {shell_word(game)}" if game else ""
        show(kind, lambda: Recorded(kind, recording), headless)


def _open(file: Path, game: str | None, number: int) -> tuple[type[Game], Replay]:
    from playertwo.core.loading import find_game, game_names
    from playertwo.core.replay_file import load_replay

    ending = file.suffix.lower()
    for kind in map(find_game, [game] if game else game_names()):
        if ending in kind.importers:
            return kind, pkgutil.resolve_name(kind.importers[ending])(file, number)
    return load_replay(file, find_game(game) if game else None)
