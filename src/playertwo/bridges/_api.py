"""The bridges' public API, which `playertwo.bridges` hands out."""

from playertwo.bridges.easyai import from_easyai
from playertwo.bridges.learning import gymnasium_env, pettingzoo_env
from playertwo.bridges.learning.encoding import Encoding
from playertwo.bridges.learning.policy import policy_character
from playertwo.bridges.nintaco import play_nintaco
from playertwo.bridges.openspiel import from_openspiel
from playertwo.bridges.program import from_program

__all__ = [
    "Encoding",
    "from_easyai",
    "from_openspiel",
    "from_program",
    "gymnasium_env",
    "pettingzoo_env",
    "play_nintaco",
    "policy_character",
]
