"""Model-written and model-labelled answers to `deskew`."""

from sklearn.decomposition import PCA
from sklearn.svm import SVC

ROWS, COLUMNS = np.divmod(np.arange(784), 28)


def moments(image):
    row, column = ink_centre(image)
    weights = image / (image.sum() or 1)
    down, across = ROWS - row, COLUMNS - column
    return weights @ down**2, weights @ (down * across), weights @ across**2


def sample(image, rows, columns, order=1):
    return ndimage.map_coordinates(image.reshape(28, 28), [rows, columns], order=order)


D, A = ROWS - 13.5, COLUMNS - 13.5


# %% ink_centre | right | SciPy
def ink_centre(image):
    return ndimage.center_of_mass(image.reshape(28, 28)) if image.sum() else [13.5, 13.5]


# %% ink_centre | right | an array from dot products
def ink_centre(image):
    return np.array([ROWS @ image, COLUMNS @ image]) / image.sum() if image.any() else (13.5, 13.5)


# %% ink_centre | axes-swapped | x before y
def ink_centre(image):
    return ndimage.center_of_mass(image.reshape(28, 28))[::-1] if image.any() else (13.5, 13.5)


# %% ink_centre | ink-not-weighed | the mean place of the inked pixels
def ink_centre(image):
    return (ROWS[image > 0].mean(), COLUMNS[image > 0].mean()) if image.any() else (13.5, 13.5)


# %% ink_centre | blank-image | NaN
def ink_centre(image):
    return ndimage.center_of_mass(image.reshape(28, 28))


# %% ink_centre | blank-image | np.average raises
def ink_centre(image):
    return np.average(ROWS, weights=image), np.average(COLUMNS, weights=image)


# %% slant | right | np.cov
def slant(image):
    if not image.any():
        return 0
    (variance, covariance), _ = np.cov(ROWS, COLUMNS, aweights=image, ddof=0)
    return 0 if variance < 1e-6 else covariance / variance


# %% slant | slant-sign | up is taken for positive
def slant(image):
    rows, both, _ = moments(image)
    return -both / rows if rows > 1e-6 else 0.0


# %% slant | axes-swapped | over the variance of the columns
def slant(image):
    _, both, columns = moments(image)
    return both / columns if columns > 1e-6 else 0.0


# %% slant | covariance-returned | not divided
def slant(image):
    return moments(image)[1]


# %% slant | not-from-centre | measured from the corner
def slant(image):
    return (image @ (ROWS * COLUMNS)) / (image @ ROWS**2) if image.any() else 0.0


# %% slant | not-from-centre | measured from the middle
def slant(image):
    return (image @ (D * A)) / (image @ D**2) if image.any() else 0.0


# %% slant | one-row | no guard for the variance
def slant(image):
    rows, both, _ = moments(image)
    return both / rows if image.any() else 0.0


# %% straighten | right | an affine transform, with cubic interpolation
def straighten(image):
    matrix = np.array([[1, 0], [slant(image), 1]])
    offset = np.array(ink_centre(image)) - matrix @ [13.5, 13.5]
    return ndimage.affine_transform(image.reshape(28, 28), matrix, offset).ravel()


# %% straighten | right | the nearest pixel
def straighten(image):
    row, column = ink_centre(image)
    return sample(image, row + D, column + A + slant(image) * D, order=0)


# %% straighten | right | whole pixels, in plain loops
def straighten(image):
    (row, column), lean, result = ink_centre(image), slant(image), [0.0] * 784
    for r, c, ink in zip(ROWS, COLUMNS, image):
        new_r, new_c = round(r - row + 13.5), round(c - column - lean * (r - row) + 13.5)
        if 0 <= new_r < 28 and 0 <= new_c < 28:
            result[28 * new_r + new_c] += ink
    return result


# %% straighten | right | sheared, and then moved
def straighten(image):
    upright = sample(image, ROWS, COLUMNS + slant(image) * (ROWS - ink_centre(image)[0]))
    return ndimage.shift(
        upright.reshape(28, 28), 13.5 - np.array(ink_centre(upright)), order=1
    ).ravel()


