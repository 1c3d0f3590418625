"""Circuits as data: road, gates, scenery plan, map and circuit files."""
