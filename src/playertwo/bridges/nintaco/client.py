"""One connection to Nintaco. The emulator stands still from each event until it is handled."""

import socket
from typing import Any

from playertwo.bridges.nintaco import wire
from playertwo.bridges.nintaco.wire import Event, Notice, Op, WireError

#: A heartbeat comes about every 13 s, even when the emulator is paused or has no game.
SILENCE_SECONDS = 30.0
_CONNECT_SECONDS = 3.0


class Client:
    """Its methods raise OSError if the link fails or falls silent, and WireError on nonsense."""

    def __init__(self, host: str, port: int, silence: float = SILENCE_SECONDS) -> None:
        self._socket = socket.create_connection((host, port), _CONNECT_SECONDS)
        self._socket.settimeout(silence)
        # Without it, the small messages of a frame wait on each other: 18 frames a second.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._unsent, self._unread = bytearray(), bytearray()
        self._listeners: dict[int, Event] = {}
        self._owes_answer = False

    def close(self) -> None:
        """There is no goodbye; the emulator carries on."""
        self._socket.close()

    def listen(self, *events: Event) -> None:
        """Register these listeners, and attach to the emulated machine."""
        for event in events:
            self.call(event, len(self._listeners))
            self._listeners[len(self._listeners)] = event
        self.call(Op.READY)

    def next_event(self) -> Notice:
        """Let the emulator go on from the last event, and wait for a listener's or a heartbeat."""
        while True:
            if self._owes_answer:
                self.call(Op.HANDLED)
            self.call(Op.NEXT_EVENT)
            notice, self._owes_answer = wire.decode_notice(self._read), True
            if notice.listener is None or self._listeners.get(notice.listener) == notice.event:
                return notice

    def call(self, opcode: int, *arguments: Any) -> Any:
        """A call with no reply waits to go with the next that has one.

        Reads are never sent in a batch, since the server's replies to one can stall for 48 ms.
        """
        self._unsent += wire.encode_request(opcode, *arguments)
        reply = wire.decode(wire.SHAPES[opcode][1], self._read)
        return reply[0] if reply else None

    def has_game(self) -> bool:
        """A one-byte read gives -1 only when no game is loaded."""
        byte = self.call(Op.PEEK, 0)
        if not -1 <= byte <= 255:
            raise WireError(f"it gave {byte} for a byte of memory")
        return bool(byte >= 0)

    def peek_four(self, address: int) -> bytes:
        """The bytes from `address` upwards."""
        word: int = self.call(Op.PEEK_32, address)
        return word.to_bytes(4, "little", signed=True)

    def poke(self, address: int, value: int) -> None:
        self.call(Op.WRITE, address, value)

    def press(self, pad: int, held: int, among: int) -> None:
        """For one frame, take over the `Buttons` in `among`. The rest follow the person's pad."""
        for button in range(8):  # Nintaco numbers them from A, the highest bit
            if among & 0x80 >> button:
                self.call(Op.WRITE_GAMEPAD, pad, button, held & 0x80 >> button)

    def _read(self, count: int) -> bytes:
        if self._unsent:
            self._socket.sendall(self._unsent)
            self._unsent.clear()
        while len(self._unread) < count:
            data = self._socket.recv(4096)
            if not data:
                raise ConnectionResetError("it closed the connection")
            self._unread += data
        data = bytes(self._unread[:count])
        del self._unread[:count]
        return data
