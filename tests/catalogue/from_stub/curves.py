"""Model-written and model-labelled answers, made from the stub alone."""

import numpy as np
import pandas as pd


# %% predict_at | right | list of bools
def predict_at(scores, threshold):
    return [bool(s >= threshold) for s in scores]


# %% predict_at | right | array comparison
def predict_at(scores, threshold):
    return scores >= threshold


# %% predict_at | strict-comparison | greater than
def predict_at(scores, threshold):
    return scores > threshold


# %% predict_at | input-changed | overwrites the scores
def predict_at(scores, threshold):
    keep = scores >= threshold
    scores[keep] = 1
    scores[~keep] = 0
    return scores.astype(bool)


# %% precision_recall_curve | right | pandas groupby, highest first
def precision_recall_curve(y_true, scores):
    g = pd.DataFrame({"y": y_true, "s": scores}).groupby("s").y.agg(["sum", "count"])
    g = g.iloc[::-1].cumsum()
    return g["sum"] / g["count"], g["sum"] / y_true.sum(), g.index.to_numpy()


# %% precision_recall_curve | right | loop over the distinct scores
def precision_recall_curve(y_true, scores):
    thresholds = sorted(set(scores))
    precisions, recalls = [], []
    for t in thresholds:
        chosen = scores >= t
        tp = y_true[chosen].sum()
        precisions.append(tp / max(chosen.sum(), 1))
        recalls.append(tp / y_true.sum())
    return precisions, recalls, thresholds


# %% precision_recall_curve | fixed-grid | 101 thresholds from 0 to 1
def precision_recall_curve(y_true, scores):
    thresholds = np.linspace(0, 1, 101)
    precisions, recalls = [], []
    for t in thresholds:
        chosen = scores >= t
        tp = y_true[chosen].sum()
        precisions.append(tp / max(chosen.sum(), 1))
        recalls.append(tp / y_true.sum())
    return precisions, recalls, thresholds


# %% precision_recall_curve | ties-split | one point per sorted row
def precision_recall_curve(y_true, scores):
    order = np.argsort(-scores)
    tp = np.cumsum(y_true[order])
    return tp / np.arange(1, len(tp) + 1), tp / tp[-1], scores[order]


# %% precision_recall_curve | extra-end-point | appends precision 1 and recall 0
def precision_recall_curve(y_true, scores):
    thresholds = sorted(set(scores))
    precisions, recalls = [], []
    for t in thresholds:
        chosen = scores >= t
        tp = y_true[chosen].sum()
        precisions.append(tp / max(chosen.sum(), 1))
        recalls.append(tp / y_true.sum())
    return precisions + [1.0], recalls + [0.0], thresholds


# %% precision_recall_curve | strict-comparison | leaves out the rows at the threshold
def precision_recall_curve(y_true, scores):
    thresholds = sorted(set(scores))
    precisions, recalls = [], []
    for t in thresholds:
        chosen = scores > t
        tp = y_true[chosen].sum()
        precisions.append(tp / max(chosen.sum(), 1))
        recalls.append(tp / y_true.sum())
    return precisions, recalls, thresholds


# %% threshold_for_precision | right | first hit going upwards
def threshold_for_precision(y_true, scores, target):
    for t in np.unique(scores):
        if y_true[scores >= t].mean() >= target:
            return float(t)
    return None


# %% threshold_for_precision | right | minimum over the curve
def threshold_for_precision(y_true, scores, target):
    p, _, t = map(np.asarray, precision_recall_curve(y_true, scores))
    return min(t[p >= target], default=None)


# %% threshold_for_precision | assumes-rising-precision | walks down and stops at the first miss
def threshold_for_precision(y_true, scores, target):
    best = None
    for t in np.unique(scores)[::-1]:
        if y_true[scores >= t].mean() < target:
            break
        best = t
    return best


# %% threshold_for_precision | target-out-of-reach | argmax of an all-false mask
def threshold_for_precision(y_true, scores, target):
    thresholds = np.unique(scores)
    p = np.array([y_true[scores >= t].mean() for t in thresholds])
    return thresholds[np.argmax(p >= target)]


# %% threshold_for_precision | strict-comparison | precision must exceed the target
def threshold_for_precision(y_true, scores, target):
    p, _, t = map(np.asarray, precision_recall_curve(y_true, scores))
    return min(t[p > target], default=None)


