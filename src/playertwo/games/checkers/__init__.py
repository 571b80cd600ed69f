"""Checkers: English draughts, six BASIC opponents from 1978 on, and PDN files."""

from playertwo.games.checkers.game import Checkers
from playertwo.games.checkers.pdn import Problem, Record, read_pdn, write_pdn

__all__ = ["Checkers", "Problem", "Record", "read_pdn", "write_pdn"]
