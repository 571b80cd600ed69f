"""Run every benchmark, or those named, and print their tables. --write puts them in the docs."""

import re
import subprocess
import sys
from pathlib import Path

import click

from benchmarks.common import machine
from playertwo.core.files import write_atomically

FOLDER = Path(__file__).parents[1] / "docs" / "benchmarks"
BLOCK = re.compile(r"(<!-- benchmark: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
#: The page that has each benchmark's tables.
PAGES = {
    name: page
    for page in sorted(FOLDER.glob("*.md"))
    for _, name, _ in BLOCK.findall(page.read_text("utf-8"))
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(PAGES)))
@click.option("--write", is_flag=True, help="Replace each one's tables in docs/benchmarks/.")
def main(names: tuple[str, ...], write: bool) -> None:
    print(machine())
    for name in names or PAGES:
        print(f"\n## {name}", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}"]
        tables = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        print(tables, end="", flush=True)
        if write:
            page = PAGES[name]
            write_atomically(page, with_tables(page.read_text("utf-8"), name, tables).encode())


def with_tables(page: str, name: str, tables: str) -> str:
    return BLOCK.sub(lambda m: f"{m[1]}{tables.strip()}\n\n{m[3]}" if m[2] == name else m[0], page)


if __name__ == "__main__":
    main()
