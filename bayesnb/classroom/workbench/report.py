"""One page to put in a report: the figure, the numbers, the prior, the checks and the code."""

import math
from datetime import date
from html import escape
from importlib.metadata import version

import numpy as np

from ...languages import phrase, spoken, tr
from ..explorer.frame import Explorer
from ..explorer.text import shown
from .picker import DataPicker
from .plans import Fit, plans_for

CODE = phrase("In Python")
STYLE = """body { max-width: 1000px; margin: 24px auto; padding: 0 16px; color: #1c2430;
  font: 17px/1.45 system-ui, sans-serif; }
svg { width: 100%; height: auto; } h2 { margin: 22px 0 4px; font-size: 20px; }
table { border-collapse: collapse; } th { font-weight: normal; text-align: left; min-width: 13em; }
th, td { padding: 3px 20px 3px 0; border-bottom: 1px solid #d3d9e0; vertical-align: top; }
pre { padding: 10px; background: #f6f8fa; white-space: pre-wrap; overflow-wrap: anywhere; }"""


def report_html(picker: DataPicker, explorer: Explorer, prior_is_set: bool) -> str:
    plans, values = plans_for(explorer.title, [s.data for s in picker.samples]), explorer.values
    threshold = values.pop("threshold")
    fits = [plan.fit(**values) for plan in plans]
    plan, fit = plans[0], fits[0]
    names = [f"{letter}: {s.name}, " for letter, s in zip("AB", picker.samples, strict=False)]
    named = dict(zip(names if len(fits) > 1 else [""], fits, strict=True))
    prior = {
        tr("model"): tr(explorer.title),
        tr("prior"): shown(fit.prior),
        tr("set as"): explorer.describe(values),
    }
    if not prior_is_set:
        prior[tr("⚠ not set")] = tr(
            "These opening values were fitted to the data, which uses them twice."
        )
    posterior = {name + tr("posterior"): shown(named[name].posterior) for name in named}
    posterior |= {"θ": tr(plan.parameter), "t": f"{threshold:.12g}"}
    checks = {
        n + tr("prior's chance of such data"): shown(min(named[n].surprise, 1.0)) for n in named
    }
    sd = explorer.readouts["sd"]
    for name, value in explorer.readouts.items():
        if name.startswith(("⚠", "worst")):
            checks[tr(name)] = shown(value)
        elif name != CODE:
            posterior[tr(name)] = shown(value, math.inf if isinstance(sd, str) else sd)
    if not any(name.startswith("⚠") for name in checks):
        checks[tr("notices")] = tr("none, from the checks of conflict, shape, spread and outliers")

    title = escape(
        f"{picker.origin}, {picker.samples[0].name if len(fits) == 1 else picker.heading}"
    )
    python = python_for_two if len(fits) > 1 else python_for
    code = python(picker.code_to_load(math.inf), fit, plan.first_code, threshold)
    return f"""<!doctype html><html lang="{spoken()}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>{title}</title>
<style>{STYLE}</style></head><body><h1>{title}</h1>
<p>{tr("Made with bayesnb {} on {}.", version("bayesnb"), date.today())}</p>{explorer.svg()}
{_table(tr("Data"), {tr("read from"): picker.status})}{_table(tr("Model and prior"), prior)}
{_table(tr("Posterior"), posterior)}{_table(tr("Checks"), checks)}
<h2>{tr("Python that gives these numbers")}</h2><pre>{escape(code)}</pre></body></html>"""


def _table(title: str, rows: dict[str, str]) -> str:
    cells = (f"<tr><th>{escape(name)}</th><td>{escape(rows[name])}</td></tr>" for name in rows)
    return f"<h2>{title}</h2><table>{''.join(cells)}</table>"


def python_for(loading: str, fit: Fit, first_code: int, threshold: float) -> str:
    return (
        f"import bayesnb, numpy as np\n{loading}\ntheta = {_updated(fit, 'data', first_code)}\n"
        "print(theta.mean(), bayesnb.modes(theta), theta.std())\n"
        f"print(bayesnb.credible_interval(theta), bayesnb.hpd(theta), theta.sf({threshold!r}))"
    )


def python_for_two(loading: str, fit: Fit, first_code: int, threshold: float) -> str:
    return (
        f"import bayesnb, numpy as np\n{loading}\n"
        f"theta_a = {_updated(fit, 'a', first_code)}\ntheta_b = {_updated(fit, 'b', first_code)}\n"
        f"# {tr('The page integrates. These draws agree with it to about three digits.')}\n"
        "gap = theta_b.rvs(10**6, random_state=1) - theta_a.rvs(10**6, random_state=2)\n"
        "print(gap.mean(), gap.std(), np.quantile(gap, [0.025, 0.975]))\n"
        f"print(np.mean(gap > {threshold!r}))"
    )


def _updated(fit: Fit, name: str, first_code: int) -> str:
    prior = ", ".join(f"{np.asarray(value).tolist()!r}" for value in vars(fit.prior).values())
    data = f"np.array({name}) - 1" if first_code else name
    which = "dist" if fit.marginal is None else f"marginal({fit.marginal!r})"
    return f"bayesnb.{type(fit.prior).__name__}({prior}).update({data}).{which}"
