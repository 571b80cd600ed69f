import pytest

from playertwo.search.alphabeta import AlphaBeta


@pytest.fixture
def even_is_zero(monkeypatch):
    """These styles are lopsided, and `minimax` takes a draw to be worth just what they say."""
    monkeypatch.setattr(AlphaBeta, "_sample_even", lambda self, state: None)
