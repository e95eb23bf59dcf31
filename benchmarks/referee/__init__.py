"""What the arena itself costs. Needs Linux and a C compiler: python -m benchmarks.referee [PART...]."""
