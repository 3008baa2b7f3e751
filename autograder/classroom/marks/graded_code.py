"""The code that a student's marks were given for."""

from collections import defaultdict
from collections.abc import Collection

from autograder.classroom.intake import module_code
from autograder.classroom.intake.attempts import attempts_of
from autograder.classroom.intake.module_code import Source
from autograder.classroom.marks.record import Record


def graded_sources(record: Record, counted: Collection[str] | None) -> list[Source]:
    """Read the graded code again. Keeping a whole class's would take too much memory."""
    parts = {part.module: part for part in record.parts if part.work.state == "found"}
    notebooks = {p.module: p.work.source for p in record.parts if p.work.source}
    found = attempts_of(record.author, list(parts), counted, notebooks) if parts else {}
    sources = [
        source
        for module, works in found.items()
        for work in works
        if work.upload == parts[module].work.upload
        for source in module_code.sources_of(work.submission, module)
    ]
    return list(dict.fromkeys(sources))


def plain_files(sources: list[Source]) -> dict[str, str]:
    """Return the code as one flat folder of Python files, with a notebook's cells in one."""
    files: dict[str, str] = defaultdict(str)
    for source in sources:
        if source.cell:
            files[f"{source.module}.py"] += f"# cell {source.cell}\n{source.text}\n\n"
        else:
            files[source.name.replace("/", ".")] = source.text
    return files
