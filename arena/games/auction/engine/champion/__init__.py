"""The learnt bidder. docs/auction/champion.md says how it thinks, and experiments/league trains it."""
