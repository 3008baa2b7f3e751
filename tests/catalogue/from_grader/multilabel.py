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
