import dataclasses
import json

import pytest

from playertwo import Opponent
from playertwo.games.cookies import Cookies
from playertwo.games.cookies.cpu import COLUMN, ROW, NineSteps
from playertwo.games.cookies.seat import Phase
from playertwo.games.cookies.values import KINDS
from playertwo.lab import play_match
from playertwo.opponent.game_info import info_of
from playertwo.opponent.roster import find_character
from tests.commands import playertwo
from tests.cookies.helpers import B0, B1, B2, DOWN, LEFT, RIGHT, UP, A, game_at, table
from tests.matches import frame_by_frame, headless, inputs_of, seat_all

FOUR = ("mario", "yoshi", "peach", "bowser")
SLAVE = f"{B2}:slave=99"


class Bytes:
    """In place of the generator."""

    def __init__(self, byte):
        self.byte, self.drawn = byte, 0

    def below(self, count):
        assert count == 256
        self.drawn += 1
        return self.byte


def script_of(spec):
    cpu = Opponent(Cookies, spec)
    cpu.update(game_at(B0).view(0))
    return cpu.script


def run(step, position, spec="mario", byte=255, kinds="", script=None, **memory):
    """One frame of a script that is in `step`, with no delay left."""
    numbers = script or script_of(spec)
    cpu = NineSteps()
    cpu.numbers, cpu.delay_scale, cpu.rng = numbers.numbers, numbers.delay_scale, Bytes(byte)
    cpu.target, cpu.spare, *_ = [*map(KINDS.index, kinds), None, None]
    vars(cpu).update({"step": step, "line": (ROW, 2), **memory})
    state = table(position) if isinstance(position, str) else position
    cpu.guard(state)
    getattr(cpu, cpu.step)(state)
    return cpu


def kinds(cpu):
    return "".join(KINDS[kind] for kind in (cpu.target, cpu.spare) if kind is not None)


@pytest.mark.parametrize(
    ("own", "rival", "reversing"),
    [
        ("fuse=24", SLAVE + ",score=23,window=self-7", True),
        ("", SLAVE, True),
        ("", SLAVE + ",score=24", False),
        ("", SLAVE + ",window=rival-7", False),
        ("", SLAVE + ",panic=5", False),
        ("fuse=23", SLAVE, False),
        ("panic=5", SLAVE, False),
        ("", B2, False),
        ("", SLAVE.replace("GKOFY", "GKOFH"), False),
    ],
)
def test_picking_the_board(own, rival, reversing):
    cpu = run("pick_board", f"{B0}:{own};{rival}", pad=A)
    assert (cpu.reversing, cpu.step, cpu.delay, cpu.pad) == (reversing, "pick_kinds", 16, 0)


def test_it_picks_no_board_as_a_slave_or_while_one_is_busy():
    own, rival = table(f"{B0};{SLAVE}")
    busy = {"phase": Phase.SLIDE}
    for sides in (
        (own._replace(slave=5), rival),
        (own._replace(**busy), rival),
        (own, rival._replace(**busy)),
    ):
        assert run("pick_board", table(B0)._make(sides)).step == "pick_board"
    assert (
        run("pick_board", table(B0)._make((own, rival._replace(slave=0, **busy)))).step
        == "pick_kinds"
    )


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (B0, "OK"),
        ("HHHHF/HHYYY/YYYFF/GGGKK/OOKFG", "YH"),
        ("HHHHF/HHHYY/YYYYF/GGGKK/OOKFG", "H"),
        ("HHHHF/HHHHF/GHHHH/GGKKF/OOKFY", "H"),
    ],
)
def test_picking_the_kinds(position, expected):
    cpu = run("pick_kinds", position, first_attempt=False)
    assert (kinds(cpu), cpu.step, cpu.delay, cpu.first_attempt) == (expected, "pick_line", 8, True)


def test_a_reversal_collects_yoshi_cookies_by_the_rival_s_cursor():
    position = f"{B0};{SLAVE},x=4"
    assert kinds(run("pick_kinds", position, reversing=True)) == "Y"
    assert run("pick_line", position, kinds="Y", reversing=True, line=None).line == (ROW, 2)
    assert run("choose_motion", position, kinds="Y", reversing=True).pad == A | DOWN


