"""Events, timers, sounds, pictures and files, for every kind of rules."""

import logging
import sqlite3
import subprocess
import sys
import threading
import time
from pathlib import Path

import pygame
import pytest

from playertwo import Character, Opponent, RulesError
from playertwo.core.loading import find_game
from playertwo.core.sandbox import pygame_answers
from playertwo.core.sandbox.keys import Keys
from playertwo.core.sandbox.moment import CLOCKS
from playertwo.core.sandbox.sandbox import sandbox_of
from playertwo.lab import check
from tests.matches import headless

WELL = """
class Well:
    def __init__(self):
        self.x, self.count, self.y = 0, 0, 0
        set_up(self)
    def frame(self, right, drop):
        self.x = min(2, self.x + right)
        if drop:
            self.x, self.count = 0, self.count + 1
        effect(self)
"""
KINDS = {
    "turns": """
        class Mine(MutableRules):
            def start(self): return Well()
            def moves(self, well): return ["right", "drop"]
            def make(self, well, move): well.frame(move == "right", move == "drop")
            def outcome(self, well): return 0 if well.count > 2 else None
        """,
    "frames": """
        class Mine(RealTimeRules):
            buttons, style, seconds_limit = (Buttons.NONE, Buttons.A), (Number("y", 1),), 2
            seats = 1
            def start(self): return Well()
            def tick(self, well, pads, luck): well.frame(0, pads[0])
            def features(self, well, seat): return {"y": well.y}
        """,
    "attached": """
        class Mine(ActionRules):
            controls = {Buttons.RIGHT: "right", Buttons.A: "drop"}
            drop, seats, style, seconds_limit = Buttons.A, 1, (Number("y", 1),), 2
            def start(self, seed=0): return Well()
            def step(self, well, keys):
                well.frame("right" in keys[0].pressed, "drop" in keys[0].pressed)
            def outcome(self, well): return None
            def board(self, well, seat): return well
            def decision(self, well): return well.count
            def pose(self, well): return well.x
            def features(self, well): return {"y": well.y}
        """,
}


@pytest.fixture
def game_with(module, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")  # importing PettingZoo changes it
    pygame.init()
    pygame.event.clear()

    def load(kind, effect, top="", set_up="pass"):
        functions = f"def effect(well):\n    {effect}\ndef set_up(well):\n    {set_up}"
        return module(f"import pygame\n{top}\n{functions}", WELL, KINDS[kind])

    yield load
    pygame.time.set_timer(pygame.USEREVENT, 0)
    pygame.quit()


def think(game):
    """Returns the live state, on which nothing has been played."""
    rules, well = game.Mine(), game.Well()
    cpu = Opponent(rules, level=3)
    for _ in range(3):
        cpu.update(well)
    assert cpu.decide(well).candidates()
    return well


SOUND = "pygame.mixer.Sound(buffer=bytes(4_000_000))"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("top", "set_up", "effect"),
    [
        (f"thud = {SOUND}", "pass", "pygame.mixer.Sound.play(thud).set_volume(0.5)"),
        (f"thud = {SOUND}", "pass", "pygame.mixer.find_channel(True).play(thud)"),
        (f"play = {SOUND}.play", "pass", "play()"),
        (f"import functools\nload = functools.cache(lambda: {SOUND})", "load()", "load().play()"),
        ("", f"well.on_drop = {SOUND}.play", "well.on_drop()"),
        ("from pygame.mixer import music", "pass", "music.load('absent.ogg'); music.play()"),
        ("from pygame.event import post", "pass", "post(pygame.event.Event(pygame.USEREVENT))"),
        ("", "well.post = pygame.event.post", "well.post(pygame.event.Event(pygame.USEREVENT))"),
        ("", "pass", "pygame.time.set_timer(pygame.USEREVENT, 1); pygame.time.wait(10**6)"),
        ("", "pass", "pygame.quit()"),
    ],
)
def test_a_try_is_not_heard_and_posts_nothing(game_with, kind, top, set_up, effect):
    think(game_with(kind, effect, top, set_up))
    time.sleep(0.005)
    assert not (pygame.mixer.get_busy() or pygame.event.peek(pygame.USEREVENT))


