"""The form in which a student gives their name and id."""

from html import escape

from ...languages import tr
from ..links import Json
from .answers import Answers
from .student import LONGEST, Student


def form_html(student: Student | None) -> str:
    def box(label: str, name: str, value: str) -> str:
        return f"""<label>{label} <input type="text" name="{name}" value="{escape(value)}"
            data-action="edit" maxlength="{LONGEST}" size="18"></label>"""

    name, number = (student.name, student.id) if student else ("", "")
    boxes = box(tr("Name"), "name", name) + box(tr("Student id"), "id", number)
    return f"""<div class="row actions">{boxes}
        <button class="main" data-action="sign">{tr("Save")}</button></div>
        <p class="problem" role="alert" data-slot="unsigned"></p>"""


def sign(answers: Answers, form: Json) -> str:
    """What is wrong with the form, if anything."""
    try:
        answers.sign(Student.typed(form.get("name"), form.get("id")))
    except ValueError:
        return tr("Give both your name and your id.")
    return ""
