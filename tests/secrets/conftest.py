import pytest

from playertwo.core.loading import find_game
from tests.arcade.conftest import arcade  # noqa: F401
from tests.commands import playertwo


@pytest.fixture
def template(tmp_path, monkeypatch):
    """The rules that `new --kind cards` writes, as tricks.py in the working folder."""
    monkeypatch.chdir(tmp_path)
    playertwo("new tricks --kind cards")
    return find_game("tricks.py").rules
