"""What `autograder explore mnist_knn` shows."""

from ..shared.digits import Digits

subject = Digits
