"""Explorers off the happy path: second views, restarts, shortcuts, narrow windows, presenting."""

import re

import pytest
from lecture_hall import LINES, NOTEBOOK, eventually, move_and_see_change, press, wait_for_paint
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

GAUSSIAN = "gaussian = Explorer"


@pytest.fixture
def lesson(run):
    """Lesson 04, its live explorer, and that explorer's slider and box for N."""
    notebook = run("04", GAUSSIAN)
    wait_for_paint(board := notebook.board(GAUSSIAN))
    slider = board.get_by_role("slider", name="Sample size N")
    return notebook, board, slider, board.locator("[type=text]").first


def command(notebook, name):
    notebook.page.evaluate(f"void jupyterapp.commands.execute('{name}')")


def in_kernel(notebook, code):
    """Run `code` as a cell would be run, and give whether it succeeded."""
    run = f"(code) => {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}}).done"
    return notebook.page.evaluate(run, code)["content"]["status"] == "ok"


def test_every_frame_of_a_fast_drag_belongs_to_the_value_beside_it(lesson):
    notebook, board, slider, box = lesson
    board.evaluate("""(board) => {
      window.seen = [];
      const text = (selector) => board.querySelector(selector);
      (function note() {
        seen.push([text("[type=text]").value, text(".readouts").children[1].lastChild.textContent]);
        requestAnimationFrame(note);
      })();
    }""")
    slider.hover()
    track, mouse = slider.bounding_box(), notebook.page.mouse
    mouse.down()
    for share in (0.1, 0.9, 0.3, 1):
        mouse.move(track["x"] + share * track["width"], track["y"] + 5, steps=25)
    mouse.up()
    expect(box).to_have_value("500")
    seen = dict(notebook.page.evaluate("seen"))
    assert len(seen) > 10
    assert all(
        float(map_) == round(2 * int(n) / (int(n) + 1), 4) for n, map_ in seen.items() if n != "0"
    )
    eventually(lambda: in_kernel(notebook, "assert gaussian.values['n'] == 500"))


def test_a_step_needs_no_kernel_and_no_restyling(lesson):
    notebook, board, slider, box = lesson
    slider.focus()
    notebook.page.wait_for_timeout(3000)
    # These names are not public in Bokeh. If they move, it reads hundreds of styles again.
    shown, lookups = slider.evaluate("""async (slider) => {
      let lookups = 0;
      const look = getComputedStyle;
      getComputedStyle = (...given) => (lookups++, look(...given));
      slider.stepUp();
      slider.dispatchEvent(new Event("input", {bubbles: true}));
      const shown = slider.form.querySelector("[type=text]").value;
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      return [shown, lookups];
    }""")
    assert shown == "6"
    assert lookups < 100


def test_states_held_ahead_go_when_a_cell_changes_the_view(lesson):
    notebook, board, slider, _ = lesson
    slider.focus()
    notebook.page.wait_for_timeout(1500)
    assert in_kernel(notebook, "credible_interval = lambda dist: 'changed'")
    notebook.page.wait_for_timeout(300)
    step = """(slider) => {
      slider.stepUp();
      slider.dispatchEvent(new Event("input", {bubbles: true}));
      return slider.form.querySelector(".readouts").textContent;
    }"""
    assert "1.7143" not in slider.evaluate(step)
    expect(board.locator(".readouts")).to_contain_text("MAP1.7143")
    expect(board.locator(".readouts")).to_contain_text("intervalchanged")


def test_a_box_that_was_touched_but_not_changed_still_follows(lesson):
    _, board, slider, box = lesson
    box.click()
    box.press("End")
    box.press("0")
    box.press("Backspace")
    board.locator("h3").click()
    slider.press("End")
    expect(box).to_have_value("500")


def test_after_a_restart_the_plot_dims_and_says_why(lesson):
    notebook, board, slider, box = lesson
    notebook.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    notebook.wait_until_idle()
    slider.press("End")
    expect(board.locator(".plots .waiting")).to_be_visible(timeout=3000)
    expect(board.locator(".readouts")).to_have_css("opacity", "0.3")
    expect(box).to_have_value("5")


@pytest.mark.parametrize("opening", ["docmanager:clone", "notebook:create-output-view"])
def test_a_second_view_opens_on_the_current_values_and_can_be_closed(lesson, opening):
    notebook, board, slider, box = lesson
    slider.press("End")
    expect(box).to_have_value("500")
    notebook.page.evaluate(f"""() => {{
      window.first = {NOTEBOOK}; first.content.activeCellIndex = {notebook.index(GAUSSIAN)};
      first.node.classList.add("first");
    }}""")
    command(notebook, opening)
    others = """[...jupyterapp.shell.widgets('main')]
      .filter((w) => w != first && /04|Output/.test(w.title.label))"""
    notebook.page.wait_for_function(f"{others}.length == 1")
    notebook.page.evaluate(f"{others}[0].content.scrollToItem?.({notebook.index(GAUSSIAN)})")
    views = notebook.page.locator(".jp-MainAreaWidget:not(.first) .board", has_text="∝ posterior")
    expect(views.locator("[type=text]").first).to_have_value("500")
    views.get_by_role("button", name="Conflict").click()
    notebook.page.wait_for_timeout(500)
    notebook.page.evaluate(f"{others}[0].close()")
    notebook.page.wait_for_timeout(1500)
    expect(notebook.board(GAUSSIAN).locator("[type=text]").first).to_have_value("10")
    move_and_see_change(notebook.board(GAUSSIAN))
    move_and_see_change(notebook.board("of_holomap"))


