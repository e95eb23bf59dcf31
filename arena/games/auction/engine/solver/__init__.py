"""Solves the superleaves of a word list, and writes their file."""
