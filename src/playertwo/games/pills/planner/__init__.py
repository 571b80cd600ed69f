"""How `ace` sees Pills: every move costs frames, and a learned table says how many are left."""
