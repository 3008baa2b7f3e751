"""# 97% with nearest neighbours

Your goal here is to read 97% of MNIST's 10,000 test images correctly.

A **nearest-neighbours** classifier, or KNN, simply keeps all its training images. To label a new
image, it finds the k most similar ones, and lets them vote.

![Three new MNIST images, each with its five nearest neighbours among 4,000 training
images.](nearest_images.png)

"Similar" means a small **distance**. To get the distance between two images, subtract them pixel
by pixel, square the differences, add them up, and take the square root.

## Two settings

`n_neighbors` is k, the number of voters. The default is 5. With a very small k, one strange
training image can decide the answer. With a large k, images that are not very similar also vote.

`weights` says how much each vote counts. With `"uniform"`, the default, all votes are equal. With
`"distance"`, a vote counts 1 / distance, so a closer neighbour counts more.

Suppose that the three nearest images are a 4 at distance 1, and two 9s at distances 3 and 4. With
equal votes, 9 wins. By distance, the 4 has 1 and the 9s have 1/3 + 1/4, so 4 wins.

```pycon
>>> from sklearn.neighbors import KNeighborsClassifier
>>> places, labels = [[1], [3], [4]], [4, 9, 9]
>>> print(KNeighborsClassifier(n_neighbors=3).fit(places, labels).predict([[0]]))
[9]
>>> by_distance = KNeighborsClassifier(n_neighbors=3, weights="distance").fit(places, labels)
>>> print(by_distance.predict([[0]]))
[4]
```

## Let scikit-learn search

`GridSearchCV` does what your `grid_search` did. Give it a model, a grid and the folds, and call
`fit`. `cv=` takes a number of folds, or a list of (train, test) pairs. The winner is then in
`best_params_`. Here it chooses the depth of a decision tree for the iris flowers:

```pycon
>>> from sklearn.datasets import load_iris
>>> from sklearn.model_selection import GridSearchCV
>>> from sklearn.tree import DecisionTreeClassifier
>>> flowers, species = load_iris(return_X_y=True)
>>> finder = GridSearchCV(DecisionTreeClassifier(random_state=0), {"max_depth": [1, 2, 3]}, cv=5)
>>> finder.fit(flowers, species).best_params_
{'max_depth': 3}
```

To try your own search on MNIST, get the images like this. Search on the training images only.

```pycon
>>> from autograder.data import load_mnist
>>> images, digits, test_images, test_digits = load_mnist()  # full=True gives all 70,000.
>>> images.shape
(4000, 784)
```

## The quick check and the full check

The quick check trains on only 4,000 images. There, good settings and nearly good settings all
score about 92%. So when your model passes there, the grader goes on to the full check. It trains
on all 60,000 images, and only it can show the 97%. That takes up to a minute, once for each
model. The default settings score 96.88% there, which is just too little.

The best settings on 4,000 images are not always the best on 60,000. One neighbour does well on
the small data, but it misses 97% on all of it.

## The traps

Never choose settings by the accuracy on the training images. Each training image is its own
nearest neighbour, at distance 0. So `n_neighbors=1` and `weights="distance"` look perfect:

```pycon
>>> print(by_distance.score(places, labels))
1.0
```

Also, do not use `StandardScaler` on these pixels. They all have the same unit already. A pixel
near the edge is almost always blank, so its standard deviation is tiny. The scaler divides by
that tiny number, and one spot of ink there becomes a huge distance. Accuracy falls to about 95%.

## Check yourself

**1.** Training KNN is very quick. Why can it still be a bad choice for a phone app?

> **Answer.** It does its work when it predicts. It must keep all 60,000 training images, and
> compare each new image with them. That takes memory and time.

**2.** You try twenty settings on the test images, and report the best score. What is wrong?

> **Answer.** The test images helped to choose the model, so they are no longer new to it. The
> score is too high. Choose with cross-validation on the training images, and test once.

## Look inside your model

A score says how often a model is wrong. Its mistakes say why. Look at them on training images
that you held out from the fit, and leave the test images for the judging.

`kneighbors` gives the rows that voted, and `imshow` draws an image. Here is one mistake, with its
voters to its right. In a script, end with `plt.show()`.

```pycon
>>> import matplotlib.pyplot as plt
>>> import numpy as np
>>> reader = KNeighborsClassifier().fit(images[:3000], digits[:3000])
>>> held_out, answers = images[3000:], digits[3000:]
>>> wrong = np.flatnonzero(reader.predict(held_out) != answers)
>>> distances, voters = reader.kneighbors(held_out[wrong])
>>> print(answers[wrong[0]], digits[voters[0]])
7 [4 1 1 1 7]
>>> strip = [held_out[wrong[0]], *images[voters[0]]]
>>> drawn = plt.imshow(np.hstack([one.reshape(28, 28) for one in strip]), cmap="gray")
```

`autograder explore mnist_knn` opens a page that does this for every mistake of your own model.

**A question for the explore page.** Which two digits does your model mix up most? Open that cell.
Are those images hard for you too, or only for the model? Then draw such a digit yourself.

## Read more in the user guide

- [Nearest neighbours classification](https://scikit-learn.org/stable/modules/neighbors.html#classification)
- [Grid search](https://scikit-learn.org/stable/modules/grid_search.html#grid-search)
"""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier


def tune_knn(X: np.ndarray, y: np.ndarray, grid: dict, folds: list) -> dict:
    """Return the best parameters in `grid` for KNeighborsClassifier, as a dict.

    `grid` gives each parameter's name a list of values. Your dict has the same names, with
    one value for each. `folds` is a list of (train, test) pairs of row numbers. The best
    combination has the highest plain mean of the test accuracies over those folds.

    For example, the grid {"n_neighbors": [1, 9], "weights": ["uniform", "distance"]} could
    give {"n_neighbors": 9, "weights": "uniform"}.

    - Use train and test exactly as they are given.
    - If several combinations are equally good, any of them passes.
    """
    ### BEGIN SOLUTION
    return GridSearchCV(KNeighborsClassifier(), grid, cv=folds).fit(X, y).best_params_
    ### END SOLUTION


def build_classifier() -> BaseEstimator:
    """Return an unfitted nearest-neighbours classifier for the ten digits.

    The quick check fits it on 4,000 images, and wants an accuracy of at least {target} on
    other images. The full check fits it on all 60,000, and wants at least {target.full}.

    - Use scikit-learn's KNeighborsClassifier. It can be alone, the last step of a
      pipeline, or inside a search such as GridSearchCV. If you already know its relative
      RadiusNeighborsClassifier, that passes too.
    - The model must learn from the labels that it is given.
    """
    ### BEGIN SOLUTION
    return KNeighborsClassifier(n_neighbors=4, weights="distance")
    ### END SOLUTION
