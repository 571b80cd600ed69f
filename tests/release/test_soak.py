import pytest

from playertwo.core.loading import game_names
from tests.release.soak import soak


@pytest.mark.parametrize("name", game_names())
def test_random_pads_and_cheap_opponents_always_finish(name):
    outcomes = [game.outcome for game in soak(name, 12)]
    assert all(outcomes) and len(set(outcomes)) > 1
