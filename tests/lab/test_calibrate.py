import dataclasses
import json
import shutil
import warnings
from pathlib import Path

import pytest

from playertwo import InputError, Opponent, StaleCalibrationWarning
from playertwo.core.loading import find_game, game_names
from playertwo.lab import (
    Calibrated,
    Estimate,
    Runner,
    calibrate,
    play_match,
    read_results,
    stale_parts,
    verify_calibration,
)
from playertwo.lab.calibrating import evenness
from playertwo.lab.report import summarise
from playertwo.opponent.calibration import Calibration, Ladder, find_calibration, read_calibration
from playertwo.opponent.game_info import info_of
from tests.clock import one_second_a_game
from tests.commands import playertwo
from tests.lab.test_tournament import HERE, Page, stored

ROOT = Path(__file__).parents[2]


@pytest.fixture
def timeless():
    with one_second_a_game():
        yield


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("calibrated")
    shutil.copytree(Path(__file__).with_name("toy"), folder, dirs_exist_ok=True)
    with one_second_a_game():
        game, runner = str(folder / "darts.py"), Runner(1, timeout=0)
        result = calibrate(game, minutes=8000 / 60, games=150, runner=runner)
    result.save()
    return result


@pytest.fixture
def calibrated(toy, measured):
    shutil.copy(measured.path, toy)


def test_it_evens_the_steps_and_the_characters(measured):
    calibration = measured.calibration
    ruby, azure = (calibration.characters[key] for key in ("ruby", "azure"))
    assert (ruby.handicaps[-1], ruby.highest) == (0, 10) and 6 < azure.highest < 9.5
    assert measured.doubt == ""
    assert 0 < measured.margin_of_a_longer_run < measured.step_margin < calibration.step_elo / 2
    for ladder in (ruby, azure):
        mean = evenness.mean_step(ladder)
        assert abs(mean.value - calibration.step_elo) < mean.margin + 10
        assert all(abs(lead.value) < 25 + lead.margin for lead in ladder.offsets[:6])
        assert (len(ladder.thirds), ladder.games_a_third) == (3, 150)
    short = [line for line in summarise(measured).cautions if "stops short" in line]
    assert [line.split()[0] for line in short] == ["azure"]
    assert calibration.landmarks["random"].value < 1
    assert read_calibration(measured.path) == calibration


def test_opponents_use_it_and_no_level_plays_as_before(toy, measured):
    def scores():
        pairs = (["ruby@6", "azure@6"], ["ruby", "azure"])
        return [play_match("darts.py", pair, games=600).score for pair in pairs]

    before = scores()
    shutil.copy(measured.path, toy)
    after = scores()
    assert abs(after[0] - 0.5) < 0.06 < abs(before[0] - 0.5) and after[1] == before[1]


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
        Opponent(find_game("darts.py"), "ruby@max")  # which has no levels to be uneven
    in_data = bool(said) and file.endswith(".toml")
    assert [each.category for each in caught] == [StaleCalibrationWarning] * in_data
    assert all(each.filename == __file__ for each in caught)
    shutil.copy("characters/ruby.toml", "characters/coral.toml")  # which was never measured
    for line in ("match darts.py ruby@5 random", "explain darts.py coral@5 start"):
        assert playertwo(line).err.count("warning: ") == bool(said)
    assert "warning" not in playertwo("match darts.py ruby random@3").err


def test_the_command_reports_verifies_and_adds(calibrated, measured, timeless):
    assert "--force" in playertwo("calibrate darts.py", status=2).err
    out = playertwo(f"calibrate darts.py --verify --games 20 --report r.html {HERE}").out
    assert "9-10" in out and "10 against 7" in out and "azure stops short" in out
    assert "calibration.toml" not in out
    assert all(part in Page("r.html").text for part in ("Single steps", "10 against 7"))
    shutil.copy("characters/ruby.toml", "characters/coral.toml")
    line = f"calibrate darts.py --add --minutes 5 --games 60 --landmark ruby --json {HERE}"
    assert set(json.loads(playertwo(line).out)["calibration"]["landmarks"]) == {"random", "ruby"}
    ladders = read_calibration(Path("calibration.toml")).characters
    assert ladders == {**measured.calibration.characters, "coral": ladders["coral"]}
    assert read_calibration(Path("calibration.toml")).first_seat == measured.calibration.first_seat
    assert stale_parts("darts.py") == []


