"""Making and resetting a student's workspace. Nothing here ever loses their code."""

from collections.abc import Iterable
from pathlib import Path

from autograder.core.errors import UserError
from autograder.core.storage import Backups, write_atomically
from autograder.course import material, syllabus, variants
from autograder.course.model import Task
from autograder.course.settings import Settings, course_files
from autograder.study import starting

CODE_SUFFIXES = (".py", ".ipynb")

README = """\
# Classification exercises

To see what to do next, and in which file, run:

    autograder list

If you work in an editor, your answers go in `exercises/`. Read the lesson, and then start the
grader, which checks each file as you save it:

    autograder lesson
    autograder watch

If you work in notebooks, your answers go in `notebooks/`, where each task has a test cell.
`autograder init . --notebooks` writes them, for JupyterLab or VS Code.

| command | what it does |
|---|---|
| `autograder lesson --web` | all the lessons as web pages, with pictures and a glossary |
| `autograder list` | your progress, and the next task |
| `autograder check [MODULE or TASK]` | grades once; `--quick` stops after the quick check |
| `autograder hint [TASK]` | one more hint each time you ask |
| `autograder skip MODULE` | stops suggesting a module, such as a warm-up that you do not need |
| `autograder show` | your results and plots, as a web page |
| `autograder explore MODULE` | what your model gets wrong and why; try your own input there |
| `autograder history TASK` | your earlier models, to compare or restore |
| `autograder reset MODULE` | restores a stub, and keeps a backup of your version |
| `pytest autograder` | grades through pytest, with `-k`, `-x`, `--lf` and `--pdb` |

To experiment with the data, use the loaders in `autograder.data`, as the lessons show.
"""

NOT_FOR_GIT = (
    "__pycache__/",
    ".autograder/",
    ".pytest_cache/",
    ".ipynb_checkpoints/",
    "results.html",
    "lessons/",
)

PYTEST_INI = """\
# Lets `pytest autograder` find the installed graders.
[pytest]
addopts = --pyargs -p autograder.plugin
testpaths = autograder
"""


def init(folder: Path, course: Settings | None = None) -> tuple[list[str], list[str]]:
    """Write whatever a workspace lacks. Return the files written, and those left as they were."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a folder, new or existing.")
    modules, tasks = (course.modules, course.tasks) if course else (list(syllabus.modules()), [])
    files: dict[str, str | bytes] = {f"exercises/{m}.py": material.stub(m, tasks) for m in modules}
    if course:
        files |= course_files(course)
    files["README.md"] = README
    files["pytest.ini"] = PYTEST_INI
    files[".gitignore"] = "".join(f"{name}\n" for name in NOT_FOR_GIT)
    kept = [name for name in files if (folder / name).exists() or (folder / name).is_symlink()]
    written = [name for name in files if name not in kept]
    for name in written:
        write_atomically(folder / name, files[name])
    return written, kept


def refuse_code_file(path: Path) -> None:
    """Stop a command whose output would take the place of a student's code."""
    if any(name.suffix.lower() in CODE_SUFFIXES for name in (path, path.resolve())):
        raise UserError(
            f"{path} is the name of a code file, so nothing was written. Choose another."
        )


def reset(workspace: Path, module: str, tasks: Iterable[Task] = ()) -> str:
    """Restore a module's stub, and say what became of the earlier file."""
    # The student's data must stay as it is, so their code does.
    code = starting.code_of_file(workspace, syllabus.modules()[module])
    name = f"exercises/{module}.py"
    stub = variants.with_code(material.stub(module, tasks), code).encode()
    path, said = workspace / name, f"Restored {name}."
    if path.exists():
        if path.read_bytes() == stub:
            return f"{name} is untouched already."
        backup = Backups(workspace / "backups").copy(path)
        said += f" Your version is kept in {backup.relative_to(workspace).as_posix()}."
    write_atomically(path, stub)
    return said
