"""Each use of a library's private name still does its job. These fail when a library changes."""

import subprocess
import sys
import textwrap

from tests.helpers import CHECKOUT


def printed(code, cwd=CHECKOUT):
    command = [
        sys.executable,
        "-c",
        "from autograder.core import patches\n" + textwrap.dedent(code),
    ]
    return subprocess.check_output(command, cwd=cwd, text=True).strip()


def test_imported_code_does_not_change_what_hypothesis_draws(tmp_path):
    (tmp_path / "local.py").write_text("NUMBERS = " + repr(list(range(770_001, 770_060))))
    code = """
        import random, local, hypothesis, hypothesis.strategies as st
        {}
        drawn, settings = [], hypothesis.settings(max_examples=1500, database=None)
        seeded = random.Random(0)
        try: hypothesis.find(st.integers(), drawn.append, settings=settings, random=seeded)
        except hypothesis.errors.NoSuchExample: print(bool(set(drawn) & set(local.NUMBERS)))
    """
    assert printed(code.format(""), tmp_path) == "True"
    assert (
        printed(code.format("patches.keep_hypothesis_from_local_constants()"), tmp_path) == "False"
    )


def test_an_unseeded_generator_takes_the_bits_that_it_is_fed():
    code = """
        import numpy as np
        patches.feed_unseeded_numpy_generators(lambda bits: 5)
        print(np.random.default_rng().random() == np.random.default_rng(5).random())
    """
    assert printed(code) == "True"


def test_parallel_jobs_run_in_this_process():
    code = """
        import os, joblib
        patches.run_joblib_in_turn()
        print(joblib.Parallel(2)(joblib.delayed(os.getpid)() for _ in "ab") == [os.getpid()] * 2)
    """
    assert printed(code) == "True"


def test_pytest_has_the_parts_that_are_switched_off(tmp_path):
    code = """
        import sys, pytest
        class Look:
            def pytest_collection_finish(self, session):
                plugins = session.config.pluginmanager
                state = lambda: (plugins.has_plugin("pdbinvoke"),
                    plugins.rewrite_hook in sys.meta_path,
                    bool(plugins.get_plugin("terminalreporter").reportchars))
                self.seen = [state(), patches.quieten_pytest(session.config) or state()]
        pytest.main(["--pdb", "-qq"], [look := Look()])
        print(look.seen)
    """
    assert printed(code, tmp_path).endswith("[(True, True, True), (False, False, False)]")
