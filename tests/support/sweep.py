"""Checks that run inside a lesson's kernel, on the very explorers and questions that it showed."""

import itertools
import math
import os
import random
import re
import shutil
import tempfile
import warnings
from functools import partial
from pathlib import Path

import nbformat
from IPython import get_ipython
from scipy.integrate import quad
from scipy.stats import beta, binom
from visibility import lost_points

SEEDS = 50
# Figures that the prose works out for itself, recomputed here.
JOINT = (LIKELIHOOD := binom.pmf(7, 10, [0.3, 0.5, 0.7])) * [0.1, 0.8, 0.1]
WORKED_BY_HAND = {
    "01_bayes_theorem": [*LIKELIHOOD, *JOINT, JOINT.sum(), *JOINT / JOINT.sum()],
    "10_comparing_two_groups": [quad(lambda t: beta.sf(t, 13, 29) * beta.cdf(t, 16, 26), 0, 1)[0]],
    "02_choosing_priors": [(0.1 - 0.01) / (100 - 0.01)],
}


class Audit:
    """Made before the first cell. The lesson runs in a copy, since checking an answer saves it."""

    def __init__(self):
        self.shown, self.numbers, self.lost = [], [], {}
        self.scratch = tempfile.TemporaryDirectory()
        answers = shutil.ignore_patterns("my_*", ".*")
        os.chdir(shutil.copytree(Path.cwd(), Path(self.scratch.name, "course"), ignore=answers))
        get_ipython().events.register("post_run_cell", lambda run: self.shown.append(run.result))

    def all_explorers(self):
        from bayesnb.classroom import Explorer, Following

        explorers = [item for item in self.shown if isinstance(item, Explorer)]
        for item in self.shown:
            if isinstance(item, Following):
                explorers += explorers_on_other_data(item)
        assert explorers, "a lesson needs an explorer"
        return explorers

    def explorers(self):
        with warnings.catch_warnings(action="error"):
            for explorer in self.all_explorers():
                sweep_explorer(explorer, self.numbers, self.lost)

    def points(self):
        faults = [f"{fault}, at {where}" for fault, where in self.lost.items()]
        assert faults == [], "\n".join(faults)

    def exercises(self):
        from bayesnb.classroom.questions.cards import Card

        cards = [item for item in self.shown if isinstance(item, Card)]
        with warnings.catch_warnings(action="error"):
            faults = [f"{c.exercise.title}: {f}" for c in cards for f in try_card(c, self.numbers)]
        assert faults == [], faults
        asked = {getattr(item, "question", None) for item in self.shown}
        unasked = get_ipython().user_ns["lesson"].answers.all_exercises().keys() - asked
        assert not unasked, f"never asked: {unasked}"

    def homework(self):
        from bayesnb.classroom.questions.homework_card import HomeworkCard

        cards = [item for item in self.shown if isinstance(item, HomeworkCard)]
        with warnings.catch_warnings(action="error"):
            faults = [f"{card.question}: {fault}" for card in cards for fault in try_homework(card)]
        assert faults == [], faults[:5]

    def language(self):
        from english import english_in

        from bayesnb.classroom.board import Board
        from bayesnb.languages import ENGLISH, spoken

        if spoken() == ENGLISH:
            return
        texts = [text for b in self.shown if isinstance(b, Board) for text in words_on(b)]
        for explorer in self.all_explorers():
            ends = [{n: stop} for n, c in explorer.controls.items() for stop in c.stops[::-1][:4]]
            for values in [{}, *explorer.presets.values(), *ends]:
                explorer.go_to(values)
                texts += words_on(explorer)
        found = {text[:300]: words for text in set(texts) if (words := english_in(text, spoken()))}
        assert found == {}, found

    def prose(self, file):
        """Each figure with three or more decimals is printed, or read out in a named state."""
        cells, name = nbformat.read(file, 4).cells, Path(file).stem
        prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
        prose += re.findall(r'"([^"\n]*)"', Path("exercises", f"{name}.py").read_text("utf-8"))
        printed = "".join(o.get("text", "") for cell in cells for o in cell.get("outputs", []))
        known = self.numbers + numbers_in(printed) + WORKED_BY_HAND.get(name, [])
        unsupported = [
            figure
            for figure in re.findall(r"(?<![:\d])\d+\.\d{3,}", "\n".join(prose))
            if not any(
                abs(float(figure) - n) <= 0.55 * 10.0 ** -len(figure.split(".")[1]) for n in known
            )
        ]
        assert unsupported == [], f"no code gives {unsupported}"