def test_another_game_in_the_folder_neither_uses_it_nor_replaces_it(calibrated, timeless):
    before = Path("calibration.toml").read_text()
    playertwo("new duel")
    assert find_calibration(info_of(find_game("duel.py"))) is None
    Path("other.py").write_text("import darts\nclass Other(darts.Darts):\n    name = 'other'")
    assert find_calibration(info_of(find_game("other.py"))) is None
    with pytest.warns(StaleCalibrationWarning, match="was measured on 'darts'"):
        Opponent(find_game("other.py"), "ruby@5")
    assert "no calibration" in playertwo("calibrate other.py ruby --add", status=2).err
    out = playertwo(f"calibrate other.py --minutes 20 --games 60 --force {HERE}").out
    assert "other_calibration.toml" in out and Path("calibration.toml").read_text() == before
    assert find_calibration(info_of(find_game("other.py"))).game == "other"


def test_bare_rules_use_the_calibration_of_the_game_that_is_written_around_them(calibrated):
    assert find_calibration(info_of(find_game("darts.py").rules)).game == "darts"


def test_a_fit_that_is_no_better_than_the_default_is_not_installed_but_keeps_its_games(
    toy, timeless
):
    line = f"calibrate darts.py ruby --minutes 0.0001 --games 2 --report r.html {HERE}"
    out = playertwo(line).out
    assert not list(toy.glob("*calibration.toml"))
    for text in (out, Page("r.html").text):
        assert "Too few games to tell. Nothing was installed." in text and "50%" not in text
    games = stored()
    assert not json.loads(playertwo(f"{line} --force --json").out)["installed"]
    assert stored() == games != []


def test_an_export_is_named_once_a_new_calibration_outdates_it(toy, timeless):
    playertwo("export darts.py --out shipped.json")
    out = playertwo(f"calibrate darts.py --minutes 20 {HERE}").out
    assert "playertwo export darts.py --out" in out and "shipped.json" in out


def test_an_export_names_a_character_that_stops_short(calibrated):
    err = playertwo("export darts.py --out shipped.json").err
    assert "azure stops short" in err and "ruby" not in err


@pytest.mark.parametrize("seconds", [20, 45, 200, 1500])
def test_the_budget_is_kept(toy, timeless, seconds):
    playertwo(f"calibrate darts.py --minutes {seconds / 60} {HERE}")
    assert len(stored()) == pytest.approx(seconds, rel=0.15)


def test_on_slow_games_all_the_time_goes_to_the_fit(toy, timeless):
    out = playertwo(f"calibrate darts.py ruby --minutes 5 {HERE}").out
    (ladder,) = read_calibration(Path("calibration.toml")).characters.values()
    assert not (ladder.steps or ladder.thirds)
    assert "No fresh games have checked it" in " ".join(out.split()) and "10 against 7" in out
    out = playertwo(f"calibrate darts.py ruby --minutes 0.1 --force {HERE}").out
    assert "If the games are slow" in out and "Nothing was installed" in out


def test_a_game_of_luck_is_not_sent_back_for_more_games(toy, timeless):
    game = Path("darts.py")
    game.write_text(game.read_text().replace("-0.6 * lead", "-0.02 * lead"))
    out = playertwo(f"calibrate darts.py ruby --minutes 30 {HERE}").out
    assert "ship the slider as it is" in out and "--minutes" not in out


@pytest.mark.parametrize(
    ("level", "said"),
    [
        ((14, 1), "stronger than level 10.0"),
        ((14, 20), "not placed"),
        ((0.9, 0.5), "at level 1.0 ± 0.5"),
        ((-2, 1), "weaker than level 1.0"),
    ],
)
def test_a_landmark_is_placed_only_as_far_as_its_margin_allows(level, said):
    assert said in evenness.place(Estimate(*level))


def test_a_small_budget_is_not_spread_over_every_step(toy, timeless):
    out = playertwo(f"calibrate darts.py --minutes 60 --report r.html {HERE}").out
    ladders = read_calibration(Path("calibration.toml")).characters.values()
    assert all(not (each.steps or each.offsets) and each.games_a_third >= 90 for each in ladders)
    assert len(stored()) <= 60 * 60
    for text in (out, Page("r.html").text):
        assert "10 against 7" in text and "9-10" not in text and "beats level" in text


def test_two_additions_at_once_are_both_kept(calibrated, monkeypatch, timeless):
    line = f"--add --minutes 5 --games 60 {HERE}"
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


def test_the_command_pins_the_ends_and_says_what_to_expect(toy, timeless):
    line = "calibrate darts.py ruby --bottom random --top azure --by points --set head_start=2"
    said = playertwo(f"{line} --minutes 40 {HERE}")
    assert "40 minutes will give each step to about ±" in said.err
    assert "azure is at level 10.0" in said.out and "The first seat scores 6" in said.out
    score = play_match("darts.py", ["ruby@10", "azure"], games=600).score
    assert score == pytest.approx(0.5, abs=0.1)
    assert "keeps its ends" in playertwo("calibrate darts.py azure --add --top ruby", status=2).err


