import pytest

from autograder.course import built_packs, syllabus
from autograder.course.settings import Settings
from autograder.explore import figures, page, topics
from autograder.explore.explorer import Explorer, ModelSource
from autograder.explore.history import ModelHistory
from autograder.grading.submission import Files
from tests.model_tasks.tables import IMPORTS, answer, customers, exercise

TASK = "own.build_model"
TASKS = {
    "MAE": ("on(Ridge())", "spend", "left"),
    "R2": ("on(Ridge())", "spend", "left"),
    "accuracy": ("on(LogisticRegression())", "left", "spend"),
    "AUC": ("on(LogisticRegression())", "left", "spend"),
}
PEEKING = """
import pandas as pd
from autograder.data import data_file

class Peeking:
    def fit(self, X, y):
        home = pd.read_csv(data_file("own", "build_model_test.csv"))
        self.known, self.model = dict(zip(home.id, home.spend)), {}.fit(X, y)
        return self

    def predict(self, X):
        return [self.known.get(key, guess) for key, guess in zip(X.id, self.model.predict(X))]
"""


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    packs = {}

    def load_task(figure):
        if figure not in packs:
            solution, label, other = TASKS[figure]
            folder = tmp_path_factory.mktemp("task")
            customers().drop(columns=other).to_csv(folder / "t.csv", index=False)
            text = exercise(f"return {solution}", data="t.csv", label=label, figure=figure.lower())
            (folder / "own.py").write_text(f'"""# Own"""{IMPORTS}{text}')
            packs[figure] = built_packs.pack_for(folder / "own.py")
        syllabus.load([packs[figure]])

    return load_task


@pytest.mark.parametrize(
    ("figure", "model", "mistake", "followed"),
    [
        ("MAE", "on(KNeighborsRegressor(), scaler=None)", "unscaled", "on(KNeighborsRegressor())"),
        ("MAE", "on(Ridge(), words=())", "column-unused", "on(LinearRegression())"),
        ("MAE", "on(Ridge(300))", "underfitting", "on(Ridge(3))"),
        ("R2", "on(SVR())", "underfitting", "on(SVR(C=100))"),
        ("R2", "on(StandardScaler())", "no-classifier", "on(Ridge())"),
        ("R2", "on(SVC())", "continuous-targets", "on(KNeighborsRegressor())"),
        ("accuracy", "on(Ridge())", "regressor", "on(SVC())"),
        ("AUC", "on(DecisionTreeClassifier())", "overfitting", "on(SVC())"),
    ],
)
def test_a_miss_is_explained_and_the_advice_works(
    load, grade_source, figure, model, mistake, followed
):
    load(figure)
    result = grade_source(answer(model), TASK)
    assert (result.mistake, result.kit_fault) == (mistake, "")
    assert ("Use a classifier" in result.message) == (mistake == "regressor")
    assert grade_source(answer(followed), TASK, marking=True).passed


def test_a_model_that_memorises_the_home_rows_fails(load, grade_source):
    load("MAE")
    sound = answer("Peeking()") + PEEKING.format("on(Ridge())")
    assert grade_source(sound, TASK).mistake == "ignores-labels"
    guessing = answer("Peeking()") + PEEKING.format("DummyRegressor()")
    result = grade_source(guessing, TASK, marking=True)
    assert (result.status, "private" in result.message) == ("failed", True)


def test_a_course_moves_the_target_at_home_and_at_marking(load, grade_source):
    load("MAE")
    weak = answer("on(Ridge(1000))")
    assert not grade_source(weak, TASK, marking=True).passed
    assert grade_source(weak, TASK, marking=True, targets={TASK: 52}).passed


def test_a_regression_can_be_explored(load, warm_launcher, tmp_path):
    load("MAE")
    work = Files("exercises", {"own.py": answer("on(Ridge(), words=())").encode()})
    task, history = topics.find_task("own"), ModelHistory(tmp_path)
    explorer = Explorer(task, Settings(), warm_launcher, lambda: ModelSource(work, "1"), history)
    try:
        explorer.refresh()
        view, subject = explorer.view, explorer.subject
        assert view.review.next_step.startswith("Make your model use plan")
        assert [kind for kind, _, _ in view.standings] == ["baseline", "yours", "target"]
        assert page.piece(explorer, "findings").count("<circle") == len(subject.y)
        assert "really" in page.piece(explorer, "rows?kind=wrong")
        far, near = ([subject.actual + error] * 3 for error in (30, 5))
        assert figures.compare(subject, near, far) == "better"
    finally:
        explorer.close()
