"""Every runtime decides as the toolkit does."""

import json
import subprocess
from pathlib import Path

import pytest

from playertwo.lab.exporting import write_json
from playertwo.lab.exporting.vectors import make_vectors
from playertwo.runtimes.generator import generate
from tests.runtimes.engines import command_for, each_engine, needs

SCRIPTS = Path(__file__).with_name("vectors")
A_WHOLE_SEARCH_MS, A_NODE_OR_TWO_MS = 1e9, 0.0001


@pytest.fixture(scope="module")
def vectors():
    return make_vectors()


def differences(command, folder, vectors, slice_ms=A_WHOLE_SEARCH_MS, ignored=()):
    write_json(vectors, folder / "vectors.json")
    words = [*command, f"{slice_ms:f}"]
    ran = subprocess.run(
        words, cwd=folder, capture_output=True, text=True, timeout=200, check=False
    )
    played = [json.loads(line) for line in ran.stdout.splitlines() if line.startswith("[")]
    if len(played) != len(vectors["matches"]) or "SCRIPT ERROR" in ran.stderr:
        return [f"after {len(played)} matches: {ran.stderr[:1500]}"]
    found = []
    for match, decisions in zip(vectors["matches"], played, strict=True):
        for wanted, made in zip(match["decisions"], [*decisions, {}], strict=False):
            # Godot writes six decimals.
            close = {**wanted, "values": pytest.approx(wanted["values"], rel=1e-15, abs=1e-6)}
            wrong = [x for x in wanted if x not in ignored and made.get(x) != close[x]]
            if wrong:
                cast = [(row["character"], row["level"]) for row in match["players"]]
                found.append(f"{match['game']}, {cast}: {wrong} of {made}, for {wanted}")
                break
    return found


def test_the_committed_runtimes_are_up_to_date():
    stale = [path.name for path, text in generate().items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m playertwo.runtimes.generator"


def test_the_vectors_cover_every_search_and_check(vectors):
    rows = [row for match in vectors["matches"] for row in match["players"]]
    searches = {"alpha-beta", "look-ahead", "tree-search", "information-sets", "turn-plans"}
    assert {row["mind"] for row in rows} == {*searches, "bot", "random", "idle"}
    for part in ("long_turns", "looks_out", "second_opinion", "common_sense", "uses_learned"):
        assert any(row.get(part) for row in rows), part
    assert sum(len(match["decisions"]) for match in vectors["matches"]) > 2000


@each_engine()
def test_it_passes_the_vectors_however_its_thinking_is_sliced(engine, vectors, tmp_path):
    command = command_for(engine, SCRIPTS, tmp_path)
    assert differences(command, tmp_path, vectors) == []
    # A mood may read the clock, which a late move changes.
    timeless = [x for x in vectors["matches"] if not any(row["moods"] for row in x["players"])]
    sliced = {**vectors, "matches": timeless[::5]}
    assert differences(command, tmp_path, sliced, A_NODE_OR_TWO_MS, ["frame"]) == []


@needs("node")
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("PATIENCE = 8", "PATIENCE = 9"),
        ("lower >= high || upper <= low", "false"),
        ("EVEN_LEADS = 3", "EVEN_LEADS = 4"),
        ("PRIOR_VISITS = 3", "PRIOR_VISITS = 2"),
        ("ROUND_SHARE = 0.4", "ROUND_SHARE = 0.5"),
        ("MOST_SLIPS = 6", "MOST_SLIPS = 1"),
        ("<= number) {", "< number) {"),
    ],
)
def test_the_vectors_notice_a_small_change(vectors, tmp_path, right, wrong):
    command, runtime = command_for("node", SCRIPTS, tmp_path), tmp_path / "playertwo.js"
    assert right in runtime.read_text()
    runtime.write_text(runtime.read_text().replace(right, wrong))
    assert differences(command, tmp_path, vectors)
