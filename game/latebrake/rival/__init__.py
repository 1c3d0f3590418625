"""Routes, racing lines and the driver that rivals and the autopilot share."""
