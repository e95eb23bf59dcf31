"""The compiled part of the engine. `arena.engines.native` says what such code may do."""
