"""What a copy shares with the live game, and what guards that."""

import copy
import pickle
import re

import pytest

from playertwo import Buttons, Opponent, RulesError, rank_moves
from playertwo.core.loading import find_game
from playertwo.core.replay import verify
from playertwo.lab import check
from tests.matches import headless, inputs_of

COINS = """
class Player:
    def __init__(self):
        self.purse, self.tags = [], {"rich": False}

you, computer = Player(), Player()

class Table:
    def __init__(self):
        self.coins, self.players, self.current = [3, 9, 1, 2], [you, computer], you

class Coins(MutableRules, Points):
    def start(self): return Table()
    def turn(self, table): return 0 if table.current is you else 1
    def moves(self, table): return [0, -1]
    def make(self, table, end):
        table.current.purse.append(table.coins.pop(end))
        table.current = computer if table.current is you else you
    def outcome(self, table): return None if table.coins else End.DRAW
    def points(self, table, seat): return sum(table.players[seat].purse)
"""
SHARED = "Coins.shared = [sys.modules[__name__]]"
STICKS = """
class Sticks(MutableRules):
    def start(self): return {"left": 7, "seat": 0}
    def turn(self, state): return state["seat"]
    def moves(self, state): return [take for take in (1, 2) if take <= state["left"]]
    def make(self, state, take):
        state["left"], state["seat"] = state["left"] - take, 1 - state["seat"]
        also(state)
    def outcome(self, state): return None if state["left"] else 1 - state["seat"]
"""


def answer(cpu, state):
    return next(move for _ in range(5000) if (move := cpu.update(state)) is not None)


@pytest.mark.parametrize(
    ("names", "crown"),
    [
        ("CROWN = Card()", "CROWN"),
        ("crown = Card()", "crown"),
        ("cards = {'royal': [Card()]}", "cards['royal'][0]"),
        ("class Cards:\n    crown = Card()", "Cards.crown"),
        ("class Box: pass\nbox = Box()\nbox.crown = Card()", "box.crown"),
        ("def finder(card):\n    return lambda: card\nfind = finder(Card())", "find()"),
        ("crown = Card()\nclass Box:\n    def the_crown(self): return crown",
         "getattr(Box(), 'the_' + 'crown'.lower())()"),
    ],
)  # fmt: skip
def test_a_named_object_is_itself_in_a_copy_whatever_it_holds(module, names, crown):
    game = module(
        "class Card:\n    def __init__(self): self.effects = [{'draw': 1}]",
        names,
        f"""
        class Market(MutableRules):
            def start(self): return {{"stall": [Card(), {crown}, Card()], "taken": None}}
            def turn(self, state): return 0
            def moves(self, state): return [0, 1, 2]
            def make(self, state, place): state["taken"] = state["stall"].pop(place)
            def outcome(self, state): return state["taken"] and int(state["taken"] is not {crown})
        """,
    )
    ranking = rank_moves(game.Market(), game.Market().start())
    assert [score.proved for score in ranking.scores] == ["loss", "win", "loss"]


@pytest.mark.parametrize("use", ["decide", "update", "rank_moves", "a match"])
def test_a_change_to_a_named_object_is_undone_and_the_error_has_the_remedy(module, use):
    game = module(COINS)
    rules, table = game.Coins(), game.Table()
    uses = {
        "decide": lambda: Opponent(rules, level=6).decide(table),
        "update": lambda: answer(Opponent(rules, level=6), table),
        "rank_moves": lambda: rank_moves(rules, table),
        "a match": lambda: headless(find_game(rules), 0, ["idle", "idle"]),
    }
    name = game.__name__
    with pytest.raises(RulesError, match=rf"changes {name}\.you.*shared = \[{name}\]"):
        uses[use]()
    assert (game.you.purse, game.computer.purse) == ([], [])


@pytest.mark.parametrize(
    ("named", "change", "reading"),
    [
        ("x = 0", "global x; x += 1", "x"),
        ("x = None", "global x; x = state", "x"),
        ("x = {'a': [1]}", "x['a'].append(2)", "x"),
        ("x = {'a': 1, 'b': 2}", "x['c'] = x.pop('a', 0)", "list(x.items())"),
        ("x = {1}", "x.add(2)", "x"),
        ("from collections import *\nx = deque([1, 2], 5)", "x.appendleft(3)", "x"),
        ("from collections import *\nx = Counter('a')", "x['a'] += 1", "x"),
        ("from collections import *\nx = OrderedDict(a=1, b=2)", "x.move_to_end('a')", "list(x)"),
        ("import numpy\nx = numpy.zeros(900)", "x[-1] += 1", "x.tolist()"),
        ("x = bytearray(3)", "x[0] = 1", "x"),
        ("import pygame\nx = pygame.Rect(0, 0, 1, 1)", "x.x += 1", "x"),
        ("import pygame\nx = pygame.Mask((3, 3))", "x.fill()", "x.count()"),
        ("import itertools\nx = itertools.count()", "next(x)", "repr(x)"),
        ("class x:\n    made = 0", "x.made += 1", "x.made"),
        ("class X:\n    __slots__ = ('n',)\nx = X()\nx.n = 0", "x.n += 1", "x.n"),
        ("class X: pass\nx = X()", "x.tapped = True", "vars(x)"),
    ],
)
def test_any_change_by_name_is_undone(module, named, change, reading):
    game = module(named, f"def also(state):\n    {change}", STICKS)
    before = copy.deepcopy(eval(reading, vars(game)))
    with pytest.raises(RulesError, match=r"changes \w+\.(x|made), which is not copied"):
        Opponent(game.Sticks(), level=6).decide(game.Sticks().start())
    assert eval(reading, vars(game)) == before


