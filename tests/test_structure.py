"""The engine knows no exercise, and the kit's own course uses only what any author may."""

import ast
import graphlib
import importlib
import re

from autograder.core import paths
from autograder.course import syllabus
from autograder.source import syntax
from tests.helpers import CHECKOUT

REFERENCE = (CHECKOUT / "docs" / "authoring-names.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## `([\w.]+)`\n(.*?)(?=^## |\Z)", REFERENCE, re.M | re.S))


def code_in(folder):
    files = paths.files_below(folder).items()
    return {name: path.read_text("utf-8") for name, path in files if name.endswith(".py")}


def test_every_authoring_name_is_documented():
    for module, text in SECTIONS.items():
        missing = [n for n in importlib.import_module(module).__all__ if f"`{n}`" not in text]
        assert (module, missing) == (module, [])


def test_our_pack_imports_only_authoring_names():
    public = set(SECTIONS)
    public |= {f"{m}.{name}" for m in SECTIONS for name in importlib.import_module(m).__all__}
    for file, code in code_in(paths.PACKS).items():
        imports = [
            n for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Import | ast.ImportFrom)
        ]
        names = syntax.imported_names("\n".join(map(ast.unparse, imports)))
        assert (file, {n for n in names if n.startswith("autograder")} - public) == (file, set())


def test_the_engine_names_no_exercise_and_no_data_set():
    ids = [re.escape(task_id) for task_id in syllabus.tasks()]
    names = [name for name in syllabus.modules() if "_" in name]
    pattern = re.compile("|".join([*ids, *names, "titanic", "mnist", "spam", "kaggle"]), re.I)
    engine = {f: code for f, code in code_in(paths.PACKAGE).items() if not f.startswith("packs/")}
    assert {file: found for file, code in engine.items() if (found := pattern.findall(code))} == {}


def test_no_modules_import_one_another_in_a_circle():
    files = {f: code for f, code in code_in(paths.PACKAGE).items() if "__" not in f}
    modules = {f"autograder.{f[:-3].replace('/', '.')}": code for f, code in files.items()}
    graph = {m: set(syntax.imported_names(code)) & set(modules) for m, code in modules.items()}
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(modules)
