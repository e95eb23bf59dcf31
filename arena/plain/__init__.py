"""All that a game gets from its six methods: a protocol, a record, checks, views and a random bot."""
