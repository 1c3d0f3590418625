"""Input, HUD, menus and sound."""
