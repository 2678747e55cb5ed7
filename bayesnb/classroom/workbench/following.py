"""An explorer that is built anew for each change of the data, and keeps the prior that was set."""

import json
from collections.abc import Callable
from contextlib import suppress
from html import escape

from ...languages import phrase, tr
from ..board import Board
from ..explorer.frame import Explorer
from ..links import Event, Json
from .picker import DataPicker

WAITING = phrase("The analysis appears here once the data can be read.")


class Following(Board):
    """The picker, above the explorer that `build(data, **choices)` makes.

    Sliders follow the data until one of them is set. From then on all of them are kept, for that
    column and those choices, until Reset.
    """

    def __init__(self, picker: DataPicker, build: Callable[..., Explorer]) -> None:
        super().__init__()
        self.picker, self.build = picker, build
        self.explorer: Explorer | None = None
        self.problem = ""
        picker.followers.append(self._rebuild)
        self._rebuild()

    @property
    def kept(self) -> Json:
        """What the student has set for this column and these choices."""
        return self.picker.settings.get(self._subject, {})

    def raise_fault(self) -> None:
        if self.explorer:
            self.explorer.raise_fault()

    def html(self) -> str:
        return self.picker.html() + super().html()

    def page(self) -> Json:
        if self.explorer:
            return self.explorer.page()
        return {"html": f'<p class="problem">{escape(self.problem)}</p>', "figures": []}

    def state(self) -> Json:
        return self.explorer.state() if self.explorer else {"slots": {}, "fields": {}}

    def state_if(self, name: str, position: int) -> Json | None:
        return self.explorer.state_if(name, position) if self.explorer else None

    def handle(self, event: Event) -> Json | None:
        if not self.explorer:
            return None
        file = self.explorer.handle(event)
        if event["action"] == "reset":
            self._keep({})
        elif event["action"] == "type" and not self.explorer.problem:
            self._keep(self.explorer.values)  # Typing the opening value sets it too.
        return file

    def _rebuild(self) -> None:
        self.explorer, self.problem = None, tr(WAITING)
        choices, names = self.picker.choices, sorted(sample.name for sample in self.picker.samples)
        subject = [self.picker.heading, choices, *(names if len(names) > 1 else [])]
        self._subject = json.dumps(subject, default=str, ensure_ascii=False)
        if self.picker.data is not None:
            try:
                self.explorer = self.build(self.picker.data, **choices)
            except (ValueError, ArithmeticError) as error:
                self.problem = tr("This model cannot take these data, so try another: {}.", error)
        if explorer := self.explorer:
            for name, value in self.kept.items():
                with suppress(ValueError):  # Such as a category that these data do not have.
                    explorer.set(**{name: value})
            for control in explorer.controls.values():
                control.widget.param.watch(lambda _: self._keep(explorer.values), "value")
        self.refresh(new_page=True)

    def _keep(self, values: Json) -> None:
        self.picker.keep_settings(self._subject, values)
