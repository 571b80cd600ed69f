"""Every parser takes a damaged sample, or refuses it by name. PLAYERTWO_FUZZ sets how many."""

import contextlib
import io
import json
import os
import re
from random import Random

import pytest

from playertwo import InputError, Opponent, read_replay
from playertwo.bridges.nintaco import wire
from playertwo.core.loading import find_game, game_names
from playertwo.games.checkers import read_pdn, write_pdn
from playertwo.games.petals import Petals, Puzzle
from playertwo.games.petals.puzzle import built_in
from playertwo.opponent.calibration import read_calibration
from playertwo.opponent.dial_file import find_dial, read_dial
from playertwo.opponent.game_info import info_of
from tests.release.test_formats import SAMPLES

COUNT = int(os.environ.get("PLAYERTWO_FUZZ", "200"))
WORDS = (
    *("", "0", "-1", "1e999", "nan", "inf", "0.5", "9" * 30, "9" * 5000, "1e308", "true", "null"),
    *(
        "[]",
        "{}",
        "[[]]",
        '""',
        '"max"',
        "²",
        "٣",
        "é",
        "\ud800",
        "\0",
        "\n",
        *"()[]{}\"'=:;,./-xK$",
    ),
)
PDN = """[Event "A \\"quoted\\" name"]
[FEN "B:W21-32:B1-12"]
[Result "1-0"]
1. 11-15 23-19 {a comment} 2. 8-11! (2. 9-14 22-17 $3) 22-18 3. 15x22 25x18 4. 10-14 19-16 *
"""


def mutants(sample):
    random, parts = Random(sample), re.findall(r'"[^"\n]*"|[\d.]+|\w+|\s+|.', sample)
    for _ in range(COUNT):
        changed = list(parts)
        for _ in range(random.choice((1, 1, 1, 2, 5))):
            at = random.randrange(len(changed))
            word, other = changed[at], random.choice(parts)
            middle = random.randrange(len(word) + 1)
            spliced = word[:middle] + random.choice(sample) + word[middle + 1 :]
            changed[at] = random.choice([*random.sample(WORDS, 3), other, word + other, spliced])
        yield "".join(changed[: random.choice([None] * 9 + [at])])


def survives(sample, read):
    refused = 0
    for text in mutants(sample):
        try:
            read(text)
        except InputError as error:
            refused += 1
            assert 0 < max(map(len, str(error).splitlines())) < 1000, text
        except Exception as error:
            error.add_note(repr(text[:3000]))
            raise
    assert refused, "the damage never reached the parser"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "sample.toml").write_bytes(text.encode(errors="surrogatepass"))
        return tmp_path / "sample.toml"

    return write


@pytest.mark.parametrize("name", game_names())
def test_positions(name):
    rules = find_game(name).rules
    survives(rules.example_position, lambda text: rules.moves(rules.parse_position(text)))


def test_pdn(file):
    def read(text):
        records = list(read_pdn(file(text)))
        write_pdn(records)
        if any(problem.is_fault for record in records for problem in record.problems):
            raise InputError("a game has a fault")

    survives(PDN, read)


def test_puzzle_codes():
    survives(next(iter(built_in().values())).code, lambda text: Puzzle.read(text).code)


@pytest.mark.parametrize("name", game_names())
def test_replays(file, name):
    """Only the head is damaged, since the checksum guards the rest."""
    head, mark, rest = (SAMPLES / f"{name}.json").read_text().partition('"buttons"')
    assert json.loads(head + mark + rest)
    survives(head, lambda text: read_replay(file(text + mark + rest), name))


def test_characters(file):
    def play(text):
        game, cpu = Petals(1), Opponent(Petals, file(text), slice_ms=None)
        cpu.update(game.view(0))

    survives((SAMPLES / "character.toml").read_text(), play)


def test_dials(file):
    def read(text):
        dial = read_dial(file(text), find_dial(info_of(Petals)))
        return dial.limits(0), dial.limits(1.5)

    survives((SAMPLES / "dial.toml").read_text(), read)


def test_calibrations(file):
    text = (SAMPLES / "calibration.toml").read_text()
    survives(text, lambda text: read_calibration(file(text)).usual_handicaps)


def test_nintaco_s_messages():
    def read(text):
        stream = io.BytesIO(text.encode("latin-1", "replace"))

        def exactly(count):
            if len(data := stream.read(count)) < count:
                raise EOFError
            return data

        try:
            with contextlib.suppress(EOFError):
                while True:
                    wire.decode_notice(exactly)
        except wire.WireError as error:
            raise InputError(str(error)) from None

    status = bytes([wire.Event.STATUS]) + wire.encode("is", 3, "Paused")
    survives((b"\xfd\x0d\0\0\0\x01" + status + b"\xfd").decode("latin-1"), read)
