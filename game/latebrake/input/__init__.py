"""Keyboard, gamepads, a wheel and one finger."""
