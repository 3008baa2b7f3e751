"""Finding the pictures that a module declares, and drawing those of its lesson."""

import functools
import io
import warnings

from matplotlib.figure import Figure

from autograder.core.errors import PackError
from autograder.course import lessons, syllabus
from autograder.course.model import Module
from autograder.pictures.picture import Illustration, Picture


def pictures_of(module: str) -> list[Picture]:
    return [item for item in _declared(module).values() if isinstance(item, Picture)]


@functools.cache
def illustrations(module: Module) -> dict[str, bytes]:
    """Draw the pictures that a module's lesson shows. Return them by the names that it uses."""
    drawn = {}
    for file in (part.file for part in lessons.parts(module.name) if part.kind == "picture"):
        name = file.removesuffix(".png")
        declared = _declared(module.name).get(name)
        if not isinstance(declared, Illustration):
            raise PackError(
                f"The lesson of {module.name} shows {file}, but {module.file('pictures')} has no "
                f"@illustration() called {name}. Add one, or take the picture out."
            )
        figure, png = Figure(figsize=declared.size, layout="constrained"), io.BytesIO()
        try:
            with warnings.catch_warnings(action="ignore"):
                declared.draw(figure)
                figure.savefig(png, format="png", dpi=120, metadata={"Software": None})
        except Exception as error:
            raise PackError(syllabus.describe_fault(error, module.pack)) from error
        drawn[file] = png.getvalue()
    return drawn


def _declared(module: str) -> dict[str, object]:
    exercise = syllabus.modules()[module]
    file = exercise.file("pictures")
    return vars(syllabus.import_file(exercise.pack, file)) if file.is_file() else {}
