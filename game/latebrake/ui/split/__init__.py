"""Two to four people racing at one screen."""
