"""The page about a model, and the pieces of HTML that it asks for as the student clicks."""

import io
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from autograder.core.errors import UserError
from autograder.course import lessons, syllabus
from autograder.explore import comparison, inputs
from autograder.explore.answers import Answers, Reading
from autograder.explore.explorer import Explorer
from autograder.explore.model import Opinions
from autograder.explore.view import View
from autograder.feedback.pages import render

PICTURES_AT_ONCE, LINES_AT_ONCE = 21, 10
THRESHOLD_STEPS = 100
MOST_POINTS = 1000


class UnknownRequestError(Exception):
    pass


def whole_page(explorer: Explorer, kept: Mapping[str, Any] | None = None) -> str:
    """`kept` holds answers to requests, for a copy of the page that may have no server."""
    return _render(
        "page",
        module=syllabus.modules()[explorer.task.module],
        subject=explorer.subject,
        kept=kept,
        how_to_try=explorer.command("try", explorer.task.module, *explorer.subject.example_words),
    )


def copy_to_keep(explorer: Explorer, address: str) -> str:
    """Return a page that moves on to `address` if it can, and else shows the mistakes by itself."""
    view, requests = explorer.view, ["findings", "rows?kind=wrong"]
    if view:
        requests += ["rows?kind=focus"] if view.review.focus else []
        cells = np.argwhere(view.counts())
        requests += [f"rows?kind=cell&actual={actual}&said={said}" for actual, said in cells]
        kinds = ("mended", "broken")
        requests += [f"rows?kind={k}&change={n}" for n in range(len(view.changes)) for k in kinds]
        surest = view.surest_first(view.findings.is_wrong, view.findings.predicted)
        requests += [f"why?row={row}" for row in surest[:3]]
    answers = {request: piece(explorer, request) for request in requests}
    return whole_page(explorer, {"address": address, "answers": answers})


def piece(explorer: Explorer, request: str, body: bytes = b"") -> str:
    """Return the HTML for a request such as "why?row=3"."""
    name, _, query = request.partition("?")
    asked, view = dict(parse_qsl(query)), explorer.view
    threshold = _moved_threshold(asked)
    is_moved = threshold is not None
    try:
        if name == "try":
            return _reading(explorer.try_on(_own_input(explorer, body), threshold), "", is_moved)
        if name not in ("findings", "rows", "why"):
            raise UnknownRequestError
        if not view:
            raise UserError(explorer.problem or explorer.doing)
        if name == "why":
            row = _number(asked, "row", len(view.findings.actual))
            actual = explorer.subject.name_of(view.findings.actual[row])
            return _reading(explorer.explain(row, threshold), actual, is_moved)
        if name == "rows":
            return _rows(view, asked, query)
        return _findings(view, explorer.command("check", explorer.task.id))
    except UserError as error:
        return _render("message", text=str(error))


def _moved_threshold(asked: dict[str, str]) -> float | None:
    try:
        return float(asked["at"]) if "at" in asked else None
    except ValueError:
        raise UnknownRequestError from None


def _findings(view: View, how_to_check: str) -> str:
    subject = view.findings.subject
    return _render(
        "findings",
        view=view,
        how_to_check=how_to_check,
        subject=subject,
        remark=view.task.fill(subject.about.remark),
        scored=comparison.where_scored(subject),
        counts=view.counts(),
        scatter=_scatter(view) if subject.about.is_regression else None,
        threshold=_threshold(view) if view.has_threshold else None,
    )


def _scatter(view: View) -> dict[str, Any]:
    """Place each row by its right answer and the model's, on one scale from 0 to 100."""
    findings = view.findings
    both = np.column_stack([findings.actual, findings.predicted])
    low, high = both.min(), both.max()
    places = (100 * (both - low) / ((high - low) or 1)).round(1).tolist()
    points = list(zip(places, findings.is_wrong.tolist(), strict=True))[:MOST_POINTS]
    name_of = findings.subject.name_of
    return {"points": points, "low": name_of(low), "high": name_of(high)}


def _threshold(view: View) -> dict[str, Any]:
    """Return the confusion matrix at each stop of the slider, and the curve through them."""
    from sklearn.metrics import confusion_matrix, precision_recall_curve

    opinions, actual = view.findings.opinions, view.findings.actual
    scores = opinions.towards(1)
    low, high, usual = (0, 1, 0.5) if opinions.are_chances else (scores.min(), scores.max(), 0)
    thresholds = np.linspace(low, high, THRESHOLD_STEPS + 1).round(6)
    # Called once for all stops, since its checks take longer than its work.
    stops_passed = np.searchsorted(thresholds, scores, side="right")
    tally = confusion_matrix(actual, stops_passed, labels=range(len(thresholds) + 1))[:2]
    below = tally.cumsum(axis=1)[:, :-1].T
    counts = np.stack([below, tally.sum(axis=1) - below], axis=-1)
    precisions, recalls, _ = precision_recall_curve(actual, scores)
    points = (
        f"{100 * r:.1f},{100 * (1 - p):.1f}" for p, r in zip(precisions, recalls, strict=True)
    )
    return {
        "stops": [
            {"value": value, "words": opinions.in_words(value), "counts": matrix}
            for value, matrix in zip(thresholds.tolist(), counts.tolist(), strict=True)
        ],
        "start": _own_stop(opinions, thresholds, usual),
        "curve": " ".join(dict.fromkeys(points)),
    }


