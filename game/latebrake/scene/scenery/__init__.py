"""What stands still on and beside a circuit."""
