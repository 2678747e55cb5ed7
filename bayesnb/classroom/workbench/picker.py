"""A student's own data: paste or upload it, see how it was read, and have it kept."""

import base64
import hashlib
from collections.abc import Callable, Mapping
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

from ...languages import tr
from ...numerics.checks import Array
from ...tables.choices import Choices, Doubt
from ...tables.reader import require_size
from ..board import Board
from ..explorer.controls import Control
from ..links import Event, Json
from ..own_files import own_folder
from .form import MOST_PASTED, chosen, form_html, form_state, question
from .groups import Comparison, Sample
from .selection import Selection
from .store import Store

MOST_LISTED = 500


class DataPicker(Board):
    """`data` is the chosen column without its missing values, or None while there is a problem.

    The work is kept in my_data/NAME. Without a `name`, the sample stands in for one.
    """

    def __init__(self, sample: str, controls: Mapping[str, Any], name: str = "") -> None:
        super().__init__()
        self.sample, self.compares = sample, False
        self.controls = {name: Control(name, widget) for name, widget in controls.items()}
        self.followers: list[Callable[[], None]] = []
        name = name or hashlib.sha256(sample.encode()).hexdigest()[:8]
        self.store = Store(own_folder(Path.cwd(), "my_data") / name)
        self.selection: Selection | None = None
        self._opening = {name: control.position for name, control in self.controls.items()}
        self._received, self._pasted, self._problem, self._clearing = bytearray(), "", "", False
        self._name_before, self._copy = "", Path()
        self.settings = self.store.read("settings")
        self._restore()

    @property
    def data(self) -> Array | None:
        return self.selection.data if self.selection else None

    @property
    def samples(self) -> list[Sample]:
        return self.selection.samples if self.selection else []

    @property
    def heading(self) -> str:
        return self.selection.place.name if self.selection and self.selection.place else ""

    @property
    def choices(self) -> Json:
        return {name: control.widget.value for name, control in self.controls.items()}

    @property
    def origin(self) -> str:
        name = self.selection.file_name if self.selection else ""
        return name or (tr("The sample") if self._pasted == self.sample else tr("Pasted data"))

    @property
    def status(self) -> str:
        if self._problem or not (selection := self.selection):
            return self._problem
        if isinstance(selection.problem, Doubt):
            return question(selection.problem)
        if selection.data is None:
            return tr("Cannot read the data: {}.", selection.problem)
        counts = ". ".join(sample.counts for sample in self.samples)
        if selection.unlabelled:
            counts += tr(". Rows with no group: {}", selection.unlabelled)
        if len(selection.places) > 1 and not selection.places[0].heading:
            counts += tr(". Read as {} columns", len(selection.places))
        return f"{self.origin}, {counts}"

    @property
    def loading_code(self) -> str:
        """Python that gives `data` again or, in a comparison, `a` and `b`."""
        return self.code_to_load(MOST_LISTED)

    def code_to_load(self, most_listed: float) -> str:
        names = ["a", "b"] if len(self.samples) > 1 else ["data"]
        pairs = zip(names, self.samples, strict=False)
        return "\n".join(self._loading(name, sample, most_listed) for name, sample in pairs)

    def _loading(self, name: str, sample: Sample, most_listed: float) -> str:
        if not (file := self.selection and self.selection.file_name):
            if len(sample.data) <= most_listed:
                return f"{name} = {sample.data.tolist()}"
            file = Path("my_data", *self._copy.parts[-2:]).as_posix()
        options = "".join(f", {option}={value!r}" for option, value in sample.options.items())
        return (
            f"{name} = bayesnb.read_column({file!r}, {sample.column!r}{options})\n"
            f"{name} = {name}[~np.isnan({name})]"
        )

    def keep_settings(self, subject: str, values: Json) -> None:
        """The sliders of an explorer that follows these data."""
        self.settings[subject] = values
        self.store.write("settings", self.store.read("settings") | {subject: values})

    def page(self) -> Json:
        controls = "".join(control.html() for control in self.controls.values())
        return {"html": form_html(controls, self.compares), "figures": []}

    def state(self) -> Json:
        kind = "" if self.data is not None and not self._problem else "problem"
        status = f'<b class="{kind}">{escape(self.status)}</b>'
        slots, fields = form_state(self.selection)
        slots["status"] = f'{status} <span class="problem">{escape(self.store.notice)}</span>'
        if self._clearing:
            slots["clear"] = (
                f'<button type="button" data-action="clear">{tr("Yes, delete them")}</button>'
            )
        for control in self.controls.values():
            fields |= control.fields(control.widget.value)
        return {"slots": slots, "fields": fields | {"pasted": self._pasted}}

    def handle(self, event: Event) -> None:
        self._clearing = event["action"] == "ask to clear"
        if self._clearing:
            return
        self._problem = "" if self.selection else self._problem
        try:
            self._act(event)
        except ValueError as error:
            self._problem = tr("Cannot read the data: {}.", error)
        for follower in self.followers:
            follower()

    def _act(self, event: Event) -> None:
        match event["action"], self.selection:
            case "paste", _:
                self._paste(event["value"])
            case "upload", _:
                self._receive(event)
            case "column", Selection() as selection:
                selection.read(int(event["value"]))
            case "choose", Selection() as selection:
                selection.choose(**{event["name"]: chosen(event["name"], event["value"])})
            case "compare", Selection() as selection:
                selection.compare(**{event["name"]: event["value"]})
            case "slide" | "type", _:
                control, value = self.controls[event["name"]], event["value"]
                typed = event["action"] == "type"
                control.widget.value = control.typed(value) if typed else control.stops[int(value)]
                self.store.write("controls", self.choices)
                return
            case "clear", _:
                self.store.clear()
                self.settings = {}
                for name, control in self.controls.items():
                    control.widget.value = control.stops[self._opening[name]]
                self._paste(self.sample)
                return
        self._save()

    def _paste(self, text: str) -> None:
        name, self.selection, self._pasted = self.heading, None, text[:MOST_PASTED]
        if len(text) > MOST_PASTED:
            raise ValueError(tr("that is too much to paste, so upload it as a file"))
        if not text.strip():
            raise ValueError(tr("there are no numbers yet"))
        self._open(Selection.of_paste(text), name)

    def _receive(self, piece: Event) -> None:
        """Take one piece of an upload, and open the file if it was the last."""
        if piece["start"] == 0:
            self._name_before, self.selection, self._pasted = self.heading, None, ""
        require_size(piece["size"])
        self._received[piece["start"] :] = base64.b64decode(piece["value"])
        if len(self._received) < piece["size"]:
            self._problem = tr("Uploading: {:.0%}", len(self._received) / piece["size"])
            return
        content, self._received = bytes(self._received), bytearray()
        self._open(Selection(content, piece["name"]), self._name_before)

    def _open(self, selection: Selection, name: str = "", position: int | None = None) -> None:
        selection.read(position, name)
        self.selection, self._problem = selection, ""
        self._copy = self.store.copy_of(selection.content)

    def _save(self) -> None:
        """The choices are saved with their data, so that they can never meet another file."""
        if (selection := self.selection) and selection.places:
            saved: Json = {"file": selection.file_name, "pasted": selection.pasted}
            saved |= {"choices": asdict(selection.choices), "column": selection.position}
            saved["comparison"] = selection.comparison._asdict()
            self.store.write_with_copy("data", saved, self._copy, selection.content)

    def _restore(self) -> None:
        for name, value in self.store.read("controls").items():
            if name in self.controls and value in self.controls[name].stops:
                self.controls[name].widget.value = value
        if saved := self.store.read("data"):
            try:
                content = (self.store.folder / Path(saved["copy"]).name).read_bytes()
                if self.store.copy_of(content).name != saved["copy"]:
                    raise ValueError("the copy has changed")
                selection = Selection(content, saved["file"], saved["pasted"])
                selection.choices, self._pasted = Choices(**saved["choices"]), saved["pasted"]
                selection.comparison = Comparison(**saved["comparison"])
                return self._open(selection, position=saved["column"])
            except (OSError, ValueError, KeyError, TypeError):
                self.store.set_aside("data")
        self._paste(self.sample)
