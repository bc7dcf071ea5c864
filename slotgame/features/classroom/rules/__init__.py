"""Ranking a class's games, and marking its agents."""
