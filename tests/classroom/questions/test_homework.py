from pathlib import Path

from simulated_class import check, lesson_at, press

from bayesnb.classroom import Homework, Number
from bayesnb.editions import packaged_lessons

COURSE = packaged_lessons()


@Homework
def double(rng):
    n = rng.randint(0, 30)
    slips = {n * n: "That is the square."}
    return Number(title="T", prompt=f"Twice {n}?", answer=2 * n, slips=slips, solution="")


def lesson_with_homework(name="00_start_here"):
    lesson = lesson_at(Path("desk"), COURSE, name)
    lesson.answers.homework = {"double": double}
    return lesson


def test_numbers_with_which_a_slip_is_right_are_drawn_again():
    assert {double.for_seed(str(i)).answer for i in range(500)} == set(range(2, 61, 2)) - {4}


def test_an_id_keeps_its_numbers_from_version_to_version():
    """A change here would void the homework that students have already handed in."""
    assert [double.for_seed(seed).prompt for seed in ("12345k", "s1")] == ["Twice 11?", "Twice 22?"]


def test_a_student_signs_once_for_all_lessons_however_the_id_is_punctuated():
    card, other = lesson_with_homework().ask("double"), lesson_with_homework("01_bayes_theorem")
    assert "Twice" not in card.page()["html"]
    press(card, "sign", name="Ann", id=" ")
    assert card.state()["slots"]["unsigned"] == "Give both your name and your id."
    press(card, "sign", name="Ann", id="12.345-K")
    assert double.for_seed("12345k").prompt in other.ask("double").page()["html"]


def test_new_numbers_are_never_ones_own_and_are_not_recorded():
    press(card := (lesson := lesson_with_homework()).ask("double"), "sign", name="Ann", id="1")
    own = card.card.exercise.prompt
    for _ in range(100):
        press(card, "new numbers")
        assert own not in card.page()["html"]
    check(card, card.card.exercise.answer)
    assert "Right." in card.state()["slots"]["reply"]
    assert lesson.answers.history.entries() == []


def test_a_check_meant_for_another_ids_numbers_is_not_counted():
    first, second = lesson_with_homework(), lesson_with_homework()
    press(card := first.ask("double"), "sign", name="Ann", id="12345k")
    press(second.summary(), "sign", name="Ann", id="s1")
    check(card, card.card.exercise.answer)
    assert first.answers.history.entries() == []
    assert double.for_seed("s1").prompt in card.page()["html"]
