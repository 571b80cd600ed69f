"""A small fighting game for two, in pygame. It knows nothing of playertwo.

The first player has A and D to walk, W to jump, G to jab, H to kick and F to block. S and then G
throws a fireball. The second has the arrows, K, L and J.
"""

import random
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

import pygame

WIDTH, HEIGHT, FLOOR, FPS, ROUND_FRAMES = 960, 540, 460, 60, 45 * 60
ACTIONS = ("left", "right", "jump", "down", "jab", "kick", "block")
KEYS = [
    dict(zip(ACTIONS, map(ord, "adwsghf"), strict=True)),
    dict(
        zip(
            ACTIONS,
            (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, *map(ord, "klj")),
            strict=True,
        )
    ),
]
COLOURS = ((96, 204, 255), (255, 140, 196))


class Attack(NamedTuple):
    wind_up: int  # in frames, as is its length
    length: int
    reach: int
    damage: int


JAB, KICK, FIREBALL = Attack(7, 20, 50, 6), Attack(19, 44, 100, 13), Attack(14, 48, 0, 7)


class Fighter:
    def __init__(self, seat: int, x: int) -> None:
        self.seat, self.rect = seat, pygame.Rect(x, FLOOR - 130, 56, 130)
        self.health, self.facing, self.fall_speed = 100, 1, 0
        self.attack: Attack | None = None
        self.attack_age = self.stunned = self.crouched_lately = 0
        self.is_blocking = False
        self.fireball: pygame.Rect | None = None
        self.fireball_speed = 0

    def control(self, keys: pygame.key.ScancodeWrapper, rival: "Fighter") -> None:
        held = {action for action, key in KEYS[self.seat].items() if keys[key]}
        is_free, is_grounded = not (self.attack or self.stunned), self.rect.bottom == FLOOR
        self.stunned = max(self.stunned - 1, 0)
        self.crouched_lately = 20 if "down" in held else max(self.crouched_lately - 1, 0)
        self.is_blocking = is_free and is_grounded and "block" in held
        if not is_free or self.is_blocking:
            return
        self.facing = 1 if rival.rect.x > self.rect.x else -1
        self.rect.x += 5 * (("right" in held) - ("left" in held))
        if "jump" in held and is_grounded:
            self.fall_speed = -19
        if "kick" in held:
            self.attack, self.attack_age = KICK, 0
        elif "jab" in held:
            is_special = self.crouched_lately and not self.fireball
            self.attack, self.attack_age = FIREBALL if is_special else JAB, 0

    def move(self, rival: "Fighter") -> None:
        self.fall_speed += 1
        self.rect.y += self.fall_speed
        if self.rect.bottom >= FLOOR:
            self.rect.bottom, self.fall_speed = FLOOR, 0
        if self.rect.colliderect(rival.rect):
            self.rect.x += 5 if (self.rect.x, self.seat) > (rival.rect.x, rival.seat) else -5
        self.rect.x = min(max(self.rect.x, 0), WIDTH - self.rect.width)

    def limb(self, reach: int) -> pygame.Rect:
        left = self.rect.right if self.facing > 0 else self.rect.left - reach
        return pygame.Rect(left, self.rect.y + (84 if self.attack == KICK else 44), reach, 18)

    def strike(self, rival: "Fighter") -> int:
        """Returns the damage that it does on this frame."""
        damage = 0
        if self.fireball:
            self.fireball.x += self.fireball_speed
            damage = FIREBALL.damage * self.fireball.colliderect(rival.rect)
            if damage or not 0 < self.fireball.x < WIDTH:
                self.fireball = None
        if self.attack:
            self.attack_age += 1
            if self.attack_age == self.attack.wind_up:
                if self.attack == FIREBALL:
                    self.fireball, self.fireball_speed = self.limb(30), 9 * self.facing
                elif self.limb(self.attack.reach).colliderect(rival.rect):
                    damage += self.attack.damage + random.randint(-1, 1)
            elif self.attack_age == self.attack.length:
                self.attack = None
        return damage

    def take(self, damage: int, push: int) -> None:
        self.health = max(self.health - (1 if self.is_blocking else damage), 0)
        self.rect.x += push * (12 if self.is_blocking else 36)
        if not self.is_blocking:
            self.attack, self.stunned = None, 12

    def draw(self, screen: pygame.Surface) -> None:
        colour, body = (255, 255, 255) if self.stunned else COLOURS[self.seat], self.rect
        pygame.draw.rect(screen, colour, (body.x, body.y + 38, 56, 92), border_radius=12)
        pygame.draw.circle(screen, colour, (body.centerx, body.y + 18), 20)
        pygame.draw.circle(screen, "black", (body.centerx + 10 * self.facing, body.y + 15), 4)
        if self.attack:
            is_out = 0 <= self.attack_age - self.attack.wind_up < 8
            reach = self.attack.reach if is_out else 16
            pygame.draw.rect(
                screen, "gold" if is_out else colour, self.limb(reach), border_radius=8
            )
        if self.is_blocking:
            shield = (body.centerx + 36 * self.facing - 4, body.y, 8, 110)
            pygame.draw.rect(screen, "white", shield, border_radius=4)
        if self.fireball:
            pygame.draw.circle(screen, "orange", self.fireball.center, 15)
        bar = pygame.Rect(40 + 480 * self.seat, 30, 400, 22)
        pygame.draw.rect(screen, (60, 56, 90), bar)
        pygame.draw.rect(screen, COLOURS[self.seat], (bar.x, bar.y, 4 * self.health, 22))


class Bout:
    def __init__(self) -> None:
        starts = random.randint(140, 300), WIDTH - 56 - random.randint(140, 300)
        self.fighters = [Fighter(seat, x) for seat, x in enumerate(starts)]
        self.frames_left = ROUND_FRAMES

    @property
    def is_over(self) -> bool:
        one, two = self.fighters
        return not (self.frames_left and one.health and two.health)

    def update(self) -> None:
        one, two = self.fighters
        keys = pygame.key.get_pressed()
        one.control(keys, two)
        two.control(keys, one)
        one.move(two)
        two.move(one)
        to_two, to_one = one.strike(two), two.strike(one)  # so that blows can trade
        if to_two:
            two.take(to_two, one.facing)
        if to_one:
            one.take(to_one, two.facing)
        self.frames_left -= 1

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill((24, 22, 52))
        pygame.draw.rect(screen, (70, 58, 64), (0, FLOOR, WIDTH, HEIGHT - FLOOR))
        pygame.draw.rect(screen, "gold", (40, 64, 880 * self.frames_left // ROUND_FRAMES, 4))
        for fighter in self.fighters:
            fighter.draw(screen)


def simple_bot(me: Fighter, rival: Fighter) -> str:
    """Walks up, and jabs."""
    gap = rival.rect.x - me.rect.x
    return "jab" if abs(gap) < 100 else "right" if gap > 0 else "left"


def main(second_player: Callable[[Bout], AbstractContextManager[object]] = nullcontext) -> None:
    pygame.init()
    screen, clock, bout = pygame.display.set_mode((WIDTH, HEIGHT)), pygame.time.Clock(), Bout()
    while not bout.is_over and not pygame.event.peek(pygame.QUIT):
        pygame.event.clear()
        with second_player(bout):
            bout.update()
        bout.draw(screen)
        pygame.display.flip()
        clock.tick(FPS)


if __name__ == "__main__":
    main()
