"""Stored games stand only for the very game that played them."""

import importlib
import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from playertwo import InputError
from playertwo.core.loading import IMPORTED_FILES
from playertwo.lab import Runner, play_match, read_results
from tests.commands import playertwo

# A walk whose length is the sum of a number from each place in which people keep one.
FILES = {
    "game.py": "from walkers.ai.walk import Walk\nrules = Walk(steps=10)\n",
    "walkers/__init__.py": "PARENT = 10\n",
    "walkers/ai/__init__.py": "",
    "walkers/ai/walk.py": """
import functools, json, os
from pathlib import Path
import top_level
from loose.sizes import LOOSE
from playertwo import End, Rules
from .. import PARENT

AT_IMPORT = int(Path("at_import.txt").read_text())

@functools.cache
def kept():
    return json.loads(Path(__file__).with_name("kept.json").read_text())

class Walk(Rules):
    def __init__(self, steps):
        self.steps = steps

    def start(self):
        import late
        levels = sum(int(path.read_text()) for path in Path("levels").glob("*.txt"))
        parts = [self.steps, PARENT, LOOSE, AT_IMPORT, top_level.size(), late.SIZE, kept(), levels]
        return sum(parts) + os.path.exists("longer.flag") + int(os.environ.get("MORE_STEPS", 0))

    def moves(self, left):
        return ["step"]

    def play(self, left, move):
        return left - 1

    def outcome(self, left):
        return End.DRAW if left <= 0 else None
""",
    "walkers/ai/kept.json": "10",
    "loose/sizes.py": "LOOSE = 10\n",
    "top_level.py": "def size():\n    return 10\n",
    "late.py": "SIZE = 10\n",
    "at_import.txt": "10",
    "levels/one.txt": "10",
}
NUMBERS = [name for name, text in FILES.items() if "10" in text]
EDITS = [*NUMBERS, "a new level", "a file that is tested for", "the environment"]
FIRST_LENGTH = 10 * len(NUMBERS)
MATCH = "match game.py:rules random --games 2 --json"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setenv("MORE_STEPS", "0")
    yield folder
    for name in [*sys.modules]:
        if name.partition(".")[0] in ("walkers", "loose", "top_level", "late"):
            del sys.modules[name]
    IMPORTED_FILES.clear()


class Editor:
    """Each edit changes the walk's length by a known amount."""

    def __init__(self):
        self.length, self._numbers = FIRST_LENGTH, dict.fromkeys(NUMBERS, 10)

    def edit(self, place, number=11):
        change = 1
        if place in self._numbers:
            Path(place).write_text(FILES[place].replace("10", str(number)))
            change, self._numbers[place] = number - self._numbers[place], number
        elif place == "a new level":
            Path(f"levels/{len(list(Path('levels').iterdir()))}.txt").write_text("1")
        elif place == "the environment":
            os.environ["MORE_STEPS"] = str(int(os.environ["MORE_STEPS"]) + 1)
        elif Path("longer.flag").exists():
            Path("longer.flag").unlink()
            change = -1
        else:
            Path("longer.flag").touch()
        self.length += change
        importlib.invalidate_caches()


def in_a_new_process(options=""):
    words = [sys.executable, "-m", "playertwo", *f"{MATCH} --store r.sqlite {options}".split()]
    return lengths(subprocess.check_output(words))


def lengths(document):
    return {game["stats"][0]["moves"] for game in json.loads(document)["games"]}


def length_of(game, runner):
    return play_match(game, ["random"], games=1, runner=runner).games[0].stats[0]["moves"]


def stored():
    return [(pairing.key, game.index, game.seconds) for pairing, game in read_results("r.sqlite")]


@pytest.mark.parametrize("options", ["--jobs 1", "--jobs 1 --timeout 0"])
def test_every_kind_of_edit_brings_new_games_and_no_edit_brings_none(options):
    editor = Editor()
    assert in_a_new_process(options) == {FIRST_LENGTH}
    first = stored()
    Path("notes.md").write_text("A file that no game reads.")
    assert (in_a_new_process(options), stored()) == ({FIRST_LENGTH}, first)
    for place in EDITS:
        editor.edit(place)
        assert in_a_new_process(options) == {editor.length}, place
    assert set(first) < set(stored()) and len(stored()) == 2 * (1 + len(EDITS))


