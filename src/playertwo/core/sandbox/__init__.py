"""Letting an opponent think about a game without touching it.

| To | Start from |
|---|---|
| Know what an object is, and what it holds | `plain`, `introspection`, `contents` |
| Copy, compare or name a state | `copying`, `snapshot`, `naming` |
| Know what copies share, and keep that unchanged | `scope`, `named`, `guard` |
| Replace the world outside the state | `world`, `luck`, `moment`, `stand_ins` |
| Cut any of that into slices | `pausing` |

`sandbox.Sandbox` joins them for one game's rules.
"""