def test_what_the_live_game_changes_between_slices_is_kept(module):
    game = module("log = []\nframe = 0\ndef also(state): len(log), frame", STICKS)
    cpu, state = Opponent(game.Sticks(), level=1), game.Sticks().start()
    while cpu.update(state) is None:
        game.frame += 1
        game.log.append(game.frame)
    assert game.log == list(range(1, game.frame + 1)) != []


def test_caches_are_no_error_and_a_module_s_is_left_as_it_was(module):
    game = module(
        """
        import functools
        class Card:
            @functools.cached_property
            def worth(self): return 1
        CARD, seen = Card(), {}
        def also(state): seen.setdefault(state["left"], CARD.worth)
        """,
        STICKS,
        """
        def features(self, state, seat):
            self.calls = getattr(self, "calls", 0) + 1
            return {}
        Sticks.features = features
        """,
    )
    rules = game.Sticks()
    assert Opponent(rules).decide(rules.start()).move == 1
    assert (game.seen, vars(game.CARD)) == ({}, {}) and rules.calls > 0


def test_a_script_s_own_variables_for_the_live_game_are_copied(module):
    game = module(
        "def also(state): state['pile'].append(1)",
        STICKS,
        """
        pile = []
        state = {"left": 7, "seat": 0, "pile": pile}
        def draw(): print(state, pile)
        """,
    )
    assert answer(Opponent(game.Sticks(), level=10), game.state) == 1
    assert game.pile == []


def test_looking_at_the_start_does_not_reset_a_live_game_that_has_a_name(module):
    game = module(
        "def also(state): pass",
        STICKS,
        """
        live = {"left": 4, "seat": 0}
        def start(self):
            live.update(left=7, seat=0)
            return live
        Sticks.start = start
        """,
    )
    assert answer(Opponent(game.Sticks(), level=10), game.live) == 1
    assert game.live == {"left": 4, "seat": 0}


def test_with_shared_it_plays_rightly_and_leaves_the_variables_alone(module):
    game = module(COINS, SHARED)
    rules, table, you = game.Coins(), game.Table(), game.you
    cpu = Opponent(rules, level="max")
    assert cpu.decide(table).candidates()[0].line == (-1, 0, 0, 0)
    while rules.outcome(table) is None:
        rules.make(table, answer(cpu, table))
    assert (game.you is you, you.purse, game.computer.purse) == (True, [2, 9], [3, 1])


def test_with_shared_each_match_has_its_own_variables(module):
    game = module(COINS, SHARED)
    kind = find_game(game.Coins)
    first, second = (headless(kind, 1, ["ace", "ace"]) for _ in range(2))
    assert first.game.outcome.points == second.game.outcome.points == (11, 4)
    verify(kind, first.replay())
    assert game.you.purse == [] and check(kind, games=2) == []


@pytest.mark.parametrize(
    ("rules", "best"),
    [
        (
            """
            class Mine(Rules):
                def start(self): return 0
                def turn(self, made): return 0
                def moves(self, made): return [1, 5, 2]
                def play(self, made, move):
                    Pot.size += move
                    return made + 1
                def outcome(self, made): return None if made < 2 else int(Pot.size != 10)
            """,
            5,
        ),
        (
            """
            class Mine(SimultaneousRules):
                def start(self): return 0
                def moves(self, made, seat): return [1, 5, 2] if seat else [0]
                def play(self, made, moves):
                    Pot.size += moves[1]
                    return made + 1
                def outcome(self, made): return None if made < 1 else int(Pot.size == 5)
            """,
            5,
        ),
        (
            """
            class Mine(HiddenRules, MutableRules):
                def start(self): return [0, 1]
                def first_deal(self, random): return [0, random.randrange(9)]
                def turn(self, state): return 0
                def moves(self, state): return [1, 5, 2]
                def make(self, state, move): state[0], Pot.size = 1, Pot.size + move
                def outcome(self, state): return int(Pot.size != 5) if state[0] else None
                def view(self, state, seat): return [state[0], None]
                def deal(self, view, seat, random): return [view[0], random.randrange(9)]
            """,
            5,
        ),
        (
            """
            class Mine(RealTimeRules):
                style, seconds_limit = (Number("size", 1),), 1
                def start(self): return [0]
                def tick(self, state, pads, luck): Pot.size += pads[1] == Buttons.LEFT
                def features(self, state, seat): return {"size": Pot.size * seat}
            """,
            Buttons.LEFT,
        ),
    ],
)
def test_every_kind_of_rules_takes_shared(module, rules, best):
    game = module("class Pot:\n    size = 0", rules, "Mine.shared = [Pot]")
    rules = game.Mine()
    cpu = Opponent(rules, level=10, seed=1)
    assert cpu.decide(rules.start()).move == best
    assert pickle.loads(pickle.dumps(cpu)).decide(rules.start()).candidates()[0].move == best
    kind = find_game(rules)
    assert len({inputs_of(headless(kind, 1, ["ace@3", "ace@3"])) for _ in range(2)}) == 1
    assert game.Pot.size == 0 and check(kind, games=1) == []


