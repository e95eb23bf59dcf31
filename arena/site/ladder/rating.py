"""Keeps the stored ratings, and their history, up with the games."""

import time

import numpy as np
from django.db.models import Max

from arena.site.ladder.duty import Worker
from arena.site.ladder.fit import fit_ratings
from arena.site.models import Contest, Pair, RatingPoint, Version, exclusive
from arena.stats.rating import MEAN_RATING

HISTORY_STEP = 1.05  # a version's history gains a point when its games have grown by this factor
REST = 10  # times as long as the last fit took, so that the cores go to the games


class Rater(Worker):
    _fitted: object = None
    _not_before = 0.0

    def step(self) -> bool:
        started = time.monotonic()
        if started < self._not_before:
            return False
        inputs = Contest.objects.get().games, set(Version.objects.on_ladder().values_list("pk", flat=True))
        if inputs != self._fitted:
            update_ratings()
            self._fitted = inputs
            self._not_before = time.monotonic() + REST * (time.monotonic() - started)
        return False


def update_ratings() -> None:
    """Fits all games at once, those of earlier versions too, but none of a disqualified team."""
    versions = list(Version.objects.filter(games__gt=0, team__disqualified=False).defer("log").order_by("pk"))
    on_ladder = set(Version.objects.on_ladder().values_list("pk", flat=True))
    ids = np.array([version.pk for version in versions])
    shown = np.flatnonzero([version.pk in on_ladder for version in versions])
    if len(shown) < 2:
        shown = np.arange(len(versions))  # one alone has nothing to be measured from
    if len(shown) < 2:
        return
    sums = np.fromiter(Pair.objects.values_list("first", "second", "met", "ahead").iterator(), (float, 4))
    sums = sums[np.isin(sums[:, :2], ids).all(axis=1)]
    guess = np.array([version.rating or MEAN_RATING for version in versions], float)
    ratings, margins = fit_ratings(np.searchsorted(ids, sums[:, :2]), sums[:, 2], sums[:, 3], guess, shown)

    recorded = dict(
        RatingPoint.objects.filter(version__in=on_ladder).values_list("version").annotate(Max("games"))
    )
    with exclusive():
        for place, margin in zip(shown, margins.tolist(), strict=True):
            version, rating = versions[place], float(ratings[place])
            Version.objects.filter(pk=version.pk).update(rating=rating, margin=margin)
            if version.pk in on_ladder and version.games > HISTORY_STEP * recorded.get(version.pk, 0):
                RatingPoint.objects.create(version=version, games=version.games, rating=rating, margin=margin)
