"""The page in Chromium, used as a student would."""

import contextlib
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import numpy as np
import pytest
from sklearn.metrics import precision_score, recall_score

from autograder.explore import page as pages
from autograder.explore.history import ModelHistory
from benchmarks import comparisons
from tests.explore.conftest import UNSCALED, exploring, titanic_model
from tests.explore.strokes import drawn
from tests.helpers import CONTRAST

pytestmark = pytest.mark.heavy

HOSTILE_MAIL = (
    "Subject: <script>alert(1)</script>\nContent-Type: text/html\n\n"
    '<img src="pixel.png" onerror="alert(1)"><b>free</b> money, click <a href="offer">here</a>'
)
MOVED = """
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
"""


@contextlib.contextmanager
def opened(browser, running, **options):
    with browser.new_page(**options) as page:
        page.requested, errors = [], []
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(running.address)
        page.wait_for_selector(".opened .reading")
        yield page
        assert errors == []


def answer_after(page, action):
    with page.expect_response("**/try*"):
        action()
    page.wait_for_selector("#answer:not(.waiting) > *")
    return page.inner_text("#answer")


def rows_after(page, selector):
    with page.expect_response("**/rows?*"):
        page.click(selector)
    page.wait_for_function("() => !document.querySelector('.rows.waiting')")


def assert_fits_a_phone_and_is_legible(page):
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(CONTRAST) >= 4.5, scheme
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 25, 31)"


def test_digits_their_neighbours_and_drawings(browser, warm_launcher):
    with (
        exploring("mnist_knn", warm_launcher) as running,
        opened(browser, running, has_touch=True) as page,
    ):
        assert "0.9270" in page.inner_text(".figure.yours") == page.inner_text(".figure.solution")
        assert "146, surest first" in page.inner_text("#mistakes h3")
        rows_after(page, cell := '[title="really 4, said 9"]')
        assert page.locator("#mistakes .row img").count() == int(page.inner_text(cell))
        sureness = page.locator("#mistakes .labels span:last-child").all_inner_texts()
        shares = [float(text.split("(")[1].rstrip("%)")) for text in sureness]
        assert shares == sorted(shares, reverse=True)
        page.click("#mistakes .row")
        page.wait_for_selector(".opened .voters")
        assert page.inner_text(".opened").count("votes 9") == 4

        def draw(strokes):
            page.locator("canvas").scroll_into_view_if_needed()
            box = page.locator("canvas").bounding_box()
            for points in strokes:
                places = (points * box["width"] / 100 + (box["x"], box["y"])).tolist()
                page.mouse.move(*places[0])
                page.mouse.down()
                for place in places[1::2] + places[-1:] if len(places) > 8 else places[1:]:
                    page.mouse.move(*place)
                answer_after(page, page.mouse.up)
            said = page.inner_text("#answer .said")
            page.click("[type=reset]")
            return said

        assert sum(draw(drawn(digit, hand=0)) == str(digit) for digit in range(10)) >= 8

        assert_fits_a_phone_and_is_legible(page)
        page.locator("canvas").scroll_into_view_if_needed()
        box, finger = page.locator("canvas").bounding_box(), page.context.new_cdp_session(page)

        def swipe_down():
            for kind, down in [("Start", 40), ("Move", 120), ("Move", 230), ("End", None)]:
                at = [{"x": box["x"] + 140, "y": box["y"] + down}] if down else []
                finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})

        assert "Your model says 1" in answer_after(page, swipe_down)


def test_mail_stays_text_and_the_threshold_moves(browser, warm_launcher):
    with exploring("spam", warm_launcher) as running, opened(browser, running) as page:
        findings = running.explorer.view.findings
        assert f"{findings.score:.4f}" == page.inner_text(".figure.solution")
        assert "without:" in page.inner_text(".opened")
        for stop in (10, 90):
            with page.expect_response("**/rows?*"):
                page.locator("#slider").fill(str(stop))
            flagged = findings.opinions.scores[:, 1] >= stop / 100
            assert (
                page.inner_text("#precision") == f"{precision_score(findings.actual, flagged):.3f}"
            )
            assert page.inner_text("#recall") == f"{recall_score(findings.actual, flagged):.3f}"
            page.wait_for_selector(
                f"#mistakes h3:has-text('({np.sum(flagged != findings.actual)},')"
            )

        shown = answer_after(page, lambda: page.fill("textarea", HOSTILE_MAIL))
        assert '<img src="pixel.png"' in shown
        assert "you chose, your model says spam" in shown
        assert page.locator("#answer :is(img, script, a)").count() == 0
        assert all(url.startswith(running.address) for url in page.requested)
        assert not any("pixel" in url for url in page.requested)
        assert_fits_a_phone_and_is_legible(page)

        # Each reason is what asking again without the word really gives.
        text = "please see our {} report"
        pushes = running.explorer.try_on(text.format("free")).reasons.pushes
        without = running.explorer.try_on(text.format(""))
        (detail,) = (push.detail for push in pushes if push.what == "free")
        assert (without.answer, detail) == ("spam", f"without: {without.sureness}")
        long_mail = " ".join(f"w{'x' * (n % 40)}{'y' * (n // 40)}" for n in range(900)) + " please"
        assert running.explorer.try_on(long_mail).reasons.strongest[0].what == "please"


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    return ModelHistory(tmp_path_factory.mktemp("history"))


