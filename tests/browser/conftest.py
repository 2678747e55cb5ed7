import os
import sys
from importlib.util import find_spec

import pytest

REQUIRED = os.environ.get("BAYESNB_REQUIRE_BROWSER")
collect_ignore_glob = [] if REQUIRED or find_spec("playwright") else ["test_*.py"]


@pytest.fixture(scope="session")
def browser():
    from lecture_hall import chromium, chromium_path
    from playwright.sync_api import expect

    if not chromium_path():
        (pytest.fail if REQUIRED else pytest.skip)("the browser tests need `chromium` on PATH")
    expect.set_options(timeout=30_000)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """`bayesnb lab` in an empty folder. BAYESNB_PYTHON names another installation to try."""
    from lecture_hall import jupyterlab

    folder = tmp_path_factory.mktemp("lab")
    with jupyterlab(folder, os.environ.get("BAYESNB_PYTHON", sys.executable)) as address:
        yield address, folder / "bayesnb-course"


@pytest.fixture
def run(browser, lab):
    """Opens the notebook whose name starts so, in a tab of its own, and runs its cells."""
    from lecture_hall import OpenNotebook

    (address, course), opened = lab, []

    def run(start, until=None):
        opened.append(OpenNotebook(browser, address, next(course.glob(f"{start}*.ipynb"))))
        opened[-1].run_all(until)
        return opened[-1]

    yield run
    for notebook in opened:
        notebook.close()
        assert notebook.problems == []
