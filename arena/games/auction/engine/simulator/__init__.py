"""The compiled part of the simulation. `arena.engines.native` says what such code may do."""
