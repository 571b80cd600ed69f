"""A result as it is told. The terminal, the JSON and the HTML page only lay this out."""

from collections.abc import Sequence
from dataclasses import dataclass

from playertwo.opponent.calibration import Estimate


@dataclass(frozen=True)
class Cell:
    """One figure of a table."""

    text: str
    #: Its margin, or the like.
    detail: str = ""
    #: "ahead" or "behind", where it is that beyond chance.
    side: str = ""


@dataclass(frozen=True)
class Table:
    """Each row begins with its name."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Line:
    """One character's strength in Elo at some levels, with the margin of the gain to each."""

    name: str
    levels: Sequence[int]
    elos: Sequence[Estimate]


@dataclass(frozen=True)
class Remark:
    """A sentence or two; more lines of evidence; and a command that works as it stands."""

    text: str
    details: Sequence[str] = ()
    command: str = ""


@dataclass(frozen=True)
class Section:
    """Its pictures show only what its table says."""

    heading: str
    note: str = ""
    lines: Sequence[Line] = ()
    #: A rating to draw for each row of the table.
    bars: Sequence[Estimate] = ()
    table: Table | None = None
    remarks: Sequence[Remark] = ()


@dataclass(frozen=True)
class Summary:
    """All that is said of one result."""

    game: str
    #: A word or two for scripts, such as "too few games"; and the same as a sentence.
    verdict: str
    headline: str
    #: What else a reader wants to know at once.
    answers: Sequence[str] = ()
    cautions: Sequence[str] = ()
    advice: Sequence[Remark] = ()
    sections: Sequence[Section] = ()
    #: What has to be said before anything else; or nothing.
    alert: str = ""
