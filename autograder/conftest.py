"""Makes `pytest autograder` grade. The kit registers no plugin, so other projects never see it."""

import pytest


def pytest_addoption(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.import_plugin("autograder.plugin")
