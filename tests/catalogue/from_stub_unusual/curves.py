"""Model-written and model-labelled answers, made from the stub alone."""

import numpy as np
import pandas as pd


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


# %% predict_at | right | nullable boolean Series
def predict_at(scores, threshold):
    return pd.Series(scores).ge(threshold).astype("boolean")


# %% predict_at | right | tuple of negated comparisons
def predict_at(scores, threshold):
    return tuple(not s < threshold for s in scores)


# %% predict_at | strict-comparison | digitize with a right-closed bin
def predict_at(scores, threshold):
    return np.digitize(scores, [threshold], right=True).astype(bool)


# %% predict_at | unnamed | nearly equal scores count as reaching the threshold
def predict_at(scores, threshold):
    return (scores > threshold) | np.isclose(scores, threshold)


# %% predict_at | unnamed | keeps the score and casts it, losing zeros
def predict_at(scores, threshold):
    return np.where(scores >= threshold, scores, 0).astype(bool)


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


# %% roc_auc | right | Mann-Whitney statistic from scipy
def roc_auc(y_true, scores):
    from scipy.stats import mannwhitneyu

    pos, neg = scores[y_true == 1], scores[y_true == 0]
    return mannwhitneyu(pos, neg, method="asymptotic").statistic / (pos.size * neg.size)


# %% roc_auc | pr-area | trapezoids under precision against recall, from (0, 1)
def roc_auc(y_true, scores):
    tp, fp, _ = tallies_from_top(y_true, scores)
    return np.trapezoid(np.r_[1, tp / (tp + fp)], np.r_[0, tp / tp[-1]])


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
    return np.trapezoid(tpr, fpr)


# %% roc_auc | one-minus-area | never reports less than a half
def roc_auc(y_true, scores):
    fpr, tpr = roc_curve(y_true, scores)
    area = np.trapezoid(tpr, fpr)
    return max(area, 1 - area)


# %% average_precision | right | ratio of two rankings, averaged over the positives
def average_precision(y_true, scores):
    ranks = pd.Series(scores).rank(method="max", ascending=False)
    own = pd.Series(scores)[y_true == 1].rank(method="max", ascending=False)
    return (own / ranks).mean()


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
