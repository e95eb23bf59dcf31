"""Events to lines and bytes to replies, with no I/O."""
