"""What a puzzle is, how they are found, and how a solver is doing."""
