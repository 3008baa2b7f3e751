"""Code that ran out of time."""

from dataclasses import replace

from autograder.checks.trial import Advice
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry

AT_BEST = Evidence.BEHAVIOUR

ENDLESS = "Look for a loop that never ends, or for work that is done again and again."
SEARCH_TOO_BIG = Advice(
    "search-too-big",
    "Make the search smaller: try fewer values, and fewer folds, such as cv=3. Or run the search "
    "once in your own script, and return a model with the best settings that it found.",
)
MODEL_TOO_SLOW = Advice(
    "model-too-slow",
    "This model needs more time than the task allows. Choose a faster kind of model, or give this "
    "one less work, such as fewer trees, iterations or features.",
)


def explain(inquiry: Inquiry) -> Explanation | None:
    failure, model = inquiry.failure, inquiry.model
    if failure.status != "timeout":
        return None
    why, mistake = ENDLESS, None
    if model and (search := model.get("search")):
        mistake = SEARCH_TOO_BIG
        why = (
            f"Your {search['name']} asks for {search['fits']} fits: {search['combinations']} "
            f"combinations of settings, on {search['folds']} folds each."
        )
    elif model:
        why = f"It was fitting or using your model: {', then '.join(map(str, model['steps']))}."
        if model["has_own_code"]:
            why += f" Some steps run your own code. {ENDLESS}"
        else:
            mistake = MODEL_TOO_SLOW
    told = replace(failure, finding=f"{failure.finding} {why}", mistake=mistake)
    return Explanation(Evidence.BEHAVIOUR if mistake else Evidence.DESCRIBED, told)
