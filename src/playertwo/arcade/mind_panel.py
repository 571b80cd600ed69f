"""The overlay's panel: an opponent's mood, candidates, noise, terms and pad."""

from playertwo.core.buttons import Buttons
from playertwo.core.scorer import Candidate
from playertwo.core.script import Script
from playertwo.draw import Canvas, Colour, theme
from playertwo.opponent.decision import Decision
from playertwo.opponent.opponent import Opponent
from playertwo.opponent.wording import show_scores, show_values

WIDTH, HEIGHT = 290, 700
_LEFT, _RIGHT = 16, WIDTH - 16
_ROWS = 7
_MOST_TERMS = 6
_LOWEST_STEP = 546
_PAD = {
    Buttons.UP: (60, 622),
    Buttons.LEFT: (36, 646),
    Buttons.RIGHT: (84, 646),
    Buttons.DOWN: (60, 670),
}


class MindPanel:
    """Draws one opponent's latest decision."""

    def __init__(self, opponent: Opponent, name: str, colour: Colour):
        self._opponent, self._name, self._colour = opponent, name, colour
        self._explained: tuple[Decision, int, Candidate] | None = None

    def draw(self, canvas: Canvas, held: int | None) -> None:
        """`held` is None in a game that is played without a pad."""
        canvas.rect(0, 0, WIDTH, HEIGHT, theme.PANEL, 16)
        canvas.text(self._name, _LEFT, 28, 22, self._colour, width=WIDTH - 32)
        if held is not None:
            _draw_pad(canvas, held, self._colour)
        if script := self._opponent.script:
            _draw_script(canvas, script)
            return
        decision = self._opponent.decision
        if decision is None:
            canvas.text("No decision yet", _LEFT, 66, 15, theme.DIM)
            return
        limits = decision.limits
        late = f", {self._opponent.late} late" if self._opponent.late else ""
        taps = "" if held is None else f", taps every {limits.tap_frames}"
        depth = f"depth {decision.ranking.depth}, " if decision.ranking.depth else ""
        search = f"{depth}{decision.nodes:,} nodes{late}"
        facts = {
            "Mood": decision.mood or "calm",
            "Noise": f"{limits.noise:.3f}" if limits.noise else "none",
            "Pace": f"waits {limits.delay_frames}{taps}",
            "Search": search if decision.nodes else "none",
        }
        for row, (label, fact) in enumerate(facts.items()):
            moody = label == "Mood" and decision.mood
            canvas.text(label, _LEFT, 62 + 22 * row, 14, theme.DIM)
            canvas.text(
                fact, _RIGHT, 62 + 22 * row, 14, theme.ACCENT if moody else theme.TEXT, "right", 200
            )
        self._draw_candidates(canvas.moved(0, 168), decision)
        self._draw_terms(canvas.moved(0, 412), decision)

    def _draw_candidates(self, canvas: Canvas, decision: Decision) -> None:
        ranking, noisy = decision.ranking, decision.noisy
        chosen = decision.chosen
        shown = [index for index in decision.order[:_ROWS] if index < len(ranking.values)]
        if chosen not in shown and chosen < len(ranking.values):
            shown[-1] = chosen
        columns = {"VALUE": show_scores(decision, shown)}
        if noisy:
            columns["NOISY"] = show_scores(decision, shown, noisy=True)
        if ranking.odds:
            columns["ODDS"] = [f"{ranking.odds[index]:.0%}" for index in shown]
        canvas.text(f"MOVES: {len(ranking.moves)}", _LEFT, 0, 12, theme.DIM)
        passed_over = decision.order[: decision.order.index(chosen)]
        colours = []
        for row, index in enumerate(shown):
            y = 28 + 28 * row
            if index == chosen:
                canvas.rect(8, y - 13, WIDTH - 16, 26, theme.EDGE, 8)
            colours.append(theme.BAD if index in passed_over else theme.TEXT)
            name = decision.rules.move_name(ranking.moves[index])
            canvas.text(name, _LEFT, y, 15, colours[-1], width=264 - 80 * len(columns))
        for column, (heading, texts) in enumerate(reversed(columns.items())):
            x = _RIGHT - 80 * column
            canvas.text(heading, x, 0, 12, theme.DIM, "right")
            for row, text in enumerate(texts):
                canvas.text(text, x, 28 + 28 * row, 15, colours[row], "right")
        if passed_over:
            canvas.text("Red: out of reach", _LEFT, 220, 12, theme.BAD)

    def _draw_terms(self, canvas: Canvas, decision: Decision) -> None:
        known = self._explained
        if known is None or known[0] is not decision or known[1] != decision.chosen:
            index = decision.chosen
            known = self._explained = (decision, index, decision.ranking.candidate(index))
        candidate = known[2]
        line = "  then  ".join(map(decision.rules.move_name, candidate.line))
        canvas.text("WHY", _LEFT, 0, 12, theme.DIM)
        canvas.text(line, _RIGHT, 0, 13, theme.ACCENT, "right", 220)
        terms = list(candidate.terms.items())[:_MOST_TERMS]
        texts = show_values([value for _, value in terms])
        if candidate.score and candidate.score.proved:
            texts[:1] = show_scores(decision, [decision.chosen])
        for row, ((name, _), text) in enumerate(zip(terms, texts, strict=True)):
            canvas.text(name.replace("_", " "), _LEFT, 28 + 25 * row, 15, theme.DIM, width=160)
            canvas.text(text, _RIGHT, 28 + 25 * row, 15, anchor="right")


def _draw_script(canvas: Canvas, script: Script) -> None:
    y = 62.0
    for label, fact in {"step": script.step, "wait": script.delay, **script.notes()}.items():
        canvas.text(label.capitalize(), _LEFT, y, 14, theme.DIM)
        canvas.text(str(fact).replace("_", " "), _RIGHT, y, 14, anchor="right", width=170)
        y += 22
    canvas.text("LATEST STEPS", _LEFT, y + 16, 12, theme.DIM)
    y += 44
    for age, transition in enumerate(reversed(script.transitions)):
        if y > _LOWEST_STEP:
            break
        colour = theme.TEXT if age else theme.ACCENT
        canvas.text(transition.step.replace("_", " "), _LEFT, y, 15, colour, width=WIDTH - 32)
        y = canvas.paragraph(transition.reason[:80], _LEFT, y + 19, WIDTH - 32, 13) + 8


def _draw_pad(canvas: Canvas, held: int, lit: Colour) -> None:
    canvas.rect(12, 600, WIDTH - 24, 92, theme.NIGHT, 30)
    for button, (x, y) in _PAD.items():
        canvas.rect(x + 4, y - 12, 24, 24, lit if held & button else theme.EDGE, 5)
    for button, x in ((Buttons.B, 178), (Buttons.A, 232)):
        canvas.circle(x, 646, 21, lit if held & button else theme.EDGE)
        canvas.text(str(button.name), x, 647, 18, theme.NIGHT, "centre")