def words_on(board):
    state = board.state()
    yield from [board.page()["html"], *state["slots"].values()]
    for plot in state.get("plots", []):
        yield from [plot["x"]["label"], plot["y"]["label"] or ""]
        yield from [*(name for _, name in plot["x"]["names"]), *(w["text"] for w in plot["words"])]


def numbers_in(text):
    return [
        abs(float(found)) for found in re.findall(r"\d+\.\d+(?:e[-+]\d+)?", text.replace("−", "-"))
    ]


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


def sweep_explorer(explorer, numbers, lost):
    from bayesnb import Undefined

    controls, rng = explorer.controls, random.Random(0)
    ends = [[c.stops[0], c.stops[-1]] if c.is_slider else c.stops for c in controls.values()]
    corners = [dict(zip(controls, corner, strict=True)) for corner in itertools.product(*ends)]
    anywhere = [{name: rng.choice(c.stops) for name, c in controls.items()} for _ in range(25)]
    named = [{}, *explorer.presets.values()]
    for values in [*named, *corners, *anywhere]:
        explorer.handle({"action": "reset"})
        explorer.go_to(values)
        for fault in lost_points(explorer.plots_at(explorer.values)):
            lost.setdefault(f"{explorer.title}: {fault}", values)
        explorer.handle({"action": "pin"})
        state = explorer.state()
        # One corner may rightly have nothing to show, such as a flat prior with no data.
        excused = isinstance(explorer.error, Undefined) and values not in named
        if not excused and (explorer.error or not state["plots"]):
            raise AssertionError(
                f"{explorer.title} at {explorer.values}: {explorer.error!r}"
            ) from explorer.error
        if values in named:
            numbers += numbers_in(state["slots"]["readouts"])


def try_card(card, numbers):
    from bayesnb.classroom import Choice, Code, Find, Number, Prediction
    from bayesnb.classroom.questions.wording import worded

    exercise = card.exercise
    if not exercise.solution or not (exercise.hint or isinstance(exercise, Prediction)):
        yield "needs a hint and a solution"
    if worded(exercise.solution) in "".join([card.page()["html"], *card.state()["slots"].values()]):
        yield "shows its solution"
    if isinstance(exercise, Choice):
        verdicts = [exercise.judge(option) for option in exercise.options]
        if sum(v.right for v in verdicts) != 1 or not all(v.right or v.feedback for v in verdicts):
            yield "needs one right option, and a reason for each wrong one"
    elif isinstance(exercise, Number):
        numbers.append(exercise.answer)
        yield from try_number(exercise)
    elif isinstance(exercise, Code):
        yield from try_functions(card)
    else:
        yield from (try_search if isinstance(exercise, Find) else try_sliders)(card, numbers)


def try_homework(card):
    """Over many ids, the lesson's own model must bear out the key."""
    from bayesnb.classroom import Number
    from bayesnb.classroom.questions.answers import Answers
    from bayesnb.classroom.questions.history import Scratch
    from bayesnb.classroom.questions.wording import worded

    variants = {(e := card.homework.for_seed(str(i))).prompt: e for i in range(SEEDS)}
    if len(variants) < 0.6 * SEEDS:
        yield "has too few sets of numbers"
    for prompt, exercise in variants.items():
        worded(prompt + exercise.solution + exercise.hint)
        if isinstance(exercise, Number):
            slips = [exercise.judge(f"{at:.{exercise.decimals}f}") for at in exercise.slips]
            right = exercise.judge(f"{exercise.answer:.{exercise.decimals}f}").right
        else:
            inner, (name,) = card.build(exercise, Answers(Scratch())), exercise.answer
            slips = [exercise.marked({name: at}) for at in exercise.slips]
            right, (reading, target) = checked_at(inner, **exercise.answer).right, exercise.goal
            right = right and math.isclose(inner.explorer.readouts[reading], target, abs_tol=1e-6)
        if not right or not all(slip.slip and not slip.right for slip in slips):
            yield f"mishandles {prompt}"


