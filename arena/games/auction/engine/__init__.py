"""Superleaves, kibitzer, inference and simulation. Knows only the rules."""
