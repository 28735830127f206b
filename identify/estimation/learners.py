"""Cross-fitted regressions: every prediction comes from a model that never saw its row.

Each is an additive model on splines, which is steady on small samples, blended with boosted trees, which find
interactions. The blend is chosen by how well it predicts.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence

import numpy as np
from scipy.special import expit, xlogy
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import SplineTransformer
from threadpoolctl import threadpool_limits

from hedgerow.identify.errors import InputError
from hedgerow.identify.estimation.readings import Flags, Floats, Integers
from hedgerow.identify.estimation.sample import Column, Sample

MOST_CASES = 5_000_000
_MOST_CATEGORIES = 250
_MOST_TRAINING_CASES = 40_000
_FEW_VALUES = 6
# A stronger one flattens the curve where cases are few, and that bias costs coverage.
_PENALTY = 0.001
_CHUNK = 100_000


class Learners:
    """Works on cases, so a distinct row that occurs three times is three cases. `row[case]` is its distinct row."""

    def __init__(self, sample: Sample, seed: int, checkpoint: Callable[[], None]) -> None:
        if sample.size > MOST_CASES:
            raise InputError(f"Regressions take at most {MOST_CASES:,} cases. Put the many-valued variables in bins.")
        self.sample, self._checkpoint = sample, checkpoint
        every_case = np.repeat(np.arange(len(sample.weights)), sample.weights.astype(np.intp))
        self.row: Integers = np.random.default_rng(seed).permutation(every_case)
        self._folds = 5 if sample.size < 5000 else 3
        self._bases: dict[str, Floats] = {}
        self._predictions: dict[Hashable, Floats] = {}

    def mean(self, key: Hashable, target: Floats, features: Sequence[str], among: Flags) -> Floats:
        """E(target | features) in the cases `among`, predicted for every case. `key` identifies the whole request."""
        if key not in self._predictions:
            self._predictions[key] = self._regress(target, features, among)
        return self._predictions[key]

    def chance(self, key: Hashable, event: Flags, features: Sequence[str]) -> Floats:
        """P(event | features), for every case."""
        if key not in self._predictions:
            self._predictions[key] = self._classify(event, features)
        return self._predictions[key]

    def sway(self, features: Sequence[str], among: Flags, weights: Floats) -> tuple[Floats, float]:
        """How much Σ weights × prediction depends on each case's own target, by way of the additive model; and how
        much on coefficients that no case pins down.

        Both fade as the sample grows, and are not worked out for a large one.
        """
        if not features or len(among) > _CHUNK:
            return np.zeros(len(among)), 0.0
        design = self._design(features, np.arange(len(among)))
        curvature = design[among].T @ design[among] + _PENALTY * np.eye(design.shape[1])
        direction = np.linalg.solve(curvature, weights @ design)
        return np.where(among, design @ direction, 0.0), _PENALTY * float(np.linalg.norm(direction))

    def _regress(self, target: Floats, features: Sequence[str], among: Flags) -> Floats:
        if not features:
            return np.full(len(target), target[among].mean())
        additive, boost = np.zeros(len(target)), np.zeros(len(target))
        with threadpool_limits(1):
            for train, tests in self._splits(among):
                design = self._design(features, train)
                smooth = Ridge(alpha=_PENALTY).fit(design, target[train])
                trees = self._trees(HistGradientBoostingRegressor, features)
                if trees:
                    trees.fit(self._codes(features, train), target[train] - smooth.predict(design))
                for test in tests:
                    additive[test] = smooth.predict(self._design(features, test))
                    boost[test] = trees.predict(self._codes(features, test)) if trees else 0
        gain, size = float(boost[among] @ (target - additive)[among]), float(boost[among] @ boost[among])
        return additive + boost * (min(1.0, gain / size) if gain > 0 else 0.0)

    def _classify(self, event: Flags, features: Sequence[str]) -> Floats:
        if not features or event.all():
            return np.full(len(event), event.mean())
        additive, boosted = np.full(len(event), event.mean()), np.full(len(event), event.mean())
        with threadpool_limits(1):
            for train, tests in self._splits(np.ones_like(event)):
                if event[train].all() or not event[train].any():
                    continue
                design = self._design(features, train)
                smooth = LogisticRegression(C=3, solver="newton-cholesky", tol=1e-3).fit(design, event[train])
                trees = self._trees(HistGradientBoostingClassifier, features)
                if trees:
                    trees.fit(
                        np.column_stack([self._codes(features, train), smooth.decision_function(design)]), event[train]
                    )
                for test in tests:
                    odds = smooth.decision_function(self._design(features, test))
                    additive[test] = boosted[test] = expit(odds)
                    if trees:
                        boosted[test] = trees.predict_proba(np.column_stack([self._codes(features, test), odds]))[:, 1]
        blends: list[Floats] = [additive + share * (boosted - additive) for share in (0, 0.25, 0.5, 0.75, 1)]
        return max(blends, key=lambda p: float(np.sum(xlogy(event, p) + xlogy(~event, 1 - p))))

    def _splits(self, among: Flags) -> Iterator[tuple[Integers, list[Integers]]]:
        """The cases to train on, and those to predict, in chunks that bound the memory used."""
        fold = np.arange(len(among)) % self._folds
        for number in range(self._folds):
            self._checkpoint()
            test = np.flatnonzero(fold == number)
            train = np.flatnonzero(among & (fold != number))[:_MOST_TRAINING_CASES]
            yield train, np.array_split(test, len(test) // _CHUNK + 1)

    def _trees(self, kind: type, features: Sequence[str]) -> HistGradientBoostingRegressor | None:
        """None for one feature, which has no interactions to find."""
        if len(features) == 1:
            return None
        categories = [i for i, name in enumerate(features) if self.sample.columns[name].numbers is None]
        return kind(
            max_iter=30,
            learning_rate=0.25,
            max_leaf_nodes=12,
            min_samples_leaf=30,
            l2_regularization=1.0,
            categorical_features=categories or None,
            early_stopping=False,
            random_state=0,
        )

    def _codes(self, features: Sequence[str], cases: Integers) -> Integers:
        return np.column_stack([self.sample.columns[name].codes[self.row[cases]] for name in features])

    def _design(self, features: Sequence[str], cases: Integers) -> Floats:
        for name in features:
            if name not in self._bases:
                self._bases[name] = _basis(self.sample.columns[name], self.sample.weights)
        codes = self._codes(features, cases)
        return np.hstack([self._bases[name][codes[:, i]] for i, name in enumerate(features)])


def _basis(column: Column, weights: Floats) -> Floats:
    """A row of features for each value: indicators for a category; for a number, itself and splines of its rank."""
    if column.numbers is None or len(column.labels) <= _FEW_VALUES:
        if len(column.labels) > _MOST_CATEGORIES:
            raise InputError(
                f"{column.name} has {len(column.labels):,} categories. Merge them into {_MOST_CATEGORIES} or fewer."
            )
        return np.eye(len(column.labels))
    shares = column.shares(weights)
    ranks, centred = column.ranks(weights), column.numbers - shares @ column.numbers
    scaled = centred / np.sqrt(shares @ centred**2)
    by_rank = SplineTransformer(n_knots=6).fit_transform(ranks[:, None])
    # Only quadratic, since these carry the curve into the tails, where a cubic swings wildly.
    by_value = SplineTransformer(n_knots=4, degree=2).fit_transform(scaled[:, None])
    return np.column_stack([scaled, by_rank, by_value])
