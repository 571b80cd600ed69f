"""The terminal and the HTML report say what was and was not learned."""

import dataclasses
import json
import re
from collections import Counter
from pathlib import Path

import pytest

from playertwo.lab import Calibrated, Estimate, tournament
from playertwo.lab.report import summarise
from playertwo.opponent.calibration import Calibration, Ladder
from tests.clock import one_second_a_game
from tests.commands import playertwo
from tests.lab.test_tournament import HERE, Page


def coloured_cells():
    return re.findall(r'<td class="(ahead|behind)"', Path("r.html").read_text("utf-8"))


def test_a_real_difference_is_the_verdict_and_noise_has_no_colour(toy):
    line = f"--games 40 --report r.html --force {HERE}"
    out = playertwo(f"tournament darts.py ruby@9 random {line}").out
    assert "ruby@9.0 is the strongest" in out and coloured_cells() == ["ahead", "behind"]
    text = Page("r.html").text
    assert text.index("is the strongest") < text.index("Ratings")
    out = playertwo(f"tournament darts.py ruby@9 ruby@9 {line}").out
    assert "Too few games to tell" in out and coloured_cells() == []


def test_the_report_has_every_caution_that_the_terminal_has(toy):
    source = Path("darts.py").read_text()
    Path("darts.py").write_text(source.replace("    minds =", "    move_limit = 5\n    minds ="))
    Path("calibration.toml").write_text("format = 1\ngame = 'go'\ncharacters.a.handicaps = [1, 0]")
    field = "idle idle ruby@3 faulty.py:raiser"
    ran = playertwo(f"tournament darts.py {field} --games 20 --report r.html {HERE}")
    for words in (
        "games were drawn only because they reached the move limit",
        "raise forfeited 30 games",
        "over and over, so their intervals are too narrow: idle against idle (2)",
        "calibration.toml was measured on 'go'",
    ):
        assert words in ran.out + ran.err and words in Page("r.html").text


def test_an_audit_that_could_not_have_seen_a_large_effect_is_inconclusive(toy):
    line = f"audit darts.py ruby --only seats,stalls,weights --report r.html --force {HERE}"
    out = playertwo(f"{line} --games 4", status=3).out
    for text in (out, Page("r.html").text):
        assert "Too few games to tell" in text and "No findings" not in text
        assert re.search(r"Are the seats fair\?\s+Too few games", text) and "Audited ruby:" in text
    out = playertwo(advice_in(out)[-1]).out
    assert "No findings" in out and re.search(r"Are the seats fair\?\s+(▲ Yes|No large fault)", out)


def advice_in(text):
    lines = re.findall(r"^  playertwo (.*)", text, re.MULTILINE)
    return [line.replace("\\", "/") for line in lines]  # shlex would drop Windows' separator


def figures(text):
    return Counter(re.findall(r"[-+]?\d[\d,]*(?:\.\d+)?%?", text))


RUNS = [
    "tournament darts.py ruby@9 azure@5 random --games 30",
    "tournament darts.py ruby@6 ruby@5 --sequential --games 10 --set head_start=1",
    "calibrate darts.py ruby --minutes 0.001 --games 2",
    "calibrate darts.py --minutes 10 --games 40",
    "audit darts.py ruby azure --only seats --set head_start=9 --compare red_bonus=1 --games 20",
]


@pytest.mark.parametrize("line", RUNS)
def test_the_page_the_terminal_and_the_json_have_the_same_figures(toy, line):
    line += f" --report r.html --force {HERE}"
    with one_second_a_game():
        out = playertwo(line, status=None).out
        page = " ".join(Page("r.html").pieces)
        summary = json.loads(playertwo(f"{line} --json", status=None).out)["summary"]
    axis = "Level   " + "".join(f"{level:>3}" for level in range(1, 11)).strip()
    assert figures(page) == figures(out.replace(axis, "")) and len(figures(page)) > 2
    tables = [section["table"] for section in summary["sections"] if section["table"]]
    cells = [cell["text"] for table in tables for row in table["rows"] for cell in row]
    assert all(text in page for text in (summary["headline"], *summary["answers"], *cells))


