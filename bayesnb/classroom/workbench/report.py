"""One page to put in a report: the figure, the numbers, the prior, the checks and the code."""

import math
from datetime import date
from html import escape
from importlib.metadata import version

import numpy as np

from ..explorer.frame import Explorer
from ..explorer.text import shown
from .picker import DataPicker
from .plans import PLANS, Fit

CODE = "In Python"
STYLE = """body { max-width: 1000px; margin: 24px auto; padding: 0 16px; color: #1c2430;
  font: 17px/1.45 system-ui, sans-serif; }
svg { width: 100%; height: auto; } h2 { margin: 22px 0 4px; font-size: 20px; }
table { border-collapse: collapse; } th { font-weight: normal; text-align: left; min-width: 13em; }
th, td { padding: 3px 20px 3px 0; border-bottom: 1px solid #d3d9e0; vertical-align: top; }
pre { padding: 10px; background: #f6f8fa; white-space: pre-wrap; overflow-wrap: anywhere; }"""


def report_html(picker: DataPicker, explorer: Explorer, prior_is_set: bool) -> str:
    plan, values = PLANS[explorer.title](np.asarray(picker.data)), explorer.values
    threshold = values.pop("threshold")
    fit = plan.fit(**values)
    prior = {"model": explorer.title, "prior": str(fit.prior), "set as": explorer.describe(values)}
    if not prior_is_set:
        prior["⚠ not set"] = "These opening values were fitted to the data, which uses them twice."
    posterior = {"posterior": str(fit.prior.update_summary(*fit.summary))}
    posterior |= {"θ": f"the {plan.parameter}", "t": f"{threshold:.12g}"}
    checks = {"prior's chance of such data": shown(min(fit.surprise, 1.0))}
    sd = explorer.readouts["sd"]
    for name, value in explorer.readouts.items():
        if name.startswith(("⚠", "worst")):
            checks[name] = shown(value)
        elif name != CODE:
            posterior[name] = shown(value, math.inf if isinstance(sd, str) else sd)
    if not any(name.startswith("⚠") for name in checks):
        checks["notices"] = "none, from the checks of conflict, shape, spread and outliers"

    title = escape(f"{picker.origin}, {picker.heading}")
    code = python_for(picker.code_to_load(math.inf), fit, plan.first_code, threshold)
    return f"""<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>{title}</title>
<style>{STYLE}</style></head><body><h1>{title}</h1>
<p>Made with bayesnb {version("bayesnb")} on {date.today()}.</p>{explorer.svg()}
{_table("Data", {"read from": picker.status})}{_table("Model and prior", prior)}
{_table("Posterior", posterior)}{_table("Checks", checks)}
<h2>Python that gives these numbers</h2><pre>{escape(code)}</pre></body></html>"""


def _table(title: str, rows: dict[str, str]) -> str:
    cells = (f"<tr><th>{escape(name)}</th><td>{escape(rows[name])}</td></tr>" for name in rows)
    return f"<h2>{title}</h2><table>{''.join(cells)}</table>"


def python_for(loading: str, fit: Fit, first_code: int, threshold: float) -> str:
    prior = ", ".join(f"{np.asarray(value).tolist()!r}" for value in vars(fit.prior).values())
    data = "np.array(data) - 1" if first_code else "data"
    which = "dist" if fit.marginal is None else f"marginal({fit.marginal!r})"
    return (
        f"import bayesnb, numpy as np\n{loading}\n"
        f"theta = bayesnb.{type(fit.prior).__name__}({prior}).update({data}).{which}\n"
        "print(theta.mean(), bayesnb.modes(theta), theta.std())\n"
        f"print(bayesnb.credible_interval(theta), bayesnb.hpd(theta), theta.sf({threshold!r}))"
    )
