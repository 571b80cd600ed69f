"""Splitting PDN text into games, and each into tags and move words. No rule of checkers is here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

MOST_NESTING = 64
MOST_MOVES = 10_000
_MOST_TAGS = 200

# Each part stops at a bound, or at the next of its own openers, so that reading takes linear time.
_TOKEN = re.compile(
    r"""
    \s+ | %[^\n]*
  | (?P<tag> \[[ \t]* (?P<name>\w{1,80}) [ \t]*
            ["“] (?P<value>(?:\\.|[^\\\n]){0,1000}?) ["”] [ \t]*\] )
  | (?P<comment> \{ (?:(?!\n\[\w{1,80}\ ")[^{}])*+ \} )
  | (?P<end> (?<![^\s.)}\]])\* | (?:1/2[-\u2013]1/2|½[-\u2013]½|[012][-\u2013][012])(?![0-9x\-]) )
  | (?P<number> [0-9]{1,5}[ \t]?(?:\.+|…) | \.+ )
  | (?P<move> [0-9]{1,2} (?:[ \t]?[-xX:\u00d7\u2013][ \t]?[0-9]{1,2}(?![0-9.])){1,20}
            | [0-9]{1,2} (?:[-xX][0-9]{1,2}(?![0-9])){1,20} )
  | (?P<mark> [!?*]+ | \$[0-9]+ | \([!?]+\) )
  | (?P<open> \( ) | (?P<close> \) )
  | (?P<stray> [\[\]{}] )
  | (?P<prose> [^\s\[\]{}()]+ )
    """,
    re.VERBOSE,
)
_NEXT_GAME = re.compile(r'\n[ \t]*\n[ \t]*(?=\[\w{1,80} ")|\n(?=\[Event ")')
_STRAYS = {
    "{": "a comment is not closed, or has another inside it",
    "}": "there is a } with no comment to close",
    "[": 'a tag is not of the form [Name "text"]',
    "]": "there is a ] with no tag to close",
}


@dataclass
class Written:
    """One game, as it is written."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    #: (text, line) of each move of the main line.
    moves: list[tuple[str, int]] = field(default_factory=list)
    #: The comments, marks and variations that follow each number of moves, as they were written.
    remarks: dict[int, list[str]] = field(default_factory=dict)
    #: (what, line) if the text is faulty. The rest of that game is then passed over.
    fault: tuple[str, int] | None = None


def split_games(text: str) -> Iterator[Written]:
    game, line, at = Written(0), 1, 0
    nesting = opened_at = tags_end = 0
    while token := _TOKEN.match(text, at):
        kind, start, at = token.lastgroup, token.start(), token.end()
        if kind == "tag":
            repeated = token["name"] in game.tags and text.count("\n", tags_end, start) > 1
            if game.moves or nesting or repeated:
                game.fault = ("a variation is not closed", line) if nesting else None
                yield game
                game, nesting = Written(0), 0
            game.tags[token["name"]], tags_end = re.sub(r'\\(["\\])', r"\1", token["value"]), at
        elif kind == "open":
            nesting, opened_at = nesting + 1, opened_at if nesting else start
        elif kind == "close" and nesting:
            nesting -= 1
            if not nesting:
                game.remarks.setdefault(len(game.moves), []).append(text[opened_at:at])
        elif kind == "move" and not nesting:
            game.moves.append((token[0], line))
        elif kind in ("comment", "mark") and not nesting:
            game.remarks.setdefault(len(game.moves), []).append(token[0])
        if kind in ("tag", "move", "stray", "open"):
            game.line = game.line or line

        if fault := _fault(kind, token[0], game, nesting):
            game.fault = (fault, line)
            following = _NEXT_GAME.search(text, at)
            at = following.end() if following else len(text)
        if fault or (kind == "end" and not nesting):
            if game.line:
                yield game
            game, nesting = Written(0), 0
        line += text.count("\n", start, at)
    if game.line:
        game.fault = ("a variation is not closed", line) if nesting else None
        yield game


def _fault(kind: str | None, word: str, game: Written, nesting: int) -> str:
    if kind == "stray":
        return _STRAYS[word]
    if nesting > MOST_NESTING:
        return f"variations are nested more than {MOST_NESTING} deep"
    if len(game.moves) > MOST_MOVES:
        return f"it has more than {MOST_MOVES:,} moves"
    return f"it has more than {_MOST_TAGS} tags" if len(game.tags) > _MOST_TAGS else ""
