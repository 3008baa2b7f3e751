"""Model-written and model-labelled answers to `overfitting`."""

import copy
import statistics
import pandas as pd
from scipy import stats
from sklearn.model_selection import validation_curve
from sklearn.tree import DecisionTreeClassifier


def both(model, X, y, fit_on, first, second):
    fitted = clone(model).fit(X[fit_on], y[fit_on])
    return fitted.score(X[first], y[first]), fitted.score(X[second], y[second])


def deep(tree, depth):
    return clone(tree).set_params(max_depth=depth)


# %% depth_curve | right | an array with two rows
def depth_curve(tree, depths, X, y, train, test):
    return np.array([both(deep(tree, d), X, y, train, train, test) for d in depths]).T


# %% depth_curve | right | deepcopy and an attribute
def depth_curve(tree, depths, X, y, train, test):
    scores = []
    for depth in depths:
        own = copy.deepcopy(tree)
        own.max_depth = depth
        scores.append(both(own, X, y, train, train, test))
    return zip(*scores)


# %% depth_curve | curves-swapped | held-out first
def depth_curve(tree, depths, X, y, train, test):
    return tuple(zip(*[both(deep(tree, d), X, y, train, test, train) for d in depths]))


# %% depth_curve | errors-instead | one minus each score
def depth_curve(tree, depths, X, y, train, test):
    return 1 - np.array([both(deep(tree, d), X, y, train, train, test) for d in depths]).T


# %% depth_curve | depth-not-set | the loop variable is unused
def depth_curve(tree, depths, X, y, train, test):
    return tuple(zip(*[both(tree, X, y, train, train, test) for d in depths]))


# %% depth_curve | settings-lost | a new tree
def depth_curve(tree, depths, X, y, train, test):
    trees = [DecisionTreeClassifier(max_depth=d) for d in depths]
    return tuple(zip(*[both(t, X, y, train, train, test) for t in trees]))


# %% depth_curve | trained-on-test-rows | fitted on X and y
def depth_curve(tree, depths, X, y, train, test):
    return tuple(zip(*[both(deep(tree, d), X, y, slice(None), train, test) for d in depths]))


# %% depth_curve | no-clone | set_params on the caller's tree
def depth_curve(tree, depths, X, y, train, test):
    return tuple(
        zip(*[both(tree.set_params(max_depth=d), X, y, train, train, test) for d in depths])
    )


# %% depth_curve | unnamed | the depths are sorted
def depth_curve(tree, depths, X, y, train, test):
    return tuple(zip(*[both(deep(tree, d), X, y, train, train, test) for d in sorted(depths)]))


# %% best_depth | right | the last of equals
def best_depth(tree, depths, X, y, train, test):
    scores = depth_curve(tree, depths, X, y, train, test)[1]
    return max(zip(scores, depths))[1]


# %% best_depth | best-by-training-score | the first list
def best_depth(tree, depths, X, y, train, test):
    return depths[np.argmax(depth_curve(tree, depths, X, y, train, test)[0])]


# %% best_depth | best-by-training-score | pairs that start with the depth
def best_depth(tree, depths, X, y, train, test):
    return max(zip(depths, depth_curve(tree, depths, X, y, train, test)[1], strict=True))[0]


# %% best_depth | position-returned | argmax alone
def best_depth(tree, depths, X, y, train, test):
    return np.argmax(depth_curve(tree, depths, X, y, train, test)[1])


# %% best_depth | score-returned | max alone
def best_depth(tree, depths, X, y, train, test):
    return max(depth_curve(tree, depths, X, y, train, test)[1])


# %% best_depth | unnamed | the smallest gap
def best_depth(tree, depths, X, y, train, test):
    a, b = depth_curve(tree, depths, X, y, train, test)
    return depths[np.argmin(np.subtract(a, b))]


# %% size_curve | right | rows picked first, then cut
def size_curve(model, sizes, X, y, train, test):
    A, b = X[train], y[train]
    fits = [clone(model).fit(A[:n], b[:n]) for n in sizes]
    return [f.score(A[:n], b[:n]) for f, n in zip(fits, sizes)], [
        f.score(X[test], y[test]) for f in fits
    ]


# %% size_curve | test-rows-change | test is cut too
def size_curve(model, sizes, X, y, train, test):
    return tuple(zip(*[both(model, X, y, train[:n], train[:n], test[:n]) for n in sizes]))


