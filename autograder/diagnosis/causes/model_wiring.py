"""A model that is put together wrongly. The recognisers are tried in this order."""

import difflib
import re
import types

import numpy as np

from autograder.checks.common_mistakes import FIT_RETURNS_NOTHING
from autograder.diagnosis.causes.cause import Cause, Seen, no_such_column, setting_to_change
from autograder.diagnosis.causes.model_crash import Crash, described, recogniser
from autograder.worker.inside import model_parts
from autograder.worker.inside.model_parts import is_a, name_of

CLASS_AS_STEP = Cause(
    "class-as-step",
    "One of your steps is the class {step} itself.",
    setting_to_change(
        "class-as-step", "Add brackets after the name of the class, as in StandardScaler()."
    ),
)


@recogniser
def _class_as_step(crash: Crash) -> Seen | None:
    classes = [part for _, part in model_parts.parts_of(crash.model) if isinstance(part, type)]
    return (CLASS_AS_STEP, {"step": name_of(classes[0])}) if classes else None


UNNAMED_STEPS = Cause(
    "unnamed-steps",
    "The steps of your Pipeline have no names.",
    setting_to_change(
        "unnamed-steps",
        'Give Pipeline a list of (name, step) pairs, as in [("scale", '
        "StandardScaler()), ...]. Or use make_pipeline(first, second), which needs no "
        "names and no list.",
    ),
)
UNCALLED = Cause(
    "uncalled",
    "One of your steps is the function {name} itself, not what it returns.",
    setting_to_change("function-as-step", "Add brackets () after the function's name, to call it."),
)
FUNCTION_AS_STEP = Cause(
    "function-as-step",
    "One of your steps is the plain function {name}, which has no fit or transform.",
    setting_to_change(
        "function-as-step",
        "Turn the function into a step with FunctionTransformer(function), from "
        "sklearn.preprocessing.",
    ),
)
MODEL_NOT_LAST = Cause(
    "model-not-last",
    "Your {step} is not the last step of its pipeline.",
    setting_to_change(
        "model-not-last",
        "Steps run in order. Put those that prepare the data first, and one model last.",
    ),
)


@recogniser
def _wiring(crash: Crash) -> Seen | None:
    """Find a pipeline that is put together wrongly, whatever data it gets."""
    for _, part in model_parts.parts_of(crash.model):
        steps = part.steps if is_a(part, "Pipeline") else []
        if not all(isinstance(entry, tuple | list) and len(entry) == 2 for entry in steps):
            return UNNAMED_STEPS, {}
        for place, (_, step) in enumerate(steps, start=1):
            if isinstance(step, types.FunctionType):
                takes_data = bool(step.__code__.co_argcount)
                return (FUNCTION_AS_STEP if takes_data else UNCALLED), {"name": step.__name__}
            if place < len(steps) and hasattr(step, "predict") and not hasattr(step, "transform"):
                return MODEL_NOT_LAST, {"step": name_of(step)}
    return None


NO_SETTING = Cause(
    "no-setting",
    'Your search tries "{name}", but its model has no such setting.[[ Did you mean '
    '"{near}"?]][[ It has {known}.]]',
    setting_to_change(
        "unknown-setting",
        "Use the names that model.get_params() lists. "
        "In a pipeline, a name is the step's name, two underscores, and the setting.",
    ),
)


@recogniser
def _unknown_setting(crash: Crash) -> Seen | None:
    if not (found := re.match(r"Invalid parameter '(\w+)' for estimator", crash.text)):
        return None
    searches = [part for _, part in model_parts.parts_of(crash.model) if is_a(part, "BaseSearchCV")]
    known = list(searches[0].estimator.get_params())
    ends_alike = [name for name in known if name.endswith(f"__{found[1]}")]
    near = ends_alike[-1:] or difflib.get_close_matches(found[1], known, 1)
    offered = [name for name in known if name.count("__") == 1][-20:] or known
    return NO_SETTING, {"name": found[1], "near": near, "known": [] if near else offered}


LABEL_ENCODER = Cause(
    "label-encoder",
    "Your {step} is used on features[[: {columns}]].",
    setting_to_change(
        "label-encoder-on-features",
        "That encoder is only for the labels y. For features, use "
        'OneHotEncoder(handle_unknown="ignore"), and give it its columns as a list.',
    ),
)


@recogniser
def _label_encoder(crash: Crash) -> Seen | None:
    if is_a(crash.step, "LabelEncoder", "LabelBinarizer"):
        return LABEL_ENCODER, {"columns": crash.columns_where(len)}
    return None


LOOKS_UNFITTED = Cause(
    "looks-unfitted",
    "The pipeline was fitted, but scikit-learn thinks that its last step, your {step}, was not.",
    setting_to_change(
        "looks-unfitted",
        "scikit-learn takes a step as fitted only if it has an attribute whose name ends in "
        '"_". '
        "Set one in that step's fit, before `return self`: self.is_fitted_ = True.",
    ),
)
FIT_GAVE_NONE = Cause(
    "fit-returns-nothing", "The fit of your {step} returned None.", FIT_RETURNS_NOTHING
)
FIT_WITHOUT_Y = Cause(
    "fit-without-y",
    "A pipeline gives both X and y to the fit of every step, and your {step} takes only X.",
    setting_to_change(
        "fit-without-y", "Write `def fit(self, X, y=None)`, even if the step does not use y."
    ),
)


@recogniser
def _own_step(crash: Crash) -> Seen | None:
    own = [part for _, part in model_parts.parts_of(crash.model) if model_parts.is_own(part)]
    last = model_parts.unwrapped(crash.step)[1]
    if (
        "Pipeline" in crash.text
        and "is not fitted" in crash.text
        and is_a(crash.step, "Pipeline")
        and model_parts.is_own(last)
    ):
        return LOOKS_UNFITTED, {"step": name_of(last)}
    if crash.step in own and "'NoneType' object has no attribute 'transform'" in crash.text:
        return FIT_GAVE_NONE, {}
    if own and (short := re.search(r"(\w+)\.fit\w*\(\) takes 2 positional", crash.text)):
        return FIT_WITHOUT_Y, {"step": short[1]}
    return None


NAMES_LOST = Cause(
    "names-lost",
    "Your {step} chooses columns by name, but the step before it gave {given}, with no names.",
    setting_to_change(
        "column-names-lost",
        "Make the ColumnTransformer the first step. Put the other steps inside it, in a small "
        "pipeline for each group of columns.",
    ),
)
TEXT_IN_BRACKETS = Cause(
    "text-in-brackets",
    "Your {step} reads one flat column of texts, but was given {columns} as a table.",
    setting_to_change(
        "text-column-in-brackets",
        'A text vectorizer takes the name of one column, without a list: "name", not ["name"].',
    ),
)


@recogniser
def _column_choice(crash: Crash) -> Seen | None:
    if not is_a(crash.step, "ColumnTransformer"):
        return None
    choices = [entry[1:] for entry in crash.step.transformers if not callable(entry[2])]
    names = [str(n) for _, chosen in choices for n in np.ravel(chosen) if isinstance(n, str)]
    if names and crash.X is not None and not hasattr(crash.X, "columns"):
        return NAMES_LOST, {"given": described(crash.X)}
    if absent := [name for name in names if name not in crash.X.columns]:
        return no_such_column(absent[0], crash.X.columns)
    for branch, chosen in choices:
        if is_a(branch, "_VectorizerMixin") and isinstance(chosen, list):
            return TEXT_IN_BRACKETS, {"step": name_of(branch), "columns": chosen}
    return None
