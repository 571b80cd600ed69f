"""Games in Portable Draughts Notation, read and written."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any

from playertwo import Array, InputError, read_text
from playertwo.games.checkers import board, fen
from playertwo.games.checkers.board import BLACK, KINGS, SIDE, WHITE
from playertwo.games.checkers.pdn_syntax import FORCED, LONGEST_VALUE, Written, is_move, split_games
from playertwo.games.checkers.rules import RULES

MAX_BYTES = 64 * 1024 * 1024
_MOST_READINGS = 64
_LINE_WIDTH = 79
_START = fen.write(fen.parse(fen.START))
_OTHER_GAMES = {
    **{"0": "chess", "20": "international draughts", "22": "Italian draughts"},
    **{"23": "American pool", "24": "Spanish draughts", "25": "Russian draughts"},
    **{"26": "Brazilian draughts", "27": "Canadian draughts", "28": "Portuguese draughts"},
    **{"29": "Czech draughts", "30": "Turkish draughts", "31": "Thai draughts"},
    **{"40": "Frisian draughts", "41": "Spantsiretti"},
}
_WARNINGS = ("ambiguous_move", "man_on_crowning_row", "turned_board")


@dataclass(frozen=True)
class Problem:
    """Something wrong or doubtful in a PDN file, and where it is."""

    #: A fault: syntax, game_type, bad_fen, empty_fen, illegal_move or setup. Or a note:
    #: ambiguous_move, man_on_crowning_row or turned_board.
    kind: str
    line: int
    message: str
    #: For a move: its number from 1, its text, and the routes that fit the rest of the game.
    ply: int = 0
    token: str = ""
    routes: tuple[str, ...] = ()

    @property
    def is_fault(self) -> bool:
        """Otherwise the whole game was read, and this is only worth knowing."""
        return self.kind not in _WARNINGS


@dataclass(frozen=True)
class Record:
    """One game. After a fault, `moves` has those that came before it."""

    tags: Mapping[str, str]
    #: Whole routes, such as "11-15" and "9x18x27", from the position of any FEN tag.
    moves: tuple[str, ...]
    #: By the number of moves before them: comments, marks and variations, in PDN's own syntax.
    remarks: Mapping[int, Sequence[str]] = field(default_factory=dict)
    _: KW_ONLY
    # Where it was found, and what was wrong with it.
    number: int = field(default=1, compare=False)
    line: int = field(default=1, compare=False)
    moves_written: int = field(default=0, compare=False)
    problems: tuple[Problem, ...] = field(default=(), compare=False)

    def tag(self, name: str, default: str = "") -> str:
        return next((v for key, v in self.tags.items() if key.lower() == name.lower()), default)

    def positions(self) -> Iterator[Array]:
        """The state before each move, and then the last."""
        state = fen.parse(self.tag("FEN") or _START)
        yield state
        for name in self.moves:
            found = [move for move in RULES.moves(state) if board.move_name(move) == name]
            if not found:
                raise InputError(f"{name!r} is not a legal move in {fen.write(state)}")
            state = RULES.play_listed(state, found[0])
            yield state


def read_pdn(path: str | os.PathLike[str]) -> Iterator[Record]:
    """Each game of a file in turn. A bad one has `problems`, and the rest are still read."""
    number = 0
    for number, written in enumerate(split_games(read_text(Path(path), MAX_BYTES)), 1):
        yield _record(written, number)
    if not number:
        raise InputError(f"{path}: has no tags or moves, so it is not a PDN file")


def write_pdn(records: Iterable[Record]) -> str:
    """PDN 3.0: a jump is written by its ends unless that is ambiguous, and a game ends with `*`.

    Raises InputError for a record that would not be read back as it is.
    """
    return "\n".join(_write_faithfully(_in_standard_form(record)) for record in records)


def _record(written: Written, number: int) -> Record:
    moves, problems = _follow(written)
    return Record(
        tags=written.tags,
        moves=moves,
        remarks=written.remarks,
        number=number,
        line=written.line,
        moves_written=len(written.moves),
        problems=tuple(problems),
    )


def _follow(written: Written) -> tuple[tuple[str, ...], list[Problem]]:
    tags, line = Record(written.tags, ()), written.line
    kind = tags.tag("GameType", "21").partition(",")[0].strip() or "21"
    if kind != "21":
        name = _OTHER_GAMES.get(kind, "an unknown game")
        message = f"GameType {kind[:20]} is {name}; only 21, English draughts, is played here"
        return (), [Problem("game_type", line, message)]
    try:
        state = fen.parse(tags.tag("FEN") or _START)
    except InputError as error:
        return (), [Problem("bad_fen", line, str(error))]
    problems = []
    men = [int(state[colour] & ~state[KINGS]) for colour in (BLACK, WHITE)]
    if not state[BLACK] | state[WHITE]:
        problems.append(Problem("empty_fen", line, "the FEN has no pieces"))
    elif stuck := board.squares_of(men[BLACK] & board.BOTTOM_ROW | men[WHITE] & board.TOP_ROW):
        message = f"the man on {stuck[0]} stands on its crowning row"
        problems.append(Problem("man_on_crowning_row", line, message))
    is_turned = not tags.tag("FEN") and _has_first_player_below(state, written.moves)
    if is_turned:
        message = "its letters start from the first player's side, and are read so"
        problems.append(Problem("turned_board", line, message))
    moves = _read_moves(state, written.moves, is_turned, problems)
    if written.late_setup:
        message = "a setup command changes the position in mid-game; the rest is not read"
        problems.append(Problem("setup", written.late_setup, message))
    if written.fault:
        problems.append(Problem("syntax", written.fault[1], written.fault[0]))
    return moves, problems


def _squares(word: str, is_turned: bool) -> tuple[int, ...]:
    """In letters, a1 is square 29, on White's side. A light square is 0."""
    cells = re.findall(r"([a-h])([1-8])", word.lower())
    if not cells:
        return tuple(map(int, re.findall(r"\d+", word)))
    places = [(ord(letter) - ord("a"), int(rank)) for letter, rank in cells]
    numbers = [(8 - rank) * 4 + file // 2 + 1 if (file + rank) % 2 else 0 for file, rank in places]
    return tuple(33 - number if is_turned else number for number in numbers)


def _has_first_player_below(start: Array, words: list[tuple[str, int]]) -> bool:
    first = words[0][0] if words else ""
    return first[:1].isalpha() and is_move(first) and bool(_matching(start, _squares(first, True)))


def _read_moves(
    start: Array, words: list[tuple[str, int]], is_turned: bool, problems: list[Problem]
) -> tuple[str, ...]:
    """Follow every reading of the short jumps at once. Later moves kill the wrong ones."""
    readings: list[tuple[Array, Any]] = [(start, None)]  # a state, and a linked list of its moves
    doubts, illegal = [], []
    for ply, (word, line) in enumerate(words, 1):
        if not is_move(word):
            message = f"{word[:40]!r} cannot be read as a move"
            illegal.append(Problem("illegal_move", line, message, ply, word))
            break
        squares = _squares(word, is_turned)
        choices = [(state, past, _matching(state, squares)) for state, past in readings]
        if not any(found for _, _, found in choices):
            message = f"{word} is not a legal move in {fen.write(readings[0][0])}"
            illegal.append(Problem("illegal_move", line, message, ply, word))
            break
        doubts += [(ply, word, line)] * any(len(found) > 1 for _, _, found in choices)
        readings = [
            (RULES.play_listed(state, move), (past, move))
            for state, past, found in choices
            for move in found
        ]
        if len(readings) > _MOST_READINGS:  # keep one way to each position
            distinct = {
                state[: SIDE + 1].tobytes(): (state, past) for state, past in readings[::-1]
            }
            readings = list(distinct.values())[::-1][:_MOST_READINGS]
    games = [_unlinked(past) for _, past in readings]
    for ply, word, line in doubts:
        routes = tuple(sorted({game[ply - 1] for game in games}))
        why = "which alone fits what follows" if len(routes) == 1 else "though others fit too"
        message = f"{word} is ambiguous; read as {games[0][ply - 1]}, {why}"
        problems.append(Problem("ambiguous_move", line, message, ply, word, routes))
    problems += illegal
    return games[0]


def _matching(state: Array, squares: tuple[int, ...]) -> list[int]:
    """Files put x on plain steps, so only the squares count. Any in the middle may be left out."""
    routes = {move: board.route_of(move) for move in RULES.moves(state)}
    ends = {m: r for m, r in routes.items() if (r[0], r[-1]) == (squares[0], squares[-1])}
    exact = [move for move, route in ends.items() if route == squares]
    return exact or sorted(
        (move for move, route in ends.items() if _visits_in_order(route, squares)),
        key=routes.get,  # type: ignore[arg-type]
    )


def _visits_in_order(route: tuple[int, ...], squares: tuple[int, ...]) -> bool:
    rest = iter(route)
    return all(square in rest for square in squares)


def _unlinked(past: Any) -> tuple[str, ...]:
    names = []
    while past:
        past, move = past
        names.append(board.move_name(move))
    return tuple(reversed(names))


def _in_standard_form(record: Record) -> Record:
    """A tag is one line, and a `*` marks no move."""
    tags = {name: " ".join(value.splitlines()) for name, value in record.tags.items()}
    remarks = {}
    for made, written in record.remarks.items():
        found = []
        for remark in written:
            is_starred = re.fullmatch(r"[!?]*\*[!?*]*", remark)
            found += [remark.replace("*", ""), FORCED] if is_starred else [remark]
        if found:
            remarks[made] = [re.sub("\r\n?", "\n", remark) for remark in found if remark]
    return Record(tags, tuple(record.moves), remarks)


def _write_faithfully(record: Record) -> str:
    if not (record.tags or record.moves):
        raise InputError("a PDN game needs a tag or a move")
    text = _write(record)
    again = [_record(written, 1) for written in split_games(text)]
    if "\0" in text or again != [record]:
        part = "tags" if again and again[0].tags != record.tags else "moves or remarks"
        raise InputError(
            f"a game's {part} cannot be written as PDN. A tag has at most {LONGEST_VALUE:,} "
            "characters; a remark is one {comment}, (variation) or mark; and moves are legal"
        )
    return text


def _write(record: Record) -> str:
    lines = []
    for name, value in record.tags.items():
        if not re.fullmatch(r"\w{1,80}", name):
            raise InputError(f"{name!r} cannot be the name of a PDN tag")
        text = re.sub(r'["\\]', r"\\\g<0>", value)
        lines.append(f'[{name} "{text}"]')
    words, number = list(record.remarks.get(0, ())), 0
    for made, (name, state) in enumerate(zip(record.moves, record.positions(), strict=False), 1):
        route = name.split("x")
        if len(route) > 2 and len(_matching(state, (int(route[0]), int(route[-1])))) == 1:
            short = _matching(state, (int(route[0]), int(route[-1])))[0]
            name = f"{route[0]}x{route[-1]}" if board.move_name(short) == name else name
        if state[SIDE] == BLACK or made == 1:
            number += 1
            name = f"{number}{'.' if state[SIDE] == BLACK else '...'} {name}"
        remarks = list(record.remarks.get(made, ()))
        is_marked = remarks and re.fullmatch(r"[!?]+|\([!?]+\)", remarks[0])
        words += [name + (remarks.pop(0) if is_marked else ""), *remarks]
    lines.append("")
    for word in [*words, "*"]:
        if lines[-1] and len(lines[-1]) + len(word) >= _LINE_WIDTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join(lines) + "\n"
