"""Rerun the lessons, and store what they print and a still of each explorer.

python tests/refresh_notebooks.py [FILE ...]
"""

import base64
import io
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

sys.path.append(str(Path(__file__).parent / "support"))

from lecture_hall import chromium

from bayesnb.classroom.own_files import ELSEWHERE

UNCOMPARED = "nbval-ignore-output"
CAPTION = "A still picture. Run the lesson in JupyterLab to get the sliders."
AS_PICTURES = """
from bayesnb.classroom import Explorer, Following
_shown_as = get_ipython().display_formatter.mimebundle_formatter
_shown_as.for_type(Explorer, lambda board: {"image/svg+xml": board.svg()})
_shown_as.for_type(Following, lambda board: {"image/svg+xml": board.explorer.svg()})
"""
BANNER = "font: italic 19px Arial; padding: 5px 20px; background: #fff1d0; color: #1c2430"


def still(page, svg):
    """As PNG, since JupyterLab shows no SVG in a notebook that it has not run."""
    page.set_content(f'<main style="width: 1000px"><div style="{BANNER}">{CAPTION}</div>{svg}')
    picture = Image.open(io.BytesIO(page.locator("main").screenshot())).convert("RGB")
    picture.quantize(64, Image.Quantize.FASTOCTREE).save(png := io.BytesIO(), "png", optimize=True)
    data = {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": CAPTION}
    return nbformat.v4.new_output("display_data", data, metadata={"bayesnb": "still"})


def keep_outputs(cell, page):
    tags = cell.metadata.get("tags", [])
    printed = "".join(output.text for output in cell.outputs if output.get("name") == "stdout")
    pictures = filter(None, (o.get("data", {}).get("image/svg+xml") for o in cell.outputs))
    if stills := [still(page, svg) for svg in pictures]:
        cell.outputs, cell.metadata.tags = stills, sorted({*tags, UNCOMPARED})
    elif printed and UNCOMPARED not in tags:
        cell.outputs = [nbformat.v4.new_output("stream", text=printed)]
    else:  # nbval compares the output of a cell only if the cell has a count.
        cell.outputs, cell.execution_count = [], None


def refresh(file, page):
    notebook = nbformat.read(file, 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(AS_PICTURES))
    client = NotebookClient(
        notebook, record_timing=False, resources={"metadata": {"path": file.parent}}
    )
    with tempfile.TemporaryDirectory() as empty, ThreadPoolExecutor() as away_from_playwright:
        options = dict(stderr=subprocess.DEVNULL, env=os.environ | {ELSEWHERE: empty})
        away_from_playwright.submit(client.execute, **options).result()
    del notebook.cells[0]
    for cell in notebook.cells:
        kept = cell.metadata.keys() & {"jupyter", "tags"}
        cell.metadata = nbformat.from_dict({key: cell.metadata[key] for key in sorted(kept)})
        if cell.cell_type == "code":
            cell.execution_count -= 1
            keep_outputs(cell, page)
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
    }
    nbformat.write(notebook, file)


if __name__ == "__main__":
    lessons = sorted(Path(__file__).parent.parent.glob("notebooks/*.ipynb"))
    with chromium() as browser:
        for file in map(Path, sys.argv[1:] or lessons):
            refresh(file, browser.new_page())
            print(f"Refreshed {file.name}, {file.stat().st_size // 1000} KB")
