"""Students meet one word for each idea. docs/students.md lists those that were chosen."""

import ast
import re

from tests.helpers import CHECKOUT

DROPPED = re.compile(
    r"\b(tiers?|provisional(ly)?|proofs?|prov(e[dns]?|ing)|h[eo]ld[- ]back|hold[- ]out)\b", re.I
)
# In a pack, a rule's docstring is shown. In a solution, so are the lesson and the statements.
SHOWN_WHOLE = ["solutions/*.py", "autograder/packs/**/*.toml", "autograder/packs/**/rules.py"]
DOCS = ["docs/students.md", "docs/exploring.md"]
PARTS = [
    "checks",
    "core",
    "diagnosis",
    "explore",
    "feedback",
    "grading",
    "notebook",
    "packs",
    "study",
]
MORE_FILES = ["cli/study", "cli/explore", "course/material", "course/notebooks", "plugin"]


def messages_in(code):
    """Return the strings that have several words and are no docstrings."""
    nodes = list(ast.walk(ast.parse(code)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    strings = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
    return [text for text in strings if isinstance(text, str) and " " in text]


def prose_in(template):
    """Return a template's words, without its tags, its styles and the names in its code."""
    quoted = re.findall(r'"(\w[^"<>{}\n]* [^"<>{}\n]*)"', template)
    return [*quoted, re.sub(r"(?s)<style>.*?</style>|{[{%#].*?[#%}]}|<.*?>", "", template)]


def test_the_dropped_words_are_in_nothing_that_students_read():
    readers = {pattern: lambda text: [text] for pattern in (*SHOWN_WHOLE, *DOCS)}
    readers |= {f"autograder/{part}/**/*.py": messages_in for part in PARTS}
    readers |= {f"autograder/{part}/templates/*.html": prose_in for part in PARTS}
    readers |= {f"autograder/{file}.py": messages_in for file in MORE_FILES}
    found = [
        (path.name, word[0])
        for pattern, read in readers.items()
        for path in CHECKOUT.glob(pattern)
        for text in read(path.read_text(encoding="utf-8"))
        for word in DROPPED.finditer(text)
    ]
    assert found == []
