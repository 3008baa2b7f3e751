"""One thing to try next, from a digit model's own mistakes."""

import numpy as np

from autograder.explore import Findings, Review

MANY_NEIGHBOURS = 10
LEANING_SHARE = 0.2  # Of the images: those that lean most unusually.


def advice(findings: Findings) -> Review:
    steps, settings = findings.models[0].outline()
    wrong, k = findings.is_wrong, settings.get("n_neighbors")
    if not k:
        return Review(
            "Use KNeighborsClassifier as the last step, as the task asks. Then this page can show "
            "you who voted for each mistake."
        )
    if "StandardScaler" in steps:
        return Review(
            "Take the StandardScaler out. It makes one spot of ink near the edge count as a huge "
            "distance. Open a mistake, and see how little its neighbours can look like it."
        )
    if k > MANY_NEIGHBOURS:
        return Review(
            f"Use fewer neighbours, such as 4. With {k} voters, images that are not very similar "
            "can outvote the nearest ones."
        )
    if settings.get("weights") == "uniform" and (ties := _tied_mistakes(findings)) >= 10:
        return Review(
            f'Set weights="distance". In {ties} of your {wrong.sum()} mistakes, the right digit '
            "had as many votes as the winner. Then the smaller digit wins, and not the nearer one."
        )
    leaning = _leans_unusually(findings.X)
    if wrong[leaning].mean() > 1.3 * wrong[~leaning].mean() and not _straightens(findings):
        return Review(
            f"Straighten the digits first, as the module deskew shows. Your model misreads "
            f"{wrong[leaning].mean():.0%} of the digits that lean unusually, and only "
            f"{wrong[~leaning].mean():.0%} of the others.",
            focus=("the digits that lean unusually", leaning),
        )
    pairs, counts = np.unique(
        [findings.actual[wrong], findings.predicted[wrong]], axis=1, return_counts=True
    )
    actual, said = pairs[:, counts.argmax()] if wrong.any() else (0, 0)
    return Review(
        f"Open the cell where it read {actual} as {said}, its commonest mistake. Which of those "
        "can you read yourself? The unreadable ones are not worth chasing. For the others, look "
        "at what their neighbours have in common with them."
    )


def _tied_mistakes(findings: Findings) -> int:
    scores, (rows,) = findings.opinions.scores, findings.is_wrong.nonzero()
    if scores is None:
        return 0
    return int(np.sum(scores[rows, findings.actual[rows]] == scores[rows].max(axis=1)))


def _leans_unusually(images: np.ndarray) -> np.ndarray:
    down, across = np.indices((28, 28)).reshape(2, -1)
    ink = images / images.sum(axis=1, keepdims=True)
    tallness = ink @ down**2 - (ink @ down) ** 2
    lean = (ink @ (down * across) - (ink @ down) * (ink @ across)) / tallness
    oddness = np.abs(lean - np.median(lean))
    return oddness > np.quantile(oddness, 1 - LEANING_SHARE)


def _straightens(findings: Findings) -> bool:
    """Say whether the model reads digits nearly as well when they are made to lean far over."""
    squares = findings.X[:100].reshape(-1, 28, 28)
    slid = [np.roll(squares[:, row], (14 - row) * 2 // 3, axis=1) for row in range(28)]
    opinions = findings.models[0].ask(np.stack(slid, axis=1).reshape(-1, 784), with_scores=False)
    return bool(np.mean(opinions.predicted == findings.predicted[:100]) > 0.85)
