"""The land round a circuit, and the sky."""
