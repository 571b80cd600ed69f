"""Reading a row of an export: all that it takes to play as one character at one level."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, cast

from playertwo.core.errors import InputError
from playertwo.core.external import EXPORT_KIND
from playertwo.opponent.character import Mood
from playertwo.opponent.dial import Limits, round_half_up
from playertwo.opponent.formula import Formula, Term
from playertwo.opponent.parameters import Parameters, rounding_point, spell_frames
from playertwo.runtimes.portable.model import Model
from playertwo.runtimes.portable.native import (
    Data,
    data_field,
    data_item,
    data_keys,
    data_kind,
    data_length,
    data_number,
    data_put,
    data_text,
    number_at,
)
from playertwo.search.alphabeta import AlphaBeta
from playertwo.search.chooser import UNLIMITED, Chooser, Request
from playertwo.search.information_sets import InformationSets
from playertwo.search.instant import ByBot, First, Random
from playertwo.search.lookahead import Lookahead
from playertwo.search.lookout import Lookout
from playertwo.search.ranking import Ranking
from playertwo.search.tree import TreeSearch
from playertwo.search.turns.common_sense import CommonSense
from playertwo.search.turns.planner import TurnPlanner
from playertwo.search.turns.second_opinion import SecondOpinion
from playertwo.search.turns.threats import TurnLookout

_EXPORT_FORMAT = 1
_TENTHS = 10


class Setup(NamedTuple):
    """How a character chooses."""

    model: Model
    new_chooser: Chooser | None
    #: These check its choice: for a rival's win, against the own bot, and for a gain passed up.
    new_lookout: Chooser | None
    new_second_opinion: Chooser | None
    new_common_sense: Chooser | None
    searches: bool
    plans: bool
    #: Whether its values are judgements, which a level's noise can blur.
    judges: bool
    has_long_turns: bool
    deepest: float = math.inf
    has_fixed_work: bool = False


class ByScores(Chooser):
    """Ranks options by scores that the game has worked out."""

    def __init__(self) -> None:
        self.scores: list[float] = []

    def start(self, request: Request) -> None:
        """They are set beforehand."""

    def run(self, nodes: int = UNLIMITED) -> bool:
        return True

    def ranking(self) -> Ranking:
        options: list[Any] = [index for index in range(len(self.scores))]
        return Ranking(options, self.scores, 0, 0, cast(Any, None))


def find_row(exported: Data, character: str, level: Data) -> Data:
    """Look a row up. `level` is from 1 to 10, "max", or one of the game's own words."""
    is_an_export = data_text(data_field(exported, "kind")) == EXPORT_KIND
    if not is_an_export or number_at(exported, "format") > _EXPORT_FORMAT:
        raise InputError(f"this is not a file from playertwo export, in format {_EXPORT_FORMAT}")
    characters, word = data_field(exported, "characters"), data_text(level).lower()
    levels = data_field(data_field(characters, character.lower()), "levels")
    if data_kind(levels) == "null":
        raise InputError(
            f"unknown character {character} (valid: {', '.join(data_keys(characters))})"
        )
    key = data_text(data_field(data_field(exported, "level_names"), word)) or word
    if data_kind(level) == "number" and 0 < data_number(level) < 2 * _TENTHS:
        tenths = round_half_up(data_number(level) * _TENTHS)
        key = f"{tenths // _TENTHS}.{tenths % _TENTHS}"
    row = data_field(levels, key if key in data_keys(levels) else f"{key}.0")
    if data_kind(row) == "null":
        raise InputError(f"there is no level {word}; a level is 1 to 10, or max")
    if number_at(row, "uses_learned"):
        data_put(row, "learned", data_field(exported, "learned"))
    return row


