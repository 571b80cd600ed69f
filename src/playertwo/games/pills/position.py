"""What a search knows: a bottle, the capsules in sight, and how quick the hands are."""

from playertwo.games.pills import bottle

# The words after the bottle's own. A capsule is 3 * first colour + second colour.
CURRENT, NEXT = bottle.SIZE, bottle.SIZE + 1
UNKNOWN = -1
# For the next capsule, as in `locks.by_flooding`. All 0 ignores time.
DELAY, TAP_FRAMES, ROW_FRAMES = range(NEXT + 1, NEXT + 4)
SIZE = ROW_FRAMES + 1
