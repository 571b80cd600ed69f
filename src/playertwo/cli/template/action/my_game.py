import my_game_blocks as blocks
from playertwo import ActionRules, Buttons, Number, Opponent, stack_features


class MyGame(ActionRules):
    controls = {Buttons.LEFT: "left", Buttons.RIGHT: "right", Buttons.A: "turn", Buttons.UP: "drop"}
    drop = Buttons.UP
    style = (Number("lines", 3), Number("holes", -6), Number("bumps", -1), Number("height", -1))
    size = blocks.SIZE
    draw = staticmethod(blocks.draw)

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
        return {"lines": well.lines, **stack_features(well.rows)}


if __name__ == "__main__":  # play against the CPU, with A, D, W and S
    cpu = Opponent(MyGame(), "bully", level=4)
    blocks.main(second_player=lambda match: cpu.update(match).pressed)
