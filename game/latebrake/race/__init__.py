"""The simulation: Bullet world, chassis, the tick, standings and replays."""
