"""Functions that draw tables, bars and charts on a canvas."""
