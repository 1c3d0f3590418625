"""The profile, events, garage and the store that keeps them."""
