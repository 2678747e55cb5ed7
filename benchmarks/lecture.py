"""The lessons in real JupyterLab, beside the same plot made the stock HoloViews way."""

import statistics
import tempfile
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from lecture_hall import NOTEBOOK, OpenNotebook, chromium, eventually, jupyterlab, wait_for_paint
from timing import duration, row, table

from bayesnb.course.handout import copy_course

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
# Sixty input events a second, ending on the last stop.
DRAG = """async (slider) => {
  for (let frame = 1; frame <= 30; frame++) {
    await new Promise(requestAnimationFrame);
    const value = Math.round((slider.max * frame) / 30);
    if (value == slider.value) continue;
    slider.value = value;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    clock.reset();
  }
}"""
KERNEL_MEGABYTES = f"""async () => {{
  const reply = await {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{
    code: "", user_expressions: {{rss: "__import__('psutil').Process().memory_info().rss"}},
  }}).done;
  return reply.content.user_expressions.rss.data["text/plain"] / 1e6;
}}"""


def painted(notebook: Any, which: str) -> float:
    notebook.page.wait_for_function(AT_REST, polling=50, timeout=300_000)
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
    times = []
    for slider in sliders:
        at_end = slider.evaluate("(s) => s.max != null && s.value == s.max")
        for key in ["ArrowRight", "ArrowLeft"][:: -1 if at_end else 1] * 2:
            slider.press(key)
            times.append(painted(notebook, "last"))
    return statistics.median(times)


def drag_lag(notebook: Any, slider: Any) -> float:
    lags = []
    for _ in range(3):
        slider.evaluate(DRAG)
        lags.append(painted(notebook, "last"))
    return statistics.median(lags)


def report() -> None:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        copy_course(folder := Path(name))
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = list(map(nbformat.v4.new_code_cell, STOCK_CELLS))
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "s.ipynb")
        with jupyterlab(folder) as address:

            def opened(pattern: str) -> Any:
                return OpenNotebook(browser, address, next(folder.glob(pattern)), STOPWATCH)

            stock = stock_times(opened("s.ipynb"))
            columns = "First cell", "Explorer", "First plot", "Step", "Lag after a drag"
            table("Lessons (ratio to stock in brackets)", "Lesson", *columns)
            for file in sorted(folder.glob("0*.ipynb")):
                lesson_times(opened(file.name), file.name[:2], stock)
            memory(opened("04*"))
            large_upload(opened("09*"), folder)


def stock_times(notebook: Any) -> dict[str, float]:
    times = {"set-up": set_up(notebook), "DynamicMap": first_plot(notebook, 1)}
    times["step"] = step(notebook, notebook.output(1).locator(".noUi-handle").all())
    times["HoloMap"] = first_plot(notebook, 2)
    notebook.close()
    table(
        "Stock HoloViews", "First cell", "DynamicMap's first plot", "Its step", "90-frame HoloMap"
    )
    row(*map(duration, times.values()))
    return times


def lesson_times(notebook: Any, number: str, stock: dict[str, float]) -> None:
    def beside(time: float, name: str) -> str:
        return f"{duration(time)} ({time / stock[name]:.2f})"

    lead = [number, beside(set_up(notebook), "set-up")]
    for index in notebook.code[1 : notebook.code.index(notebook.explorer_cells()[-1]) + 1]:
        if index not in notebook.explorer_cells():
            notebook.run(index)
            continue
        kind = "HoloMap" if "hv.HoloMap" in notebook.cells[index].source else "DynamicMap"
        first, board = first_plot(notebook, index), notebook.show(index)
        sliders = board.locator("[type=range]").all()
        title = board.locator("h3").inner_text().split(" (")[0] + " (HoloMap)" * (kind == "HoloMap")
        one_step, lag = step(notebook, sliders), drag_lag(notebook, sliders[0])
        lag_text = f"{duration(lag)}, {lag / one_step:.1f} steps"
        row(*lead, title, beside(first, kind), beside(one_step, "step"), lag_text)
        lead = ["", ""]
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
