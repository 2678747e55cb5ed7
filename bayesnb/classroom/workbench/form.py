"""The picker's form: its HTML, and the reading choices as words."""

from collections.abc import Iterable
from dataclasses import asdict
from html import escape
from typing import Any

from ...languages import phrase, tr
from ...tables.choices import DECIMALS, SEPARATORS, Doubt
from ...tables.reader import MOST_BYTES
from ..links import Json
from .groups import in_words
from .preview import preview_html
from .selection import Selection

MOST_PASTED = 1_000_000
MENUS = {"separator": SEPARATORS, "decimal": DECIMALS}
LABELS = {
    "heading_row": phrase("Heading row"),
    "last_row": phrase("Last row"),
    "separator": phrase("Separator"),
    "decimal": phrase("Decimal mark"),
}
COMPARING = {"how": phrase("Compare"), "first": phrase("Group A"), "second": phrase("Group B")}


def form_html(controls: str, compares: bool) -> str:
    comparing = "".join(
        f"""<label class="optional">{tr(label)}<select data-action="compare" data-name="{name}"
        data-field="{name}" data-slot="{name}"></select></label>"""
        for name, label in (COMPARING.items() if compares else ())
    )
    return f"""<div class="picker"><div>
        <textarea data-action="paste" data-field="pasted" maxlength="{MOST_PASTED + 1}" rows="2"
          aria-label="{tr("Paste numbers")}"
          placeholder="{tr("Paste numbers or a table here, and click outside the box")}"></textarea>
        <div class="row"><label class="upload">{tr("Upload a file")}<input type="file"
          data-action="upload" data-limit="{MOST_BYTES}"
          accept=".csv,.tsv,.txt,.dat,.xlsx,.xlsm,.xls,.ods"></label></div>
        <div class="choices"><label>{tr("Column")}<select data-action="column" data-field="column"
          data-slot="columns"></select></label>{controls}{"".join(map(_chooser, LABELS))}
          <div class="comparing">{comparing}</div></div>
        <div class="row actions"><button type="button"
          data-action="ask to clear">{tr("Clear my data and priors")}</button>
          <span data-slot="clear"></span></div>
        </div><div class="preview" data-slot="preview"></div></div>
        <p role="status" data-slot="status"></p>"""


def form_state(selection: Selection | None) -> tuple[Json, Json]:
    """The slots and the fields that show this selection."""
    if not selection:
        return {}, dict.fromkeys(LABELS, "")
    slots = {"columns": _options(enumerate(selection.names))}
    if ways := selection.ways_to_compare:
        slots["how"] = _options([("", tr("nothing")), *((way, in_words(way)) for way in ways)])
    slots["first"] = slots["second"] = _options((label, label) for label in selection.labels)
    if selection.column:
        slots["preview"] = preview_html(selection.column, selection.reading)
    fields = {name: _word(name, value) for name, value in asdict(selection.choices).items()}
    return slots, fields | selection.comparison._asdict() | {"column": selection.position}


def chosen(name: str, word: str) -> Any:
    if not (word := word.strip()):
        return None
    return MENUS[name][word] if name in MENUS else int(word) if word.isdecimal() else word


def question(doubt: Doubt) -> str:
    options = tr(" or ").join(tr(_word(doubt.choice, option)) for option in doubt.options)
    label = tr(LABELS[doubt.choice])
    request = tr("Set {} to {}", label, options) if options else tr("Set {}", label)
    return f"{doubt.cause[0].upper()}{doubt.cause[1:]}. {request}."


def _options(pairs: Iterable[tuple[Any, str]]) -> str:
    return "".join(f'<option value="{escape(str(v))}">{escape(text)}</option>' for v, text in pairs)


def _chooser(name: str) -> str:
    sends = f'data-action="choose" data-name="{name}" data-field="{name}"'
    label, unset = tr(LABELS[name]), tr("automatic")
    if name not in MENUS:
        return f'<label>{label}<input type="text" placeholder="{unset}" {sends}></label>'
    words = _options([("", unset), *((word, tr(word)) for word in MENUS[name])])
    return f"<label>{label}<select {sends}>{words}</select></label>"


def _word(name: str, value: Any) -> str:
    words = {meaning: word for word, meaning in MENUS.get(name, {}).items()}
    return "" if value is None else words.get(value, str(value))
