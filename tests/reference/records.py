import json
import os
from pathlib import Path

import pytest


def reference(name):
    """The path of something in the reference folder; skips the test if it is not there."""
    folder = os.environ.get("PLAYERTWO_REFERENCE")
    if not folder:
        pytest.skip("PLAYERTWO_REFERENCE is not set")
    path = Path(folder, name)
    if not path.exists():
        pytest.skip(f"{path} is absent")
    return path


def records(name):
    """Every record of a JSON Lines file in the reference folder."""
    lines = reference(name).read_text("utf-8").splitlines()
    found = [json.loads(line) for line in lines if line.strip()]
    assert found, f"{name} has no records"
    return found
