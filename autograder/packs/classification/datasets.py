"""Reading the fixtures and cutting the fixed splits. Only the grader's side calls this."""

import functools
import hashlib
import io
import tarfile

import numpy as np

from autograder.checks import DataError, data_file

from .probes import Split, Titanic

QUICK_TRAINING_IMAGES = 4000
HELD_BACK_IMAGES = 2000


def read_fixture(name: str) -> io.BytesIO:
    """Return a fixture's content, once its checksum has been verified."""
    content = data_file(__file__, name).read_bytes()
    checksums = data_file(__file__, "SHA256SUMS").read_bytes().split()
    if hashlib.sha256(content).hexdigest().encode() not in checksums:
        raise DataError(f"The data file {name} is damaged: its checksum is wrong.")
    return io.BytesIO(content)


@functools.cache
def _digits() -> dict[str, np.ndarray]:
    return dict(np.load(read_fixture("mnist.npz")))


def _images(side: str, rows: slice | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    images, labels = _digits()[f"x_{side}"][rows], _digits()[f"y_{side}"][rows]
    return images.reshape(-1, 784).astype(np.float32), labels.astype(np.int64)


def mnist(full: bool = False, spare: bool = False) -> Split:
    """With `spare`, training rows stand in for the test split."""
    train = _images("train", slice(None if full else QUICK_TRAINING_IMAGES))
    if spare:
        return Split(*train, *_images("train", slice(-10_000 if full else -2000, None)))
    return Split(*train, *_images("test", slice(None, None, 1 if full else 5)))


def mnist_held_back() -> Split:
    """Return the quick training images, and a random draw from the other training images.

    A slice would not do: the last 2,000, for one, are twice as easy as the test images.
    """
    others = QUICK_TRAINING_IMAGES + np.random.RandomState(0).permutation(
        len(_digits()["y_train"]) - QUICK_TRAINING_IMAGES
    )
    train = _images("train", slice(QUICK_TRAINING_IMAGES))
    return Split(*train, *_images("train", others[:HELD_BACK_IMAGES]))


@functools.cache
def corpus() -> dict[str, bytes]:
    """Return every message by its name in the archive: ham, then spam, each sorted."""
    with tarfile.open(fileobj=read_fixture("spamassassin.tar.xz")) as archive:
        found = {item.name: file.read() for item in archive if (file := archive.extractfile(item))}
    return dict(sorted(found.items()))


def _messages(names: list[str]) -> tuple[list[bytes], np.ndarray]:
    labels = [int(name.startswith("spam/")) for name in names]
    return [corpus()[name] for name in names], np.array(labels)


def spam(full: bool = False, spare: bool = False) -> Split:
    """With `spare`, training messages stand in for the test split."""
    from sklearn.model_selection import train_test_split

    train, test = train_test_split(list(corpus()), test_size=0.2, random_state=42)
    if spare:
        test = train[1::3][: len(test)]
    step = 1 if full else 3
    return Split(*_messages(train[::step]), *_messages(test[::step]))


def spam_held_back() -> Split:
    """Return the quick training messages, and all the other training messages."""
    messages, labels, *_ = spam(full=True)
    others = [row for row in range(len(labels)) if row % 3]
    return Split(messages[::3], labels[::3], [messages[row] for row in others], labels[others])


def titanic() -> Titanic:
    import pandas as pd

    labelled = pd.read_csv(read_fixture("titanic/train.csv"))
    survived = labelled.pop("Survived").to_numpy(copy=True)
    return Titanic(labelled, survived, pd.read_csv(read_fixture("titanic/test.csv")))
