import json
import pickle
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from playertwo import Character, InputError, Opponent, RulesError, lab
from playertwo.bridges import from_program
from playertwo.core.loading import find_game
from playertwo.lab import Runner
from playertwo.lab.knobs import knobs_of
from playertwo.opponent.game_info import info_of
from playertwo.opponent.roster import find_character
from tests.clock import one_second_a_game
from tests.commands import playertwo


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).with_name("darts.py"), "darts.py")
    Path("characters").mkdir()
    Path("characters/steady.toml").write_text("[style]\nwobble_factor = 0.8\npause_factor = 2")
    Path("characters/lefty.toml").write_text("[style]\nlean = -0.5")
    yield tmp_path
    if Path("game.py").exists() and Path("launches.log").exists():
        for module in list(sys.modules.values()):
            if getattr(module, "__file__", None) == str(tmp_path / "game.py"):
                module.game.stop()


def write_game(fault="", **options):
    command = [sys.executable, "darts.py", fault]
    lines = [
        "from playertwo.bridges import from_program",
        f"game = from_program({command}, **{options})",
    ]
    Path("game.py").write_text("\n".join(lines))
    return "game.py"


def launches():
    return list(map(int, Path("launches.log").read_text().split()))


def assert_all_end(pids):
    for pid in pids:
        while psutil.pid_exists(pid):
            try:
                if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                    break
            except psutil.NoSuchProcess:
                break
            time.sleep(0.02)


@pytest.mark.parametrize("socket", [False, True])
def test_one_run_of_the_program_plays_every_match(socket):
    result = lab.play_match(write_game(socket=socket), ["ace@9", "ace@2"], games=40)
    assert (result.game, len(launches())) == ("darts", 1) and result.score > 0.9
    first = result.games[0]
    assert first.stats[0]["miss"] < first.stats[1]["miss"] and first.stats[0]["on_board"] == 1
    assert (first.reason, first.frames) == ("won", 8 + 27)
    assert all(float(game.seed) == game.seed < 2**31 for game in result.games)


def test_options_solo_games_and_three_seats():
    game = write_game()
    calm, windy = (lab.play_match(game, ["ace@10"], settings={"wind": w}).games[0] for w in (0, 4))
    assert calm.stats[0]["miss"] < 3 < 9 < windy.stats[0]["miss"]
    games = lab.play_match(game, ["ace@1", "ace@10", "ace@1"], games=6).games
    assert [each.winner for each in games] == [1] * 6
    assert "nearest is 'pro'" in playertwo("match game.py ace --set board=pra", status=2).err


def test_a_row_has_the_knobs_for_a_character_at_a_level():
    playertwo(f"export {write_game()} --out out.json")
    exported = json.loads(Path("out.json").read_text())
    assert (exported["format"], list(exported["characters"])) == (1, ["lefty", "steady", "ace"])
    rows = {key: each["levels"] for key, each in exported["characters"].items()}
    assert len(rows["ace"]) == 92
    assert rows["ace"]["5.5"]["knobs"] == {
        "lean": 0,
        "wobble": pytest.approx(0.9**0.5),
        "pause": 18,
    }
    assert rows["steady"]["1.0"]["knobs"] == {"lean": 0, "wobble": 2.4, "pause": 60}
    assert rows["lefty"]["max"]["knobs"] == {"lean": -0.5, "wobble": 0.3, "pause": 5}


def test_every_command_of_the_lab_works():
    write_game()
    assert "No faults" in playertwo("check game.py").out
    assert "wobble_factor" in playertwo("list game.py").out
    assert "steady" in playertwo("tournament game.py --games 20 --jobs 2").out
    here = "--jobs 1 --timeout 0"
    with one_second_a_game():
        playertwo(
            f"calibrate game.py --minutes 30 --games 40 --by=-miss {here} --out calibration.toml"
        )
    with Runner(1, timeout=0) as runner:
        ladders = lab.verify_calibration("game.py", games=40, seed=5, runner=runner).calibration
        tuned = lab.tune(
            "game.py",
            "lefty@8",
            numbers=["lean"],
            generations=10,
            games=40,
            check_games=20,
            runner=runner,
        )
    assert all(sum(step.value for step in each.steps) > 400 for each in ladders.characters.values())
    assert abs(tuned.changes["style.lean"][1]) < 0.25
    audited = playertwo(f"audit game.py lefty@9 --only weights --games 400 {here}", status=1).out
    assert "plays better with style.lean zeroed" in audited and "replay" not in audited
    Path("darts.py").write_text(Path("darts.py").read_text().replace("THROWS = 3", "THROWS = 4"))
    assert "code has changed" in playertwo("calibrate game.py --check", status=1).out


