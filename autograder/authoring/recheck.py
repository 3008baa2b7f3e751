"""Running a built solution in a second process, in which sets have another order.

A solution that gives two answers to one input would fail right answers by chance.
"""

import json
import sys
from pathlib import Path

from autograder.authoring.declaring import FunctionTask
from autograder.authoring.function_tasks import is_alike
from autograder.checks.display import show, show_call
from autograder.checks.solved import comparing, questions, rules, solution
from autograder.checks.solved.solution import DECLARATION
from autograder.checks.solved.stored_values import revived
from autograder.core.errors import PackError
from autograder.course.contents import PRIVATE
from autograder.course.declarations import read_text
from autograder.worker import wire


def main() -> None:
    origin, folder = map(Path, sys.argv[1:])
    try:
        _recheck(origin, folder)
    except PackError as error:
        sys.exit(f"{origin}: {error}")


def _recheck(origin: Path, folder: Path) -> None:
    source = folder / PRIVATE / rules.SOURCE
    declared = solution.run_source(read_text(source), source, source.parent)
    built = solution.run_source(read_text(folder / "solution.py"), origin, folder)
    for name, function in declared.items():
        if not isinstance(about := getattr(function, DECLARATION, None), FunctionTask):
            continue
        for case in revived(json.loads((folder / "data" / f"{name}.json").read_bytes())["public"]):
            before, now = case["right"], solution.outcome_of(built[name], case["inputs"])
            first, second = before.get("returned"), now.get("returned")
            if "sealed" in before:
                got = comparing.read_like(wire.decode(wire.encode(second)), first)
                is_same = questions.is_answer(got, before["sealed"])
            else:
                is_same = bool(about.compare) or is_alike(second, first)
            if not is_same or before.get("raised") != now.get("raised"):
                both = "" if "sealed" in before else f": {show(first)} and {show(second)}"
                raise PackError(
                    f"{show_call(name, case['inputs'])} gave two results{both}. Sort what comes "
                    "from a set, and seed what is random. If both are right, give `compare`."
                )
