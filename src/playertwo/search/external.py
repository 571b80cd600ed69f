"""What stands in the catalogue for a bot that lives in another program."""

from playertwo.core.model.traits import Traits
from playertwo.search.base import NamedSearch


class ProgramsOwn(NamedSearch):
    """It is never made. Its program's knobs are all of its numbers."""

    name = "program"
    numbers = ()
    plain_nodes_per_frame = 1

    @staticmethod
    def accepts(traits: Traits) -> bool:
        return traits.is_external
