"""The class page and a marker's page, in Chromium."""

import re
from dataclasses import replace

import pytest

from autograder.core.result import TaskResult
from autograder.course import material
from autograder.grading.jobs import Outcome
from tests.classroom.samples import PERCENT, RIGHT, notebook
from tests.helpers import CONTRAST

pytestmark = pytest.mark.heavy

CLASS = {f"student{n}/metrics.py": f"{PERCENT}# {n}" for n in range(1, 11)} | {
    "Łukasz Søren/metrics.py": PERCENT,
    "Émile/metrics.py": RIGHT,
    "pasted/metrics.py": material.solution("metrics"),
    "student1/essay.md": "Accuracy hides the rare class.",
    f"{'long' * 30}/metrics.ipynb": notebook(RIGHT + "# " + "wide" * 100),
}


@pytest.fixture
def page(browser, grade, classroom):
    grade(CLASS, "[manual]\nessay = 5")
    with browser.new_page() as opened:
        opened.goto((classroom.out / "class.html").as_uri())
        yield opened


def names(page):
    return page.locator("#everyone tbody tr:visible .name a").all_inner_texts()


def test_the_table_sorts_and_filters(page):
    assert names(page)[4:7] == ["student1", "student2", "student3"]
    for _ in range(2):
        page.get_by_role("button", name="Score").click()
    assert {"Émile", "pasted"} < set(names(page)[:3])
    page.get_by_role("searchbox").fill("emile")
    assert names(page) == ["Émile"] and page.inner_text("#shown") == "1 of 14"


def test_a_name_leads_to_the_failing_line_and_the_written_answers(page):
    page.locator("#everyone").get_by_role("link", name="student1", exact=True).click()
    assert "return 100 *" in page.inner_text(".failing")
    assert page.inner_text(".writing") == "Accuracy hides the rare class."


def test_a_link_opens_the_item_that_it_is_about(page):
    start = page.url
    for table, link, item in [
        ("#weakest + table", "student2", "metrics.accuracy"),
        ("#marking + table", "student1", "essay"),
        ("#weakest + table", "student1", "metrics.accuracy"),
        ("#marking + table", "marker", "essay"),
    ]:
        page.goto(start)
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        page.locator(table).get_by_role("link", name=link, exact=True).click()
        page.wait_for_selector("#written")
        assert page.input_value("#item") == item
        assert page.inner_text("#hand-in :checked").startswith(link.replace("marker", "Hand-in"))


def test_a_match_leads_to_the_two_side_by_side(page):
    page.locator("#similar + p + table").get_by_role("link", name="pasted").click()
    page.wait_for_selector(".sides")
    left, right = (side.bounding_box() for side in page.locator(".sides > div").all()[:2])
    assert left["y"] == right["y"] < 720 and left["x"] + left["width"] <= right["x"]
    assert page.locator(".shared", has_text="union1d").count() == 6


def test_the_filter_knows_every_letter_and_holds_after_back(page):
    for typed in ("Łukasz Sø", "lukasz so"):
        page.get_by_role("searchbox").fill(typed)
        assert names(page) == ["Łukasz Søren"]
    page.locator("#everyone").get_by_role("link", name="Łukasz").click()
    page.go_back()
    page.locator("#shown", has_text="1 of 14").wait_for()
    assert names(page) == ["Łukasz Søren"]


def test_it_prints_with_its_bars_and_all_its_names(page):
    page.get_by_role("searchbox").fill("emile")
    page.emulate_media(media="print")
    assert len(names(page)) == 14
    links = page.locator("details a")
    assert links.count() and all(links.evaluate_all("all => all.map(a => a.checkVisibility())"))
    bars = page.locator(".bar span, .column")
    assert set(bars.evaluate_all("all => all.map(b => getComputedStyle(b).printColorAdjust)")) == {
        "exact"
    }


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_page_reads_in_either_theme_on_a_phone(page, classroom, theme):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size({"width": 360, "height": 740})
    links = page.locator("#everyone .name a")
    desks = [links.filter(has_text=name).evaluate("a => a.href") for name in ("long", "pasted")]
    for pattern in (
        page.url,
        desks[0],
        (classroom.out / "students/student1/feedback.html").as_uri(),
        desks[1],
    ):
        page.goto(pattern)
        page.wait_for_selector(".sides" if pattern == desks[1] else "h2")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, pattern
        assert page.evaluate(CONTRAST) >= 4.5, pattern
        ink = page.evaluate("getComputedStyle(document.body).color")
        assert (int(re.findall(r"\d+", ink)[0]) > 128) == (theme == "dark"), pattern


def test_a_fault_is_counted_where_it_starts(browser, grade, classroom):
    def fail_all(job):
        root, above = (TaskResult(t.id, "failed", 0, 1, mistake="slip") for t in job.settings.tasks)
        return Outcome([root, replace(above, caused_by=root.id)])

    classroom.verdict = fail_all
    chained = "def precision(a, b): return 2\ndef f1(a, b): return precision(a, b)"
    grade({"a/metrics.py": chained, "b/": ""}, tasks='["metrics.precision", "metrics.f1"]')
    with browser.new_page() as page:
        page.goto((classroom.out / "class.html").as_uri())
        assert page.locator("#weakest strong").all_inner_texts() == ["metrics.precision"]
        assert page.locator("td.name", has_text="slip").inner_text().split() == [
            "slip",
            "metrics.precision",
        ]
        assert "Tried every task, and earned nothing." in page.inner_text("#look + table")
