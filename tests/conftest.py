import pytest
from hypothesis import settings

from bayesnb.languages import ENGLISH, speak

settings.register_profile("seeded", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Answers and data are kept in the working directory, so each test gets a new one."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    speak(ENGLISH)
