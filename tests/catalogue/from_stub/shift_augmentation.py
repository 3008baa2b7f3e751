"""Model-written and model-labelled answers, made from the stub alone."""

import numpy as np
from scipy import ndimage
from sklearn.base import clone


# %% shift_image | right | pixel by pixel
def shift_image(image, dx, dy):
    out = [0] * 784
    for row in range(max(0, dy), min(28, 28 + dy)):
        for col in range(max(0, dx), min(28, 28 + dx)):
            out[row * 28 + col] = image[(row - dy) * 28 + col - dx]
    return out


# %% shift_image | right | ndimage.shift
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28), (dy, dx), order=0, cval=0).ravel()


# %% shift_image | wraps-round | np.roll
def shift_image(image, dx, dy):
    return np.roll(image.reshape(28, 28), (dy, dx), axis=(0, 1)).ravel()


# %% shift_image | axes-swapped | dx moves the rows
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28), (dx, dy), order=0, cval=0).ravel()


# %% shift_image | reversed | window moved instead of the image
def shift_image(image, dx, dy):
    padded = np.pad(image.reshape(28, 28), 28)
    return padded[28 + dy : 56 + dy, 28 + dx : 56 + dx].ravel()


# %% shift_image | flat-shift | moves the flat vector
def shift_image(image, dx, dy):
    return ndimage.shift(image, 28 * dy + dx, order=0, cval=0)


# %% shift_image | zero-or-negative-offset | slices that need positive offsets
def shift_image(image, dx, dy):
    out = np.zeros((28, 28), dtype=image.dtype)
    out[dy:, dx:] = image.reshape(28, 28)[:-dy, :-dx]
    return out.ravel()


# %% shift_image | edge-not-zero | edge pixels repeated instead of zeros
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28), (dy, dx), order=0, mode="nearest").ravel()


# %% augment | right | windows of one padded stack
def augment(X, y):
    padded = np.pad(X.reshape(-1, 28, 28), ((0, 0), (1, 1), (1, 1)))
    corners = [(1, 1), (0, 1), (2, 1), (1, 0), (1, 2)]
    blocks = [padded[:, r : r + 28, c : c + 28].reshape(-1, 784) for r, c in corners]
    return np.vstack(blocks), np.tile(y, 5)


# %% augment | labels-misaligned | repeat instead of tile
def augment(X, y):
    padded = np.pad(X.reshape(-1, 28, 28), ((0, 0), (1, 1), (1, 1)))
    corners = [(1, 1), (0, 1), (2, 1), (1, 0), (1, 2)]
    blocks = [padded[:, r : r + 28, c : c + 28].reshape(-1, 784) for r, c in corners]
    return np.vstack(blocks), np.repeat(y, 5)


# %% augment | whole-table-shifted | shifts X as one picture
def augment(X, y):
    moves = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]
    return np.vstack([ndimage.shift(X, move, order=0) for move in moves]), np.tile(y, 5)


# %% augment | right | lists, image by image
def augment(X, y):
    images, labels = [], []
    for image, label in zip(X, y):
        for dx, dy in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]:
            images.append(shift_image(image, dx, dy))
            labels.append(label)
    return images, labels


# %% augment | originals-lost | only the four copies
def augment(X, y):
    images, labels = [], []
    for image, label in zip(X, y):
        for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
            images.append(shift_image(image, dx, dy))
            labels.append(label)
    return images, labels


# %% augment | diagonals | moves along both axes at once
def augment(X, y):
    images, labels = [], []
    for image, label in zip(X, y):
        for dx, dy in [(0, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)]:
            images.append(shift_image(image, dx, dy))
            labels.append(label)
    return images, labels


# %% augment | unnamed | down twice and never up
def augment(X, y):
    images, labels = [], []
    for image, label in zip(X, y):
        for dx, dy in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, 1)]:
            images.append(shift_image(image, dx, dy))
            labels.append(label)
    return images, labels


# %% cross_val_augmented | right | through train_augmented
def cross_val_augmented(model, X, y, folds):
    return [train_augmented(model, X[a], y[a]).score(X[b], y[b]) for a, b in folds]


# %% cross_val_augmented | right | explicit loop
def cross_val_augmented(model, X, y, folds):
    scores = []
    for train, test in folds:
        X_train, y_train = augment(X[train], y[train])
        X_test, y_test = X[test], y[test]
        fitted = clone(model).fit(X_train, y_train)
        scores.append(np.mean(fitted.predict(X_test) == y_test))
    return np.array(scores)


# %% cross_val_augmented | augmented-before-split | folds index the augmented table
def cross_val_augmented(model, X, y, folds):
    X, y = map(np.asarray, augment(X, y))
    scores = []
    for train, test in folds:
        X_train, y_train = X[train], y[train]
        X_test, y_test = X[test], y[test]
        fitted = clone(model).fit(X_train, y_train)
        scores.append(np.mean(fitted.predict(X_test) == y_test))
    return np.array(scores)


# %% cross_val_augmented | test-rows-augmented | augments both sides
def cross_val_augmented(model, X, y, folds):
    scores = []
    for train, test in folds:
        X_train, y_train = augment(X[train], y[train])
        X_test, y_test = augment(X[test], y[test])
        fitted = clone(model).fit(X_train, y_train)
        scores.append(np.mean(fitted.predict(X_test) == y_test))
    return np.array(scores)


# %% cross_val_augmented | no-clone | one clone for all folds
def cross_val_augmented(model, X, y, folds):
    model = clone(model)
    scores = []
    for train, test in folds:
        X_train, y_train = augment(X[train], y[train])
        X_test, y_test = X[test], y[test]
        fitted = model.fit(X_train, y_train)
        scores.append(np.mean(fitted.predict(X_test) == y_test))
    return np.array(scores)


# %% train_augmented | right | shuffles the augmented rows
def train_augmented(model, X, y):
    X_more, y_more = map(np.asarray, augment(X, y))
    order = np.random.default_rng(0).permutation(len(y_more))
    fitted = clone(model)
    fitted.fit(X_more[order], y_more[order])
    return fitted


# %% train_augmented | right | one line
def train_augmented(model, X, y):
    return clone(model).fit(*augment(X, y))


# %% train_augmented | never-augmented | fits the rows as they came
def train_augmented(model, X, y):
    return clone(model).fit(X, y)


# %% train_augmented | unnamed | originals added a second time
def train_augmented(model, X, y):
    X_more, y_more = augment(X, y)
    return clone(model).fit(np.vstack([X, X_more]), np.concatenate([y, y_more]))
