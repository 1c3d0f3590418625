"""The title screen, and the menus that start a single race."""
