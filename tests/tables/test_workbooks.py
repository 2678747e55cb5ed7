"""Workbooks, whole and damaged. libreoffice/ holds one made-up table, as Calc saved it."""

import io
import random
import re
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from bayesnb import read_column

SAVED = Path(__file__).with_name("libreoffice")
HEIGHTS = [171.2, 165.5, 180.1, 158.9, np.nan, 175.4, 166.3]
MASSES = [3750, 950, 4200, 3800, 1250, 3300, 2900]


def edited(name, part, old, new):
    """A copy of a saved workbook, with one change to one of its parts."""
    source = zipfile.ZipFile(SAVED / name)
    with zipfile.ZipFile(name, "w") as copy:
        for item in source.namelist():
            content = source.read(item)
            if item.endswith(part):
                content, changes = re.subn(old, new, content, count=1, flags=re.DOTALL)
                assert changes
            copy.writestr(item, content)
    return name


@pytest.mark.parametrize("file", sorted(SAVED.iterdir()), ids=lambda file: file.name)
def test_as_libreoffice_saves_it(file):
    np.testing.assert_array_equal(read_column(file, "altura"), HEIGHTS)
    assert read_column(file, "masa").tolist() == MASSES
    assert read_column(file, "fuma").tolist() == [1, 0, 0, 1, 0, 0, 1]
    with pytest.raises(ValueError, match="line 4: '2026-03-09.* is not a number"):
        read_column(file, "fecha")


def test_an_empty_fill_style():
    file = edited("class.xlsx", "styles.xml", b"<fill>.*?</fill>", b"<fill/>")
    np.testing.assert_array_equal(read_column(file, "altura"), HEIGHTS)


@pytest.mark.parametrize(
    ("name", "part", "old", "new", "cause"),
    [
        ("class.xlsx", "sheet1.xml", b'<row r="8".*', b"", "not a readable"),
        ("class.ods", "content.xml", b"Tom.*", b"", "not a readable"),
        ("class.xlsx", "sheet1.xml", b"<v>165.5</v>", b"<f>1+1</f>", "line 5: .*no stored value"),
        ("class.xlsx", "sheet1.xml", b'r="A14"', b'r="XFD1048576"', "spans over"),
        ("class.ods", "content.xml", b'office:value-type="float" office:value="165.5".*?>',
         b'table:formula="of:=1+1">', "no stored value"),
    ],
)  # fmt: skip
def test_what_calamine_would_pass_over(name, part, old, new, cause):
    with pytest.raises(ValueError, match=cause):
        read_column(edited(name, part, old, new), "altura")


def test_a_zero_that_stands_in_for_a_formulas_value():
    book = openpyxl.Workbook()
    for row in [["x"], [2], ["=A2*2"], [6]]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile("zero.xlsx", "w") as copy:
        for item in source.namelist():
            copy.writestr(item, re.sub(b"<v ?/>|<v></v>", b"<v>0</v>", source.read(item)))
    with pytest.raises(ValueError, match="line 3: .*no stored value"):
        read_column("zero.xlsx", "x")


@pytest.mark.parametrize("name", ["class.xlsx", "class.ods", "class.xls"])
def test_damage_anywhere_gives_the_values_or_a_message(name):
    rng, whole, refused = random.Random(0), (SAVED / name).read_bytes(), 0
    for _ in range(60):
        at = rng.randrange(8, len(whole))
        Path(name).write_bytes(rng.choice([whole[:at], whole[:at] + b"\xff" * 4 + whole[at + 4 :]]))
        try:
            values = read_column(name, "altura")
        except ValueError:
            refused += 1
            continue
        if name != "class.xls":  # It has no checksum, so a changed number cannot be known.
            np.testing.assert_array_equal(values, HEIGHTS)
    assert refused > 10
