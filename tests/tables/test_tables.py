"""One table, saved in the many ways that spreadsheets and people save it."""

import json
import tracemalloc
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from bayesnb import read_column
from bayesnb.tables import reader
from bayesnb.tables.choices import Doubt

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
REFUSED = {
    "total, then a note": "line 5 may be a summary row",
    "total with no label": "line 6 may be a summary row",
    "a typo in a column with no heading": "line 2: '5.1x' is not a number",
    "spaces and no heading": "line 1 could be split in more than one way",
    "row names and an empty last column": "line 2 has 3 cells",
    "an unquoted thousands comma": "line 3 has 4 cells",
    "one comma among points": "line 3: '2,498' could be thousands",
    "ditto marks": 'line 3: a " joins',
    '"no" among measurements': "line 3: 'no' stands among measurements",
    "a formula with no stored value": "line 3: .*a formula with no stored value",
}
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
        ("id;x\n1;1.5\n2;2,5\n3;3,5\n", "line 3: '2,5' does not use the decimal mark"),
        ("id,x\n1,4,8\n2,5,1\n", "line 2 has 3 cells"),
        ("id,x\n1,2\n2,3\nTotal,5\n", "line 4 may be a summary row"),
        ("n,x\nAna,165\nBo,180\nCy Lee,about 170", "line 4: 'about 170' is not a number"),
        ("x\n4\n5\n=2*3 and so on", "line 4: "),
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
    with pytest.raises(ValueError, match=r"sheet 'other' is not in the file; it has \['Sheet'"):
        read_column(file, "mass", sheet="other")
    assert read_column(file, "mass", sheet="again").tolist() == [4.5]

    file.write_bytes(file.read_bytes()[:300])
    with pytest.raises(ValueError, match="not a readable xlsx"):
        read_column(file, "mass")


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(reader.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="over 100 MB"):
        read_column(tmp_path / "big.csv", "x")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_cases(tmp_path, case):
    if "sheet" in case:
        book = openpyxl.Workbook()
        for row in case["sheet"]:
            book.active.append(row)
        book.save(file := tmp_path / "data.xlsx")
    else:
        (file := tmp_path / "data.csv").write_bytes(
            case["text"].encode(case.get("encoding", "utf-8"))
        )
    if refusal := REFUSED.get(case["name"]):
        assert case["may_refuse"]
        with pytest.raises(ValueError, match=refusal):
            read_column(file, case["column"])
    else:
        np.testing.assert_array_equal(
            read_column(file, case["column"]), np.array(case["expect"], float)
        )


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("id,x\n1,1\n2,2\n3,4\n4,7", [1, 2, 4, 7]),
        ("site,x\na,10\nb,20\nc,30\nd,60", [10, 20, 30, 60]),
        ("id,name,x\n1,Ana,10\n2,Luis,20\n3,Marta,30\n4,Di,60", [10, 20, 30, 60]),
        ("name,x\nAna,2\nLuis,3\nMarta,5", [2, 3, 5]),
        ("x\n1\n2\n3\n6", [1, 2, 3, 6]),
        ("x\n0\n1\n1\n\n0\n1", [0, 1, 1, 0, 1]),
        (
            "name,x\nAna,171.2\nLuis,165.5\nMarta,180.1\nMedia,172.27\nDE,7.36",
            [171.2, 165.5, 180.1],
        ),
        ("id,x\n1,4.5\n2,5.1\n3,6.3\n\nResumen\n合計,15.9\nn,3\nFuente: INE", [4.5, 5.1, 6.3]),
        ("id,x,,,\n1,4.5,,mean,4.8\n2,5.1,,sd,0.4\n,,,n,2\n,,,max,5.1", [4.5, 5.1]),
        ("id,x\n1,4.5,,mean,4.8\n2,5.1", [4.5, 5.1]),
        ("Year,2024\n\nname,x\nAna,4\nLuis,5", [4, 5]),
        ("  id     x\n   1   4.5 \n  10  12.5", [4.5, 12.5]),
        ('id,note,x\n1,"two\nlines, here",4\n2,5\' 11",5', [4, 5]),
        ("No,x\n1,Sí\n2,NO\n3,true", [1, 0, 1]),
        ("x\n1 200\n950\n3 000", [1200, 950, 3000]),
        ("x\n4.8\n5.1\nMeasured by the class", [4.8, 5.1]),
        ('"Survey","B"\n\n"x"\n"1,5"\n"2,5"', [1.5, 2.5]),
        ("x\n1.712E+02\n1.655E+02", [171.2, 165.5]),
        ("t,x\ns,g\n1,4.1\n2,5.2", [4.1, 5.2]),
        ('"x" "y"\n"1" 4.2 7\n"2" 5.1 8', [4.2, 5.1]),
        ("x,y\n4,1\n6,2\n8,3\n6,", [4, 6, 8, 6]),
        ("id,x\n1,1.234\n2,5.678", [1.234, 5.678]),
    ],
)
def test_read_without_asking(read, text, values):
    assert read(text, "x") == values


