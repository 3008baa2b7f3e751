"""Model-written and model-labelled answers, made with the grader in view."""

import numpy as np

_curve = precision_recall_curve


# %% predict_at | inverted | true below the threshold
def predict_at(scores, threshold):
    return scores < threshold


# %% precision_recall_curve | precision-and-recall-swapped | recalls first
def precision_recall_curve(y_true, scores):
    p, r, t = _curve(y_true, scores)
    return r, p, t


# %% threshold_for_precision | highest-threshold | takes the largest
def threshold_for_precision(y_true, scores, target):
    p, _, t = _curve(y_true, scores)
    return max(t[p >= target], default=None)


# %% threshold_for_precision | old-api | np.infty
def threshold_for_precision(y_true, scores, target):
    p, _, t = _curve(y_true, scores)
    best = min(t[p >= target], default=np.infty)
    return None if best == np.infty else best


# %% roc_auc | negative-area | integrates from right to left
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return np.sum((fpr[:-1] - fpr[1:]) * (tpr[:-1] + tpr[1:]) / 2)


# %% roc_auc | old-api | np.trapz
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return np.trapz(tpr, fpr)


# %% predict_at | old-api | np.int
def predict_at(scores, threshold):
    return (scores >= threshold).astype(np.int)


# %% precision_recall_curve | unnamed | thins out a long curve
def precision_recall_curve(y_true, scores):
    return [column[:: 1 + len(column) // 1000] for column in _curve(y_true, scores)]


# %% roc_curve | unnamed | thins out a long curve
def roc_curve(y_true, scores):
    cuts = np.unique(scores)
    above = scores >= np.r_[np.inf, cuts[:: 1 + len(cuts) // 1000][::-1]][:, None]
    return above[:, y_true == 0].mean(axis=1), above[:, y_true == 1].mean(axis=1)
