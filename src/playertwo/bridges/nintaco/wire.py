"""Nintaco's remote API, as bytes. It has no lengths or error replies, only opcodes and values."""

import struct
from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

#: Gives exactly this many bytes, or raises.
Read: TypeAlias = Callable[[int], bytes]

LONGEST_STRING = 1024
_INT = struct.Struct(">i")


class WireError(Exception):
    """The bytes are not Nintaco's."""


class Event(IntEnum):
    """Each is also the opcode that adds its listener; the next one removes it."""

    ACTIVATE = 1
    DEACTIVATE = 3
    STOP = 5
    CONTROLLERS = 11
    FRAME = 13
    STATUS = 21
    HEARTBEAT = 0xFD


class Op(IntEnum):
    """The opcodes of Nintaco's remote API."""

    SET_PAUSED = 23
    IS_PAUSED = 24
    GET_FRAME_COUNT = 25
    PEEK = 69
    READ = 70
    WRITE = 71
    PEEK_16 = 72
    READ_16 = 73
    PEEK_32 = 75
    READ_32 = 76
    READ_GAMEPAD = 84
    WRITE_GAMEPAD = 85
    POWER_CYCLE = 120
    RESET = 121
    SET_SPEED = 123
    SHOW_MESSAGE = 125
    READY = 0xFC
    HANDLED = 0xFE
    NEXT_EVENT = 0xFF


LISTENERS = tuple(event for event in Event if event != Event.HEARTBEAT)
#: By opcode, the kinds of its arguments and of its reply: i is an int, b a bool and s a string.
SHAPES: dict[int, tuple[str, str]] = {
    **{event + removing: ("i", "") for event in LISTENERS for removing in (0, 1)},
    **dict.fromkeys((Op.PEEK, Op.READ, Op.PEEK_16, Op.READ_16, Op.PEEK_32, Op.READ_32), ("i", "i")),
    **dict.fromkeys((Op.POWER_CYCLE, Op.RESET, Op.READY, Op.HANDLED, Op.NEXT_EVENT), ("", "")),
    Op.SET_PAUSED: ("b", ""),
    Op.IS_PAUSED: ("", "b"),
    Op.GET_FRAME_COUNT: ("", "i"),
    Op.WRITE: ("ii", ""),
    Op.READ_GAMEPAD: ("ii", "b"),
    Op.WRITE_GAMEPAD: ("iib", ""),
    Op.SET_SPEED: ("i", ""),
    Op.SHOW_MESSAGE: ("s", ""),
}


class Notice(NamedTuple):
    """The answer to NEXT_EVENT. A heartbeat has no listener, and only a status has text."""

    event: Event
    listener: int | None = None
    text: str = ""


def encode(kinds: str, *values: Any) -> bytes:
    data = b""
    for kind, value in zip(kinds, values, strict=True):
        if kind == "s":
            text = value[:LONGEST_STRING].encode("latin-1", "replace")
            data += _INT.pack(len(text)) + text
        else:
            data += _INT.pack(value) if kind == "i" else bytes([bool(value)])
    return data


def decode(kinds: str, read: Read) -> tuple[Any, ...]:
    return tuple(_decode_one(kind, read) for kind in kinds)


def encode_request(opcode: int, *arguments: Any) -> bytes:
    return bytes([opcode]) + encode(SHAPES[opcode][0], *arguments)


def decode_notice(read: Read) -> Notice:
    (byte,) = read(1)
    if byte not in tuple(Event):
        raise WireError(f"it sent ${byte:02X}, which is not an event")
    kinds = {Event.HEARTBEAT: "", Event.STATUS: "is"}.get(Event(byte), "i")
    return Notice(Event(byte), *decode(kinds, read))


def _decode_one(kind: str, read: Read) -> Any:
    if kind == "b":
        return read(1) != b"\0"
    (number,) = _INT.unpack(read(4))
    if kind == "i":
        return number
    if not 0 <= number <= LONGEST_STRING:
        raise WireError(f"it sent a string of length {number}")
    return read(number).decode("latin-1")