def test_picking_the_line_and_going_to_it():
    cpu = run("pick_line", B0, kinds="O")
    assert (cpu.line, cpu.step, cpu.delay) == ((COLUMN, 4), "go_to_line", 8)
    for place, line, pad in (
        ("x=0", (COLUMN, 3), LEFT),
        ("x=0", (COLUMN, 2), RIGHT),
        ("y=4", (ROW, 0), UP),
        ("y=4", (ROW, 3), DOWN),
    ):
        cpu = run("go_to_line", f"{B0}:{place}", line=line)
        assert (cpu.pad, cpu.step) == (pad, "go_to_line")
    cpu = run("go_to_line", B0, pad=UP)
    assert (cpu.pad, cpu.step, cpu.delay) == (0, "decide", 6)


@pytest.mark.parametrize(
    ("position", "target", "memory", "reason"),
    [
        (B1.replace("HHHHG", "HHHFG"), "HF", {}, "fewer than four"),
        (f"{B2}:window=self-7;{SLAVE}", "Y", {"reversing": True}, "reversal"),
        (B1 + ":score=24", "HF", {}, "one more line wins"),
        (B2 + ":score=24,window=self-7", "YF", {}, "one more line wins"),
        (B1 + ":fuse=23", "HF", {}, "fuse is short"),
        (B2 + ":fuse=23,window=self-7", "YF", {}, "fuse is short"),
        (B1 + ":blind=5", "HF", {}, "under Blind"),
        (B1, "H", {}, "no spare"),
        (B2 + ":window=self-7", "YF", {"first_attempt": False}, "tired of waiting"),
        (B2 + ":window=rival-7", "YF", {}, "safe to fire"),
        (B2, "YF", {}, "safe to fire"),
    ],
)
def test_each_reason_to_go_straight_on(position, target, memory, reason):
    cpu = run("decide", position, byte=0, kinds=target, **memory)
    assert (cpu.step, cpu.delay, cpu.rng.drawn) == ("choose_motion", 12, 0)
    assert reason in cpu.transitions[-1].reason


def test_setting_up_a_double():
    cpu = run("decide", B1 + ":fuse=24,score=23", byte=50, kinds="HF")
    assert (kinds(cpu), cpu.line, cpu.step, cpu.delay) == ("F", (COLUMN, 4), "go_to_line", 8)
    cpu = run("decide", B1, byte=51, kinds="HF")
    assert (kinds(cpu), cpu.step, cpu.delay) == ("HF", "choose_motion", 12)


def test_it_decides_only_at_rest_and_after_its_delay():
    own, rival = table(B1)
    cpu = run(
        "decide", table(B1)._make((own._replace(x_byte=0x2A), rival)), kinds="H", pad=RIGHT, delay=3
    )
    assert (cpu.step, cpu.pad, cpu.delay) == ("decide", 0, 3)
    assert run("decide", B1, kinds="H", delay=3).delay == 2


def bytes_that_lead_to(step, position, target, spec):
    script = script_of(spec)
    return [
        b
        for b in range(256)
        if run("decide", position, byte=b, kinds=target, script=script).step == step
    ]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_odds_over_all_256_bytes(level):
    doubles = [bytes_that_lead_to("go_to_line", B1, "HF", f"{name}@{level}") for name in FOUR]
    assert doubles == [list(range(odds)) for odds in (51, 26, 85, 85)]
    harmful = B2 + ":window=self-7"
    retries, fires = (
        [bytes_that_lead_to(step, harmful, "Y", f"{name}@{level}") for name in FOUR]
        for step in ("pick_line", "choose_motion")
    )
    assert retries == [[byte for byte in range(256) if byte & 0xF8 == 0], [], [], []]
    assert fires == [[], list(range(256)), [], [byte for byte in range(256) if byte & 0xFC == 0]]


@pytest.mark.parametrize(
    ("spec", "sighted", "blind"),
    [
        ("mario@normal", "switch", "switch"),
        ("mario@hard", "switch", "switch"),
        ("yoshi@normal", "switch", "fire"),
        ("yoshi", "switch", "fire"),
        ("yoshi@hard", "switch", "switch"),
        ("peach@normal", "idle", "idle"),
        ("peach@hard", "idle", "idle"),
        ("bowser@normal", "switch", "fire"),
        ("bowser@hard", "switch", "fire"),
    ],
)
def test_four_yoshi_cookies_a_harmful_window_and_a_spare(spec, sighted, blind):
    results = {
        "switch": ("pick_line", "F"),
        "fire": ("choose_motion", "YF"),
        "idle": ("decide", "YF"),
    }
    for status, expected in (("", sighted), (",blind=9", blind)):
        cpu = run("decide", f"{B2}:window=self-7{status}", spec, byte=0, kinds="YF")
        assert (cpu.step, kinds(cpu), cpu.rng.drawn) == (*results[expected], 0)


