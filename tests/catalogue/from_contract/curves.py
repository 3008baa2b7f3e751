"""Model-written and model-labelled answers, made from the stubs and a list of mistakes."""

from bisect import bisect_left
from itertools import groupby

import numpy as np
import pandas as pd


# %% predict_at | right | generator of 0 and 1
def predict_at(scores, threshold):
    return (0 if s < threshold else 1 for s in scores)


# %% predict_at | right | pandas Series.ge
def predict_at(scores, threshold):
    return pd.Series(scores, name="score").ge(threshold)


# %% predict_at | strict-comparison | strict comparison, through the sign of the difference
def predict_at(scores, threshold):
    return np.sign(scores - threshold) == 1


# %% predict_at | unnamed | isclose lets scores just under the threshold through
def predict_at(scores, threshold):
    return (scores > threshold) | np.isclose(scores, threshold)


# %% predict_at | unnamed | two masked assignments on a copy; the second sees the first one's ones
def predict_at(scores, threshold):
    out = scores.copy()
    out[out >= threshold] = 1
    out[out < threshold] = 0
    return out.astype(bool)


# %% precision_recall_curve | right | pandas groupby, three Series indexed by score, falling
def precision_recall_curve(y_true, scores):
    g = pd.DataFrame({"y": y_true.astype(int), "s": scores}).groupby("s")["y"].agg(["sum", "size"])
    g = g.sort_index(ascending=False).cumsum()
    return g["sum"] / g["size"], g["sum"] / g["sum"].max(), g.index.to_series()


# %% precision_recall_curve | right | bisect, entries in order of first appearance, returned as a zip
def precision_recall_curve(y_true, scores):
    everyone = sorted(scores.tolist())
    positives = sorted(s for s, y in zip(scores.tolist(), y_true) if y)
    rows = []
    for t in dict.fromkeys(scores.tolist()):
        tp = len(positives) - bisect_left(positives, t)
        rows.append((tp / (len(everyone) - bisect_left(everyone, t)), tp / len(positives), t))
    return zip(*rows)


# %% precision_recall_curve | ties-split | ties split: one entry per row
def precision_recall_curve(y_true, scores):
    order = np.argsort(-scores)
    tp = np.cumsum(y_true[order])
    return tp / np.arange(1, len(tp) + 1), tp / tp[-1], scores[order]


# %% precision_recall_curve | unnamed | stops once full recall is reached, as old scikit-learn did
def precision_recall_curve(y_true, scores):
    ps, rs, ts = [], [], []
    for t in np.unique(scores)[::-1]:
        chosen = y_true[scores >= t]
        ps.append(chosen.mean())
        rs.append(chosen.sum() / y_true.sum())
        ts.append(t)
        if rs[-1] == 1:
            break
    return ps, rs, ts


# %% precision_recall_curve | unnamed | rounds scores to 8 decimals against float noise, merging distinct ones
def precision_recall_curve(y_true, scores):
    order = np.argsort(-scores)
    s = scores[order]
    last = np.r_[np.flatnonzero(np.diff(np.round(s, 8))), len(s) - 1]
    tp = np.cumsum(y_true[order])[last]
    return tp / (last + 1), tp / tp[-1], s[last]


# %% threshold_for_precision | right | min with a default over the earlier curve
def threshold_for_precision(y_true, scores, target):
    p, _, t = precision_recall_curve(y_true, scores)
    return min((threshold for value, threshold in zip(p, t) if value >= target), default=None)


# %% threshold_for_precision | right | plain Python, drops tied groups from the bottom up
def threshold_for_precision(y_true, scores, target):
    rows = sorted(zip(scores.tolist(), map(int, y_true)))
    n, tp = len(rows), sum(y for _, y in rows)
    for score, group in groupby(rows, key=lambda row: row[0]):
        if tp / n >= target:
            return score
        for _, y in group:
            n -= 1
            tp -= y


# %% threshold_for_precision | assumes-rising-precision | assumes precision only rises: walks down and stops at the first dip
def threshold_for_precision(y_true, scores, target):
    best = None
    for t in np.unique(scores)[::-1]:
        if y_true[scores >= t].mean() < target:
            break
        best = t
    return best


# %% threshold_for_precision | unnamed | tries only the scores of positive rows
def threshold_for_precision(y_true, scores, target):
    for t in np.unique(scores[y_true == 1]):
        if y_true[scores >= t].mean() >= target:
            return t
    return None


# %% threshold_for_precision | zero-as-none | truth test on the answer turns a threshold of 0.0 into None
def threshold_for_precision(y_true, scores, target):
    p, _, t = precision_recall_curve(y_true, scores)
    best = min((b for a, b in zip(p, t) if a >= target), default=None)
    return float(best) if best else None


