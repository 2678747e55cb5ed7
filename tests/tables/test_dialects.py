"""Tables in random dialects, with random clutter, are read exactly or refused, never misread."""

import csv
import io
import random
import statistics

import numpy as np
import pytest

from bayesnb import read_column

NAMES = ["Ana", "Luis", "María José", "Bo", "Ignacio", "Eve", "Tomás", "Xi", "Paz", "Renata"]
LABELS = [
    lambda i, rng: str(i + 1),
    lambda i, rng: f"p{i + 1}",
    lambda i, rng: NAMES[i % 10] + "a" * (i // 10),
    lambda i, rng: rng.choice(["north", "south; east", "west, far"]),
    lambda i, rng: f"2024-03-{i % 28 + 1:02}",
]
STATISTICS = {"Suma": sum, "Mittel": statistics.mean, "écart": statistics.stdev}


def random_table(rng):
    """The file's bytes, and the values of its column "height"."""
    separator = rng.choice(",,;;\t| ")
    mark = "," if separator == ";" else rng.choice("..,")
    places, size, grouped = rng.randrange(4), 10 ** rng.uniform(1, 4.5), rng.random() < 0.2

    # Such a file would be, byte for byte, a clean one with decimal points.
    grouped &= (separator, mark, places) != (",", ",", 0)

    def written(value, places=places):
        text = f"{value:{',' if grouped else ''}.{places}f}"
        return text.translate(str.maketrans(".,", ",.")) if mark == "," else text

    values = [round(rng.gauss(size, size / 5), places) for _ in range(rng.randrange(4, 30))]
    rows = [[written(value)] for value in values]
    labels = rng.sample(LABELS, rng.randrange(3))
    if rng.random() < 0.3:
        at = rng.randrange(1, len(values) - 1)
        blank = [""] if labels and separator != " " else []
        values[at], rows[at] = np.nan, [rng.choice(["NA", "-", "#N/A", *blank])]
    rows = [[label(i, rng) for label in labels] + row for i, row in enumerate(rows)]
    heading = [f"name{i}" for i in range(len(labels))] + [
        rng.choice(["height", "HEIGHT", "Height"])
    ]
    if rng.random() < 0.4:
        heading, rows = [*heading, "age"], [[*row, str(rng.randrange(18, 90))] for row in rows]
    if separator != " " and rng.random() < 0.2:
        for row, name in zip(rows, STATISTICS, strict=False):
            row += ["", name, written(size)]
    if rng.random() < 0.2:
        rows.insert(rng.randrange(len(rows)), [])
    if labels and rng.random() < 0.4:
        rows += [[]] * rng.randrange(2)
        present = [value for value in values if not np.isnan(value)]
        for name in rng.sample(list(STATISTICS), rng.randint(1, 3)):
            label = [name, *["-"] * (len(labels) - 1)]
            rows.append([*label, written(STATISTICS[name](present), places + 2)])
    above = rng.choice(
        [[], [], [["Class survey"]], [["Survey", "Group B"], []], [["Año 2024"], []]]
    )
    below = rng.choice([[], [], [[], ["Source: our own tape"]], [["Measured in class, by us"]]])
    table = [*above, heading, *rows, *below]
    if separator != " " and rng.random() < 0.5:
        table = [row + [""] * (max(map(len, table)) - len(row)) for row in table]
    quoting = rng.choice([csv.QUOTE_MINIMAL] * 3 + [csv.QUOTE_ALL])
    line_end = rng.choice(["\n", "\r\n"])
    csv.writer(
        text := io.StringIO(), delimiter=separator, quoting=quoting, lineterminator=line_end
    ).writerows(table)
    return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])), values


def outcome(file, seed):
    content, values = random_table(random.Random(seed))
    file.write_bytes(content)
    try:
        read = read_column(file, "height")
    except ValueError:
        return "refused"
    return "exact" if np.array_equal(read, values, equal_nan=True) else "misread"


@pytest.mark.parametrize("first_seed", [0, 200])
def test_read_exactly_or_refused(tmp_path, first_seed):
    outcomes = {s: outcome(tmp_path / "data.csv", s) for s in range(first_seed, first_seed + 200)}
    assert [seed for seed in outcomes if outcomes[seed] == "misread"] == []
    assert list(outcomes.values()).count("exact") > 140
