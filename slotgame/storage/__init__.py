"""What is kept on disk: the data folder, the one store, and the saved game."""
