"""Hosting, joining, the lobby and a network race on the screen."""
