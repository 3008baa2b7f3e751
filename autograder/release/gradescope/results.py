"""A report as Gradescope's `results.json`."""

import json
from typing import Any

from autograder.core.result import Report, TaskResult

WITHOUT_A_MESSAGE = {"passed": "Passed.", "todo": "Not started."}
INCOMPLETE = (
    "This score is not final. These tasks have no mark yet: {tasks}. The reason stands under each. "
    "Correct what it names, if anything, and submit again. If you see this again, tell your "
    "instructor."
)


def results_json(report: Report, remarks: list[str]) -> str:
    unmarked = [result.id for result in report.tasks if result.has_no_mark]
    if unmarked:
        remarks = [INCOMPLETE.format(tasks=", ".join(unmarked)), *remarks]
    results = {
        # A student must be told of a damaged file, and Gradescope shows nothing without a total.
        "score": report.score,
        "output": "\n".join(remarks),
        # As text, so that nothing a student's code says is read as markup.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"not_graded": unmarked},
        "tests": [_test(result) for result in report.tasks],
    }
    return json.dumps(results, indent=1) + "\n"


def _test(result: TaskResult) -> dict[str, Any]:
    parts = [result.message or WITHOUT_A_MESSAGE.get(result.status, "")]
    parts += ["\n".join([drawing.caption, *drawing.lines]) for drawing in result.drawings]
    if result.printed:
        parts.append(f"Your code printed:\n{result.printed}")
    mark = {
        "score": result.score,
        "max_score": result.max_score,
        "status": "passed" if result.passed else "failed",
    }
    return {
        "name": result.id,
        **({} if result.has_no_mark else mark),
        "output": "\n\n".join(parts),
        "visibility": "visible",
        "extra_data": {
            "status": "held" if result.lacks else result.status,
            "mistake": result.mistake,
        },
    }
