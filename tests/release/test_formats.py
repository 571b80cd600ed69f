"""Files as each format wrote them. They are never changed; a new format adds a folder."""

import shutil
from pathlib import Path

import pytest

from playertwo import Opponent, Outcome, read_replay
from playertwo.arcade.preferences import Preferences, home
from playertwo.arcade.setup import Setup
from playertwo.core.learned.file import read_learned
from playertwo.core.learned.parts import Sight, reader_of
from playertwo.core.learned.paths import Viewer
from playertwo.core.loading import find_game
from playertwo.games.petals import Petals
from playertwo.lab import Estimate, read_results
from playertwo.opponent.calibration import read_calibration
from playertwo.opponent.dial import Limits
from playertwo.opponent.dial_file import find_dial, read_dial
from playertwo.opponent.game_info import info_of
from tests.arcade.conftest import Arcade

SAMPLES = Path(__file__).with_name("format1")


@pytest.mark.parametrize(
    ("game", "frames", "outcome"),
    [
        ("pills", 1556, Outcome(0, "cleared")),
        ("petals", 1800, Outcome(0, "out of lives")),
        ("cookies", 819, Outcome(0, "25 points")),
        ("cars", 1845, Outcome(0, "five goals")),
        ("checkers", 1638, Outcome(None, "repetition")),
    ],
)
def test_a_replay(game, frames, outcome):
    played = read_replay(SAMPLES / f"{game}.json", game).play(find_game(game))
    assert (played.frame, played.outcome) == (frames, outcome)


def test_a_character():
    found = Opponent(Petals, SAMPLES / "character.toml").character
    assert (found.name, found.without_level, found.at_max.name) == ("Sample", 6.5, "Rosalia")
    assert found.style == {"depth": 1, "chain": 2.5}
    assert found.pace == {"delay": 1.5, "hands": 2, "nodes_per_frame": 500}
    stunned, tidying = found.moods
    assert (stunned.stall.evaluate({"queue": 9}), stunned.fidget) == (90, 4)
    assert (tidying.until.evaluate({"crowd": 30}), tidying.lasts, tidying.once) == (1, 10, True)
    assert (tidying.style, tidying.pace) == ({"garbage": 3}, {"delay": 0.5})


def test_a_dial():
    dial = read_dial(SAMPLES / "dial.toml", find_dial(info_of(find_game("checkers"))))
    assert dial.limits(0.5) == Limits(0.5, 20, 6, 1000, 0, 2, pytest.approx(0.08, abs=0.01))
    assert (dial.at_max.nodes, dial.at_max.look_deeper) == (20_000, 0.25)
    assert [dial.parse_level(word) for word in ("nightmare", "hard")] == ["max", 8]
    assert (dial.noise_law, dial.presets["tutorial"][0].delay_frames) == ("multiply", 120)
    assert dial.handicaps["sample"] == (1, 0.55, 0.3, 0.1)


def test_a_calibration():
    found = read_calibration(SAMPLES / "calibration.toml")
    assert (found.step_elo, found.landmarks["random"]) == (586.8, Estimate(3.41, 0.06))
    ladder = found.characters["rosalia"]
    assert (ladder.handicaps[::9], ladder.games_a_step) == ((1.0268, 0.3057, 0.1041), 60)
    assert (ladder.steps[8], ladder.offsets[3]) == (Estimate(440, 164), Estimate(102, 81))


def test_a_calibration_of_format_2():
    found = read_calibration(SAMPLES.with_name("format2") / "calibration.toml")
    assert (found.step_elo, found.first_seat) == (65.2, Estimate(0.578, 0.018))
    ladder = found.characters["bully"]
    assert (ladder.handicaps[::9], ladder.lowest, ladder.highest) == ((1.5, 0.8683, -1), 1, 8.6)
    assert (ladder.thirds[0], ladder.games_a_third) == (Estimate(213, 241), 10)


def test_a_learned_evaluation_with_every_kind_of_part():
    learned = read_learned(SAMPLES / "learned.json")
    others = {"gold": [7, 3], "hand": ["two", "ace", "two"], "phase": "fight"}
    boards = {"text": "|X.OX", "rows": [[0, 2], [16, 4]], "black": 0b0001, "white": 0b0100}
    boards |= {"planes": [1, 0, 0, 1], "units": {(1, 2, "red"), (2, 1, "blue")}}
    codes = reader_of(learned.reading.parts, Viewer(0, 2))(Sight(0, 0, others | boards, {}))
    assert "".join(map(str, codes)) == "2 2 1 12 1021 2 0121 1020 12 0120".replace(" ", "")
    assert (learned.total(codes), learned.unit, learned.scale) == (3883, 0.001, 2)


def test_results(tmp_path):
    found = read_results(shutil.copy(SAMPLES / "results.sqlite", tmp_path))
    pairings, games = zip(*sorted(found, key=lambda each: each[1].index), strict=True)
    assert (pairings[0].game, pairings[0].opponents) == ("darts", ("raise", "ruby@3.0"))
    assert [(game.index, game.forfeit) for game in games] == [(0, 0), (1, None), (2, 0), (3, None)]
    assert "lost the dart" in games[0].fault and len(games[0].replay.moves) == 2
    assert games[1].stats[0] == {"points": 0, "reds": 3}


def test_the_arcade_s_settings():
    home().mkdir()
    shutil.copy(SAMPLES / "arcade.toml", home())
    setup, window = Setup(Petals, Preferences()), Arcade().window
    lineup, shared = setup.lineup(0), window.shared
    found = shared.controls.keys.names("Up A", 1), shared.speaker.muted
    window.close()
    assert (lineup.players, lineup.settings["lives"], setup.adapts) == (
        (None, "daize@6.5"),
        2,
        True,
    )
    assert found == ("I X", True)
