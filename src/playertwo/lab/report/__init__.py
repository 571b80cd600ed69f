"""Telling a result: its summary, and that as one HTML file which needs nothing else."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from playertwo.core.errors import InputError, quote
from playertwo.core.files import write_atomically
from playertwo.lab.auditing import Audit
from playertwo.lab.calibrating import Calibrated
from playertwo.lab.rating import Tournament
from playertwo.lab.report.charts import axis_for
from playertwo.lab.report.invocation import Invocation
from playertwo.lab.report.of_audit import summarise_audit
from playertwo.lab.report.of_dial import summarise_dial
from playertwo.lab.report.of_tournament import summarise_tournament
from playertwo.lab.report.summary import Summary
from playertwo.lab.results import figure
from playertwo.lab.running.store import is_results_file

Result: TypeAlias = Tournament | Calibrated | Audit


def summarise(result: Result, invocation: Invocation | None = None) -> Summary:
    invocation = invocation or Invocation()
    if isinstance(result, Tournament):
        return summarise_tournament(result, invocation)
    if isinstance(result, Calibrated):
        return summarise_dial(result, invocation)
    return summarise_audit(result, invocation)


def write_report(
    path: str | os.PathLike[str], *results: Result, cautions: Sequence[str] = ()
) -> None:
    """Write a part for each result, with any further `cautions` at the top.

    It replaces any file that is there, other than a file of results.
    """
    if not results or not all(isinstance(result, Result) for result in results):
        raise InputError(
            f"a report is of tournaments, calibrations and audits, not {quote(results)}"
        )
    write_page(Path(path), list(map(summarise, results)), cautions)


def write_page(path: Path, summaries: Sequence[Summary], cautions: Sequence[str]) -> None:
    import jinja2

    if is_results_file(path):
        raise InputError(f"{path} holds stored games; name another file")
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(axis_for=axis_for, figure=figure)
    page = templates.get_template("page.html").render(summaries=summaries, cautions=cautions)
    write_atomically(path, page.encode(errors="replace"))
