"""Make `pytest` run the same tests from any folder of the checkout, on every core."""

import os

import pytest

collect_ignore = ["notebooks/homework", "docs/site", "tests/other_systems"]
collect_ignore_glob = ["instructor/*.ipynb", "*-Copy*", "*Untitled*"]


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    root = config.rootpath
    config.option.nbval_sanitize_with = str(root / "tests/nbval.cfg")
    if config.args_source is pytest.Config.ArgsSource.INVOCATION_DIR:
        config.args = [str(root / path) for path in config.getini("testpaths")]
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # The workers already fill the cores.
