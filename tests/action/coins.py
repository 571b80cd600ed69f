"""A stranger's game: coins fall into two jars, by the wall clock and the global generator."""

import random
import time

from playertwo import ActionRules, Buttons, Number

WIDTH, HEIGHT = 5, 8


class Coin:
    def __init__(self):
        self.x, self.y, self.wanted = 2, 0, random.randrange(WIDTH)


class Jar:
    def __init__(self):
        self.filled, self.score, self.landed = set(), 0, []
        self.coin, self.moved = Coin(), time.time()

    def is_free(self, x, y):
        return 0 <= x < WIDTH and y < HEIGHT and (x, y) not in self.filled

    def update(self, pressed, held):
        if self.coin is None:
            if time.time() - self.moved > 0.1:
                self.coin, self.moved = Coin(), time.time()
            return
        coin = self.coin
        step = ("d" in pressed) - ("a" in pressed)
        if self.is_free(coin.x + step, coin.y):
            coin.x += step
        if held["s"] or time.time() - self.moved > 0.49:
            self.moved = time.time()
            if self.is_free(coin.x, coin.y + 1):
                coin.y += 1
            else:
                self.score += coin.x == coin.wanted
                self.landed.append((coin.x, coin.y))
                self.coin = None


class Coins(ActionRules):
    controls = {Buttons.LEFT: "a", Buttons.RIGHT: "d", Buttons.DOWN: "s"}
    drop = Buttons.DOWN
    style = (Number("score", 1),)

    def start(self, seed):
        return [Jar(), Jar()]

    def step(self, jars, keys):
        for jar, own in zip(jars, keys, strict=True):
            jar.update(own.pressed, own)

    def outcome(self, jars):
        return next((seat for seat, jar in enumerate(jars) if jar.score >= 5), None)

    def board(self, jars, seat):
        return jars[seat]

    def decision(self, jar):
        return jar.coin

    def pose(self, jar):
        return jar.coin.x if jar.coin else None

    def features(self, jar):
        return {"score": jar.score}
