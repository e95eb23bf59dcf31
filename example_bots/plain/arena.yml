game: GAME

bots:
  - builtin: random
  - path: python

tournaments:
  - name: main
    players: 2
    games: 100
    opening: 0    # in a game without luck, a few random moves keep fixed bots from repeating one game
