"""The crossword game in the HTML report."""
