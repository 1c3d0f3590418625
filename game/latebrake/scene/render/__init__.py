"""The way from meshes to the window: geometry, shaders, tiers and the stage."""
