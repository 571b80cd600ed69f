"""`tune`: better numbers for a character."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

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

if TYPE_CHECKING:
    from playertwo.lab import Tuned


@click.command()
@click.argument("game")
@click.argument("opponent", metavar="OPP")
@click.option("--against", metavar="OPP", multiple=True, help="Rivals. [its untuned self]")
@click.option("--solo", is_flag=True, help="Tune on solo games.")
@click.option("--numbers", metavar="A,B,..", default="", help="Such as chain,pace. [its weights]")
@click.option("--minimise", "--minimize", metavar="FORMULA", default="", help="Of its statistics.")
@click.option(
    "--maximise", "--maximize", metavar="FORMULA", default="", help="Such as chains/turns."
)
@click.option("--score", type=float, help="With those: the score to hold. [its present one]")
@click.option("--free", is_flag=True, help="With those: let its strength change.")
@click.option("--generations", type=int, default=20, help="[20]")
@click.option("--population", type=int, help="Candidates in a generation. [about 10]")
@click.option("--games", type=int, default=20, help="For each candidate. [20]")
@click.option("--spread", type=float, default=0.3, help="First steps, by each number's size. [0.3]")
@click.option("--check-games", type=int, default=400, help="On unseen seeds, at the end. [400]")
@click.option("--out", metavar="FILE", type=Path, help="The new character. [NAME-tuned.toml]")
@run.seed_option
@set_option
@run.force_option
@json_option
@run.running_options()
def tune(
    game: str,
    opponent: str,
    numbers: str,
    out: Path | None,
    force: bool,
    as_json: bool,
    running: run.Running,
    **options: Any,
) -> None:
    """Tune OPP's numbers by CMA-ES, check them on unseen seeds, and write a new character.

    The goal is to win, unless a formula is given. Run it again to resume, with --force if it had
    finished.
    """
    from playertwo import lab
    from playertwo.core.loading import find_game
    from playertwo.lab.tuning.file import check_writable
    from playertwo.opponent.roster import find_opponent

    character, _ = find_opponent(find_game(game), opponent)
    check_writable(character)
    (file,) = running.outputs(game, force, out or Path(f"{character.key}-tuned.toml"))
    assert file
    prepare_game(game, [opponent, *options["against"]])
    with running.runner(game) as runner:
        names = numbers.replace(",", " ").split()
        result = lab.tune(game, opponent, numbers=names, runner=runner, **options)
    out = file.write(result.save)
    if as_json:
        shown = ("changes", "before", "after", "gain", "improved")
        print_json(run.as_json({"path": out, **{name: getattr(result, name) for name in shown}}))
    else:
        _report(result, options["minimise"] or options["maximise"])
        keep = ", or put it in place of the character's file" if result.improved else ""
        say(f"Wrote {out}. Use that as an OPP{keep}.")


def _report(result: "Tuned", formula: str) -> None:
    rows = [(name, f"{old:g}", f"{new:g}") for name, (old, new) in result.changes.items()]
    print_table(("Number", "Before", "After"), rows, (1, 2))
    click.echo()
    trials = (result.before, result.after)
    rows = [("Score", str(result.before.record), str(result.after.record))]
    if formula:
        before, after = (f"{each.figure.value:.4g} ± {each.figure.margin:.2g}" for each in trials)
        rows.append((formula, before, after))
    print_table(("On unseen seeds", "Before", "After"), rows)
    gain = result.gain
    change = f"{gain.value:+.1%} ± {gain.margin:.1%}"
    change = f"{gain.value:+.3g} ± {gain.margin:.2g}" if formula else change
    verdict = "Better" if result.improved else "Not shown to be better; try more --games"
    moved = f"a change of {change}" if gain.value or gain.margin else "no result changed"
    say(f"\n{verdict}: {moved}.")