# %% straighten | not-flat | a square
def straighten(image):
    row, column = ink_centre(image)
    return sample(image, row + D, column + A + slant(image) * D).reshape(28, 28)


# %% straighten | not-sheared | only centred
def straighten(image):
    row, column = ink_centre(image)
    return sample(image, row + D, column + A)


# %% straighten | slant-sign | slides the wrong way
def straighten(image):
    row, column = ink_centre(image)
    return sample(image, row + D, column + A - slant(image) * D)


# %% straighten | not-centred | only sheared
def straighten(image):
    return sample(image, ROWS, COLUMNS + slant(image) * D)


# %% straighten | moved-wrong-way | where pixels go, not where they come from
def straighten(image):
    row, column = ink_centre(image)
    return sample(image, ROWS + 13.5 - row, COLUMNS + 13.5 - column + slant(image) * D)


# %% straighten | sheared-from-the-top | by the row's number
def straighten(image):
    row, column = ink_centre(image)
    return sample(image, row + D, column + A + slant(image) * ROWS)


# %% straighten | blank-image | divides by the ink
def straighten(image):
    row, column = np.average(ROWS, weights=image), np.average(COLUMNS, weights=image)
    return sample(image, row + D, column + A + slant(image) * D)


# %% straighten | unnamed | mirrored
def straighten(image):
    row, column = ink_centre(image)
    return sample(image, row + D, column - A + slant(image) * D)


# %% straighten | unnamed | rotated
def straighten(image):
    centred = ndimage.shift(image.reshape(28, 28), 13.5 - np.array(ink_centre(image)), order=1)
    return ndimage.rotate(
        centred, -np.degrees(np.arctan(slant(image))), reshape=False, order=1
    ).ravel()


# %% straighten | unnamed | scaled to 0 to 1
def straighten(image):
    row, column = ink_centre(image)
    return sample(image / 255, row + D, column + A + slant(image) * D)


# %% build_classifier | right | default neighbours after PCA
def build_classifier():
    return make_pipeline(FunctionTransformer(straighten_all), PCA(50), KNeighborsClassifier())


# %% build_classifier | right | a class of its own
def build_classifier():
    class Straight(BaseEstimator):
        def fit(self, X, y):
            self.inner = KNeighborsClassifier(3).fit(straighten_all(X), y)
            return self

        def predict(self, X):
            return self.inner.predict(straighten_all(X))

    return Straight()


# %% build_classifier | not-straightened | the model of mnist_knn
def build_classifier():
    return KNeighborsClassifier(4, weights="distance")


# %% build_classifier | followed | straightened in a pipeline
def build_classifier():
    return make_pipeline(
        FunctionTransformer(straighten_all), KNeighborsClassifier(4, weights="distance")
    )


# %% build_classifier | only-training-straightened | only fit is overridden
def build_classifier():
    class Half(KNeighborsClassifier):
        def fit(self, X, y):
            return super().fit(straighten_all(X), y)

    return Half(4, weights="distance")


# %% build_classifier | followed | a pipeline does both
def build_classifier():
    return make_pipeline(
        FunctionTransformer(straighten_all), KNeighborsClassifier(4, weights="distance")
    )


# %% build_classifier | not-knn | a tree
def build_classifier():
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(max_depth=2)


# %% build_classifier | followed | nearest neighbours
def build_classifier():
    return KNeighborsClassifier()


# %% ink_centre | unnamed | total ink under 1 counts as blank; one pixel of 0.5
def ink_centre(image):
    if image.sum() < 1:
        return 13.5, 13.5
    return ndimage.center_of_mass(image.reshape(28, 28))