@pytest.mark.parametrize("seed", range(4))
def test_after_random_edits_the_results_with_a_store_are_those_without(seed):
    editor, rng = Editor(), random.Random(seed)
    for _ in range(25):
        editor.edit(rng.choice(EDITS), rng.choice([10, 11, 12]))
        kept = playertwo(f"{MATCH} --store r.sqlite").out
        assert (kept, lengths(kept)) == (playertwo(MATCH).out, {editor.length})
    assert in_a_new_process() == {editor.length}


def test_a_runner_s_workers_do_not_keep_what_a_file_once_held():
    editor = Editor()
    with Runner(1, store="r.sqlite") as runner:
        for place in ("game.py", "walkers/ai/kept.json", "late.py"):
            editor.edit(place)
            assert length_of("game.py:rules", runner) == editor.length


@pytest.mark.parametrize("timeout", [0, 30])
@pytest.mark.filterwarnings("ignore:top_level.size is not what its file now gives")
@pytest.mark.parametrize("place", ["loose/sizes.py", "top_level.py", "at_import.txt"])
def test_a_class_that_was_imported_before_an_edit_plays_its_own_games(place, timeout):
    rules, editor = importlib.import_module("walkers.ai.walk").Walk(10), Editor()
    editor.edit(place)
    with Runner(1, timeout=timeout, store="r.sqlite") as runner:
        assert length_of(rules, runner) == FIRST_LENGTH
    program = (
        "from walkers.ai.walk import Walk; from playertwo.lab import *\n"
        f"with Runner(1, timeout={timeout}, store='r.sqlite') as runner:\n"
        " (game,) = play_match(Walk(10), ['random'], games=1, runner=runner).games\n"
        "print(game.stats[0]['moves'])"
    )
    assert int(subprocess.check_output([sys.executable, "-c", program])) == editor.length


def test_workers_get_arguments_and_variables_that_were_set_in_memory():
    module = importlib.import_module("walkers.ai.walk")
    with Runner(1, store="r.sqlite") as runner:
        assert [length_of(module.Walk(n), runner) - FIRST_LENGTH for n in (10, 15)] == [0, 5]
        module.LOOSE = 30
        assert length_of(module.Walk(10), runner) == FIRST_LENGTH + 20
        module.Walk.move_limit = 7
        assert length_of(module.Walk(10), runner) == 7


def test_a_copy_of_the_folder_does_not_take_the_original_s_files_for_its_own(project, monkeypatch):
    in_a_new_process()
    monkeypatch.chdir(shutil.copytree(project, project.with_name("copy")))
    Path("levels/one.txt").write_text("11")
    assert in_a_new_process() == {FIRST_LENGTH + 1}


@pytest.mark.parametrize("log", ["walk.log", "scores.txt"])
@pytest.mark.parametrize("options", ["--jobs 1", "--jobs 1 --timeout 0"])
def test_a_log_that_the_game_writes_costs_no_stored_game(log, options):
    Path("top_level.py").write_text(
        f"def size():\n    print(1, file=open({log!r}, 'a'))\n    return 10"
    )
    for _ in range(2):
        in_a_new_process(options)
    assert len(stored()) == 2


def test_output_that_is_redirected_into_the_folder_costs_no_stored_game():
    words = [sys.executable, "-m", "playertwo", *f"{MATCH} --store kept.db --jobs 1".split()]
    for _ in range(2):
        with Path("result.json").open("w") as out:
            subprocess.run(words, stdout=out, check=True)
    assert len(list(read_results("kept.db"))) == 2


def test_a_change_that_no_file_of_its_own_shows_is_found_by_playing_again(tmp_path):
    far = tmp_path / "far.txt"
    Path("top_level.py").write_text(
        "from pathlib import Path\n"
        "def size():\n    return int(next(Path.cwd().parent.glob('f?r.*')).read_text())"
    )
    for size in (10, 12, 12, 10):
        far.write_text(str(size))
        assert lengths(playertwo(f"{MATCH} --store r.sqlite").out) == {FIRST_LENGTH - 10 + size}
    assert len(stored()) == 4