def test_mario_comes_back_to_the_harmful_window_and_idling_has_no_delay():
    cpu = run("decide", B2 + ":window=self-7", byte=7, kinds="Y")
    assert (cpu.step, kinds(cpu), cpu.first_attempt) == ("pick_line", "Y", False)
    cpu = run("decide", B2 + ":window=self-7", byte=8, kinds="Y", pad=A)
    assert (cpu.step, cpu.pad, cpu.delay, cpu.rest) == ("decide", 0, 0, 0)


@pytest.mark.parametrize(
    ("position", "pad", "step", "destination"),
    [
        (B1 + ":x=4", A | DOWN, "pull_in", 0),
        (B1 + ":x=1", LEFT, "go_along", 4),
        (B1, RIGHT, "go_along", 4),
        ("FHKOF/GKOFG/HHHHG/KOFGK/OFGKO:x=1", A | RIGHT, "slide_line", 0),
        ("FGKHF/GKOFG/HHHHG/KOFGK/OFGKO:x=3", A | LEFT, "slide_line", 0),
        ("FGHOF/GKOFG/HGHGH/KOFGK/OFGKO", A | RIGHT, "slide_line", 0),
        ("FGKOF/GKOFH/HHHHG/KOFGH/OFGKO:x=4", A | UP, "pull_in", 0),
        ("FGKOH/GKOFK/HHHHG/KOFGK/OFGKH:x=4", A | UP, "pull_in", 0),
        ("FHKHF/GKOFG/HHHHG/KOFGK/OFGKO", RIGHT, "go_along", 3),
        ("FGKOF/GKOFG/HHHHG/KOFGK/OFGKO", 0, "pick_board", 0),
    ],
)
def test_choosing_a_motion(position, pad, step, destination):
    cpu = run("choose_motion", position, kinds="H", delay=12)
    assert (cpu.pad, cpu.step, cpu.destination, cpu.delay) == (pad, step, destination, 12)


@pytest.mark.parametrize(
    ("step", "holds_at", "ends_at"), [("slide_line", 3, 4), ("pull_in", 4, 3), ("go_along", 3, 1)]
)
def test_holding_until_the_motion_is_done(step, holds_at, ends_at):
    for x, expected in ((holds_at, (step, A)), (ends_at, ("decide", 0))):
        cpu = run(step, f"{B1}:x={x}", kinds="H", pad=A, destination=1, delay=12)
        assert (cpu.step, cpu.pad, cpu.delay) == (*expected, 12)


@pytest.mark.parametrize(
    "step",
    [
        "pick_kinds",
        "pick_line",
        "go_to_line",
        "decide",
        "choose_motion",
        "slide_line",
        "go_along",
        "pull_in",
    ],
)
def test_a_spoilt_reversal_is_dropped_except_in_mid_motion(step):
    cpu = run(step, f"{B0};{SLAVE},window=rival-3", kinds="Y", reversing=True)
    assert (cpu.step == "pick_board") == (step not in ("slide_line", "go_along", "pull_in"))


@pytest.mark.parametrize(
    ("own", "rival", "reversing", "restarts"),
    [
        ({"phase": Phase.CLEAR}, {}, False, True),
        ({"phase": Phase.REFILL}, {}, False, True),
        ({"phase": Phase.SLIDE}, {"phase": Phase.CLEAR, "panic": 3}, False, False),
        ({"panic": 3}, {}, False, True),
        ({"slave": 3}, {}, False, True),
        ({}, {"slave": 0}, True, True),
        ({}, {"phase": Phase.CLEAR}, True, True),
        ({}, {"panic": 3}, True, True),
        ({"phase": Phase.CLEAR, "panic": 3}, {}, True, False),
    ],
)
def test_the_restart_guard(own, rival, reversing, restarts):
    state = table(f"{B0};{SLAVE}")
    state = state._make((state.own._replace(**own), state.rival._replace(**rival)))
    cpu = run("go_along", state, kinds="Y", reversing=reversing, pad=LEFT)
    assert (cpu.pad == 0) == restarts