def test_stored_games_are_reused_until_the_program_changes():
    def misses():
        with Runner(1, store="results.sqlite") as runner:
            result = lab.play_match(
                write_game() if not Path("game.py").exists() else "game.py",
                ["ace@5", "ace@6"],
                runner=runner,
            )
        return [game.stats[0]["miss"] for game in result.games]

    first = misses()
    kept = list(lab.read_results("results.sqlite"))
    playertwo("export game.py --out out.json")
    Path("characters/new.toml").write_text("format = 1")
    assert (misses(), list(lab.read_results("results.sqlite"))) == (first, kept)
    Path("darts.py").write_text(Path("darts.py").read_text().replace("THROWS = 3", "THROWS = 4"))
    assert all(after > before for after, before in zip(misses(), first, strict=True))


COUNTING = """
import json, runpy, sys
version = runpy.run_path("project/characters/bot.py")["VERSION"]
send = lambda **message: print(json.dumps(message), flush=True)
send(type="hello", protocol=1, seats=2, knobs=[{"name": "aim", "easiest": 0, "hardest": 1}])
for request in map(json.loads, sys.stdin):
    with open(sys.argv[1], "a") as log:
        log.write("x")
    send(type="result", id=request["id"], winner=int(version > 1 and request["seed"] % 9 == 0))
"""


@pytest.mark.parametrize("log", ["player.log", "output.txt"])
def test_another_process_resumes_a_program_s_games_though_the_command_names_its_log(log):
    Path("project/characters").mkdir(parents=True)
    Path("project/main.py").write_text(COUNTING)
    Path("duel.py").write_text(
        "import sys\nfrom playertwo.bridges import from_program\n"
        f"game = from_program([sys.executable, 'project/main.py', {log!r}])"
    )

    def matches_asked_for():
        Path(log).write_text("")
        words = "-B -m playertwo tournament duel.py ace@3 ace@6 --games 40 --jobs 1"
        subprocess.run([sys.executable, *words.split()], capture_output=True, check=True)
        return len(Path(log).read_text())

    Path("project/characters/bot.py").write_text("VERSION = 1")
    assert matches_asked_for() >= 40
    assert matches_asked_for() <= 5
    Path("project/characters/bot.py").write_text("VERSION = 2")
    assert matches_asked_for() >= 40


def test_a_change_is_noticed_where_the_system_will_not_name_an_executable(monkeypatch):
    def refuse(process):
        raise OSError(87, "Invalid parameter")

    monkeypatch.setattr(psutil.Process, "exe", refuse)
    game = find_game(write_game()).rules
    before = lab.play_match(game, ["ace"]).games[0]
    Path("darts.py").write_text(Path("darts.py").read_text().replace("THROWS = 3", "THROWS = 4"))
    assert lab.play_match(game, ["ace"]).games[0].stats != before.stats


def test_python_s_own_folder_is_not_taken_for_part_of_the_program():
    paths = find_game(write_game()).rules._paths()
    assert Path(sys.executable) in paths and Path(sys.executable).parent not in paths


def test_a_program_that_is_running_is_replaced_by_its_new_build(folder):
    game = find_game(write_game()).rules
    before = lab.play_match(game, ["ace"]).games[0]
    Path("darts.py").write_text(Path("darts.py").read_text().replace("THROWS = 3", "THROWS = 4"))
    assert lab.play_match(game, ["ace"]).games[0].stats != before.stats
    assert pickle.loads(pickle.dumps(game)).style == game.style
    Path("darts.py").write_text(Path("darts.py").read_text().replace('"low": -2', '"low": -3'))
    with pytest.raises(InputError, match="hello has changed"):
        lab.play_match(game, ["ace"])


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("hang", "sent no result within 2 s"),
        ("die", "ended with status 3 before it sent its result"),
        ("chatter", "printed 'Loading level 2...', which is not a JSON object"),
        ("flood", "floods its output: 10,000 lines"),
        ("endless-line", "a line of over 1 MiB"),
        ('{"type": "error", "message": "no such map"}', "reports an error: no such map"),
        ('{"winner": 2}', "winner: 2 is out of range"),
        ('{"id": 1}', "the match that was asked for is 9"),
        ('{"stats": [{"miss": NaN}, {}]}', "nan is not a number"),
        ('{"stats": [{}]}', "an object for each of 2 seats"),
    ],
)
def test_a_fault_is_named_with_the_end_of_its_output_and_nothing_is_lost(fault, message):
    write_game(fault, timeout=2 if fault == "hang" else 30)
    said = playertwo("tournament game.py --games 20 --jobs 1 --timeout 0", status=2).err
    assert message in said and "the last thing that it said" in said and "seed" in said
    assert len(list(lab.read_results("darts-results.sqlite"))) == 6
    assert_all_end(launches() + ([int(Path("child.log").read_text())] if fault == "hang" else []))


