"""The original's CPU: nine steps, and no search.

It fixes on one kind and one line, keeps its cursor on the line, and pulls cookies in from the side.
"""

from collections.abc import Callable, Mapping

from playertwo import Buttons, Number, Script
from playertwo.games.cookies.seat import Phase, Side, Table
from playertwo.games.cookies.values import (
    FULL_FUSE,
    POINTS_TO_WIN,
    SIDE,
    YOSHI,
    is_good,
    is_harmful,
)

NAMES = ("heart", "flower", "green", "check", "circle", "Yoshi")
ROW, COLUMN = 0, 1  # also the index of the coordinate that changes along one

_NEAREST_FIRST = (1, -1, 2, -2)
#: [a row or a column][whether towards higher coordinates]
_ALONG = ((int(Buttons.LEFT), int(Buttons.RIGHT)), (int(Buttons.DOWN), int(Buttons.UP)))
_A = int(Buttons.A)
#: One that lingers works at no more than this many times the usual delays. It waits until so much
#: of its fuse has gone for each time that they were to be multiplied, give or take this share.
_BRISK, _FUSE_A_LINE, _WHIM = 1.1, 14, 0.3
_LINGER_FRAMES = 8


class NineSteps(Script):
    """The script that all four original characters share."""

    first = "pick_board"
    wakes_on_turn = True
    style = (
        # The article says only that delays vary by step, so these are ours.
        Number("pick_kinds_delay", 16, 0, 600, "Frames before it picks what to collect"),
        Number("pick_line_delay", 8, 0, 600, "Frames before it picks where"),
        Number("go_to_line_delay", 8, 0, 600, "Frames before it moves there"),
        Number("decide_delay", 6, 0, 600, "Frames before its first motion"),
        Number("choose_motion_delay", 12, 0, 600, "Frames before each later one"),
        Number("short_fuse", 24, 0, 80, "Below this much of 80, it takes any line that it can"),
        Number("double_odds", 51, 0, 256, "Of 256: the chance, at each look, of trying a double"),
        # With four Yoshi cookies in line and a harmful window, it tries these in order.
        Number("fires_when_blind", 0, 0, 1, "1: under Blind it fires a harmful window"),
        Number("switches", 1, 0, 1, "1: it leaves a harmful window for its spare kind"),
        Number("fire_odds", 0, 0, 256, "Of 256: the chance, each frame, of firing it anyway"),
        Number("retry_odds", 0, 0, 256, "Of 256: the chance of picking again, and then firing it"),
        Number(
            "lingers", 0, 0, 1, "1: a slow level works briskly, and then puts off the last move"
        ),
        Number("sees_through_blind", 1, 0, 1, "1: Blind hides nothing from it, as in the original"),
    )

    def __init__(self) -> None:
        super().__init__()
        #: Whether it is working the rival's board, to make a slave fire a harmful window.
        self.reversing = False
        self.target: int | None = None
        self.spare: int | None = None
        #: The line that it is filling: ROW or COLUMN, and which one.
        self.line: tuple[int, int] | None = None
        self.first_attempt = True
        self.destination = 0
        #: With four in line, it lingers until its fuse has burnt down to this.
        self.finish_at = float(FULL_FUSE)

    def enter(self, step: Callable[[Table], None], reason: str) -> None:
        super().enter(step, reason)
        if self._lingers:
            self.delay = round(self.delay * _BRISK / self.delay_scale)

    def guard(self, table: Table) -> None:
        work = self._work(table)
        if self.step == "pick_board":
            return
        if work.phase >= Phase.CLEAR:
            self.jump(self.pick_board, "a line has cleared")
        elif work.panic or table.own.slave:
            self.jump(self.pick_board, "it has lost control of the board")
        elif self.reversing and not table.rival.slave:
            self.jump(self.pick_board, "the rival is free again")

    def pick_board(self, table: Table) -> None:
        own, rival = table
        self.pad, self.target, self.spare, self.line = 0, None, None, None
        if own.phase != Phase.IDLE or own.slave or (rival.slave and rival.phase != Phase.IDLE):
            self.sleep()
            return
        self.reversing = (
            _reversal_is_worthwhile(rival)
            and not own.panic
            and own.fuse >= self.numbers["short_fuse"]
            and self._cells(rival).count(YOSHI) >= SIDE
        )
        reason = "its slave can be made to fire" if self.reversing else "it works its own board"
        self.enter(self.pick_kinds, reason)

    def pick_kinds(self, table: Table) -> None:
        if self._drops_reversal(table) or self.wait():
            return
        self.first_attempt = True
        self.target, self.spare = YOSHI, None
        self.finish_at = FULL_FUSE
        if self.reversing:
            self.enter(self.pick_line, "a reversal needs Yoshi cookies")
            return
        if self._lingers:
            whim = 1 + _WHIM * (2 * self.rng.random() - 1)
            self.finish_at -= _FUSE_A_LINE * self.delay_scale * whim
        cells = self._cells(table.own)
        *_, second, self.target = sorted(range(YOSHI + 1), key=cells.count)  # ties to the later
        if second != YOSHI and cells.count(second) >= SIDE:
            self.spare = second
        self.enter(self.pick_line, f"{NAMES[self.target]} is its commonest kind")

    def pick_line(self, table: Table) -> None:
        if self._drops_reversal(table) or self.wait():
            return
        cells = self._cells(self._work(table))
        lines = [(way, index) for way in (ROW, COLUMN) for index in range(SIDE)]
        self.line = max(reversed(lines), key=lambda line: sum(self._targets(cells, *line)))
        self.enter(self.go_to_line, f"{self.notes()['build line']} has the most")

    def go_to_line(self, table: Table) -> None:
        if self._drops_reversal(table) or self.wait():
            return
        way, index = self._line()
        offset = (index - self._work(table).cursor[1 - way]) % SIDE
        if offset:
            self.pad = _ALONG[1 - way][offset <= SIDE // 2]
            self.sleep()
            return
        self.pad = 0
        self.enter(self.decide, "its cursor is on the line")

    def decide(self, table: Table) -> None:
        if self._drops_reversal(table):
            return
        if not self._work(table).at_rest:
            self.pad = 0
            return
        if self.wait():
            return
        targets = self._targets(self._cells(self._work(table)), *self._line())
        if sum(targets) == SIDE - 1 and table.own.fuse > self.finish_at:
            self.pad, self.delay = 0, _LINGER_FRAMES
        elif reason := self._reason_to_go_on(table.own, sum(targets)):
            self.enter(self.choose_motion, reason)
        elif self.target == YOSHI:
            self._face_harmful_window(table.own)
        elif self._roll("double_odds"):
            # Once the line across the gap clears, these four will span the board and clear too.
            self.line = (1 - self._line()[0], targets.index(False))
            self.target, self.spare = self.spare, None
            self.enter(self.go_to_line, "it leaves four in line, to try a double")
        else:
            self.enter(self.choose_motion, "it passes up a double")

    def choose_motion(self, table: Table) -> None:
        if self._drops_reversal(table):
            return
        work, (way, index) = self._work(table), self._line()
        cells, here = self._cells(work), work.cursor[way]
        along, across = self._targets(cells, way, index), self._targets(cells, 1 - way, here)
        supplied = [sum(self._targets(cells, 1 - way, at)) > along[at] for at in range(SIDE)]
        if supplied[here] and along[here] and not all(along):
            slides = next(n for n in _NEAREST_FIRST if not along[(here - n) % SIDE])
            self.pad = _A | _ALONG[way][slides > 0]
            self.jump(self.slide_line, "a gap has to come under the cursor")
        elif supplied[here] and not along[here]:
            slides = next(n for n in _NEAREST_FIRST if across[(index - n) % SIDE])
            self.pad = _A | _ALONG[1 - way][slides > 0]
            self.jump(self.pull_in, "there is one to pull into this gap")
        elif steps := next((n for n in _NEAREST_FIRST if supplied[(here + n) % SIDE]), 0):
            self.destination, self.pad = (here + steps) % SIDE, _ALONG[way][steps > 0]
            self.jump(self.go_along, "there is none to pull in here")
        else:
            self.jump(self.pick_board, "there is none to pull in anywhere")

    def slide_line(self, table: Table) -> None:
        self._hold_until(not self._on_target(table), "a gap is under the cursor")

    def go_along(self, table: Table) -> None:
        here = self._work(table).cursor[self._line()[0]]
        self._hold_until(here == self.destination, "it has arrived")

    def pull_in(self, table: Table) -> None:
        self._hold_until(self._on_target(table), "one more is in the line")

    def notes(self) -> Mapping[str, str]:
        return {
            "board": "the rival's" if self.reversing else "its own",
            "target": "none" if self.target is None else NAMES[self.target],
            "spare": "none" if self.spare is None else NAMES[self.spare],
            "build line": f"{('row', 'column')[self.line[0]]} {self.line[1]}"
            if self.line
            else "none",
        }

    @property
    def _lingers(self) -> bool:
        """Never at the original's two difficulties. Slow steps would burn a short fuse out so often
        that its games were a gamble, whatever the rival's level."""
        return bool(self.numbers["lingers"]) and self.delay_scale > _BRISK

    def _reason_to_go_on(self, own: Side, count: int) -> str:
        """Why it simply goes on filling the line. Otherwise it has a choice to make."""
        plain = self.target != YOSHI
        reasons = (
            (count < SIDE - 1, "fewer than four are in line"),
            (self.reversing, "it is a reversal"),
            (own.score == POINTS_TO_WIN - 1, "one more line wins"),
            (own.fuse < self.numbers["short_fuse"], "its fuse is short"),
            (plain and own.blind, "it tries no double under Blind"),
            (plain and self.spare is None, "it has no spare kind for a double"),
            (not plain and not self.first_attempt, "it is tired of waiting"),
            (not plain and not is_harmful(own.window), "its window is safe to fire"),
        )
        return next((reason for holds, reason in reasons if holds), "")

    def _face_harmful_window(self, own: Side) -> None:
        if own.blind and self.numbers["fires_when_blind"]:
            self.enter(self.choose_motion, "it is blind, and fires a harmful window")
        elif self.spare is not None and self.numbers["switches"]:
            self.target, self.spare = self.spare, None
            self.enter(self.pick_line, "its window is harmful, so it takes its spare kind")
        elif self._roll("fire_odds"):
            self.enter(self.choose_motion, "it will not wait, and fires a harmful window")
        elif self._roll("retry_odds"):
            self.first_attempt = False
            self.enter(self.pick_line, "it gives up waiting for a better window")
        else:
            self.pad = 0

    def _drops_reversal(self, table: Table) -> bool:
        """The time left on the slave's window is never considered, so this can come half way."""
        dropped = self.reversing and not _reversal_is_worthwhile(table.rival)
        if dropped:
            self.jump(self.pick_board, "the reversal is no longer worthwhile")
        return dropped

    def _hold_until(self, done: bool, reason: str) -> None:
        if not done:
            self.sleep()
            return
        self.pad = 0
        self.jump(self.decide, reason)

    def _roll(self, name: str) -> bool:
        """A byte is drawn only where there is any doubt."""
        odds = self.numbers[name]
        return odds >= 256 or (odds > 0 and self.rng.below(256) < odds)

    def _work(self, table: Table) -> Side:
        return table.rival if self.reversing else table.own

    def _line(self) -> tuple[int, int]:
        assert self.line is not None
        return self.line

    def _cells(self, side: Side) -> bytes:
        return side.cells if self.numbers["sees_through_blind"] else side.visible

    def _targets(self, cells: bytes, way: int, index: int) -> list[bool]:
        """Which cells of a line hold the target."""
        line = cells[index::SIDE] if way == COLUMN else cells[SIDE * index : SIDE * (index + 1)]
        return [kind == self.target for kind in line]

    def _on_target(self, table: Table) -> bool:
        work = self._work(table)
        x, y = work.cursor
        return self._cells(work)[SIDE * y + x] == self.target


def _reversal_is_worthwhile(rival: Side) -> bool:
    free_to_use = rival.slave > 0 and not rival.panic
    return free_to_use and rival.score < POINTS_TO_WIN - 1 and not is_good(rival.window)
