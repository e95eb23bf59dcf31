"""Recognises a bot of another game by trying it, for when it has no bot.yml that says so."""

from dataclasses import replace
from pathlib import Path

from arena.games import all_games
from arena.games.words.loading import load_wordlist
from arena.packaging.build import store_words
from arena.packaging.locate import plays_another_game
from arena.process.program import Program
from arena.run.trial import quick_bot, starts_and_moves


async def wrong_game(program: Program) -> str | None:
    """For a bot that has failed at its own game's first move: what to say, if it makes another's."""
    for other in all_games():
        if other == program.game:
            continue
        lexicon, _ = load_wordlist("standard", Path(), other.words)
        words, policy = store_words(lexicon), program.command.policy
        command = replace(program.command, policy=replace(policy, readable=policy.readable | {words}))
        bot = quick_bot(replace(program, game=other, words=words, command=command))
        if await starts_and_moves(bot, other, lexicon):
            return plays_another_game(other.name, program.game)
    return None
