"""Files, text, versioned formats and the store."""
