"""Sixty students with planted habits answer lesson 04, and `mark` finds what was planted."""

import csv
import re
import shutil

from simulated_class import check, download, explorers_asked_with, lesson_at, press

from bayesnb.classroom.questions.wording import worded
from bayesnb.course.cli import main
from bayesnb.course.handout import copy_course

LESSON = "04_gaussian_posterior"
# What a student does on a homework, and the points that the stated rule gives for it.
HABITS = [
    (["right"], 2),
    (["hint", "right"], 2),
    (["wrong", "right"], 1),
    (["wrong", "wrong", "right"], 1),
    (["wrong", "wrong", "wrong", "right"], 0),
    (["hint", "solution", "right"], 0),
    (["right", "wrong", "hint", "solution"], 2),
    (["wrong"], 0),
    ([], 0),
    (["new numbers", "right", "own numbers"], 0),
    (["new numbers", "hint", "solution", "own numbers", "right"], 2),
]
# A question, the place of one of its slips, and how many students make it.
SLIPS = [("weight_by_hand", 0, 41), ("width_by_hand", 0, 33), ("weight_by_hand", 1, 27)]
SLIPS += [("outvote", 0, 18), ("width_by_hand", 1, 9)]


def do_homework(card, habit):
    for count, action in enumerate(habit):
        if action not in ("right", "wrong"):
            press(card, action)
            continue
        ((name, answer),) = card.card.exercise.answer.items()
        harmless = [answer, *card.card.exercise.slips]
        stops = [stop for stop in card.card.explorer.controls[name].stops if stop not in harmless]
        check(card, {name: answer if action == "right" else stops[-2 - count]})


def test_marks_slips_and_predictions_are_recovered(tmp_path):
    copy_course(course := tmp_path / "course")
    explorers, planted = explorers_asked_with(course, LESSON), {}
    for number in range(60):
        lesson = lesson_at(tmp_path / f"desk {number}", course, LESSON)
        cards = [lesson.ask(name, *explorers[name]) for name in lesson.answers.homework]
        press(cards[0], "sign", name=f"Pupil {number}", id=f"s{number}")
        habits = [HABITS[(number * step) % len(HABITS)] for step in (1, 3)]
        for card, (habit, _) in zip(cards, habits, strict=True):
            do_homework(card, habit)
        planted[f"s{number}"] = [points for _, points in habits]
        for question, place, makers in SLIPS:
            if number < makers:
                card = lesson.ask(question, *explorers[question])
                slip = list(card.exercise.slips)[place]
                check(
                    card, dict.fromkeys(card.exercise.answer, slip) if explorers[question] else slip
                )
        guess = lesson.ask("conflict")
        check(guess, "It grows as the two move apart." if number < 45 else guess.exercise.answer)
        download(lesson, tmp_path / "handins")

    assert main(["mark", shutil.make_archive("class", "zip", tmp_path / "handins")]) == 0
    with (tmp_path / "marks" / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    columns = [f"{LESSON}/{name}" for name in lesson.answers.homework]
    assert {row["id"]: [int(row[column]) for column in columns] for row in rows} == planted
    assert {row["id"]: int(row["points"]) for row in rows} == {
        k: sum(v) for k, v in planted.items()
    }

    report = (tmp_path / "marks" / "report.html").read_text("utf-8")
    ranked = re.findall(r'class="slip">.*?</b>: (.*?)</p>.*?>(\d+)</span>', report, re.DOTALL)
    assert ranked == [
        (worded(list(lesson.exercises[question].slips.values())[place]), str(makers))
        for question, place, makers in SLIPS
    ]
    assert re.search(r'It grows as[^>]*>\s*<div class="bars"><span[^>]*>45<', report)
    assert "Pupil" not in report
