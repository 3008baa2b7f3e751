"""What a course's `nbgrader_config.py` calls, to have the kit mark the kit's test cells."""

from typing import Any

from traitlets.utils.importstring import import_item

# nbgrader has no setting for which class does these jobs. Ours are subclasses, loaded on first
# use, which leave whatever is not the kit's to nbgrader's own code.
STAND_INS = {
    "nbgrader.converters.Autograde": "autograding.KitAutograde",
    "nbgrader.converters.GenerateFeedback": "feedback_pages.KitFeedback",
    "nbgrader.validator.Validator": "validating.KitValidator",
    "nbgrader.plugins.CsvExportPlugin": "exporting.KitExport",
}


def configure(config: Any) -> None:
    for theirs, ours in STAND_INS.items():
        _stand_in(import_item(theirs), ours)
    # By default, a test cell that a student tags as skipped earns full marks.
    config.Execute.skip_cells_with_tag = ""


def _stand_in(theirs: Any, ours: str) -> None:
    def new(wanted: type, *arguments: Any, **options: Any) -> Any:
        made = import_item(f"autograder.release.nbgrader.{ours}") if wanted is theirs else wanted
        return super(theirs, theirs).__new__(made, *arguments, **options)

    theirs.__new__ = staticmethod(new)
