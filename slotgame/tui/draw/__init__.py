"""Drawing, as plain functions on a grid of cells. Nothing here imports Textual."""
