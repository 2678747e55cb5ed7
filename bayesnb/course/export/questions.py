"""A question with its feedback worked out beforehand, or with its answer printed."""

import copy
import hashlib
from typing import Any

from ...classroom import Choice, Code, Number, Prediction
from ...classroom.links import Json
from ...classroom.questions.cards import Card, help_buttons, noted_html, reveal_button, verdict_html
from ...classroom.questions.code import source_of
from ...classroom.questions.exercises import NO_NUMBER, NOT_WHOLE, TOO_HIGH, TOO_LOW, Verdict
from ...classroom.questions.slider_card import SliderCard
from ...classroom.questions.wording import paragraph, quoted, worded
from ...languages import phrase, tr
from .explorers import compact, every_setting, stored, with_stops
from .stops import even_stops

MOST_SETTINGS = 260
IN_JUPYTERLAB = phrase(
    "Functions are tried in JupyterLab. Here you can compare yours with the solution."
)


def stored_question(card: Card) -> str:
    exercise = card.exercise
    if isinstance(exercise, Code):
        folds = {tr("Hint"): worded(exercise.hint), tr("Worked solution"): _answer(card)}
        html = "".join(f"<details><summary>{k}</summary>{v}</details>" for k, v in folds.items())
        return _printed(card, f'<p class="note">{tr(IN_JUPYTERLAB)}</p>{html}')
    content: Json = {
        "question": f"{card.question} {hashlib.sha256(exercise.prompt.encode()).hexdigest()[:8]}",
        "buttons": [help_buttons(False), help_buttons(True)],
        "hint": paragraph(tr("Hint."), exercise.hint),
        "solution": paragraph(tr("Solution."), exercise.solution),
        "page": card.page(),
    }
    if isinstance(card, SliderCard):
        return stored(content | _for_sliders(card))
    if isinstance(exercise, Number):
        return stored(content | _for_a_number(exercise))
    return stored(content | _for_options(card))


def answered_question(card: Card) -> str:
    options = card.exercise.shuffled if isinstance(card.exercise, Choice) else []
    items = "".join(f"<li>{worded(option)}</li>" for option in options)
    return _printed(card, (f'<ol type="a">{items}</ol>' if items else "") + _answer(card))


def _printed(card: Card, below: str) -> str:
    return f'<div class="board card">{card.question_html()}{below}</div>'


def _answer(card: Card) -> str:
    exercise, answer, code = card.exercise, card.exercise.answer, ""
    if isinstance(exercise, Code):
        answer, code = "", quoted(source_of(answer))
    elif isinstance(card, SliderCard):
        answer = card.explorer.describe(answer)
    elif isinstance(exercise, Number):
        answer = f"{answer:.{exercise.decimals}f}"
    lead = tr("Answer: {}.", worded(tr(answer).rstrip("."))) if answer else ""
    return f'<div class="reply">{paragraph(lead, exercise.solution, "right")}{code}</div>'


def _reply(verdict: Verdict) -> list[Any]:
    return [verdict.right, verdict_html(verdict)]


def _for_sliders(card: SliderCard) -> Json:
    exercise, original, card = card.exercise, card.explorer, copy.copy(card)
    stops = even_stops(original.controls, exercise.answer, MOST_SETTINGS)
    original.set(**exercise.answer)
    card.explorer = explorer = with_stops(original, stops)
    opening = {n: c.position_of(original.opening[n]) for n, c in explorer.controls.items()}
    states, replies, hidden = {}, {}, {}
    for key in every_setting(explorer):
        states[key] = compact(explorer.state())
        replies[key] = _reply(exercise.judge(explorer.values, explorer.readouts))
        hidden[key] = explorer.readouts_under(original.veil)
    veil = {"hidden": hidden, "scales": bool(original.veil and original.veil.scales)}
    return {"page": card.page(), "opening": opening, "states": states, "replies": replies} | veil


def _for_a_number(exercise: Number) -> Json:
    """In the replies, {} stands for the number typed."""
    known = [(exercise.answer, Verdict(True, ""))]
    known += [(at, Verdict(False, why)) for at, why in exercise.slips.items()]
    bands = [[*band, _reply(verdict)] for at, verdict in known for band in exercise.bands(at)]
    bands.append([-1e308, exercise.answer, _reply(Verdict(False, TOO_LOW))])
    bands.append([exercise.answer, 1e308, _reply(Verdict(False, TOO_HIGH))])
    not_whole = None if exercise.decimals else _reply(Verdict(None, NOT_WHOLE))
    return {"bands": bands, "notWhole": not_whole, "empty": _reply(Verdict(None, NO_NUMBER))}


def _for_options(card: Any) -> Json:
    exercise = card.exercise
    replies = {option: _reply(exercise.judge(option)) for option in exercise.options}
    content = {"replies": replies, "empty": _reply(exercise.judge(""))}
    if isinstance(exercise, Prediction):
        for option, reply in replies.items():
            reply[1] = card.outcome_html(exercise.judge(option))
        content |= {"noted": noted_html(), "reveal": reveal_button()}
    return content
