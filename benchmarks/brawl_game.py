"""A small fighting game for two, as a developer writes one in pygame. It knows nothing of us."""

import random

import pygame

WIDTH, HEIGHT, FLOOR, FPS, ROUND_MS = 800, 400, 360, 60, 45_000
KEYS = [
    {
        "left": pygame.K_a,
        "right": pygame.K_d,
        "jump": pygame.K_w,
        "block": pygame.K_s,
        "jab": pygame.K_f,
        "kick": pygame.K_g,
    },
    {
        "left": pygame.K_LEFT,
        "right": pygame.K_RIGHT,
        "jump": pygame.K_UP,
        "block": pygame.K_DOWN,
        "jab": pygame.K_k,
        "kick": pygame.K_l,
    },
]
# Wind-up ms, total ms, reach and damage.
ATTACKS = {"jab": (120, 330, 50, 6), "kick": (320, 750, 95, 14)}


class Fighter(pygame.sprite.Sprite):
    def __init__(self, x, colour, keys):
        super().__init__()
        self.image = pygame.Surface((50, 110))
        self.image.fill(colour)
        self.rect = self.image.get_rect(midbottom=(x, FLOOR))
        self.keys, self.health, self.vel_y, self.facing = keys, 100, 0, 1
        self.attack, self.attack_time, self.struck = None, 0, False
        self.blocking, self.stunned_until, self.rival, self.bot = False, 0, None, None

    def hitbox(self):
        reach = ATTACKS[self.attack][2]
        return pygame.Rect(
            self.rect.right if self.facing > 0 else self.rect.left - reach,
            self.rect.y + 30,
            reach,
            20,
        )

    def update(self):
        now, pressed = pygame.time.get_ticks(), pygame.key.get_pressed()
        held = (
            self.bot(self, self.rival)
            if self.bot
            else {name for name, key in self.keys.items() if pressed[key]}
        )
        free, grounded = not self.attack and now >= self.stunned_until, self.rect.bottom == FLOOR
        self.blocking = free and grounded and "block" in held
        if free and not self.blocking:
            self.facing = 1 if self.rival.rect.centerx > self.rect.centerx else -1
            self.rect.x += 5 * (("right" in held) - ("left" in held))
            if "jump" in held and grounded:
                self.vel_y = -18
            for name in ATTACKS:
                if name in held:
                    self.attack, self.attack_time, self.struck = name, now, False
        self.vel_y += 1
        self.rect.y += self.vel_y
        if self.rect.bottom >= FLOOR:
            self.rect.bottom, self.vel_y = FLOOR, 0
        self.rect.clamp_ip((0, 0, WIDTH, HEIGHT))

    def strike(self):
        """Returns the damage of a blow that lands in this frame."""
        if not self.attack:
            return 0
        wind_up, total, _, damage = ATTACKS[self.attack]
        age = pygame.time.get_ticks() - self.attack_time
        if age >= total:
            self.attack = None
        elif age >= wind_up and not self.struck:
            self.struck = True
            if self.hitbox().colliderect(self.rival.rect):
                return damage + random.randint(-2, 2)
        return 0

    def hurt(self, damage):
        self.health -= 1 if self.blocking else damage
        self.rect.x += self.rival.facing * (10 if self.blocking else 35)
        if not self.blocking:
            self.attack, self.stunned_until = None, pygame.time.get_ticks() + 200


def rusher(me, rival):
    """Walks to the rival, and jabs."""
    gap = rival.rect.centerx - me.rect.centerx
    return {"jab"} if abs(gap) < 95 else {"right" if gap > 0 else "left"}


class Game:
    def __init__(self):
        one = Fighter(random.randint(120, 280), (90, 200, 255), KEYS[0])
        two = Fighter(WIDTH - random.randint(120, 280), (255, 140, 190), KEYS[1])
        one.rival, two.rival = two, one
        self.fighters, self.sprites = [one, two], pygame.sprite.Group(one, two)
        self.start_time, self.over, self.winner = pygame.time.get_ticks(), False, None

    def update(self):
        self.sprites.update()
        for fighter, damage in [(each, each.strike()) for each in self.fighters]:
            if damage:
                fighter.rival.hurt(damage)
        one, two = (max(each.health, 0) for each in self.fighters)
        if not one or not two or pygame.time.get_ticks() - self.start_time >= ROUND_MS:
            self.over, self.winner = True, None if one == two else int(two > one)

    def draw(self, screen):
        screen.fill((20, 20, 40))
        pygame.draw.rect(screen, (70, 60, 50), (0, FLOOR, WIDTH, HEIGHT - FLOOR))
        self.sprites.draw(screen)
        for seat, each in enumerate(self.fighters):
            pygame.draw.rect(screen, "yellow", (30 + 440 * seat, 20, 3 * max(each.health, 0), 18))
            if each.attack:
                pygame.draw.rect(screen, "red" if each.struck else "grey", each.hitbox())
            if each.blocking:
                pygame.draw.rect(screen, "white", each.rect, 5)
