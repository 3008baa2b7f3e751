"""Random histories of a term. After each step, every mark is compared with term_model.py."""

import contextlib
import csv
import io
import itertools
import os
import random
import shutil
from datetime import datetime, timedelta

import pytest
import typer

from autograder.classroom.record.database import Week
from autograder.cli import grade as command
from autograder.cli.record import remove
from tests.classroom import term_model
from tests.classroom.samples import PERCENT, RIGHT, read_grades, write

STUDENTS, WEEKS, STEPS = ["a", "b", "c"], 3, 12
VALUES = {
    "late": ["excused"],
    "slip_days": [0, 1, 5],
    "essay": [0, 3],
    "accuracy": [0.25],
    "extra": [1],
}


class Term:
    def __init__(self, folder, chance, monkeypatch):
        self.folder, self.chance, self.monkeypatch = folder, chance, monkeypatch
        self.weeks, self.outs, self.platforms, self.downloads = [], [], [], []
        self.moments = iter(chance.sample(range(100_000), 1000))
        self.has_moved = False
        self.start_a_week()

    def step(self):
        self.at = self.chance.randrange(len(self.weeks))
        steps = [self.download] * 3 + [self.save] * 2 + [self.adjust] * 2
        steps += [self.start_a_week] * 2 * (len(self.weeks) < WEEKS)
        steps += [
            self.old_download,
            self.change_policy,
            self.kill,
            self.move,
            self.lose,
            self.remove,
        ]
        self.chance.choice(steps)()

    @property
    def week(self):
        return self.weeks[self.at]

    @property
    def out(self):
        return self.outs[self.at]

    def someone(self):
        return self.chance.choice(list(filter(self.week.counting, self.week.attempts)))

    def start_a_week(self):
        self.at = len(self.weeks)
        self.weeks.append(term_model.Week())
        self.outs.append(self.folder / f"hw{self.at}")
        self.platforms.append({})
        self.downloads.append([])
        self.download(STUDENTS)

    def download(self, who=None):
        """The platform keeps only the last attempt, and a download may lack some students."""
        platform, chance = self.platforms[self.at], self.chance
        for student in who or chance.sample(STUDENTS, chance.randint(1, 2)):
            hour = platform.get(student, (-30,))[0] + chance.choice([1, 5, 30, 60])
            platform[student] = (hour, chance.random() < 0.6)
        shown = who or chance.sample(STUDENTS, chance.randint(1, 3))
        self.downloads[self.at].append({student: platform[student] for student in shown})

    def old_download(self):
        self.downloads[self.at].append(self.chance.choice(self.downloads[self.at]))

    def save(self):
        """Rows are decided in one order, and reach the folder in another."""
        rows = ["student,item,value,comment,marker,decided,work,assignment"]
        for _ in range(self.chance.randint(1, 3)):
            student, moment = self.someone(), next(self.moments)
            mark, who = (
                self.chance.choice([None, 0, 1.5, 4]),
                self.chance.choice(["p", "q", "boss"]),
            )
            self.week.essays.setdefault(student, {})[moment] = mark
            when = datetime(2027, 3, 1) + timedelta(seconds=moment)
            rows.append(f"{student},essay,{'' if mark is None else mark},,{who},{when}Z,,")
        write(self.out, {f"decisions/{self.chance.randrange(3)}.csv": "\n".join(rows)})

    def adjust(self):
        own, item = self.week.adjustments, self.chance.choice(list(VALUES))
        if (topic := (self.someone(), item)) in own:
            del own[topic]
        else:
            own[topic] = self.chance.choice(VALUES[item])
        rows = [f"{student},{item},{value},\n" for (student, item), value in own.items()]
        write(self.out, {"adjustments.csv": "".join(["student,item,value,comment\n", *rows])})

    def change_policy(self):
        self.week.penalty = self.chance.choice([0, 0.1, 0.5])
        self.week.partial = self.chance.choice([0, 0.5])
        self.week.slip_days = self.chance.choice([1, 2, 4])

    def kill(self):
        """Stop a run with something new in it, at some write to the record or to a file."""
        self.chance.choice([self.download, self.save, self.adjust])()
        writes, last = itertools.count(), self.chance.randrange(25)

        def until_the_last(write):
            def stopping(*arguments):
                if next(writes) >= last:
                    raise KeyboardInterrupt
                return write(*arguments)

            return stopping

        with self.monkeypatch.context() as patch, contextlib.suppress(typer.Exit):
            patch.setattr(Week, "add", until_the_last(Week.add))
            patch.setattr(os, "replace", until_the_last(os.replace))
            self.grade()

    def move(self):
        """As `cp -r marks/*` does it, which leaves hidden files behind."""
        place = self.folder / f"moved {next(self.moments)}" / "marks"
        shutil.copytree(self.out, place, ignore=shutil.ignore_patterns(".*"))
        shutil.rmtree(self.out)
        self.outs[self.at], self.has_moved = place, True

    def lose(self):
        shutil.rmtree(self.out / "decisions")
        (self.out / "adjustments.csv").unlink(missing_ok=True)

    def remove(self):
        if len(list(filter(self.week.counting, self.week.attempts))) > 1:
            self.grade()
            remove(self.out, student := self.someone())
            self.week.removed |= {(student, hour) for hour in self.week.attempts[student]}

    def grade(self):
        week, files = self.week, {}
        due = datetime(2027, 2, 1 + self.at, 23, 59)
        for student, (hour, is_right) in self.downloads[self.at][-1].items():
            week.attempts.setdefault(student, {})[hour] = is_right
            files[f"in/{student}/metrics.py"] = RIGHT if is_right else PERCENT
            files[f"in/{student}/timestamp.txt"] = f"{due + timedelta(hours=hour, minutes=30)} UTC"
        # Any one earlier week will do, unless a folder has moved from where the others know it.
        named = [0 if self.has_moved else self.chance.randrange(self.at)] if self.at else []
        files["course.toml"] = (
            f'name = "hw{self.at}"\ntasks = ["metrics.accuracy"]\ndue = {due.isoformat()}Z\n'
            f"late_penalty = {week.penalty}\nslip_days = {week.slip_days}\nmarkers = ['p', 'q']\n"
            f"earlier = {[self.outs[n].as_posix() for n in named]}\n"
            f"partial.percent = {week.partial}\nmanual.essay = 5\n"
        )
        shutil.rmtree(self.folder / "in", ignore_errors=True)
        write(self.folder, files)
        command.grade(self.folder / "in", self.out, course=self.folder / "course.toml")

    def check(self):
        self.grade()
        wanted = term_model.marks(self.weeks)
        assert wanted[self.at] == {
            name: (float(row["score"]), int(row.get("slip_days_used") or 0))
            for name, row in read_grades(self.out).items()
        }
        rows = list(csv.DictReader(io.StringIO((self.out / "term.csv").read_text("utf-8-sig"))))
        for number, week in enumerate(wanted):
            given = {
                row["student"]: float(row[f"hw{number}"]) for row in rows if row[f"hw{number}"]
            }
            assert given == pytest.approx({name: one[0] for name, one in week.items()}, abs=1e-4)


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.slow) for n in range(6, 1000))]
)
def test_no_mark_goes_wrong_between_runs(classroom, monkeypatch, seed):
    term = Term(classroom.folder, random.Random(seed), monkeypatch)
    term.check()
    for _ in range(STEPS):
        term.step()
        term.check()
