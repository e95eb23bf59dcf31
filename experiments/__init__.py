"""The experiments behind docs/strategy.md. `python -m experiments` repeats them all."""
