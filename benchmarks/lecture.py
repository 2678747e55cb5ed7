"""The lessons in real JupyterLab, beside the same plot made the stock HoloViews way."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from lecture_hall import NOTEBOOK, OpenNotebook, chromium, eventually, jupyterlab, wait_for_paint
from playwright.sync_api import TimeoutError as NoPaint
from timing import duration, row, table

from bayesnb.course.handout import copy_course

DRAGS = "Redraws a second, first drag", "Redraws a second, next drag"
WAITS = "First cell", "First plot", "Step", *DRAGS, "90-frame HoloMap"
FIRST_CELL, FIRST_PLOT, STEP, *_, HOLOMAP = WAITS
STOCK_CELLS = [
    """
import holoviews as hv, numpy as np, panel as pn
from scipy import stats
pn.extension(inline=True)
hv.extension("bokeh", inline=True)
x = np.linspace(-5, 5, 1000)

def curves(n, mu0, s20):
    var = 1 / (n + 1 / s20)
    normals = {"prior": (mu0, s20), "MLE": (2, 1 / n), "posterior": (var * (2*n + mu0/s20), var)}
    lines = [hv.Curve((x, stats.norm(m, v**0.5).pdf(x)), label=k) for k, (m, v) in normals.items()]
    return hv.Overlay([*lines, hv.VLine(2)])
""",
    """
widgets = dict(n=pn.widgets.IntSlider(start=1, end=500, value=5),
               mu0=pn.widgets.FloatSlider(start=-3, end=3, value=0),
               s20=pn.widgets.FloatSlider(start=0.1, end=10, value=1))
live = hv.DynamicMap(pn.bind(curves, **widgets)).opts(hv.opts.Curve(width=500, framewise=True))
pn.Row(live, pn.Column(*widgets.values()))
""",
    """
hv.HoloMap({(n, m, v): curves(n, m, v).opts(hv.opts.Curve(width=500))
            for n in (1, 5, 10, 50, 100, 500) for m in (-3, -1.5, 0, 1.5, 3) for v in (0.1, 1, 10)},
           kdims=["n", "mu0", "s20"])
""",
]
# The clock starts at a key press, and notes the first and the last stroke on any canvas.
STOPWATCH = """
window.clock = {reset() { this.start = performance.now(); this.first = this.last = null }};
addEventListener("keydown", () => clock.reset(), true);
const stroke = CanvasRenderingContext2D.prototype.stroke;
CanvasRenderingContext2D.prototype.stroke = function (...args) {
  clock.last = performance.now() - clock.start;
  clock.first ??= clock.last;
  return stroke.apply(this, args);
};
"""
AT_REST = "clock.last != null && performance.now() - clock.start - clock.last > 400"
# The frames, in the next 1.2 seconds, that follow a stroke.
COUNT_REDRAWS = """() => void (window.redraws = (async () => {
  let count = 0, seen = clock.last;
  for (const start = performance.now(); performance.now() - start < 1200; seen = clock.last) {
    await new Promise(requestAnimationFrame);
    count += clock.last != seen;
  }
  return count / 1.2;
})())"""
TRACK = "(s) => (s.closest('.noUi-base') ?? s).getBoundingClientRect().toJSON()"
KERNEL_MEGABYTES = f"""async () => {{
  const reply = await {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{
    code: "", user_expressions: {{rss: "__import__('psutil').Process().memory_info().rss"}},
  }}).done;
  return reply.content.user_expressions.rss.data["text/plain"] / 1e6;
}}"""


def painted(notebook: Any, which: str, within: float = 300) -> float:
    notebook.page.wait_for_function(AT_REST, polling=50, timeout=within * 1000)
    return notebook.page.evaluate(f"clock.{which}") / 1000


def set_up(notebook: Any) -> float:
    notebook.page.evaluate("clock.reset()")
    notebook.run(notebook.code[0])
    elapsed = notebook.page.evaluate("performance.now() - clock.start") / 1000
    notebook.page.wait_for_timeout(2000)
    return elapsed


def first_plot(notebook: Any, index: int) -> float:
    notebook.page.wait_for_timeout(500)
    notebook.page.evaluate("clock.reset()")
    notebook.run(index)
    return painted(notebook, "first")


def step(notebook: Any, sliders: list[Any]) -> float:
    """Each press goes to a stop that has not been on show."""
    times = []
    for slider in sliders:
        slider.focus()
        notebook.page.wait_for_timeout(400)
        near_end = slider.evaluate("(s) => s.max != null && s.max - s.value < 2")
        for _ in range(2):
            slider.press("ArrowLeft" if near_end else "ArrowRight")
            with suppress(NoPaint):  # Two stops may have the same picture.
                times.append(painted(notebook, "last", within=3))
    return statistics.median(times)


def redraws(notebook: Any, slider: Any) -> float:
    """A second, while the mouse sweeps the slider."""
    page = notebook.page
    slider.hover()
    page.wait_for_timeout(300)
    track = slider.evaluate(TRACK)
    page.mouse.down()
    page.evaluate(COUNT_REDRAWS)
    start = time.monotonic()
    while (share := (time.monotonic() - start) / 1.2) < 1:
        page.mouse.move(track["x"] + track["width"] * share, track["y"] + track["height"] / 2)
    page.mouse.up()
    return float(page.evaluate("redraws"))


def drags(notebook: Any, slider: Any) -> dict[str, float]:
    """The first drag waits on the kernel. By the next, the page holds the slider's states."""
    rates = {}
    for which in DRAGS:
        rates[which] = redraws(notebook, slider)
        notebook.page.wait_for_timeout(2500)  # For the kernel to finish its work ahead.
    return rates


