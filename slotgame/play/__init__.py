"""The screens of one game: the play screen, the maths, the review and the replay."""
