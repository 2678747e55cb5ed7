"""Real JupyterLab in offline Chromium at 1280x720, for the tests, benchmarks and screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import sync_playwright

NOTEBOOK = "jupyterapp.shell.currentWidget"
RUN_CELL = f"""async (index) => {{
  const notebook = {NOTEBOOK}.content;
  notebook.activeCellIndex = index;
  notebook.widgets[index].node.scrollIntoView();
  await jupyterapp.commands.execute("notebook:run-cell");
  const outputs = notebook.widgets[index].model.outputs.toJSON();
  return outputs.filter((o) => o.output_type == "error" || o.name == "stderr")
    .map((o) => o.evalue ?? o.text);
}}"""
# The lines, then the dots, that Bokeh holds for each plot inside an element.
LINES = """(element) => [...element.querySelectorAll(".plot")].map((plot) => {
  const view = [...Bokeh.index].find((view) => plot.contains(view.el));
  const data = (name) => view.model.renderers.find((r) => r.name == name).data_source.data;
  const {xs, ys, colour} = data("lines"), {x, y} = data("dots");
  return [...colour.map((colour, i) => ({colour, x: [...xs[i]], y: [...ys[i]]})), {x, y}];
})"""
COLOURED_PIXELS = """(canvas, tint) => {
  if (!canvas.width || !canvas.height) return 0;
  const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let i = 0; i < data.length; i += 4) count += Math.abs(data[i] - data[i + 2]) > tint;
  return count;
}"""


def chromium_path():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)


@contextmanager
def chromium():
    flags = ["--disable-gpu", "--disable-background-networking", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=flags)


@contextmanager
def jupyterlab(folder, python=sys.executable, program=("bayesnb", "lab")):
    """Run `program` in `folder`, and give a function from a notebook's name to its address."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    token, base = secrets.token_hex(16), f"http://127.0.0.1:{port}"

    def address(name):
        page = (
            "notebooks" if "notebook" in program else f"lab/workspaces/{secrets.token_hex(4)}/tree"
        )
        return f"{base}/{page}/{name}?token={token}"

    with tempfile.TemporaryDirectory() as home:
        settings = Path(home, "lab/user-settings/@jupyterlab/apputils-extension")
        settings.mkdir(parents=True)
        quiet = {"fetchNews": "false", "checkForUpdates": False}
        (settings / "notification.jupyterlab-settings").write_text(json.dumps(quiet))
        server = subprocess.Popen(
            [shutil.which(program[0], path=Path(python).parent), *program[1:], "--no-browser",
             "--allow-root", f"--port={port}", "--expose-app-in-browser",
             "--LabApp.extension_manager=readonly"],
            cwd=folder, env=os.environ | {"JUPYTER_CONFIG_DIR": home, "JUPYTER_TOKEN": token},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        )  # fmt: skip
        try:
            for _ in range(300):
                with suppress(OSError):
                    urllib.request.urlopen(f"{base}/api").close()
                    break
                time.sleep(0.2)
            yield address
        finally:
            server.terminate()
            server.wait()


def offline_page(browser, problems):
    """A page that refuses outside requests, and lists them and script errors in `problems`."""

    def refuse(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), refuse)
    page.on("pageerror", lambda error: problems.append(f"script error: {error} {error.stack}"))
    page.on("console", lambda line: "Python failed" in line.text and problems.append(line.text))
    return page


class OpenNotebook:
    def __init__(self, browser, address, file, init_script=""):
        self.problems, self.cells = [], nbformat.read(file, 4).cells
        self.code = [i for i, cell in enumerate(self.cells) if cell.cell_type == "code"]
        self.page = offline_page(browser, self.problems)
        self.page.add_init_script(init_script)
        self.page.goto(address(Path(file).name))
        self.wait_until_idle()
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def wait_until_idle(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status == 'idle'", timeout=120_000)

    def index(self, text):
        return next(i for i in self.code if text in self.cells[i].source)

    def output(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".jp-OutputArea")

    def board(self, text):
        return self.show(self.index(text))

    def show(self, index):
        """Bring a cell on screen, and give its last board."""
        self.page.evaluate(f"{NOTEBOOK}.content.scrollToItem({index})")
        return self.output(index).locator(".board").last

    def run(self, index):
        self.problems += self.page.evaluate(RUN_CELL, index)

    def rewrite(self, index, source):
        cell = f"{NOTEBOOK}.content.widgets[{index}]"
        self.page.evaluate(f"(source) => {cell}.model.sharedModel.setSource(source)", source)
        self.run(index)

    def run_all(self, until=None):
        for index in self.code[: None if until is None else self.code.index(self.index(until)) + 1]:
            self.run(index)

    def explorer_cells(self):
        marks = ("Explorer(", "Explorer.of_holomap(", "Workbench(")
        return [i for i in self.code if any(mark in self.cells[i].source for mark in marks)]

    def close(self):
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
        self.page.close()


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the page never got there"
        time.sleep(0.05)


def wait_for_paint(board, tint=60):
    board.scroll_into_view_if_needed()
    canvases = board.locator("canvas")
    eventually(lambda: any(c.evaluate(COLOURED_PIXELS, tint) > 50 for c in canvases.all()))


def move_and_see_change(board, tint=60):
    """Send the first slider to its far end, and wait for the plot to change."""
    wait_for_paint(board, tint)
    slider, readouts = board.locator("[type=range]").first, board.locator(".readouts")
    lines = board.evaluate(LINES)
    slider.press("Home" if slider.input_value() == slider.get_attribute("max") else "End")
    eventually(lambda: board.evaluate(LINES) != lines)
    assert readouts.inner_text()
    assert board.locator(".error").inner_text() == ""


def press(board, name):
    board.get_by_role("button", name=name).click()


def type_into(board, label, text):
    box = board.locator("label", has_text=label).locator("[type=text]")
    box.select_text()
    box.press_sequentially(text)
    box.press("Enter")


def sign(board, name, student_id):
    board.locator("[name=name]").fill(name)
    board.locator("[name=id]").fill(student_id)
    board.locator(".main").click()


def handed_in(notebook):
    (summary := notebook.board("lesson.summary")).hover()
    with notebook.page.expect_download() as download:
        summary.locator("[data-action=download]").click()
    return json.loads(download.value.path().read_bytes())
