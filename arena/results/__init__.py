"""Stored games, and the figures computed from them."""
