"""Turning an output folder of a release that had no record into one that has. It happens once.

This is the only code that knows those releases' hidden files.
"""

import contextlib
import json
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.classroom.intake import decision_files, times
from autograder.classroom.intake.people import Participant, as_lasting
from autograder.classroom.marks.overrides import override_key
from autograder.classroom.record import database, hand_ins, tables
from autograder.classroom.record.database import FILE, START_AGAIN, Week
from autograder.classroom.record.weeks import title_of
from autograder.classroom.run.output_folder import CHANGES, CODE, GRADES, SEED, STUDENTS, UNFINISHED
from autograder.core.errors import UserError
from autograder.core.file_listing import Entry, Upload

LEDGER, STATE, TERM = ".ledger", ".state.json", ".term.json"
FORMAT = 1
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)

Json = dict[str, Any]


def is_released(folder: Path) -> bool:
    if (folder / LEDGER).is_dir() or (folder / STATE).is_file():
        return True
    # The first releases needed nothing but their reports, and wrote no seed.
    has_reports = (folder / GRADES).is_file() and any(folder.glob(f"{STUDENTS}/*/report.json"))
    return has_reports and not ((folder / SEED).exists() or (folder / CHANGES).exists())


def migrate(folder: Path) -> None:
    if not is_released(folder) or (folder / "week.toml").exists():
        return
    if not (folder / FILE).exists():
        if (folder / CHANGES).exists() and not (folder / STATE).exists():
            raise UserError(f"{folder / STATE} is missing. {START_AGAIN}")
        state, term = (_read(folder / n) if (folder / n).exists() else {} for n in (STATE, TERM))
        with database.creating(folder) as new:
            try:
                _fill(new.new_week(state.get("id", "")), folder, state, term)
            except _DAMAGE as error:
                raise UserError(f"{folder} is damaged ({error!r}). {START_AGAIN}") from None
    # Pages for markers, which the desks have replaced.
    shutil.rmtree(folder / "review", ignore_errors=True)
    shutil.rmtree(folder / LEDGER, ignore_errors=True)
    for name in (TERM, STATE):
        (folder / name).unlink(missing_ok=True)


def _read(path: Path) -> Json:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise UserError(f"{path} was written by a newer kit. Upgrade to use it.")
    except _DAMAGE:
        raise UserError(f"{path} is cut short or damaged. {START_AGAIN}") from None
    return stored


def _fill(week: Week, folder: Path, state: Json, term: Json) -> None:
    reports = {
        path.parent.name: _read(path) for path in sorted(folder.glob(f"{STUDENTS}/*/report.json"))
    }
    history = state.get("history", {})
    standings = {tuple(s["student"]): s for s in map(_reported_standing, reports.values())}
    standings |= {tuple(one["student"]): one for one in history.get("standings", [])}
    rows = {(row["name"], row["user_id"]): row for row in term.get("rows", [])}
    files = [module["file"] for one in reports.values() for module in one["modules"].values()]
    is_moodles = any("_assignsubmission_" in file for file in files)
    week.add([_run(folder, term, list(standings.values()))])
    for name, report in reports.items():
        student = (report["student"], report["user_id"] or "")
        standing = standings[student]
        row = rows.get(student) or _reported_row(report, is_moodles)
        is_granted = any("set your slip days" in note for note in standing["notes"])
        row["granted"] = standing["slip_days"] if is_granted else None
        week.add([tables.Marks(*student, standing["score"], _standing(standing), row)])
        if standing.get("digest") and (folder / CODE / name).is_dir():
            week.add([_graded_code(week, folder / CODE / name, standing, report, is_moodles)])
    week.add(tables.Changes(*change) for change in history.get("changes", []))
    week.add(_verdicts(folder, state.get("verdicts", {})))
    replaced = _replaced(folder, reports.values()) | state.get("replaced", {})
    week.add(tables.Overrides(k, w, replaced.get(k)) for k, w in state.get("overrides", {}).items())
    week.add(tables.Sheets(*sheet) for sheet in state.get("sheets", {}).items())
    if shares := state.get("shares"):
        week.add([tables.Shares(shares["markers"], shares["given"])])
    if not (folder / UNFINISHED).exists():
        week.add([tables.Finishes()])


def _run(folder: Path, term: Json, standings: list[Json]) -> tables.Runs:
    first = standings[0] if standings else {}
    title, due = term.get("name") or title_of(folder), ""
    with contextlib.suppress(ValueError):
        due = datetime.fromisoformat(
            " ".join((first.get("late_policy") or "").split()[:2])
        ).isoformat()
    items, seed = list(first.get("marks", {})), first.get("seed")
    is_named = "/" not in title
    return tables.Runs(
        title, is_named, items, seed, due, term.get("slip_days", 0), term.get("after")
    )


