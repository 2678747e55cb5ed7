"""Checks that run inside a lesson's kernel, on the very explorers and questions that it showed.

nbval sees only an explorer's first state, and not even an error there. These close that gap.
"""

import itertools
import json
import math
import random
import re
import warnings

import nbformat
from nbclient import NotebookClient

AUDIT_CELL = """
import sys; sys.path.insert(0, {tests!r})
import sweep; print(sweep.audit(Out, lesson))
"""


def run_and_audit(file, tests):
    """Run a notebook in a fresh kernel, then `audit` it there."""
    notebook = nbformat.read(file, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(AUDIT_CELL.format(tests=str(tests))))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": file.parent}}).execute()
    *cells, last = (cell for cell in notebook.cells if cell.cell_type == "code")
    report = json.loads("".join(output.text for output in last.outputs))
    for output in (output for cell in cells for output in cell.outputs):
        if output.get("name") == "stderr" or "hv-jupyter-exc" in output.get("data", {}).get(
            "text/html", ""
        ):
            report["faults"].append(f"a cell complained: {str(output)[:300]}")
        report["numbers"] += numbers_in(output.get("text", ""))
    return report


def numbers_in(text):
    return [
        abs(float(found)) for found in re.findall(r"\d+\.\d+(?:e[-+]\d+)?", text.replace("−", "-"))
    ]


def audit(outputs, lesson):
    from bayesnb.classroom import Explorer, Following
    from bayesnb.classroom.cards import Card

    shown = list(outputs.values())
    explorers = [item for item in shown if isinstance(item, Explorer)]
    for item in shown:
        if isinstance(item, Following):
            explorers += explorers_on_other_data(item)
    cards = [item for item in shown if isinstance(item, Card)]
    report = {"faults": [], "numbers": [], "explorers": len(explorers), "answers": {}, "kinds": []}
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for explorer in explorers:
            sweep_explorer(explorer, report)
        for card in cards:
            report["kinds"].append(type(card.exercise).__name__)
            report["faults"] += [
                f"{card.exercise.title}: {fault}" for fault in try_card(card, report)
            ]
    if unasked := [
        name for name, e in lesson.exercises.items() if e not in [c.exercise for c in cards]
    ]:
        report["faults"].append(f"never asked: {unasked}")
    return json.dumps(report)


def explorers_on_other_data(following):
    """The workbench for every model, on ordinary and on degenerate data."""
    import numpy as np

    picker, explorers = following.picker, [following.explorer]
    suited = {"Bernoulli": [[0, 1, 1, 0, 1], [1]], "Poisson": [[3, 0, 7, 2], [0, 0]]}
    suited |= {"categorical": [[0, 2, 2, 1], [0]], "exponential": [[0.3, 12, 4], [2e-7]]}
    for model in picker.controls["model"].stops:
        for data in suited.get(model, [[1e9 + 0.5, 1e9 - 1, 1e9 + 2], [-3]]):
            explorers.append(following.build(np.array(data, dtype=float), model=model))
    return explorers


def sweep_explorer(explorer, report):
    from bayesnb import Undefined

    controls, rng = explorer.controls, random.Random(0)
    ends = [[c.stops[0], c.stops[-1]] if c.is_slider else c.stops for c in controls.values()]
    corners = [dict(zip(controls, corner, strict=True)) for corner in itertools.product(*ends)]
    anywhere = [{name: rng.choice(c.stops) for name, c in controls.items()} for _ in range(25)]
    named = [{}, *explorer.presets.values()]
    for values in [*named, *corners, *anywhere]:
        explorer.go_to(values)
        explorer.handle({"action": "pin"})
        state = explorer.state()
        # One corner may rightly have nothing to show, such as a flat prior with no data.
        excused = isinstance(explorer.error, Undefined) and values not in named
        if not excused and (explorer.error or not state["plots"]):
            report["faults"].append(f"{explorer.title} at {explorer.values}: {explorer.error!r}")
            return
        if values in named:
            report["numbers"] += numbers_in(state["slots"]["readouts"])


def try_card(card, report):
    from bayesnb.classroom import Choice, Number, Prediction

    exercise = card.exercise
    if not exercise.solution or not (exercise.hint or isinstance(exercise, Prediction)):
        yield "needs a hint and a solution"
    if exercise.solution in json.dumps(
        [card.page()["html"], card.state()["slots"]], ensure_ascii=False
    ):
        yield "shows its solution"
    if isinstance(exercise, Choice):
        verdicts = [exercise.judge(option) for option in exercise.options]
        if sum(v.right for v in verdicts) != 1 or not all(v.right or v.feedback for v in verdicts):
            yield "needs one right option, and a reason for each wrong one"
    elif isinstance(exercise, Number):
        report["numbers"].append(exercise.answer)
        report["answers"][exercise.title] = exercise.answer
        yield from try_number(exercise)
    else:
        report["answers"][exercise.title] = next(iter(exercise.answer.values()))
        yield from try_sliders(card, report)


def try_number(exercise):
    unit = 10.0**-exercise.decimals
    if not exercise.judge(f"{exercise.answer:.{exercise.decimals}f}").right:
        yield "rejects its own answer"
    for wrong in [exercise.answer - unit, exercise.answer + unit, 0, -1, 1e300, math.inf]:
        if exercise.judge(str(wrong)).right is not False:
            yield f"does not reject {wrong}"
    for slip, why in exercise.slips.items():
        if exercise.judge(f"{slip:.6f}") != (False, why):
            yield f"does not recognise the slip {slip}"


def try_sliders(card, report):
    exercise, explorer = card.exercise, card.explorer
    reading, target = exercise.goal

    def check(**values):
        for name, value in values.items():
            position = explorer.controls[name].stops.index(value)
            card.handle({"action": "slide", "name": name, "value": position})
        card.handle({"action": "check", "form": {}})
        return card.verdict

    if check().right:
        yield "is solved by its opening state"
    if not check(**exercise.answer).right:
        yield f"rejects its own answer: {explorer.error!r}"
        return
    at_answer = explorer.readouts[reading]
    report["numbers"] += numbers_in(card.state()["slots"]["readouts"])
    for name, wanted in exercise.answer.items():
        stops, beside = explorer.controls[name].stops, []
        index = stops.index(wanted)
        for miss in [stops[index - 1], stops[index + 1], stops[0], stops[-1], *exercise.slips]:
            verdict = check(**{**exercise.answer, name: miss})
            beside.append(explorer.readouts.get(reading))
            if verdict.right or "{" in verdict.feedback or explorer.error:
                yield f"mishandles {name} = {miss}: {verdict} {explorer.error!r}"
        # The model must bear the key out: the goal is met here, or is passed on the next step.
        crossed = any((at_answer - target) * (value - target) < 0 for value in beside[:2])
        if not (math.isclose(at_answer, target, abs_tol=6e-5) or crossed):
            yield f"{reading} is {at_answer} at the answer and {beside[:2]} beside it, not {target}"
