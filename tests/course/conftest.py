import nbformat
import pytest

QUESTIONS = """
from bayesnb.classroom import Choice, Code, Homework, Number, Slide
words = dict(hint="Think.", solution="Just so.")
half = Number(title="Half", prompt="1/2?", answer=0.5, slips={2: "Upside down."}, **words)
pick = Choice(title="Pick", prompt="Which?", options={"This.": None, "That.": "No."}, **words)
slide = Slide(title="Slide", prompt="Go to 3.", given={}, start=dict(n=0), answer=dict(n=3),
              goal=("n", 3), low="More.", slips={4: "One over."}, **words)
write = Code(title="Write", prompt="Double x.", answer=lambda x: 2 * x, cases=[dict(x=1)], **words)

@Homework
def double(rng):
    n = rng.randint(3, 10**6)
    return Number(title="Double", prompt=f"Twice {n}?", answer=2 * n, decimals=0,
                  slips={n: "That is once."}, **words)
"""


@pytest.fixture
def own_course(tmp_path, monkeypatch):
    """A lecturer's course with one lesson and no lesson 00, as the working directory."""
    (course := tmp_path / "mine").joinpath("exercises").mkdir(parents=True)
    (course / "exercises" / "sums.py").write_text(QUESTIONS)
    nbformat.write(nbformat.v4.new_notebook(), course / "sums.ipynb")
    monkeypatch.chdir(course)
    return course
