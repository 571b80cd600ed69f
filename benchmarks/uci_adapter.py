"""Stockfish behind the lab's protocol, with its nodes as the one knob. python-chess referees."""

import json
import random
import shutil
import sys
from collections.abc import Sequence
from typing import Any

import chess
import chess.engine

MOST_NODES = 2000
OPENING_PLIES, MOST_PLIES = 4, 200
#: A game that reaches its limit goes to whoever leads by this much material.
WORTH, WINNING_LEAD = (
    {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9},
    3,
)


def start_engines() -> list[chess.engine.SimpleEngine]:
    """One for each side, so that neither gains from the other's transposition table."""
    command = shutil.which("stockfish") or "/usr/games/stockfish"
    engines = [chess.engine.SimpleEngine.popen_uci(command) for _ in range(2)]
    for engine in engines:
        engine.configure({"Hash": 1})
    return engines


def play(engines: Sequence[Any], seed: int, knobs: Sequence[dict[str, int]]) -> dict[str, Any]:
    board, luck, game = chess.Board(), random.Random(seed), object()
    while not board.is_game_over() and not board.is_repetition() and board.ply() < MOST_PLIES:
        seat = board.ply() % 2
        if board.ply() < OPENING_PLIES:
            board.push(luck.choice(list(board.legal_moves)))
        else:
            limit = chess.engine.Limit(nodes=int(knobs[seat]["nodes"]))
            skill = {"Skill Level": knobs[seat].get("skill", 20)}
            board.push(engines[seat].play(board, limit, game=game, options=skill).move)
    lead = sum(
        WORTH.get(p.piece_type, 0) * (1 if p.color else -1) for p in board.piece_map().values()
    )
    winner = None
    if board.is_checkmate():
        winner = 1 - board.ply() % 2
    elif board.ply() == MOST_PLIES and abs(lead) >= WINNING_LEAD:
        winner = int(lead < 0)
    return {"winner": winner, "frames": board.ply(), "checksum": board.fen()}


def main() -> None:
    engines = start_engines()
    nodes = {"name": "nodes", "easiest": 20, "hardest": MOST_NODES, "scale": "log"}
    print(json.dumps({"type": "hello", "protocol": 1, "seats": 2, "knobs": [nodes]}), flush=True)
    for request in map(json.loads, sys.stdin):
        result = play(engines, request["seed"], [player["knobs"] for player in request["players"]])
        print(json.dumps({"type": "result", "id": request["id"], **result}), flush=True)
    for engine in engines:
        engine.quit()


if __name__ == "__main__":
    main()