@pytest.mark.parametrize("own", ["['a card']", "{'pot': 1}", "lambda self: 1", "3"])
def test_rules_may_have_a_shared_of_their_own(module, own):
    game = module("def also(state): pass", STICKS, f"Sticks.shared = {own}")
    decision = Opponent(game.Sticks()).decide(game.Sticks().start())
    assert (decision.move, decision.position) == (1, game.Sticks().start())


MAP = """
import random

class Tile:
    def __init__(self): self.goods = ["ore"]

class Land:
    copies = []
    def __init__(self, tiles):
        self.tiles, self.steps, self.dice = tiles, [], random.Random(1)
    def quick_copy(self):
        twin = Land(self.tiles)
        twin.steps, twin.dice = self.steps.copy(), self.dice
        return twin

class Walk(MutableRules, Copying):
    def start(self): return Land([Tile() for _ in range(5)])
    def turn(self, land): return len(land.steps) % 2
    def moves(self, land): return [1, 2]
    def make(self, land, steps): land.steps.append(steps + 0 * land.dice.randrange(2))
    def outcome(self, land): return self.turn(land) if sum(land.steps) > 5 else None
"""


@pytest.mark.parametrize(
    "declaration",
    [
        "Walk.unchanging = [Tile]",
        "Walk.unchanging = ['tiles']",
        "Walk.copy = lambda self, land: land.quick_copy()",
        "Land.__deepcopy__ = lambda land, memo: land.quick_copy()",
    ],
)
def test_what_is_declared_is_shared_and_the_dice_never_are(module, declaration):
    game = module(MAP, declaration)
    rules, land = game.Walk(), game.Walk().start()
    dice = land.dice.getstate()
    position = Opponent(rules, level=5).decide(land).position
    assert position.tiles[0] is land.tiles[0] and position.steps is not land.steps
    assert (land.dice.getstate(), land.steps) == (dice, [])
    assert check(rules, games=2) == []


def test_what_is_unchanging_is_never_read(module):
    game = module(MAP, "Walk.unchanging = ['tiles']\nTile.__reduce__ = lambda tile: sys.exit(1)")
    assert answer(Opponent(game.Walk(), level=5), game.Walk().start()) in (1, 2)


def test_a_search_uses_the_game_s_own_copy(module):
    game = module(
        MAP,
        """
        def counted(self, land):
            self.copies += 1
            return land.quick_copy()
        Walk.copy, Walk.copies = counted, 0
        """,
    )
    rules = game.Walk()
    assert rank_moves(rules, rules.start(), nodes=100).nodes / 4 < rules.copies


def test_an_own_copy_that_shares_a_callback_is_not_used(module):
    game = module(
        """
        class Duel:
            def __init__(self):
                self.life = [4]
                self.spells = {"bolt": lambda: self.life.append(self.life.pop() - 2)}
            def __deepcopy__(self, memo):
                twin = Duel()
                twin.life, twin.spells = self.life.copy(), self.spells
                return twin
        class Spells(MutableRules):
            def moves(self, duel): return ["bolt"]
            def make(self, duel, spell): duel.spells[spell]()
            def outcome(self, duel): return None if duel.life[0] else 0
        """
    )
    duel = game.Duel()
    score = rank_moves(game.Spells(), duel).scores[0]
    assert (score.proved, score.moves, duel.life) == ("win", 2, [4])


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("Walk.unchanging = ['steps']", "unchanging covers list"),
        ("Walk.unchanging = Tile", "unchanging must be a list"),
        ("Walk.copy = lambda self, land: land", r"copy\(\) shares part of the state"),
    ],
)
def test_check_finds_a_false_declaration(module, mistake, words):
    assert re.search(words, repr(check(module(MAP, mistake).Walk, games=1)))
