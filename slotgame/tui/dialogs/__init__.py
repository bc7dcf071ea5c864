"""Small windows over a screen, made of Textual's own widgets."""
