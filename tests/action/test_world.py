"""An attached game's random numbers, clocks, sounds and globals."""

import random
import time
from pathlib import Path

import pytest

from playertwo import Opponent, RulesError
from playertwo.core.loading import find_game
from playertwo.lab import check
from tests.action import coins
from tests.matches import headless, inputs_of


@pytest.fixture
def edited(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*changes):
        source = Path(coins.__file__).read_text()
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        Path("mine.py").write_text(source)
        return "mine.py"

    return write


DRAW = "random.randrange(WIDTH)"
HABITS = {
    "as it is": (),
    "imported names": (
        *("import random\nimport time", "from random import randrange\nfrom time import time"),
        *("random.randrange", "randrange", "time.time", "time"),
    ),
    "numpy": ("import random", "import numpy as np", DRAW, "int(np.random.randint(WIDTH))"),
    "pygame's ticks": (
        "import time",
        "import pygame",
        "time.time()",
        "pygame.time.get_ticks()/1e3",
    ),
    "sleeping": ("self.score +=", "time.sleep(100)\n                self.score +="),
    "a global count": (
        *("HEIGHT = 5, 8", "HEIGHT, made = 5, 8, 0", DRAW, "made % 5"),
        *(
            "        self.x, self.y,",
            "        global made\n        made += 2\n        self.x, self.y,",
        ),
        *(
            "        return [Jar()",
            "        global made\n        made = seed\n        return [Jar()",
        ),
    ),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_match_repeats_from_its_seed_and_leaves_the_program_s_numbers_alone(edited, habit):
    kind, before, clock = find_game(edited(*HABITS[habit])), random.getstate(), time.time
    first, again, other = (headless(kind, seed, ["ace@9", "ace@3"]) for seed in (1, 1, 2))
    assert inputs_of(first) == inputs_of(again) != inputs_of(other)
    assert inputs_of(first)[:2] != ((), ()) and first.game.outcome.reason == "won"
    assert (random.getstate(), time.time) == (before, clock)
    assert check(kind, games=1) == []


@pytest.mark.parametrize("draw", [DRAW, "self.luck.randrange(WIDTH)"])
def test_a_copy_neither_foresees_the_coming_piece_nor_changes_it(edited, draw):
    path = edited(
        *("self.filled, self.score,", "self.luck = random.Random(random.random())\n        "
          "self.filled, self.score,"),
        *("> 0.1:\n", f"> 0.1:\n                self.coming = {draw.replace('WIDTH', '10**6')}\n"),
        *('{"score": jar.score}', '{"score": getattr(jar, "coming", 0)}'),
    )  # fmt: skip
    rules, foreseen = find_game(path).attached, set()
    for seed in range(3):
        random.seed(seed)
        jars = rules.start(seed)
        before = random.getstate(), jars[1].luck.getstate()
        foreseen.add(Opponent(rules).decide(jars).ranking.values[0])
        assert (random.getstate(), jars[1].luck.getstate()) == before
    assert len(foreseen) == 1 and foreseen != {0}


def test_tries_are_silent_and_surfaces_are_shared(edited):
    path = edited(
        "import time\n",
        "import time\nimport pygame\npygame.mixer.init()\n"
        "CLINK = pygame.mixer.Sound(bytes(10**6))\n",
        "self.filled, self.score,",
        "self.picture, self.thud = pygame.Surface((9, 9)), CLINK\n        self.filled, self.score,",
        "self.score +=",
        "CLINK.play(), self.thud.play(), self.picture.get_size()\n                self.score +=",
    )
    rules = find_game(path).attached
    jars = rules.start(0)
    assert len(Opponent(rules).decide(jars).ranking.moves) == coins.WIDTH
    assert jars[0].thud.get_num_channels() == 0 and jars[0].thud.play()
    jars[0].thud.stop()


@pytest.mark.parametrize(
    ("changes", "kind", "words"),
    [
        ((DRAW, "random.Random().randrange(WIDTH)"), "random", "mine.py, line 13 calls Random()"),
        (
            ("import time", "from datetime import *", "time.time()", "datetime.now().timestamp()"),
            "random",
            "calls datetime.now()",
        ),
        (
            ("class Jar:", "class Jar:\n    landed = []", "score, self.landed =", "score, _ ="),
            "changes-state",
            "Jar.landed",
        ),
        (("jar.coin.x if", "(jar.coin.x, jar.coin.y) if"), "contract", "how far it has fallen"),
        (("jar.coin.x if", "[jar.coin.x] if"), "contract", "a tuple of numbers"),
        (('LEFT: "a", Buttons.RIGHT: "d"', 'LEFT: "j"'), "contract", "changed by no button"),
        (("return jar.coin\n", "return 7\n", ">= 5", ">= 500"), "contract", "gave 1 decisions"),
        (("return next((seat", "return False and next((seat"), "contract", "returned False"),
        (
            ("    def pose(", "    def step_board(self, jar, keys):\n"
             "        jar.update(set(keys.pressed) - {'a'}, keys)\n\n    def pose("),
            "contract",
            "reaches other poses",
        ),
    ],
)  # fmt: skip
def test_check_names_the_mistake(edited, changes, kind, words):
    fault = check(edited(*changes), games=2)[0]
    assert fault.kind == kind and words in repr(fault)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (('Buttons.LEFT: "a"', '"a": Buttons.LEFT'), "controls must be a dict"),
        (("drop = Buttons.DOWN", "drop = Buttons.A"), "controls lacks"),
        (("def features", "def measures"), "needs features"),
        (("def pose", "def place"), r"needs pose\(\)"),
        (("board(self, jars, seat)", "board(self, jars)"), "board"),
    ],
)
def test_an_unfit_attachment_is_refused_at_once(edited, changes, words):
    with pytest.raises(RulesError, match=words):
        find_game(edited(*changes))
