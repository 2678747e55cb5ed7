import base64
import re

import holoviews as hv
import numpy as np
import pytest

import bayesnb
from bayesnb.classroom import Axes, DataPicker, Explorer, Following, Slider, Workbench


def upload(picker, name, content, piece=10):
    for start in range(0, len(content), piece):
        value = base64.b64encode(content[start : start + piece]).decode()
        event = {"name": name, "size": len(content), "start": start, "value": value}
        picker.handle({"action": "upload"} | event)


def test_an_upload_opens_on_its_measurements_and_its_code_reads_them_again(tmp_path, monkeypatch):
    name, content = "it's.csv", b"id;<b>it's</b>\n1;4,8\n2;\n3;5,1\n"
    picker = DataPicker("1 2", {})
    upload(picker, name, content)
    assert picker.data.tolist() == [4.8, 5.1]
    assert picker.status.endswith("2 used, 1 missing")
    assert "<b>it" not in str(picker.state()["slots"])

    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content)
    exec(picker.loading_code, names := {"bayesnb": bayesnb, "np": np})
    assert names["data"].tolist() == [4.8, 5.1]


def test_an_upload_over_the_limit_is_refused_at_its_first_piece():
    picker = DataPicker("1 2", {})
    picker.handle({"action": "upload", "name": "a", "size": 10**9, "start": 0, "value": ""})
    assert picker.data is None
    assert "over 100 MB" in picker.status


def test_a_block_of_numbers_is_not_silently_cut_to_one_column():
    assert "Read as 4 columns" in DataPicker("1,0,1,1\n0,1,1,0", {}).status


def test_bad_data_hide_the_analysis_and_mending_them_keeps_the_prior():
    def build(data):
        def view(prior):
            return hv.Curve(data), {"n": len(data)}

        return Explorer(view, "", dict(prior=Slider("Prior", 0, 9, 1)), Axes())

    following = Following(picker := DataPicker("4 5", {}), build)
    following.explorer.set(prior=7)
    picker.handle({"action": "paste", "value": "4 5 six"})
    assert following.explorer is None
    assert "'six' is not a number" in picker.status
    picker.handle({"action": "paste", "value": "4 5 6"})
    assert (following.explorer.readouts, following.explorer.values) == ({"n": 3}, {"prior": 7})


HEIGHTS = b"name,height,age\nAna,171.2,20\nLuis,,31\nBo,165.5,24\nMarta,180.1,22\nSuma,516.8,97\n"


def choose(workbench, name, value):
    workbench.picker.handle({"action": "choose", "name": name, "value": value})


def model(workbench, position):
    workbench.picker.handle({"action": "slide", "name": "model", "value": position})


def fates(workbench):
    html = workbench.picker.state()["slots"]["preview"]
    return {text: fate for fate, text in re.findall('<td class="([a-z-]+)">([^<]*)', html)}


@pytest.mark.parametrize(
    "text",
    ["4.8, 5.1, 5.6", "4.8,5.1,5.6", "[4.8, 5.1, 5.6]", "4,8 5,1 5,6", "4,8; 5,1; 5,6",
     "4,8\n5,1\n5,6\n", "peso\n4,8\n5,1\n5,6", "4.8, 5.1,\n5.6", "4.8 5.1\n5.6",
     "4.8\t1\n5.1\t2\n5.6\t3", "4.8 1\n5.1 2\n5.6 3", "4.8, 1\n5.1, 2\n5.6, 3"],
)  # fmt: skip
def test_pasted_numbers(text):
    assert DataPicker(text, {}).data.tolist() == [4.8, 5.1, 5.6]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4.8\n5.1x\n5.3\n5.6\n5.7", "line 2: '5.1x' is not a number"),
        ("4.8x\n5.1\n5.3", "Line 1 could be the heading or data. Set Heading row to 1 or 0."),
        ("body mass\n3 750\n3 800", "Set Separator to spaces or none."),
        ("Mass, g\n4,8\n5,1", "Set Separator to comma or none."),
        ("12 151\n14\n15 170", "Set Separator"),
        ("1 200\n1 350\n980", "Set Separator"),
        ("country,2020\nSpain,4.4\nPeru,5.0", "Set Heading row to 1 or 0."),
        (",0\n0,4.2\n1,5.1\n2,6.3", "Set Heading row to 1 or 0."),
        ("student,1,2,3\nAna,4,5,3\nBo,2,4,4", "Set Heading row to 1 or 0."),
        ("Temperature,21.5\n\ntrial,time\n1,2.01\n2,2.05\n3,1.98", "Set Heading row to 3 or 0."),
        ("name,h\nAna,about 170\nBo,165\nCy,180", "Set Heading row to 1 or 2."),
        ("id,smokes\n1,Y\n2,N", "'Y' is not a number"),
    ],
)
def test_a_doubtful_paste_gives_no_data(text, words):
    picker = DataPicker(text, {})
    assert picker.data is None
    assert words in picker.status


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1\u00a0200\n1\u00a0350\n980", [1200, 1350, 980]),
        ("1 200; 1 350; 980", [1200, 1350, 980]),
        ("9.812, 9.795", [9.812, 9.795]),
        ("4.8, 5.1, NA,\n5.6, 4.4", [4.8, 5.1, 5.6, 4.4]),
        ("[1] 4.8 5.1\n[3] 4.4 4.9", [4.8, 5.1, 4.4, 4.9]),
        ("c(4.8, 5.1)", [4.8, 5.1]),
        ("1. 4.8\n2. 5.1\n3. 5.6", [4.8, 5.1, 5.6]),
    ],
)
def test_pasted_lists_lose_nothing(text, values):
    assert DataPicker(text, {}).data.tolist() == values