def report() -> None:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        copy_course(folder := Path(name))
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = list(map(nbformat.v4.new_code_cell, STOCK_CELLS))
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "s.ipynb")
        with jupyterlab(folder) as address:

            def opened(pattern: str) -> Any:
                return OpenNotebook(browser, address, next(folder.glob(pattern)), STOPWATCH)

            holomap, pairs = stock_holomap(opened("s.ipynb")), []
            table("Lessons (stock in brackets)", "Lesson", "Explorer", *WAITS)
            for file in sorted(folder.glob("[0-9]*.ipynb")):
                # A shared machine's speed drifts, so each lesson gets a stock run of its own.
                stock = stock_times(opened("s.ipynb")) | {HOLOMAP: holomap}
                for title, ours in lesson_times(opened(file.name)):
                    pairs += [(wait, value, stock[wait]) for wait, value in ours.items()]
                    both = {w: f"{shown(w, v)} ({shown(w, stock[w])})" for w, v in ours.items()}
                    row(file.name[:2], title, *(both.get(wait, "") for wait in WAITS))
            summary(pairs)
            memory(opened("04*"))
            large_upload(opened("09*"), folder)


def shown(wait: str, value: float) -> str:
    return f"{value:.0f}" if wait in DRAGS else duration(value)


def summary(pairs: list[tuple[str, float, float]]) -> None:
    table("All explorers", "Wait", "Median", "Worst", "Stock", "Median speed-up")
    for wait in WAITS:
        ours, stock = np.array([both for name, *both in pairs if name == wait]).T
        worst, gains = (ours.min(), ours / stock) if wait in DRAGS else (ours.max(), stock / ours)
        figures = np.median(ours), worst, np.median(stock)
        row(wait, *(shown(wait, figure) for figure in figures), f"{np.median(gains):.1f}×")


def stock_holomap(notebook: Any) -> float:
    set_up(notebook)
    wait = first_plot(notebook, 2)
    notebook.close()
    return wait


def stock_times(notebook: Any) -> dict[str, float]:
    times = {FIRST_CELL: set_up(notebook), FIRST_PLOT: first_plot(notebook, 1)}
    sliders = notebook.output(1).locator(".noUi-handle").all()
    times |= {STEP: step(notebook, sliders)} | drags(notebook, sliders[0])
    notebook.close()
    return times


def lesson_times(notebook: Any) -> Iterator[tuple[str, dict[str, float]]]:
    times = {FIRST_CELL: set_up(notebook)}
    for index in notebook.code[1 : notebook.code.index(notebook.explorer_cells()[-1]) + 1]:
        if index not in notebook.explorer_cells():
            notebook.run(index)
            continue
        kind = HOLOMAP if "hv.HoloMap" in notebook.cells[index].source else FIRST_PLOT
        times[kind] = first_plot(notebook, index)
        sliders = (board := notebook.show(index)).locator("[type=range]").all()
        times[STEP] = step(notebook, sliders)
        finest = max(sliders, key=lambda slider: int(slider.get_attribute("max")))
        if int(finest.get_attribute("max")) >= 80:
            times |= drags(notebook, finest)
        yield board.locator("h3").inner_text().split(" (")[0], times
        times = {}
    notebook.close()


def memory(notebook: Any) -> None:
    notebook.run_all(until="gaussian = Explorer")
    wait_for_paint(board := notebook.board("gaussian = Explorer"))
    slider, readouts = board.get_by_role("slider", name="Sample size N"), board.locator(".readouts")
    sizes = []
    for move in range(1001):
        if move % 250 == 0:
            sizes.append(f"{notebook.page.evaluate(KERNEL_MEGABYTES):.1f} MB")
        before = readouts.inner_text()
        slider.press("ArrowLeft" if move // 100 % 2 else "ArrowRight")
        eventually(lambda before=before: readouts.inner_text() != before)
    notebook.close()
    table("Kernel memory in lesson 04", "At first", "250 moves", "500", "750", "1,000")
    row(*sizes)


def large_upload(notebook: Any, folder: Path) -> None:
    notebook.run_all(until="Workbench(")
    output, board = notebook.output(notebook.index("Workbench(")), notebook.board("Workbench(")
    table("Lesson 09", "Rows", "Upload to plot", "Step")
    for n in (10, 10**6):
        values = np.random.default_rng(0).normal(70, 3, n)
        np.savetxt(file := folder / f"{n}.csv", values, "%.6f", header="x", comments="")
        notebook.page.wait_for_timeout(2000)
        notebook.page.evaluate("clock.reset()")
        output.get_by_label("Upload a file").set_input_files(file)
        board.get_by_text(f"read_column('{n}.csv'").wait_for(state="attached", timeout=120_000)
        loaded = painted(notebook, "last")
        row(f"{n:,}", duration(loaded), duration(step(notebook, board.get_by_role("slider").all())))
    notebook.close()
