"""Seven Letter Word: sealed auctions for tiles."""
