"""Pictures of a replay, made with no display."""

import io
from collections.abc import Callable, Iterator

import pygame
from PIL import Image

from playertwo.core.errors import InputError
from playertwo.core.game import Game
from playertwo.core.replay import Playback, Replay
from playertwo.draw import theme
from playertwo.draw.canvas import whole
from playertwo.draw.scene import scene_of

GIF_FPS = 20
MOST_GIF_PIXELS = 400_000_000  # the encoder holds every picture, a byte to a pixel
_LEAD_IN_SECONDS = 1.5  # effects that began this long before a picture can still show in it
_PALETTE_SAMPLES = 8


class _Camera:
    """Steps through a replay and draws its scene off the screen."""

    def __init__(self, kind: type[Game], replay: Replay, width: int, frame: int) -> None:
        self.playback = Playback(kind, replay)
        self.playback.go_to(frame, early=round(_LEAD_IN_SECONDS * kind.fps))
        self._scene = scene_of(kind)(self.playback.game, replay.players)
        self.size = width, round(width * self._scene.size[1] / self._scene.size[0])
        self._surface = pygame.Surface(self.size)
        self.go_to(frame)

    def go_to(self, frame: int) -> None:
        game = self.playback.game
        for _ in range(frame - game.frame):
            self.playback.advance(1)
            self._scene.advance(1 / game.fps)

    def settle(self) -> None:
        """At the replay's end, let the last move's animation finish."""
        if self.playback.finished:
            self._scene.advance(_LEAD_IN_SECONDS)

    def picture(self, flat: bool = True) -> Image.Image:
        """A GIF's few colours would turn the backdrop's gradient into bands, so it is `flat`."""
        canvas = whole(self._surface, self._scene.size)
        if flat:
            self._surface.fill(theme.NIGHT)
        self._scene.draw(canvas)
        return Image.frombytes("RGB", self.size, pygame.image.tobytes(self._surface, "RGB"))


def render_png(kind: type[Game], replay: Replay, frame: int, width: int) -> bytes:
    file, camera = io.BytesIO(), _Camera(kind, replay, width, frame)
    camera.settle()
    camera.picture(flat=False).save(file, "PNG")
    return file.getvalue()


def render_gif(
    kind: type[Game],
    replay: Replay,
    first: int,
    seconds: float,
    speed: float,
    width: int,
    on_picture: Callable[[int, int], None],
) -> bytes:
    """At most `seconds` of animation from frame `first`. `on_picture` gets (done, in all)."""
    camera = _Camera(kind, replay, width, first)
    stride = kind.fps * speed / GIF_FPS
    count = max(1, min(round(seconds * GIF_FPS), int((replay.frames - first) / stride) + 1))
    if count * camera.size[0] * camera.size[1] > MOST_GIF_PIXELS:
        raise InputError("the GIF would be too large; lower --seconds or --width")
    frames = [first + round(index * stride) for index in range(count)]

    # One palette for all, with no dithering, so that what stands still costs nothing in the file.
    samples = frames[:: max(1, count // _PALETTE_SAMPLES)]
    sheet = Image.new("RGB", (camera.size[0], camera.size[1] * len(samples)))
    for row, frame in enumerate(samples):
        sheet.paste(_Camera(kind, replay, width, frame).picture(), (0, camera.size[1] * row))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)

    def pictures() -> Iterator[Image.Image]:
        for done, frame in enumerate(frames, 1):
            camera.go_to(frame)
            yield camera.picture().quantize(palette=palette, dither=Image.Dither.NONE)
            on_picture(done, count)

    file, rest = io.BytesIO(), pictures()
    next(rest).save(
        file, "GIF", save_all=True, append_images=rest, duration=1000 // GIF_FPS, loop=0
    )
    return file.getvalue()
