"""What the word games' parts of the report share."""

from pathlib import Path

TILES = str(Path(__file__).with_name("tiles"))  # for a part's `scripts` and `styles`; it reads `rules.values`
