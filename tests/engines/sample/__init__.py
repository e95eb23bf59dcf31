"""A package of compiled code, small enough to compile in a test."""

step = 1
