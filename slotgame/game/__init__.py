"""One person's game: play, review, challenge codes, saved games. No UI."""
