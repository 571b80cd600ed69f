"""What pygame's keyboard, events, timers, display and sounds do inside a world.

Every function of its `key`, `event` and `time` modules is answered here, or is in `UNCHANGED`.
"""

import functools
import sys
from collections.abc import Callable, Collection, Iterable
from typing import Any

from playertwo.core.errors import RulesError
from playertwo.core.sandbox.keys import KEY_STATES, Keys
from playertwo.core.sandbox.moment import Moment, Place

#: These neither read nor change anything that a frame could depend on.
UNCHANGED = {
    "pygame.key": ("ScancodeWrapper", "get_repeat", "key_code", "name"),
    "pygame.event": ("Event", "EventType", "custom_type", "event_name"),
    "pygame.time": ("Clock",),  # but its methods are answered
}
#: These do nothing, in a match or a try.
IDLE = {
    "pygame.key": (
        "set_mods",
        "set_repeat",
        "set_text_input_rect",
        "start_text_input",
        "stop_text_input",
    ),
    "pygame.event": ("pump", "get_grab", "set_grab", "get_keyboard_grab", "set_keyboard_grab"),
    "pygame.time": ("wait", "delay"),
    "pygame.display": ("update", "flip", "set_caption"),
}
_PLAYBACK = ("play", "queue", "stop", "pause", "unpause", "fadeout", "set_volume", "set_endevent")
#: These do nothing in a try.
IDLE_IN_TRIES = {
    "pygame": ("quit",),
    "pygame.display": ("quit", "iconify", "toggle_fullscreen", "set_icon", "message_box"),
    "pygame.mouse": ("set_pos", "set_visible", "set_cursor"),
    "pygame.image": ("save", "save_extended"),
    "pygame.mixer": (*_PLAYBACK, "quit", "set_num_channels", "set_reserved"),
    "pygame.mixer_music": (*_PLAYBACK, "load", "unload", "rewind", "set_pos"),
    "pygame.mixer:Sound": _PLAYBACK,
    "pygame.mixer:Channel": (*_PLAYBACK, "set_source_location"),
    "pygame.joystick:JoystickType": ("rumble", "stop_rumble"),
}
_MODIFIERS = ("LSHIFT", "RSHIFT", "LCTRL", "RCTRL", "LALT", "RALT", "LGUI", "RGUI")


def _keyboard(shown: Callable[[Keys], Any], moment: Moment) -> Keys:
    return _together(*map(shown, moment.keys))


@functools.lru_cache(maxsize=1024)
def _together(*everyones: Iterable[Any]) -> Keys:
    return Keys(key for keys in everyones for key in keys)


def _get_mods(moment: Moment) -> int:
    names, held = vars(sys.modules["pygame"]), _keyboard(KEY_STATES["get_pressed"], moment)
    return sum(names[f"KMOD_{name}"] for name in _MODIFIERS if names[f"K_{name}"] in held)


def _types(given: Any) -> Collection[int]:
    return [given] if isinstance(given, int) else given or ()


def _among(eventtype: Any) -> Callable[[Any], bool]:
    return lambda event: eventtype is None or event.type in _types(eventtype)


def _get(
    moment: Moment, eventtype: Any = None, pump: bool = True, exclude: Any = None
) -> list[Any]:
    is_wanted = _among(eventtype)
    return moment.take(lambda event: is_wanted(event) and event.type not in _types(exclude))


def _poll(moment: Moment) -> Any:
    pygame = sys.modules["pygame"]
    return next(iter(moment.take(_among(None), most=1)), pygame.event.Event(pygame.NOEVENT))


def _wait(moment: Moment, timeout: int = 0) -> Any:
    if not (timeout or moment.queue()):
        raise RulesError(
            "the game calls pygame.event.wait() with no event to come in this frame; use "
            "pygame.event.get() or poll(), so that a frame can end"
        )
    return _poll(moment)


def _peek(moment: Moment, eventtype: Any = None, pump: bool = True) -> bool:
    return any(map(_among(eventtype), moment.queue()))


def _clear(moment: Moment, eventtype: Any = None, pump: bool = True) -> None:
    moment.take(_among(eventtype))


def _set_blocked(is_blocked: bool, moment: Moment, types: Any) -> None:
    if types is None:
        moment.listed_types, moment.blocks_all = frozenset(), is_blocked
    elif is_blocked == moment.blocks_all:
        moment.listed_types = moment.listed_types.difference(_types(types))
    else:
        moment.listed_types = moment.listed_types.union(_types(types))


def _get_blocked(moment: Moment, types: Any) -> bool:
    return any(map(moment.is_blocked, _types(types)))


def _frame_milliseconds(moment: Moment, clock: object, framerate: float = 0) -> int:
    return round(1000 * moment.frame_seconds)


def _play_silently(moment: Moment, sound: object, *arguments: object, **options: object) -> Any:
    return sys.modules["pygame.mixer"].Channel(0)


def _keep_the_window(moment: Moment, size: Any = (0, 0), *others: object, **options: object) -> Any:
    return sys.modules["pygame"].Surface(size)


#: Each is given the present Moment, and then the arguments of the call.
ANSWERS: dict[Place, Callable[..., Any]] = {
    **{("pygame.key", name): functools.partial(_keyboard, x) for name, x in KEY_STATES.items()},
    ("pygame.key", "get_mods"): _get_mods,
    ("pygame.key", "get_focused"): lambda moment: True,
    ("pygame.event", "get"): _get,
    ("pygame.event", "poll"): _poll,
    ("pygame.event", "wait"): _wait,
    ("pygame.event", "peek"): _peek,
    ("pygame.event", "clear"): _clear,
    ("pygame.event", "post"): Moment.post,
    ("pygame.event", "set_blocked"): functools.partial(_set_blocked, True),
    ("pygame.event", "set_allowed"): functools.partial(_set_blocked, False),
    ("pygame.event", "get_blocked"): _get_blocked,
    ("pygame.time", "set_timer"): Moment.set_timer,
    ("pygame.time:Clock", "tick"): _frame_milliseconds,
    ("pygame.time:Clock", "tick_busy_loop"): _frame_milliseconds,
    ("pygame.time:Clock", "get_time"): _frame_milliseconds,
    ("pygame.time:Clock", "get_rawtime"): _frame_milliseconds,
    ("pygame.time:Clock", "get_fps"): lambda moment, clock: 1 / moment.frame_seconds,
}
ANSWERS_IN_TRIES: dict[Place, Callable[..., Any]] = {
    ("pygame.mixer:Sound", "play"): _play_silently,
    ("pygame.display", "set_mode"): _keep_the_window,
    ("pygame.mouse", "get_rel"): lambda moment: (0, 0),  # reading it would reset it
}
