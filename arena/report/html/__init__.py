"""The HTML report's shell, which knows no game. A game with no part of its own gets the plain one.

Each game's part is in its own `report/`, and `scripts/part.js` says what its scripts supply.
The templates write tables with the terminal's own formatting. Styles and scripts have no build step:
`assets.py` lists them in order. Observable Plot and D3 are in `vendor/`, unchanged.
"""
