"""`autograder release`."""

import importlib.util
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from autograder.course.settings import Settings
    from autograder.release.released_files import ReleaseChanges

app = typer.Typer(no_args_is_help=True, help="Release the course to students.")

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A new or an existing folder.")]
Exercises = Annotated[
    list[str] | None,
    typer.Option("--exercise", metavar="NAME", help="Only this module or task; may be repeated."),
]
Quick = Annotated[bool, typer.Option("--quick", help="Mark on the small data alone.")]
Full = Annotated[bool, typer.Option("--full", help="Mark every check on all the data.")]
Course = Annotated[
    Path | None, typer.Option("--course", metavar="FILE", help="Use this course file's settings.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace edited files, keeping a copy.")]


@app.command()
def nbgrader(
    folder: Folder,
    exercise: Exercises = None,
    quick: Quick = False,
    full: Full = False,
    course: Course = None,
    force: Force = False,
) -> None:
    """Write an nbgrader course, with an assignment for each module, or one named by the course."""
    from autograder.release.nbgrader.course_folder import assignments_of, release_course
    from autograder.release.nbgrader.marking_folder import MARKING

    settings = _settings(course, exercise, quick, full)
    outcome = release_course(folder, settings, force)
    for name in outcome.written:
        print(f"Wrote {folder / name}")
    for name in outcome.extended:
        print(f"Added the kit's settings to the end of {folder / name}")
    _say_what_was_kept(folder, outcome)
    if (outcome.kept or outcome.copies) and not settings.policy.name:
        print('If this is another week\'s assignment, name it in the course file: name = "hw2"')
    _say_what_is_left_to_grade(settings)
    if importlib.util.find_spec("nbgrader") is None:
        print('\nnbgrader is not installed. In the kit\'s checkout: pip install -e ".[nbgrader]"')

    print(f"Marking uses a private seed. Keep {folder / MARKING} from students, and back it up.")
    first, *others = assignments_of(settings)
    again = " --force" if (folder / "release" / first).exists() else ""
    print(
        f"\nNext, for {first}{' and likewise for the others' if others else ''}:\n"
        f"  cd {shlex.quote(str(folder))}\n"
        f"  nbgrader generate_assignment {first}{again}\n"
        f"  nbgrader release_assignment {first}{again}    # needs c.Exchange.root in the config\n"
        "When the work is in:\n"
        f"  nbgrader collect {first}\n"
        f"  nbgrader autograde {first}\n"
        f"  nbgrader generate_feedback {first}\n"
        f"  nbgrader release_feedback {first}\n"
        "  nbgrader export"
    )


@app.command()
def student(
    folder: Folder,
    exercise: Exercises = None,
    quick: Quick = False,
    full: Full = False,
    course: Course = None,
    force: Force = False,
    notebooks: Annotated[
        bool, typer.Option("--notebooks", help="Notebooks and the kit's wheel, as for Colab.")
    ] = False,
) -> None:
    """Write the stubs and what grades them, without solutions, to hand out."""
    from autograder.release.student_bundle import release_bundle, release_notebooks

    settings = _settings(course, exercise, quick, full)
    outcome = (release_notebooks if notebooks else release_bundle)(folder, settings, force)
    if outcome.written:
        print(f"Wrote {len(outcome.written)} files to {folder}, for: {', '.join(settings.modules)}")
    _say_what_was_kept(folder, outcome)
    if notebooks:
        print("Next: hand the files out. A student needs only a notebook and the .whl file.")
    else:
        print(
            "Next: hand the folder out, or push it as a template. Its README starts a student off."
        )


@app.command()
def gradescope(
    archive: Annotated[Path, typer.Argument(metavar="FILE.zip", help="The bundle to write.")],
    exercise: Exercises = None,
    quick: Quick = False,
    full: Full = False,
    course: Course = None,
    minutes: Annotated[
        float | None,
        typer.Option(min=0.1, help="The timeout set in Gradescope. Default: what the tasks need."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing file.")] = False,
) -> None:
    """Write an autograder bundle for Gradescope. It holds the seed, so keep it private."""
    from autograder.release.gradescope.bundle import (
        container_for,
        minutes_for,
        release_gradescope,
        seed_file,
    )

    settings = _settings(course, exercise, quick, full)
    needed = minutes_for(settings)
    minutes = minutes or needed
    release_gradescope(archive, settings, minutes, force)
    if minutes < needed:
        print(f"A slow but right answer may not be graded in {minutes:g} minutes. Allow {needed}.")
    _say_what_is_left_to_grade(settings)
    named = f" ({settings.policy.name})" if settings.policy.name else ""
    points = sum(map(settings.points_for, settings.tasks))
    print(
        f"Wrote {archive}{named}, for: {', '.join(settings.modules)}\n"
        f"Its seed is kept in {seed_file(archive)}, for the next release. Keep both private.\n"
        f"Next: upload it to a programming assignment worth {points:g} points, "
        f"with a timeout of {minutes:g} minutes.\n"
        f"In its settings, choose a container with at least {container_for(settings)} of memory."
    )


def bring(
    earlier: Annotated[Path, typer.Argument(help="Your module or notebook of an earlier week.")],
    into: Annotated[Path, typer.Argument(help="This week's module or notebook.")],
) -> None:
    """Copy your earlier answers into the tasks that you have not started."""
    from autograder.release.earlier_answers import bring_answers

    print("\n".join(bring_answers(earlier, into)))


def _say_what_is_left_to_grade(settings: "Settings") -> None:
    keys = ("late_penalty", "follow_through", "manual")
    if unused := [key for key in keys if getattr(settings.policy, key)]:
        print(f"Only `autograder grade` applies the course file's {', '.join(unused)}.")


def _say_what_was_kept(folder: Path, outcome: "ReleaseChanges") -> None:
    from autograder.source.carrying_cell import TITLE

    for name in outcome.kept:
        print(f"Kept {folder / name} as it is, because it was edited. --force replaces it.")
    for name in outcome.outdated:
        print(
            f"{folder / name} does not carry this version of the exercise. To keep your edits, "
            "release into another folder, and put that notebook's first cell in place of "
            f'your "{TITLE}" cell.'
        )
    for name, copy in outcome.copies.items():
        print(f"The earlier {folder / name} is kept as {copy}")
    if not (outcome.written or outcome.extended or outcome.kept):
        print(f"{folder} is up to date.")


def _settings(course: Path | None, names: list[str] | None, quick: bool, full: bool) -> "Settings":
    """Also tell an author what was decided for their exercises, such as a target."""
    from autograder.course import syllabus
    from autograder.course.settings import chosen_tier, make_settings

    settings = make_settings(course, names or (), chosen_tier(quick, full))
    for pack in syllabus.packs():
        if pack.for_author:
            print(f"{pack.for_author}\n")
    return settings
