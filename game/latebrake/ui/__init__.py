"""Screens, the HUD and the circuit editor."""
