"""The rules of the car, over plain numbers."""
