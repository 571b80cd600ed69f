"""A report: one HTML file that needs nothing else, and runs no script."""

import os
from pathlib import Path

from playertwo.core.errors import InputError, quote
from playertwo.core.files import write_atomically
from playertwo.lab.auditing import Audit
from playertwo.lab.calibrating import Calibrated, evenness
from playertwo.lab.rating import Tournament
from playertwo.lab.report.charts import axis_for
from playertwo.lab.results import figure

_PARTS = {Tournament: "tournament", Calibrated: "dial", Audit: "audit"}


def write_report(path: str | os.PathLike[str], *results: Tournament | Calibrated | Audit) -> None:
    """Write a section for each result, in place of any file that is there."""
    import jinja2

    if not results or any(type(result) not in _PARTS for result in results):
        raise InputError(
            f"a report is of tournaments, calibrations and audits, not {quote(results)}"
        )
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(axis_for=axis_for, evenness=evenness, figure=figure)
    first = results[0]
    page = templates.get_template("page.html").render(
        game=first.calibration.game if isinstance(first, Calibrated) else first.game,
        parts=[(_PARTS[type(result)], result) for result in results],
    )
    write_atomically(Path(path), page.encode(errors="replace"))
