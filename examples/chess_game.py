"""Chess on python-chess's own Board, which is changed in place. It needs: pip install chess"""

import chess

from playertwo import End, MutableRules, Number


class Chess(MutableRules):
    style = (Number("material", 1.0), Number("centre", 0.1))

    def start(self):
        return chess.Board()

    def turn(self, board):
        return 0 if board.turn == chess.WHITE else 1

    def moves(self, board):  # captures first, which makes the search quicker
        return sorted(board.legal_moves, key=board.is_capture, reverse=True)

    def make(self, board, move):
        board.push(move)

    def unmake(self, board, move):
        board.pop()

    def key(self, board):
        return board.epd()

    def outcome(self, board):
        end = board.outcome()
        return end and {chess.WHITE: 0, chess.BLACK: 1, None: End.DRAW}[end.winner]

    def features(self, board, seat):
        def lead(squares):
            mine = squares & board.occupied_co[chess.WHITE if seat == 0 else chess.BLACK]
            return 2 * mine.bit_count() - squares.bit_count()

        light = lead(board.pawns) + 3 * lead(board.knights | board.bishops)
        material = light + 5 * lead(board.rooks) + 9 * lead(board.queens)
        return {"material": material, "centre": lead(board.occupied & chess.BB_CENTER)}
