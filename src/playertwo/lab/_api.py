"""The lab's public API, which `playertwo.lab` hands out."""

from playertwo.lab.auditing import Audit, Comparison, Finding, audit
from playertwo.lab.calibrating import Calibrated, calibrate, stale_parts, verify_calibration
from playertwo.lab.checking import Fault, check
from playertwo.lab.exporting import export
from playertwo.lab.learning import CurvePoint, Learning, learn
from playertwo.lab.match import MatchResult, play_match
from playertwo.lab.rating import Standing, Tournament, tournament
from playertwo.lab.report import write_report
from playertwo.lab.results import GameResult, Record
from playertwo.lab.running.runner import Runner
from playertwo.lab.running.store import read_results
from playertwo.lab.tuning import Trial, Tuned, tune
from playertwo.opponent.calibration import Estimate

__all__ = [
    "Audit",
    "Calibrated",
    "Comparison",
    "CurvePoint",
    "Estimate",
    "Fault",
    "Finding",
    "GameResult",
    "Learning",
    "MatchResult",
    "Record",
    "Runner",
    "Standing",
    "Tournament",
    "Trial",
    "Tuned",
    "audit",
    "calibrate",
    "check",
    "export",
    "learn",
    "play_match",
    "read_results",
    "stale_parts",
    "tournament",
    "tune",
    "verify_calibration",
    "write_report",
]
