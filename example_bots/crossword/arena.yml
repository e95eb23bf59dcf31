# A roster: who plays, and what. Run it with `arena run`. Paths are relative to this file.

game: crossword
# seed: 2026           # Repeats the same deals. Leave it out in a contest: a small seed can be guessed.
wordlist: standard     # or `common`, or the path of your own list
move_time: 1s          # for each turn; time spent waiting for a core is not counted
startup_time: 10s
memory: 1GB            # for each bot
sandbox: auto          # the best that this machine has; `required` refuses to play without one

bots:
  - builtin: greedy    # makes the play that scores most
  - builtin: random
  - path: python       # a folder with a bot.yml, or one source file
  # - builtin: kibitzer  # the engine: the one to beat

tournaments:
  - name: league
    games: 60          # pairs are drawn so that all meet evenly; more games give narrower intervals
    duplicate: true    # each deal is played from both seats, so that both get the same first rack
