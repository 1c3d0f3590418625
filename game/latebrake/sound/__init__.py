"""What the game sounds like: menu clicks, and a race mix that only reads `CarView`s and `Event`s."""
