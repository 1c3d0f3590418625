"""What is drawn over a race."""
