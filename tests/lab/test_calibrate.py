import dataclasses
import json
import shutil
import warnings
from pathlib import Path

import pytest

from playertwo import InputError, Opponent, StaleCalibrationWarning
from playertwo.core.loading import find_game, game_names
from playertwo.lab import Estimate, Runner, calibrate, play_match, stale_parts
from playertwo.lab.calibrating import evenness
from playertwo.opponent.calibration import Calibration, Ladder, find_calibration, read_calibration
from playertwo.opponent.game_info import info_of
from tests.commands import playertwo
from tests.lab.test_tournament import HERE, Page, stored

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    """The budget is counted in games here, so that the machine's speed changes nothing."""
    folder = tmp_path_factory.mktemp("calibrated")
    shutil.copytree(Path(__file__).with_name("toy"), folder, dirs_exist_ok=True)
    played = [0]

    def count(*_):
        played[0] += 1

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("playertwo.lab.running.budget.Budget.spent", property(lambda _: played[0]))
        runner = Runner(1, timeout=0, progress=count)
        result = calibrate(str(folder / "darts.py"), minutes=12000 / 60, games=200, runner=runner)
    result.save()
    return result


@pytest.fixture
def calibrated(toy, measured):
    shutil.copy(measured.path, toy)


def test_it_evens_the_steps_and_the_characters(measured):
    calibration = measured.calibration
    ruby, azure = (calibration.characters[key] for key in ("ruby", "azure"))
    assert azure.handicaps[-1] == 0 < ruby.handicaps[-1]  # the top is the most that both reach
    assert measured.doubt == ""
    assert 0 < measured.step_margin < calibration.step_elo / 2
    for ladder in (ruby, azure):
        margin = ladder.steps[0].margin / 3  # of the mean of nine
        assert abs(evenness.mean_step(ladder) - calibration.step_elo) < margin + 5
        assert all(abs(lead.value) < 25 + lead.margin for lead in ladder.offsets)
    assert calibration.landmarks["random"].value < 1
    assert read_calibration(measured.path) == calibration


def test_opponents_use_it_and_no_level_plays_as_before(toy, measured):
    def scores():
        pairs = (["ruby@10", "azure@10"], ["ruby", "azure"])
        return [play_match("darts.py", pair, games=600).score for pair in pairs]

    before = scores()
    shutil.copy(measured.path, toy)
    after = scores()
    assert before[0] > 0.6 and abs(after[0] - 0.5) < 0.06 and after[1] == before[1]


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("characters/ruby.toml", "aim = 1.0", "AIM=1 # same", ""),
        ("characters/ruby.toml", "aim = 1.0", "aim = 1.1", "ruby's numbers"),
        ("dial.toml", "2.5", "2", "the dial's"),
        ("darts.py", "2 * random()", "9 * random()", "code has changed"),
    ],
)
def test_a_stale_one_is_noticed(calibrated, file, old, new, said):
    Path(file).write_text(Path(file).read_text().replace(old, new))
    assert said in playertwo("calibrate darts.py --check", status=bool(said)).out
    assert ("calibrat" in playertwo("check darts.py --games 1", status=bool(said)).out) == bool(
        said
    )
    with warnings.catch_warnings(record=True, action="always") as caught:
        Opponent(find_game("darts.py"), "ruby@5")
    in_data = bool(said) and file.endswith(".toml")
    assert [each.category for each in caught] == [StaleCalibrationWarning] * in_data
    assert all(each.filename == __file__ for each in caught)
    shutil.copy("characters/ruby.toml", "characters/coral.toml")  # which was never measured
    for line in ("match darts.py ruby@5 random", "explain darts.py coral@5 start"):
        assert playertwo(line).err.count("warning: ") == bool(said)
    assert "warning" not in playertwo("match darts.py ruby random@3").err


def test_the_command_reports_verifies_and_adds(calibrated, measured):
    assert "--force" in playertwo("calibrate darts.py", status=2).err
    out = playertwo(f"calibrate darts.py --verify --games 4 --report r.html {HERE}").out
    assert "9-10" in out and "calibration.toml" not in out
    assert "Steps of the dial" in Page("r.html").text
    shutil.copy("characters/ruby.toml", "characters/coral.toml")
    line = f"calibrate darts.py --add --minutes 0.01 --games 60 --landmark ruby --json {HERE}"
    assert set(json.loads(playertwo(line).out)["calibration"]["landmarks"]) == {"random", "ruby"}
    ladders = read_calibration(Path("calibration.toml")).characters
    assert ladders == {**measured.calibration.characters, "coral": ladders["coral"]}
    assert stale_parts("darts.py") == []


