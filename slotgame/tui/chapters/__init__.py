"""The tour's chapters: a module each, with its words and its choice of pictures.

A chapter is a list of `Step`s, made afresh from its controls at every frame. Its facts are in
`game/tour/`.
"""
