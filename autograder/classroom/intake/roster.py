"""Who is in the course: a platform's own export, or a plain list."""

import re
from dataclasses import dataclass
from pathlib import Path

from autograder.classroom.intake.download import MAX_STUDENTS
from autograder.classroom.intake.people import Listed, either_way_round, words
from autograder.core.errors import UserError
from autograder.core.spreadsheets import Table, key, read_id, read_table

# Headers, as `key` spells them. Of the ids, the first that a roster has is the one shown.
ID_HEADERS = (
    "id", "identifier", "userid", "studentid", "sid", "studentnumber", "idnumber", "orgdefinedid",
    "sisuserid", "username", "login", "sisloginid", "email", "emailaddress", "mail",
)  # fmt: skip
NAME_HEADERS = ("student", "name", "fullname", "studentname", "students", "names")
FIRST_NAME_HEADERS = ("firstname", "givenname", "first")
LAST_NAME_HEADERS = ("lastname", "surname", "familyname", "last")

POINTS_ROW = "pointspossible"
# What a spreadsheet's last rows are called. The second kind could also be someone's name.
TOTAL_ROWS = (POINTS_ROW, "total", "totals", "grandtotal", "subtotal", "classaverage")
FIGURE_ROWS = ("average", "mean", "median", "sum", "count")

IN_ENGLISH = (
    "If it is Moodle's grading worksheet, set Moodle's language to English, download it again, "
    "and stay in English for the upload."
)


@dataclass(frozen=True)
class Roster:
    people: list[Listed]
    platform: str = ""
    table: Table | None = None

    @property
    def ids(self) -> set[str]:
        return {user_id for person in self.people for user_id in person.ids}

    @property
    def is_foreign_worksheet(self) -> bool:
        """Whether this has the shape of Moodle's worksheet, without its English headers."""
        if self.platform or not self.table:
            return False
        ids = [re.fullmatch(r"(\D+)\d+", cells[0]) for _, cells in self.table.rows]
        is_dated = any(cell.endswith((")", "\uff09")) for cell in self.table.header)
        return is_dated and all(ids) and len({match[1] for match in ids if match}) == 1


def read_roster(path: Path, content: bytes | None = None) -> Roster:
    known = {*ID_HEADERS, *NAME_HEADERS, *FIRST_NAME_HEADERS, *LAST_NAME_HEADERS}
    table = read_table(path, known, content=content)
    platform = _platform(table)
    if platform and table.ends_mid_row:
        raise UserError(f"{path} is cut short in its last row. Export it again.")
    found = _people(table, platform, path) if table.header else _bare_list(table, path)
    people: dict[object, Listed] = {}
    for person in filter(_is_somebody, found):
        if re.fullmatch(r"\d[.,]\d+E\+\d+", person.user_id):
            raise UserError(
                f"{path}, line {person.line}: a spreadsheet has rounded the id to "
                f"{person.user_id}. Export the roster again, and do not save it from there."
            )
        first = people.setdefault(person.user_id or words(person.name), person)
        if either_way_round(first.name) != either_way_round(person.name):
            raise UserError(
                f"{path}, lines {first.line} and {person.line}: two people have the id "
                f"{person.user_id}."
            )
        if first is not person and not person.user_id:
            raise UserError(
                f"{path}, lines {first.line} and {person.line}: two people are called "
                f"{person.name}. Add a column of ids, under the header id."
            )
    if not 0 < len(people) <= MAX_STUDENTS:
        raise UserError(f"{path} lists {len(people):,} students. It needs 1 to {MAX_STUDENTS:,}.")
    return Roster(list(people.values()), platform, table)


def _is_somebody(person: Listed) -> bool:
    name = key(person.name)
    is_figure = key(person.user_id or name) in FIGURE_ROWS
    return not (is_figure or name in TOTAL_ROWS or key(person.user_id) in TOTAL_ROWS)


def _platform(table: Table) -> str:
    headers = set(map(key, table.header))
    if {"id", "section"} <= headers and (
        "sisloginid" in headers or any(re.search(r"\(\d+\)$", cell) for cell in table.header)
    ):
        return "Canvas"
    if {"identifier", "lastmodifiedgrade"} <= headers:
        return "Moodle"
    if headers & {"orgdefinedid", "endoflineindicator"}:
        return "Brightspace"
    if "username" in headers and any(re.search(r"\| ?\d+$", cell) for cell in table.header):
        return "Blackboard"
    return ""


def _people(table: Table, platform: str, path: Path) -> list[Listed]:
    headers = ("username", *ID_HEADERS) if platform == "Blackboard" else ID_HEADERS
    id_columns = [place for name in headers if (place := table.column(name)) is not None]
    kinds = (NAME_HEADERS, FIRST_NAME_HEADERS, LAST_NAME_HEADERS)
    columns = [table.column(*names) for names in kinds]
    columns += map(
        table.column, ("sisuserid", "group", "lastmodifiedsubmission", "duedate", "status")
    )
    people = []
    for line, cells in table.rows:
        if len(table.header) == 1:
            cells = [", ".join(filter(None, cells))]
        if any(cells[len(table.header) :]):
            raise UserError(
                f"{path}, line {line} has more cells than the header. Put a name that holds "
                f"{table.separator!r} in double quotes."
            )
        name, first, last, sis_id, *facts = ("" if n is None else cells[n] for n in columns)
        ids = tuple(filter(None, (read_id(cells[place]) for place in id_columns)))
        name = name or f"{first} {last}".strip()
        if platform == "Moodle":
            participant = re.fullmatch(r"\D+\s(\d+)", ids[0]) if ids else None
            ids = (participant[1], *ids[1:]) if participant else ()
        if platform == "Canvas" and either_way_round(name) == ("student", "test") and not sis_id:
            continue
        # A platform puts rows about points and posting among its students, with no id.
        if ids or (name and not platform):
            people.append(Listed(name, ids[0] if ids else "", ids, line, tuple(cells), *facts))
    return people


def _bare_list(table: Table, path: Path) -> list[Listed]:
    """Read a name or an id from each line."""
    people = []
    for line, cells in table.rows:
        text = ", ".join(filter(None, cells))
        if re.search(r"[;\t|]|,.*,|,.*[\d@]|[\d@].*,", text):
            raise UserError(
                f"{path}, line {line} has several columns, but no row names them. Add a header "
                "such as id,name. A platform's export must have its headers in English. "
                f"{IN_ENGLISH}"
            )
        people.append(Listed(text, "", (text,), line))
    return people
