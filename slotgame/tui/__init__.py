"""The Textual app. It turns keys into calls on the layers below, and draws."""
