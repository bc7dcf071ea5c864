"""The commands for a teacher, and their figures."""
