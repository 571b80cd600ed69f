"""A stand-in for Nintaco with Dr. Mario in it: our frame-exact game, in the console's memory map.

It shares no code with the client. The screens between levels are our reading of the notes on them.
"""

import contextlib
import socket
import struct
import threading
import time

from playertwo import Buttons
from playertwo.games.pills import Pills
from playertwo.games.pills.game import AFTER_BOTTLE, BEFORE_BOTTLE
from playertwo.games.pills.seat import Phase
from tests.pills.helpers import ram

_STEPS = {Phase.FALLING: 0, Phase.SPAWNED: 3, Phase.THROW: 6, Phase.ATTACK: 2, Phase.PAUSE: 5}
_LETTERING = [0x1C, 0x1D, 0x0A, 0x10, 0x0E, 0xFE, 0x8B, 0xDF] * 16


def _packed(number):
    return number // 10 % 10 << 4 | number % 10


class Cartridge:
    """`screen` is title, demo, play, paused, clear, cutscene, viruses or over."""

    def __init__(self, seats=1, screen="play", rival=None, seed=0x8988, **settings):
        self.game = Pills(seed, seats, settings)
        self.screen, self.rival = screen, rival
        self.counter, self.timer, self.pads = 0, 0, [0, 0]
        self.screens, self.cleared, self.winner = [screen], [], 0
        self._memory = self._bottles = None

    def frame(self, pads):
        start = pads[0] == Buttons.START and not self.pads[0] & Buttons.START
        self.counter, self.timer, self.pads = self.counter + 1, self.timer + 1, pads
        self._memory = self._bottles = None
        game, screen = self.game, self.screen
        if screen in ("play", "paused") and start:
            self._show("paused" if screen == "play" else "play")
        elif screen in ("play", "demo"):
            self._play(pads)
        elif screen in ("clear", "cutscene") and self.timer > AFTER_BOTTLE:
            if start and screen == "clear" and self.cleared[-1] % 5 == 0:
                self._show("cutscene")
            elif start or game.seats == 2:  # the person presses Start for the next round
                while game.break_frames:
                    game.run([bytes(1000)] * game.seats)
                self._show("viruses")
        elif screen == "viruses" and self.timer > BEFORE_BOTTLE:
            self._show("play")

    def peek(self, address):
        if 0x400 <= address < 0x600:
            seat, index = divmod(address - 0x400, 0x100)
            if self.screen not in ("play", "paused", "demo"):
                return _LETTERING[index % 128]
            self._bottles = self._bottles or [ram(self.game, s) for s in range(self.game.seats)]
            return self._bottles[seat][index] if seat < self.game.seats and index < 128 else 0xFF
        assert not 0x780 <= address < 0x800, "it looked at the capsules to come"
        self._memory = self._memory or self._lay_out()
        return self._memory[address]

    def poke(self, address, value):
        name = {0x305: "x", 0x306: "y", 0x325: "o", 0x312: "gravity"}[address]
        self.game.players.array[0][name] = 15 - value if name == "y" else value

    def _show(self, screen):
        self.screen, self.timer = screen, 0
        self.screens.append(screen)

    def _play(self, pads):
        game = self.game
        wins = game.players.array["wins"].tolist()
        game.first_counter = self.counter - game.frame & 0xFF
        inputs = [Buttons(pad) for pad in pads[: game.seats]]
        game.step([self.rival.update(game.view(0)), inputs[1]] if self.rival else inputs)
        if game.outcome or game.break_frames:
            won = [seat + 1 for seat, me in enumerate(game.players.array) if me.wins > wins[seat]]
            self.winner = won[0] if won else 0
            self.cleared += [game.players[0].level] * bool(won)
            self._show("over" if game.outcome else "clear")

    def _lay_out(self):
        game, screen, memory = self.game, self.screen, bytearray(0x800)
        memory[0x43] = self.counter & 0xFF
        memory[0x46] = {"title": 0, "viruses": 8, "over": 7}.get(screen, 4)
        memory[0x55] = self.winner if screen in ("clear", "cutscene") else 0
        memory[0x5D] = screen in ("play", "demo")
        memory[0xF7:0xF9] = self.pads
        memory[0x725], memory[0x727], memory[0x741] = 3, game.seats, 0xFE * (screen == "demo")
        for seat in range(game.seats):
            me = game.players[seat]
            current, coming = (int(game.capsules[(me.number + n) % 128]) for n in (0, 1))
            block = {
                **{0x01: current // 3, 0x02: current % 3, 0x1A: coming // 3, 0x1B: coming % 3},
                **{0x05: me.x, 0x06: 15 - me.y, 0x25: me.o, 0x0B: me.speed, 0x16: me.level},
                **{0x10: _packed(me.number + 1), 0x11: _packed((me.number + 1) // 100)},
                **{0x12: me.gravity, 0x13: me.repeat, 0x17: _STEPS.get(me.phase, 1)},
                **{0x18: me.attack, 0x1E: me.wins, 0x24: _packed(me.viruses)},
            }
            for offset, value in block.items():
                memory[0x300 + 0x80 * seat + offset] = value
        return memory


class Emulator:
    """A server on 127.0.0.1. `meddle(emulator, connection)` is called before each event is sent,
    and may send something else in its place, and return True."""

    def __init__(self, cartridge, meddle=None, port=0):
        self.cartridge, self.meddle = cartridge, meddle
        self.frames = self.connections = 0
        #: Writes to memory, the pads that were written, and the time that each frame was held for.
        self.pokes, self.pads_written, self.held_for = [], set(), []
        #: What the person holds; and the buttons written at the last two events, as (mask, held).
        self.person, self.written = [0, 0], [[[0, 0], [0, 0]] for _ in range(2)]
        self._listener = socket.create_server(("127.0.0.1", port))
        self.port = self._listener.getsockname()[1]
        self.error, self._closed = None, False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closed = True
        socket.create_connection(("127.0.0.1", self.port)).close()
        self._thread.join(5)
        self._listener.close()
        if self.error:
            raise self.error

    def _serve(self):
        while not self._closed:
            connection, _ = self._listener.accept()
            self.connections += 1
            try:
                gone = contextlib.suppress(OSError, struct.error)
                with connection, connection.makefile("rb") as stream, gone:
                    self._converse(connection, stream)
            except Exception as error:
                self.error = error

    def _converse(self, connection, stream):
        def take(shape):
            return struct.unpack(">" + shape, stream.read(struct.calcsize(">" + shape)))

        listeners, active, sent = {}, False, None
        while True:
            (opcode,) = take("B")
            if opcode in (1, 3, 5, 13):
                (listeners[opcode],) = take("i")
            elif opcode in (69, 75):
                (address,) = take("i")
                places = range(address, address + (4 if opcode == 75 else 1))
                found = bytes(map(self.cartridge.peek, places)) if self.cartridge else b"\xff" * 4
                connection.sendall(found[::-1].rjust(4, b"\0"))
            elif opcode == 71:
                self.pokes.append(take("ii"))
                self.cartridge.poke(*self.pokes[-1])
            elif opcode == 85:
                pad, button, down = take("ii?")
                self.pads_written.add(pad)
                self.written[-1][pad][0] |= 0x80 >> button
                self.written[-1][pad][1] |= down << 7 >> button
            elif opcode == 0xFE and sent:
                self.held_for.append(time.perf_counter() - sent)
                sent = None
            elif opcode == 0xFF:
                if self.meddle and self.meddle(self, connection):
                    continue
                if not (self.cartridge or active):
                    connection.sendall(b"\xfd")
                    continue
                event = 13 if active == bool(self.cartridge) else 3 if active else 1
                active = bool(self.cartridge)
                if event == 13:
                    self._run_frame()
                    sent = time.perf_counter()
                connection.sendall(struct.pack(">Bi", event, listeners[event]))
            elif opcode not in (0xFC, 0xFE):
                raise AssertionError(f"unexpected opcode {opcode}")

    def _run_frame(self):
        """A button written at event N is in the frame that ends at event N + 2."""
        latched = self.written.pop(0)
        self.written.append([[0, 0], [0, 0]])
        pads = zip(self.person, latched, strict=True)
        self.cartridge.frame([person & ~mask | held for person, (mask, held) in pads])
        self.frames += 1
