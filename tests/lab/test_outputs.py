"""No command loses a file."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from playertwo import InputError, lab
from playertwo.lab import read_results
from tests.commands import playertwo
from tests.lab.test_tournament import HERE, stored

TOURNAMENT = f"tournament darts.py ruby azure --games 4 {HERE}"
TUNE = f"tune darts.py ruby --generations 1 --games 2 --check-games 4 {HERE}"
RELEASED = Path(__file__).parents[1] / "release/format1/results.sqlite"


@pytest.mark.parametrize("option", ["--report", "--csv"])
@pytest.mark.parametrize(
    "file", ["darts-results.sqlite", "./x/../darts-results.sqlite-journal", "old.db", "darts.py"]
)
def test_no_output_replaces_stored_games_or_the_game(toy, option, file):
    shutil.copy(RELEASED, "old.db")
    before = {path: path.read_bytes() for path in toy.glob("*.*")}
    playertwo(f"{TOURNAMENT} {option} {file} --force", status=2)
    assert {path: path.read_bytes() for path in toy.glob("*.*")} == before


def test_nor_does_a_report_from_python(toy, here):
    shutil.copy(RELEASED, "old.db")
    with pytest.raises(InputError, match="holds stored games"):
        lab.write_report("old.db", lab.tournament("darts.py", ["ruby"] * 2, games=2, runner=here))


@pytest.mark.parametrize("force", ["", "--force"])
def test_a_file_that_appears_during_a_run_is_kept_too(toy, monkeypatch, force):
    tune = lab.tune

    def slowly(*arguments, **options):
        Path("ruby-tuned.toml").write_text("about = 'An evening of work'")
        return tune(*arguments, **options)

    monkeypatch.setattr("playertwo.lab.tune", slowly)
    assert "Wrote ruby-tuned-2.toml" in playertwo(f"{TUNE} {force}").out
    assert "evening" in Path("ruby-tuned.toml").read_text()
    assert "thrower" in Path("ruby-tuned-2.toml").read_text()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits, and links need rights")
def test_force_writes_through_a_link_and_keeps_permissions(toy):
    Path("private.csv").touch(0o600)
    Path("link.csv").symlink_to("private.csv")
    playertwo(f"{TOURNAMENT} --csv link.csv --force")
    assert Path("link.csv").is_symlink() and "ruby" in Path("private.csv").read_text()
    assert stat.S_IMODE(Path("private.csv").stat().st_mode) == 0o600


def test_reading_results_writes_nothing_beside_them(toy, monkeypatch):
    """Permissions do not bind every user, so a folder that cannot be written is simulated."""
    playertwo(TOURNAMENT)
    Path("shelf").mkdir()
    connect = sqlite3.connect

    def read_only(path, **options):
        if Path(path).parent.name == "shelf":
            assert Path(path).read_bytes()[18] == 1, "a write-ahead log needs files beside it"
            return connect(f"{Path(path).absolute().as_uri()}?mode=ro", uri=True, **options)
        return connect(path, **options)

    monkeypatch.setattr("sqlite3.connect", read_only)
    for file in (RELEASED, "darts-results.sqlite"):
        assert "in 4 games" in playertwo("results", shutil.copy(file, "shelf")).out
    assert len(list(Path("shelf").iterdir())) == 2


def test_the_first_release_s_games_stay_whole_in_a_file_that_goes_on_being_used(toy):
    shutil.copy(RELEASED, "darts-results.sqlite")
    with closing(sqlite3.connect("darts-results.sqlite")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    before = stored()
    playertwo(TOURNAMENT)
    assert stored()[:4] == before and len(stored()) == 8
    with closing(sqlite3.connect("darts-results.sqlite")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_games_that_a_killed_first_release_left_in_its_log_are_read(toy):
    shutil.copy(RELEASED, "live.sqlite")
    with closing(sqlite3.connect("live.sqlite")) as db:
        with db:
            db.execute("UPDATE games SET frames = 777")
        for end in ("", "-wal"):
            shutil.copy(f"live.sqlite{end}", f"killed.sqlite{end}")
    assert {game.frames for _, game in read_results("killed.sqlite")} == {777}
