"""Splitting PDN text into games, and each into tags and move words. No rule of checkers is here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

MOST_NESTING = 64
MOST_MOVES = 10_000
LONGEST_VALUE = 1000
#: PDN 3.0 writes this in place of a `*` after a forced move.
FORCED = "$7"
_MOST_TAGS = 200

# Word processors put in other dashes and crosses, and spaces that cannot be seen.
_DASH = r"(?:--?|[\u00ad\u2010-\u2015\u2212\uff0d])"
_CROSS = r"[xX:\u00d7\u0445\u0425\u2715\u2716]"
_UNSEEN = r"\u200b-\u200f\u2060\ufeff"
_GAP = rf"(?:[^\S\n]|[{_UNSEEN}]){{0,2}}"
_JOIN = rf"(?:{_DASH}|{_CROSS})"
_LETTERS = r"[a-hA-H][1-8]"
_TO = rf"{_GAP}{_DASH}{_GAP}"
_RESULT = rf"1/2{_TO}1/2|½{_TO}½|0{_TO}[012]|1{_TO}[01]|2{_TO}0"

# Each part stops at a bound, or at the next of its own openers, so that reading takes linear time.
_TOKEN = re.compile(
    rf"""
    [\s{_UNSEEN}]+ | %[^\n]*
  | (?P<tag> \[{_GAP} (?P<name>\w{{1,80}}) \s{{0,9}}
            (?: " (?P<value>(?:\\.|[^\\\n]){{0,{LONGEST_VALUE}}}?) "
              | ["“”„] (?P<typeset>[^\n]{{0,{LONGEST_VALUE}}}?) ["“”] ) [ \t]*\] )
  | (?P<comment> \{{ (?:(?!\n\[\w{{1,80}}\ ")[^{{}}])*+ \}} )
  | (?P<setup> /\s{{0,9}} FEN \s{{0,9}} ["“] (?P<fen>[^"”/\n]{{0,{LONGEST_VALUE}}}) ["”]
            \s{{0,9}}/ )
  | (?P<result> (?:{_RESULT}) (?![0-9]|{_JOIN}[0-9]) )
  | (?P<star> \* )
  | (?P<number> [0-9]{{1,5}}[ \t]?(?:\.+|…) | \.+ | … )
  | (?P<move> [0-9]{{1,2}} (?:{_GAP}{_JOIN}{_GAP}[0-9]{{1,2}}(?![0-9.])){{1,20}}
            | [0-9]{{1,2}} (?:{_JOIN}[0-9]{{1,2}}(?![0-9])){{1,20}}
            | {_LETTERS} (?:(?:{_GAP}{_JOIN}{_GAP})?{_LETTERS}(?![0-9])){{1,20}} )
  | (?P<mark> [!?]+ | \$[0-9]+ | \([!?]+\) )
  | (?P<open> \( ) | (?P<close> \) )
  | (?P<stray> [\[\]{{}}] )
  | (?P<prose> [^\s\[\]{{}}()*]+ )
    """,
    re.VERBOSE,
)
#: After a `*` that touches a move, these show that it ends the game and does not mark the move.
_NEW_GAME = re.compile(r"(?:\s|%[^\n]*)*+(?:\Z|\[|/|0*1[ \t]?\.(?!\.))")
_A_MOVE_FOLLOWS = re.compile(rf"[\s)]*+\w{{1,2}}{_GAP}{_JOIN}")
_LIKE_A_MOVE = re.compile(r"\d{1,2}[^\d]{1,3}\d{1,2}(?!\d)|\d{1,2}[-x]|[a-h]\d")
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
    #: (text, line) of each move of the main line, and of each word that may be a mistyped one.
    moves: list[tuple[str, int]] = field(default_factory=list)
    #: The comments, marks and variations that follow each number of moves, as they were written.
    remarks: dict[int, list[str]] = field(default_factory=dict)
    #: (what, line) if the text is faulty. The rest of that game is then passed over.
    fault: tuple[str, int] | None = None
    #: The line of a setup command that follows a move. The later moves are passed over.
    late_setup: int = 0

    def tag_name(self, name: str) -> str:
        """As this game spells it."""
        return next((each for each in self.tags if each.lower() == name.lower()), name)


def split_games(text: str) -> Iterator[Written]:
    game, line, at = Written(0), 1, 0
    nesting = opened_at = tags_end = 0
    previous: str | None = None
    while token := _TOKEN.match(text, at):
        kind, start, at = _kind_of(token, game, previous), token.start(), token.end()
        previous = kind or previous
        if kind == "tag":
            repeated = token["name"] in game.tags and text.count("\n", tags_end, start) > 1
            if game.moves or nesting or repeated:
                game.fault = ("a variation is not closed", line) if nesting else None
                yield game
                game, nesting = Written(0), 0
            value = token["typeset"] if token["value"] is None else token["value"]
            game.tags[token["name"]], tags_end = re.sub(r'\\(["\\])', r"\1", value), at
        elif kind == "open":
            nesting, opened_at = nesting + 1, opened_at if nesting else start
        elif kind == "close" and nesting:
            nesting -= 1
            if not nesting:
                game.remarks.setdefault(len(game.moves), []).append(text[opened_at:at])
        elif not nesting:
            _add(game, kind, token, line)
        if kind in ("tag", "move", "setup", "stray", "open"):
            game.line = game.line or line

        if fault := _fault(kind, token[0], game, nesting):
            game.fault = (fault, line)
            following = _NEXT_GAME.search(text, at)
            at = following.end() if following else len(text)
        if fault or (kind in ("result", "star") and not nesting):
            if game.line:
                yield game
            game, nesting = Written(0), 0
        line += text.count("\n", start, at)
    if game.line:
        game.fault = ("a variation is not closed", line) if nesting else None
        yield game


def is_move(word: str) -> bool:
    token = _TOKEN.fullmatch(word)
    return token is not None and token.lastgroup == "move"


def _kind_of(token: re.Match[str], game: Written, previous: str | None) -> str | None:
    """A `*` and a bare word each have two meanings."""
    kind, text = token.lastgroup, token.string
    if kind == "star" and previous in ("move", "mark") and not text[token.start() - 1].isspace():
        return "star" if _NEW_GAME.match(text, token.end()) else "forced"
    if kind == "prose" and _may_be_a_move(token, len(game.moves), previous == "number"):
        return "move"
    return kind


def _may_be_a_move(token: re.Match[str], made: int, is_numbered: bool) -> bool:
    """Among the moves, any word with a digit may be one; but not a year, or a move's number."""
    word = token[0].rstrip(".,;:")
    if not (made or is_numbered):
        return bool(_LIKE_A_MOVE.fullmatch(word))
    if re.fullmatch(r"(1[6-9]|20)(3[3-9]|[4-9]\d|00)", word):
        return False
    is_next_number = word in (str(made // 2 + 1), str((made + 1) // 2 + 1)) and not is_numbered
    if is_next_number and _A_MOVE_FOLLOWS.match(token.string, token.end()):
        return False
    return any(map(str.isdigit, word))


def _add(game: Written, kind: str | None, token: re.Match[str], line: int) -> None:
    """A token of the main line."""
    if kind == "result":
        halves = re.findall(r"1/2|\d", token[0].replace("½", "1/2"))
        game.tags.setdefault(game.tag_name("Result"), "-".join(halves))
    elif kind == "setup" and not game.moves:
        game.tags[game.tag_name("FEN")] = token["fen"]
    elif kind == "setup" or game.late_setup:
        game.late_setup = game.late_setup or line
    elif kind == "move":
        game.moves.append((token[0], line))
    elif kind in ("comment", "mark", "forced"):
        game.remarks.setdefault(len(game.moves), []).append(
            FORCED if kind == "forced" else token[0]
        )


def _fault(kind: str | None, word: str, game: Written, nesting: int) -> str:
    if kind == "stray":
        return _STRAYS[word]
    if nesting > MOST_NESTING:
        return f"variations are nested more than {MOST_NESTING} deep"
    if len(game.moves) > MOST_MOVES:
        return f"it has more than {MOST_MOVES:,} moves"
    return f"it has more than {_MOST_TAGS} tags" if len(game.tags) > _MOST_TAGS else ""
