"""A student's own data: paste or upload it, pick a column, and rebuild an explorer on it."""

import base64
from collections.abc import Callable, Mapping
from contextlib import suppress
from html import escape
from typing import Any

import numpy as np
import panel as pn

from ...numerics.checks import Array
from ...tables.reader import MOST_BYTES, Table, open_tables, pasted_table, require_size
from ..board import Board, Event, Json
from ..explorer.controls import Control
from ..explorer.frame import Explorer

DECIMALS = {"as in the data": None, "point": ".", "comma": ","}
MOST_PASTED, MOST_LISTED = 1_000_000, 500


class DataPicker(Board):
    """`data` is the chosen column without its missing values, or None while there is a problem."""

    def __init__(self, sample: str, controls: Mapping[str, Any]) -> None:
        super().__init__()
        self.sample = sample
        self.controls = {name: Control(name, widget) for name, widget in controls.items()}
        self.followers: list[Callable[[], None]] = []
        self.data: Array | None = None
        self.column, self.decimal, self.file_name, self.status = 0, "as in the data", "", ""
        self._columns: list[tuple[Table, int, int, str]] = []
        self._received = bytearray()
        self.handle({"action": "paste", "value": sample})

    @property
    def heading(self) -> str:
        return self._columns[self.column][3]

    @property
    def loading_code(self) -> str:
        """Python that gives `data` again."""
        if not self.file_name:
            data = np.asarray(self.data)
            if len(data) > MOST_LISTED:
                return "data = picker.data  # too many to list: run this in the notebook"
            return f"data = {data.tolist()}"
        sheet = self._columns[self.column][0].name
        options = {"decimal": DECIMALS[self.decimal], "sheet": sheet}
        extra = "".join(f", {name}={value!r}" for name, value in options.items() if value)
        return (
            f"data = bayesnb.read_column({self.file_name!r}, {self.heading!r}{extra})\n"
            "data = data[~np.isnan(data)]"
        )

    def page(self) -> Json:
        decimals = "".join(f"<option>{name}</option>" for name in DECIMALS)
        controls = "".join(control.html() for control in self.controls.values())
        html = f"""<div class="picker"><textarea data-action="paste" maxlength="{MOST_PASTED + 1}"
              aria-label="Paste numbers"
              placeholder="Paste numbers here">{escape(self.sample)}</textarea><div>
            <div class="row live-only">Paste on the left and click outside the box, or upload:
              <input type="file" aria-label="Upload a file" data-action="upload"
                data-limit="{MOST_BYTES}" accept=".csv,.tsv,.txt,.xlsx"></div>
            <div class="row"><label>Column <select data-action="column" data-field="column"
              data-slot="columns"></select></label>
              <label>Decimal mark <select data-action="decimal">{decimals}</select></label></div>
            {controls}</div></div><p role="status" data-slot="status"></p>"""
        return {"html": html, "figures": []}

    def state(self) -> Json:
        several = len({id(table) for table, *_ in self._columns}) > 1
        options = "".join(
            f'<option value="{i}">{escape(f"{table.name}: " * several + name)}</option>'
            for i, (table, _, _, name) in enumerate(self._columns)
        )
        kind = "problem" if self.data is None else ""
        status = f'<b class="{kind}">{escape(self.status)}</b>'
        fields: Json = {"column": self.column}
        for control in self.controls.values():
            fields |= control.fields()
        return {"slots": {"columns": options, "status": status}, "fields": fields}

    def handle(self, event: Event) -> None:
        try:
            match event["action"]:
                case "slide":
                    control = self.controls[event["name"]]
                    control.widget.value = control.stops[int(event["value"])]
                case "upload" if not self._receive(event):
                    return
                case "paste":
                    self._columns = []
                    if len(event["value"]) > MOST_PASTED:
                        raise ValueError("that is too much to paste, so upload it as a file")
                    self._open([pasted_table(event["value"])], "")
                case "column" if self._columns:
                    self.column = int(event["value"])
                    self._read()
                case "decimal":
                    self.decimal = event["value"]
                    self._read()
        except ValueError as error:
            self.data, self.status = None, f"Cannot read the data: {error}."
        for follower in self.followers:
            follower()

    def _receive(self, piece: Event) -> bool:
        """Take one piece of an upload, and open the file if it was the last."""
        self._columns = []
        require_size(piece["size"])
        self._received[piece["start"] :] = base64.b64decode(piece["value"])
        if len(self._received) < piece["size"]:
            self.status = f"Uploading: {len(self._received) / piece['size']:.0%}"
            return False
        content, self._received = bytes(self._received), bytearray()
        self._open(open_tables(content), piece["name"])
        return True

    def _open(self, tables: list[Table], file_name: str) -> None:
        self.file_name = file_name
        for table in tables:
            line, names = table.headings()
            self._columns += [(table, line, index, name) for index, name in enumerate(names)]
        useful = [table.has_measurements(line, at) for table, line, at, _ in self._columns]
        self.column = useful.index(True) if any(useful) else 0
        self._read()

    def _read(self) -> None:
        if not self._columns:
            raise ValueError("there are no numbers yet")
        table, header_line, index, name = self._columns[self.column]
        values = table.numbers(header_line, index, DECIMALS[self.decimal])
        self.data = values[~np.isnan(values)]
        source = f"{self.file_name or 'Pasted data'}, {name}"
        self.status = f"{source}: {len(self.data)} used, {len(values) - len(self.data)} missing"
        if not header_line and len(self._columns) > 1 and not self.file_name:
            self.status += f". Read as {len(self._columns)} columns: put one list on one line."


class Following(Board):
    """The picker, above the explorer that `build(data, **choices)` makes anew for each change."""

    def __init__(self, picker: DataPicker, build: Callable[..., Explorer]) -> None:
        super().__init__()
        self.picker, self.build = picker, build
        self.explorer: Explorer | None = None
        self.problem = ""
        self._last: tuple[Any, Explorer] | None = None
        picker.followers.append(self._rebuild)
        self._rebuild()

    def raise_fault(self) -> None:
        if self.explorer:
            self.explorer.raise_fault()

    def __panel__(self) -> Any:
        return pn.Column(self.picker, super().__panel__(), sizing_mode="stretch_width")

    def page(self) -> Json:
        if self.explorer:
            return self.explorer.page()
        return {"html": f'<p class="problem">{escape(self.problem)}</p>', "figures": []}

    def state(self) -> Json:
        return self.explorer.state() if self.explorer else {"slots": {}, "fields": {}}

    def handle(self, event: Event) -> None:
        if self.explorer:
            self.explorer.handle(event)

    def _rebuild(self) -> None:
        self.explorer, self.problem = None, "The analysis appears here once the data can be read."
        choices = {name: control.widget.value for name, control in self.picker.controls.items()}
        if self.picker.data is not None:
            try:
                self.explorer = self.build(self.picker.data, **choices)
            except (ValueError, ArithmeticError) as error:
                self.problem = f"This model cannot take these data, so try another: {error}."
        if self.explorer:
            self._keep_settings((choices, self.picker.heading), self.explorer)
        self.refresh(new_page=True)

    def _keep_settings(self, subject: Any, explorer: Explorer) -> None:
        """Mending a value in the data must not undo the prior that the student has set."""
        if self._last and self._last[0] == subject:
            before = self._last[1]
            for name, value in before.values.items():
                if value != before.opening[name]:
                    with suppress(ValueError):
                        explorer.set(**{name: value})
        self._last = subject, explorer
