"""The built-in games. Each uses only the public API, and registers as a user's game would."""
