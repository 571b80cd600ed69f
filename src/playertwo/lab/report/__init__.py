"""A report: one HTML file that needs nothing else, and runs no script."""

import os
from collections.abc import Sequence
from pathlib import Path

from playertwo.core.errors import InputError, quote
from playertwo.core.files import write_atomically
from playertwo.lab.auditing import Audit
from playertwo.lab.calibrating import Calibrated, evenness
from playertwo.lab.rating import Tournament
from playertwo.lab.report.charts import axis_for, shade
from playertwo.lab.report.summary import Result, percent_of, summarise
from playertwo.lab.results import figure
from playertwo.lab.running.store import is_results_file

_PARTS = {Tournament: "tournament", Calibrated: "dial", Audit: "audit"}


def write_report(
    path: str | os.PathLike[str], *results: Result, cautions: Sequence[str] = ()
) -> None:
    """Write a section for each result, with any further `cautions` at the top.

    It replaces any file that is there, other than a file of results.
    """
    import jinja2

    if not results or any(type(result) not in _PARTS for result in results):
        raise InputError(
            f"a report is of tournaments, calibrations and audits, not {quote(results)}"
        )
    if is_results_file(Path(path)):
        raise InputError(f"{path} holds stored games; name another file")
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        axis_for=axis_for, evenness=evenness, figure=figure, percent_of=percent_of, shade=shade
    )
    first = results[0]
    page = templates.get_template("page.html").render(
        game=first.calibration.game if isinstance(first, Calibrated) else first.game,
        parts=[(_PARTS[type(result)], result) for result in results],
        summaries=list(map(summarise, results)),
        cautions=cautions,
    )
    write_atomically(Path(path), page.encode(errors="replace"))
