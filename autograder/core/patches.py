"""Every use of a library's private name. A test fails when one stops working."""

import sys
from collections.abc import Callable
from typing import Any


def keep_hypothesis_from_local_constants() -> None:
    """It mixes in constants from imported code, so a seed's inputs would differ in a notebook."""
    from hypothesis.internal.conjecture import providers

    providers._get_local_constants = lambda: providers._local_constants


def feed_unseeded_numpy_generators(random_bits: Callable[[int], int]) -> None:
    """NumPy has no public way to seed a default_rng() that is given no seed."""
    import numpy.random

    vars(numpy.random.bit_generator)["randbits"] = random_bits


def run_joblib_in_turn() -> None:
    """Make n_jobs=-1 run in turn: repeatable, within the memory limit, and fine for any class."""
    import joblib

    for name in ("loky", "multiprocessing"):
        joblib.register_parallel_backend(name, joblib.parallel.BACKENDS["sequential"])


def quieten_pytest(config: Any) -> None:
    """Drop its post-mortem and list of failures, which ours replace, and its assert rewriting."""
    config.pluginmanager.unregister(name="pdbinvoke")
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and config.option.reportchars == "fE":
        reporter.reportchars = ""
    # Graders use no asserts, and rewriting those of Hypothesis can take a second.
    rewriter = config.pluginmanager.rewrite_hook
    sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not rewriter]