@pytest.mark.parametrize("kind", KINDS)
def test_a_try_takes_no_event_and_stops_no_sound_of_the_live_game(game_with, kind):
    game = game_with(
        kind, "pygame.event.get(); thud.stop(); pygame.mixer.stop()", f"thud = {SOUND}"
    )
    game.thud.play()
    pygame.event.post(pygame.event.Event(pygame.USEREVENT))
    think(game)
    assert pygame.mixer.get_busy() and pygame.event.peek(pygame.USEREVENT)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("top", "set_up", "effect"),
    [
        ("", "pass", "with open('best.txt', 'w') as file: file.write('0')"),
        ("", "pass", "with open('best.txt', 'r+') as file: file.write(str(int(file.read()) + 1))"),
        ("from pathlib import Path", "pass", "Path('new.txt').write_text(''); Path('x').mkdir()"),
        ("from os import remove", "pass", "remove('best.txt')"),
        ("import shutil", "pass", "shutil.copy('best.txt', 'old.txt')"),
        ("import numpy", "pass", "numpy.save('board', numpy.zeros(2))"),
        ("", "pass", "pygame.image.save(pygame.Surface((1, 1)), 'shot.png')"),
        ("log = open('best.txt', 'a')", "pass", "print(1, file=log, flush=True)"),
        ("class Log:\n    file = open('best.txt', 'ab', 0)", "pass", "Log.file.write(b'1')"),
        ("", "well.log = open('best.txt', 'ab', 0)", "well.log.write(b'1')"),
        ("import sqlite3", "pass", "sqlite3.connect('new.db').execute('create table t (n)')"),
    ],
)
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_try_writes_no_file(game_with, kind, top, set_up, effect):
    Path("best.txt").write_text("99")
    think(game_with(kind, effect, top, set_up))
    files = {path.name for path in Path().iterdir() if path.suffix != ".py"} - {"__pycache__"}
    assert (files, Path("best.txt").read_text()) == ({"best.txt"}, "99")


def test_a_try_logs_nothing_and_an_open_database_refuses_it(game_with, caplog):
    think(game_with("turns", "logging.getLogger('game').error('hit')", "import logging"))
    logging.getLogger("game").error("live")
    assert caplog.messages == ["live"]
    top = "import sqlite3\ndb = sqlite3.connect('s.db')\ndb.execute('create table t (n)')"
    game = game_with("turns", "db.execute('insert into t values (1)')", top)
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        think(game)
    game.db.execute("insert into t values (2)")
    assert game.db.execute("select n from t").fetchall() == [(2,)]
    game.db.close()


@pytest.mark.parametrize("kind", KINDS)
def test_a_surface_is_copied_only_if_the_game_reads_its_pixels(game_with, kind):
    set_up = "well.ground = pygame.Surface((2, 2))"
    alpha = pygame.Surface((2, 2)).get_alpha()
    dig = "well.ground.fill('red'); well.ground.set_alpha(9)"
    for effect in (dig, f"{dig}; assert well.ground.get_at((0, 0)).r == 255"):
        ground = think(game_with(kind, effect, set_up=set_up)).ground
        assert (ground.get_at((0, 0)).r, ground.get_alpha(), ground.get_clip().w) == (0, alpha, 2)


@pytest.mark.parametrize(
    ("effect", "is_shared"),
    [
        ("well.frames = memoryview(b'gif').tobytes()", True),
        ("well.scroll = 3; well.ground.scroll(1, 0)", True),
        ("pygame.image.tobytes(well.ground, 'RGB')", False),
        ("tobytes(well.ground, 'RGB')", False),
    ],
)
def test_other_things_of_the_same_names_are_not_taken_for_reading_pixels(
    game_with, effect, is_shared
):
    set_up = "well.ground = pygame.Surface((2, 1)); well.ground.set_at((0, 0), 'red')"
    game = game_with("turns", effect, "from pygame.image import tobytes", set_up)
    well = game.Well()
    assert (Opponent(game.Mine()).decide(well).position.ground is well.ground) == is_shared
    assert well.ground.get_at((1, 0)).r == 0


@pytest.mark.parametrize("kind", KINDS)
def test_a_try_prints_only_to_a_file_that_it_names(game_with, kind, capsys):
    think(game_with(kind, "print('Ouch!'); print('tried', file=sys.stderr)", "import sys"))
    printed = capsys.readouterr()
    assert not printed.out and "tried" in printed.err


FALL = "well.y += len(pygame.event.get(pygame.USEREVENT))"
TIMER = "pygame.time.set_timer(pygame.USEREVENT, 250)"


