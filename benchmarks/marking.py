"""`bayesnb mark`, on classes in which everyone has answered every question of every lesson."""

import json
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

from timing import duration, row, table

from bayesnb.classroom import Code
from bayesnb.classroom.questions.exercises import Exercise
from bayesnb.classroom.questions.history import ATTEMPT, HINT, Entry, now
from bayesnb.classroom.questions.lesson import Lesson
from bayesnb.classroom.questions.student import FORMAT, HAND_IN
from bayesnb.editions import lessons_in, packaged_lessons


def entries_on(question: str, exercise: Exercise) -> list[Entry]:
    """A first try, a hint, and the answer."""
    key = "def f(): ..." if isinstance(exercise, Code) else vars(exercise).get("answer")
    options = list(getattr(exercise, "options", []))
    right = key if isinstance(key, dict) else str(key) if not options else options[-1]
    first = dict.fromkeys(key, 1) if isinstance(key, dict) else (options or ["1"])[0]
    return [
        Entry(question, event, now(), exercise.title, exercise.prompt, answer)
        for event, answer in [(ATTEMPT, first), (HINT, None), (ATTEMPT, right)]
    ]


def hand_in(lessons: list[Lesson], number: int) -> str:
    done = {}
    for lesson in lessons:
        own = {name: work.for_seed(str(number)) for name, work in lesson.answers.homework.items()}
        questions = (lesson.exercises | own).items()
        done[lesson.name] = [asdict(e) for question in questions for e in entries_on(*question)]
    who = {"name": f"Student {number}", "id": str(number), "time": now()}
    return json.dumps({HAND_IN: FORMAT, **who, "lessons": done}, indent=1)


def report() -> None:
    lessons = [Lesson(name, packaged_lessons()) for name in lessons_in(packaged_lessons())]
    for lesson in lessons:
        lesson.load()
    table("bayesnb mark, on the whole course", "Hand-ins", "Size", "Time")
    for count in (1, 60, 600):
        with tempfile.TemporaryDirectory() as name:
            (folder := Path(name, "handins")).mkdir()
            size = sum((folder / f"{i}.json").write_text(hand_in(lessons, i)) for i in range(count))
            command = [Path(sys.executable).with_name("bayesnb"), "mark", folder]
            start = time.perf_counter()
            subprocess.run(command, cwd=name, check=True, capture_output=True)
            row(count, f"{size / 1e6:.1f} MB", duration(time.perf_counter() - start))
