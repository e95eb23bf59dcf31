"""The compiled part of the engine. Python reaches it through `codes.Core`, which has a copy for each rules.

In each copy `RULES` are its own. A constant that follows from them is a width of the machine code, and each
width costs a compilation. All else that differs goes in a `loaded` table.
"""

from arena.games.words.house_rules import USUAL

RULES = USUAL
