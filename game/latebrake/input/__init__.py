"""Keyboard, gamepads and one finger."""
