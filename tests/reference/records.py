import json
import os
from pathlib import Path

import pytest


def records(name):
    """Every record of a JSON Lines file in the reference folder; skips if there is no file."""
    folder = os.environ.get("PLAYERTWO_REFERENCE")
    if not folder:
        pytest.skip("PLAYERTWO_REFERENCE is not set")
    path = Path(folder, name)
    if not path.is_file():
        pytest.skip(f"{path} is absent")
    found = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    assert found, f"{path} has no records"
    return found