# %% size_curve | unseen-rows-in-training-score | scored on all of train
def size_curve(model, sizes, X, y, train, test):
    return tuple(zip(*[both(model, X, y, train[:n], train, test) for n in sizes]))


# %% size_curve | first-rows-of-x | X[:n]
def size_curve(model, sizes, X, y, train, test):
    return tuple(zip(*[both(model, X, y, slice(n), slice(n), test) for n in sizes]))


# %% size_curve | size-ignored | always all of train
def size_curve(model, sizes, X, y, train, test):
    return tuple(zip(*[both(model, X, y, train, train, test) for n in sizes]))


# %% size_curve | curves-swapped | held-out first
def size_curve(model, sizes, X, y, train, test):
    return tuple(zip(*[both(model, X, y, train[:n], test, train[:n]) for n in sizes]))


# %% size_curve | no-clone | one clone for every size
def size_curve(model, sizes, X, y, train, test):
    own, a, b = clone(model), [], []
    for n in sizes:
        own.fit(X[train[:n]], y[train[:n]])
        a.append(own.score(X[train[:n]], y[train[:n]]))
        b.append(own.score(X[test], y[test]))
    return a, b


# %% score_table | right | nested lists
def score_table(models, X, y, folds):
    return [[both(m, X, y, a, a, b)[1] for a, b in folds] for m in models]


# %% score_table | right | a frame
def score_table(models, X, y, folds):
    return pd.DataFrame([cross_val_score(m, X, y, cv=folds) for m in models])


# %% score_table | transposed | folds in the outer loop
def score_table(models, X, y, folds):
    return [[clone(m).fit(X[a], y[a]).score(X[b], y[b]) for m in models] for a, b in folds]


# %% score_table | folds-averaged | a mean for each model
def score_table(models, X, y, folds):
    return [cross_val_score(m, X, y, cv=folds).mean() for m in models]


# %% score_table | scored-on-training-rows | scored on train
def score_table(models, X, y, folds):
    return [[clone(m).fit(X[a], y[a]).score(X[a], y[a]) for a, b in folds] for m in models]


# %% score_table | no-clone | the caller's models
def score_table(models, X, y, folds):
    return [[m.fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds] for m in models]


# %% mean_and_error | right | the statistics module
def mean_and_error(scores):
    rows = scores.tolist()
    return [statistics.mean(r) for r in rows], [statistics.stdev(r) / len(r) ** 0.5 for r in rows]


# %% mean_and_error | right | pandas
def mean_and_error(scores):
    return pd.DataFrame(scores).mean(axis=1), pd.DataFrame(scores).sem(axis=1)


# %% mean_and_error | wrong-axis | both down the columns
def mean_and_error(scores):
    return scores.mean(axis=0), scores.std(axis=0, ddof=1) / np.sqrt(len(scores))


# %% mean_and_error | wrong-axis | the spread down the columns
def mean_and_error(scores):
    return scores.mean(axis=1), scores.std(axis=0, ddof=1) / np.sqrt(scores.shape[1])


# %% mean_and_error | deviation-as-error | not divided
def mean_and_error(scores):
    return scores.mean(axis=1), scores.std(axis=1, ddof=1)


# %% mean_and_error | no-ddof | NumPy's default
def mean_and_error(scores):
    return scores.mean(axis=1), scores.std(axis=1) / np.sqrt(scores.shape[1])


# %% mean_and_error | wrong-divisor | the number of models
def mean_and_error(scores):
    return scores.mean(axis=1), scores.std(axis=1, ddof=1) / np.sqrt(len(scores))


# %% mean_and_error | wrong-divisor | no root
def mean_and_error(scores):
    return scores.mean(axis=1), scores.std(axis=1, ddof=1) / scores.shape[1]


# %% simplest_good_model | right | a loop
def simplest_good_model(scores):
    means, errors = mean_and_error(scores)
    limit = max(means) - errors[list(means).index(max(means))]
    for row, mean in enumerate(means):
        if mean >= limit:
            return row


# %% simplest_good_model | best-mean-chosen | argmax
def simplest_good_model(scores):
    return scores.mean(axis=1).argmax()


# %% simplest_good_model | own-error-used | every row's own error
def simplest_good_model(scores):
    means, errors = mean_and_error(scores)
    return (means + errors >= means.max()).argmax()


# %% simplest_good_model | deviation-as-error | one standard deviation
def simplest_good_model(scores):
    means = scores.mean(axis=1)
    return (means >= means.max() - scores[means.argmax()].std(ddof=1)).argmax()


