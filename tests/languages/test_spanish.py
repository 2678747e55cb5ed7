import csv
import json
import os
from pathlib import Path

import nbformat
import pytest
from english import english_in
from simulated_class import check, download, lesson_at, press

from bayesnb import read_column
from bayesnb.classroom import Choice, Number, Workbench
from bayesnb.course.cli import main
from bayesnb.course.language import CONFIG_PATH
from bayesnb.editions import catalogues, language_of, lessons_in, packaged_lessons
from bayesnb.languages import speak, tr
from bayesnb.languages.catalogue import read

COURSE, LESSON = packaged_lessons(), "04_gaussian_posterior"


def speak_spanish(*lessons):
    speak("es", catalogues(COURSE, "es", lessons))


def texts_of(exercise):
    yield from (exercise.title, exercise.prompt, exercise.hint, exercise.solution)
    yield from (getattr(exercise, "low", ""), getattr(exercise, "high", ""))
    yield from getattr(exercise, "slips", {}).values()
    yield from getattr(exercise, "needs", {})
    for option, reason in getattr(exercise, "options", {}).items():
        yield from (option, reason or "")
    if isinstance(exercise, Number):
        yield from (exercise.judge(str(exercise.answer * k)).feedback for k in (0.37, 1.13))


def test_english_is_noticed():
    assert english_in("El <b>posterior</b> and the `prior`") == {"and", "the"}


@pytest.mark.parametrize("name", lessons_in(COURSE))
def test_every_question_is_spanish_with_any_numbers(name):
    lesson = lesson_at(Path(), COURSE, name)
    works = lesson.answers.homework.values()
    exercises = [
        *lesson.exercises.values(),
        *(w.for_seed(str(i)) for w in works for i in range(30)),
    ]
    speak_spanish(name)
    assert {tr(t) for e in exercises for t in texts_of(e) if english_in(tr(t))} == set()
    for choice in (e for e in exercises if isinstance(e, Choice)):
        lengths = [len(tr(option)) for option in choice.options]
        assert max(lengths) <= 1.35 * min(lengths), f"the form of {choice.title} is a clue"


def test_a_lecturers_own_words_show_as_written():
    speak_spanish(LESSON)
    fitting = "The precision must be {}, and the prior brings 4. So $N = 8$."
    assert "precisión" in tr(fitting.format(12))
    for own in [fitting.format("what you like"), "Frogs by pond"]:
        assert tr(own) == own


def test_a_students_heading_stays_and_the_reader_speaks_spanish():
    speak_spanish()
    workbench = Workbench("mean\n4.8\n5.1\n5.6")
    assert workbench.state()["plots"][1]["x"]["label"] == "mean"
    for pasted in [
        "4.8 5.1 5.6",
        "1\n2\n3x\n4",
        "x\n1.234\n2.345",
        "1\n2\n3\n\n6",
        "a,b\n1,2,3\n4,5",
    ]:
        workbench.picker.handle({"action": "paste", "value": pasted})
        shown = [workbench.picker.page()["html"], *workbench.picker.state()["slots"].values()]
        assert english_in(" ".join(shown)) == set()
    workbench.picker.handle({"action": "paste", "value": "4.8 5.1 5.6"})
    assert english_in(workbench.report(workbench.explorer).partition("<body>")[2]) == set()
    Path("empty.csv").touch()
    with pytest.raises(ValueError, match="el archivo está vacío"):
        read_column("empty.csv", "x")


