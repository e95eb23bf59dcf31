"""The contest site under load."""
