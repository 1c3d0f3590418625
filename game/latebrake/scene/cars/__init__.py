"""Cars as they are drawn, and what they leave behind."""