def test_a_copy_has_spanish_prose_and_the_same_keys_and_remembers_its_language(monkeypatch, capsys):
    assert main(["copy", "curso", "--lang", "es"]) == 0
    for name in lessons_in(COURSE):
        questions = Path("exercises", f"{name}.py")
        assert ("curso" / questions).read_bytes() == (COURSE / questions).read_bytes()
    prose = {
        name: "\n".join(c.source for c in nbformat.read(f"curso/{name}.ipynb", 4).cells)
        for name in lessons_in(COURSE)
    }
    assert "(00_start_here.ipynb#Glosario)" in prose[LESSON]
    assert "## Glosario" in prose["00_start_here"]

    monkeypatch.chdir("curso")
    lost = (file := Path(f"{LESSON}.ipynb")).read_bytes()
    file.unlink()
    assert main(["copy", "."]) == 0
    assert file.read_bytes() == lost
    assert main(["copy", "../otro"]) == 0
    assert (language_of(Path("../otro")), ("../otro" / file).read_bytes()) == ("es", lost)
    assert "Se copiaron" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("language", "words"), [("es", "has the language en"), ("xx", "must be one of en, es")]
)
def test_a_language_that_cannot_be_had_is_refused(capsys, language, words):
    main(["copy", "course"])
    assert main(["copy", "course" if language == "es" else "new", "--lang", language]) == 1
    assert words in capsys.readouterr().err


def test_lab_finds_the_copy_in_its_language_and_sets_the_menus(monkeypatch):
    opened = []

    def launch(argv):
        defaults = Path(os.environ.pop(CONFIG_PATH, ""), "labconfig/default_setting_overrides.json")
        opened.append((Path(argv[0]).name, defaults.exists() and "es_ES" in defaults.read_text()))

    monkeypatch.delenv(CONFIG_PATH, raising=False)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launch)
    for options in (["--lang", "es"], [], ["--lang", "en"]):
        assert main(["lab", *options]) == 0
    assert opened == [("bayesnb-course", True)] * 2 + [("bayesnb-course-en", False)]


def test_a_mixed_class_is_marked_together(monkeypatch):
    main(["copy", "curso", "--lang", "es"])
    for number, language in enumerate(["en", "es"]):
        speak(language, catalogues(COURSE, language, [name := "01_bayes_theorem"]))
        lesson = lesson_at(Path(language), COURSE, name)
        press(lesson.summary(), "sign", name=language, id=str(number))
        for question, exercise in lesson.answers.all_exercises().items():
            if isinstance(exercise, Choice | Number):
                check(card := lesson.ask(question), exercise.answer)
                assert bool(english_in(card.page()["html"])) == (language == "en")
        download(lesson, Path("handins"))
    monkeypatch.chdir("curso")
    assert main(["mark", "../handins"]) == 0
    with Path("marks/marks.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file, delimiter=";"))
    marks = [(row["puntaje"], row["ejercicios de práctica correctos"]) for row in rows]
    assert marks[0] == marks[1] and "0" not in marks[0]
    assert english_in(Path("marks/report.html").read_text("utf-8").partition("<body>")[2]) == set()


def test_a_third_language_needs_no_code_and_an_outdated_entry_is_not_used(monkeypatch):
    main(["copy", "course"])
    monkeypatch.chdir("course")
    for other in lessons_in(Path())[1:]:
        Path(f"{other}.ipynb").unlink()
    assert main(["translate", "fr"]) == 0
    file, title = Path("translations/fr/00_start_here.po"), '"# 00 · Start here"\nmsgstr '
    file.write_text(file.read_text("utf-8").replace(title + '""', title + '"# Début"'), "utf-8")

    def first_line(folder):
        assert main(["copy", folder, "--lang", "fr"]) == 0
        cells = json.loads(Path(folder, "00_start_here.ipynb").read_bytes())["cells"]
        return cells[0]["source"].partition("\n")[0]

    assert first_line("../a") == "# Début"
    notebook = Path("00_start_here.ipynb")
    notebook.write_text(notebook.read_text("utf-8").replace("Start here", "Start now"), "utf-8")
    assert main(["translate", "fr"]) == 0
    assert "Début" in file.read_text("utf-8")
    assert first_line("../b") == "# 00 · Start now"


def test_a_lecturer_has_only_their_own_text_left_to_translate(monkeypatch):
    main(["copy", "course"])
    monkeypatch.chdir("course")
    notebook = nbformat.read(f"{LESSON}.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_markdown_cell("Bring a ruler on Tuesday."))
    nbformat.write(notebook, f"{LESSON}.ipynb")
    assert main(["translate", "es"]) == 0
    entries = [entry for file in Path("translations/es").iterdir() for entry in read(file)]
    assert [e.id for e in entries if not e.string or e.fuzzy] == ["Bring a ruler on Tuesday."]
