"""The one-ply scorer that all six BASIC programs share. Their differences are numbers in a style.

It sees the board as they did: the computer at the top, x from the left, and y from the bottom. It
scores single hops, so the later hops of a jump have no say in the choice of the first.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from playertwo import Array, Candidate, Number, Scorer, Style
from playertwo.games.checkers import board
from playertwo.games.checkers.board import FIRST_MOVE, KINGS, LAX, SIDE, SQUARE_AT

Place = tuple[int, int]
#: What is on each occupied square: below 0 is the computer's, and 2 or -2 is a king.
Pieces = dict[Place, int]

_OWN_MAN, _OWN_KING, _ENEMY_KING = -1, -2, 2
_MAN_WAYS, _KING_WAYS = ((-1, -1), (1, -1)), ((-1, -1), (-1, 1), (1, -1), (1, 1))
_FIRST_MOVES = ("9-13", "10-14", "11-15", "12-16", "9-14", "10-15", "11-16")
#: By `random_opening`: the odds of each first move. The corrected versions redraw to one side.
_FIRST_ODDS = {1: (1,) * 7, 2: (5, 5, 5, 5, 4, 4, 4)}


def _weight(name: str, default: float, text: str) -> Number:
    return Number(name, default, -100, 100, text)


def _switch(name: str, text: str) -> Number:
    return Number(name, 0, 0, 1, f"1: {text}")


class BasicScorer(Scorer):
    """Scores each move as the BASIC programs do, without looking ahead."""

    style = (
        _weight("jump", 5.0, "The hop is a jump. Nothing else makes it take one"),
        _weight("crown", 2.0, "A man reaches the far row"),
        _weight("leaves_back_row", -2.0, "A piece leaves its home row"),
        _weight("leaves_bridge", 0.0, "More, if it leaves the first or third square of that row"),
        _weight("edge", 1.0, "It lands at the side"),
        _weight("support", 1.0, "For each of its own pieces diagonally ahead of where it lands"),
        _weight("danger", -2.0, "For each enemy there that could then take it"),
        _weight("king_threat", 0.0, "For each enemy king behind that could"),
        _switch("scan_descending", "columns are tried from right to left, which decides ties"),
        _switch("edge_typo", "leaving the far row counts as an edge, and the left side does not"),
        _switch("one_neighbour", "support and danger count only from the left edge"),
        _switch("copies_on_crowning", "a piece that reaches the far row also stays behind"),
        _switch("king_stops", "a king never goes on with a jump"),
        _switch("man_goes_on_left", "a man goes on with a jump only to the left"),
        _switch("crowned_goes_on", "a man that a jump crowns goes on as a king"),
        Number(
            "random_opening", 0, 0, 2, "Its first move is 0 scored, 1 random, 2 unevenly random"
        ),
    )

    def __init__(self, legal_moves: Callable[[Array], Sequence[int]]) -> None:
        self._legal_moves = legal_moves

    def score(self, state: Array, style: Style, random: Callable[[], float]) -> list[Candidate]:
        legal, side = self._legal_moves(state), int(state[SIDE])
        if state[FIRST_MOVE] and style["random_opening"]:
            return _random_opening(legal, _FIRST_ODDS[int(style["random_opening"])], random())
        pieces, found = pieces_of(state), []
        scan = sorted(pieces, reverse=bool(style["scan_descending"]))
        for start in (place for place in scan if pieces[place] < 0):
            for end in _hops(pieces, start):
                terms = hop_terms(pieces, start, end, style)
                moves = [m for m in _routes(pieces, (start, end), style, side, False) if m in legal]
                if state[LAX]:
                    own = next(_routes(pieces, (start, end), style, side, True))
                    moves = [own, *(move for move in moves if move != own & ~board.COPIES)]
                value = sum(terms.values())
                found += [Candidate(m, value, (m,), terms, fault_in(m, legal)) for m in moves]
        return found


def pieces_of(state: Array) -> Pieces:
    side, kings = int(state[SIDE]), board.squares_of(int(state[KINGS]))
    return {
        place_seen(square, side): sign * (2 if square in kings else 1)
        for colour, sign in ((side, -1), (1 - side, 1))
        for square in board.squares_of(int(state[colour]))
    }


def place_seen(square: int, side: int) -> Place:
    """White sees the board turned half round, not mirrored: the scoring is lopsided."""
    x, row = board.place_of(33 - square if side else square)
    return x, 7 - row


def hop_terms(pieces: Pieces, start: Place, end: Place, style: Style) -> Mapping[str, float]:
    """All is read from the board before the hop, with the mover and its victim still in place."""
    (x, y), (u, v) = start, end

    def is_open(place: Place) -> bool:
        return _on_board(place) and (place not in pieces or place == start)

    counts = {
        "jump": abs(u - x) == 2,
        "crown": v == 0 and pieces[start] == _OWN_MAN,
        "leaves_back_row": y == 7,
        "leaves_bridge": y == 7 and x in (1, 5),
        "edge": u == 7 or (y if style["edge_typo"] else u) == 0,
        **dict.fromkeys(("support", "danger", "king_threat"), 0),
    }
    for across in (-1, 1):
        ahead, opposite = (u + across, v - 1), (u - across, v + 1)
        if _on_board(ahead) and (not style["one_neighbour"] or (u, across) == (1, -1)):
            counts["support"] += pieces.get(ahead, 0) < 0
            counts["danger"] += pieces.get(ahead, 0) > 0 and is_open(opposite)
            king_behind = _on_board(opposite) and pieces.get((u + across, v + 1)) == _ENEMY_KING
            counts["king_threat"] += king_behind and is_open((u - across, v - 1))
    return {name: style[name] * count for name, count in counts.items() if count and style[name]}


def after_jump(pieces: Pieces, start: Place, end: Place) -> Pieces:
    victim = ((start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
    rest = {place: piece for place, piece in pieces.items() if place not in (start, victim)}
    return {**rest, end: _OWN_KING if end[1] == 0 else pieces[start]}


def fault_in(move: int, legal: Sequence[int]) -> str:
    """What is illegal about a move, if anything."""
    route, routes = board.route_of(move), [board.route_of(each) for each in legal]
    faults = ["leaves a copy of itself behind"] if move & board.COPIES else []
    if not board.jumps_in(move) and route not in routes:
        faults.insert(0, "declines a compulsory jump")
    elif route not in routes:
        short = any(each[: len(route)] == route for each in routes)
        faults.insert(0, "stops its jump early" if short else "jumps on after being crowned")
    return "ILLEGAL: " + ", and ".join(faults) if faults else ""


def _on_board(place: Place) -> bool:
    return 0 <= place[0] < 8 and 0 <= place[1] < 8


def _hops(pieces: Pieces, start: Place) -> Iterator[Place]:
    for dx, dy in _KING_WAYS if pieces[start] == _OWN_KING else _MAN_WAYS:
        near, far = (start[0] + dx, start[1] + dy), (start[0] + 2 * dx, start[1] + 2 * dy)
        end = far if pieces.get(near, 0) > 0 else near
        if _on_board(end) and end not in pieces:
            yield end


def _routes(
    pieces: Pieces, route: tuple[Place, ...], style: Style, side: int, bugs: bool
) -> Iterator[int]:
    """The moves that begin with `route`, whose last hop is yet to be made, best first."""
    start, end = route[-2:]
    was_man, copies = (
        pieces[start] == _OWN_MAN,
        bugs and style["copies_on_crowning"] and end[1] == 0,
    )
    stops = copies or abs(end[0] - start[0]) == 1
    if was_man and end[1] == 0:
        stops = stops or not (bugs and style["crowned_goes_on"])
    elif not was_man:
        stops = stops or (bugs and style["king_stops"] == 1)
    onward = []
    if not stops:
        after = after_jump(pieces, start, end)
        onward = [place for place in _hops(after, end) if abs(place[0] - end[0]) == 2]
        if bugs and style["man_goes_on_left"] and after[end] == _OWN_MAN:
            onward = [place for place in onward if place[0] < end[0]]
        onward.sort(key=lambda place: -sum(hop_terms(after, end, place, style).values()))
        for place in onward:
            yield from _routes(after, (*route, place), style, side, bugs)
    if not onward:
        squares = [SQUARE_AT[x, 7 - y] for x, y in route]
        move = board.move_along([33 - square for square in squares] if side else squares)
        yield move | (board.COPIES if copies else 0)


def _random_opening(legal: Sequence[int], odds: Sequence[int], luck: float) -> list[Candidate]:
    tickets = [name for name, count in zip(_FIRST_MOVES, odds, strict=True) for _ in range(count)]
    drawn = tickets[int(luck * len(tickets))]
    values = {move: float(board.move_name(move) == drawn) for move in legal}
    return [Candidate(m, value, (m,), {"random_opening": value}) for m, value in values.items()]
