"""Measures the farm against the planted faults. docs/power.md has the method."""
