"""The server extension, in a server that is set up but not started."""

import subprocess
import sys
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from bayesnb.course.server import drop_live_outputs

PLOT = {"application/vnd.holoviews_exec.v0+json": "", "text/html": "<div>"}
SCRIPTS = new_output("display_data", {"text/html": "<script>"}, metadata={"bayesnb": "scripts"})
BOARD = new_output("display_data", PLOT, metadata={"bayesnb": "board"})
OWN_PLOT, OWN_TABLE = (
    new_output("display_data", PLOT),
    new_output("display_data", {"text/html": "t"}),
)
SERVER = """
import sys
from jupyter_server.serverapp import ServerApp
(server := ServerApp()).initialize(sys.argv[1:], new_httpserver=False)
server.contents_manager.run_pre_save_hooks(model := {"type": "notebook", "content": {"cells": [
    {"source": "", "outputs": [{"metadata": {"bayesnb": "board"}}]}]}}, "a.ipynb")
print(server.web_app.settings["kernel_websocket_connection_class"].__name__, model)
"""


def saved(*outputs, **fields):
    notebook = new_notebook(cells=[new_code_cell(outputs=list(o), **fields) for o in outputs])
    model = {"type": "notebook", "content": notebook}
    drop_live_outputs(model, "a.ipynb", SimpleNamespace(root_dir="."))
    return [cell.outputs for cell in notebook.cells]


def test_only_our_outputs_go():
    assert saved([SCRIPTS], [OWN_TABLE, BOARD]) == [[], [OWN_TABLE]]


def test_the_scripts_stay_for_a_users_own_plot():
    assert saved([SCRIPTS], [BOARD, OWN_PLOT]) == [[SCRIPTS], [OWN_PLOT]]


def test_a_still_comes_back_unless_its_cell_was_edited():
    still = new_output("display_data", {"image/png": "AA=="}, metadata={"bayesnb": "still"})
    nbformat.write(new_notebook(cells=[new_code_cell("a\nb", outputs=[still])]), "a.ipynb")
    assert saved([BOARD], source="a\nb") == [[still]]
    assert saved([BOARD], source="a\nc") == [[]]


def test_a_cell_tagged_live_keeps_nothing():
    assert saved([OWN_PLOT], metadata={"tags": ["live"]}) == [[]]


@pytest.mark.parametrize(
    ("options", "connection"),
    [
        ([], "PromptConnection"),
        (["--gateway-url=http://127.0.0.1:9"], "GatewayWebSocketConnection"),
    ],
)
def test_it_is_enabled_on_install_beside_a_users_hook_and_gateway(tmp_path, options, connection):
    (tmp_path / "mine.py").write_text("def hook(model, **_): model['mine'] = 'ran'")
    command = [sys.executable, "-c", SERVER, "--ContentsManager.pre_save_hook=mine.hook", *options]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert printed.startswith(connection)
    assert "'mine': 'ran'" in printed
    assert "'outputs': []" in printed
