"""
Kernel discriminant analysis. It plays down the ways in which examples of one class differ (politeness, word order,
language), then scores a message against each class's mean. With few examples it beats logistic regression, and it is
one linear solve.
"""

import numpy as np
from scipy import linalg

from xiaoer.nlp.features import Floats, Integers

_CAUTION = 0.4  # more of it trusts the examples' differences less


def fit(kernel: Floats, classes: Integers) -> Floats:
    """Weights from kernel values to fits: 0 for the average class, and about 1 for a class's own examples.

    `classes` is sorted and has no gaps.
    """
    sizes = np.bincount(classes)
    firsts = sizes.cumsum() - sizes

    def means(rows: Floats) -> Floats:
        return np.divide(np.add.reduceat(rows, firsts), sizes[:, None], dtype=np.float32)

    def deviations(rows: Floats) -> Floats:
        return rows - means(rows)[classes]

    to_means = means(kernel).T
    within = deviations(deviations(kernel).T)
    within[np.diag_indices_from(within)] += _CAUTION
    factor = linalg.cho_factor(within, overwrite_a=True, check_finite=False)
    weights: Floats = -deviations(linalg.cho_solve(factor, deviations(to_means), check_finite=False))
    weights[np.arange(len(classes)), classes] += 1 / sizes[classes]
    weights /= np.sqrt(np.einsum("ec,ec->c", to_means, weights))
    weights -= weights.mean(axis=1, keepdims=True)
    weights /= np.median(np.einsum("ec,ec->c", to_means, weights))
    return weights
