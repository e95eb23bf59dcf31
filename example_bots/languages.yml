# All ten starters against each other: arena run example_bots/languages.yml
# Add --skip-broken to go on without those whose toolchain you lack.
#
# They follow one strategy, so they finish level.

bots:
  - path: python
  - path: javascript
  - path: java
  - path: c
  - path: cpp
  - path: rust
  - path: go
  - path: ruby
  - path: perl
  - path: bash

tournaments:
  - name: all-in
    players: all
    hidden: 3
    rounds: 10
    games: 50