def try_functions(card):
    """The solution and each slip go in, and each is drawn with the sliders at their ends."""
    exercise, lesson = card.exercise, get_ipython().user_ns["lesson"]
    if card.verdict.right:
        yield "is solved as handed out"
    for function, why in [*exercise.slips.items(), (exercise.answer, None)]:
        tried = lesson.check(card.question, function)
        if tried.verdict.right != (why is None) or why not in (None, tried.verdict.feedback):
            yield f"says {tried.verdict} for {why or 'its own answer'}"
        for end in (0, -1) if tried.explorer else ():
            tried.explorer.go_to({n: c.stops[end] for n, c in tried.explorer.controls.items()})
            tried.raise_fault()
            if why is None and tried.explorer.readouts != {"largest gap": 0}:
                yield f"draws its own answer with {tried.explorer.readouts}"


def checked_at(card, **values):
    for name, value in values.items():
        position = card.explorer.controls[name].stops.index(value)
        card.handle({"action": "slide", "name": name, "value": position})
    card.handle({"action": "check", "form": {}})
    return card.verdict


def try_search(card, numbers):
    exercise, explorer, rng = card.exercise, card.explorer, random.Random(0)
    if checked_at(card).right:
        yield "is solved by its opening state"
    if not checked_at(card, **exercise.answer).right:
        yield f"rejects its own answer: {card.verdict}"
    numbers += numbers_in(card.state()["slots"]["readouts"])
    verdicts = []
    for _ in range(60):
        explorer.set(**{name: rng.choice(c.stops) for name, c in explorer.controls.items()})
        verdicts.append(exercise.judge(explorer.values, explorer.readouts))
    if sum(verdict.right for verdict in verdicts) > len(verdicts) / 3:
        yield "is too easy to hit on by chance"


def try_number(exercise):
    unit = 10.0**-exercise.decimals
    if not exercise.judge(f"{exercise.answer:.{exercise.decimals}f}").right:
        yield "rejects its own answer"
    for wrong in [exercise.answer - unit, exercise.answer + unit, 0, -1, 1e300]:
        if exercise.judge(str(wrong)).right is not False:
            yield f"does not reject {wrong}"
    if exercise.judge("inf").right is not None:
        yield "takes inf for a number"
    for slip, why in exercise.slips.items():
        if exercise.judge(f"{slip:.6f}")[:2] != (False, why):
            yield f"does not recognise the slip {slip}"


def try_sliders(card, numbers):
    from bayesnb.classroom.explorer.text import shown
    from bayesnb.languages import tr

    exercise, explorer = card.exercise, card.explorer
    reading, target = exercise.goal

    check = partial(checked_at, card)
    if check().right:
        yield "is solved by its opening state"
    explorer.set(**exercise.answer)
    state = card.state()
    if (
        shown(explorer.readouts[reading]) in state["slots"]["readouts"]
        and explorer.readouts[reading]
    ):
        yield "can be solved by watching a readout"
    if not all(plot.get("veiled") for plot in state["plots"]):
        yield "can be solved by watching an axis"
    explorer.go_to({})
    if not check(**exercise.answer).right:
        yield f"rejects its own answer: {explorer.error!r}"
        return
    at_answer = explorer.readouts[reading]
    numbers += numbers_in(card.state()["slots"]["readouts"])
    for name, wanted in exercise.answer.items():
        stops, beside = explorer.controls[name].stops, []
        index = stops.index(wanted)
        for miss in [stops[index - 1], stops[index + 1], stops[0], stops[-1]]:
            verdict = check(**{**exercise.answer, name: miss})
            beside.append(explorer.readouts.get(reading))
            if verdict.right or re.search(r"(^|\s)\{", verdict.feedback) or explorer.error:
                yield f"mishandles {name} = {miss}: {verdict} {explorer.error!r}"
        for miss, why in exercise.slips.items() if name == next(iter(exercise.answer)) else ():
            if not check(**{**exercise.answer, name: miss}).feedback.startswith(
                tr(why).split("{")[0]
            ):
                yield f"does not recognise the slip {miss}"
        # The model must bear the key out: the goal is met here, or is passed on the next step.
        crossed = any((at_answer - target) * (value - target) < 0 for value in beside[:2])
        if not (math.isclose(at_answer, target, abs_tol=6e-5) or crossed):
            yield f"{reading} is {at_answer} at the answer and {beside[:2]} beside it, not {target}"
