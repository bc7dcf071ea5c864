"""The facts that the tour shows, all worked out by the game's own maths.

`tui/chapters/` words and draws them.
"""