@pytest.mark.parametrize("kind", ["frames", "attached"])
@pytest.mark.parametrize(
    ("top", "set_up", "effect", "falls"),
    [
        (TIMER, "pass", FALL, 8),
        ("", TIMER, FALL, 8),
        ("", TIMER.replace("250", "250, 3"), FALL, 3),
        ("", TIMER, f"{FALL}; well.y == 2 and {TIMER.replace('250', '0')}", 2),
        ("", "pygame.event.post(pygame.event.Event(pygame.USEREVENT))", FALL, 1),
        ("", "pass", "well.y = pygame.time.get_ticks() // 499", 4),
        ("clock = pygame.time.Clock()", "pass", "well.y += clock.tick(1)", 120 * 17),
    ],
)
def test_each_match_has_its_own_timers_and_events(game_with, kind, top, set_up, effect, falls):
    kind = find_game(game_with(kind, effect, top, set_up).Mine)
    assert [headless(kind, 0, [name]).game.stats(0)["y"] for name in ("idle", "ace@5")] == [
        falls
    ] * 2
    assert not pygame.event.peek(pygame.USEREVENT) or top


def test_a_copy_has_the_live_game_s_timers(game_with):
    game = game_with("frames", FALL, TIMER.replace("250", "50"))
    one_hold = Character("c", style={"depth": 1, "hold": 16})  # which takes 267 ms
    best = Opponent(game.Mine(), one_hold).decide(game.Well()).candidates()[0]
    assert 4 <= round(best.value) <= 6


def test_a_timer_is_noted_if_pygame_is_imported_later():
    code = (
        "from playertwo.core.sandbox import timers; import pygame; pygame.init(); "
        "pygame.time.set_timer(pygame.USEREVENT, 500); print(timers.set_by(['__main__'])[0].period)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("0.5\n")


@pytest.mark.parametrize("kind", ["frames", "attached"])
def test_check_finds_a_timer_that_only_the_main_loop_sets(game_with, kind):
    fault = check(game_with(kind, FALL, f"def main():\n    {TIMER}").Mine, games=1)[0]
    assert fault.kind == "timer" and fault.function.endswith("line 5")


def test_every_function_of_the_key_event_and_time_modules_is_accounted_for():
    answered = {*pygame_answers.ANSWERS, *CLOCKS}
    for home in ("pygame.key", "pygame.event", "pygame.time"):
        listed = {*pygame_answers.IDLE[home], *pygame_answers.UNCHANGED[home]}
        listed |= {name for at, name in answered if at == home}
        assert {name for name in dir(sys.modules[home]) if not name.startswith("_")} <= listed


def use_the_queue():
    event, one, two = pygame.event, pygame.USEREVENT, pygame.USEREVENT + 1
    event.clear()
    seen = [event.post(event.Event(kind, n=n)) for n, kind in enumerate([one, two, one, two, one])]
    seen += [event.peek(two), event.peek([two + 1]), event.poll().n, event.wait().n]
    seen += [[each.n for each in event.get(exclude=one)], event.clear(two), event.peek(one)]
    event.set_blocked([two])
    seen += [event.get_blocked(two), event.get_blocked(one), event.post(event.Event(two))]
    event.set_allowed(None)
    seen += [event.get_blocked(two), [each.n for each in event.get([one])], event.poll().type]
    return [*seen, event.wait(1).type]


class NoRules:
    pass


def test_the_queue_answers_as_pygame_s_own_does(game_with):
    with sandbox_of(NoRules()).match(0, 60):
        ours = use_the_queue()
        with pytest.raises(RulesError, match=r"event\.wait\(\) with no event"):
            pygame.event.wait()
    assert ours == use_the_queue()


def test_the_keyboard_shows_the_seats_keys(game_with):
    keys = Keys([pygame.K_LSHIFT, pygame.K_a])
    keys.pressed, keys.released = (pygame.K_a,), (pygame.K_b,)
    with sandbox_of(NoRules()).match(0, 60) as world:
        world.moment.begin_frame([keys])
        assert pygame.key.get_mods() == pygame.KMOD_LSHIFT and pygame.key.get_pressed() == keys
        assert [pygame.event.poll().type for _ in "ab"] == [pygame.KEYUP, pygame.KEYDOWN]
        if hasattr(pygame.key, "get_just_pressed"):
            assert pygame.key.get_just_pressed() == {pygame.K_a}
            assert pygame.key.get_just_released() == {pygame.K_b}


def test_a_frame_that_waits_for_the_clock_ends(game_with):
    wait = "end = time.time() + 0.01\n    while time.time() < end: pass"
    game = find_game(game_with("frames", wait, "import time").Mine)(0)
    game.step([None])
    assert game.frame == 1


def test_another_thread_keeps_the_real_clock_and_files(tmp_path):
    def work():
        (tmp_path / "saved").write_text(str(time.time()))

    with sandbox_of(NoRules()).new_thinking() as world:
        world.moment.readings = {}
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
        assert time.time() == 0
    assert float((tmp_path / "saved").read_text()) > 0
