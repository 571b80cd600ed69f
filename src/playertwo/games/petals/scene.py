"""Petals in the arcade."""

from collections.abc import Mapping, Sequence
from typing import Any

from playertwo import Choice, Decision, Game, Number, Text
from playertwo.draw import Canvas, Scene, Tune, mix, theme
from playertwo.games.petals import art, board, values
from playertwo.games.petals.board import GARBAGE, SKIP, TARGETS
from playertwo.games.petals.board_picture import WIDE, BoardPicture, centre, draw_arrow
from playertwo.games.petals.game import PUZZLE, TURN_TRIAL, Petals
from playertwo.games.petals.puzzle import Puzzle, built_in
from playertwo.games.petals.seat import Seat

#: By the number of players: (left, top, width) of each board.
_PLACES = {1: ((60, 70, 580),), 2: ((32, 206, WIDE), (512, 206, WIDE))}
_BAR_Y, _BAR_REACH = 128, 430
_RUNNERS_UP = 3

_STEP = Tune((14,), 0.02, 0.05)
_PUSH = Tune((2, 9), 0.03, 0.12)
_SKIP = Tune((0, 5, 9, 12), 0.03, 0.12)
_BURST = Tune((7, 12, 16), 0.045)
_GARBAGE = Tune((3, -1, -5, -9), 0.05, 0.22)
_HIT = Tune((-5, -11, -17, -23), 0.09, 0.3)


