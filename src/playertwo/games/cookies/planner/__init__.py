"""How `ace` sees Cookies: slides that cost frames, and a table of the quickest way to a line."""