def test_an_edit_that_only_a_few_games_feel_brings_new_games_even_if_made_in_mid_run():
    Path("top_level.py").write_text(
        "import random\nfrom pathlib import Path\n"
        "def size():\n    number = random.randrange(8)\n"
        "    return int(Path(f'map{number}.dat').read_text()) if number == 3 else 10"
    )
    rare = Path("map3.dat")
    rare.write_text("10")

    def played(progress=None):
        with Runner(1, timeout=0, store="r.sqlite", progress=progress) as runner:
            games = play_match("game.py:rules", ["random"], games=24, runner=runner).games
        return {game.stats[0]["moves"] - FIRST_LENGTH for game in games}

    assert played(lambda *_: rare.write_text("10")) == {0}
    rare.write_text("11")
    assert played() == {0, 1}


def test_settings_that_the_game_saves_again_count_by_what_they_say():
    Path("top_level.py").write_text(
        "import random\nfrom pathlib import Path\n"
        "def size():\n    file = Path('settings' + '.ini'.lower())\n"
        "    file.write_text(text := file.read_text())\n"
        "    return int(text) if random.randrange(8) == 3 else 10"
    )
    line = "match game.py:rules random --games 24 --json --store r.sqlite --jobs 1 --timeout 0"
    Path("settings.ini").write_text("10")
    assert [lengths(playertwo(line).out) for _ in range(2)] == [{FIRST_LENGTH}] * 2
    assert len(stored()) == 24
    Path("settings.ini").write_text("11")
    assert lengths(playertwo(line).out) == {FIRST_LENGTH, FIRST_LENGTH + 1}


def test_the_lab_leaves_no_audit_hook_behind():
    program = (
        "import sys\n"
        "sys.addaudithook(lambda event, _: event == 'sys.addaudithook' and print(event))\n"
        "from playertwo.lab import *\n"
        "play_match('game.py:rules', ['random'], runner=Runner(1, timeout=0, store='r.sqlite'))"
    )
    assert subprocess.check_output([sys.executable, "-c", program]) == b""


def test_a_game_that_asks_another_program_is_always_played_again():
    asks = "import subprocess, sys\nSIZE = int(subprocess.check_output([sys.executable, 'ask']))"
    Path("late.py").write_text(asks)
    for size in (10, 12):
        Path("ask").write_text(f"print({size})")
        assert in_a_new_process() == {FIRST_LENGTH - 10 + size}


@pytest.mark.parametrize(
    ("file", "text"), [("levels/one.txt", "11"), ("dial.toml", "[max]\nnodes = 5")]
)
def test_an_edit_during_a_run_stops_it_and_mixes_nothing(file, text, monkeypatch):
    monkeypatch.setattr("playertwo.lab.running.version._LOOKING_RATIO", 0)  # on a slow disk too
    path = Path("walkers/ai" if file == "dial.toml" else "", file)
    runner = Runner(1, timeout=0, store="r.sqlite", progress=lambda *_: path.write_text(text))
    with runner, pytest.raises(InputError, match="has changed during the run"):
        play_match("game.py:rules", ["random"], games=4, runner=runner)
    assert len(stored()) == 1


def test_a_worker_that_outlives_an_edit_to_the_dial_plays_by_the_new_one():
    def frames(runner, delay):
        pace = f"{{ hardest = {delay}, easiest = {delay} }}"
        Path("walkers/ai/dial.toml").write_text(f"[limits]\ndelay_frames = {pace}")
        return play_match("game.py:rules", ["random"], games=1, runner=runner).games[0].frames

    with Runner(1, store="r.sqlite") as runner:
        before, after = frames(runner, 5), frames(runner, 20)
    assert before < after == frames(Runner(1, timeout=0), 20)


def test_a_forfeit_for_a_missing_file_goes_when_the_file_comes():
    Path("bot.py").write_text(
        "from playertwo import Candidate, Character, Scorer\n"
        "class Reader(Scorer):\n"
        "    def score(self, state, style, random):\n"
        "        return [Candidate(open('bo' + 'ok.' + 'txt'.lower()).read(), 1, (), {})]\n"
        "bot = Character('Bot', mind=Reader())\n"
    )
    line = "match game.py:rules bot.py --games 1 --jobs 1 --store r.sqlite"
    assert "FileNotFoundError" in playertwo(line).err
    Path("book.txt").write_text("step")
    assert "forfeit" not in playertwo(line).err
    Path("book.txt").write_text("fly")
    assert "moved illegally" in playertwo(line).err