def test_a_forgotten_space_is_no_decimal_comma():
    (picker := DataPicker("1 2", {})).handle({"action": "paste", "value": "12, 15,17, 14"})
    assert picker.data is None and "'15,17' could be one number or two" in picker.status


def test_the_student_settles_a_doubt_and_sees_each_cells_fate(tmp_path):
    upload((workbench := Workbench("1 2")).picker, "class.csv", HEIGHTS)
    assert "Line 6 may be a summary row" in workbench.picker.status
    assert workbench.explorer is None and fates(workbench)["516.8"] == "unread"
    choose(workbench, "last_row", "five")
    assert "last_row must be a row number" in workbench.picker.status
    choose(workbench, "last_row", "5")
    assert workbench.picker.status == "class.csv, height: 3 used, 1 missing"
    found = fates(workbench)
    assert [found[text] for text in ("height", "171.2", "missing", "516.8")] == [
        "heading", "used", "missing", "left-out",
    ]  # fmt: skip
    (tmp_path / "class.csv").write_bytes(HEIGHTS)
    exec(workbench.explorer.readouts["In Python"], names := {})
    assert names["data"].tolist() == [171.2, 165.5, 180.1]


def test_a_choice_belongs_to_one_file():
    upload((workbench := Workbench("1 2")).picker, "a.csv", b"x\n1,234\n")
    choose(workbench, "decimal", "comma")
    assert workbench.picker.data.tolist() == [1.234]
    upload(workbench.picker, "b.csv", b"id,x\n1,1.234\n")
    assert workbench.picker.data.tolist() == [1.234]
    assert workbench.picker.state()["fields"]["decimal"] == ""


def test_a_damaged_upload_leaves_no_old_data_on_screen_and_loses_none():
    upload((workbench := Workbench("1 2")).picker, "a.csv", b"x\n4\n5\n")
    upload(workbench.picker, "b.xlsx", b"PK\x03\x04 torn")
    assert workbench.explorer is None and "preview" not in workbench.picker.state()["slots"]
    model(workbench, 1)
    assert "not a readable" in workbench.picker.status
    assert Workbench("1 2").picker.status.startswith("a.csv")


def test_data_choices_and_priors_come_back_until_they_are_cleared(tmp_path):
    workbench = Workbench("1 2")
    assert workbench.picker.status.startswith("The sample")
    assert list(tmp_path.iterdir()) == []
    upload(workbench.picker, "class.csv", HEIGHTS)
    choose(workbench, "last_row", "5")
    workbench.explorer.set(mu0=150)
    model(workbench, 1)
    workbench.explorer.set(mu0=160)
    workbench.picker.handle({"action": "column", "value": "2"})
    assert workbench.explorer.values["mu0"] < 50

    again = Workbench("1 2")
    assert again.picker.status == "class.csv, age: 4 used, 0 missing"
    again.picker.handle({"action": "column", "value": "1"})
    assert (again.explorer.title, again.explorer.values["mu0"]) == ("Normal, variance known", 160)
    model(again, 0)
    assert again.explorer.values["mu0"] == 150

    again.picker.handle({"action": "clear"})
    assert list(tmp_path.glob("my_data/*")) == []
    assert again.picker.status.startswith("The sample")


def test_a_typed_prior_stays_even_if_it_was_the_opening_value():
    workbench = Workbench("165 171 168 174")
    opening = workbench.explorer.values
    workbench.handle({"action": "type", "name": "mu0", "value": str(opening["mu0"])})
    workbench.picker.handle({"action": "paste", "value": "165 171 168 174 195 199 190"})
    assert workbench.explorer.values == opening != workbench.explorer.opening
    workbench.handle({"action": "reset"})
    assert Workbench("165 171 168 174").explorer.values == workbench.explorer.opening


def test_code_for_a_long_paste_reads_those_data_or_none():
    values = np.random.default_rng(0).normal(size=600).round(4).tolist()
    (workbench := Workbench("1 2")).picker.handle({"action": "paste", "value": str(values)})
    code = workbench.explorer.readouts["In Python"]
    exec(code, names := {})
    assert names["data"].tolist() == values
    workbench.picker.handle({"action": "paste", "value": "7 8"})
    with pytest.raises(FileNotFoundError):
        exec(code, {})


@pytest.mark.parametrize(
    "content", ["{", "[]", '{"format": 2}', '{"format": 1, "saved": {"a": 1}}']
)
def test_work_that_cannot_be_read_is_set_aside(tmp_path, content):
    upload(Workbench("1 2", "mine").picker, "a.csv", b"x\n4\n5\n")
    (tmp_path / "my_data/mine/data.json").write_text(content)
    picker = Workbench("1 2", "mine").picker
    picker.handle({"action": "paste", "value": "7 8"})
    (aside,) = tmp_path.glob("my_data/mine-unread-*")
    assert aside.name in picker.state()["slots"]["status"]
    assert (aside / "data.json").read_text() == content
    assert next(aside.glob("*.data")).read_bytes() == b"x\n4\n5\n"


def test_nowhere_to_keep_work_does_not_stop_the_analysis(tmp_path):
    (tmp_path / "my_data").write_text("")
    (workbench := Workbench("1 2")).picker.handle({"action": "paste", "value": "7 8"})
    workbench.explorer.set(mu0=3)
    workbench.picker.handle({"action": "paste", "value": "7 8 9"})
    assert workbench.explorer.values["mu0"] == 3
    assert "cannot be kept" in workbench.picker.state()["slots"]["status"]
