"""The window: a menu, matches and replays, for any game that has a Scene."""

import playertwo.draw  # noqa: F401 (silences pygame before anything here imports it)
