"""Browsers for circuits, ghosts and replays, and the folder in which they are shared."""
