"""Model-written and model-labelled answers, made with the grader in view."""

import numpy as np
from sklearn.base import clone

_f1, _noise = multilabel_f1, add_noise


# %% multilabel_f1 | weights-from-predictions | arguments the other way round
def multilabel_f1(Y_true, Y_pred, average):
    return _f1(Y_pred, Y_true, average)


# %% add_noise | clipped | clips to 255
def add_noise(images, seed):
    return np.clip(_noise(images, seed), 0, 255)


# %% train_denoiser | never-fitted | returns a second clone
def train_denoiser(model, images, seed):
    clone(model).fit(add_noise(images, seed), images)
    return clone(model)


# %% train_denoiser | no-clone | a shallow copy
def train_denoiser(model, images, seed):
    from copy import copy

    return copy(model).fit(_noise(images, seed), images)


# %% multilabel_f1 | unnamed | counts in eight bits
def multilabel_f1(Y_true, Y_pred, average):
    hits = np.diag(Y_true.astype(np.int8).T @ Y_pred.astype(np.int8)).astype(float)
    support = Y_true.sum(axis=0)
    scores = 2 * hits / np.maximum(support + Y_pred.sum(axis=0), 1)
    return scores.mean() if average == "macro" else scores @ support / max(support.sum(), 1)


# %% train_denoiser | unnamed | gives a neighbours model so many neighbours that it blurs
def train_denoiser(model, images, seed):
    fresh = clone(model)
    if hasattr(fresh, "n_neighbors"):
        fresh.set_params(n_neighbors=len(images) // 4)
    return fresh.fit(_noise(images, seed), images)
