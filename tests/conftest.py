import os

import pytest
from hypothesis import settings
from lecture_hall import chromium, chromium_path

settings.register_profile("seeded", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        stop = pytest.fail if os.environ.get("BAYESNB_REQUIRE_BROWSER") else pytest.skip
        stop("the browser tests need `chromium` on PATH")
    with chromium() as browser:
        yield browser
