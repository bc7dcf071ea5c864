"""What every screen is made of: the page, its jobs, and things to draw."""
