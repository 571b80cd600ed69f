"""States are read as people write them."""

import pytest

from benchmarks.featureless import Hex
from playertwo import InputError, Rules
from playertwo.core.learned.judge import coder
from playertwo.core.learned.parts import Bag, Board, Category, Quantity, Sight, reader_of
from playertwo.core.learned.paths import Step, Viewer, path_name
from playertwo.core.model import model_of
from playertwo.lab.learning import layouts
from playertwo.lab.learning.finding import find_parts
from playertwo.lab.learning.samples import edges_of
from tests.learning import games
from tests.learning.helpers import plan_for, positions_of

OBSERVATION = Step("item", 2)


def names_of(parts):
    return {(type(part), path_name(part.path[1:])) for part in parts}


def found_in(observations, seats=2):
    return find_parts([Sight(0, 0, each, {}) for each in observations], seats, "observation")


@pytest.mark.parametrize("shape", games.SHAPES)
def test_a_board_is_found_with_its_width_and_its_mirror_however_it_is_kept(shape):
    rules = games.Shown(shape)
    plan = plan_for(rules)
    size = "5 rows of 4" if shape == "columns of discs" else "4 rows of 5"
    assert f"as {size} with 3 kinds of cell, in 2 verified orientations" in plan.in_words[0]
    (board,) = (part for part in plan.reading.parts if isinstance(part, Board))
    read, positions = reader_of([board], Viewer(0, 2)), set(positions_of(rules, 30))
    codes = {read(Sight(0, 0, rules.observation(each, 0), {})) for each in positions}
    assert len(codes) == len(positions)


def test_a_mirror_that_the_rules_do_not_keep_is_not_used_and_the_width_is_still_found():
    assert plan_for(games.Lopsided()).in_words[0].endswith("4 rows of 5 with 3 kinds of cell")


def test_a_board_is_not_taken_for_a_track_because_a_few_games_happen_to_fit_one(monkeypatch):
    monkeypatch.setattr(layouts, "_misfit", lambda layout, *_: 1.0 + 0.01 * layout.grid.rows)
    assert "7 rows of 7" in plan_for(Hex, 300).in_words[0]


def test_reading_leaves_a_defaultdict_as_it_was():
    seen = games.SHAPES["dict of places"]((0,) * games.CELLS)
    read = Quantity((OBSERVATION, Step("key", "gold")), (1.0,)).reader(Viewer(0, 2))
    assert read(Sight(0, 0, seen, {})) == b"\0" and not seen


def test_units_are_read_on_their_board_and_by_their_numbers():
    class Unit:
        def __init__(self, number, turn):
            self.side, self.hp = number % 2, (turn * (number + 2)) % 17
            self.x, self.y = (turn + number) % 6, (turn // 6 + 2 * number) % 5

    boards, others = found_in([{"units": [Unit(n, turn) for n in range(4)]} for turn in range(200)])
    assert [(each.board.size, each.widths) for each in boards] == [(30, (6,))]
    assert (Quantity, "['units'][3].hp") in names_of(others)


def test_scores_and_hashes_are_not_taken_for_bitboards_nor_records_for_a_grid():
    boards, others = found_in(
        {
            "score": 37 * turn,
            "hash": hash((turn, 0.5)),
            "phase": ("buy", "fight", None)[turn % 3],
            "army": [(turn % 7, n * turn % 50, 90 - turn % (n + 2)) for n in range(3, 11)],
            "title": "never changes",
            "pile": ["copper" if turn % 2 else "silver"] * 12,
        }
        for turn in range(300)
    )
    assert not boards
    assert {(Quantity, "['score']"), (Category, "['phase']")} <= names_of(others)
    assert not any("title" in name for _, name in names_of(others))


def test_a_hand_is_a_bag_read_from_each_seat_s_own_side():
    rules = games.Tricks()
    reading = plan_for(rules).reading
    assert (Bag, ".hands[seat]") in names_of(reading.parts[2:])
    (hand,) = (x for x in reading.parts if isinstance(x, Bag) and "hands" in path_name(x.path))
    table = rules.set_up(list(range(1, 11)))
    held = hand.reader(Viewer(1, 2))(Sight(0, 1, table, {}))
    assert {label for label, count in zip(hand.labels, held, strict=True) if count} == set("5678")


def test_hidden_cards_are_never_read():
    rules = games.Tricks()
    codes = coder(model_of(rules), plan_for(rules).reading)
    one, other = (rules.set_up([1, 2, 3, 4, *rest]) for rest in (range(5, 11), range(10, 4, -1)))
    assert codes(one, 0, None) == codes(other, 0, None)
    assert codes(one, 1, None) != codes(other, 1, None)


def test_larger_tiles_than_were_seen_have_codes_of_their_own():
    edges = edges_of([0, 2, 4, 8, 16, 32], 12)
    assert len(edges) == 11 and 1024 < edges[-1] < 2048


def test_a_path_never_calls_a_property():
    class Trap:
        @property
        def gold(self):
            raise AssertionError

    read = Quantity((OBSERVATION, Step("field", "gold")), (1.0,)).reader(Viewer(0, 2))
    assert read(Sight(0, 0, Trap(), {})) == b"\0"


def test_a_state_with_nothing_to_read_is_refused_with_the_remedy():
    class Opaque(Rules):
        def start(self):
            return range(5)

        def moves(self, state):
            return [1, 2]

        def play(self, state, move):
            return state[move:]

        def outcome(self, state):
            return None if state else 0

    with pytest.raises(InputError, match=r"write observation\(self, state, seat\)"):
        plan_for(Opaque())
