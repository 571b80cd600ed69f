"""`explain` for a script: the steps that it takes from a position, with their reasons."""

from typing import Any

import click

from playertwo.cli.common import print_table
from playertwo.core.buttons import Buttons
from playertwo.core.game import Game
from playertwo.opponent.opponent import Opponent

_MOST_FRAMES = 300


def follow_script(game: Game, cpu: Opponent, seat: int) -> dict[str, Any]:
    """Play against released pads until it first presses A or B. That is its choice."""
    pad = Buttons.NONE
    while not pad & (Buttons.A | Buttons.B) and game.frame < _MOST_FRAMES and not game.outcome:
        pad = cpu.update(game.view(seat))
        game.step([pad if each == seat else None for each in range(game.seats)])
    script, name = cpu.script, game.rules.move_name
    assert script is not None
    pads = dict.fromkeys([pad, *game.rules.moves(game.view(seat).position)])
    return {
        "opponent": cpu.name,
        "choice": name(pad),
        "candidates": [
            {
                "move": name(each),
                "value": float(each == pad),
                "terms": {"script": float(each == pad)},
            }
            for each in pads
        ],
        "steps": [{**each._asdict(), "frame": each.frame + 1} for each in script.transitions],
        "notes": dict(script.notes()),
    }


def report_script(document: dict[str, Any]) -> None:
    notes = "; ".join(f"{key}: {value}" for key, value in document["notes"].items())
    click.echo(f"{document['opponent']} chooses {document['choice']}" + f" ({notes})" * bool(notes))
    click.echo()
    rows = [[str(cell) for cell in step.values()] for step in document["steps"]]
    print_table(("Frame", "Goes to", "Because"), rows, [0])
