import os
import signal

import pytest
from hypothesis import Phase, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
# A shell's background job ignores Ctrl-C, and so would every command that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the arcade's real settings."""
    monkeypatch.setenv("PLAYERTWO_HOME", str(tmp_path_factory.getbasetemp() / os.urandom(8).hex()))


# Shrinking a failed search can take many minutes, and the failing case is small already.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")
