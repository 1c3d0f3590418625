"""The menus, and the replay."""
