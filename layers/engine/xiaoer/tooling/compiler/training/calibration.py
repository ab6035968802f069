"""Sets the thresholds by classifying each of the bot's examples with a model that has not seen it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from xiaoer.nlp.classifier import Thresholds, confidences, nearest_in_class
from xiaoer.nlp.features import Floats, Integers, Likeness
from xiaoer.planning.config import ThresholdOverrides
from xiaoer.planning.labels import is_own
from xiaoer.tooling.compiler.training import discriminant
from xiaoer.tooling.compiler.training.examples import Example

_FOLDS = 5
_ENOUGH_TRIALS = 1500
_USUAL_ACT = 0.18  # for a bot with too few examples to tell
_USUAL_IS_WORTH = 60  # trials
_ACT_WITHIN = 0.1, 0.25
_STRANGERS_STOPPED = 0.7
_OWN_LET_THROUGH = 0.9
_CUSTOMERS_SCORE = 0.5  # of what examples do: customers stray further from the examples than these do from each other


def calibrate(examples: Sequence[Example], classes: Integers, likeness: Likeness) -> float:
    """The confidence to act from: midway between what stops most strangers and what lets most customers through.

    A stranger is an example whose own class is taken away: a message about something that the bot lacks.
    """
    right: list[float] = []
    strangers: list[float] = []
    for held in _folds(examples, classes):
        if len(strangers) < _ENOUGH_TRIALS:
            fits, confidence = _trial(held, classes, *likeness)
            rows, truth = np.arange(len(fits)), classes[held]
            right += confidence[rows, truth][fits.argmax(axis=1) == truth].tolist()
            fits[rows, truth] = -np.inf
            strangers += confidence[rows, fits.argmax(axis=1)].tolist()
    if not right:
        return _USUAL_ACT
    measured = (
        np.quantile(strangers, _STRANGERS_STOPPED) + _CUSTOMERS_SCORE * np.quantile(right, 1 - _OWN_LET_THROUGH)
    ) / 2
    blended = np.average([measured, _USUAL_ACT], weights=[len(strangers), _USUAL_IS_WORTH])
    return round(float(np.clip(blended, *_ACT_WITHIN)), 3)


def thresholds_from(calibrated: float, given: ThresholdOverrides) -> Thresholds:
    act = max(calibrated, given.ask or 0) if given.act is None else given.act
    return Thresholds(act, min(calibrated / 2, act) if given.ask is None else given.ask)


def _folds(examples: Sequence[Example], classes: Integers) -> list[NDArray[np.bool_]]:
    written = np.array([is_own(example.label) and example.kind == "example" for example in examples])
    can_be_held = written & (np.bincount(classes)[classes] > 1)
    folds = (can_be_held & (np.arange(len(classes)) % _FOLDS == number) for number in range(_FOLDS))
    return [fold for fold in folds if fold.any()]


def _trial(held: NDArray[np.bool_], classes: Integers, kernel: Floats, similarity: Floats) -> tuple[Floats, Floats]:
    rest = ~held
    fits = kernel[np.ix_(held, rest)] @ discriminant.fit(kernel[np.ix_(rest, rest)], classes[rest])
    nearest = nearest_in_class(similarity[np.ix_(held, rest)], np.unique(classes[rest], return_index=True)[1])
    return fits, confidences(fits, nearest)
