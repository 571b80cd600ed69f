"""The real server's recorded bytes, decoded by the client's own code."""

import io

import pytest

from playertwo.bridges.nintaco import wire
from playertwo.bridges.nintaco.wire import Event, Op
from tests.reference.records import records

pytestmark = pytest.mark.reference


class Stream(io.BytesIO):
    """One direction of a scenario. Lines are not message boundaries."""

    def __init__(self, lines, direction):
        super().__init__(bytes.fromhex("".join(x["hex"] for x in lines if x["dir"] == direction)))

    def take(self, count):
        data = self.read(count)
        assert len(data) == count, "the stream ends in the middle of a message"
        return data

    @property
    def ended(self):
        return self.tell() == len(self.getvalue())


def test_every_scenario_decodes_and_every_event_answers_a_listener():
    scenarios = {}
    for line in records("pills/api_transcript.jsonl"):
        scenarios.setdefault(line["scenario"], []).append(line)
    for name, lines in scenarios.items():
        sent, answered = Stream(lines, "c2s"), Stream(lines, "s2c")
        _follow(name, sent, answered)
        assert answered.ended, name


def _follow(name, sent, answered):
    listeners, in_event = {}, False
    while not sent.ended:
        start = sent.tell()
        (opcode,) = sent.take(1)
        if opcode not in wire.SHAPES:  # the server answers that by closing the connection
            return
        arguments = wire.decode(wire.SHAPES[opcode][0], sent.take)
        assert wire.encode_request(opcode, *arguments) == sent.getvalue()[start : sent.tell()], name
        if opcode in wire.LISTENERS:
            listeners[arguments[0]] = opcode
        elif opcode - 1 in wire.LISTENERS:
            listeners.pop(arguments[0], None)
        elif opcode == Op.HANDLED:
            assert in_event, name
            in_event = False
        elif answered.ended:  # the recording stops, or the server does, with a request pending
            continue
        elif opcode == Op.NEXT_EVENT:
            assert not in_event, name
            notice, in_event = wire.decode_notice(answered.take), True
            assert notice.event == listeners.get(notice.listener, Event.HEARTBEAT), name
        elif reply := wire.decode(wire.SHAPES[opcode][1], answered.take):
            assert opcode not in (Op.PEEK, Op.READ) or -1 <= reply[0] <= 255, name