def _standing(old: Json) -> Json:
    return {name: value for name, value in old.items() if name not in ("notes", "had_files")}


def _reported_standing(report: Json) -> Json:
    results, modules = {result["id"]: result for result in report["tasks"]}, report["modules"]
    marks = {item: [m["score"], m["automatic"]] for item, m in report.get("marks", {}).items()}
    for item in results.keys() - marks.keys():
        is_judged = modules[item.partition(".")[0]]["status"] in ("graded", "no answer")
        marks[item] = [results[item]["score"] if is_judged else None] * 2
    # These reports wrote 0 where there was no score.
    judged = [results[item]["status"] for item in results if marks[item][0] is not None]
    has_score = report["score"] or len(judged) == len(results) or set(judged) - {"todo"}
    return {
        "student": [report["student"], report["user_id"] or ""],
        "score": report["score"] if has_score else None,
        "marks": marks,
        "verdicts": {
            item: f"{one['status']} {one.get('sole_mistake') or ''}".strip()
            for item, one in results.items()
        },
        "works": {name: sorted(one["sha256"].values()) for name, one in modules.items()},
        "graders": {
            n: " ".join([m["grader"], *m["versions"].values()]) for n, m in modules.items()
        },
        "penalty": report.get("late_penalty", 0.0),
        "handed_in": report.get("handed_in"),
        "tier": report["tier"],
        "notes": report.get("notes", []),
        "scores": [report["score"]] if has_score else [],
    }


def _reported_row(report: Json, is_moodles: bool) -> Json:
    name, user_id = report["student"], report["user_id"] or ""
    is_marked = all(mark["score"] is not None for mark in report.get("marks", {}).values())
    return {
        "name": name,
        "user_id": user_id,
        "ids": [] if is_moodles else as_lasting([user_id or name]),
        "outcomes": [[report["score"], 0]],
        "is_final": report["status"] == "no answer" or (report["status"] == "graded" and is_marked),
    }


def _graded_code(
    week: Week, code: Path, standing: Json, report: Json, is_moodles: bool
) -> tables.Attempts:
    """Return the code that was graded as an attempt, so that it outlasts a later download."""
    upload = Upload(late=report["late"])
    if standing["handed_in"]:
        upload = times.upload_at(datetime.fromisoformat(standing["handed_in"]))
    name, user_id = standing["named_as"]
    person = Participant(name, user_id, "Moodle" if is_moodles else "", named_as=(name, user_id))
    for path in sorted(filter(Path.is_file, code.iterdir())):
        entry = Entry((path.name,), path.name, path.stat().st_size, path.read_bytes)
        person.entries.append(replace(entry, upload=upload))
    row = hand_ins.stored_attempt(week.database, person, f"{CODE}/").row
    return row._replace(digest=standing["digest"], about=row.about | {hand_ins.PARTIAL: True})


def _replaced(folder: Path, reports: Iterable[Json]) -> dict[str, float]:
    """Return the automatic marks that overrides replaced, which only the reports used to hold."""
    path = folder / decision_files.ADJUSTMENTS
    table = decision_files.read_table(path) if path.is_file() else None
    rows = list(decision_files.typed_rows(path, table, [])) if table else []
    comments, found = {"", *(row.comment for row in rows)}, {}
    for report in reports:
        marks = report.get("marks", {})
        total = sum(m["score"] or 0 for m in marks.values()) - report.get("late_penalty", 0)
        pairs = {item: (m["score"], m["automatic"]) for item, m in marks.items()}
        for item, (value, automatic) in (pairs | {"score": (report["score"], total)}).items():
            for comment in comments if value != automatic else ():
                name = (report["student"], report["user_id"] or "")
                found[override_key(name, item, value, comment)] = automatic
    return found


def _verdicts(folder: Path, last: Json) -> Iterator[tables.Verdicts]:
    """Older kits' verdicts are in no list. A new kit would have graded that work again anyway."""
    for work_key, known in last.items():
        stored = {"versions": {}, "results": known["broken"], "paid": []}
        with contextlib.suppress(FileNotFoundError, ValueError):
            if not known["broken"]:
                stored = json.loads((folder / LEDGER / f"{known['key']}.json").read_bytes())
            outcome = {"versions": stored["versions"], "results": stored["results"]}
            about = (known["key"], work_key, known["grader"], known["sandboxed"])
            yield tables.Verdicts(*about, stored["paid"], outcome, None)
