"""The picker's form: its HTML, and the reading choices as words."""

from collections.abc import Iterable
from dataclasses import asdict
from html import escape
from typing import Any

from ...tables.choices import DECIMALS, SEPARATORS, Doubt
from ...tables.reader import MOST_BYTES
from ..links import Json
from .preview import preview_html
from .selection import Selection

MOST_PASTED = 1_000_000
MENUS = {"separator": SEPARATORS, "decimal": DECIMALS}
LABELS = {
    "heading_row": "Heading row",
    "last_row": "Last row",
    "separator": "Separator",
    "decimal": "Decimal mark",
}
COMPARING = {"how": "Compare", "first": "Group A", "second": "Group B"}


def form_html(controls: str, compares: bool) -> str:
    comparing = "".join(
        f"""<label class="optional">{label}<select data-action="compare" data-name="{name}"
        data-field="{name}" data-slot="{name}"></select></label>"""
        for name, label in (COMPARING.items() if compares else ())
    )
    return f"""<div class="picker"><div>
        <textarea data-action="paste" data-field="pasted" maxlength="{MOST_PASTED + 1}" rows="2"
          aria-label="Paste numbers"
          placeholder="Paste numbers or a table here, and click outside the box"></textarea>
        <label class="row">Or upload <input type="file" aria-label="Upload a file"
          data-action="upload" data-limit="{MOST_BYTES}"
          accept=".csv,.tsv,.txt,.dat,.xlsx,.xlsm,.xls,.ods"></label>
        <div class="choices"><label>Column<select data-action="column" data-field="column"
          data-slot="columns"></select></label>{controls}{"".join(map(_chooser, LABELS))}
          <div class="comparing">{comparing}</div></div>
        <div class="row actions"><button type="button" data-action="ask to clear">Clear my data
          and priors</button><span data-slot="clear"></span></div>
        </div><div class="preview" data-slot="preview"></div></div>
        <p role="status" data-slot="status"></p>"""


def form_state(selection: Selection | None) -> tuple[Json, Json]:
    """The slots and the fields that show this selection."""
    if not selection:
        return {}, dict.fromkeys(LABELS, "")
    slots = {"columns": _options(enumerate(selection.names))}
    if ways := selection.ways_to_compare:
        slots["how"] = _options([("", "nothing"), *zip(ways, ways, strict=True)])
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
    options = " or ".join(_word(doubt.choice, option) for option in doubt.options)
    request = f"Set {LABELS[doubt.choice]}" + (f" to {options}" if options else "")
    return f"{doubt.cause[0].upper()}{doubt.cause[1:]}. {request}."


def _options(pairs: Iterable[tuple[Any, str]]) -> str:
    return "".join(f'<option value="{escape(str(v))}">{escape(text)}</option>' for v, text in pairs)


def _chooser(name: str) -> str:
    sends = f'data-action="choose" data-name="{name}" data-field="{name}"'
    if name not in MENUS:
        return f'<label>{LABELS[name]}<input type="text" placeholder="automatic" {sends}></label>'
    words = _options([("", "automatic"), *((word, word) for word in MENUS[name])])
    return f"<label>{LABELS[name]}<select {sends}>{words}</select></label>"


def _word(name: str, value: Any) -> str:
    words = {meaning: word for word, meaning in MENUS.get(name, {}).items()}
    return "" if value is None else words.get(value, str(value))