def test_jupyterlabs_shortcuts_work_from_a_slider(lesson):
    notebook, board, slider, _ = lesson
    notebook.page.evaluate(
        "window.ran = []; jupyterapp.commands.commandExecuted.connect((_, {id}) => ran.push(id))"
    )
    slider.click()
    for keys, name in [
        ("Control+s", "docmanager:save"),
        ("Control+b", "application:toggle-left-area"),
        ("Shift+Enter", "notebook:run-cell-and-select-next"),
    ]:
        slider.press("ArrowRight")
        slider.press(keys)
        eventually(lambda name=name: name in notebook.page.evaluate("ran"), 5)


def test_nearly_flat_keeps_a_gaussian_prior(run):
    board = run("03", "regression = Explorer").board("regression = Explorer")
    board.get_by_text("Gaussian").click()
    press(board, "Nearly flat")
    expect(board.locator("[type=text]")).to_have_value("10")
    expect(board.get_by_label("Gaussian")).to_be_checked()


def test_any_width(lesson):
    notebook, board, slider, _ = lesson
    for width, height in [(390, 844), (600, 720), (700, 720), (853, 480), (3840, 2160)]:
        notebook.page.set_viewport_size({"width": width, "height": height})
        notebook.page.wait_for_timeout(500)
        plots = [plot.bounding_box() for plot in board.locator(".plot").all()]
        assert min(plot["width"] for plot in plots) >= 250
        row = board.locator(".plots").bounding_box()
        assert plots[-1]["x"] + plots[-1]["width"] == pytest.approx(row["x"] + row["width"], abs=1)
        assert board.evaluate("(b) => b.scrollWidth <= b.clientWidth")
        lowest = max(slider.bounding_box()["y"], plots[-1]["y"] + plots[-1]["height"])
        assert lowest - plots[0]["y"] < height - 150


# The words that a plot writes from now on, and whether each lies wholly on its canvas.
WRITTEN = """() => {
  window.written = new Map();
  const write = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const ends = [x, x + this.measureText(text).width]
      .map((x) => this.getTransform().transformPoint({x, y}));
    const {width, height} = this.canvas;
    written.set(text, ends.every(({x, y}) => x >= 0 && x <= width && y >= 0 && y <= height));
    write.call(this, text, x, y);
  };
}"""


def test_a_phone_gets_whole_labels_every_name_a_scale_and_the_menu(lesson):
    notebook, *_ = lesson
    labels = ["the thing that was measured, in its units", "cost above the best possible fit"]
    names = ["flipper", "culmen", "depth", "male", "noise"]
    notebook.page.set_viewport_size({"width": 390, "height": 844})
    notebook.page.evaluate(WRITTEN)
    notebook.rewrite(
        index := notebook.index(GAUSSIAN),
        f"""plots = hv.Curve([(-4, 0), (4, 1)], group="prior"), hv.Bars(({names}, [1] * 5))
axes = [Axes(*{labels}, xlim=(-4.3, 4.3)), Axes(xlim=(-0.5, 4.5))]
Explorer(lambda k: (plots, {{}}), "Mine", dict(k=Slider("k", 0, 3, 1)), axes)""",
    )
    wait_for_paint(board := notebook.show(index))
    wanted = {*labels, *names, "−2", "4"}
    eventually(lambda: wanted <= {t for t, ok in notebook.page.evaluate("[...written]") if ok})

    board.get_by_label("More").click()
    assert board.locator(".more > div").bounding_box()["x"] >= board.bounding_box()["x"]


def test_presenting(lesson):
    notebook, board, slider, box = lesson
    press(board, "Present")
    expect(board.get_by_text("does the posterior get wider?")).to_be_visible()
    assert board.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    assert board.evaluate("(b) => parseFloat(getComputedStyle(b).fontSize)") >= 20

    board.locator(".control").first.hover()
    board.locator(".play").first.click()
    eventually(lambda: int(box.input_value()) > 20)
    press(board, "Conflict")
    notebook.page.wait_for_timeout(600)
    expect(box).to_have_value("10")

    plot = board.locator(".plot").first.bounding_box()
    notebook.page.mouse.move(plot["x"] + 0.53 * plot["width"], plot["y"] + 0.3 * plot["height"])
    tip = board.locator(".tip").first.get_attribute("data-text").replace("−", "-")
    height, at = map(float, re.fullmatch(r"posterior: (\S+) at (\S+)", tip).groups())
    assert height == pytest.approx(1.784 * 2.71828 ** (-10 * (at + 0.5) ** 2), abs=0.04)

    board.get_by_label("More").click()
    with notebook.page.expect_download() as download:
        press(board, "Save figure")
    picture = download.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG") and int.from_bytes(picture[16:20]) == 3000


def test_an_explorer_works_inside_a_panel_layout(lesson):
    notebook, *_ = lesson
    index = notebook.index(GAUSSIAN)
    source = "import panel as pn\\npn.Column('Mine', gaussian)"
    notebook.page.evaluate(
        f'{NOTEBOOK}.content.widgets[{index}].model.sharedModel.setSource("{source}")'
    )
    notebook.run(index)
    move_and_see_change(notebook.show(index))
    assert notebook.show(index).evaluate(LINES)
