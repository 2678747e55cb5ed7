"""`bayesnb mark`: read, judge, write the two files, and say what was left out."""

from collections import Counter
from itertools import count
from pathlib import Path

from ...classroom.questions.answers import Answers
from ...classroom.questions.homework import RULE
from ...classroom.questions.lesson import Lesson
from ...editions import lessons_in
from ...languages import phrase, tr
from .handins import HandIn, read_hand_ins
from .judging import Judged, judge
from .report import report_html
from .sheet import marks_csv

UNJUDGED = {
    "Code": phrase("functions, since a student's code is never run"),
    "Find": phrase("matches and counterexamples, which need the lesson's plots"),
}


def mark_class(course: Path, hand_ins: Path, out: Path, wanted: list[str]) -> None:
    lessons, problems = _load(course), list[str]()
    found = read_hand_ins(hand_ins, problems)
    chosen = _chosen(list(lessons), wanted, found)
    students = [judge(hand_in, lessons, chosen) for hand_in in found]
    problems += [
        tr(
            "{}: not judged, as they are another version's questions or another id's "
            "numbers: {:.400}.",
            judged.hand_in.files[0],
            ", ".join(judged.foreign),
        )
        for judged in students
        if judged.foreign
    ]
    for problem in problems:
        print("".join(c if c.isprintable() else "?" for c in problem))
    if not students:
        raise ValueError(tr("{} holds no hand-in that can be read", hand_ins))
    out.mkdir(parents=True, exist_ok=True)
    _write(out / "marks.csv", marks_csv(students, {name: lessons[name] for name in chosen}))
    _write(out / "report.html", report_html(students, chosen).encode())
    _sum_up(students, chosen, out)


def _load(course: Path) -> dict[str, Answers]:
    lessons = [Lesson(name, course) for name in lessons_in(course)]
    for lesson in lessons:
        try:
            lesson.load()
        except Exception as error:  # The file is the lecturer's own code.
            raise ValueError(
                tr("exercises/{}.py stopped with {!r:.300}", lesson.name, error)
            ) from None
    return {lesson.name: lesson.answers for lesson in lessons}


def _chosen(lessons: list[str], wanted: list[str], hand_ins: list[HandIn]) -> list[str]:
    if not wanted:
        answered = {
            name for h in hand_ins for name in h.lessons if any(e.count for e in h.lessons[name])
        }
        return [name for name in lessons if name in answered]
    starts = [start.zfill(2) if start.isdigit() else start for start in wanted]
    for start in starts:
        if not any(name.startswith(start) for name in lessons):
            raise ValueError(tr("--lessons: none begins with {!r}. They are {}", start, lessons))
    return [name for name in lessons if name.startswith(tuple(starts))]


def _write(file: Path, content: bytes) -> None:
    """The one before may have been corrected by hand, so it is kept."""
    if file.exists() and file.read_bytes() != content:
        names = (file.with_stem(f"{file.stem}-before-{i}") for i in count(1))
        print(
            tr(
                "Kept the last {} as {}.",
                file.name,
                file.rename(next(n for n in names if not n.exists())),
            )
        )
    file.write_bytes(content)


def _sum_up(students: list[Judged], chosen: list[str], out: Path) -> None:
    print(tr("Students marked: {}. Lessons: {}.", len(students), ", ".join(chosen) or "–"))
    print(tr("Only homework earns points. {}", tr(RULE)))
    for kind, number in sum((judged.unjudged for judged in students), Counter[str]()).items():
        print(
            tr(
                "Not judged, of the practice: {} answers with {}.",
                number,
                tr(UNJUDGED.get(kind, kind)),
            )
        )
    print(tr("Wrote {} and {}.", out / "marks.csv", out / "report.html"))
