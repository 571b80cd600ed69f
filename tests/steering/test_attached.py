"""ActionRules with no pose: in the lab, in the game's own loop, and as the fighter template."""

import json
import shutil
from pathlib import Path

import pygame
import pytest

from benchmarks import brawl_game
from benchmarks.brawl import Brawl
from playertwo import ActionRules, Buttons, Combo, Copying, Number, Opponent, OwnBot, RulesError
from playertwo.core.loading import find_game
from playertwo.lab import check, play_match
from tests.commands import playertwo
from tests.matches import frame_by_frame, headless, inputs_of, seat_all

HERE = "--jobs 1 --timeout 0"


class Walk(ActionRules):
    controls = ({Buttons.LEFT: "a", Buttons.RIGHT: "d"}, {Buttons.LEFT: "j", Buttons.RIGHT: "l"})
    style = (Number("ahead", 1),)
    seconds_limit = 2

    def start(self, seed):
        return {"at": [0, 0], "map": [[0] * 5 for _ in range(5)]}

    def step(self, walk, keys):
        walk["at"][0] += keys[0]["d"] - keys[0]["a"]
        walk["at"][1] += keys[1]["l"] - keys[1]["j"]

    def outcome(self, walk):
        return walk["at"].index(40) if 40 in walk["at"] else None

    def board(self, walk, seat):
        return walk["at"][seat]

    def features(self, at):
        return {"ahead": at}


def test_level_10_beats_the_own_bot_and_level_2():
    for rival in ("bot", "ace@2"):
        assert play_match(Brawl, ["ace@10", rival], games=2).score == 1


def test_slicing_never_changes_a_match():
    kind, specs = find_game(Brawl), ["ace@7", "ace@3"]
    sliced = frame_by_frame(kind, 3, seat_all(kind, specs, slice_ms=10_000), until=150)
    assert inputs_of(sliced) == inputs_of(headless(kind, 3, specs, until=150))
    assert all(len(set(tape)) > 1 for tape in sliced.replay().tapes)


def test_in_the_games_own_loop_it_presses_keys_and_touches_nothing():
    pygame.init()
    game, cpu = brawl_game.Game(), Opponent(Brawl(), level=10, slice_ms=None)

    def seen():
        return [(tuple(each.rect), each.health, each.attack) for each in game.fighters]

    first = seen()
    for _ in range(200):
        before, keys = seen(), cpu.update(game)
        assert seen() == before
        with keys.on_keyboard():
            game.update()
    assert seen()[1] != first[1] and game.fighters[1].health == 100


def test_what_is_declared_unchanging_is_found_in_the_match():
    maps = set()

    class Declared(Walk, Copying):
        unchanging = ("map",)

        def board(self, walk, seat, note=maps.add):
            note(id(walk["map"]))
            return walk["at"][seat]

    rules = Declared()
    walk, cpu = rules.start(0), Opponent(rules, level=10, slice_ms=None)
    for _ in range(20):
        cpu.update(walk)
    assert maps == {id(walk["map"])}


def test_check_reports_controls_that_the_game_does_not_read():
    class Deaf(Walk):
        controls = ({Buttons.LEFT: "q"}, {Buttons.LEFT: "w"})

    assert check(Walk, games=1) == []
    assert any("`controls` names the keys" in str(fault) for fault in check(Deaf, games=1))


@pytest.mark.parametrize(
    ("bases", "members", "message"),
    [
        ((), {"pose": lambda self, board: 0}, r"both decision\(\) and pose\(\); or neither"),
        ((), {"features": ActionRules.features}, "needs features"),
        ((), {"buttons": [Buttons.A]}, "`controls` cannot press"),
        ((), {"buttons": [Combo("dash", Buttons.LEFT, Buttons.UP)]}, "dash.* cannot press"),
        (
            (OwnBot,),
            dict.fromkeys(("pose", "decision"), lambda self, board: 0)
            | {"bot": lambda self, match, seat: Buttons.LEFT},
            "cannot use a bot",
        ),
    ],
)
def test_a_wrong_attachment_is_refused_with_its_cause(bases, members, message):
    with pytest.raises(RulesError, match=message):
        Opponent(type("Wrong", (Walk, *bases), members)())


def test_the_fighter_template_works_in_the_lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    playertwo("new fists --kind fighter")
    shutil.copy(Path(brawl_game.__file__).with_name("brawl_speed.toml"), "fists_speed.toml")
    assert json.loads(playertwo(f"match fists.py bully@3 bot --games 1 --json {HERE}").out)
    assert "gap" in playertwo("explain fists.py sniper@8 0").out
    assert "No faults" in playertwo("check fists.py --games 1").out


def test_declaring_what_never_changes_needs_no_copy_of_one_s_own():
    class Decorated(Walk, Copying):
        unchanging = (pygame.Surface,)

        def start(self, seed):
            hero = pygame.sprite.Sprite(pygame.sprite.Group())
            hero.image = pygame.Surface((2, 2))
            return {**super().start(seed), "hero": hero}

    assert check(Decorated, games=1) == []


def test_check_reports_a_bot_whose_timers_would_be_lost():
    class Forgetful(Walk, OwnBot):
        def bot(self, walk, seat):
            walk["map"][0][0] += 1
            return Buttons.RIGHT if walk["map"][0][0] % 4 else Buttons.NONE

    (fault,) = check(Forgetful, games=1)
    assert fault.function == "Forgetful.bot()" and "A bot with timers" in fault.remedy
