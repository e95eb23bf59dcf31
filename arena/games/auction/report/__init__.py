"""The game's part of the HTML report."""