def test_a_whole_line_frame_by_frame():
    def play(spec):
        game, cpu = game_at("FGKOF/GKOFH/HHHHG/KOHGK/OFHKY"), Opponent(Cookies, spec)
        cpu.script.rng, pads = Bytes(255), {}
        while not game.players[0].score:
            pads[game.frame + 1] = cpu.update(game.view(0))
            game.step([pads[game.frame + 1], None])
        return game.frame, [(t.frame + 1, t.step) for t in cpu.script.transitions], pads, cpu.script

    frame, steps, pads, script = play("mario")
    assert (frame, kinds(script), script.line, pads[44], pads[84]) == (
        96,
        "HK",
        (ROW, 2),
        A | LEFT,
        A | UP,
    )
    assert [at for at, _ in steps] == [1, 18, 27, 36, 43, 44, 70, 83, 84]
    assert [step for _, step in steps][-4:] == ["slide_line", "decide", "choose_motion", "pull_in"]
    assert play("mario@hard")[0] == 64


def test_the_delays_at_normal_and_hard():
    def delays(spec):
        script, found = script_of(spec), []
        for step in ("pick_kinds", "pick_line", "go_to_line", "decide", "choose_motion"):
            script.enter(getattr(script, step), "")
            found.append(script.delay)
        return found

    assert [delays(f"peach@{level}") for level in ("normal", "hard", "max")] == [
        [16, 8, 8, 6, 12],
        [6, 3, 3, 2, 4],
        [0] * 5,
    ]


@pytest.mark.parametrize(
    ("seed", "specs"),
    [(1, ["peach@hard", "bowser"]), (2, ["yoshi", "mario@9"]), (3, ["ace", "mario@hard"])],
)
def test_sleeping_between_events_changes_no_frame(monkeypatch, seed, specs):
    quick = inputs_of(headless(Cookies, seed, specs))
    assert inputs_of(frame_by_frame(Cookies, seed, seat_all(Cookies, specs))) == quick
    monkeypatch.setattr(NineSteps, "wakes_on_turn", False)
    assert inputs_of(frame_by_frame(Cookies, seed, seat_all(Cookies, specs))) == quick


def test_the_originals_see_through_blind():
    hidden = "FGKOF/GHHHK/OHHHG/KHHOK/OFGKO:blind=9"
    assert kinds(run("pick_kinds", hidden))[0] == "H"


def test_characters_bring_their_stats_to_either_seat_unless_they_are_set():
    def stats(**settings):
        seen = []
        keep = lambda _, replay: seen.append((replay.settings["stats1"], replay.settings["stats2"]))  # noqa: E731
        play_match(
            Cookies, ["bowser", "idle"], games=2, settings={"rounds": 1, **settings}, on_replay=keep
        )
        return seen

    assert stats() == [("bowser", "own"), ("own", "bowser")]
    assert stats(stats1="peach") == [("peach", "own"), ("peach", "bowser")]


def test_hard_beats_normal_and_reversals_and_doubles_occur():
    result = play_match(Cookies, ["peach@hard", "peach@normal"], games=12)
    assert (result.opponents, result.score > 0.8) == (("peach@hard", "peach@normal"), True)
    assert all(
        sum(game.stats[0][name] for game in result.games) for name in ("doubles", "reversals")
    )


def test_explain_lists_the_steps_with_their_reasons():
    assert (
        "so it takes its spare kind" in playertwo(f"explain cookies yoshi {B2}:window=self-7").out
    )
    document = json.loads(
        playertwo("explain cookies mario FGKOF/GKOFH/HHHHG/KOHGK/OFHKY:x=4,score=24 --json").out
    )
    assert (document["choice"], document["notes"]["build line"]) == ("down+a", "row 2")
    assert document["steps"][4] == {
        "frame": 43,
        "step": "choose_motion",
        "reason": "one more line wins",
    }


def test_a_slow_bowser_lingers_and_so_seldom_burns_out():
    bowser = find_character(info_of(Cookies), "bowser")

    def lines_for_each_burn_out(lingers):
        slow = dataclasses.replace(
            bowser, style={**bowser.style, "lingers": lingers}, handicaps=(1.0, 1.0)
        )
        games = play_match(Cookies, [(slow, 4), "mario@3"], games=6).games
        return sum(x.stats[0]["lines"] for x in games) / sum(x.stats[0]["fuse_outs"] for x in games)

    assert lines_for_each_burn_out(1) > 1.5 * lines_for_each_burn_out(0)
