"""Kibitzer, superleaves, simulation, endgame and review. See docs/crossword/engine.md."""
