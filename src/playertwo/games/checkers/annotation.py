"""Marking a game's mistakes with the engine."""

import dataclasses

from playertwo import rank_moves
from playertwo.games.checkers.board import QUIET
from playertwo.games.checkers.pdn import Record
from playertwo.games.checkers.rules import RULES

#: What a move has to lose to be a mistake, and a blunder. A man is 100.
MISTAKE, BLUNDER = 50, 150
_DECIDED = 600  # beyond this, either way, a game is as good as over


def annotate(record: Record, nodes: int) -> Record:
    """A copy with a mark and a comment on each mistake. Earlier remarks are kept."""
    remarks = {made: list(texts) for made, texts in record.remarks.items()}
    for made, (name, state) in enumerate(zip(record.moves, record.positions(), strict=False), 1):
        if len(RULES.moves(state)) == 1:
            continue
        position = state.copy()
        position[QUIET] = 0  # a draw has to be claimed, and these players played on
        ranking = rank_moves(RULES, position, nodes=nodes)
        values = [min(max(value, -_DECIDED), _DECIDED) for value in ranking.values]
        played = [RULES.move_name(move) for move in ranking.moves].index(name)
        loss = max(values) - values[played] if played < len(values) else 0
        if loss >= MISTAKE:
            line = " ".join(map(RULES.move_name, ranking.candidate(ranking.order()[0]).line[:5]))
            kept = remarks.setdefault(made, [])
            if not any(text[0] in "!?" for text in kept):
                kept.insert(0, "??" if loss >= BLUNDER else "?")
            kept.append(
                f"{{Loses {loss / 100:.1f} men at depth {ranking.depth}; better is {line}}}"
            )
    return dataclasses.replace(record, remarks=remarks)
