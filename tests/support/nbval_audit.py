"""A pytest plugin that adds cells to each notebook, so that nbval's own kernel audits it."""

from collections import defaultdict
from pathlib import Path

import nbformat
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

BEFORE = f"""import sys; sys.path.append({str(Path(__file__).parent)!r})
import sweep; _audit = sweep.Audit()"""
AFTER = {
    "explorers at their ends": "_audit.explorers()",
    "no plot loses its point": "_audit.points()",
    "exercises": "_audit.exercises()",
    "homework over many ids": "_audit.homework()",
    "no English in a translation": "_audit.language()",
    "figures in the prose": "_audit.prose({file!r})",
}


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:

        def cell(name, source):
            code, options = nbformat.v4.new_code_cell(source), defaultdict(bool)
            return IPyNbCell.from_parent(
                collector, name=name, cell_num=len(report.result), cell=code, options=options
            )

        after = [cell(name, code.format(file=str(collector.path))) for name, code in AFTER.items()]
        report.result = [cell("start the audit", BEFORE), *report.result, *after]
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """nbval lets warnings pass in a cell that stores no output. A class would see them."""
    result = yield
    for output in item.test_outputs if isinstance(item, IPyNbCell) else []:
        html = output.get("data", {}).get("text/html", "")
        if output.get("name") == "stderr" or "hv-jupyter-exc" in html:
            item.raise_cell_error("The cell complained", str(output)[:1000])
    return result
