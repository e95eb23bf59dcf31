"""Many games of one player, from GCG files: finding them, keeping their reviews, and the page's own files."""
