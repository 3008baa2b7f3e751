"""One-step changes to a student's model, chosen from the settings that it really has."""

import inspect
import numbers
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler

from autograder.worker.inside import model_parts
from autograder.worker.inside.model_parts import is_a, name_of

# What a change is for.
SIMPLER, FREER, SKEW, SCALE, COLUMNS = "simpler", "freer", "skew", "scale", "columns"
ANY, OTHER_MODEL = "any", "other model"

DEPRECATED = "deprecated"  # The default that scikit-learn gives a setting on its way out.
WIDE = 60  # Columns. A wider table holds pixels or words, and no single column is the story.

# Settings that let a model follow its training rows more closely as they rise (1) or fall (-1).
FREEDOM = {
    "max_depth": 1,
    "max_leaf_nodes": 1,
    "min_samples_leaf": -1,
    "min_samples_split": -1,
    "ccp_alpha": -1,
    "C": 1,
    "alpha": -1,
    "gamma": 1,
    "n_neighbors": -1,
    "n_components": 1,
    "k": 1,
    "max_features": 1,
}
# These are never worth lowering, and are worth a try only if the student has lowered them.
EFFORT = ("n_estimators", "max_iter", "learning_rate")
# Where these are left at their defaults, others do the same job better.
ONLY_IF_SET = ("max_leaf_nodes", "min_samples_split", "ccp_alpha", "max_features", "k")
NO_EFFECT = (
    "random_state",
    "n_jobs",
    "verbose",
    "probability",
    "solver",
    "tol",
    "dual",
    "estimator",
)


@dataclass(frozen=True)
class ModelChange:
    kind: str  # The same for changes that differ only in their value.
    aims: tuple[str, ...]
    words: str  # Without the value, as in "a lower max_depth".
    exactly: str  # With it.
    made: Callable[[Pipeline], Any]  # Changes a clone of `as_pipeline(model)`.
    keeps_features: bool = False  # It changes the last step alone.


def as_pipeline(model: Any) -> Pipeline:
    """Return an unfitted, flat copy. A search gives way to the model that it chose."""
    steps, last = model_parts.unwrapped(model)
    return Pipeline([(f"s{place}", clone(step)) for place, step in enumerate([*steps, last])])


def changes_to(
    model: Pipeline, X: Any, unused: Sequence[str], others: Sequence[Any]
) -> list[ModelChange]:
    last, found = model[-1], []
    if unused and len(model) > 1:
        words = f"adding {' and '.join(unused)} to the columns that your model uses"
        found.append(
            ModelChange(
                COLUMNS, (COLUMNS, ANY), words, words, lambda m: _with_columns(m, X, unused)
            )
        )
    words = f"a StandardScaler before your {name_of(last)}"
    found.append(ModelChange(SCALE, (SCALE,), words, words, _with_scaler))
    if len(getattr(X, "shape", ())) == 2 and X.shape[1] > WIDE:
        found += _other_steps(model)
    # A step that keeps only a few features limits all that follows it, so it comes first.
    parts = list(model_parts.parts_of(model))[::-1]
    for prefix, step in sorted(parts, key=lambda part: not _reduces_features(part[1])):
        if hasattr(step, "get_params") and not model_parts.is_container(step):
            found += _settings_of(step, prefix, prefix.startswith(f"{model.steps[-1][0]}__"))
    for other in others:
        if type(other) is not type(last):
            words = f"{_in_words(other)} in place of your {name_of(last)}"
            swap = _setter(model.steps[-1][0], other)
            found.append(
                ModelChange(
                    repr(other), (OTHER_MODEL,), words, f"{other!r} as the last step", swap, True
                )
            )
    return found


def _other_steps(model: Pipeline) -> Iterator[ModelChange]:
    """On a wide table, a StandardScaler blows rare pixels up, and a reducer may keep too little."""
    for key, step in model.steps[:-1]:
        if is_a(step, "StandardScaler"):
            words = "a MinMaxScaler in place of your StandardScaler"
            yield ModelChange(
                key, (FREER, SIMPLER, ANY), words, words, _setter(key, MinMaxScaler())
            )
        elif _reduces_features(step) and not model_parts.is_own(step):
            words = f"leaving out your {name_of(step)}"
            yield ModelChange(key, (FREER,), words, words, _setter(key, "passthrough"))


def _in_words(model: Any) -> str:
    """Name the settings that a suggested model needs too, though not their values."""
    usual = inspect.signature(type(model)).parameters
    notes = [
        f"a limit on {name}"
        if default is None
        else f"a {'higher' if now > default else 'lower'} {name}"
        for name, now in model.get_params(deep=False).items()
        if name in FREEDOM and isinstance(now, numbers.Real)
        if now != (default := usual[name].default) and not isinstance(default, str)
    ]
    return f"{name_of(model)}, with {' and '.join(notes)}," if notes else name_of(model)


