"""What a person is shown."""

import io
import json
import re
from pathlib import Path

import pygame

from playertwo.arcade.sources import Lineup, Live
from playertwo.arcade.terminal import play_in_terminal
from playertwo.cli.template.simultaneous.my_game import MyGame as Standoff
from playertwo.core.loading import find_game
from playertwo.lab import play_match
from tests.commands import playertwo
from tests.secrets.games import Guessing, Partners


def terminal(rules, players, typed, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    play_in_terminal(Lineup(find_game(rules), players, {}, 1, 1), show_mind=True)
    return capsys.readouterr().out


def test_the_terminal_shows_no_card_of_a_rival_until_it_is_played(template, monkeypatch, capsys):
    hands = find_game(template)(1).state.hands
    out = terminal(
        template, (None, "bully@3", "turtle@3"), f"{hands[0][0]}\nquit\n", monkeypatch, capsys
    )
    played = set(re.findall(r"\.0: (\w\w)\n", out))
    assert len(played) >= 2 and set(re.findall(r"\b[89TJQKA][CDSH]\b", out)) == {*hands[0], *played}


def test_the_terminal_names_only_the_viewer_s_own_die(monkeypatch, capsys):
    out = terminal(Guessing, ("ace@3", None), "quit\n", monkeypatch, capsys)
    assert re.findall("Chance: (.*)", out) == [
        "(hidden)",
        f"roll {find_game(Guessing)(1).state.dice[1]}",
    ]
    assert re.search(r"Ace 3.0: \d", out)


def test_the_terminal_holds_a_simultaneous_move_back_until_all_have_chosen(monkeypatch, capsys):
    out = terminal(Standoff, ("ace@3", None), "duck\nquit\n", monkeypatch, capsys)
    before, after, last = out.split("You (")
    assert "Ace" not in before and "Ace 3.0: " in after and "Ace" not in last


def test_the_arcade_s_picture_and_hint_are_the_same_whatever_is_hidden(template, arcade):
    seen = []
    for is_swapped in (False, True):
        live = arcade.match(find_game(template), None, "bully@3", "turtle@3")
        first, second, third = live.game.state.hands
        if is_swapped:
            live.game.state = live.game.state._replace(hands=(first, third, second))
        arcade.press("tab h")
        picture = arcade.picture()
        arcade.until(lambda: live.game.hint)  # noqa: B023
        seen.append((picture, live.game.hint))
    assert seen[0] == seen[1]


def test_a_whole_hand_by_keyboard_with_a_curtain_between_two_people(template, arcade):
    live = arcade.match(find_game(template), None, "jumpy@2", None)
    scene, presses = arcade.screen.scene, 0
    while not live.finished:
        arcade.until(lambda: live.game.mover != 1)
        if live.game.mover is not None:
            arcade.wait(1)
            assert scene._viewer == live.game.mover
            pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 600)))
            arcade.wait(2)
            presses += 1
    assert presses > 16 + 8


def test_the_template_is_ready_for_every_command(template):
    assert "No faults" in playertwo("check tricks.py --games 2").out
    out = playertwo("match tricks.py bully@3 turtle@3 jumpy@3 --games 3 --replays r").out
    assert "against turtle@3.0, jumpy@3.0" in out
    replay = min(Path("r").iterdir())
    assert "simulation" in playertwo("explain tricks.py jumpy@5 --frame 99 --seat 2", replay).out
    playertwo("replay --game tricks.py --png a.png", replay)
    game, said = find_game(template)(7), playertwo("explain tricks.py bully@5 'Deal 7'").out
    assert said.startswith(game.rules.show(game.seen_by(0)))
    found = json.loads(playertwo("explain tricks.py bully@5 'Deal 7' --json").out)
    assert {each["move"] for each in found["candidates"]} == {
        *find_game(template)(7).state.hands[0]
    }


def test_partners_share_a_result_and_every_seat_meets_each_deal():
    replays = []
    result = play_match(
        Partners,
        ["ace@2", "random", "idle", "ace@1"],
        games=8,
        on_replay=lambda _, r: replays.append(r),
    )
    assert [game.seats[0] for game in result.games] == [0, 1, 2, 3] * 2
    assert all(game.share(0) == game.share(2) == 1 - game.share(1) for game in result.games)
    deals = [find_game(Partners)(replay.seed).state for replay in replays]
    assert deals[0] == deals[3] != deals[4] == deals[7]


def test_two_opponents_each_take_a_team():
    live = Live(Lineup(find_game(Partners), (None, "ace", "ace", "ace"), {}, 0))
    players = []
    play_match(
        Partners, ["idle", "random"], games=2, on_replay=lambda _, r: players.append(r.players)
    )
    assert players == [("idle", "random") * 2, ("random", "idle") * 2] and live.hides_minds