@pytest.mark.parametrize(
    ("text", "column", "choice", "values"),
    [
        ("x\n3.750\n3.800", "x", dict(decimal=","), [3750, 3800]),
        ("4,8\n5,1", "column 1", dict(separator=""), [4.8, 5.1]),
        ("    x\n1 420\n2 510\n3 630", "x", dict(separator=" "), [420, 510, 630]),
        ("n,x\nAna,171\nLuis,165\nMarta,180\nJon,176\nAverage,173", "x", dict(last_row=2), [171]),
        ("n,x\nAna,171\nLuis,165\nMarta,180\nMin,165\nMax,180", "x", dict(last_row=2), [171]),
        ("n,x\nAna,1\nLuis,0\nMarta,1\nJon,1\nTotal,3", "x", dict(last_row=3), [1, 0]),
        ("n,x\nAna,4\nLuis,6\nMarta,7\nJon,9\n\nQ1,5.5\nQ3,7.5", "x", dict(last_row=3), [4, 6]),
        ("x\n1\n0\n1\n1\n0\n1\n1\n0\n1\n0\n6", "x", dict(last_row=3), [1, 0]),
        ("id,x\nMean,5.2\n1,4.1\n2,5.2\n3,6.0\n4,5.5", "x", dict(heading_row=2), None),
        ("id,x\n1,.412\n2,.398\n3,.455\n4,.431\nblank,.024", "x", dict(last_row=2), [0.412]),
        ("4,8\n5,1", "column 1", dict(separator=","), [4, 5]),
        ("id,x,note\n1,950\n2,1,200", "x", dict(separator=","), [950, 1]),
        ("id,x\n1,4.5,\n2,5.5,", "x", dict(separator=","), [4.5, 5.5]),
        ("4.8x\n5.1\n5.3", "column 1", dict(heading_row=1), None),
        ("Year,2024\nname,x\nAna,4", "x", dict(heading_row=2), [4]),
        ("land,2020,2021\nChile,1,2\nPerú,3,4", "column 2", dict(heading_row=0), [2020, 1, 3]),
        ("x\n171.2\n165.5\n180.1\n516.8", "x", dict(last_row=4), [171.2, 165.5, 180.1]),
        ("who,x\nMen,12\nWomen,15\nTotal,27", "x", dict(last_row=4), [12, 15, 27]),
        ("id,x\n1,4\n2,9\n3,5\nQ1,4.5", "x", dict(last_row=4), [4, 9, 5]),
        ("id,x\np1,4\np2,9\np3,5\nSource: INE, 2024", "x", dict(last_row=4), [4, 9, 5]),
        ("who,x\nAll,51\nAna,12\nLuis,17\nMarta,22", "x", dict(heading_row=1), [51, 12, 17, 22]),
        ("who,x\nAna,12\nLuis,17\nSum,29\nMarta,22\nDi,8\nSum,30", "x", dict(last_row=3), [12, 17]),
    ],
)
def test_the_reader_asks_and_a_choice_settles_it(read, text, column, choice, values):
    with pytest.raises(Doubt, match=rf"line \d.*: give {next(iter(choice))}="):
        read(text, column)
    if values:
        assert read(text, column, **choice) == values


@pytest.mark.parametrize(
    "choice",
    [
        dict(heading_row=-1),
        dict(heading_row="1"),
        dict(last_row=2.5),
        dict(heading_row=3, last_row=2),
        dict(separator="x"),
        dict(decimal="comma"),
    ],
)
def test_a_bad_choice_is_named(read, choice):
    with pytest.raises(ValueError, match=f"^{list(choice)[-1]} must be"):
        read(CLEAN, **choice)


@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        ("7,a,", [np.nan]),
        (",,", []),
        ('7,"a,\nb",2.5', [2.5]),
        ('"7","a","2.5"', [2.5]),
        ("7,a,no", "line 20002: 'no' stands among"),
        ("7,a,2,5\n7,a", "line 20002 has 4 cells"),
        ("7,a,0.000000000000000000001234567", [1.234567e-21]),
        ("7,a,0.30000000000000004", [0.1 + 0.2]),
        ('7,"a, b",2.5', [2.5]),
        ("7,a,True", "line 20002: 'True' stands among"),
        ("7,a,inf", "line 20002: "),
        ('7,a,"2,498"', "line 20002: '2,498' could be thousands"),
        ("7,a,1_0", "line 20002: '1_0' is not a number"),
    ],
)
def test_the_middle_of_a_large_file_obeys_the_same_rules(read, row, outcome):
    half = "7,a,1.5\n" * 20_000
    text = f"id,site,x\n{half}{row}\n{half}"
    if isinstance(outcome, str):
        with pytest.raises(ValueError, match=outcome):
            read(text, "x")
    else:
        np.testing.assert_array_equal(read(text, "x"), [1.5] * 20_000 + outcome + [1.5] * 20_000)


def test_a_point_in_the_middle_of_a_large_file_of_commas(read):
    half = "7;1,5\n" * 20_000
    with pytest.raises(ValueError, match="line 20002: '2.5' does not use the decimal mark"):
        read(f"id;x\n{half}7;2.5\n{half}", "x")


def test_memory_stays_within_ten_times_the_file(tmp_path):
    (file := tmp_path / "bits.csv").write_text("x\n" + "1\n0\n" * 500_000)
    read_column(file, "x")  # Imports take memory too.
    tracemalloc.start()
    assert len(read_column(file, "x")) == 10**6
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * file.stat().st_size
