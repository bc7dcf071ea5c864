"""The facts that the tour shows, all worked out by the game's own maths.

`screen/chapters/` words and draws them.
"""
