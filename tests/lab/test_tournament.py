import csv
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest

from examples.pig import Pig
from playertwo import Character, End, InputError, Rules
from playertwo.lab import Runner, play_match, read_results, tournament
from tests.commands import playertwo
from tests.search.test_tree import Race

FIELD = "darts.py ruby@9 azure@9 ruby@2 random"
HERE = "--jobs 1 --timeout 0"


def document(line):
    """Without its advice, which repeats the line."""
    found = json.loads(playertwo(line + " --json").out)
    del found["summary"]["advice"]
    return found


def stored(path="darts-results.sqlite"):
    return [(each.opponents, game) for each, game in read_results(path)]


def test_a_round_robin_ranks_them_and_its_cross_table_adds_up(toy):
    result = document(f"tournament {FIELD} --games 200 {HERE}")
    names = [each["name"] for each in result["standings"]]
    assert names == ["ruby@9.0", "azure@9.0", "ruby@2.0", "random"]
    assert sum(each["elo"]["value"] for each in result["standings"]) == pytest.approx(0, abs=1e-6)
    assert {each["games"] for each in result["standings"]} == {600}
    there, back = result["cross"]["ruby@9.0"]["random"], result["cross"]["random"]["ruby@9.0"]
    assert (there["wins"], there["score"]) == (back["losses"], pytest.approx(1 - back["score"]))
    reds = [each["habits"]["reds"] for each in result["standings"]]
    assert reds[0] > 2.9 > 0.2 > reds[1]
    assert "Score against" in playertwo(f"tournament {FIELD} --games 200 {HERE}").out


def test_each_seed_is_played_from_both_seats_and_a_gauntlet_has_one_runner(toy, here):
    games = []
    specs = ["ruby@5", "azure@5", "random"]
    tournament(
        "darts.py", specs, games=4, gauntlet=True, runner=here, on_game=lambda *x: games.append(x)
    )
    assert [set(names) - {"ruby@5.0"} for names, _ in games] == [{"azure@5.0"}] * 4 + [
        {"random"}
    ] * 4
    for (_, first), (_, second) in zip(games[::2], games[1::2], strict=True):
        assert (first.seed, first.seats) == (second.seed, second.seats[::-1])


def test_the_sequential_test_stops_early_whichever_way_round(toy):
    line = f"--sequential --margin 50 {HERE}"
    yes = document(f"tournament darts.py ruby@9 azure@3 {line}")
    assert (yes["stronger"], yes["standings"][0]["games"] < 200) == (True, True)
    assert "No: azure@3.0 is not 50" in playertwo(f"tournament darts.py azure@3 ruby@9 {line}").out
    assert "Too few games" in playertwo(f"tournament darts.py ruby ruby --games 4 {line}").out


def test_workers_give_the_same_games_as_this_process(toy):
    alone = document(f"tournament {FIELD} --games 30 {HERE} --store a.sqlite")
    assert document(f"tournament {FIELD} --games 30 --jobs 2 --store b.sqlite") == alone
    assert stored("a.sqlite") == stored("b.sqlite")


def test_a_run_that_is_killed_resumes_with_nothing_lost_or_counted_twice(toy):
    line = f"tournament {FIELD} --games 400"
    process = subprocess.Popen([sys.executable, "-m", "playertwo", *line.split(), "--jobs", "2"])
    try:
        while not (Path("darts-results.sqlite").exists() and _count() > 100):
            assert process.poll() is None
            time.sleep(0.02)
    finally:
        process.kill()
        process.wait()
    before = stored()
    assert 100 < len(before) < 2400
    resumed = document(f"{line} {HERE}")
    after = {(names, game.index): game for names, game in stored()}
    assert len(after) == len(stored()) == 2400
    assert all(after[names, game.index].seconds == game.seconds for names, game in before)
    assert resumed == document(f"{line} {HERE} --store whole.sqlite")


def _count():
    try:
        with closing(sqlite3.connect("darts-results.sqlite")) as db:
            return db.execute("SELECT count(*) FROM games").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


@pytest.mark.parametrize(
    ("file", "old", "new", "games"),
    [
        ("characters/ruby.toml", "She likes", "She loves", 4),
        ("characters/ruby.toml", "red = 3", "red = 2", 8),
        ("dial.toml", "2.5", "2.4", 8),
        ("darts.py", "0.6", "0.7", 8),
    ],
)
def test_stored_games_are_reused_only_while_nothing_that_shaped_them_changes(
    toy, file, old, new, games
):
    line = f"tournament darts.py ruby@5 azure@5 --games 4 {HERE}"
    playertwo(line)
    Path(file).write_text(Path(file).read_text().replace(old, new))
    playertwo(line)
    assert len(stored()) == games


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        #: The text outside its pictures, its style and its title, piece by piece.
        self.pieces, self._hidden = [], 0
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self._hidden += tag in ("svg", "head")
        self.attributes |= {name for name, _ in attrs}

    def handle_endtag(self, tag):
        self._hidden -= tag in ("svg", "head")

    def handle_data(self, data):
        self.text += data
        self.pieces += [data] * (not self._hidden)


