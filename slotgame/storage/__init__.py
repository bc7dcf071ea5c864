"""What is kept on disk: saved games, the history, and the files that a class hands in."""
