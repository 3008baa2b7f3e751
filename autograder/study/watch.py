"""`autograder watch`: regrade what was saved, from a warm process, one task at a time."""

import contextlib
import threading

import watchfiles

from autograder.core.errors import PackError, UserError
from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.syllabus import Task
from autograder.feedback.terminal import (
    Screen,
    WaitReporter,
    before_remedies,
    look_of,
    tally,
)
from autograder.grading.at_home import HomeRun
from autograder.grading.rule_runner import rules_of
from autograder.grading.session import Session
from autograder.grading.submission import Files
from autograder.study import keyboard
from autograder.study.graded_models import GradedModels
from autograder.study.next_step import next_step
from autograder.study.remedies import show_remedies
from autograder.study.standings import Study, home_run
from autograder.worker.host.launcher import Launcher

# Editors save in several steps. This long a lull means that they have finished.
LULL_MILLISECONDS = 30


class SavedAgain(BaseException):
    """Abandons a run whose code is out of date. Grading must not take it for a fault."""


class Watcher:
    def __init__(self, study: Study, screen: Screen, launcher: Launcher) -> None:
        self.study, self.screen, self.launcher = study, screen, launcher
        self.settings = study.settings
        self.touched = threading.Event()
        self.wants_hint = threading.Event()
        self.report_wait = WaitReporter(screen)
        self.work: Files = study.read_work()

    def run(self, first_module: str | None) -> None:
        stop = threading.Event()
        listener = threading.Thread(target=self._listen, args=[stop])
        listener.start()
        try:
            with keyboard.listening(self._on_key):
                self._loop(first_module)
        finally:
            stop.set()
            listener.join()

    def _listen(self, stop: threading.Event) -> None:
        # The folder is watched, not its files, so a save by rename is seen like any other.
        for _ in watchfiles.watch(self.study.folder, step=LULL_MILLISECONDS, stop_event=stop):
            self.touched.set()

    def _on_key(self, key: str) -> None:
        if key == keyboard.ENTER:
            self.wants_hint.set()
            self.touched.set()

    def _give_hint_if_wanted(self) -> None:
        if self.wants_hint.is_set():
            self.wants_hint.clear()
            self.study.progress.reload()
            if standing := self.study.next_up():
                self.screen.say(f"{standing.task.name}. {self.study.take_hint(standing)[-1]}")

    def _loop(self, first_module: str | None) -> None:
        next_up = self.study.next_up()
        start = first_module or (next_up.task.module if next_up else next(iter(syllabus.modules())))
        waiting = [start]
        while True:
            with contextlib.suppress(SavedAgain):
                while waiting:
                    self._grade(waiting[0])
                    waiting.pop(0)
                if not self.wants_hint.is_set():
                    # The time-out also catches a save that the file system did not announce.
                    self.touched.wait(timeout=1)
                self._give_hint_if_wanted()
            waiting = list(dict.fromkeys(self._take_saved_modules() + waiting))

    def _take_saved_modules(self) -> list[str]:
        """Return the modules whose code has changed since the last look."""
        self.touched.clear()
        before, self.work = self.work, self._read()
        if before == self.work:
            return []
        changed = [m for m in syllabus.modules() if before.used_by(m) != self.work.used_by(m)]
        saved = [
            m for m in changed if before.files.get(f"{m}.py") != self.work.files.get(f"{m}.py")
        ]
        # The screen should end on the file that was saved. Its users are then shown as stale.
        return saved or changed

    def _read(self) -> Files:
        try:
            return self.study.read_work()
        except (UserError, OSError):
            return self.work  # Caught in the middle of a rename: the next look will do.

    def _give_up_if_saved(self) -> None:
        if self.touched.is_set():
            self.touched.clear()
            if self._read() != self.work:
                raise SavedAgain

    def _on_wait(self, task: Task, doing: str, seconds: float) -> None:
        self._give_up_if_saved()
        self._give_hint_if_wanted()
        self.report_wait(task, doing, seconds)

    def _grade(self, module: str) -> None:
        """Show each new pass, and the first failure, as soon as it is known."""
        tasks = self._most_likely_edited_first(module)
        passed_before = {
            standing.task.id
            for standing in self.study.standings()
            if standing.result and standing.result.passed and not standing.is_unproved
        }
        results: list[TaskResult] = []
        self.screen.console.clear()
        self.screen.say(f"{module}: {syllabus.modules()[module].title}", "bold")
        with Session(self.work, self.launcher, self._on_wait) as session:
            run = home_run(session, self.settings)
            with contextlib.closing(self.study.recorded(run, run.on_small_data(tasks))) as graded:
                for task, result in zip(tasks, graded, strict=True):
                    is_first_failure = _went_wrong(result) and not any(map(_went_wrong, results))
                    is_news = result.provisional or (result.passed and task.id not in passed_before)
                    if is_first_failure or is_news:
                        self.screen.result(before_remedies(result), task.name)
                    results.append(result)
                    self._give_up_if_saved()
            # Before the proof too, since the next save may well cut that short.
            models = GradedModels(self.study, session, self.settings)
            models.keep(results)
            models.measure(self.screen)
            results = self._proved(run, results)
            models.keep(results)
            models.show(self.screen)
            self._finish_screen(module, results)
            first_failure = [result for result in results if _went_wrong(result)][:1]
            show_remedies(self.study, self.screen, run, first_failure)
        self._warm_up(tasks)

    def _proved(self, run: HomeRun, results: list[TaskResult]) -> list[TaskResult]:
        going_on = "You can go on working: a save starts again."
        proofs = run.proofs(results, lambda task_id: self.screen.proving(task_id, going_on))
        by_id = {result.id: result for result in results}
        for result in self.study.recorded(run, proofs):
            self.screen.result(before_remedies(result), result.id.split(".")[1])
            by_id[result.id] = result
        return list(by_id.values())

    def _most_likely_edited_first(self, module: str) -> list[Task]:
        attempts = self.study.progress.attempts
        return sorted(
            syllabus.modules()[module].tasks,
            key=lambda task: task.id in attempts and attempts[task.id].result.passed,
        )

    def _finish_screen(self, module: str, results: list[TaskResult]) -> None:
        by_id = {result.id: result for result in results}
        in_order = [by_id[task.id] for task in syllabus.modules()[module].tasks]
        marks = "".join(look_of(result)[0] for result in in_order)
        self.screen.say()
        self.screen.say(f"{marks}  {tally(results)}")
        self.screen.say(next_step(self.study), "cyan", hang=2)
        for problem in dict.fromkeys(self.study.progress.problems):
            self.screen.say(problem, "yellow")
        self.study.progress.problems.clear()
        self.screen.say(
            "Watching exercises/: save to grade, Enter for a hint, Ctrl-C to stop.", "dim"
        )

    def _warm_up(self, tasks: list[Task]) -> None:
        """Import the grader and draw its inputs while the student is still reading."""
        with contextlib.suppress(PackError):  # A broken grader is reported when it grades.
            from autograder.checks.drawn_inputs import draw

            for task in tasks:
                for rule in rules_of(task):
                    if not self.touched.is_set():
                        draw(rule, self.settings.seed)


def _went_wrong(result: TaskResult) -> bool:
    """A bare stub has no finding, but a task that is half written has."""
    return bool(result.finding)