# %% roc_curve | right | corners only, as one 2 by n array
def roc_curve(y_true, scores):
    points = [(0, 0)]
    rows = sorted(zip(scores.tolist(), map(int, y_true)), reverse=True)
    for _, group in groupby(rows, key=lambda row: row[0]):
        ys = [y for _, y in group]
        new = (points[-1][0] + ys.count(0), points[-1][1] + ys.count(1))
        if len(points) > 1:
            (ax, ay), (bx, by) = points[-2:]
            if (bx - ax) * (new[1] - by) == (by - ay) * (new[0] - bx):
                points.pop()
        points.append(new)
    return (np.array(points) / points[-1]).T


# %% roc_curve | right | one point per row, ties walked along their diagonal, ends repeated
def roc_curve(y_true, scores):
    frame = pd.DataFrame({"y": y_true.astype(float), "s": scores}).sort_values("s", ascending=False)
    share = frame.groupby("s")["y"].transform("mean")
    fp, tp = (1 - share).cumsum(), share.cumsum()
    return [0, 0, *(fp / fp.iloc[-1]), 1], [0, 0, *(tp / tp.iloc[-1]), 1]


# %% roc_curve | no-origin | no origin
def roc_curve(y_true, scores):
    thresholds = np.unique(scores)[::-1]
    return (
        [np.mean(scores[y_true == 0] >= t) for t in thresholds],
        [np.mean(scores[y_true == 1] >= t) for t in thresholds],
    )


# %% roc_curve | unnamed | keeps only the highest tpr for each fpr, which cuts the corners
def roc_curve(y_true, scores):
    points = {}
    for t in np.unique(scores)[::-1]:
        points[np.mean(scores[y_true == 0] >= t)] = np.mean(scores[y_true == 1] >= t)
    return [0.0, *points.keys()], [0.0, *points.values()]


# %% roc_auc | right | Mann-Whitney U from pandas ranks
def roc_auc(y_true, scores):
    positive = y_true == 1
    p, n = int(positive.sum()), int((~positive).sum())
    return (pd.Series(scores).rank()[positive].sum() - p * (p + 1) / 2) / (p * n)


# %% roc_auc | right | plain double loop over all pairs
def roc_auc(y_true, scores):
    pos = [s for s, y in zip(scores.tolist(), y_true) if y]
    neg = [s for s, y in zip(scores.tolist(), y_true) if not y]
    wins = 0
    for a in pos:
        for b in neg:
            wins += 1 if a > b else 0.5 if a == b else 0
    return wins / len(pos) / len(neg)


# %% roc_auc | hard-predictions | hard predictions: scores cut at 0.5 first
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, (scores >= 0.5).astype(float))
    return np.trapezoid(tpr, fpr)


# %% roc_auc | unnamed | squashes scores with a sigmoid, which ties the large ones
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, 1 / (1 + np.exp(-scores)))
    return np.trapezoid(tpr, fpr)


# %% roc_auc | one-minus-area | flips an area below one half
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    area = np.trapezoid(tpr, fpr)
    return max(area, 1 - area)


# %% average_precision | right | mean over positive rows of the precision at their score
def average_precision(y_true, scores):
    return sum(y_true[scores >= s].mean() for s in scores[y_true == 1]) / np.count_nonzero(y_true)


# %% average_precision | right | earlier curve in a sorted DataFrame
def average_precision(y_true, scores):
    p, r, t = map(list, precision_recall_curve(y_true, scores))
    f = pd.DataFrame({"p": p, "r": r, "t": t}).sort_values("t", ascending=False)
    return (f.p * (f.r - f.r.shift(fill_value=0))).sum()


# %% average_precision | trapezoids | trapezoids
def average_precision(y_true, scores):
    p, r, t = map(np.asarray, precision_recall_curve(y_true, scores))
    order = np.argsort(-t)
    return np.trapezoid(np.r_[1, p[order]], np.r_[0, r[order]])


# %% average_precision | unnamed | interpolated precision, as in PASCAL VOC
def average_precision(y_true, scores):
    p, r, t = map(np.asarray, precision_recall_curve(y_true, scores))
    order = np.argsort(t)
    envelope = np.maximum.accumulate(p[order])[::-1]
    return np.sum(envelope * np.diff(r[order][::-1], prepend=0))


# %% average_precision | unnamed | sorts the curve by recall, then rising precision, so a step takes the wrong precision
def average_precision(y_true, scores):
    p, r, _ = precision_recall_curve(y_true, scores)
    total = previous = 0.0
    for rec, prec in sorted(zip(r, p)):
        total += prec * (rec - previous)
        previous = rec
    return total
