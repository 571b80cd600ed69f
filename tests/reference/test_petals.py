import pytest

from playertwo.games.petals import notation
from tests.petals.helpers import RULES, pushed
from tests.reference.records import records

pytestmark = pytest.mark.reference


def test_pushes():
    for case in records("petals/pushes.jsonl"):
        after = notation.write(notation.parse(case["after"]))
        expected = (after, case["petals"], case["chain"], case["garbage"], case["frames"])
        assert pushed(case["board"], case["x"], case["y"], case["direction"]) == expected, case
        assert len(RULES.moves(notation.parse(case["board"]))) - 1 == case["pushes"], case
