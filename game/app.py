"""The window and its tasks."""
