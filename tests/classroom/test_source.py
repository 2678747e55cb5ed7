import functools
import re
from pathlib import Path

import pytest

import bayesnb
from bayesnb.classroom import show_source

LESSONS = (Path(__file__).parents[2] / "notebooks").glob("*.ipynb")
SHOWN = sorted(
    name
    for file in LESSONS
    for names in re.findall(r"show_source\((.+?)\)", file.read_text("utf-8"))
    for name in names.replace("bayesnb.", "").split(", ")
)


@pytest.mark.parametrize("name", SHOWN)
def test_what_a_lesson_shows_has_no_checks_and_no_private_helper(name):
    source = show_source(functools.reduce(getattr, name.split("."), bayesnb)).data
    assert f"def {name.split('.')[-1]}(" in source
    assert not re.search(r"@checked|@obeys|checks\.|rules\.|raise |\b_\w+\(", source)


def test_the_formulas_that_a_function_calls_are_shown_with_it():
    shown = re.findall(r"def (\w+)", show_source(bayesnb.map_mu).data)
    assert shown == ["map_mu", "data_weight", "mle_mu"]


def test_a_users_function_is_shown_whole():
    @functools.cache
    def mine():
        return bayesnb.mle_mu([1])

    assert show_source(mine).data.startswith("```python\n@functools.cache\ndef mine")
