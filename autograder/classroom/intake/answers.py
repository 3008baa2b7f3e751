"""One student's files, turned into something to grade for each module."""

import contextlib
import functools
import hashlib
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from autograder.classroom.intake import answer_file, own_notebook, passed_over
from autograder.classroom.intake.file_names import read_name
from autograder.classroom.intake.notebook_answer import read_notebook
from autograder.classroom.intake.passed_over import PassedOver
from autograder.classroom.intake.times import with_timestamps
from autograder.core.errors import UserError
from autograder.core.file_listing import (
    MAX_UNPACKED_BYTES,
    STUDENT_LIMITS,
    Entry,
    Upload,
    list_download,
    open_all_archives,
)
from autograder.course import syllabus
from autograder.course.source_notebooks import SourceNotebook
from autograder.grading.submission import (
    CODE_FOLDERS,
    MAX_FILE_BYTES,
    MAX_NAMED_FILES,
    Files,
    Notebook,
    collect,
    data_above,
)
from autograder.source.notebooks import MAX_NOTEBOOK_BYTES

State = Literal["found", "missing", "unreadable", "ambiguous"]
Sources = Mapping[str, SourceNotebook]  # An instructor's notebooks, by module.

MAX_ATTEMPTS = 20

_NOTEBOOK_START = re.compile(rb"""(?:\xef\xbb\xbf)?\s*\{\s*"(?:cells|metadata|nbformat\w*)"\s*:""")


@dataclass(frozen=True)
class Work:
    """What a student handed in for one module."""

    state: State
    submission: Files | Notebook | None = None
    file: str = ""
    problem: str = ""  # Why there is no submission.
    lacking: str = ""  # Which files the submission may need, and does not get.
    sha256: dict[str, str] = field(default_factory=dict)  # Of each file that is graded.
    upload: Upload = field(default=Upload())  # The last that any of its code came in.
    passed_over: tuple[PassedOver, ...] = ()
    rivals: tuple[str, ...] = field(default=(), repr=False)  # The files that could each be it.
    # If the module has a notebook of an instructor's: that, and the file that is their copy of it.
    source: SourceNotebook | None = field(default=None, repr=False, compare=False)
    notebook: str = field(default="", repr=False)

    @property
    def remark(self) -> str:
        """What someone should know about the files that are not graded."""
        sentences = [one.sentence for one in self.passed_over]
        if more := len(sentences[MAX_NAMED_FILES:]):
            sentences[MAX_NAMED_FILES:] = [f"Nor are {more:,} more."]
        return " ".join([self.lacking, *sentences]).strip()


def files_in(folder: Path) -> list[Entry]:
    """List one student's folder. One that cannot be listed is a file that cannot be read."""
    try:
        return list_download(folder, STUDENT_LIMITS)
    except UserError as error:
        why = f"cannot be listed: {str(error).rstrip('.')}"
        return [Entry((folder.name,), folder.name, refusal=why)]


def answers_among(
    entries: list[Entry], modules: list[str], counted: Collection[str] | None = None
) -> dict[str, Work]:
    """Return each module's latest work. `counted` holds the ids of the tasks that count."""
    return {name: found[-1] for name, found in attempts_among(entries, modules, counted).items()}


def attempts_among(
    entries: list[Entry],
    modules: list[str],
    counted: Collection[str] | None = None,
    sources: Sources | None = None,
) -> dict[str, list[Work]]:
    """Return each module's work as it stood after each hand-in, the latest last."""
    try:
        everything = all_files(entries)
    except UserError as error:
        return {module: [Work("unreadable", problem=str(error))] for module in modules}
    files = answer_file.without_the_kit(everything)
    latest = _Folder(files, everything, counted, sources or {})
    attempts = {module: [latest.work(module)] for module in modules}
    # Hand-ins that are equally late count as one, which is their last.
    uploads = [file.upload for file in sorted(files, key=_order)]
    ends = {(upload.late, upload.time): upload.number for upload in uploads}
    for end in sorted(filter(None, ends.values()), reverse=True)[1:MAX_ATTEMPTS]:
        earlier = _Folder(
            [file for file in files if file.upload.number <= end],
            everything,
            counted,
            sources or {},
        )
        for module, found in attempts.items():
            work = earlier.work(module)
            if work.submission and work.upload != found[0].upload:
                found.insert(0, work)
    return attempts


def all_files(entries: list[Entry]) -> list[Entry]:
    """Return a student's files, out of their archives, dated, and each named as what it is."""
    files = open_all_archives(entries)
    if sum(file.size for file in files if read_name(file.name).kind) > MAX_UNPACKED_BYTES:
        raise UserError(f"The modules and notebooks hold more than {MAX_UNPACKED_BYTES:,} bytes.")
    return [_as_its_kind(_read_once(file)) for file in with_timestamps(files)]


