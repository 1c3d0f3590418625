"""The circuit editor."""