def test_names_stay_text_in_the_report_and_the_csv(toy):
    names = ['=cmd|"x"<script>é', "<img src=x onerror=y>\x1b[31m"]
    Path("odd.py").write_text(
        f"from playertwo import Character\na, b = (Character(n, mind='random') for n in {names!a})"
    )
    line = f"tournament darts.py odd.py:a odd.py:b --games 2 --report r.html --csv r.csv {HERE}"
    assert "\x1b" not in playertwo(line).out
    page = Page("r.html")
    assert all(name in page.text for name in names)
    assert not {"script", "img", "link"} & page.tags and not {"src", "href"} & page.attributes
    playertwo("results darts-results.sqlite --csv all.csv")
    for file in ("r.csv", "all.csv"):
        with Path(file).open(encoding="utf-8", newline="") as lines:
            rows = list(csv.DictReader(lines))
        assert {row["opponent"] for row in rows} == {"'" + names[0], names[1]}
        assert sorted(row["result"] for row in rows) == ["0", "0", "1", "1"]
        assert all(row["points"].isdigit() for row in rows)
    assert "--force" in playertwo(line, status=2).err


def test_solo_games_and_games_for_three_can_be_rated(here):
    race = tournament(Race, ["ace@7", "random"], games=20, runner=here)
    assert race.cross["ace@7.0"]["random"].score > 0.6

    class Climb(Rules):
        def start(self):
            return 0, 0

        def moves(self, state):
            return [1, 2, 3]

        def play(self, state, move):
            return state[0] + move, state[1] + 1

        def outcome(self, state):
            return 0 if state[0] >= 8 else End.LOSS if state[1] == 3 else None

    climb = tournament(Climb, ["ace", "random"], games=10, runner=here)
    assert climb.cross["ace"]["random"].score == 1
    paces = tournament(Climb, ["ace@9", "ace@1"], games=2, runner=here).standings
    assert paces[0].habits["seconds"] != paces[1].habits["seconds"]


def test_twins_get_names_of_their_own_and_workers_take_a_class_from_anywhere(toy):
    class Coin(Rules):
        def start(self):
            return ""

        def turn(self, state):
            return len(state)

        def moves(self, state):
            return ["heads", "tails"]

        def play(self, state, move):
            return state + move[0]

        def outcome(self, state):
            return {"hh": 1, "tt": 1, "ht": 0, "th": End.DRAW}.get(state)

    twin = Character("Twin", mind="random")
    with Runner(1) as runner:
        result = tournament(Coin, [twin, twin], games=20, runner=runner)
    assert set(result.cross) == {"twin", "twin (2)"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("ruby", "number of opponents"),
        ("ruby azure --games 3", "must be even"),
        ("ruby azure --games 0", "games must be"),
        ("ruby azure --seed -1", "negative"),
        ("ruby azur", "nearest is 'azure'"),
        ("ruby azure random --sequential", "between 2"),
        ("ruby azure --margin 5", "goes with"),
        ("ruby azure --sequential --margin 0", "margin must be"),
        ("ruby azure --timeout -1", "timeout must be"),
        ("ruby azure --jobs 2 --scheduler x", "not both"),
        ("ruby azure --store darts.py", "not a database"),
        ("ruby azure --store characters", "cannot be used"),
        ("ruby azure --csv characters", "is a folder"),
        ("ruby azure --csv darts.py/a.csv", "not a folder"),
        ("ruby azure --csv a --report a", "same file"),
        ("ruby azure --set head=1", "nearest is 'head_start'"),
    ],
)
def test_bad_input_names_the_cause_and_leaves_no_file(toy, options, cause):
    before = {path: path.read_bytes() for path in toy.glob("*.*")}
    assert cause in playertwo(f"tournament darts.py {options}", status=2).err
    assert {path: path.read_bytes() for path in toy.glob("*.*")} == before


def test_another_database_or_a_newer_format_is_refused_and_left_alone(toy):
    with closing(sqlite3.connect("mine.db")) as db:
        db.execute("CREATE TABLE games (title)")
    before = Path("mine.db").read_bytes()
    assert "not a file of" in playertwo(f"tournament {FIELD} --store mine.db {HERE}", status=2).err
    assert Path("mine.db").read_bytes() == before
    playertwo(f"tournament {FIELD} --games 2 {HERE}")
    with closing(sqlite3.connect("darts-results.sqlite")) as db:
        db.execute("PRAGMA user_version = 2")
    assert "upgrade" in playertwo("results darts-results.sqlite", status=2).err
    with pytest.raises(InputError, match="no such file"):
        list(read_results("missing.sqlite"))


def test_classes_from_one_factory_do_not_share_stored_games(tmp_path):
    def make(limit):
        class Short(Pig):
            move_limit = limit

        return Short

    with Runner(1, timeout=0, store=tmp_path / "r.sqlite") as runner:
        played = [play_match(make(n), ["random"] * 2, games=2, runner=runner) for n in (3, 30)]
    assert played[0].games != played[1].games


def test_games_from_before_and_after_an_edit_are_summarised_apart(toy):
    for aim in ("1.0", "2.0"):
        Path("characters/ruby.toml").write_text(f"mind = 'thrower'\nstyle.aim = {aim}")
        playertwo(f"tournament darts.py ruby azure --games 4 {HERE}")
    assert playertwo("results darts-results.sqlite").out.count("in 4 games") == 2


def test_stored_pairings_are_listed_in_order_with_the_options_that_differ(toy):
    for line in ("ruby@10", "ruby@9 --set head_start=2", "ruby@2"):
        playertwo(f"tournament darts.py azure {line} --games 2 {HERE}")
    rows = playertwo("results darts-results.sqlite").out.splitlines()[2:]
    assert [" ".join(row.split()[:5]) for row in rows] == [
        "darts head_start=0.0 azure v ruby@2.0",
        "darts head_start=2.0 azure v ruby@9.0",
        "darts head_start=0.0 azure v ruby@10.0",
    ]