def _reduces_features(step: Any) -> bool:
    if is_a(step, "_VectorizerMixin"):
        return bool(getattr(step, "max_features", None))
    if model_parts.is_own(step) and hasattr(step, "transform"):
        return "=" in repr(step)  # scikit-learn prints only the settings that were changed.
    return type(step).__module__.startswith(("sklearn.decomposition", "sklearn.feature_selection"))


def _settings_of(step: Any, prefix: str, is_last: bool) -> Iterator[ModelChange]:
    defaults = inspect.signature(type(step)).parameters
    settings = step.get_params(deep=False)
    deprecated = {name for name in defaults if repr(defaults[name].default) == repr(DEPRECATED)}
    # Where alpha has replaced C, a model that still sets C must give it up to use alpha.
    has_old_c = "C" in deprecated and isinstance(settings.get("C"), numbers.Real)
    if has_old_c:
        settings["alpha"] = 1 / settings["C"]
    for name, now in settings.items():
        if name in deprecated:
            continue
        default = defaults[name].default if name in defaults else now
        replaces_c = has_old_c and name == "alpha"
        for aims, words, value in _options(step, name, now, default, is_last):
            where = " in place of C (alpha is 1 / C)" if replaces_c else ""
            where += "" if is_last else f" in your {name_of(step)}"
            shown = f'"{value}"' if isinstance(value, str) else repr(value)
            also = {f"{prefix}C": DEPRECATED} if replaces_c else {}
            setter = _setter(prefix + name, value, **also)
            kind = f"{prefix}{name} for {aims}"
            yield ModelChange(kind, aims, words + where, f"{name}={shown}{where}", setter, is_last)


def _options(
    step: Any, name: str, now: Any, default: Any, is_last: bool
) -> Iterator[tuple[tuple[str, ...], str, Any]]:
    """Yield the aims, the words and the value of each change to one setting."""
    is_number = isinstance(now, numbers.Real) and not isinstance(now, bool)
    is_set = repr(now) != repr(default) and default is not inspect.Parameter.empty
    if name == "max_features" and now is None and is_a(step, "_VectorizerMixin"):
        yield (SKEW, SIMPLER), "a limit on the vocabulary, with max_features", 5000
    elif name == "max_depth" and now is None:
        yield from (((SIMPLER,), "a limit on max_depth", depth) for depth in (3, 6))
    elif name == "class_weight" and now is None:
        yield (SKEW,), "a class_weight that favours the rare class", "balanced"
    elif name == "weights" and now == "uniform":
        yield (FREER,), "weights that favour the nearer neighbours", "distance"
    elif name in FREEDOM and is_number and (is_set or name not in ONLY_IF_SET):
        # A model whose C was too low often needs far more than the default. Its alpha is 1 / C.
        far = []
        if name in ("C", "alpha") and hasattr(step, "C") and isinstance(default, float):
            is_too_tight = (default - now) * FREEDOM[name] > 0
            far = [default, default * 100.0 ** FREEDOM[name]] if is_too_tight else []
        for value in dict.fromkeys([*far, *_values_around(now, default)]):
            is_freer = (value > now) == (FREEDOM[name] > 0)
            words = f"a {'higher' if value > now else 'lower'} {name}"
            if is_freer or is_last:
                yield ((FREER, SKEW) if is_freer else (SIMPLER,)), words, value
        if is_set and isinstance(default, str):
            yield (ANY,), f"the default {name}", default
    elif name in EFFORT and is_number:
        if isinstance(default, numbers.Real) and now < default:
            yield (ANY,), f"a higher {name}", default
    elif model_parts.is_own(step) and is_number:
        usual = default if isinstance(default, numbers.Real) else now
        yield (FREER, SKEW), f"a higher {name}", max(now * 10, usual)
    elif is_set and (is_last or name == "whiten") and name not in NO_EFFECT:
        yield (ANY,), f"the default {name}", default


def _values_around(now: Any, default: Any) -> list[Any]:
    near: list[float]
    if isinstance(now, int) and not isinstance(default, float):
        near = [max(now // 2, 1), 3 * now + 2, *([10 * now] if default is None else [])]
    else:
        near = [float(f"{now * factor:.3g}") for factor in (0.1, 10, 0.01, 100)]
    usual = [default] if isinstance(default, numbers.Real) else []
    return [value for value in dict.fromkeys([*usual, *near]) if value != now]


def _setter(name: str, value: Any, **also: Any) -> Callable[[Pipeline], Any]:
    return lambda model: model.set_params(**{name: clone(value, safe=False)}, **also)


def _with_scaler(model: Pipeline) -> Pipeline:
    *first, last = model.steps
    return Pipeline([*first, ("scaler", StandardScaler(with_mean=False)), last])


def _with_columns(model: Pipeline, X: Any, names: Sequence[str]) -> Pipeline:
    numeric = [name for name in names if X[name].dtype.kind in "biuf"]
    added = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), numeric),
        (OneHotEncoder(handle_unknown="ignore"), [name for name in names if name not in numeric]),
        sparse_threshold=0,
    )
    return make_pipeline(make_union(model[:-1], added), model[-1])
