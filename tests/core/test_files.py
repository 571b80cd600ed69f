"""Text as people save it, and files that are too large to be honest."""

import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playertwo import InputError, Opponent, read_replay, read_text
from playertwo.games.petals import Petals

REPLAY = Path(__file__).parents[1] / "release/format1/cars.json"
LETTERS = st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufeff")
WESTERN = st.sampled_from('abc ="éëñßØ£½\u00d7\u201c\u201d\u2013€œ')


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "file"

    def saved(data):
        path.write_bytes(data)
        return read_text(path)

    return saved


@given(st.text(LETTERS), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_unicode_text_is_read_as_it_was_written(saved, text, encoding):
    assert saved(text.encode(encoding)) == text


@given(st.lists(WESTERN, min_size=1), st.integers(0, 3000))
def test_so_is_windows_text_wherever_its_first_accent_comes(saved, letters, before):
    text = "#" * before + " ".join(letters)
    assert saved(text.encode("cp1252")) == text


def test_a_declared_encoding_or_a_byte_that_windows_lacks_changes_nothing(saved):
    assert saved("# coding: cp1252\né".encode()) == "# coding: cp1252\né"
    assert saved(b"a \x81 \xe9") == "a \x81 é"


@pytest.mark.parametrize(
    ("key", "item"),
    [("buttons", "[]"), ("buttons", "[[1,1]]"), ("moves", '[0,0,"a"]'), ("x", "{}")],
)
def test_a_huge_replay_is_refused_in_little_memory(tmp_path, key, item):
    text = json.dumps({**json.loads(REPLAY.read_text()), key: "HUGE"})
    items = ",".join([item] * (30_000_000 // (len(item) + 1)))
    (tmp_path / "r.json").write_text(text.replace('"HUGE"', f"[{items}]"))
    tracemalloc.start()
    with pytest.raises(InputError, match="more than the limit"):
        read_replay(tmp_path / "r.json", "cars")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6


def test_a_long_chain_of_handovers_is_refused(tmp_path):
    for number in range(1200):
        (tmp_path / f"{number}.toml").write_text(f"at_max = '{number + 1}.toml'")
    (tmp_path / "1200.toml").write_text("name = 'Last'")
    with pytest.raises(InputError, match="chain of more than 8 files"):
        Opponent(Petals, tmp_path / "0.toml")
    assert Opponent(Petals, tmp_path / "1192.toml").character.at_max
