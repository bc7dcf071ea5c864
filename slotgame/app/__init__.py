"""The whole program: the command line, the window, the menu, help, and the list of features."""
