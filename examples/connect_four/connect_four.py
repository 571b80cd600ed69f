"""Connect Four in its own pygame loop, with three characters and a slider.

python connect_four.py    Click a column. Tab changes the character, and Left and Right its level.
"""

from playertwo import End, Number, Opponent, Rules

# A board is 42 letters, in rows from the top. A line is a slice of four of them.
WAYS = {1: range(4), 6: range(3, 7), 7: range(7), 8: range(4)}  # step: columns it can start in
LINES = [slice(i, i + 4 * s, s) for s in WAYS for i in range(42 - 3 * s) if i % 7 in WAYS[s]]


class ConnectFour(Rules):
    style = (Number("attack", 1.0), Number("danger", -1.0), Number("centre", 2.0))

    def start(self):
        return "." * 42

    def turn(self, board):
        return board.count("X") - board.count("O")

    def moves(self, board):
        return [column for column in (3, 2, 4, 1, 5, 0, 6) if board[column] == "."]

    def play(self, board, column):
        cell = column + 7 * board[column::7].rindex(".")
        return board[:cell] + "XO"[self.turn(board)] + board[cell + 1 :]

    def outcome(self, board):
        lines = [board[line] for line in LINES]
        winner = 0 if "XXXX" in lines else 1 if "OOOO" in lines else None
        return End.DRAW if winner is None and "." not in board else winner

    def features(self, board, seat):
        mine, theirs, lines = "XO"[seat], "OX"[seat], [board[line] for line in LINES]
        attack = sum(line.count(mine) ** 2 for line in lines if theirs not in line)
        danger = sum(line.count(theirs) ** 2 for line in lines if mine not in line)
        return {"attack": attack, "danger": danger, "centre": board[3::7].count(mine)}

    # The rest of the class is optional: it is for `playertwo play`.

    def show(self, board):
        return "\n".join(" ".join(board[i : i + 7]) for i in range(0, 42, 7)) + "\n0 1 2 3 4 5 6"

    def draw(self, canvas, board):
        canvas.rect(14, 100, 692, 600, BLUE, 24)
        for cell, letter in enumerate(board):
            canvas.circle(72 + 96 * (cell % 7), 160 + 96 * (cell // 7), 40, COLOURS[letter])

    def spot(self, board, column):
        return 72 + 96 * column, 56


BLUE, COLOURS = (44, 84, 200), {".": (14, 15, 34), "X": (96, 204, 255), "O": (255, 140, 196)}


def main():
    import pygame

    pygame.init()
    screen = pygame.display.set_mode((700, 660))
    font, clock = pygame.font.Font(None, 30), pygame.time.Clock()
    rules, names = ConnectFour(), ["bully", "turtle", "jumpy"]
    board = rules.start()
    cpu = Opponent(rules, names[0], level=4.5, seat=1)  # playertwo

    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return board
            if event.type == pygame.MOUSEBUTTONDOWN and rules.outcome(board) is not None:
                board = rules.start()
            elif event.type == pygame.MOUSEBUTTONDOWN and rules.turn(board) == 0:
                if event.pos[0] // 100 in rules.moves(board):
                    board = rules.play(board, event.pos[0] // 100)
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
                names.append(names.pop(0))
                cpu.character = names[0]  # playertwo
            elif event.type == pygame.KEYDOWN:
                step = (event.key == pygame.K_RIGHT) - (event.key == pygame.K_LEFT)
                cpu.level = min(max(cpu.level + step / 2, 1), 10)  # playertwo

        if (move := cpu.update(board)) is not None:  # playertwo: thinks for 2 ms at most
            board = rules.play(board, move)  # playertwo

        screen.fill(BLUE)
        for cell, letter in enumerate(board):
            centre = (50 + 100 * (cell % 7), 110 + 100 * (cell // 7))
            pygame.draw.aacircle(screen, COLOURS[letter], centre, 42)
        news = {0: "You win!", 1: "You lose.", End.DRAW: "A draw."}.get(rules.outcome(board), "")
        caption = f"{cpu.name}   (Tab, Left, Right)   {news}"
        screen.blit(font.render(caption, True, "white"), (16, 20))
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