def test_a_flood_of_its_log(monkeypatch):
    monkeypatch.setattr("playertwo.bridges.program.connection._MOST_PRINTED", 1 << 20)
    with pytest.raises(RulesError, match="floods its log"):
        lab.play_match(write_game("flood-log"), ["ace", "ace"])


@pytest.mark.parametrize("fault", ["random", "stateful"])
def test_a_program_that_does_not_repeat_is_found(fault):
    assert (
        "does not repeat a match" in playertwo(f"match {write_game(fault)} ace ace", status=2).err
    )
    assert "does not repeat a match" in playertwo("check game.py", status=1).out


def test_the_audit_reports_a_death_on_a_worker_and_goes_on():
    ran = playertwo(f"audit {write_game('die')} --only seats --games 30 --jobs 1", status=1)
    assert "ended with status 3" in ran.out
    assert len(launches()) > 3
    assert_all_end(launches()[1:])


@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
def test_a_hung_program_does_not_outlive_the_lab(ending):
    command = [sys.executable, "-m", "playertwo", "match", write_game("hang"), "ace", "ace"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not (Path("child.log").exists() and Path("child.log").read_text()):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(getattr(signal, ending))
    assert_all_end([*launches(), int(Path("child.log").read_text())])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"protocol": 2}, "speaks version 1, not 2"),
        ({"seats": None}, "seats: is missing"),
        ({"knobs": [{"name": "a b"}]}, "is not a name"),
        ({"knobs": [{"name": "a"}, {"name": "A"}]}, "a is given twice"),
        ({"knobs": [{"name": "a", "easiest": 1}]}, "needs both"),
        ({"knobs": [{"name": "a", "low": 2, "high": 1}]}, "no more than its `high`"),
        ({"knobs": [{"name": "a", "easiest": 0, "hardest": 9, "scale": "log"}]}, "above 0"),
        ({"options": [{"name": "Wind", "default": 1}]}, "lower case"),
        ({"search": "regret"}, "valid: alpha-beta"),
    ],
)
def test_a_faulty_hello_is_named(changes, message):
    assert message in playertwo(f"list {write_game('hello' + json.dumps(changes))}", status=2).err
    assert_all_end(launches())


@pytest.mark.parametrize("socket", [False, True])
def test_a_program_that_never_says_hello(socket):
    with pytest.raises(
        RulesError, match=r"(?s)ended with status 1 before it sent its hello.*no data"
    ):
        from_program([sys.executable, "-c", "raise SystemExit('no data')"], socket=socket)
    with pytest.raises(RulesError, match="sent no hello"):
        from_program([sys.executable, "-c", "input()"], socket=socket, timeout=0.3)


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("no-such-program --x", {}, "there is no such program"),
        ([], {}, "is not a command"),
        (["a", 3], {}, "is not a command"),
        ("a 'b", {}, "cannot read the command"),
        ("a", {"timeout": 0}, "the timeout must be"),
    ],
)
def test_a_faulty_call_is_named(command, options, message):
    with pytest.raises(InputError, match=message):
        from_program(command, **options)


def test_what_a_program_cannot_do_is_refused():
    write_game()
    for command in ("play game.py", "watch game.py ace ace", "explain game.py ace start"):
        assert "runs in its own program" in playertwo(command, status=2).err
    assert "baselines" in playertwo("match game.py ace random", status=2).err
    with pytest.raises(InputError, match="runs in its own program"):
        Opponent(find_game("game.py").rules)
    with pytest.raises(InputError, match="Python code of its own"):
        lab.play_match("game.py", [Character("x", evaluator=len)])
    Path("characters/slow.toml").write_text("[pace]\ndelay = 2")
    assert "has no [pace]" in playertwo("check game.py", status=1).out
    Path("characters/slow.toml").write_text('command = "rm"')
    assert "unknown key" in playertwo("check game.py", status=1).out


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a shell")
def test_a_rebuild_is_noticed_behind_a_shell_script(tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("build") / "darts.py"
    shutil.move("darts.py", elsewhere)
    Path("run.sh").write_text(f'"{sys.executable}" "{elsewhere}" ""\n')
    Path("game.py").write_text(
        "from playertwo.bridges import from_program\ngame = from_program('sh run.sh')"
    )
    game = find_game("game.py")
    before = lab.play_match(game, ["ace"]).games[0]
    elsewhere.write_text(elsewhere.read_text().replace("THROWS = 3", "THROWS = 4"))
    assert lab.play_match(game, ["ace"]).games[0].stats != before.stats
    game.rules.stop()


def test_tuning_leaves_alone_what_would_only_change_the_level():
    game = find_game(write_game())
    knobs = knobs_of(info_of(game), find_character(info_of(game), "steady"))
    assert [knob.item for knob in knobs if knob.is_weight] == ["lean"]
