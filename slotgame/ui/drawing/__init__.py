"""Drawing on a grid of cells, for the screens and the commands alike. No Textual."""
