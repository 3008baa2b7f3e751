"""What can be told from the words of a mistake's advice, before any answer gets it."""

import importlib
import re
from collections.abc import Collection

from autograder.checks import Mistake
from autograder.diagnosis.causes.old_code import RETIRED

LIBRARIES = {"np": "numpy", "pd": "pandas", "re": "re", "itertools": "itertools", "html": "html"}

# Names from a library, and two words for things that code may or may not have.
_CONSTRUCT = re.compile(
    r"\b(?:np|pd|re|rng|copy|itertools|random)\.[a-zA-Z_]+"
    r"|\b[a-z]+(?:_[a-z]+)+\b|\b(?!NumPy|SciPy|DataFrame|\w+Error)(?:[A-Z][a-z]+){2,}\b"
    r"|\b(?:pattern|slice|argm(?:ax|in)|zip|fillna|dropna|ravel|reshape|setattr|inplace)\b"
)
_INSTRUCTION = re.compile(
    r"(?i)(?:^|[,:;] |\b(?:so|then|and|or) )(?:do not|add|allow|ask|call|change|check|choose"
    r"|collect|compare|convert|count|decode|divide|end|fill|fit|give|join|keep|learn|leave|look"
    r"|loop|make|pass|put|remove|return|score|send|set|skip|sort|start|take|test|try|turn|unpack"
    r"|use|work|write)\b"
)


def objections(mistake: Mistake, in_the_stubs: Collection[str]) -> list[str]:
    """`in_the_stubs` has the words that every answer to the exercise may be taken to know."""
    found = [
        f"{name} is not in every supported version of its library" for name in _unsafe(mistake)
    ]
    if not mistake.speaks_of and (claimed := set(_claimed(mistake.advice)) - set(in_the_stubs)):
        found.append(
            f"it speaks of {', '.join(sorted(claimed))} as if the student's code had that. Declare "
            "speaks_of, or describe the behaviour, or word it as an instruction, such as Use ..."
        )
    return [f"The advice of {mistake.name}: {why}. It says: {mistake.advice}" for why in found]


def _claimed(advice: str) -> list[str]:
    """Return what is named before the first instruction, or as the student's own."""
    claimed, is_instructing = [], False
    for sentence in re.split(r"(?<=[a-z)\]][.?]) ", advice):
        instruction = _INSTRUCTION.search(sentence)
        if not is_instructing or re.match(r"Your?\b", sentence):
            claimed += _CONSTRUCT.findall(sentence[: instruction.start() if instruction else None])
        is_instructing |= bool(instruction)
    return claimed


def _unsafe(mistake: Mistake) -> list[str]:
    """Advice on old code may name what is gone, if it says that it speaks of it."""
    unsafe = []
    for short, name in re.findall(rf"\b({'|'.join(LIBRARIES)})\.([a-zA-Z_]\w+)", mistake.advice):
        is_missing = name not in dir(importlib.import_module(LIBRARIES[short]))
        is_changing = short == "np" and name in RETIRED
        is_the_students = mistake.speaks_of and f"{short}.{name}" in _claimed(mistake.advice)
        if (is_missing or is_changing) and not is_the_students:
            unsafe.append(f"{short}.{name}")
    return unsafe
