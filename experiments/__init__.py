"""The experiments behind docs/auction/strategy.md. `python -m experiments` repeats them all."""
