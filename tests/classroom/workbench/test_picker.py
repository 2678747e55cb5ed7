import base64

import holoviews as hv
import numpy as np

import bayesnb
from bayesnb.classroom import Axes, DataPicker, Explorer, Following, Slider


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
