"""The Textual app: a module a screen. It draws, and leaves the computing to the layers below."""
