"""One table, saved in the many ways that spreadsheets and people save it."""

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesnb import read_column
from bayesnb.tables import reader as tables

MASSES = [4.8, 5.0, -5.65, 1234.5]
CLEAN = "id,site,mass é\n1,Río,4.8\n2,b,5\n3,c,-5.65\n4,d,1234.5\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
ONE_COLUMN = "mass é\n4,8\n5\n-5,65\n1234,5\n"
TEXTS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
    "semicolons": SEMICOLONS,
    "Excel's separator line": "sep=;\n" + SEMICOLONS,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "case and spaces": CLEAN.replace("mass é", "  MASS_É ").replace(",", ", "),
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "title": "Field work, spring\n\n" + CLEAN,
    "padded title": "Field work;;\nYear;2024;\n;;\n" + SEMICOLONS,
    "note below": CLEAN + "\nSource: our own scales\n",
    "thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "European thousands": SEMICOLONS.replace("1234", "1.234"),
    "quoted decimal commas": 'id,mass é\n1,"4,8"\n2,5\n3,"-5,65"\n4,"1234,5"\n',
    "one column": ONE_COLUMN.replace(",", "."),
    "one column of decimal commas": ONE_COLUMN,
    "one column, a comma in every row": ONE_COLUMN.replace("\n5\n", "\n5,0\n"),
    "one column under a title": "Field work, spring\n\n" + ONE_COLUMN.replace("\n5\n", "\n5,0\n"),
}


@pytest.fixture
def read(tmp_path):
    def read(text, column="mass é", encoding="utf-8", **options):
        (tmp_path / "data.csv").write_bytes(text.encode(encoding))
        return read_column(tmp_path / "data.csv", column, **options).tolist()

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("form", TEXTS)
def test_every_form_gives_the_clean_result(read, form, encoding):
    assert read(TEXTS[form], encoding=encoding) == MASSES


@given(
    values=st.lists(st.floats(-1e6, 1e6).map(lambda v: round(v, 2)), min_size=1, max_size=12),
    separator=st.sampled_from([";", "\t", ""]),
    mark=st.sampled_from(".,"),
)
def test_written_numbers_come_back(values, separator, mark):
    rows = [["id", "x"], *([str(i), f"{v:.2f}".replace(".", mark)] for i, v in enumerate(values))]
    text = "\n".join(separator.join(row) if separator else row[1] for row in rows)
    (table,) = tables.open_tables(text.encode())
    assert table.numbers(*table.find("x")[0]).tolist() == values


def test_two_columns_of_whole_numbers_are_not_decimals(read):
    assert read("a,b\n4,8\n5,1\n", "b") == [8, 1]


def test_missing_values_keep_their_place(read):
    assert np.isnan(read("id,x\n1,2\n2,\n3,NA\n4,5\n", "x")).tolist() == [False, True, True, False]
    np.testing.assert_array_equal(read("x\n2,5\nNA\n3,5\n", "x"), [2.5, np.nan, 3.5])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the file is empty"),
        ("a,b\n1,2\n", r"'x' is not in the file; it has \['a', 'b'\]"),
        ("x,x\n1,2\n", "appears 2 times"),
        ("x\n", "holds no numbers"),
        ("x\n1\n4.8 kg\n", "line 3: '4.8 kg' is not a number"),
        ("x\n1,234\n5,678\n", "could be thousands or a decimal"),
        ("id;x\n1;1.5\n2;2,5\n3;3,5\n", "line 2: '1.5' does not use the decimal mark"),
        ("id,x\n1,4,8\n2,5,1\n", "line 2 has 3 cells"),
        ("id,x\n1,2\n2,3\nTotal,5\n", "line 4 is a summary row"),
        ("x\n1e999\n", "too large"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, "x")


def test_the_decimal_mark_can_be_given(read):
    assert read("x\n1,234\n", "x", decimal=",") == [1.234]
    assert read("x\n1,234\n", "x", decimal=".") == [1234]


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Field work"], [], ["id", "Mass "], [1, 1.234], [], [2, 5], [3, None]]:
        book.active.append(row)
    book.save(file := tmp_path / "data.xlsx")
    np.testing.assert_array_equal(read_column(file, "mass"), [1.234, 5, np.nan])

    other = book.create_sheet("again")
    other.append(["mass"])
    other.append(["4,5"])
    book.save(file)
    with pytest.raises(ValueError, match="each of the sheets"):
        read_column(file, "mass")
    assert read_column(file, "mass", sheet="again").tolist() == [4.5]

    file.write_bytes(file.read_bytes()[:300])
    with pytest.raises(ValueError, match="not a readable xlsx"):
        read_column(file, "mass")


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(tables.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="over 100 MB"):
        read_column(tmp_path / "big.csv", "x")


@pytest.mark.parametrize(
    "text",
    [
        "4.8, 5.1, 5.6",
        "4.8,5.1,5.6",
        "[4.8, 5.1, 5.6]",
        "4,8 5,1 5,6",
        "4,8; 5,1; 5,6",
        "4,8\n5,1\n5,6\n",
        "peso\n4,8\n5,1\n5,6",
        "4.8, 5.1,\n5.6",
        "4.8 5.1\n5.6",
        "4.8\t1\n5.1\t2\n5.6\t3",
        "4.8 1\n5.1 2\n5.6 3",
        "4.8, 1\n5.1, 2\n5.6, 3",
    ],
)
def test_pasted_numbers(text):
    table = tables.pasted_table(text)
    assert table.numbers(table.headings()[0], 0).tolist() == [4.8, 5.1, 5.6]
