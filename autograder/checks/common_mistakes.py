"""Mistakes that a check sees happen, in any task."""

from autograder.checks.mistakes import Mistake

NO_RETURN = Mistake(
    "no-return",
    "Nothing came back. Did you forget `return`, or print the result instead?",
    unless=r"\breturn \S",
    otherwise="The result is None, which means that nothing came back. Check that every way "
    "through your function ends with a `return` of a value. Note that print, and methods that "
    "change a list in place, such as sort and append, all give None.",
)
INPUT_CHANGED = Mistake(
    "input-changed",
    "Your function changed the data that it was given. "
    "Make a copy first, with .copy(), and change that. "
    "A slice, a reshape or a second name is not a copy.",
)
SHARED_RESULT = Mistake(
    "shared-result",
    "Every call fills and returns the same object, so a new call changes the earlier result. "
    "Create the object inside the function. A global or a default argument is created only once.",
)
NO_CLONE = Mistake(
    "no-clone",
    "The model that you are given must stay unchanged, and no model may be fitted twice. Make a "
    "new one for every fit, with clone from sklearn.base. A second name, or another kind of copy, "
    "is not enough.",
    unless=r"\bclone\(",
    otherwise="The model that you are given must stay unchanged, and no model may be fitted twice. "
    "Make a new clone for every fit, inside any loop. Make it first, and then change and fit only "
    "that clone.",
)
NOT_BY_HAND = Mistake(
    "not-by-hand",
    "Do this task by hand. Do not use sklearn.metrics, sklearn.model_selection or "
    "sklearn.multiclass. NumPy, SciPy, pandas, clone and model.score are all allowed.",
)
OFF_LIMITS = Mistake(
    "off-limits",
    "The solutions, the graders and the raw data files are off limits: "
    "your code may not read them. "
    "For data, use the loaders in autograder.data.",
)
UNWANTED_DICT = Mistake(
    "wrong-container",
    "This is the wrong kind of container. Return the values without their names, in the order that "
    "the task gives.",
)
FIT_RETURNS_NOTHING = Mistake(
    "fit-returns-nothing",
    "End fit with `return self`. scikit-learn needs it, as in model.fit(X, y).predict(X).",
)
