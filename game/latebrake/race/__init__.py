"""The race: its entries, the Bullet world, the tick and the view. It has no drivers, files or window."""