def _as_its_kind(file: Entry) -> Entry:
    """Renaming a notebook to .py does not make a module of it."""
    with contextlib.suppress(UserError):
        is_named_as_module = read_name(file.name).kind == "py"
        if is_named_as_module and _NOTEBOOK_START.match(file.read(MAX_NOTEBOOK_BYTES)):
            name = re.sub(r"(?i)\.py\b", ".ipynb", file.name)
            return replace(file, parts=(*file.parts[:-1], name))
    return file


class _Folder:
    def __init__(
        self,
        files: list[Entry],
        everything: list[Entry],
        counted: Collection[str] | None,
        sources: Sources,
    ) -> None:
        """`files` may be graded. `everything` has the kit's copies and later hand-ins as well."""
        self.files, self.everything, self.counted = files, everything, counted
        self.sources = sources
        self._chosen: dict[str, list[Entry]] = {}
        # Whatever could not be opened, and might hold any module's answer.
        self.closed = [
            file
            for file in files
            if file.refusal and read_name(file.name).stem not in syllabus.modules()
        ]

    def work(self, module: str) -> Work:
        source = self.sources.get(module)
        if module not in syllabus.modules():
            return replace(self._own_work(source), source=source) if source else self._any_file()
        work = self._work(module)
        work = replace(work, passed_over=tuple(self._passed_over(module, work)), source=source)
        if not (source and work.submission):
            return work
        (answer,) = self.choose(module)
        is_notebook = isinstance(work.submission, Notebook)
        found = [answer] if is_notebook else own_notebook.choose(self._copies_of(source), source)
        # Beside a module, a notebook holds only what the instructor has added.
        return self._with_whole(work, source, found[0] if len(found) == 1 else None, answer)

    def _any_file(self) -> Work:
        """Return the work of an assignment that only a person marks."""
        files = [f for f in self.files if not f.is_folder and f.name not in own_notebook.RECEIPTS]
        if not files:
            return Work("missing", problem="There is no file.")
        last = max(files, key=_order)
        return Work("found", Files(".", {}), last.shown, upload=last.upload)

    def _copies_of(self, source: SourceNotebook) -> list[Entry]:
        return own_notebook.candidates(self.files, source, [s.name for s in self.sources.values()])

    def _own_work(self, source: SourceNotebook) -> Work:
        copies = self._copies_of(source)
        found = own_notebook.choose(copies, source)
        if len(found) != 1:
            return self._no_one_file(found, source.name, "", f"{source.name}.ipynb")
        (file,) = found
        try:
            code = own_notebook.own_code(file, source)
        except UserError as error:
            return Work("unreadable", None, file.shown, str(error), upload=file.upload)
        others = []
        for copy in (copy for copy in copies if copy is not file):
            tasks = source.tasks if own_notebook.has_more_answers(copy, file) else []
            why = passed_over.gave_way(copy, file)
            others.append(PassedOver(copy.shown, why, tuple(task.name for task in tasks)))
        work = Work(
            "found",
            code,
            file.shown,
            lacking=" ".join(self._refusals()),
            sha256={file.shown: _sha256(answer_file.content_of(file))},
            upload=file.upload,
            passed_over=tuple(others),
        )
        return self._with_whole(work, source, file, file)

    def _with_whole(
        self, work: Work, source: SourceNotebook, file: Entry | None, answer: Entry
    ) -> Work:
        try:
            cells = own_notebook.stored_cells(file, source.module, work.submission)
        except UserError as error:
            if source.is_run:
                return replace(work, state="unreadable", submission=None, problem=str(error))
            return work
        if work.submission and source.is_run:
            whole = own_notebook.whole(cells, answer, self.files, source)
            work = replace(work, submission=replace(work.submission, whole=whole))
        return replace(work, notebook=file.shown if file else "")

    def _no_one_file(self, found: list[Entry], name: str, damage: str, wanted: str) -> Work:
        if found:
            names = tuple(file.shown for file in found)
            problem = f"The answer to {name} could be {' or '.join(names[:MAX_NAMED_FILES])}."
            return Work("ambiguous", problem=problem, rivals=names)
        if problem := " ".join(self._refusals()) or damage:
            return Work("unreadable", problem=problem)
        return Work("missing", problem=f"There is no {wanted}.")

    def _passed_over(self, module: str, work: Work) -> Iterator[PassedOver]:
        chosen, own = self.choose(module), {file.shown for file in self.files}
        graded = next((file for file in chosen if file.shown == work.file), None)
        rivals = functools.cache(
            lambda: {f.shown for found in answer_file.candidates(self.files, module) for f in found}
        )
        last = max(map(_order, self.files), default=0)
        for file in self.everything:
            is_graded, kind = file.shown in work.sha256, read_name(file.name).kind
            if not kind or (is_graded and kind == "py"):
                continue
            tasks, cells = passed_over.answers_in(file, module, self._names(module))
            if file.shown in own:
                yield from passed_over.in_text_cells(file, cells)
            if is_graded or not tasks:
                continue
            if file.shown not in own:
                why = passed_over.LATER if _order(file) > last else passed_over.THE_KITS
                yield PassedOver(file.shown, why)
            elif chosen and not work.submission:
                yield PassedOver(file.shown, f"a person must say which file answers {module}")
            else:
                why = passed_over.why_not(file, module, graded, file.shown in rivals())
                yield PassedOver(file.shown, why, tuple(sorted(tasks)))

    def _work(self, module: str) -> Work:
        found = self.choose(module)
        if len(found) != 1:
            damage = "" if found else self._damaged_notebook(module)
            return self._no_one_file(found, module, damage, f"{module}.py or {module}.ipynb")
        try:
            return self._load(found[0], module)
        except UserError as error:
            return Work("unreadable", None, found[0].shown, str(error), upload=found[0].upload)

    def _refusals(self, told: Collection[str] = ()) -> list[str]:
        """Say what could not be opened, but for the files that are `told` of already."""
        closed = [file for file in self.closed[:MAX_NAMED_FILES] if file.shown not in told]
        return [f"{file.shown} {file.refusal}." for file in closed]

    def choose(self, module: str) -> list[Entry]:
        if module not in self._chosen:
            self._chosen[module] = answer_file.choose(self.files, module, self._names(module))
        return self._chosen[module]

    def _names(self, module: str) -> set[str]:
        """Return the names of the module's tasks that count."""
        tasks = syllabus.modules()[module].tasks
        counted = [task for task in tasks if task.id in (self.counted or ())] or tasks
        return {task.name for task in counted}

    def _damaged_notebook(self, module: str) -> str:
        for file in self.files:
            stem, kind, _ = read_name(file.name)
            if kind == "ipynb" and stem not in syllabus.modules():
                try:
                    read_notebook(answer_file.content_of(file), file.shown, module)
                except UserError as error:
                    return str(error)
        return ""

    def _load(self, file: Entry, module: str) -> Work:
        content = answer_file.content_of(file)
        beside = self._importable_from(file, module)
        everything = collect(beside, ".")
        if read_name(file.name).kind == "ipynb":
            notebook = read_notebook(content, file.name, module)
            used = everything.beside_notebook("\n".join(cell.source for cell in notebook.cells))
            submission: Files | Notebook = replace(notebook, files=used)
            hashes, lacking = {file.shown: _sha256(content)}, self._refusals()
        else:
            submission = Files(".", used := everything.used_by(module))
            told = [beside[path].shown for path in everything.omitted(module)[:MAX_NAMED_FILES]]
            hashes, lacking = {}, [*self._refusals(told), *everything.omissions(module)]
        code = [beside[path] for path in used if path.endswith(".py")]
        return Work(
            "found",
            submission,
            file.shown,
            lacking=" ".join(lacking),
            sha256=hashes | {beside[path].shown: _sha256(used[path]) for path in sorted(used)},
            upload=max([file, *code], key=_order).upload,
        )

    def _importable_from(self, answer: Entry, module: str) -> dict[str, Entry]:
        """Return the answer, its helpers, data and other answers, by the paths that code knows."""
        is_package = answer.name == answer_file.PACKAGE_FILE
        folder = answer.parts[: -2 if is_package else -1]
        near = [f for f in sorted(self.files, key=_order) if f.parts[: len(folder)] == folder]
        found = {"/".join(file.parts[len(folder) :]): file for file in near}
        if folder and folder[-1] in CODE_FOLDERS:
            top = len(folder) - 1
            around = [
                file
                for file in sorted(self.files, key=_order)
                if file.parts[:top] == folder[:top] and file.parts[: top + 1] != folder
            ]
            found |= data_above({"/".join(file.parts[top:]): file for file in around})
        for file in answer_file.last_repeats(near):
            stem, kind, attempt = read_name(file.name)
            if kind == "py" and attempt and len(file.parts) == len(folder) + 1:
                # The stem has lost its capitals, which an import needs.
                spelling = file.name[: len(stem)]
                plain = f"{spelling if spelling.lower() == stem else stem}.py"
                # In one snapshot, an import gets the file of that very name.
                if plain not in found or found[plain].upload != file.upload:
                    found.pop(file.name, None)
                    found[plain] = file
        for name in syllabus.modules():
            chosen = [answer] if name == module else self.choose(name)
            if len(chosen) != 1 or read_name(chosen[0].name).kind != "py":
                continue
            if chosen[0].name != answer_file.PACKAGE_FILE:
                # Python would prefer a package of that name to the file that was chosen.
                found.pop(f"{name}/{answer_file.PACKAGE_FILE}", None)
                if read_name(chosen[0].name).stem == name:
                    found.pop(chosen[0].name, None)
                found[f"{name}.py"] = chosen[0]
        return found


def _order(file: Entry) -> int:
    return file.upload.number


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_once(file: Entry) -> Entry:
    """Keep a small file's content, as every module may ask for it."""
    if file.load and file.size <= MAX_FILE_BYTES:
        return replace(file, load=functools.cache(file.load))
    return file
