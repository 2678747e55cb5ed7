"""Running each lesson in a kernel of its own, and writing the pages."""

import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from ...classroom import web
from ...classroom.own_files import ELSEWHERE
from .pages import GENERATOR, index_page, lesson_page, page_script, page_style, title_of

MOST_KERNELS = 4
BOKEH_SCRIPTS = ("bokeh.min.js", "bokeh-mathjax.min.js")


def export_course(source: Path, folder: Path, solutions: bool = False) -> None:
    """Write a page for each notebook in `source`, an index, and the scripts that they share."""
    notebooks = {file: _read(file) for file in sorted(source.glob("*.ipynb"))}
    pages = {file: folder / f"{file.stem}.html" for file in notebooks}
    for page in [folder / "index.html", *pages.values()]:
        if page.exists() and GENERATOR.encode() not in page.read_bytes():
            raise ValueError(f"{page} was not written by bayesnb export: choose another folder")
    _write_shared(folder / "bayesnb-files")

    print(f"Exporting {len(notebooks)} lessons. This takes a few minutes.", flush=True)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
    try:
        jobs = {pool.submit(_run, file, notebooks[file], solutions): file for file in notebooks}
        for done, job in enumerate(as_completed(jobs), 1):
            page, html = pages[jobs[job]], lesson_page(notebooks[jobs[job]], job.result())
            size = page.write_bytes(html.encode())
            print(f"[{done}/{len(jobs)}] {page.name}, {size / 1e6:.1f} MB", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    titles = {pages[file].name: title_of(notebook) for file, notebook in notebooks.items()}
    (folder / "index.html").write_text(index_page(titles, solutions), encoding="utf-8")
    print(f"Open {folder / 'index.html'}")


def _read(file: Path) -> Any:
    try:
        return nbformat.read(file, 4)
    except (ValueError, nbformat.ValidationError):
        raise ValueError(f"{file} is not a readable notebook: mend it or move it away") from None


def _write_shared(folder: Path) -> None:
    from bokeh.util.paths import static_path

    folder.mkdir(parents=True, exist_ok=True)
    for name in BOKEH_SCRIPTS:
        shutil.copyfile(static_path() / "js" / name, folder / name)
    (folder / "course.js").write_text(web.script() + page_script(), encoding="utf-8")
    (folder / "course.css").write_text(web.style() + page_style(), encoding="utf-8")


def _run(file: Path, notebook: Any, solutions: bool) -> list[str]:
    """Fill in the notebook's outputs, and give the HTML of each board that it showed."""
    first = "import bayesnb.course.export.boards as _boards; _shown = _boards.collect()"
    last = f"print(_boards.as_json(_shown, {solutions}))"
    notebook.cells = [nbformat.v4.new_code_cell(first), *notebook.cells]
    notebook.cells.append(nbformat.v4.new_code_cell(last))
    client = NotebookClient(notebook, resources={"metadata": {"path": str(file.parent)}})
    try:
        with TemporaryDirectory() as empty:
            client.execute(stderr=subprocess.DEVNULL, env=os.environ | {ELSEWHERE: empty})
    except CellExecutionError as error:
        cause = re.sub(r"\s+", " ", f"{error.ename}: {error.evalue}")
        raise ValueError(f"{file.name} stopped with {cause:.300}") from None
    except DeadKernelError:
        raise ValueError(f"the kernel of {file.name} died") from None
    _, *notebook.cells, result = notebook.cells
    return json.loads("".join(out.text for out in result.outputs if out.get("name") == "stdout"))
