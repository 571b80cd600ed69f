"""An attached game's random numbers, clocks, sounds and globals."""

import random
import time
from pathlib import Path

import pygame
import pytest

from playertwo import Buttons, Opponent, RulesError
from playertwo.core.loading import find_game
from playertwo.core.sandbox.keys import keys_for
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
        "import time", "import pygame",
        "time.time()", "pygame.time.get_ticks() / 1000",
    ),
    "a generator with no seed": (DRAW, "random.Random().randrange(WIDTH)"),
    "a named generator": (
        "class Coin:", "DICE = random.Random()\nclass Coin:",
        "random.randr", "DICE.randr",
    ),
    "sleeping": ("self.score +=", "time.sleep(100); self.score +="),
    "a global count": (
        "HEIGHT = 5, 8", "HEIGHT, made = 5, 8, 0",
        DRAW, "made % 5",
        "self.x, self.y,", "global made; made += 2; self.x, self.y,",
        "return [Jar()", "global made; made += seed; return [Jar()",
        "drop =", "shared = [__import__('sys').modules[__name__]]; drop =",
    ),
    "a queue in a class": (
        "class Coin:", "class Coin:\n    queue = []",
        DRAW, "Coin.queue.pop()",
        "return [Jar()", "Coin.queue += random.choices(range(5), k=99); return [Jar()",
        "drop =", "shared = [Coin]; drop =",
    ),
    "a clock of pygame's": (
        "import time", "import pygame; CLOCK = pygame.time.Clock()",
        "time.time() - ", "",
        "time.time()", "0",
        "held):\n", "held):\n        self.moved += CLOCK.tick(1) / 1000\n",
    ),
    "pygame's keyboard": (
        "import time", "import time; from pygame import KEYDOWN, event, key",
        "for jar, own in", "down = {e.key for e in event.get(KEYDOWN)}\n        for jar, own in",
        "jar.update(own.pressed, own)", "jar.update(down & own, key.get_pressed())",
    ),
}  # fmt: skip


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


def test_tries_are_not_heard_or_seen(edited, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")  # importing PettingZoo changes it
    path = edited(
        "import time\n",
        "import time\nimport pygame\npygame.mixer.init()\n"
        "CLINK = pygame.mixer.Sound(bytes(10**6))\n",
        "self.filled, self.score,",
        "self.picture, self.thud = pygame.Surface((9, 9)), CLINK\n        self.filled, self.score,",
        "self.score +=",
        "CLINK.play(), self.thud.play(), self.picture.fill('red')\n                self.score +=",
    )
    rules = find_game(path).attached
    jars = rules.start(0)
    assert len(Opponent(rules).decide(jars).ranking.moves) == coins.WIDTH
    assert jars[1].picture.get_at((0, 0))[:3] == (0, 0, 0)
    assert jars[1].picture.get_clip().size == (9, 9)
    assert jars[0].thud.get_num_channels() == 0 and jars[0].thud.play()
    jars[0].thud.stop()


@pytest.mark.parametrize(
    ("changes", "kind", "words"),
    [
        ((DRAW, "random.SystemRandom().randrange(WIDTH)"), "random", "line 13 calls urandom()"),
        (
            ("import time", "from datetime import *", "time.time()", "datetime.now().timestamp()"),
            "random",
            "calls datetime.now()",
        ),
        (
            ("class Jar:", "class Jar:\n    landed = []", "score, self.landed =", "score, _ ="),
            "contract",
            "changes Jar.landed, which is not copied with it; list the class",
        ),
        (
            ("class Jar:", "N = [0]\nclass Jar:", "self.score +=", "N[0] += 1; self.score +="),
            "contract",
            "shared = [mine]",
        ),
        (
            ("    def pose(", "    def draw(self, surface, jars):\n        1 / 0\n\n    def pose("),
            "raises",
            "ZeroDivisionError",
        ),
        (("jar.coin.x if", "(jar.coin.x, jar.coin.y) if"), "contract", "how far it has fallen"),
        (("jar.coin.x if", "[jar.coin.x] if"), "contract", "a tuple of numbers"),
        (('LEFT: "a", Buttons.RIGHT: "d"', 'LEFT: "j"'), "contract", "changed by no button"),
        (("return jar.coin\n", "return 7\n"), "contract", "never changed"),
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
        (("    drop =", "    shared = [WIDTH]\n    drop ="), "shared must list classes"),
        (("def features", "def measures"), "needs features"),
        (("def pose", "def place"), r"needs both decision\(\) and pose\(\)"),
        (("board(self, jars, seat)", "board(self, jars)"), "board"),
    ],
)
def test_an_unfit_attachment_is_refused_at_once(edited, changes, words):
    with pytest.raises(RulesError, match=words):
        find_game(edited(*changes))


def test_a_try_that_sets_an_unshared_variable_is_undone_and_refused(edited):
    rules = find_game(edited("self.score +=", "Coin.last = coin.x; self.score +=")).attached
    jars = rules.start(0)
    type(jars[0].coin).last = None
    with pytest.raises(RulesError, match=r"Coin.last.*shared = \[Coin\]"):
        Opponent(rules).decide(jars)
    assert jars[0].coin.last is None


def test_drawing_may_flip_the_display_and_use_random_numbers(edited):
    draw = "    def draw(self, surface, jars):\n        pygame.display.flip(), random.random()\n"
    kind = find_game(
        edited("import time", "import time, pygame", "    def pose(", draw + "    def pose(")
    )
    match = headless(kind, 1, ["ace@9", "ace@3"])
    for game in match.replay().each_frame(kind):
        game.draw(None)
    assert (game.frame, game.outcome) == (match.game.frame, match.game.outcome)


def test_keys_can_be_put_on_pygame_s_keyboard():
    pygame.display.init()
    pygame.event.clear()
    keys = keys_for({Buttons.A: pygame.K_a, Buttons.B: pygame.K_b}, Buttons.A, Buttons.B)
    with keys.on_keyboard():
        held = pygame.key.get_pressed()
        events = [(each.type, each.key) for each in pygame.event.get()]
        assert held[pygame.K_a] and not held[pygame.K_b]
        if hasattr(pygame.key, "get_just_pressed"):
            assert pygame.key.get_just_pressed()[pygame.K_a]
            assert pygame.key.get_just_released()[pygame.K_b]
    assert events == [(pygame.KEYUP, pygame.K_b), (pygame.KEYDOWN, pygame.K_a)]
    assert not pygame.key.get_pressed()[pygame.K_a]
