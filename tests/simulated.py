"""Tables drawn from models whose true effects are known."""

import itertools

import numpy as np
import pandas as pd
from scipy.special import expit


def population(model, cases=10**12):
    """A random model's whole observed distribution, as counts so large that sampling error vanishes."""
    table, names = model.observed
    frame = pd.DataFrame(itertools.product(range(model.levels), repeat=len(names)), columns=names)
    return frame.assign(count=np.round(table.ravel() * cases))


def drawn(model, cases, seed):
    frame = population(model)
    return frame.assign(count=np.random.default_rng(seed).multinomial(cases, frame["count"] / frame["count"].sum()))


CURVED = "Z -> X -> Y <- Z"


def curved(cases, seed):
    """A continuous confounder with a curved effect. The effect of X on the mean of Y is 1.5."""
    rng = np.random.default_rng(seed)
    z = rng.normal(size=cases)
    x = rng.random(cases) < expit(0.8 * z + 0.25 * z**2 - 0.3)
    y = x * (1 + 0.5 * z**2) + np.sin(2 * z) + z**2 + rng.normal(size=cases)
    return pd.DataFrame({"Z": z, "X": x.astype(int), "Y": y})


MEDIATED = "Z -> {X M Y}; X -> M -> Y <- X"


def mediated(cases, seed):
    """Continuous covariate and mediator. The mean of Y[X=1, M[X=0]] is 1, and that of Y[X=0] is 0."""
    rng = np.random.default_rng(seed)
    z = rng.normal(size=cases)
    x = rng.random(cases) < expit(0.7 * z)
    m = 0.8 * x + 0.5 * z + rng.normal(size=cases)
    y = x + m + 0.5 * x * m + np.sin(z) + rng.normal(size=cases)
    return pd.DataFrame({"Z": z, "X": x.astype(int), "M": m, "Y": y})
