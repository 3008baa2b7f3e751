"""Working at a desk in Chromium, as a marker does."""


class Desk:
    def __init__(self, context, path):
        self.path, self.page, self.errors = path, context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(path.as_uri())
        self.wait()

    def wait(self):
        self.page.wait_for_selector("#written")
        assert not self.errors

    def reload(self):
        self.page.reload()
        self.wait()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.wait()

    def type(self, key, text):
        """Type into the box that `key` leads to, and go back to the keys."""
        self.press(key)
        self.page.keyboard.insert_text(text)
        self.press("Escape")

    def go_to(self, label):
        self.page.select_option(
            "#hand-in", self.page.evaluate("l => desk.handIns.find(h => h.label === l).code", label)
        )
        self.wait()

    def save(self, folder):
        with self.page.expect_download() as saving:
            self.press("s")
        saving.value.save_as(path := folder / saving.value.suggested_filename)
        self.page.click("#have-file")
        return path

    def load(self, path):
        self.page.evaluate("say('')")
        self.page.set_input_files("#file", path)
        self.page.locator("#message", has_text=path.name).wait_for()
        return self.text("#message")

    def text(self, selector):
        return self.page.inner_text(selector)

    @property
    def labels(self):
        return self.page.evaluate("desk.handIns.map(one => one.label)")
