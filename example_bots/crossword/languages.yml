# The five starters against each other and two built-ins: arena run example_bots/crossword/languages.yml
# Add --skip-broken to go on without those whose toolchain you lack.
#
# The starters follow one strategy, so they finish about level.

game: crossword

bots:
  - path: python
  - path: javascript
  - path: java
  - path: cpp
  - path: rust
  - builtin: greedy
  - builtin: random

tournaments:
  - name: league
    games: 210
