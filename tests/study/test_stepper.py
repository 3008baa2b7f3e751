"""Going through a failure step by step on results.html, in Chromium."""

from tests.helpers import save

LOOP = """
def accuracy(y_true, y_pred):
    right = 0
    for actual, predicted in zip(y_true, y_pred):
        if actual == predicted:  # </script><script>document.title = "ran"</script>
            right = 1
    return right / len(y_true)
"""


def test_the_keys_move_through_the_lines_and_their_values(home, autograder, browser):
    save(home, "metrics", LOOP)
    assert autograder("show", "metrics")[0] == 0
    with browser.new_page(viewport={"width": 380, "height": 700}) as page:
        page.goto((home / "results.html").as_uri())
        line, step = page.locator(".stepper pre .now"), page.locator(".stepper li.now")
        page.locator(".stepper summary").press("Enter")
        page.keyboard.press("ArrowRight")
        assert line.inner_text().split() == ["3", "right", "=", "0"]
        assert page.locator(".stepper li:visible").count() == 2
        page.keyboard.press("End")
        assert "return right" in line.inner_text()
        assert "returned 0.5" in step.inner_text()
        page.get_by_role("button", name="Back").click()
        assert step.locator("b").inner_text() == "right = 1"
        page.locator("h1").click()
        page.get_by_text("You can also use the arrow keys").click()
        page.keyboard.press("Home")
        assert page.locator(".stepper li:visible").count() == 1
        assert page.title() == "Your results"
        assert page.evaluate("document.documentElement.scrollWidth") <= 380
