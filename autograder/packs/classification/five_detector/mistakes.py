"""The known mistakes in `five_detector`, and how each shows."""

import numpy as np

from autograder.checks import Mistake, Trial, values

from .oracles import DETECTORS, measures, out_of_fold, table

STRING_LABELS = Mistake(
    "string-labels", 'The text "5" is not equal to the number 5. Convert the digits to one type.'
)
INTEGER_LABELS = Mistake(
    "integer-labels", 'The number 5 is not equal to the text "5". Convert the digits to one type.'
)
COLUMN_OUTPUT = Mistake(
    "column-output",
    "That is a column, with shape (n, 1). Comparing it with flat labels gives an n by n table, "
    "which is wrong. Return a flat array, with shape (n,).",
)
NO_CLASSES = Mistake(
    "no-classes",
    "A ClassifierMixin must know its classes. In fit, write self.classes_ = "
    "np.unique(y). Or inherit from BaseEstimator alone.",
)
NO_DECISION_FUNCTION = Mistake(
    "no-decision-function",
    "This task needs a model with a decision_function. "
    "Forests, nearest neighbours and naive Bayes have none. "
    "Choose a linear model, such as SGDClassifier.",
    needs_pair=True,
)
SCORES_REVERSED = Mistake(
    "scores-reversed",
    "The scores run the wrong way: fives get the lowest ones. A higher score must mean more "
    "like a five. Check the sign of the scores, and the column that you take: True is column 1.",
    needs_pair=True,
)
NEGATIVE_COLUMN = Mistake(
    "negative-column",
    "You took column 0 of predict_proba, the chance of not being a five. True is column 1.",
)
BOTH_COLUMNS = Mistake(
    "both-columns", "predict_proba gives a column per class. Keep only column 1, for True."
)
HARD_PREDICTIONS = Mistake(
    "hard-predictions",
    "Those are yes-or-no predictions. A score says how sure the model is: use decision_function "
    "or predict_proba.",
    unless="decision_function|predict_proba",
    otherwise="Your result holds only yes or no, and a score says how sure the model is. Keep the "
    "scores as they come from the model. If you collect them in an array, make it an array of "
    "floats: one with the type of y turns each score into True or False.",
)
PROBABILITY_PREFERRED = Mistake(
    "probability-preferred", "When a model has both methods, decision_function comes first."
)
FOLD_ORDER = Mistake(
    "fold-order", "The scores are right but not in row order. Put each back at its own row."
)
AUC_FROM_PREDICTIONS = Mistake(
    "auc-from-predictions",
    "Your ROC AUC is computed from yes-or-no predictions, so its curve has only one point. "
    "Compute it from the out-of-fold scores.",
)
MEAN_OVER_FOLDS = Mistake(
    "mean-over-folds",
    "You measured each fold and took the mean. Collect the out-of-fold output for all rows, and "
    "measure once.",
)
SWAPPED_SCORES = Mistake(
    "precision-and-recall-swapped",
    "Precision and recall are swapped. In scikit-learn's metrics, the true labels come first and "
    "the predictions second.",
)


def is_mean_over_folds(trial: Trial) -> bool:
    y, folds = trial.inputs["y"], trial.inputs["folds"]
    predicted = out_of_fold(DETECTORS["linear"], **trial.inputs)
    per_fold = [measures(y[test], predicted[test], predicted[test]) for _, test in folds]
    return all(
        values.same(trial.got["linear"][name], np.mean([fold[name] for fold in per_fold]))
        for name in ("precision", "f1")
    )


def some_auc_is_from_predictions(trial: Trial) -> bool:
    wrong = [name for name in DETECTORS if not values.same(trial.got[name], trial.expected[name])]
    from_predictions = table(trial.inputs, auc_from=out_of_fold)
    return bool(wrong) and all(
        values.same(trial.got[name], from_predictions[name]) for name in wrong
    )


def only_the_auc_differs(trial: Trial) -> bool:
    return all(
        values.same(trial.got[name] | {"roc_auc": expected["roc_auc"]}, expected)
        for name, expected in trial.expected.items()
    )


def forest_auc_is_inverted(trial: Trial) -> bool:
    return values.same(trial.got["forest"]["roc_auc"], 1 - trial.expected["forest"]["roc_auc"])
