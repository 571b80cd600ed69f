"""Data that a game keeps in its code, or that only looks like a cache."""

import itertools
import sys

import pytest

from playertwo import Opponent, RulesError, rank_moves
from playertwo.lab import check

STICKS = """
class Sticks(MutableRules):
    def start(self): return {"left": 7, "seat": 0, "extra": extra()}
    def turn(self, state): return state["seat"]
    def moves(self, state): return [take for take in (1, 2) if take <= state["left"]]
    def make(self, state, take):
        state["left"], state["seat"] = state["left"] - take, 1 - state["seat"]
        also(state)
    def outcome(self, state): return None if state["left"] else 1 - state["seat"]

def extra(): return None
def also(state): pass
"""
BOX = "import enum, functools\nclass Box:\n    def __init__(self): self.count = 7"
SINGLETON = """
def singleton(kind):
    made = {}
    {wraps}
    def get():
        if kind not in made: made[kind] = kind()
        return made[kind]
    return get
box = singleton(lambda: Box())
"""
HIDING_PLACES = {
    "closure": SINGLETON.replace("{wraps}", ""),
    "closure in a shared module": SINGLETON.replace("{wraps}", "")
    + "Sticks.shared = [sys.modules[__name__]]",
    "decorator": SINGLETON.replace("{wraps}", "@functools.wraps(kind)")
    + "@singleton\ndef box(): return Box()",
    "cache": "@functools.cache\ndef box(): return Box()",
    "bounded cache": "@functools.lru_cache(maxsize=4)\ndef box(): return Box()",
    "attribute": "def box(): return box\nbox.count = 7",
    "enum": """
        class Pile(enum.Enum):
            STOCK = 1
            def __init__(self, _): self.count = 7
        def box(): return Pile.STOCK
        """,
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_change_to_data_inside_code_is_undone_and_named(module, place):
    game = module(STICKS, BOX, HIDING_PLACES[place], "def also(state): box().count -= 1")
    assert game.box().count == 7
    with pytest.raises(RulesError, match=r"changes (\w+\.box|a member of Pile).*in the state"):
        Opponent(game.Sticks()).decide(game.Sticks().start())
    assert game.box().count == 7


def test_a_count_that_play_never_reads_can_be_declared(module):
    game = module(
        STICKS,
        """
        def also(state): also.calls += 1
        also.calls = 0
        class Counted(Sticks, Copying):
            unchanging = [also]
        """,
    )
    assert Opponent(game.Counted(), level=10).decide(game.Sticks().start()).move == 1
    assert game.also.calls > 0


def test_pieces_from_a_cached_function_keep_their_identity(module):
    game = module(
        STICKS,
        BOX,
        """
        @functools.cache
        def card(value): return Box()
        def extra(): return [card(1)] * 7
        def also(state): state["extra"].remove(card(1))
        """,
    )
    assert Opponent(game.Sticks(), level=10).decide(game.Sticks().start()).move == 1


def test_a_generator_from_a_cached_function_does_not_move(module):
    game = module(
        STICKS,
        """
        import functools, random
        @functools.cache
        def dice(): return random.Random(8)
        def also(state): state["extra"] = dice().randint(1, 6)
        """,
    )
    before = game.dice().getstate()
    rank_moves(game.Sticks(), game.Sticks().start())
    assert game.dice().getstate() == before


def test_a_board_in_a_global_dict_is_not_taken_for_a_cache(module):
    game = module(
        STICKS,
        """
        board = {}
        def also(state): board[len(board)] = state["seat"]
        Sticks.outcome = lambda self, state: 0 if len(board) >= 9 or not state["left"] else None
        """,
    )
    with pytest.raises(RulesError, match=r"\.board, .* shared = "):
        Opponent(game.Sticks()).decide(game.Sticks().start())
    assert game.board == {}


@pytest.mark.parametrize(
    "harmless",
    [
        """
        table = None
        def also(state):
            global table
            if table is None: table = [1, 2, 3]
        """,
        """
        import collections
        table = collections.defaultdict(list)
        def near(left): return table[left]
        def also(state): return near(state["left"]), table[-1]
        """,
    ],
)
def test_a_table_that_is_built_when_it_is_first_read_is_no_error(module, harmless):
    game = module(STICKS, harmless)
    assert Opponent(game.Sticks(), level=10).decide(game.Sticks().start()).move == 1
    assert not game.table


def test_a_package_that_keeps_the_game_in_its_own_variables(module, tmp_path, monkeypatch):
    installed = tmp_path / "site-packages"
    installed.mkdir()
    (installed / "entities.py").write_text("_all = [7]\ndef hurt(): _first()[0] -= 1\n"
                                           "def _first(): return _all")  # fmt: skip
    monkeypatch.syspath_prepend(installed)
    monkeypatch.delitem(sys.modules, "entities", raising=False)
    game = module(STICKS, "import entities\ndef also(state): entities.hurt()")
    with pytest.raises(RulesError, match=r"entities\._all, .* shared = \[entities\]"):
        Opponent(game.Sticks()).decide(game.Sticks().start())
    assert sys.modules.pop("entities")._all == [7]


def test_a_package_keeps_the_plug_ins_that_it_imports_in_a_try(module, tmp_path, monkeypatch):
    installed = tmp_path / "site-packages"
    installed.mkdir()
    (installed / "pictures.py").write_text(
        "READERS = {}\ndef read(kind):\n    import gif_plug_in\n    return READERS[kind]"
    )
    (installed / "gif_plug_in.py").write_text("import pictures\npictures.READERS['gif'] = 1")
    monkeypatch.syspath_prepend(installed)
    game = module(STICKS, "import pictures\ndef also(state): pictures.read('gif')")
    assert Opponent(game.Sticks()).decide(game.Sticks().start()).move == 1
    assert sys.modules.pop("pictures").read("gif") == 1
    del sys.modules["gif_plug_in"]


@pytest.mark.parametrize(
    ("order", "view"),
    list(itertools.product("CF", ["board.T", "board[1:, ::-1]", "board.ravel('K')"])),
)
def test_a_view_of_an_array_is_a_view_of_its_copy(module, order, view):
    game = module(
        STICKS,
        f"""
        import numpy
        def extra():
            board = numpy.arange(12).reshape(3, 4).copy("{order}")
            return {view}, board
        """,
    )
    live = game.Sticks().start()
    copied = Opponent(game.Sticks(), level=1).decide(live).position
    assert copied["extra"][0].tolist() == live["extra"][0].tolist()
    copied["extra"][1][...] = -1
    assert (copied["extra"][0] == -1).all()
    assert (live["extra"][0] >= 0).all()


def test_a_game_that_makes_its_own_opponent_is_started_a_few_times_only(module):
    game = module(
        STICKS,
        """
        import os
        def extra():
            os.environ["STARTS"] += "."
            return Opponent(Sticks())
        """,
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STARTS", "")
        game.Sticks().start()
        assert len(game.os.environ["STARTS"]) <= 2


def test_a_try_that_quits_the_program_is_an_error(module):
    game = module(STICKS, "def also(state):\n    if not state['left']: sys.exit()")
    with pytest.raises(RulesError, match=r"calls sys\.exit"):
        Opponent(game.Sticks(), level=10).decide(game.Sticks().start())


@pytest.mark.parametrize(
    "made", ["pygame.Surface((2, 2))", "pygame.time.Clock()", "uuid.uuid4()", "str(uuid.uuid4())"]
)
def test_check_lets_pass_what_is_new_each_time(module, made):
    game = module(STICKS, f"import pygame, uuid\ndef extra(): return {made}")
    assert check(game.Sticks, games=1) == []


def test_check_names_the_part_in_which_two_results_differ(module):
    game = module(STICKS, BOX, "import os\ndef extra():\n    box = Box()\n"
                  "    box.count = [0, os.urandom(8)]\n    return box")  # fmt: skip
    [fault] = check(game.Sticks, games=1)
    assert fault.problem.endswith("differ in state['extra'].count[1]")


def test_a_die_in_a_card_game_is_no_leak(module):
    game = module(
        """
        import random
        class Cards(CardRules):
            deck, piles = list(range(12)), {"hands[seat]": "owner", "played": "everyone"}
            def set_up(self, deck): return {"hands": [deck[:3], deck[3:6]], "played": [], "die": 0}
            def turn(self, state): return len(state["played"]) % 2
            def moves(self, state): return sorted(state["hands"][self.turn(state)])
            def play(self, state, card):
                hands = [[each for each in hand if each != card] for hand in state["hands"]]
                played = [*state["played"], card]
                return {"hands": hands, "played": played, "die": random.randint(1, 6)}
            def outcome(self, state): return None if state["hands"][1] else End.DRAW
        """
    )
    assert check(game.Cards, games=3) == []