def set_up(model: Model, row: Data) -> Setup:
    mind, game = data_text(data_field(row, "mind")), cast(Any, model)
    searches = mind not in ("bot", "random", "idle")
    lookout: Chooser | None = None
    second_opinion: Chooser | None = None
    common_sense: Chooser | None = None
    if number_at(row, "looks_out") and number_at(row, "long_turns"):
        lookout = TurnLookout(game)
    elif number_at(row, "looks_out"):
        lookout = Lookout(game)
    if number_at(row, "second_opinion"):
        second_opinion = SecondOpinion(game)
    if number_at(row, "common_sense"):
        common_sense = CommonSense(game)
    return Setup(
        model=model,
        new_chooser=_chooser(model, mind),
        new_lookout=lookout,
        new_second_opinion=second_opinion,
        new_common_sense=common_sense,
        searches=searches,
        plans=mind == "turn-plans",
        judges=searches or mind == "bot",
        has_long_turns=number_at(row, "long_turns") > 0,
    )


def moods_of(row: Data) -> list[Mood]:
    moods = []
    for index in range(data_length(data_field(row, "moods"))):
        mood = data_item(data_field(row, "moods"), index)
        moods.append(
            Mood(
                name=data_text(data_field(mood, "name")),
                when=_formula(data_field(mood, "when")),
                until=_formula(data_field(mood, "until")),
                lasts=number_at(mood, "lasts"),
                once=number_at(mood, "once") > 0,
                stall=_formula(data_field(mood, "stall")),
            )
        )
    return moods


def parameters_of(setup: Setup, row: Data, mood: Mood | None, frame: int, seed: int) -> Parameters:
    own, fps = row, number_at(row, "fps")
    for index in range(data_length(data_field(row, "moods"))):
        each = data_item(data_field(row, "moods"), index)
        if mood and data_text(data_field(each, "name")) == mood.name:
            own = each
    given, half = data_field(own, "limits"), rounding_point(seed, frame // spell_frames(fps))
    limits = Limits(
        noise=number_at(given, "noise"),
        delay_frames=round_half_up(number_at(given, "delay_frames"), half),
        tap_frames=max(1, round_half_up(number_at(given, "tap_frames"), half)),
        nodes=int(number_at(given, "nodes")),
        oversight=number_at(given, "oversight"),
        extra_depth=number_at(given, "extra_depth"),
    )
    top = replace(
        limits, noise=number_at(given, "top_noise"), nodes=int(number_at(given, "top_nodes"))
    )
    return Parameters(
        setup=cast(Any, setup),
        style=numbers_in(data_field(own, "knobs")),
        limits=limits,
        fps=fps,
        nodes_per_frame=number_at(given, "nodes_per_frame"),
        overlap_frames=limits.delay_frames,
        most_nodes=0,
        cycle_frames=0,
        noise_law=data_text(data_field(row, "noise_law")),
        win_oversight=number_at(given, "win_oversight"),
        hesitation=number_at(given, "hesitation"),
        opening_noise=number_at(given, "opening_noise"),
        top=top,
        longest_turn=math.inf,
    )


def numbers_in(data: Data) -> Mapping[str, float]:
    return {name: number_at(data, name) for name in data_keys(data)}


def _chooser(model: Model, mind: str) -> Chooser:
    game = cast(Any, model)
    if mind == "random":
        return Random(game)
    if mind == "idle":
        return First(game)
    if mind == "bot":
        return ByBot(game)
    if model.hidden_information and mind != "turn-plans":
        if mind != "information-sets":
            raise InputError(f"{mind} would see this game's secrets; export it again")
        return InformationSets(game)
    if mind == "alpha-beta":
        return AlphaBeta(game)
    if mind == "tree-search":
        return TreeSearch(game)
    if mind == "turn-plans":
        return TurnPlanner(game)
    if mind == "look-ahead" and not model.chance:
        return Lookahead(game)
    raise InputError(f"this runtime cannot play these rules by {mind}; export the game again")


def _formula(tree: Data) -> Formula | None:
    if data_kind(tree) == "null":
        return None
    return Formula("", 0.0, _term(tree), ((), ()))


def _term(tree: Data) -> Term:
    if data_kind(tree) == "number":
        return Term("number", data_number(tree), "", [])
    if data_kind(tree) == "text":
        return Term("signal", 0.0, data_text(tree), [])
    operands = [_term(data_item(tree, index)) for index in range(1, data_length(tree))]
    return Term(data_text(data_item(tree, 0)), 0.0, "", operands)
