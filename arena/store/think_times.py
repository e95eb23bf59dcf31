"""How long a bot thought, as a histogram of fixed size."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate

# Upper edges in seconds, from 1 µs to over an hour, each 9% above the last. Stored results depend on them.
EDGES = [1e-6 * 2 ** (step / 8) for step in range(257)]


@dataclass(slots=True)
class ThinkTimes:
    counts: list[int] = field(default_factory=lambda: [0] * len(EDGES))
    total: float = 0.0
    longest: float = 0.0

    @property
    def moves(self) -> int:
        return sum(self.counts)

    @property
    def mean(self) -> float:
        return self.total / max(1, self.moves)

    def percentile(self, percent: float) -> float:
        """At most 9% above the true value."""
        wanted = self.moves * percent / 100
        edge = next(edge for edge, seen in zip(EDGES, accumulate(self.counts), strict=True) if seen >= wanted)
        return min(edge, self.longest)

    def add(self, seconds: list[float]) -> None:
        if not seconds:
            return
        ranked = sorted(seconds)
        self.total += sum(ranked)
        self.longest = max(self.longest, ranked[-1])
        counted = 0
        for bucket, edge in enumerate(EDGES[:-1]):
            within = bisect_right(ranked, edge, counted)
            self.counts[bucket] += within - counted
            counted = within
        self.counts[-1] += len(ranked) - counted

    def merge(self, other: "ThinkTimes") -> None:
        self.counts = [mine + theirs for mine, theirs in zip(self.counts, other.counts, strict=True)]
        self.total += other.total
        self.longest = max(self.longest, other.longest)