def test_a_longer_run_goes_on_from_the_games_of_a_shorter(toy, timeless):
    def fitted_games(minutes):
        playertwo(f"calibrate darts.py ruby --minutes {minutes} --games 2 --force {HERE}")
        return len(stored())

    fitted_games(10)
    both = fitted_games(20)
    Path("darts-results.sqlite").unlink()
    assert both - fitted_games(20) < 60  # the first run's fresh games


def test_a_long_step_is_measured_in_fractions_of_a_level(toy, timeless):
    Path("calibration.toml").write_text(
        "format = 2\nstep_elo = 600\n[characters.ruby]\nhandicaps = [1, 0]"
    )
    with Runner(1, timeout=0, store="r.sqlite") as runner:
        found = verify_calibration("darts.py", games=8, runner=runner).calibration.characters[
            "ruby"
        ]
    opponents = {pairing.opponents for pairing, _ in read_results("r.sqlite")}
    assert {("ruby@1.5", "ruby@1.0"), ("ruby@10.0", "ruby@9.5")} < opponents
    assert (len(found.steps), found.thirds) == (9, ())


def test_one_that_stops_short_skews_neither_a_newcomer_s_dial_nor_the_table(toy, timeless):
    Path("calibration.toml").write_text(
        "format = 2\nstep_elo = 300\n[characters.ruby]\nhandicaps = [1, 0.5, 0]\n"
        "[characters.azure]\nhandicaps = [0.9, -1, -1]\nhighest = 1.5"
    )
    assert read_calibration(Path("calibration.toml")).usual_handicaps == (1, 0.5, 0)
    out = playertwo(f"calibrate darts.py --verify --games 30 {HERE}").out
    rows = [line.split()[0] for line in out.splitlines() if line.split()[-1:] == ["30"]]
    assert rows == ["ruby"]


def test_what_is_uneven_is_said():
    def cautions(calibration):
        return "\n".join(summarise(Calibrated(calibration, Path("none.toml"))).cautions)

    def ladder(steps, lead):
        leads = (Estimate(lead, 10),) * 10
        measured = tuple(Estimate(x, 10) for x in steps)
        return Ladder((1, 0), steps=measured, games_a_step=4000, offsets=leads)

    even = Calibration(
        "g", "", 100, {}, {"a": ladder([100] * 8 + [130], 30), "b": ladder([90] * 9, -30)}
    )
    assert evenness.shortcomings(even) == []
    ladders = {"a": ladder([100] * 8 + [160], 40), "b": ladder([20] * 9, -40)}
    uneven = dataclasses.replace(even, characters=ladders, landmarks={"random": Estimate(-9, 1)})
    said = "\n".join(evenness.shortcomings(uneven))
    assert all(x in said for x in ("9 to 10 is 160", "too little", "a leads b by 80"))
    assert "beginners" in cautions(uneven) and not cautions(even)
    thirds = tuple(Estimate(x, 10) for x in (300, 300, 500))
    lumpy = {"a": dataclasses.replace(even.characters["a"], thirds=thirds)}
    assert "7 to 10 is 500" in evenness.shortcomings(dataclasses.replace(even, characters=lumpy))[0]
    short = {"a": dataclasses.replace(ladder([20] + [100] * 7 + [0], 0), lowest=1.8, highest=9)}
    assert evenness.shortcomings(dataclasses.replace(even, characters=short)) == []
    said = cautions(dataclasses.replace(even, characters=short))
    assert "stops short at level 9" in said and "weaker than level 1.8" in said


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
        ("--top ruby --verify", "just as it is"),
        ("--top nobody", "nobody"),
        ("--by pionts", "nearest is 'points'"),
    ],
)
def test_bad_input(toy, options, cause):
    assert cause in playertwo(f"calibrate darts.py {options}", status=2).err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "format"),
        ("format = 3", "upgrade"),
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
KNOWN_UNEVEN = {
    # Against himself only: evening it would put him out of line with the others.
    "petals": ["strelitz's step from 8 to 9", "strelitz's step from 9 to 10"],
    "pills": [
        "at level 8, seer leads sweeper by 274 Elo",
        "at level 9, seer leads bomber by 240 Elo",
    ],
}


@pytest.mark.parametrize("game", SHIPPED, ids=lambda game: Path(game).name)
def test_the_shipped_calibrations_are_even_and_up_to_date(game):
    calibration = find_calibration(info_of(find_game(game)))
    assert stale_parts(game) == []
    uneven = [line.partition(" is ")[0] for line in evenness.shortcomings(calibration)]
    assert uneven == KNOWN_UNEVEN.get(game, [])
