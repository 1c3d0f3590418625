"""The lessons: their list, the driving, and the page before and after each attempt."""
