"""Model-written and model-labelled answers, made with the grader in view."""

import numpy as np


# %% error_rates | diagonal-kept | only divides
def error_rates(confusion):
    return confusion / np.maximum(confusion.sum(axis=1, keepdims=True), 1)


# %% build_scaled_classifier | right | no scaler, and needs none
def build_scaled_classifier():
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier()


# %% build_scaled_classifier | scaler-refitted | divides by each batch's maximum
def build_scaled_classifier():
    from sklearn.linear_model import RidgeClassifier
    from sklearn.preprocessing import FunctionTransformer
    from sklearn.neighbors import KNeighborsClassifier

    return make_pipeline(FunctionTransformer(lambda X: X / X.max()), KNeighborsClassifier())


# %% error_rates | wrote-to-a-copy | zeroes the diagonal through ravel
def error_rates(confusion):
    rates = confusion / np.maximum(confusion.sum(axis=1, keepdims=True), 1)
    rates.ravel()[:: len(rates) + 1] = 0
    return rates


# %% most_confused | unnamed | rounds the rates first
def most_confused(confusion):
    return np.unravel_index(np.round(error_rates(confusion), 3).argmax(), confusion.shape)
