"""Logistic regression over dense and sparse features at once. scikit-learn would need them all to be sparse."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from xiaoer.nlp.features import Floats, Integers


def fit(blocks: Sequence[Any], answers: Integers, trust: float, steps: int) -> list[Floats]:
    """The weights of each block of columns, and then a row of biases. `trust` is the inverse of the penalty."""
    blocks = [*blocks, np.ones((len(answers), 1), np.float32)]
    ends, classes = np.cumsum([block.shape[1] for block in blocks]), answers.max() + 1
    right = np.arange(len(answers)), answers

    def apart(flat: Any) -> list[Floats]:
        return np.split(flat.astype(np.float32).reshape(-1, classes), ends[:-1])

    def loss(flat: Any) -> tuple[float, Any]:
        logs = log_softmax(sum(block @ weights for block, weights in zip(blocks, apart(flat), strict=True)), axis=1)
        errors = np.exp(logs)
        errors[right] -= 1
        slope = np.concatenate([block.T @ errors for block in blocks]).ravel()
        return flat @ flat / (2 * trust) - logs[right].sum(dtype=np.float64), slope + flat / trust

    return apart(
        minimize(loss, np.zeros(ends[-1] * classes), jac=True, method="L-BFGS-B", options={"maxiter": steps}).x
    )
