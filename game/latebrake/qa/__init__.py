"""Scenarios, telemetry, reports and the benchmark."""
