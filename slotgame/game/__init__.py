"""One person's game and its rules: pulls, the review, challenge codes. No I/O and no UI."""
