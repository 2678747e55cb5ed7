"""Timing a call, and printing tables as Markdown."""

import statistics
import timeit
from collections.abc import Callable


def seconds(call: Callable[[], object]) -> float:
    """The median of five batches, each about 50 ms long, after one call to warm up."""
    call()
    number = max(1, int(0.05 / timeit.timeit(call, number=1)))
    return statistics.median(timeit.repeat(call, number=number, repeat=5)) / number


def duration(time: float) -> str:
    unit, name = next(((u, n) for u, n in [(1, "s"), (1e-3, "ms")] if time >= u), (1e-6, "µs"))
    return f"{float(f'{time / unit:.3g}'):g} {name}"


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|:--" * len(columns) + "|")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def compared(ours: float, theirs: float) -> list[str]:
    return [duration(ours), duration(theirs), f"{theirs / ours:.{1 if theirs > ours else 2}f}×"]
