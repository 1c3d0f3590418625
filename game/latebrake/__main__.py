"""Lets `python -m latebrake` start the command."""

from latebrake.cli import main

if __name__ == "__main__":
    main()
