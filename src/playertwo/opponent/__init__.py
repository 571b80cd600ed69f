"""Characters, moods and the dial, behind the one call that a game loop makes each frame."""
