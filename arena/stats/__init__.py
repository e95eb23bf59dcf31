"""Standings, ratings and comparisons, from stored games."""