class TestOnPassengers:
    @pytest.fixture(scope="class")
    @classmethod
    def running(cls, warm_launcher, history):
        with exploring("titanic", warm_launcher, history=history) as running:
            yield running

    def test_only_the_printed_address_answers_and_it_serves_no_file(self, running):
        def status(url, **more):
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            try:
                return direct.open(urllib.request.Request(url, **more)).status
            except urllib.error.HTTPError as error:
                return error.code

        parts = urlsplit(running.address)
        root = f"http://{parts.netloc}/"
        assert parts.hostname == "127.0.0.1"
        assert status(running.address) == status(running.address.rstrip("/")) == 200
        assert {status(root + path) for path in ("", "state", "wrong/state")} == {403}
        assert status(f"{root}try", data=b"Sex=male") == 403
        odd = ["explore.js", "exercises/titanic.py", "../pyproject.toml", "why?row=891", "rows"]
        assert {status(running.address + path) for path in odd} == {404}
        assert status(f"{running.address}try", headers={"Content-Length": "99999999"}) == 413

    def test_a_row_is_explained_by_a_model_that_never_saw_it(self, running):
        findings = running.explorer.view.findings
        assert not any(row in findings.model_for(row).fitted_on for row in range(891))
        names = running.explorer.subject.names
        for row in findings.is_wrong.nonzero()[0][:3]:
            assert running.explorer.explain(row).answer == names[findings.predicted[row]]

    def test_a_notebooks_copy_goes_live_if_it_can(self, running, browser, tmp_path):
        copy = tmp_path / "copy.html"
        copy.write_text(pages.copy_to_keep(running.explorer, running.address), "utf-8")
        with browser.new_page() as page:
            page.route("**/state", lambda route: route.abort())
            page.goto(copy.as_uri())
            page.wait_for_selector(".opened .pushes")
            page.click('[title="really died, said survived"]')
            page.wait_for_selector("#mistakes h3:has-text('Really “died”')")
            page.wait_for_selector("#copy")
            assert page.locator("form:visible, #slider, .more").count() == 0
            assert page.locator(".row:enabled").count() <= 3 < page.locator(".row").count()
            page.unroute("**/state")
            page.reload(wait_until="commit")
            page.wait_for_url(running.address)

    def test_the_form_and_edits_to_the_file(self, running, browser, history):
        with opened(browser, running) as page:
            assert page.inner_text(".figure.yours") == page.inner_text(".figure.solution")
            assert ", M" in page.inner_text("#mistakes .row .title")
            shown = answer_after(page, lambda: page.select_option("[name=Sex]", "female"))
            assert "Your model says survived" in shown
            assert page.inner_text("#answer .what") == "Sex = female"
            assert "0.42 to 80" in answer_after(page, lambda: page.fill("[name=Age]", "290"))
            answer_after(page, lambda: page.fill("[name=Age]", "29"))
            assert_fits_a_phone_and_is_legible(page)

            scaled = running.explorer.view.findings
            with history.changing("scaled") as entry:
                entry.score, entry.rows = scaled.score, scaled.subject.stamp
                entry.rounds = comparisons.svc(scaled=True).tolist()
            view = running.edit(UNSCALED)
            page.wait_for_selector("#compared:has-text('worse than your last')")
            broken = np.sum(view.findings.is_wrong & ~scaled.is_wrong)
            assert page.inner_text("[data-rows*=broken]") == f"{broken} worse"
            assert "Make your model use Sex" in page.inner_text(".next")
            page.wait_for_selector("#answer .said:has-text('died')")

            running.edit(titanic_model("SVC"))
            page.wait_for_selector("#findings .message:has-text('brackets')")
            running.edit("def build_model(:")
            page.wait_for_selector("#findings .message:has-text('exercises/titanic.py')")

    def test_it_follows_a_check_a_moved_threshold_and_a_failed_poll(
        self, running, browser, history
    ):
        for file in history.folder.glob("*.json"):
            file.unlink()
        running.edit(
            titanic_model("FixedThresholdClassifier(LogisticRegression(), threshold=0.2)", MOVED)
        )
        with opened(browser, running) as page:
            assert page.input_value("#slider") == "20"
            assert "has not passed its check yet" in page.inner_text("#verdict")
            assert "says died" in answer_after(
                page, lambda: page.select_option("[name=Sex]", "male")
            )
            shown = answer_after(page, lambda: page.locator("#slider").fill("1"))
            assert "you chose, your model says survived" in shown

            with page.expect_event("requestfailed"):
                page.route("**/state", lambda route: route.abort(), times=1)
            for standing, words in (("failed", "fails its check"), ("passed", "passes its check")):
                with history.changing(running.code) as entry:
                    entry.standing = standing
                page.wait_for_selector(f"#verdict:has-text('{words}')")

    def test_a_worker_that_an_input_ends_comes_back(self, running, history):
        for file in history.folder.glob("*.json"):
            file.unlink()
        running.edit(
            "import os\n"
            "class Brittle(BaseEstimator):\n"
            "    def fit(self, X, y): return self\n"
            "    def predict(self, X):\n"
            "        if (X.Name == 'boom').any(): os._exit(1)\n"
            "        return (X.Sex == 'female').to_numpy()\n"
            "build_model = Brittle"
        )
        assert "ended the Python process" in pages.piece(running.explorer, "try", b"Name=boom")
        reading = running.explorer.try_on({"Sex": "female"})
        assert (reading.answer, reading.sureness) == ("survived", "")
        assert [push.what for push in reading.reasons.strongest] == ["Sex = female"]
