"""Every catalogue is whole, up to date, and true to the English in all but its words."""

import re
from collections import Counter

import pytest

from bayesnb.course.translation.catalogues import english_of
from bayesnb.course.translation.texts import FORMULA, PLAIN_TEX
from bayesnb.editions import TRANSLATIONS, catalogue_of, packaged_lessons
from bayesnb.languages.catalogue import HAS_PLACES, PLACE, read

COURSE = packaged_lessons()
ENGLISH = english_of(COURSE)
LANGUAGES = sorted(folder.name for folder in (COURSE / TRANSLATIONS).iterdir())
PARTS = {
    "code": r"(?s)```.*?```|`[^`]+`",
    "formulas": f"(?s){FORMULA.pattern}",
    "links": r"\]\([^)]*\)",
    "placeholders": r"%\d+|\{[^{}]*\}",
    "numbers": r"\d+(?:[.,]\d+)*",
    "markup": r"(?m)</?[a-z]+>|^#+ |^- |^\||\*\*",
}


def parts_of(text):
    """Each kind is taken out in turn. Words inside formulas, and strings in code, may change."""
    found = {"order of values": re.findall(r"\{(?:[!:][^{}]*)?\}", FORMULA.sub("", text))}
    for kind, pattern in PARTS.items():
        parts = (re.sub('"[^"]*"', "", PLAIN_TEX.sub("", p)) for p in re.findall(pattern, text))
        found[kind], text = Counter(parts), re.sub(pattern, " ", text)
    return found


def differences(english, translation):
    ours, theirs = parts_of(english), parts_of(translation)
    return [kind for kind in ours if ours[kind] != theirs[kind]]


@pytest.mark.parametrize(
    ("translation", "kinds"),
    [
        (r"%1 de 0.25: $x_\text{ajuste}$, [vea](a.ipynb) {MAP}", []),
        (r"%1 de 0,25: $x_\text{ajuste}$, [vea](a.ipynb) {MAP}", ["numbers"]),
        (r"%1 de 0.25: $y_\text{ajuste}$, [vea](a.ipynb) {MAP}", ["formulas"]),
        (r"%1 de 0.25: $x_\text{ajuste}$, [vea](b.ipynb) {MAP}", ["links"]),
        (r"%2 de 0.25: $x_\text{ajuste}$, [vea](a.ipynb) {MAP}", ["placeholders"]),
        (r"%1 de 0.25: $x_\text{ajuste}$, [vea](a.ipynb) {moda}", ["placeholders"]),
    ],
)
def test_a_planted_difference_is_found(translation, kinds):
    assert differences(r"%1 of 0.25: $x_\text{fit}$, [see](a.ipynb) {MAP}", translation) == kinds


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ENGLISH)
def test_a_catalogue(name, language):
    messages = [message for message in read(COURSE / catalogue_of(name, language)) if message.id]
    assert {m.id for m in messages} == set(ENGLISH[name]), f"run: bayesnb translate {language}"
    assert [m.id for m in messages if not m.string or m.fuzzy] == []
    assert [m.id for m in messages if PLACE.search(m.id) and HAS_PLACES not in m.flags] == []
    assert [(kinds, m.string) for m in messages if (kinds := differences(m.id, m.string))] == []