@pytest.mark.parametrize(
    "line",
    [
        "tournament 'my darts.py' ruby@5 ruby@5 --games=4 --csv games.csv",
        "tournament 'my darts.py' ruby@9 azure@9 --games 200",
        "calibrate 'my darts.py' --minutes 0.01 --report r.html",
        "calibrate 'my darts.py' --minutes 15 --set head_start=1",
        "calibrate 'my darts.py' ruby --minutes 15",
        "calibrate 'my darts.py' characters/clumsy.toml --minutes 5 --games 60",
        "audit 'my darts.py' ruby --only seats --set head_start=30",
        "audit 'my darts.py' ruby --only seats --games 4 --report r.html",
    ],
)
def test_advice_works_as_it_is_printed(toy, line):
    Path("darts.py").rename("my darts.py")
    if "clumsy" in line:
        Path("characters/clumsy.toml").write_text('mind = "thrower"\nstyle = { aim = -1 }')
    brief = {"audit": "--games 4", "tune": "--generations 1 --games 2 --check-games 4"}
    with one_second_a_game():
        out = playertwo(f"{line} {HERE}", status=None).out
        commands = advice_in(out)
        assert commands and "GAME" not in out
        for command in commands:
            if HERE not in command and not command.startswith("replay"):
                command += f" {HERE} {brief.get(command.split()[0], '')}"
            assert playertwo(command, status=None).status != 2, command


def test_a_replay_that_cannot_be_shown_is_not_offered(toy):
    Path("sprint.py").write_text("from tests.lab.test_audit import Sprint\nrules = Sprint()")
    out = playertwo(f"audit sprint.py ace --only cheap --games 100 {HERE}", status=1).out
    assert "playertwo replay" not in out and "give the rules a draw()" in out


def summary_of(steps, margin, games, **ladder):
    """Of two characters with these steps. The second is changed by `ladder`."""
    gains = tuple(Estimate(step, margin) for step in steps)
    thirds = tuple(Estimate(sum(steps[low : low + 3]), margin) for low in (0, 3, 6))
    first = Ladder((1, 0), "", "", gains, games, (Estimate(360, margin),) * 10, thirds, games)
    offsets = (Estimate(360, margin),) * 5 + (Estimate(-363, margin),) * 5
    ladders = {"a": first, "b": dataclasses.replace(first, offsets=offsets, **ladder)}
    return summarise(Calibrated(Calibration("g", "", 100, {}, ladders), Path("none.toml")))


def test_too_few_games_is_a_verdict_of_its_own_and_never_a_pass():
    steps = [0, 226, 70, 100, 90, 110, 150, 40, 110]
    assert summary_of(steps, 120, 30, highest=5).verdict == "too few games"
    assert summary_of([100] * 9, 20, 1200, highest=5).headline == "The slider is even."
    assert "three thirds" in summary_of([100] * 9, 60, 130, highest=5).headline
    assert not summary_of(steps, 400, 2).sections
    assert summary_of([67] * 3 + [133] * 3 + [200] * 3, 95, 60, highest=5).verdict != "even"
    assert summary_of([200, -150, 250] + [100] * 6, 60, 130, highest=5).verdict == "backwards"


def test_a_level_that_a_character_does_not_reach_is_neither_drawn_nor_compared():
    summary = summary_of([100] * 9, 20, 1200, highest=5)
    picture, _, leads = summary.sections
    assert [line.levels[-1] for line in picture.lines] == [10, 5]
    assert {cell.text for row in leads.table.rows for cell in row[1:-1]} == {"0", ""}
    assert "at most 0 Elo apart" in " ".join(summary.answers)


def test_a_sequential_test_that_runs_out_of_games_agrees_with_its_own_table(toy, here):
    verdicts = set()
    for games in (4, 12, 40):
        options = {"games": games, "margin": 5, "runner": here}
        result = tournament("darts.py", ["ruby@9", "ruby@4"], **options)
        summary, (low, _) = summarise(result), result.cross["ruby@9.0"]["ruby@4.0"].interval
        is_coloured = any(cell.side for row in summary.sections[1].table.rows for cell in row)
        assert is_coloured == (low > 0.5) == (summary.verdict == "stronger")
        verdicts.add(summary.verdict)
    assert verdicts == {"too few games", "stronger"}