class PetalsScene(Scene):
    """Draws the boards and the tug-of-war."""

    game: Petals
    how_to_play = (
        "Push a petal, and it slides until something stops it. If that is its own colour, both "
        "groups burst.",
        "A burst launches the petals beside it, which can burst in turn: a chain.",
        "Every move ripens the buds on the floor. A skip ripens them all at once. A full board "
        "loses.",
        "Against a rival, each petal that you burst pulls the bar your way, and a large enough "
        "lead takes one of their lives. Big bursts also send garbage, which a burst beside it "
        "destroys.",
    )
    controls = (
        ("Up Left Down Right", "move the cursor"),
        ("A + a direction", "push the petal"),
        ("B", "skip to the next wave"),
    )
    demo_players = ("yosoti@9", "daize@9")

    def __init__(self, game: Petals, names: Sequence[str]) -> None:
        super().__init__(game, names)
        self._places = _PLACES[game.seats]
        self._pictures = [BoardPicture(game, seat) for seat in range(game.seats)]
        self._puzzle = Puzzle.read(game.settings["puzzle"]) if game.mode == PUZZLE else None
        self._bar = self._then = 0.0
        self.observe()

    @classmethod
    def menu_options(
        cls, game: type[Game], seats: int, settings: Mapping[str, Any]
    ) -> Sequence[Choice | Number | Text]:
        options = {option.name: option for option in game.options}
        if seats == 2:
            return [options["lives"], options["goal"], options["spawners"]]
        mode = Choice("mode", TURN_TRIAL, (TURN_TRIAL, PUZZLE), "Go for a score, or solve a puzzle")
        if settings.get("mode") == PUZZLE:
            titles = tuple(built_in())
            return [mode, Choice("puzzle", titles[0], titles, "Easiest first")]
        turns = Choice("turns", "150", ("75", "150", "250", "500"), "The trial's length")
        return [mode, turns, options["spawners"]]

    def observe(self) -> None:
        for seat, picture in enumerate(self._pictures):
            before, shown = picture.me, picture.moment
            picture.observe(self.clock)
            self._announce(seat, before, picture.me)
            moment = picture.moment
            if moment and moment is not shown and moment.bursting:
                self.tunes.append(_BURST.up(2 * min(moment.chain - 1, 8)))
                for cell in sorted(moment.bursting):
                    self.effects.burst(*self._at(seat, cell), art.COLOURS[moment.blocks[cell]], 6)
                if moment.chain >= 2:
                    row = min(moment.bursting) // 8
                    middle = 8 * row + min(max(min(moment.bursting) % 8, 1), 6)
                    self.effects.say(f"Chain {moment.chain}", *self._at(seat, middle))
        lead = self._pictures[0].me.pull - self._pictures[-1].me.pull
        self._bar = lead + (self._bar - lead) * 0.85 ** (self.clock - self._then)
        self._then = self.clock

    def draw(self, canvas: Canvas) -> None:
        for seat, picture in enumerate(self._pictures):
            picture.draw(self._board(canvas, seat))
        if self.game.seats == 2:
            self._draw_bar(canvas)
            for seat, picture in enumerate(self._pictures):
                self._draw_player(canvas.moved(self._places[seat][0], 0), seat, picture.me)
        else:
            self._draw_solo_panel(canvas.moved(690, 60), self._pictures[0].me)
        self.effects.draw(canvas)

    def draw_mind(self, canvas: Canvas, seat: int, decision: Decision) -> None:
        cells = self._board(canvas, seat)
        for index in decision.order[1 : _RUNNERS_UP + 1]:
            if decision.ranking.moves[index] != SKIP:
                draw_arrow(cells, decision.ranking.moves[index], theme.DIM, 24)
        if decision.move == SKIP:
            cells.rect(WIDE / 2 - 50, -24, 100, 30, theme.WHITE, 15)
            cells.text("skip", WIDE / 2, -9, 18, theme.NIGHT, "centre")
        else:
            draw_arrow(cells, decision.move, theme.WHITE, 40)

    def result(self) -> str:
        first, last = self._pictures[0].me, self._pictures[-1].me
        if self.game.mode == TURN_TRIAL:
            return f"{super().result()}, with a score of {first.score:,}"
        if self.game.mode == PUZZLE:
            return super().result()
        return f"{super().result()}. Best chains: {first.best_chain} and {last.best_chain}"

    def _board(self, canvas: Canvas, seat: int) -> Canvas:
        left, top, width = self._places[seat]
        return canvas.fitted((left, top, width, width), (WIDE, WIDE))

    def _at(self, seat: int, cell: int) -> tuple[float, float]:
        (left, top, width), (x, y) = self._places[seat], centre(cell)
        return left + x * width / WIDE, top + y * width / WIDE

    def _announce(self, seat: int, before: Seat, now: Seat) -> None:
        if now.lives < before.lives:
            self.tunes.append(_HIT)
            x = 480 + (2 * seat - 1) * 330
            self.effects.burst(x, _BAR_Y, theme.BAD, 40)
            self.effects.say("Hit!", x, _BAR_Y + 50, theme.BAD)
        elif now.garbage_dropped > before.garbage_dropped:
            self.tunes.append(_GARBAGE)
        elif now.busy and not before.busy:
            self.tunes.append(_SKIP if now.move == SKIP else _PUSH)
        elif (now.x, now.y) != (before.x, before.y):
            self.tunes.append(_STEP)

    def _draw_bar(self, canvas: Canvas) -> None:
        match = self.game.match[0]
        unit = _BAR_REACH / match.first_goal
        reach = match.goal * unit
        knot = min(max(self._bar * unit, -reach), reach)
        canvas.rect(470 - _BAR_REACH, _BAR_Y - 15, 2 * _BAR_REACH + 20, 30, theme.PANEL, 15)
        canvas.rect(480 - reach, _BAR_Y - 9, reach + knot, 18, theme.SEATS[0])
        canvas.rect(480 + knot, _BAR_Y - 9, reach - knot, 18, theme.SEATS[1])
        for side in (-1, 1):
            canvas.rect(476 + side * reach, _BAR_Y - 22, 8, 44, theme.BAD, 4)
        canvas.circle(480 + knot, _BAR_Y, 21, theme.WHITE)
        canvas.text(str(abs(round(self._bar))), 480 + knot, _BAR_Y + 1, 19, theme.NIGHT, "centre")
        canvas.text("GOAL", 480, 44, 13, theme.DIM, "centre")
        canvas.text(str(match.goal), 480, 72, 30, anchor="centre")

    def _draw_player(self, canvas: Canvas, seat: int, me: Seat) -> None:
        colour, edge, inwards = theme.SEATS[seat], WIDE * seat, 1 - 2 * seat
        canvas.text(self.names[seat], edge, 40, 26, colour, ("left", "right")[seat], 360)
        for life in range(self.game.settings["lives"]):
            paint = theme.BAD if life < me.lives else theme.EDGE
            canvas.sprite(art.heart, (paint,), edge + inwards * (14 + 34 * life), 80, 28)
        if me.queue:
            urgency = 1 - me.queue_frames / values.QUEUE_FRAMES
            for rock in range(min(me.queue, 14)):
                canvas.sprite(art.block, (GARBAGE,), 14 + 25 * rock, 172, 24)
            canvas.text(f"+{me.queue}", WIDE, 172, 22, theme.BAD, "right")
            canvas.rect(0, 187, WIDE * (1 - urgency), 4, mix(theme.ACCENT, theme.BAD, urgency))
        figures = {
            "NEXT WAVE": self.game.boards[seat, board.CLOCK],
            "PETALS": me.petals,
            "BEST CHAIN": me.best_chain,
        }
        for column, (label, figure) in enumerate(figures.items()):
            x = WIDE * (2 * column + 1) / 6
            canvas.text(label, x, 656, 13, theme.DIM, "centre")
            canvas.text(str(figure), x, 686, 28, anchor="centre")

    def _draw_solo_panel(self, canvas: Canvas, me: Seat) -> None:
        state = self.game.boards[0]
        canvas.rect(0, 0, 230, 600, theme.PANEL, 18)
        canvas.text(self.names[0], 115, 36, 22, theme.SEATS[0], "centre", 206)
        if self._puzzle is None:
            figures = {
                "SCORE": f"{me.score:,}",
                "TURNS LEFT": max(self.game.settings["turns"] - me.growth_steps, 0),
                "NEXT WAVE": state[board.CLOCK],
                "BEST CHAIN": me.best_chain,
            }
            for row, (label, figure) in enumerate(figures.items()):
                canvas.text(label, 115, 120 + 116 * row, 14, theme.DIM, "centre")
                canvas.text(str(figure), 115, 158 + 116 * row, 38, anchor="centre", width=210)
            return
        canvas.text(self._puzzle.title, 115, 92, 22, theme.ACCENT, "centre", 210)
        canvas.text(self._puzzle.author, 115, 120, 14, theme.DIM, "centre", 210)
        canvas.text("CLEAR", 115, 176, 14, theme.DIM, "centre")
        kinds = [kind for kind in range(GARBAGE + 1) if state[TARGETS] >> kind & 1]
        for index, kind in enumerate(kinds):
            canvas.sprite(art.block, (kind,), 115 + 36 * (index - (len(kinds) - 1) / 2), 214, 34)
        canvas.text("PUSHES LEFT", 115, 280, 14, theme.DIM, "centre")
        for way, name in enumerate((*board.WAYS, "any way")):
            count, y = board.allowance(state, way), 324 + 52 * ((way + 1) % 5)
            canvas.text(name, 36, y, 20, theme.TEXT if count else theme.EDGE)
            canvas.text(str(count), 194, y, 28, theme.ACCENT if count else theme.EDGE, "right")