def _own_stop(opinions: Opinions, thresholds: np.ndarray, usual: float) -> int:
    """Return the stop that gives the model's own answers, however it came by its threshold."""
    at_each_stop = opinions.towards(1) >= thresholds[:, None]
    differences = (at_each_stop != opinions.predicted).sum(axis=1)
    (closest,) = np.nonzero(differences == differences.min())
    usual_stop = np.abs(thresholds - usual).argmin()
    return int(usual_stop if usual_stop in closest else closest[len(closest) // 2])


def _rows(view: View, asked: dict[str, str], query: str) -> str:
    findings, subject = view.findings, view.findings.subject
    names, unit, before = subject.names, subject.about.unit, None
    threshold = _moved_threshold(asked)
    predicted = view.predicted_at(threshold)
    match asked.get("kind"):
        case "wrong":
            chosen, title = subject.is_wrong(predicted), "All its mistakes"
        case "focus" if view.review.focus:
            name, mask = view.review.focus
            chosen, title = mask & subject.is_wrong(predicted), f"Its mistakes among {name}"
        case "cell":
            actual, said = (_number(asked, side, len(names)) for side in ("actual", "said"))
            chosen = (findings.actual == actual) & (predicted == said)
            title = f"Really “{names[actual]}”, and it said “{names[said]}”"
        case "mended" | "broken" as kind:
            change = view.changes[_number(asked, "change", len(view.changes))]
            chosen, before = getattr(change, kind), change.other
            title = "Better: wrong before, right now"
            if kind == "broken":
                title = "Worse: right before, wrong now"
        case _:
            raise UnknownRequestError
    rows = view.surest_first(chosen, predicted)
    start = _number(asked, "start", len(rows)) if "start" in asked else 0
    opinions, is_wrong = findings.opinions, subject.is_wrong(predicted)
    end = start + (PICTURES_AT_ONCE if subject.form == "drawing" else LINES_AT_ONCE)
    shown = [
        {
            "why": f"why?row={row}" + ("" if threshold is None else f"&at={threshold:f}"),
            "card": subject.card(findings.row(row)),
            "actual": subject.name_of(findings.actual[row]),
            "said": subject.name_of(predicted[row]),
            "is_wrong": is_wrong[row],
            "before": "" if before is None else subject.name_of(before[row]),
            "sureness": ""
            if opinions.scores is None
            else opinions.in_words(opinions.scores[row, predicted[row]]),
        }
        for row in rows[start:end]
    ]
    more = f"rows?{query.partition('&start=')[0]}&start={end}" if end < len(rows) else ""
    return _render(
        "rows", title=title, total=len(rows), unit=unit, start=start, rows=shown, more=more
    )


def _number(asked: dict[str, str], name: str, limit: int) -> int:
    text = asked.get(name, "")
    if not (text.isdecimal() and len(text) < 10 and int(text) < limit):
        raise UnknownRequestError
    return int(text)


def _own_input(explorer: Explorer, body: bytes) -> Any:
    if explorer.subject.form == "drawing":
        return inputs.read_picture(body, "That")
    text = body.decode(errors="replace")
    return dict(parse_qsl(text)) if explorer.subject.form == "fields" else inputs.checked_text(text)


def _reading(reading: Reading, actual: str = "", is_moved: bool = False) -> str:
    return _render("reading", reading=reading, actual=actual, is_moved=is_moved)


def answers_alone(answers: Answers) -> str:
    """Return answers as HTML that brings its own styles, for a notebook."""
    return _render(
        "answers_alone", answers=answers, reading=answers.reading, actual="", is_moved=False
    )


def _render(template: str, **context: Any) -> str:
    return render(f"explore/templates/{template}.html", picture_url=_picture_url, **context)


def _picture_url(pixels: np.ndarray) -> str:
    from PIL import Image

    png = io.BytesIO()
    Image.fromarray(np.nan_to_num(pixels).clip(0, 255).round().astype(np.uint8)).save(png, "PNG")
    return lessons.png_url(png.getvalue())
