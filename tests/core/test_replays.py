import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playertwo import InputError
from playertwo.core.replay import Playback
from playertwo.core.replay_file import load_replay
from playertwo.games.petals import Petals
from playertwo.games.pills import Pills
from tests.matches import headless


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("replay") / "good.json"
    headless(Pills, 9, ["classic"], {"level": 0}).replay().save(path)
    return path


@pytest.mark.parametrize(
    ("kind", "specs", "settings", "until"),
    [
        (Pills, ["classic", "random"], {"level2": 2}, None),
        (Pills, ["classic"], {"control": "instant", "level": 1}, None),
        (Petals, ["lilibri@5", "daize@6"], {}, None),
        (Petals, ["ace"], {"puzzle": "weeding"}, None),
        (Petals, ["ace"], {}, 500),
    ],
)
def test_a_replay_plays_back_to_the_same_end(tmp_path, kind, specs, settings, until):
    recorder = headless(kind, 9, specs, settings, until)
    recorder.replay().save(tmp_path / "r.json")
    found, replay = load_replay(tmp_path / "r.json")
    assert (found, replay) == (kind, recorder.replay())
    playback = Playback(found, replay)
    playback.go_to(replay.frames)
    assert playback.game.stats(0) == recorder.game.stats(0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_replay_saved_again_by_an_editor_opens(saved, tmp_path, encoding):
    text = json.dumps(json.loads(saved.read_text()), indent=4)
    (tmp_path / "r.json").write_text(text, encoding, newline="\r\n")
    assert load_replay(tmp_path / "r.json") == load_replay(saved)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "pils"}, "the nearest is 'pills'"),
        ({"game": "os:system"}, "unknown game"),
        ({"format": 2}, "upgrade it"),
        ({"kind": "other"}, "is not a replay"),
        ({"seed": 10}, "checksum"),
        ({"frames": 5}, "needs 5 frames"),
        ({"frames": 10**12}, "limit of 20,000,000 frames"),
        ({"settings": {"levle": 0}}, "the nearest is 'level'"),
        ({"settings": {"level": 20}}, "its inputs give"),
        ({"result": {"winner": None, "reason": "cleared"}}, "but it records no winner"),
        ({"moves": [[0, 3, "1,1,1"]]}, "out of place"),
        ({"sead": 1}, "the nearest is 'seed'"),
    ],
)
def test_a_damaged_replay_says_what_is_wrong(saved, tmp_path, change, cause):
    (tmp_path / "r.json").write_text(json.dumps({**json.loads(saved.read_text()), **change}))
    with pytest.raises(InputError, match=rf"r\.json: .*{cause}"):
        load_replay(tmp_path / "r.json")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "cut short"), (b"[" * 100_000, "nested too deeply"), (b"\x89PNG\0\0", "not text")],
    ids=["empty", "deep", "binary"],
)
def test_a_file_that_is_no_replay(tmp_path, data, cause):
    (tmp_path / "r.json").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        load_replay(tmp_path / "r.json")


@given(st.data())
def test_a_changed_byte_is_refused_or_harmless(saved, data):
    good = saved.read_bytes()
    at = data.draw(st.integers(0, len(good) - 1))
    bad = saved.with_name("bad.json")
    bad.write_bytes(good[:at] + data.draw(st.binary(max_size=1)) + good[at + 1 :])
    try:
        _, replay = load_replay(bad)
    except InputError:
        return
    assert replay.tapes == load_replay(saved)[1].tapes


def test_a_failed_save_leaves_nothing_behind(saved, tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(InputError, match="cannot be written"):
        load_replay(saved)[1].save(tmp_path / "taken")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]