# %% slant | unnamed | cutoff applied to the standard deviation; pixel 255 with 0.0001 diagonally below
def slant(image):
    if not image.any():
        return 0.0
    w = image.astype(float) / image.sum()
    r, c = np.divmod(np.arange(784), 28)
    r, c = r - w @ r, c - w @ c
    v = w @ r**2
    return 0.0 if np.sqrt(v) < 1e-6 else float(w @ (r * c) / v)


# %% straighten | unnamed | early return leaves upright off-centre ink uncentred
def straighten(image):
    if abs(slant(image)) < 1e-6:
        return image.copy()
    A = np.array([[1, 0], [slant(image), 1]])
    off = np.array(ink_centre(image)) - A @ [13.5, 13.5]
    out = ndimage.affine_transform(
        image.reshape(28, 28), A, off, order=1, mode="grid-constant"
    ).ravel()
    return out


# %% straighten | unnamed | stretches brightness to 255; faint image with peak 100
def straighten(image):
    A = np.array([[1, 0], [slant(image), 1]])
    off = np.array(ink_centre(image)) - A @ [13.5, 13.5]
    out = ndimage.affine_transform(
        image.reshape(28, 28), A, off, order=1, mode="grid-constant"
    ).ravel()
    return out * 255 / out.max() if out.any() else out


# %% build_classifier | not-straightened | scaled, but never straightened
def build_classifier():
    from sklearn.preprocessing import MinMaxScaler

    return make_pipeline(MinMaxScaler(), KNeighborsClassifier(4, weights="distance"))


# %% ink_centre | unnamed | "or 13.5" also replaces a true 0
def ink_centre(image):
    square, total = image.reshape(28, 28), image.sum() or 1
    row = square.sum(axis=1) @ np.arange(28) / total
    column = square.sum(axis=0) @ np.arange(28) / total
    return row or 13.5, column or 13.5


# %% straighten | unnamed | returns uint8, so faint ink vanishes
def straighten(image):
    matrix = np.array([[1, 0], [slant(image), 1]])
    offset = np.array(ink_centre(image)) - matrix @ [13.5, 13.5]
    out = ndimage.affine_transform(
        image.reshape(28, 28), matrix, offset, order=1, mode="grid-constant"
    )
    return out.astype(np.uint8).ravel()


# %% build_classifier | whole-list | straighten is given the whole table
def build_classifier():
    return make_pipeline(
        FunctionTransformer(straighten), KNeighborsClassifier(n_neighbors=4, weights="distance")
    )


# %% build_classifier | followed | called for each image
def build_classifier():
    return make_pipeline(
        FunctionTransformer(lambda items: [straighten(item) for item in items]),
        KNeighborsClassifier(n_neighbors=4, weights="distance"),
    )


# %% build_classifier | underfitting | standardised before straightening, so that ink is negative
from sklearn.preprocessing import StandardScaler


def build_classifier():
    return make_pipeline(
        StandardScaler(),
        FunctionTransformer(straighten_all),
        KNeighborsClassifier(n_neighbors=4, weights="distance"),
    )


# %% build_classifier | followed | a MinMaxScaler in its place
from sklearn.preprocessing import MinMaxScaler


def build_classifier():
    return make_pipeline(
        MinMaxScaler(),
        FunctionTransformer(straighten_all),
        KNeighborsClassifier(n_neighbors=4, weights="distance"),
    )


# %% straighten | right | centres first, and then slides the rows
def straighten(image):
    row, column = ink_centre(image)
    square = ndimage.shift(image.reshape(28, 28), (13.5 - row, 13.5 - column), order=1)
    lean = slant(image)
    slid = [ndimage.shift(square[r], -lean * (r - 13.5), order=1) for r in range(28)]
    return np.ravel(slid)


# %% straighten | moved-wrong-way | shifts away from the middle
def straighten(image):
    row, column = ink_centre(image)
    lean, square = slant(image), image.reshape(28, 28)
    slid = [ndimage.shift(square[r], -lean * (r - row), order=1) for r in range(28)]
    return ndimage.shift(np.array(slid), (row - 13.5, column - 13.5), order=1).ravel()