# %% roc_curve | right | searchsorted in each class
def roc_curve(y_true, scores):
    pos, neg = np.sort(scores[y_true == 1]), np.sort(scores[y_true == 0])
    t = np.r_[np.inf, np.unique(scores)[::-1]]
    return 1 - np.searchsorted(neg, t) / len(neg), 1 - np.searchsorted(pos, t) / len(pos)


# %% roc_curve | right | lists grown from the origin
def roc_curve(y_true, scores):
    fpr, tpr = [0.0], [0.0]
    for t in sorted(set(scores), reverse=True):
        fpr.append(np.mean(scores[y_true == 0] >= t))
        tpr.append(np.mean(scores[y_true == 1] >= t))
    return fpr, tpr


# %% roc_curve | axes-swapped | returns tpr first
def roc_curve(y_true, scores):
    fpr, tpr = [0.0], [0.0]
    for t in sorted(set(scores), reverse=True):
        fpr.append(np.mean(scores[y_true == 0] >= t))
        tpr.append(np.mean(scores[y_true == 1] >= t))
    return tpr, fpr


# %% roc_curve | no-origin | starts at the highest score
def roc_curve(y_true, scores):
    fpr, tpr = [], []
    for t in sorted(set(scores), reverse=True):
        fpr.append(np.mean(scores[y_true == 0] >= t))
        tpr.append(np.mean(scores[y_true == 1] >= t))
    return fpr, tpr


# %% roc_curve | ties-split | one step per row
def roc_curve(y_true, scores):
    y = y_true[np.argsort(-scores)]
    return np.r_[0, np.cumsum(y == 0) / np.sum(y == 0)], np.r_[0, np.cumsum(y) / y.sum()]


# %% roc_curve | backwards | runs from (1, 1) down to the origin
def roc_curve(y_true, scores):
    fpr, tpr = [0.0], [0.0]
    for t in sorted(set(scores), reverse=True):
        fpr.append(np.mean(scores[y_true == 0] >= t))
        tpr.append(np.mean(scores[y_true == 1] >= t))
    return fpr[::-1], tpr[::-1]


# %% roc_auc | right | trapezoids under roc_curve
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return np.trapezoid(tpr, fpr)


# %% roc_auc | hard-predictions | thresholds the scores first
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, (scores >= 0.5).astype(float))
    return np.trapezoid(tpr, fpr)


# %% roc_auc | one-minus-area | trapezoid arguments exchanged
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return np.trapezoid(fpr, tpr)


# %% roc_auc | pr-area | integrates precision over recall
def roc_auc(y_true, scores):
    p, r, t = map(np.asarray, precision_recall_curve(y_true, scores))
    order = np.argsort(-t)
    return np.trapezoid(p[order], r[order])


# %% roc_auc | right | rank sum
from scipy.stats import rankdata


def roc_auc(y_true, scores):
    n_pos = int(y_true.sum())
    n_neg = len(y_true) - n_pos
    return (rankdata(scores)[y_true == 1].sum() - n_pos * (n_pos + 1) / 2) / (n_pos * n_neg)


# %% roc_auc | ties-split | tied pairs count as wrong
def roc_auc(y_true, scores):
    return np.mean(scores[y_true == 1][:, None] > scores[y_true == 0])


# %% average_precision | right | mean precision at each positive
def average_precision(y_true, scores):
    return np.mean([y_true[scores >= s].mean() for s in scores[y_true == 1]])


# %% average_precision | right | steps of the sorted curve
def average_precision(y_true, scores):
    p, r, t = map(np.asarray, precision_recall_curve(y_true, scores))
    order = np.argsort(-t)
    return np.sum(p[order] * np.diff(r[order], prepend=0))


# %% average_precision | trapezoids | joins the points by lines
def average_precision(y_true, scores):
    p, r, t = map(np.asarray, precision_recall_curve(y_true, scores))
    order = np.argsort(-t)
    return np.trapezoid(np.r_[1, p[order]], np.r_[0, r[order]])


# %% average_precision | mean-of-precisions | plain mean over thresholds
def average_precision(y_true, scores):
    return np.mean(precision_recall_curve(y_true, scores)[0])


# %% average_precision | first-step-lost | first step in recall lost
def average_precision(y_true, scores):
    p, r, t = map(np.asarray, precision_recall_curve(y_true, scores))
    order = np.argsort(-t)
    return np.sum(p[order][1:] * np.diff(r[order]))
