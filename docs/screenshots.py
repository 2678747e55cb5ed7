"""Take the README's pictures in real JupyterLab: python docs/screenshots.py"""

import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "tests" / "support"))

from lecture_hall import OpenNotebook, chromium, jupyterlab, wait_for_paint

from bayesnb.course.handout import copy_course

# For each picture: its lesson, some text from its cell, and a button to press first.
PICTURES = {
    "gaussian": ("04", "gaussian = Explorer", None),
    "exercise": ("04", "outvote", "Check"),
    "lasso": ("03", "penalty = Explorer", "Edge of the dead zone"),
    "mean-and-variance": ("06", "both = Explorer", None),
    "water-line": ("07", "water_line = Explorer", "Distant modes"),
    "four-methods": ("08", "cauchy = Explorer", None),
    "own-data": ("09", "Workbench(", None),
}
IN_SPANISH = {"gaussiano": PICTURES["gaussian"]}

for language, pictures in [("en", PICTURES), ("es", IN_SPANISH)]:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        copy_course(folder := Path(name), language=language)
        with jupyterlab(folder) as address:
            for picture, (number, text, button) in pictures.items():
                notebook = OpenNotebook(browser, address, next(folder.glob(f"{number}*.ipynb")))
                notebook.run_all(until=text)
                wait_for_paint(board := notebook.board(text))
                if button:
                    board.get_by_role("button", name=button).click()
                notebook.page.wait_for_timeout(1000)
                board.screenshot(path=Path(__file__).parent / "images" / f"{picture}.png")
                notebook.close()
