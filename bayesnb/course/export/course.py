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
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from ...classroom import web
from ...classroom.own_files import ELSEWHERE
from ...editions import IN_LANGUAGE
from ...languages import spoken, tr
from ..handout import SHARED, handed_out
from .pages import GENERATOR, index_page, lesson_page, page_script, page_style, title_of

MOST_KERNELS = 4
CELL_SECONDS, STATES_SECONDS = 120, 900
BOKEH_SCRIPTS = ("bokeh.min.js", "bokeh-mathjax.min.js")


def export_course(source: Path, folder: Path, solutions: bool = False) -> None:
    """Write a page for each notebook in `source`, an index, and the scripts that they share."""
    notebooks = {
        source / name: _read(name, it) for name, it in handed_out(source, spoken()).items()
    }
    pages = {file: folder / f"{file.stem}.html" for file in notebooks}
    for page in [folder / "index.html", *pages.values()]:
        if page.exists() and GENERATOR.encode() not in page.read_bytes():
            raise ValueError(
                tr("{} was not written by bayesnb export: choose another folder", page)
            )
    _write_shared(folder / "bayesnb-files")
    if (source / SHARED).is_dir() and source.resolve() != folder.resolve():
        shutil.copytree(source / SHARED, folder / SHARED, dirs_exist_ok=True)

    print(tr("Exporting {} lessons. This takes a few minutes.", len(notebooks)), flush=True)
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
    print(tr("Open {}", folder / "index.html"))


def _read(file: Path, content: bytes) -> Any:
    try:
        return nbformat.reads(content.decode(), 4)
    except (ValueError, nbformat.ValidationError):
        raise ValueError(
            tr("{} is not a readable notebook: mend it or move it away", file)
        ) from None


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
    client = NotebookClient(
        notebook,
        resources={"metadata": {"path": str(file.parent)}},
        timeout_func=lambda cell: STATES_SECONDS if cell.source in (first, last) else CELL_SECONDS,
        shutdown_kernel="immediate",
    )
    try:
        with TemporaryDirectory() as empty:
            settings = {ELSEWHERE: empty, IN_LANGUAGE: spoken()}
            client.execute(stderr=subprocess.DEVNULL, env=os.environ | settings)
    except CellExecutionError as error:
        cause = re.sub(r"\s+", " ", f"{error.ename}: {error.evalue}")
        raise ValueError(tr("{} stopped with {:.300}", file.name, cause)) from None
    except CellTimeoutError:
        raise ValueError(_too_slow(file, notebook, client.code_cells_executed)) from None
    except DeadKernelError:
        raise ValueError(tr("the kernel of {} died", file.name)) from None
    _, *notebook.cells, result = notebook.cells
    return json.loads("".join(out.text for out in result.outputs if out.get("name") == "stdout"))


def _too_slow(file: Path, notebook: Any, started: int) -> str:
    cells = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    if started == len(cells):
        return tr(
            "the explorers of {} took over {} s: a view is too slow", file.name, STATES_SECONDS
        )
    first_line = cells[started - 1].source.strip().splitlines()[0]
    return tr(
        "{} hung for {} s in the cell that begins {!r:.80}", file.name, CELL_SECONDS, first_line
    )
