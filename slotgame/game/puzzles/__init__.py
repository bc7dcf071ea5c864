"""Puzzles: one position and one pull. docs/puzzles.md has the rules."""
