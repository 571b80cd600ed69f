import pytest

from playertwo.core.loading import game_names
from tests.release.soak import OTHER_KINDS, copy_of_kind, soak


@pytest.mark.parametrize("name", game_names())
def test_random_pads_and_cheap_opponents_always_finish(name):
    outcomes = [game.outcome for game in soak(name, 12)]
    assert all(outcomes) and len(set(outcomes)) > 1


@pytest.mark.parametrize("kind", OTHER_KINDS)
def test_so_they_do_in_each_other_kind_of_game(kind, tmp_path):
    outcomes = [game.outcome for game in soak(copy_of_kind(kind, tmp_path), 8)]
    assert all(outcomes) and len(set(outcomes)) > 1
