"""Each platform's import, written from its published rules. No live site was tried."""

import csv
import io
import re
import zipfile

from dateutil import parser


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8"), newline="")))


def canvas_grades(path, assignments):
    """Return what changes, by user id and assignment id."""
    header, *rows = rows_of(path)
    assert len(header) >= 4 and "Student" in header[0] and "ID" in header[1]
    assert {len(row) for row in rows} <= {len(header)}
    first = 1 + next(place for place, cell in enumerate(header) if "Section" in cell)
    columns = [re.search(r"\((\d+)\)$", cell)[1] for cell in header[first:]]
    assert set(columns) <= set(assignments), "a new assignment would be offered"
    # A blank would erase a score, so it is no number here either.
    return {
        (row[1], column): float(cell.replace(",", "."))
        for row in rows
        for column, cell in zip(columns, row[first:], strict=True)
    }


def canvas_comments(path, current_files):
    """Return each user's returned file. `current_files` maps user and file id to its name."""
    returned = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            pieces = [piece for piece in name.rpartition("/")[2].split("_") if piece != "LATE"]
            assert not pieces[-1].startswith("link")
            ids = pieces[1:3] if pieces[0] == "anon" else list(filter(str.isdigit, pieces))[:2]
            returned[ids[0]] = (current_files[tuple(ids)], archive.read(name))
    return returned


def moodle_grades(path, maximum, decimal_mark=".", last_changed=None):
    """`last_changed` is when Moodle last touched these grades, if it has."""
    header, *rows = rows_of(path)
    assert "Last modified (grade)" in header and "Feedback comments" not in header
    if last_changed:
        dated = [(row, row[header.index("Last modified (grade)")]) for row in rows]
        rows = [row for row, date in dated if date != "-" and parser.parse(date) >= last_changed]
    who, grade = header.index("Identifier"), header.index("Grade")
    assert all(re.fullmatch(rf"\d+(\{decimal_mark}\d+)?", row[grade]) for row in rows)
    marks = {row[who][len("Participant ") :]: float(row[grade].replace(",", ".")) for row in rows}
    return {participant: mark for participant, mark in marks.items() if mark <= maximum}


def moodle_feedback(path):
    pattern = r"[^_.~/][^_/]*_(\d+)_assignsubmission_file_?[/_](.+)"
    with zipfile.ZipFile(path) as archive:
        return dict(re.fullmatch(pattern, name).groups() for name in archive.namelist())


def blackboard_grades(path):
    header, *rows = rows_of(path)
    assert path.read_bytes().startswith(b'"')
    columns = set(header) - {"Last Name", "First Name", "Username"}
    ids = {header.index(cell): re.search(r"\|(\d+)$", cell)[1] for cell in columns}
    user = header.index("Username")
    return {(row[user], id_): float(row[place]) for row in rows for place, id_ in ids.items()}


def brightspace_grades(path):
    header, *rows = rows_of(path)
    assert header[0] in ("OrgDefinedId", "Username") and header[-1] == "End-of-Line Indicator"
    assert all(row[-1] == "#" for row in rows)
    items = [cell for cell in header[:-1] if cell not in ("OrgDefinedId", "Username")]
    return {
        (row[0].lstrip("#"), re.fullmatch(r"(.+) Points Grade", item)[1]): float(
            row[header.index(item)]
        )
        for row in rows
        for item in items
    }
