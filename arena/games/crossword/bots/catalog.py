"""The built-in bots and the starters by name. Importing this loads none of them."""

from arena.model.bots import Builtin, Starters

BUILTINS = {
    "random": Builtin("arena.games.crossword.bots.random_player", "makes any legal play, at random"),
    "greedy": Builtin("arena.games.crossword.bots.greedy", "makes the play that scores most"),
}

STARTERS = Starters(
    folder="example_bots/crossword",
    files={
        "python": ("bot.py", "crossword.py"),
        "javascript": ("bot.js",),
        "java": ("Bot.java",),
        "cpp": ("bot.cpp",),
        "rust": ("bot.rs",),
    },
    strategy="`worth`",
    rival="greedy",
    roster="example_bots/crossword/arena.yml",
    library="crossword.py",
    protocol="docs/crossword/protocol.md",
)
