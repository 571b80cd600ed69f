"""The picture and the tables of a calibration. They leave out each level that a character does not
reach, and any figure of too few games."""

import dataclasses
import statistics
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from playertwo.lab.calibrating import Calibrated, evenness
from playertwo.lab.report import wording
from playertwo.lab.report.summary import Cell, Line, Section, Table
from playertwo.opponent.calibration import RUNGS, THIRD, Calibration, Estimate, Ladder


class Spans(NamedTuple):
    """What each character gains over each span of so many levels, by the span's first level."""

    levels: int
    gains: Mapping[str, Mapping[int, Estimate]]
    #: The fresh games of each figure, by character; none where the figures are the fit's own.
    games: Mapping[str, int]


def fresh_spans(calibration: Calibration, levels: int) -> Spans:
    ladders = calibration.characters.items()
    games = {key: x.games_a_step if levels == 1 else x.games_a_third for key, x in ladders}
    gains = {key: evenness.spans(x, levels) for key, x in ladders}
    kept = {key: x for key, x in gains.items() if x and games[key] >= evenness.FEWEST_GAMES}
    return Spans(levels, kept, games)


def widest_spans(result: Calibrated) -> Spans:
    """The thirds; or the steps, where a third is too wide to measure. With no fresh games, they
    are the fit's own thirds, if it can be trusted."""
    calibration = result.calibration
    for levels in (THIRD, 1):
        if (spans := fresh_spans(calibration, levels)).gains:
            return spans
    is_trusted = result.doubt in ("", evenness.ALREADY_EVEN)
    ladders = fitted_ladders(result) if is_trusted else {}
    gains = {key: evenness.spans(ladder, THIRD) for key, ladder in ladders.items()}
    return Spans(THIRD, {key: each for key, each in gains.items() if each}, {})


def fitted_ladders(result: Calibrated) -> dict[str, Ladder]:
    """Those that rise, with the fit's own thirds and its games in place of fresh ones."""
    ladders, games = result.calibration.characters, result.fit_games
    return {
        key: dataclasses.replace(
            ladders[key],
            thirds=thirds,
            games_a_third=games // len(thirds) // len(result.fit_thirds),
        )
        for key, thirds in result.fit_thirds.items()
        if not ladders[key].is_flat
    }


def sections(result: Calibrated) -> Iterator[Section]:
    calibration = result.calibration
    widest, steps = widest_spans(result), fresh_spans(calibration, 1)
    if widest.gains:
        whose = "the fit, which is not installed" if result.doubt else "the slider"
        source = f"On fresh games, each character has played itself at a lower level of {whose}."
        if not widest.games:
            source = f"What {result.fit_games:,} games lead the lab to expect of {whose}."
            source += " No fresh games have checked it."
        note = f"{source} {wording.SCORE} {wording.ELO} {wording.MARGIN}"
        lines = _lines(steps if steps.gains.keys() >= widest.gains.keys() else widest, calibration)
        table = _scores(widest) if widest.levels > 1 else _gains(widest)
        yield Section("Strength at each level", note, lines, table=table)
    if steps.gains and widest.levels > 1:
        yield Section("Single steps", "The Elo from each level to the next.", table=_gains(steps))
    if table_of_leads := _leads(calibration):
        note = "Each one's lead in Elo over the mean of those that reach that level."
        yield Section("Characters at one level", note, table=table_of_leads)


def _lines(spans: Spans, calibration: Calibration) -> list[Line]:
    lines = []
    for key, gains in spans.gains.items():
        levels = [min(gains), *(low + spans.levels for low in gains)]
        elos = [Estimate((levels[0] - 1) * calibration.step_elo, 0)]
        for gain in gains.values():
            elos.append(Estimate(elos[-1].value + gain.value, gain.margin))
        lines.append(Line(key, levels, elos))
    return lines


def _scores(spans: Spans) -> Table:
    def cell(gain: Estimate | None) -> Cell:
        if gain is None:
            return Cell("")
        return Cell(wording.percent_of(gain.value), f"{gain.value:.0f} ± {gain.margin:.0f} Elo")

    starts = range(1, RUNGS, spans.levels)
    rows = [
        [Cell(key), *(cell(gains.get(low)) for low in starts)] for key, gains in spans.gains.items()
    ]
    duels = (f"{low + spans.levels} against {low}" for low in starts)
    if not spans.games:
        return Table(("Score of level", *duels), rows)
    rows = [[*row, Cell(f"{spans.games[row[0].text]:,}")] for row in rows]
    return Table(("Score of level", *duels, "Games each"), rows)


def _gains(steps: Spans) -> Table:
    starts = range(1, RUNGS)
    rows = [
        [
            Cell(key),
            *(Cell(f"{gains[low].value:.0f}" if low in gains else "") for low in starts),
            Cell(f"± {statistics.median(each.margin for each in gains.values()):.0f}"),
            Cell(f"{steps.games[key]:,}"),
        ]
        for key, gains in steps.gains.items()
    ]
    return Table(("Levels", *(f"{low}-{low + 1}" for low in starts), "Each", "Games"), rows)


def _leads(calibration: Calibration) -> Table | None:
    levels = [evenness.leads_at(calibration, level) for level in range(1, RUNGS + 1)]
    cells, rows = sum(map(len, levels)), []

    def cell(lead: Estimate | None) -> Cell:
        if lead is None:
            return Cell("")
        return Cell(
            wording.signed(lead.value), side=wording.side_of(lead.value, lead.margin, cells)
        )

    for key in calibration.characters:
        if margins := [leads[key].margin for leads in levels if key in leads]:
            margin = Cell(f"± {statistics.median(margins):.0f}")
            rows.append([Cell(key), *(cell(leads.get(key)) for leads in levels), margin])
    return Table(("Level", *map(str, range(1, RUNGS + 1)), "Each"), rows) if rows else None
