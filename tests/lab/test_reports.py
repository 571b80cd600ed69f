"""The terminal and the HTML report say what was and was not learned."""

import re
from pathlib import Path

from tests.commands import playertwo
from tests.lab.test_tournament import HERE, Page


def coloured_cells():
    return re.findall(r'<td class="(ahead|behind)"', Path("r.html").read_text("utf-8"))


def test_a_real_difference_is_the_verdict_and_noise_has_no_colour(toy):
    line = f"--games 40 --report r.html --force {HERE}"
    out = playertwo(f"tournament darts.py ruby@9 random {line}").out
    assert "ruby@9.0 is the strongest" in out and coloured_cells() == ["ahead", "behind"]
    text = Page("r.html").text
    assert text.index("is the strongest") < text.index("Next:") < text.index("Ratings")
    out = playertwo(f"tournament darts.py ruby@9 ruby@9 {line}").out
    assert "no clear difference" in out and coloured_cells() == []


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
        assert "inconclusive" in text and "No findings" not in text
        assert "a seat's advantage (" in text and "about 1 more minute" in text
    assert "No findings" in playertwo(f"{line} --games 100").out
