import dataclasses

import pytest

from playertwo import InputError, Opponent
from playertwo.games.petals import Petals
from playertwo.opponent.dial import handicap_at
from playertwo.opponent.dial_file import find_dial, read_dial
from playertwo.opponent.formula import parse_formula
from playertwo.opponent.game_info import info_of

GOOD = """\
format = 1
name = "Zoë"
[style]
depth = 1
chain = 7.0
[moods.angry]
when = "queue >= 4"
style.clears_cap = 5
"""


def load(tmp_path, text, encoding="utf-8", newline="\n"):
    (tmp_path / "c.toml").write_text(text, encoding, newline=newline)
    return Opponent(Petals, tmp_path / "c.toml").character


@pytest.mark.parametrize(
    ("text", "encoding", "newline"),
    [
        (GOOD, "utf-8-sig", "\r\n"),
        (GOOD, "utf-16", "\r\n"),
        (GOOD.replace("ë", "e\u0308").replace("format = 1", 'format = "1"'), "utf-8", "\n"),
        (GOOD, "cp1252", "\r"),
        (
            GOOD.replace("7.0", "7").replace("= 5", "= 5.0").replace("= 1\nn", "= 1.0\nn"),
            "utf-8",
            "\n",
        ),
        (GOOD.upper().replace("ZOË", "Zoë").replace("S_C", "S-C"), "utf-8", "\n"),
    ],
)
def test_how_a_file_was_saved_makes_no_difference(tmp_path, text, encoding, newline):
    assert load(tmp_path, text, encoding, newline) == load(tmp_path, GOOD)


def test_every_problem_is_reported_at_once_with_file_key_and_nearest_name(tmp_path):
    text = """
        nmae = "X"
        depth = 2
        [style]
        chian = 1
        depth_weight = 11
        [pace]
        delay = "slow"
        [moods.sad]
        when = "queeu > 1 and lifes < 2"
        fidget = 4
    """
    with pytest.raises(InputError) as caught:
        load(tmp_path, text)
    lines = str(caught.value).splitlines()
    for key, hint in [
        ("nmae", "nearest is 'name'"),
        ("depth", "belongs under [style]"),
        ("style.chian", "nearest is 'chain'"),
        ("style.depth_weight", "nearest is 10"),
        ("pace.delay", "not a number"),
        ("moods.sad.when", "nearest is 'queue'"),
        ("moods.sad.when", "nearest is 'lives'"),
        ("moods.sad.fidget", "needs 'stall'"),
    ]:
        assert any(f"c.toml: {key}: " in line and hint in line for line in lines), (key, lines)
    assert len(lines) == 8


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 2\nnew = 1", "upgrade it"),
        ("name = ", "not valid TOML"),
        ("# nothing", "is empty"),
        ('without_level = "tpo"', "may also be top"),
        ("level = 3", "as NAME@3"),
        ("[[moods]]", "moods.NAME"),
        ("style = 3", "must be a table"),
        ("[style]\ndepth = 1.5", "whole number"),
        ("[style]\nchain = nan", "not a number"),
        ("[style]\nchain = true", "not a number"),
        ("[style]\nchain = 1\nChain = 2", "given twice"),
        ('name = "a\\u001b[2J"', "control characters"),
        ('at_max = "c.toml"', "at_max: forms a loop: c.toml, c.toml"),
        ('at_max = "rosalie"', "nearest is 'rosalia'"),
        ('[moods.a]\n[moods.b]\nwhen = "true"', "can never apply"),
        ("[moods.a]\nonce = 1", "true or false"),
        ('[moods.a]\nwhen = "queue = 4"', "compare with =="),
        ("[moods.a]\nwhen = \"__import__('os')\"", "unknown function"),
        ('[moods.a]\nwhen = "queue.real"', "not allowed"),
        ('[moods.a]\nwhen = "9 ** 9 ** 9"', "not allowed"),
        ('[moods.a]\nwhen = "streak(b)"', "unknown mood"),
        (f'[moods.a]\nwhen = "{"(" * 400}"', "at most 300"),
        ("".join(f'[moods.m{n}]\nwhen = "1"\n' for n in range(65)), "at most 64"),
        ("a = " + "[" * 50_000, "nested too deeply"),
        ("name =\xa0'Pasted'", "no-break spaces"),
        ("k" * 5000 + " = 1", r"k\.\.\.: unknown key"),
        ("#" * 300_000, "larger than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_character_says_why(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        load(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 < a <= 3 and not b", True),
        ("min(180, 60 + 10 * a) - abs(-a)", 87),
        ("a // 2 % 2 == 1 or b", True),
        ("a / b", 0),
    ],
)
def test_formulas(text, value):
    assert parse_formula(text, ["a", "b"], []).evaluate({"a": 3, "b": 0}) == value


def dial(tmp_path, text):
    (tmp_path / "dial.toml").write_text(text)
    return read_dial(tmp_path / "dial.toml", find_dial(info_of(Petals)))


def test_a_dial_file_maps_levels_to_handicaps_for_each_character(tmp_path):
    found = dial(tmp_path, "[handicaps]\nYosoti = [1, 0.8, 0.7, 0.1]")
    assert [
        handicap_at(found.handicaps["yosoti"], level) for level in (1, 4, 5.5, 10)
    ] == pytest.approx([1, 0.8, 0.75, 0.1])
    base = find_dial(info_of(Petals))
    assert dataclasses.replace(found, handicaps=base.handicaps) == base


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[handicaps]\na = [0.2, 0.3]", "may not rise"),
        ("[handicaps]\na = 1", "at least two"),
        ("[limits]\nnoise = { hardest = 0 }", "limits.noise.easiest: is missing"),
        ("[limits]\nnosie = {}", "nearest is 'noise'"),
        ("[max]\ntap_frames = 0", "nearest is 1"),
        ('noise_law = "spred"', "nearest is 'spread'"),
    ],
)
def test_a_bad_dial_says_why(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        dial(tmp_path, text)
