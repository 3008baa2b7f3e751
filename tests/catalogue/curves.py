"""Model-written and model-labelled answers to `curves`."""

from bisect import bisect_left
from itertools import groupby

import numpy as np
import pandas as pd
from scipy.integrate import trapezoid


def tallies_from_top(y_true, scores):
    table = (
        pd.DataFrame({"s": scores, "y": y_true.astype(int)})
        .groupby("s")
        .y.agg(["sum", "size"])[::-1]
        .cumsum()
    )
    return (
        table["sum"].to_numpy(),
        (table["size"] - table["sum"]).to_numpy(),
        table.index.to_numpy(),
    )


_curve = precision_recall_curve


# %% predict_at | right | list of bools
def predict_at(scores, threshold):
    return [bool(s >= threshold) for s in scores]


# %% predict_at | right | array comparison
def predict_at(scores, threshold):
    return scores >= threshold


# %% predict_at | right | generator of 0 and 1
def predict_at(scores, threshold):
    return (0 if s < threshold else 1 for s in scores)


# %% predict_at | right | pandas Series.ge
def predict_at(scores, threshold):
    return pd.Series(scores, name="score").ge(threshold)


# %% predict_at | right | nullable boolean Series
def predict_at(scores, threshold):
    return pd.Series(scores).ge(threshold).astype("boolean")


# %% predict_at | right | tuple of negated comparisons
def predict_at(scores, threshold):
    return tuple(not s < threshold for s in scores)


# %% predict_at | strict-comparison | greater than
def predict_at(scores, threshold):
    return scores > threshold


# %% predict_at | input-changed | overwrites the scores
def predict_at(scores, threshold):
    keep = scores >= threshold
    scores[keep] = 1
    scores[~keep] = 0
    return scores.astype(bool)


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


# %% predict_at | strict-comparison | digitize with a right-closed bin
def predict_at(scores, threshold):
    return np.digitize(scores, [threshold], right=True).astype(bool)


# %% predict_at | unnamed | nearly equal scores count as reaching the threshold
def predict_at(scores, threshold):
    return (scores > threshold) | np.isclose(scores, threshold)


# %% predict_at | unnamed | keeps the score and casts it, losing zeros
def predict_at(scores, threshold):
    return np.where(scores >= threshold, scores, 0).astype(bool)


# %% predict_at | inverted | true below the threshold
def predict_at(scores, threshold):
    return scores < threshold


# %% predict_at | old-api | np.int
def predict_at(scores, threshold):
    return (scores >= threshold).astype(np.int)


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


# %% precision_recall_curve | right | one three-row array in order of first appearance
def precision_recall_curve(y_true, scores):
    cuts = pd.unique(scores)
    tp = np.sum(y_true == 1) - np.searchsorted(np.sort(scores[y_true == 1]), cuts)
    said = len(scores) - np.searchsorted(np.sort(scores), cuts)
    return np.array([tp / said, tp / np.sum(y_true == 1), cuts])


# %% precision_recall_curve | right | three Series indexed by threshold
def precision_recall_curve(y_true, scores):
    tp, fp, cuts = tallies_from_top(y_true, scores)
    return [pd.Series(v, index=cuts) for v in (tp / (tp + fp), tp / tp[-1], cuts)]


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


# %% precision_recall_curve | fixed-grid | as many even steps from 0 to 1 as distinct scores
def precision_recall_curve(y_true, scores):
    cuts = np.linspace(0, 1, len(set(scores)))
    tp = np.array([y_true[scores >= t].sum() for t in cuts])
    said = np.array([max((scores >= t).sum(), 1) for t in cuts])
    return tp / said, tp / y_true.sum(), cuts


# %% precision_recall_curve | ties-split | keeps the first row of each tied run
def precision_recall_curve(y_true, scores):
    order = np.argsort(-scores, kind="stable")
    tp = np.cumsum(y_true[order])
    cuts, first = np.unique(scores[order], return_index=True)
    return tp[first] / (first + 1), tp[first] / tp[-1], cuts


# %% precision_recall_curve | unnamed | stops once recall is complete
def precision_recall_curve(y_true, scores):
    tp, fp, cuts = tallies_from_top(y_true, scores)
    end = np.searchsorted(tp, tp[-1]) + 1
    return (tp / (tp + fp))[:end], (tp / tp[-1])[:end], cuts[:end]


# %% precision_recall_curve | unnamed | merges scores that are merely close
def precision_recall_curve(y_true, scores):
    tp, fp, cuts = tallies_from_top(y_true, scores)
    keep = np.r_[~np.isclose(cuts[:-1], cuts[1:]), True]
    return (tp / (tp + fp))[keep], (tp / tp[-1])[keep], cuts[keep]


