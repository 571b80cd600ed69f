"""Games for `default_dials`. No dial or calibration lies beside this file."""

from easyAI.games import AweleTactical, Knights

from benchmarks import four
from benchmarks.in_a_row import InARow
from playertwo.bridges import from_easyai, from_openspiel


class ConnectFour(four.Plain):
    pass


class FourInARow(InARow):
    pass


breakthrough = from_openspiel("breakthrough(rows=6,columns=6)")
mancala = from_openspiel("mancala")
awele = from_easyai(AweleTactical)
knights = from_easyai(Knights)
