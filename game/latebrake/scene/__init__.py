"""Everything drawn in 3D."""
