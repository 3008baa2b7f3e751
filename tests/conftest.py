import shutil
import signal
import sys

import pytest

from autograder.cli import main
from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.grading.pipeline import Pipeline
from autograder.grading.session import Session
from autograder.grading.submission import Files
from autograder.study import workspace
from autograder.worker.host.launcher import make_launcher


def pytest_itemcollected(item):
    if not (item.get_closest_marker("heavy") or item.get_closest_marker("slow")):
        item.add_marker("quick")


@pytest.fixture(scope="session", autouse=True)
def interruptible_children():
    """A shell's background job ignores Ctrl-C, and so would every command that a test starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Keep proofs out of the developer's cache, and theirs out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTOGRADER_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def only_the_kits_packs():
    yield
    syllabus.load()


@pytest.fixture(scope="session")
def warm_launcher():
    with make_launcher() as launcher:
        yield launcher


@pytest.fixture
def grade_source(warm_launcher):
    """Grade tasks of one module in one session. Keywords are Settings, or `files` beside it."""

    def grade_tasks(source, *task_ids, files=None, launcher=warm_launcher, **settings):
        tasks = [syllabus.tasks()[task_id] for task_id in task_ids]
        content = source if isinstance(source, bytes) else source.encode()
        beside = {name: text.encode() for name, text in (files or {}).items()}
        work = Files("exercises", {f"{tasks[0].module}.py": content} | beside)
        with Session(work, launcher) as session:
            pipeline = Pipeline(session, Settings(**{"tier": "quick"} | settings))
            results = list(map(pipeline.grade, tasks))
        return results[0] if len(results) == 1 else results

    return grade_tasks


@pytest.fixture
def home(tmp_path, monkeypatch):
    root = tmp_path / "mes exercices é"
    workspace.init(root)
    monkeypatch.chdir(root / "exercises")
    monkeypatch.setenv("COLUMNS", "200")
    return root


@pytest.fixture
def autograder(monkeypatch, capsys):
    """Run a command in this process. Return its exit status, and its output on one line."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["autograder", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, " ".join("".join(capsys.readouterr()).split())

    return command


@pytest.fixture(scope="session", autouse=True)
def own_jupyter_folders(tmp_path_factory):
    """Keep the developer's own Jupyter settings and caches out of it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
            patch.setenv(name, str(tmp_path_factory.mktemp("jupyter")))
        yield


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    quiet = ["--disable-background-networking", "--disable-component-update"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=quiet)
