"""The full screens. None imports another: each reports what happened, and the app goes on."""