# %% simplest_good_model | most-complex-chosen | the last that qualifies
def simplest_good_model(scores):
    means, errors = mean_and_error(scores)
    return np.flatnonzero(means >= means.max() - errors[means.argmax()])[-1]


# %% simplest_good_model | limit-left-out | strictly above
def simplest_good_model(scores):
    means, errors = mean_and_error(scores)
    return (means > means.max() - errors[means.argmax()]).argmax()


# %% depth_curve | unnamed | stops fitting once training is perfect and repeats those scores
def depth_curve(tree, depths, X, y, train, test):
    own, held = [], []
    for depth in depths:
        if not own or own[-1] < 1:
            fitted = clone(tree).set_params(max_depth=depth).fit(X[train], y[train])
        own.append(fitted.score(X[train], y[train]))
        held.append(fitted.score(X[test], y[test]))
    return own, held


# %% depth_curve | seed-replaced | overrides the tree's random_state
def depth_curve(tree, depths, X, y, train, test):
    fits = [
        clone(tree).set_params(max_depth=d, random_state=0).fit(X[train], y[train]) for d in depths
    ]
    return [f.score(X[train], y[train]) for f in fits], [f.score(X[test], y[test]) for f in fits]


# %% depth_curve | followed | only max_depth is set
def depth_curve(tree, depths, X, y, train, test):
    fits = [clone(tree).set_params(max_depth=d).fit(X[train], y[train]) for d in depths]
    return [f.score(X[train], y[train]) for f in fits], [f.score(X[test], y[test]) for f in fits]


# %% depth_curve | unnamed | sorts the depths and undoes it with the same permutation, not its inverse
def depth_curve(tree, depths, X, y, train, test):
    order = np.argsort(depths)
    fits = [clone(tree).set_params(max_depth=depths[i]).fit(X[train], y[train]) for i in order]
    own = np.array([f.score(X[train], y[train]) for f in fits])
    held = np.array([f.score(X[test], y[test]) for f in fits])
    return own[order].tolist(), held[order].tolist()


# %% best_depth | unnamed | compares scores rounded to two places
def best_depth(tree, depths, X, y, train, test):
    held = depth_curve(tree, depths, X, y, train, test)[1]
    return depths[int(np.argmax(np.round(held, 2)))]


# %% size_curve | unnamed | keeps results in a dict by size, so a repeated size loses its entry
def size_curve(model, sizes, X, y, train, test):
    own, held = {}, {}
    for n in sizes:
        rows = train[:n]
        fitted = clone(model).fit(X[rows], y[rows])
        own[n], held[n] = fitted.score(X[rows], y[rows]), fitted.score(X[test], y[test])
    return list(own.values()), list(held.values())


# %% score_table | wrong-container | squeezes the table
def score_table(models, X, y, folds):
    return np.squeeze([cross_val_score(m, X, y, cv=folds) for m in models])


# %% mean_and_error | unnamed | mean of squares minus squared mean can go below zero and give NaN
def mean_and_error(scores):
    means = scores.mean(axis=1)
    return means, np.sqrt(((scores**2).mean(axis=1) - means**2) / (scores.shape[1] - 1))


# %% simplest_good_model | unnamed | walks back from the best and stops at the first miss
def simplest_good_model(scores):
    means, errors = mean_and_error(scores)
    row = int(np.argmax(means))
    bar = means[row] - errors[row]
    while row > 0 and means[row - 1] >= bar:
        row -= 1
    return row


# %% simplest_good_model | unnamed | takes the highest mean-minus-error of any row
def simplest_good_model(scores):
    means, errors = map(np.asarray, mean_and_error(scores))
    return int(np.argmax(means >= np.max(means - errors)))


# %% simplest_good_model | limit-left-out | strict test with the best row as fallback
def simplest_good_model(scores):
    means, errors = mean_and_error(scores)
    best = int(np.argmax(means))
    return next((i for i in range(best) if means[i] > means[best] - errors[best]), best)


# %% depth_curve | no-clone | set_params before the clone
from sklearn.base import clone


def depth_curve(tree, depths, X, y, train, test):
    train_scores, test_scores = [], []
    for depth in sorted(depths):
        t = clone(tree.set_params(max_depth=depth))
        t.fit(X[train], y[train])
        train_scores.append(t.score(X[train], y[train]))
        test_scores.append(t.score(X[test], y[test]))
    return train_scores, test_scores
