"""Circuits from maps and recordings. Whatever the form, the result is an ordinary TOML circuit."""
