"""For pygame itself, which has no Window: as much of pygame-ce's as the arcade uses."""

import pygame


class PlainWindow:
    """The display's one window. It has no least size, and no more pixels than points."""

    minimum_size = (0, 0)

    def __init__(self, title: str, size: tuple[int, int], **options: bool) -> None:
        self._windowed = size
        pygame.display.set_caption(title)
        self.set_windowed()

    @property
    def size(self) -> tuple[int, int]:
        return self.get_surface().get_size()

    def get_surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def flip(self) -> None:
        pygame.display.flip()

    def set_fullscreen(self, desktop: bool) -> None:
        self._windowed = self.size
        pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)

    def set_windowed(self) -> None:
        pygame.display.set_mode(self._windowed, pygame.RESIZABLE)

    def destroy(self) -> None:
        pygame.display.quit()