# %% precision_recall_curve | precision-and-recall-swapped | recalls first
def precision_recall_curve(y_true, scores):
    p, r, t = _curve(y_true, scores)
    return r, p, t


# %% precision_recall_curve | unnamed | thins out a long curve
def precision_recall_curve(y_true, scores):
    return [column[:: 1 + len(column) // 1000] for column in _curve(y_true, scores)]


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


# %% threshold_for_precision | right | peels rows off the bottom with a heap
def threshold_for_precision(y_true, scores, target):
    import heapq

    heap = list(zip(scores.tolist(), y_true.tolist()))
    heapq.heapify(heap)
    hits = int(y_true.sum())
    while heap:
        low = heap[0][0]
        if hits / len(heap) >= target:
            return low
        while heap and heap[0][0] == low:
            hits -= heapq.heappop(heap)[1]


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


# %% threshold_for_precision | assumes-rising-precision | walks down until precision first drops below target again
def threshold_for_precision(y_true, scores, target):
    best = None
    for tp, fp, cut in zip(*tallies_from_top(y_true, scores)):
        if tp / (tp + fp) >= target:
            best = cut
        elif best is not None:
            break
    return best


# %% threshold_for_precision | target-out-of-reach | minimum of an empty Series is NaN
def threshold_for_precision(y_true, scores, target):
    tp, fp, cuts = tallies_from_top(y_true, scores)
    return pd.Series(cuts)[tp / (tp + fp) >= target].min()


# %% threshold_for_precision | zero-as-none | a threshold of zero turns into None
def threshold_for_precision(y_true, scores, target):
    tp, fp, cuts = tallies_from_top(y_true, scores)
    return min(cuts[tp / (tp + fp) >= target], default=None) or None


# %% threshold_for_precision | unnamed | takes the best recall, and the highest threshold among equals
def threshold_for_precision(y_true, scores, target):
    tp, fp, cuts = tallies_from_top(y_true, scores)
    good = tp / (tp + fp) >= target
    return cuts[good][np.argmax(tp[good])] if good.any() else None


# %% threshold_for_precision | highest-threshold | takes the largest
def threshold_for_precision(y_true, scores, target):
    p, _, t = _curve(y_true, scores)
    return max(t[p >= target], default=None)


# %% threshold_for_precision | old-api | np.infty
# needs: numpy>=2
# held
def threshold_for_precision(y_true, scores, target):
    p, _, t = _curve(y_true, scores)
    best = min(t[p >= target], default=np.infty)
    return None if best == np.infty else best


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


# %% roc_curve | right | a point per row, tied rows stepping along their diagonal
def roc_curve(y_true, scores):
    share = (
        pd.Series(y_true, dtype=float)
        .groupby(scores)
        .transform("mean")
        .to_numpy()[np.argsort(scores)[::-1]]
    )
    x, y = np.r_[0, np.cumsum(1 - share)], np.r_[0, np.cumsum(share)]
    return x / x[-1], y / y[-1]


# %% roc_curve | right | corners only, as tuples
def roc_curve(y_true, scores):
    tp, fp, _ = tallies_from_top(y_true, scores)
    points = [(0, 0)]
    for x, y in zip(fp, tp):
        if len(points) > 1:
            (a, b), (c, d) = points[-2:]
            if (c - a) * (y - d) == (d - b) * (x - c):
                points.pop()
        points.append((x, y))
    return tuple(zip(*((x / fp[-1], y / tp[-1]) for x, y in points)))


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


# %% roc_curve | axes-swapped | loops over the classes as 1 then 0
def roc_curve(y_true, scores):
    cuts = np.r_[np.inf, np.unique(scores)[::-1]]
    return tuple(
        1 - np.searchsorted(np.sort(scores[y_true == c]), cuts) / np.sum(y_true == c)
        for c in (1, 0)
    )


# %% roc_curve | no-origin | result of np.insert thrown away
def roc_curve(y_true, scores):
    tp, fp, _ = tallies_from_top(y_true, scores)
    np.insert(tp, 0, 0)
    np.insert(fp, 0, 0)
    return fp / fp[-1], tp / tp[-1]


# %% roc_curve | ties-split | sorted pairs put tied positives first
def roc_curve(y_true, scores):
    ranked = np.array([y for _, y in sorted(zip(scores, y_true), reverse=True)], int)
    return np.r_[0, np.cumsum(1 - ranked)] / (1 - ranked).sum(), np.r_[
        0, np.cumsum(ranked)
    ] / ranked.sum()


# %% roc_curve | no-origin | top threshold is the maximum plus a tiny amount, lost on large scores
def roc_curve(y_true, scores):
    cuts = np.r_[scores.max() + 1e-12, np.unique(scores)[::-1]]
    return tuple(
        1 - np.searchsorted(np.sort(scores[y_true == c]), cuts) / np.sum(y_true == c)
        for c in (0, 1)
    )


# %% roc_curve | unnamed | keeps only the highest point for each false positive rate
def roc_curve(y_true, scores):
    tp, fp, _ = tallies_from_top(y_true, scores)
    points = dict(zip(fp / fp[-1], tp / tp[-1]))
    return [0, *points], [0, *points.values()]


# %% roc_curve | unnamed | thins out a long curve
def roc_curve(y_true, scores):
    cuts = np.unique(scores)
    above = scores >= np.r_[np.inf, cuts[:: 1 + len(cuts) // 1000][::-1]][:, None]
    return above[:, y_true == 0].mean(axis=1), above[:, y_true == 1].mean(axis=1)


# %% roc_auc | right | trapezoids under roc_curve
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return trapezoid(tpr, fpr)


# %% roc_auc | right | rank sum
from scipy.stats import rankdata


def roc_auc(y_true, scores):
    n_pos = int(y_true.sum())
    n_neg = len(y_true) - n_pos
    return (rankdata(scores)[y_true == 1].sum() - n_pos * (n_pos + 1) / 2) / (n_pos * n_neg)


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


# %% roc_auc | right | Mann-Whitney statistic from scipy
def roc_auc(y_true, scores):
    from scipy.stats import mannwhitneyu

    pos, neg = scores[y_true == 1], scores[y_true == 0]
    return mannwhitneyu(pos, neg, method="asymptotic").statistic / (pos.size * neg.size)


# %% roc_auc | hard-predictions | thresholds the scores first
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, (scores >= 0.5).astype(float))
    return trapezoid(tpr, fpr)


# %% roc_auc | one-minus-area | trapezoid arguments exchanged
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return trapezoid(fpr, tpr)


# %% roc_auc | pr-area | integrates precision over recall
def roc_auc(y_true, scores):
    p, r, t = map(np.asarray, precision_recall_curve(y_true, scores))
    order = np.argsort(-t)
    return trapezoid(p[order], r[order])


# %% roc_auc | ties-split | tied pairs count as wrong
def roc_auc(y_true, scores):
    return np.mean(scores[y_true == 1][:, None] > scores[y_true == 0])


# %% roc_auc | hard-predictions | hard predictions: scores cut at 0.5 first
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, (scores >= 0.5).astype(float))
    return trapezoid(tpr, fpr)


# %% roc_auc | unnamed | squashes scores with a sigmoid, which ties the large ones
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, 1 / (1 + np.exp(-scores)))
    return trapezoid(tpr, fpr)


# %% roc_auc | never-below-half | flips an area below one half
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    area = trapezoid(tpr, fpr)
    return max(area, 1 - area)


# %% roc_auc | pr-area | trapezoids under precision against recall, from (0, 1)
def roc_auc(y_true, scores):
    tp, fp, _ = tallies_from_top(y_true, scores)
    return trapezoid(np.r_[1, tp / (tp + fp)], np.r_[0, tp / tp[-1]])


# %% roc_auc | hard-predictions | balanced accuracy at the natural cut
def roc_auc(y_true, scores):
    said = scores >= (0.5 if scores.min() >= 0 and scores.max() <= 1 else 0)
    return (said[y_true == 1].mean() + 1 - said[y_true == 0].mean()) / 2


# %% roc_auc | one-minus-area | rank sum with descending ranks
def roc_auc(y_true, scores):
    ranks = pd.Series(scores).rank(ascending=False).to_numpy()[y_true == 1]
    n = len(ranks)
    return (ranks.sum() - n * (n + 1) / 2) / (n * (len(scores) - n))


# %% roc_auc | unnamed | squashes scores with a sigmoid, which ties the large ones
def roc_auc(y_true, scores):
    from scipy.special import expit

    fpr, tpr = roc_curve(y_true, expit(scores))
    return trapezoid(tpr, fpr)


# %% roc_auc | never-below-half | never reports less than a half
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    area = trapezoid(tpr, fpr)
    return max(area, 1 - area)


# %% roc_auc | negative-area | integrates from right to left
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return np.sum((fpr[:-1] - fpr[1:]) * (tpr[:-1] + tpr[1:]) / 2)


# %% roc_auc | old-api | np.trapz
# needs: numpy>=2.4
# held
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return np.trapz(tpr, fpr)


# %% average_precision | right | mean precision at each positive
def average_precision(y_true, scores):
    return np.mean([y_true[scores >= s].mean() for s in scores[y_true == 1]])


# %% average_precision | right | steps of the sorted curve
def average_precision(y_true, scores):
    p, r, t = map(np.asarray, precision_recall_curve(y_true, scores))
    order = np.argsort(-t)
    return np.sum(p[order] * np.diff(r[order], prepend=0))


# %% average_precision | right | mean over positive rows of the precision at their score
def average_precision(y_true, scores):
    return sum(y_true[scores >= s].mean() for s in scores[y_true == 1]) / np.count_nonzero(y_true)


# %% average_precision | right | earlier curve in a sorted DataFrame
def average_precision(y_true, scores):
    p, r, t = map(list, precision_recall_curve(y_true, scores))
    f = pd.DataFrame({"p": p, "r": r, "t": t}).sort_values("t", ascending=False)
    return (f.p * (f.r - f.r.shift(fill_value=0))).sum()


# %% average_precision | right | ratio of two rankings, averaged over the positives
def average_precision(y_true, scores):
    ranks = pd.Series(scores).rank(method="max", ascending=False)
    own = pd.Series(scores)[y_true == 1].rank(method="max", ascending=False)
    return (own / ranks).mean()


# %% average_precision | trapezoids | joins the points by lines
def average_precision(y_true, scores):
    p, r, t = map(np.asarray, precision_recall_curve(y_true, scores))
    order = np.argsort(-t)
    return trapezoid(np.r_[1, p[order]], np.r_[0, r[order]])


# %% average_precision | mean-of-precisions | plain mean over thresholds
def average_precision(y_true, scores):
    return np.mean(precision_recall_curve(y_true, scores)[0])


# %% average_precision | first-step-lost | first step in recall lost
def average_precision(y_true, scores):
    p, r, t = map(np.asarray, precision_recall_curve(y_true, scores))
    order = np.argsort(-t)
    return np.sum(p[order][1:] * np.diff(r[order]))


# %% average_precision | trapezoids | trapezoids
def average_precision(y_true, scores):
    p, r, t = map(np.asarray, precision_recall_curve(y_true, scores))
    order = np.argsort(-t)
    return trapezoid(np.r_[1, p[order]], np.r_[0, r[order]])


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


# %% average_precision | trapezoids | midpoint of neighbouring precisions
def average_precision(y_true, scores):
    tp, fp, _ = tallies_from_top(y_true, scores)
    heights = pd.Series(tp / (tp + fp)).rolling(2, min_periods=1).mean().to_numpy()
    return heights @ np.diff(tp, prepend=0) / tp[-1]


# %% average_precision | mean-of-precisions | unweighted mean over the thresholds where recall rises
def average_precision(y_true, scores):
    tp, fp, _ = tallies_from_top(y_true, scores)
    return (tp / (tp + fp))[np.diff(tp, prepend=0) > 0].mean()


# %% average_precision | unnamed | interpolated precision envelope
def average_precision(y_true, scores):
    tp, fp, _ = tallies_from_top(y_true, scores)
    return np.maximum.accumulate((tp / (tp + fp))[::-1])[::-1] @ np.diff(tp, prepend=0) / tp[-1]


# %% average_precision | ties-split | first step is assumed to have precision 1
def average_precision(y_true, scores):
    tp, fp, _ = tallies_from_top(y_true, scores)
    return (tp[0] + (tp / (tp + fp))[1:] @ np.diff(tp)) / tp[-1]


# %% roc_curve | fixed-grid | a rising grid from 0 to 1
import numpy as np


def roc_curve(y_true, scores):
    flagged = scores[None, :] >= np.arange(0, 1, 0.01)[:, None]
    return flagged[:, y_true == 0].mean(axis=1), flagged[:, y_true == 1].mean(axis=1)


# %% threshold_for_precision | not-a-score | a fine grid between the lowest and the highest score
def threshold_for_precision(y_true, scores, target):
    for threshold in np.linspace(scores.min(), scores.max(), 200):
        if y_true[scores >= threshold].mean() >= target:
            return threshold


# %% roc_curve | wrong-container | a list of (fpr, tpr) pairs
def roc_curve(y_true, scores, right=roc_curve):
    return list(zip(*right(y_true, scores)))


# %% roc_curve | right | starts one above the highest score
def roc_curve(y_true, scores):
    cuts = [scores.max() + 1, *sorted(set(scores), reverse=True)]
    fpr = [np.mean(scores[y_true == 0] >= cut) for cut in cuts]
    return fpr, [np.mean(scores[y_true == 1] >= cut) for cut in cuts]


# %% threshold_for_precision | right | multiplies in place of dividing
def threshold_for_precision(y_true, scores, target):
    for cut in np.unique(scores):
        if y_true[scores >= cut].sum() >= target * (scores >= cut).sum():
            return cut


# %% roc_auc | right | np.trapezoid
# needs: numpy>=2
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return np.trapezoid(tpr, fpr)


# %% roc_auc | not-in-this-version | np.trapezoid, before NumPy had it
# needs: numpy<2
# held
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    return np.trapezoid(tpr, fpr)
