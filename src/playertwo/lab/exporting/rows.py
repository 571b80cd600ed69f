"""A row: all that it takes to play as one character at one level. docs/formats.md describes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from playertwo.core.errors import InputError
from playertwo.core.external import RUNTIME_SEARCHES, ExternalRules, SkillKnob
from playertwo.opponent.character import Character, Mood, is_baseline
from playertwo.opponent.dial import Level
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.game_info import GameInfo
from playertwo.opponent.parameters import ParameterTable, playing_as
from playertwo.opponent.setup import Setup, set_up
from playertwo.search.external import ProgramsOwn

#: Methods of the rules that change what a search finds, and that no runtime calls.
_PYTHONS_OWN = {"forcing_moves", "known_wins", "follow_ups", "adjust", "fallback"}


def can_play(info: GameInfo, character: Character) -> bool:
    """A program plays `random` and `idle` only if it says so."""
    rules = info.rules
    if isinstance(rules, ExternalRules) and is_baseline(character) and character.mind != "bot":
        return character.mind in rules.baselines
    return True


def row_of(info: GameInfo, character: Character, level: Level) -> dict[str, Any]:
    """Raises InputError for a character that cannot be given as data."""
    dial = find_dial(info)
    player, its_level = playing_as(info, dial, character, level)
    if player.evaluator or not isinstance(player.mind, str):
        raise InputError(f"{character.key} has Python code of its own, which no program can run")
    if not can_play(info, player):
        raise InputError(
            f'the program has no {player.mind}; list it under "baselines" in its hello'
        )
    setup = set_up(info, player)
    table = ParameterTable(info, dial, setup, player, its_level)
    has_limits = setup.search is not ProgramsOwn
    if not has_limits and (player.pace or any(mood.pace for mood in player.moods)):
        raise InputError(f"{character.key}: a program's own bot has no [pace]; use its knobs")
    skills = info.rules.skills if isinstance(info.rules, ExternalRules) else ()

    def numbers(mood: Mood | None) -> dict[str, Any]:
        knobs = _knobs(table.at(mood, 0, 0).style, skills, table.handicap)
        return {"knobs": knobs, **({"limits": _limits(table, mood, setup)} if has_limits else {})}

    row = {
        "character": character.key,
        "level": table.level_signal,
        "mind": _mind_name(player, setup, info),
        **numbers(None),
        "moods": [{**_triggers(mood), **numbers(mood)} for mood in player.moods],
    }
    if has_limits:
        row |= {"fps": info.fps, "noise_law": dial.noise_law, **_checks(setup)}
    return row | ({"settings": dict(character.settings)} if character.settings else {})


def _mind_name(player: Character, setup: Setup, info: GameInfo) -> Any:
    if setup.searches and setup.rules is info.rules:
        return setup.search.name
    return "reflex" if setup.reflex and player.mind != "bot" else player.mind


def _checks(setup: Setup) -> dict[str, bool]:
    """What a runtime does besides its search."""
    parts = {
        "long_turns": setup.has_long_turns,
        "looks_out": setup.new_lookout,
        "second_opinion": setup.new_second_opinion,
        "common_sense": setup.new_common_sense,
        "uses_learned": setup.learned and setup.searches,
    }
    return {name: True for name, part in parts.items() if part}


def refuse_unplayable(info: GameInfo, character: Character) -> None:
    """Raises InputError unless a runtime, or the game's own program, can play as the character."""
    setup = set_up(info, character)
    traits, lacks = setup.model.traits, ""
    if traits.real_time or setup.script:
        lacks = "search in real time"
    elif traits.simultaneous:
        lacks = "simultaneous moves"
    elif setup.searches and setup.search.name not in (*RUNTIME_SEARCHES, ProgramsOwn.name):
        lacks = f"{setup.search.name} search"
    elif setup.searches and len(set(traits.teams)) < len(traits.teams):
        lacks = "teams"
    elif setup.searches and (hooks := sorted(_PYTHONS_OWN & traits.hooks)):
        lacks = f"{hooks[0]}()"
    if lacks:
        raise InputError(
            f"{character.key} cannot be exported, since the runtimes for other languages have no "
            f"{lacks}. To ship it, ship Python; to give a bot of your own a slider, see "
            "docs/other-engines.md"
        )


def _knobs(style: Mapping[str, float], skills: Sequence[SkillKnob], handicap: float) -> Any:
    knobs = dict(style)
    for skill in skills:
        knobs[skill.number.name] = skill.at(handicap, knobs.pop(skill.factor.name))
    return knobs


def _triggers(mood: Mood) -> dict[str, Any]:
    return {
        "name": mood.name,
        "when": mood.when and mood.when.tree,
        "until": mood.until and mood.until.tree,
        "lasts": mood.lasts,
        "once": mood.once,
        "stall": mood.stall and mood.stall.tree,
        "fidget": mood.fidget,
    }


def _limits(table: ParameterTable, mood: Mood | None, setup: Setup) -> dict[str, float]:
    parameters, (delay_frames, tap_frames) = table.at(mood, 0, 0), table.frames(mood)
    limits, depth = parameters.limits, setup.numbers.get("depth")
    can_go_deeper = depth is not None and parameters.style["depth"] < depth.high
    return {
        "noise": limits.noise,
        "nodes": limits.nodes,
        "oversight": limits.oversight,
        "win_oversight": parameters.win_oversight,
        "extra_depth": limits.extra_depth if can_go_deeper else 0.0,
        "delay_frames": delay_frames,
        "tap_frames": tap_frames,
        "nodes_per_frame": parameters.nodes_per_frame,
        "hesitation": parameters.hesitation,
        "opening_noise": parameters.opening_noise,
        "top_noise": parameters.top.noise,
        "top_nodes": parameters.top.nodes,
    }
