import my_game_blocks as blocks
from playertwo import ActionRules, Buttons, Number, Opponent


class MyGame(ActionRules):
    controls = {Buttons.LEFT: "left", Buttons.RIGHT: "right", Buttons.A: "turn", Buttons.UP: "drop"}
    drop, size, draw = Buttons.UP, blocks.SIZE, staticmethod(blocks.draw)
    style = (Number("lines", 3), Number("holes", -6), Number("bumps", -1), Number("height", -1))

    def start(self, seed):
        return blocks.Match()

    def step(self, match, keys):
        match.update([each.pressed for each in keys])

    def outcome(self, match):
        return match.winner

    def board(self, match, seat):
        return match.wells[seat]

    def step_board(self, well, keys):
        well.update(keys.pressed)

    def decision(self, well):
        return well.piece

    def pose(self, well):
        return well.piece.x, well.piece.turns

    def features(self, well):
        columns = [bytes(column).lstrip(b"\0") for column in zip(*well.rows, strict=True)]
        tops, holes = [len(column) for column in columns], b"".join(columns).count(0)
        bumps = sum(abs(tops[x] - tops[x - 1]) for x in range(1, len(tops)))
        return {"lines": well.lines, "holes": holes, "bumps": bumps, "height": max(tops)}


if __name__ == "__main__":
    cpu = Opponent(MyGame(), "bully", level=4)
    blocks.main(second_player=lambda match: cpu.update(match).pressed)
