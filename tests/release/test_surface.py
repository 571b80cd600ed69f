import re
from pathlib import Path

from tests.release.surface import PINNED, exports, surface


def test_nothing_that_was_released_is_gone_or_changed():
    assert set(PINNED.read_text().splitlines()) - surface() == set()


def test_nothing_is_public_by_accident():
    assert surface() - set(PINNED.read_text().splitlines()) == set(), "see surface.py"


def test_the_docs_list_every_name():
    listed = re.findall(r"`(\w+)`", (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8"))
    assert {name for _, name, _ in exports()} - set(listed) == set()
