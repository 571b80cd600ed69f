"""`playertwo petals`: reading, writing and solving puzzle codes."""

import sys

import click

from playertwo.games.petals.puzzle import SOLVING_NODES, Puzzle


@click.group()
def petals() -> None:
    """Read, write and solve puzzle codes. To play one: play petals --set puzzle=CODE"""


@petals.command()
@click.argument("code")
def read(code: str) -> None:
    """Show the puzzle in CODE, or the built-in one with that title."""
    puzzle = Puzzle.read(code)
    click.echo(f"{puzzle.title or 'Untitled'}, by {puzzle.author or 'nobody named'}\n")
    rows = puzzle.position.partition(":")[0].split("/")
    for row in rows + [""] * (8 - len(rows)):
        click.echo("  " + " ".join(row.ljust(8, ".")))
    click.echo(f"\nPosition: {puzzle.position}\nCode: {puzzle.code}")


@petals.command()
@click.argument("position")
@click.option("--author", default="", help="Up to 12 characters.")
@click.option("--title", default="", help="Up to 16 characters.")
def write(position: str, author: str, title: str) -> None:
    """Print the code for POSITION, such as r.r:any=1,clear=r"""
    click.echo(Puzzle(position, author, title).code)


@petals.command()
@click.argument("code")
@click.option(
    "--nodes", type=click.IntRange(1, 10**12), default=SOLVING_NODES, help="The search's budget."
)
def solve(code: str, nodes: int) -> None:
    """Print a shortest solution of CODE. Exits with 1 if there is none."""
    solution = Puzzle.read(code).solve(nodes)
    if solution is None:
        click.echo("This puzzle has no solution.")
        sys.exit(1)
    click.echo("\n".join(solution) or "It is solved as it stands.")
