"""What comes before a race and after it."""
