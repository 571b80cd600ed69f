"""Noticing that a game has changed since it was calibrated."""

import contextlib
import warnings
from collections.abc import Collection, Iterator

from playertwo.core.errors import InputError, RulesError, StaleCalibrationWarning
from playertwo.core.files import cache_folder
from playertwo.core.loading import GameSpec, find_game
from playertwo.lab.calibrating.verifying import Levelled, play_digests
from playertwo.lab.running.dispatcher import Dispatcher
from playertwo.lab.running.origins import Origin, origin_of
from playertwo.lab.running.runner import Runner
from playertwo.opponent.calibration import (
    Calibration,
    calibration_path,
    find_calibration,
    numbers_have_changed,
    recalibration_command,
)
from playertwo.opponent.dial_file import find_dial
from playertwo.opponent.game_info import info_of
from playertwo.opponent.roster import character_names, find_character

_CODE = "no longer plays the same games, so the code has changed"


def present_calibration(dispatcher: Dispatcher) -> Calibration:
    calibration = find_calibration(dispatcher.info)
    if calibration is None:
        name, command = dispatcher.kind.name, dispatcher.info.command("calibrate")
        raise InputError(f"{name} has no calibration; first run: {command}")
    return calibration


def stale_parts(game: GameSpec) -> list[str]:
    """What has changed since the game was calibrated. It plays two games for each character."""
    dispatcher = Dispatcher(Runner(1, timeout=0), game, None)
    return [part for _, part in _changes(dispatcher, present_calibration(dispatcher).characters)]


def warn_if_stale(game: str, characters: Collection[str]) -> None:
    """For a command that gives these characters a level. One that was not measured has the mean
    handicaps of those that were, and so depends on them all.

    The games that this plays are kept in the user's cache, so they are played once for each edit.
    """
    info = info_of(find_game(game))
    path, calibration = calibration_path(info), find_calibration(info)
    # The project's own tests hold the built-in games to their calibrations.
    if not (characters and path and calibration) or origin_of(str(path)) is Origin.TOOLKIT:
        return
    measured = [key for key in calibration.characters if key in characters]
    keys = measured if set(measured) == set(characters) else list(calibration.characters)
    changes = []
    for store in (cache_folder() / "calibration-checks.sqlite", None):  # the cache may be unusable
        with contextlib.suppress(InputError, RulesError), Runner(1, store=store) as runner:
            dispatcher = Dispatcher(runner, game, None)
            dispatcher.checks_stored = False  # a warning is not worth a wait on every command
            changes = list(_changes(dispatcher, keys))
            break
    # An Opponent itself warns of a change to its own numbers.
    for part in [part for key, part in changes if key not in measured or _CODE in part][:1]:
        warnings.warn(
            f"{path} is stale, so the levels may be uneven: {part}; run: "
            + recalibration_command(info),
            StaleCalibrationWarning,
            stacklevel=2,
        )


def _changes(dispatcher: Dispatcher, keys: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each of these characters that has changed, and how."""
    calibration, info = present_calibration(dispatcher), dispatcher.info
    dispatcher.settings = dict(calibration.settings)
    for key in keys:
        ladder = calibration.characters[key]
        if key not in character_names(info):
            yield key, f"{key} is not one of the game's characters"
            continue
        character = find_character(info, key)
        dispatcher.enter([key], with_levels=False)
        if numbers_have_changed(info, find_dial(info), character, ladder):
            yield key, f"{key}'s numbers, or the dial's, have changed"
        elif ladder.play and [ladder.play] != play_digests(
            dispatcher, [Levelled(character, ladder)]
        ):
            yield key, f"{key} {_CODE}"
