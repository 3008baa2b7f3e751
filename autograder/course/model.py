"""Packs, their modules and their tasks, as declared. None of this runs a pack's code."""

import re
from dataclasses import dataclass, field
from pathlib import Path

# What a run tries. The standard tier adds a task's full rules unless its fixtures decide.
QUICK, STANDARD, FULL = TIERS = ("quick", "standard", "full")

TARGET = re.compile(r"\{target(?:\.(\w+))?\}")

REGRESSION_FIGURES = ("R2", "MAE", "RMSE")


def sign_of(figure: str) -> int:
    """Return -1 for an error, which is better when it is lower, and else 1."""
    return -1 if figure in ("MAE", "RMSE") else 1


@dataclass(frozen=True)
class Task:
    module: str
    name: str
    points: float
    seconds: float
    hints: tuple[str, ...]
    by_hand: bool = False
    full_seconds: float | None = None  # Only for tasks with a target on the full data.
    target: float | None = field(default=None, compare=False)
    targets: dict[str, float] = field(default_factory=dict, compare=False)  # Further ones, by name.
    fixtures_decide: bool = False  # Its full rules only confirm what the small data has shown.
    tier: str = field(default=STANDARD, compare=False)  # That of the course which it is part of.

    @property
    def id(self) -> str:
        return f"{self.module}.{self.name}"

    @property
    def runs_full_rules(self) -> bool:
        return self.tier == FULL or (self.tier == STANDARD and not self.fixtures_decide)

    def target_named(self, name: str | None) -> float | None:
        return self.targets.get(name) if name else self.target

    def fill(self, text: str) -> str:
        """Put the task's figures in place of {target} and {target.NAME}."""

        def figure(match: re.Match[str]) -> str:
            value = self.target_named(match[1])
            if value is None:
                return match[0]
            return f"{value:.2f}" if value < 1 and round(value, 2) == value else f"{value:g}"

        return TARGET.sub(figure, text)


@dataclass(frozen=True, eq=False)
class Pack:
    folder: Path
    package: str  # The name under which its code is imported.
    data_folder: Path  # For data that its exercises share.
    data: tuple[str, ...] = ()  # Files there that go wherever any of the others do.
    loaders: tuple[str, ...] = ()  # The functions of its loaders.py that autograder.data offers.
    opposites: tuple[tuple[str, str], ...] = ()  # Names that a mutant may swap.
    # For a pack of the kit's own: where a checkout keeps its "solutions" and "answers".
    checkout: dict[str, str] = field(default_factory=dict)
    # For a pack that was built from one file: that file, and what its author should know.
    origin: str = ""
    for_author: str = ""

    @property
    def is_built_in(self) -> bool:
        return bool(self.checkout)


@dataclass(frozen=True, eq=False)
class About:
    """An exercise's [explore] table: the model that a student can look into."""

    task: str
    figure: str = ""  # What the task's target measures.
    unit: str = "rows"
    classes: dict[str, str] = field(default_factory=dict)  # A name for each label.
    table: str = ""  # A CSV file of training rows. Without one, explore.py gives the rows.
    label: str = ""
    name: str = ""  # The column that names a row.
    baseline: str = ""
    baseline_score: float | None = None
    solution_score: float | None = None
    remark: str = ""

    @property
    def measure(self) -> str:
        return self.figure or "accuracy"

    @property
    def is_regression(self) -> bool:
        return self.figure in REGRESSION_FIGURES

    @property
    def sign(self) -> int:
        return sign_of(self.figure)


@dataclass(frozen=True, eq=False)
class Module:
    """One exercise: a file that the student fills in."""

    name: str
    title: str
    order: float
    tasks: tuple[Task, ...]
    pack: Pack
    folder: Path
    solution: Path | None  # None in a copy for students, which has a stub and a lesson instead.
    answers: tuple[Path, ...]  # Its catalogue.
    equivalent_mutants: Path
    optional: bool = False  # It counts only where it is named.
    data: tuple[str, ...] | None = None  # What it reads of the pack's data. None means all.
    # If its data varies by student: the code that the solution has. See variants.py.
    sample_code: str = ""
    rules: str = ""  # What holds for all of its tasks, in place of the kit's own list.
    commands: dict[str, str] = field(default_factory=dict)  # Each one's line of help.
    glossary: dict[str, str] = field(default_factory=dict)  # What its lesson's terms mean.
    explore: About | None = None

    def file(self, part: str) -> Path:
        return self.folder / f"{part}.py"
