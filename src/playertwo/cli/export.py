"""`export` and `vectors`: for a game that ships without Python."""

from pathlib import Path

import click

from playertwo.cli.common import caution, prepare_game, say
from playertwo.cli.outputs import outputs
from playertwo.cli.running import force_option

_out_option = click.option("--out", metavar="FILE", type=Path, required=True, help="The JSON file.")


@click.command()
@click.argument("game")
@_out_option
@force_option
def export(game: str, out: Path, force: bool) -> None:
    """Write each of GAME's characters at every level, as JSON. It replaces an earlier export."""
    from playertwo.core.external import is_export
    from playertwo.core.loading import find_game
    from playertwo.lab import exporting
    from playertwo.opponent.calibration import find_calibration
    from playertwo.opponent.dial import HIGHEST
    from playertwo.opponent.game_info import info_of
    from playertwo.opponent.roster import own_characters

    kind = find_game(game)
    (file,) = outputs(force or is_export(out), out, keep=kind.sources())
    assert file
    prepare_game(game, own_characters(info_of(kind)), at_levels=True)
    document = exporting.export(kind)
    path = file.write(lambda path: exporting.write_json(document, path))
    say(f"Wrote {', '.join(document['characters'])} to {path}. Ship it where your game reads it.")
    if not (calibration := find_calibration(info_of(kind))):
        caution("the game is not calibrated, so its levels may be uneven")
        return
    for key, ladder in calibration.characters.items():
        if ladder.highest < HIGHEST:
            caution(f"{key} stops short at level {ladder.highest}, and plays the same above it")


@click.command()
@_out_option
@force_option
def vectors(out: Path, force: bool) -> None:
    """Write test vectors, with which a port of the runtime can show that it decides alike."""
    from playertwo.lab.exporting import write_json
    from playertwo.lab.exporting.vectors import make_vectors

    (file,) = outputs(force, out)
    assert file
    say(f"Wrote {file.write(lambda path: write_json(make_vectors(), path))}.")
