"""Rerun the lessons and store only what they print: python tests/refresh_notebooks.py [FILE ...]"""

import subprocess
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def is_kept(output):
    return output.output_type == "stream" and output.name == "stdout"


def refresh(file):
    notebook = nbformat.read(file, 4)
    NotebookClient(
        notebook, record_timing=False, resources={"metadata": {"path": file.parent}}
    ).execute(stderr=subprocess.DEVNULL)
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in cell.metadata.keys() & {"jupyter"}}
        if cell.cell_type == "code":
            printed = "".join(output.text for output in cell.outputs if is_kept(output))
            cell.outputs = [nbformat.v4.new_output("stream", text=printed)] if printed else []
            # nbval compares the output of a cell only if the cell has a count.
            cell.execution_count = cell.execution_count if printed else None
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
    }
    nbformat.write(notebook, file)


if __name__ == "__main__":
    lessons = sorted(Path(__file__).parent.parent.glob("notebooks/*.ipynb"))
    for file in map(Path, sys.argv[1:] or lessons):
        refresh(file)
        print("Refreshed", file.name)
