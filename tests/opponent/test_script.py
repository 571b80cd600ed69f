import pytest

from examples.pong import Pong
from playertwo import Buttons, Character, InputError, Number, Opponent, RulesError, Script
from playertwo.lab import play_match


class Boxer(Script):
    first = "circle"
    style = (Number("jab_delay", 10), Number("reach", 2.0))

    def guard(self, gap):
        if gap < 0 and self.step != "circle":
            self.jump(self.circle, "it was hit")

    def circle(self, gap):
        self.pad = Buttons.LEFT
        if 0 <= gap <= self.numbers["reach"]:
            self.enter(self.jab, f"in reach, luck {self.rng.below(1000)}")

    def jab(self, gap):
        if not self.wait():
            self.pad = Buttons.A


def wind_up(cpu):
    return [cpu.update(1) for _ in range(100)].index(Buttons.A) - 1


def test_the_level_and_pace_scale_a_delay_that_the_character_sets():
    assert [wind_up(Opponent(Boxer, level=level)) for level in (1, 10, "max")] == [30, 3, 0]
    slow = Character("slow", style={"jab_delay": 20}, pace={"delay": 2})
    assert wind_up(Opponent(Boxer, slow, 10)) == 12


def test_the_pad_stays_held_and_a_guard_acts_in_the_same_frame():
    cpu = Opponent(Boxer, level=1)
    assert [cpu.update(gap) for gap in (5, 1, 1, 1, -1)] == [Buttons.LEFT] * 5
    assert [(each.frame, each.step) for each in cpu.script.transitions] == [
        (1, "jab"),
        (4, "circle"),
    ]
    cpu.cancel()
    assert not cpu.script.transitions


def test_its_generator_follows_the_seed():
    def reason(seed):
        cpu = Opponent(Boxer, seed=seed)
        cpu.update(1)
        return cpu.script.transitions[0].reason

    assert reason(1) == reason(1) != reason(2)


def test_a_character_can_pick_a_script_among_a_game_s_minds():
    class Follower(Script):
        first = "follow"

        def follow(self, table):
            self.pad = Buttons.DOWN if table.y > table.paddles[self.seat] else Buttons.UP

    rules = type("Mine", (Pong,), {"minds": {"follower": Follower}})
    assert play_match(rules, [Character("f", mind="follower"), "idle"], games=2).score == 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"first": "cirlce"}, "needs `first`"),
        ({"circle": lambda self, gap: self.enter("jab", "")}, "a step is a method"),
        ({"circle": lambda self, gap: setattr(self, "pad", "left")}, "must be Buttons"),
    ],
)
def test_a_faulty_script_is_named(changes, cause):
    with pytest.raises(RulesError, match=cause):
        Opponent(type("Mine", (Boxer,), changes)).update(1)


def test_a_script_cannot_decide_at_once():
    with pytest.raises(InputError, match="over many frames"):
        Opponent(Boxer).decide(1)
