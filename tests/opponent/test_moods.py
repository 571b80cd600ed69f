import pytest

from playertwo import RulesError, Signal
from playertwo.opponent.character import Mood
from playertwo.opponent.formula import parse_formula
from playertwo.opponent.moods import MoodMemory, choose_mood, signal_values


def follow(readings, signal=None, **fields):
    """Which of the decisions, a second apart, are made in the mood."""
    formulas = {
        k: parse_formula(v, ["x", "seconds"], []) for k, v in fields.items() if isinstance(v, str)
    }
    moods, memory, shown = [Mood("m", **{**fields, **formulas})], MoodMemory(), ""
    for second, x in enumerate(readings):
        values = signal_values([signal or Signal("x")], {"x": x}, memory) | {"seconds": second}
        mood, memory = choose_mood(moods, {"x": x}, values, memory)
        shown += "m" if mood else "."
    return shown


def test_a_plain_condition():
    assert follow([0, 5, 5, 0, 5], when="x > 3") == ".mm.m"


def test_separate_entry_and_exit():
    assert follow([2, 5, 2, 0, 2, 5], when="x > 3", until="x < 1") == ".mm..m"


def test_a_timer_that_starts_again_while_its_cause_lasts():
    assert follow([0, 5, 0, 0, 5, 5, 0, 0], when="x > 3", lasts=2) == ".mm.mmm."


def test_once_a_match():
    assert follow([0, 5, 0, 5, 5], when="x > 3", once=True, lasts=2) == ".mm.."


def test_an_event_counts_once():
    assert follow([0, 4, 4, 5, 9], Signal("x", event=True), when="x > 3") == ".m..m"


def test_a_missing_signal_is_the_game_s_fault():
    with pytest.raises(RulesError, match="declares the signal 'y'"):
        follow([0], Signal("y"))
