"""A tournament's summary."""

from collections.abc import Iterator
from typing import TypeAlias

from playertwo.core.commands import command_line
from playertwo.lab.rating import Tournament
from playertwo.lab.report import wording
from playertwo.lab.report.invocation import Invocation
from playertwo.lab.report.summary import Cell, Remark, Section, Summary, Table
from playertwo.lab.results import Record, counted, figure

#: For each pairing, by the two names: the first one's side.
_Sides: TypeAlias = dict[tuple[str, str], str]
#: Opponents count as even if no pairing's interval strays further than this from one half.
_EVEN = 0.1


def summarise_tournament(result: Tournament, invocation: Invocation) -> Summary:
    sides = _sides(result)
    verdict, headline = _sequential(result) if result.margin else _round_robin(result, sides)
    advice = []
    if verdict in (wording.TOO_FEW_GAMES, "partly clear"):
        games = max(x.games for row in result.cross.values() for x in row.values())
        more = "Play more games. Those so far are kept."
        advice.append(Remark(more, command=invocation.again(games=4 * games)))
    elif verdict == "clear" and _are_at_one_level(result) and not result.about.is_built_in:
        flags = ["--verify"] * result.about.is_calibrated
        command = command_line("calibrate", result.about.word, *flags)
        advice.append(Remark("Characters at one level should be equal.", command=command))
    return Summary(
        game=result.game,
        verdict=verdict,
        headline=headline,
        answers=list(_answers(result, sides)),
        cautions=_cautions(result),
        advice=advice,
        sections=[_ratings(result), _cross_table(result, sides), _styles(result)],
    )


def _are_at_one_level(result: Tournament) -> bool:
    levels = {each.name.partition("@")[2] for each in result.standings}
    return len(levels) == 1 and levels.isdisjoint(("", "max"))


def _sides(result: Tournament) -> _Sides:
    """A sequential test has looked many times, so only its own answer counts."""
    if result.margin:
        first, second = result.cross
        return {(first, second): "ahead", (second, first): "behind"} if result.stronger else {}
    records = {(a, b): record for a, row in result.cross.items() for b, record in row.items()}
    return {pair: _side(record, len(records) // 2) for pair, record in records.items()}


def _side(record: Record, pairings: int) -> str:
    nearer_end = record.interval[0 if record.score > 0.5 else 1]
    return wording.side_of(record.score - 0.5, abs(record.score - nearer_end), pairings)


def _sequential(result: Tournament) -> tuple[str, str]:
    first, second = result.cross
    if result.stronger is None:
        return wording.TOO_FEW_GAMES, f"Too few games to tell whether {first} beats {second}."
    if result.stronger:
        return "stronger", f"Yes: {first} is stronger than {second}."
    return "not stronger", f"No: {first} is not {result.margin:g} Elo stronger than {second}."


def _round_robin(result: Tournament, sides: _Sides) -> tuple[str, str]:
    best, *others = result.standings
    close = [
        each.name
        for each in others
        if best.elo.value - each.elo.value <= best.elo.margin + each.elo.margin
        and sides.get((best.name, each.name)) != "ahead"
    ]
    if not close:
        return "clear", f"{best.name} is the strongest."
    if len(close) < len(others) or any(sides.values()):
        rivals = wording.some_of(close, " or ")
        return "partly clear", f"{best.name} leads, but is not clearly ahead of {rivals}."
    if all(x.interval[1] <= 0.5 + _EVEN for row in result.cross.values() for x in row.values()):
        return "even", "They are about equally strong."
    return wording.TOO_FEW_GAMES, "Too few games to tell who is stronger."


def _answers(result: Tournament, sides: _Sides) -> Iterator[str]:
    best, *others = (each.name for each in result.standings)
    beaten = [name for name in others if sides.get((best, name)) == "ahead"]
    for name in beaten[:3]:
        yield f"{best} beats {name} {wording.how_often(result.cross[best][name].score)}."


def _cautions(result: Tournament) -> list[str]:
    games = sum(each.games for each in result.standings) // 2
    cautions = [
        f"{count:,} of {games:,} games were drawn only because they reached the {limit}."
        for limit, count in result.cut_short.items()
    ]
    cautions += [
        f"{each.name} forfeited {counted(each.forfeits, 'game')}, which count as losses."
        for each in result.standings
        if each.forfeits
    ]
    if result.repeated:
        pairs = wording.some_of([" against ".join(pair) for pair in result.repeated])
        opening = ", or add --set random_moves=2" * result.about.has_random_openings
        cautions.append(
            "These played the same few games over and over, so their intervals are too narrow: "
            f"{pairs}. Give them a level{opening}."
        )
    return cautions


def _ratings(result: Tournament) -> Section:
    options = ", ".join(result.about.settings)
    note = f"{wording.ELO} {wording.MARGIN} {wording.SCORE}" + f" Options: {options}." * bool(
        options
    )
    rows = [
        [
            Cell(each.name),
            Cell(wording.signed(each.elo.value), f"± {each.elo.margin:.0f}"),
            Cell(f"{each.score:.1%}"),
            Cell(f"{each.games:,}"),
        ]
        for each in result.standings
    ]
    table = Table(("Opponent", "Elo", "Score", "Games"), rows)
    return Section("Ratings", note, bars=[each.elo for each in result.standings], table=table)


def _cross_table(result: Tournament, sides: _Sides) -> Section:
    def cell(row: str, column: str) -> Cell:
        if not (record := result.cross[row].get(column)):
            return Cell("")
        low, high = record.interval
        interval = f"({100 * low:.0f}-{100 * high:.0f})"
        return Cell(f"{record.score:.0%}", interval, sides.get((row, column), ""))

    names = [each.name for each in result.standings]
    rows = [[Cell(row), *(cell(row, column) for column in names)] for row in names]
    note = "Each row's score against each column, and the range that it may really lie in."
    return Section("Who beats whom", note, table=Table(("Score against", *names), rows))


def _styles(result: Tournament) -> Section:
    standings = result.standings
    stats = dict.fromkeys(stat for each in standings for stat in each.habits)
    rows = [
        [Cell(stat.replace("_", " ")), *(Cell(figure(x.habits.get(stat, 0))) for x in standings)]
        for stat in stats
    ]
    table = Table(("Mean in a game", *(each.name for each in standings)), rows)
    return Section("Styles", table=table)
