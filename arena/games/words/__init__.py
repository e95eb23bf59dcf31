"""Word lists and the English tiles."""
