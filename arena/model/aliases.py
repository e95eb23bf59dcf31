"""Pseudonyms. They are drawn by lot, so nothing about a name tells its own."""

import secrets
from collections.abc import Container
from itertools import count

_COLOURS = """
amber azure beige bronze cherry cobalt copper coral cream crimson ebony emerald golden indigo ivory jade
khaki lemon lilac maroon mauve navy ochre olive peach plum russet saffron scarlet sepia silver teal
"""
_ANIMALS = """
badger beaver bison camel condor crane dingo dolphin falcon ferret finch gazelle gecko heron ibex jaguar
koala lemur llama lynx marmot moose newt ocelot osprey otter panda pelican puffin quail raven salmon seal
sparrow stork swan tapir tiger toucan trout turtle walrus wombat wren yak zebra
"""


def draw_pseudonym(taken: Container[str]) -> str:
    def drawn(attempt: int) -> str:
        name = f"{secrets.choice(_COLOURS.split())}-{secrets.choice(_ANIMALS.split())}"
        return name if attempt < 20 else f"{name}-{secrets.randbelow(1000)}"

    return next(name for name in map(drawn, count()) if name not in taken)