def test_another_game_in_the_folder_neither_uses_it_nor_replaces_it(calibrated):
    before = Path("calibration.toml").read_text()
    playertwo("new duel")
    assert find_calibration(info_of(find_game("duel.py"))) is None
    Path("other.py").write_text("import darts\nclass Other(darts.Darts):\n    name = 'other'")
    assert find_calibration(info_of(find_game("other.py"))) is None
    with pytest.warns(StaleCalibrationWarning, match="was measured on 'darts'"):
        Opponent(find_game("other.py"), "ruby@5")
    assert "no calibration" in playertwo("calibrate other.py ruby --add", status=2).err
    out = playertwo(f"calibrate other.py --minutes 0.03 --games 60 --force {HERE}").out
    assert "other_calibration.toml" in out and Path("calibration.toml").read_text() == before
    assert find_calibration(info_of(find_game("other.py"))).game == "other"


def test_bare_rules_use_the_calibration_of_the_game_that_is_written_around_them(calibrated):
    assert find_calibration(info_of(find_game("darts.py").rules)).game == "darts"


def test_a_fit_that_is_no_better_than_the_default_is_not_installed_but_keeps_its_games(toy):
    line = f"calibrate darts.py ruby --minutes 0.0001 --games 2 --report r.html {HERE}"
    out = playertwo(line).out
    assert "not installed" in out and not list(toy.glob("*calibration.toml"))
    assert "not shown to be better" in Page("r.html").text and "too few games" in out
    games = stored()
    assert not json.loads(playertwo(f"{line} --force --json").out)["installed"]
    assert stored() == games != []


def test_two_additions_at_once_are_both_kept(calibrated, monkeypatch):
    line = f"--add --minutes 0.005 --games 60 {HERE}"
    for name in ("coral", "amber"):
        shutil.copy("characters/ruby.toml", f"characters/{name}.toml")

    def overtaken(*arguments, **options):
        result = calibrate(*arguments, **options)
        monkeypatch.setattr("playertwo.lab.calibrate", calibrate)
        playertwo(f"calibrate darts.py amber {line}")
        return result

    monkeypatch.setattr("playertwo.lab.calibrate", overtaken)
    playertwo(f"calibrate darts.py coral {line}")
    characters = read_calibration(Path("calibration.toml")).characters
    assert set(characters) == {"ruby", "azure", "coral", "amber"}


def test_what_is_uneven_is_said():
    def ladder(steps, lead):
        leads = (Estimate(lead, 10),) * 10
        return Ladder((1, 0), steps=tuple(Estimate(x, 10) for x in steps), offsets=leads)

    even = Calibration(
        "g", "", 100, {}, {"a": ladder([100] * 8 + [130], 30), "b": ladder([90] * 9, -30)}
    )
    assert evenness.shortcomings(even) == []
    ladders = {"a": ladder([100] * 8 + [160], 40), "b": ladder([20] * 9, -40)}
    uneven = dataclasses.replace(even, characters=ladders, landmarks={"random": Estimate(-9, 1)})
    said = "\n".join(evenness.shortcomings(uneven))
    assert all(x in said for x in ("9 to 10 is 160", "too little", "a leads b by 80", "beginners"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("ruby@3", "without a level"),
        ("ruby ruby", "two characters"),
        ("random", "landmark"),
        ("--minutes 0", "minutes must be"),
        ("--games 1", "games must be"),
        ("--add", "no calibration"),
        ("--report --force", "needs the name of a file"),
        ("ruby 3", "as in ace@3"),
        ("--check", "no calibration"),
        ("ruby --verify", "just as it is"),
    ],
)
def test_bad_input(toy, options, cause):
    assert cause in playertwo(f"calibrate darts.py {options}", status=2).err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "format"),
        ("format = 2", "upgrade"),
        ("format = 1", "at least one"),
        ("format = 1\n[characters.a]\nhandicaps = [0, 1]", "may not rise"),
        ("format = 1\n[characters.a]\nhandicaps = [1, 0]\nsteps = [1]", "9 estimates"),
        ("format = 1\ncharacter = 3", "nearest is 'characters'"),
        ("format = 1\nlandmarks.a = 3", "value, margin"),
    ],
)
def test_a_faulty_file(tmp_path, text, cause):
    (tmp_path / "c.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_calibration(tmp_path / "c.toml")


SHIPPED = [*game_names(), *(str(x) for x in ROOT.glob("examples/connect_four/*.py"))]


@pytest.mark.parametrize("game", SHIPPED, ids=lambda game: Path(game).name)
def test_the_shipped_calibrations_are_even_and_up_to_date(game):
    calibration = find_calibration(info_of(find_game(game)))
    assert stale_parts(game) == []
    assert evenness.shortcomings(calibration) == []
